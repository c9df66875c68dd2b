#include "data/counts/counter.h"

#include "base/memory.h"
#include "base/stats.h"

/* The current player's dealings with one version. */
struct Encounter {
    Tally counted, pair;
    Time last_time;
    Histogram *band; /* NULL until an attempt is banded */
    bool outdated;   /* it began so */
    bool met, present, boosted, bought;
};

/* A counted attempt on its way into a histogram. */
struct Pending {
    const Play *play;
    Histogram *histogram;
};

/* What holds for all of the current player's attempts. */
typedef struct {
    bool named;
    int cohort; /* NO_VALUE if it is not known */
    SkillScore score;
} Player;

void counter_open(Counter *counter)
{
    const Catalogue *catalogue = counter->rules->catalogue;
    const uint32_t count = catalogue->version_count;
    counter->versions = NEW(Version, count);
    for (uint32_t v = 0; v < count; v++) {
        counter->versions[v] = version_blank(&catalogue->versions[v]);
        histogram_grow(&counter->versions[v].moves, catalogue->versions[v].bins);
    }
    counter->moments = NEW(Moments, count);
    counter->visits = NEW(Visits, count);
    counter->starters = NEW(uint32_t, catalogue->level_count);
    counter->encounters = NEW(Encounter, count);
    counter->scores = NEW(SkillScore, catalogue->level_count);
    counter->met = NEW(uint32_t, count);
    counter->pairs = NEW(Pair, count);
    counter->nearby = nearby_counter_open(counter->rules, counter->rates_from_totals);
}

static void enter_goal_left(Version *version, const Play *play)
{
    if (!version->goals)
        version->goals = NEW(Goals, 1);
    int64_t *bins = play->ending.bought ? version->goals->after_buying : version->goals->at_limit;
    bins[goals_bin(play->row->goal_left)] += play->row->count;
}

static void enter_counted(Counter *counter, const Play *play, Encounter *own)
{
    const Catalogue *catalogue = counter->rules->catalogue;
    const Row *row = play->row;
    Version *version = &counter->versions[play->version];
    tally_add(&own->counted, play->ending.won * (int64_t)row->count, row->count);
    if (row->goal_left >= 0 && row->outcome == OUTCOME_FAIL && play->bin == version->limit)
        enter_goal_left(version, play);
    if (play->ending.bought) {
        const int limit = catalogue->versions[play->version].limit, past = row->moves_used - limit;
        const bool won = row->outcome == OUTCOME_WIN;
        /* A failure beyond the last bin had not won by then either. */
        if (limit && past > 0 && row->outcome != OUTCOME_QUIT)
            (won && past < BOUGHT_BINS ? version->bought_wins
                                       : version->bought_fails)[MIN(past, BOUGHT_BINS - 1)] +=
                row->count;
    } else if (row->goal_left >= 0 && row->outcome == OUTCOME_FAIL) {
        version->goals_known += row->count;
        version->near_misses +=
            row->goal_left <= catalogue->versions[play->version].near_goal ? row->count : 0;
    }
}

static void enter_attempts(Version *version, const Play *play, Encounter *own)
{
    const int64_t count = play->row->count, wins = (play->row->outcome == OUTCOME_WIN) * count;
    version->all_attempts += count;
    version->quits += play->ending.quit * count;
    if (play->ending.boosted)
        tally_add(&version->boosted, wins, count);
    if (ending_is_unaided(play->ending))
        tally_add(&version->unaided, play->ending.won * count, count);
    if (play->ending.bought)
        tally_add(&version->bought, wins, count);
    if (play->number == 1 && !play->replay)
        tally_add(&version->first_try, wins, count);
    own->boosted |= play->ending.boosted;
    own->bought |= play->ending.bought;
}

static void enter_totals(Counter *counter, const Play *play, Encounter *own)
{
    const Row *row = play->row;
    Version *version = &counter->versions[play->version];
    const int64_t wins = CLAMP(row->wins, 0, row->count);
    own->present |= play->counted && counter->players_from_totals;
    tally_add(&own->pair, wins, row->count);
    if (!counter->rates_from_totals)
        return;
    counter->attempt_count += row->count;
    if (play->outdated) {
        tally_add(&version->outdated, play->eligible * wins, play->eligible * (int64_t)row->count);
        return;
    }
    version->all_attempts += row->count;
    tally_add(play->ending.boosted ? &version->boosted : &version->unaided, wins, row->count);
    if (play->counted) {
        version->moves.attempt_count += row->count;
        version->moves.win_count += wins;
        tally_add(&own->counted, wins, row->count);
    }
}

static Histogram *band_for(Counter *counter, const Play *play, const Player *player)
{
    Version *version = &counter->versions[play->version];
    if (!version->bands)
        version->bands = NEW(Histogram, SKILL_BANDS);
    const double skill = skill_apart(player->score, counter->scores[play->row->level]);
    return &version->bands[skill_band(counter->skill_scale, skill)];
}

/* Every group plays the control until a test begins, so only its rows since then say whose it is.
 */
static void enter_group(Version *version, const Catalogue *catalogue, const Play *play)
{
    const VersionEntry *entry = &catalogue->versions[play->version];
    const bool replaced =
        play->version + 1 < catalogue->version_count && entry[1].level == entry->level;
    const int64_t group = play->row->group;
    if (group > UINT16_MAX ||
        (replaced ? play->row->time < entry[1].from : entry->previous == NO_ID))
        return;
    version->groups.rows++;
    version->groups.sum += group;
    version->groups.squares += group * group;
}

static void enter_play(Counter *counter, const Play *play, const Player *player)
{
    const Row *row = play->row;
    Version *version = &counter->versions[play->version];
    Encounter *own = &counter->encounters[play->version];
    if (!own->met) {
        *own = (Encounter){.met = true, .outdated = play->outdated};
        counter->met[counter->met_count++] = play->version;
    }
    own->last_time = row->time;
    version->first_time = time_earlier(version->first_time, row->time);
    version->last_time = time_later(version->last_time, row->time);
    if (row->group != NO_ID)
        enter_group(version, counter->rules->catalogue, play);
    if (!player->named)
        visits_add(&counter->visits[play->version], row->time);
    if (play->totals) {
        enter_totals(counter, play, own);
        return;
    }
    counter->attempt_count += row->count;
    if (play->steps)
        tally_add(&own->pair, row->outcome == OUTCOME_WIN, play->steps);
    version->replays += play->replay && !play->outdated;
    if (play->outdated && play->eligible)
        tally_add(&version->outdated, play->ending.won * (int64_t)row->count, row->count);
    if (play->selected)
        enter_attempts(version, play, own);
    if (!play->counted)
        return;
    enter_counted(counter, play, own);
    if (player->named && version->moves.size && !own->band) {
        own->band = band_for(counter, play, player);
        __builtin_prefetch(own->band, 1);
    }
    counter->pending[counter->pending_count++] =
        (Pending){play, own->band ? own->band : &version->moves};
}

static inline void count_in(Histogram *histogram, const Play *play)
{
    const int64_t count = play->row->count;
    histogram->attempt_count += count;
    histogram->win_count += play->ending.won * count;
    if (play->bin == NO_VALUE)
        return;
    MoveBin *bin = histogram_bin(histogram, play->bin);
    bin->wins += play->ending.won * count;
    bin->fails += !play->ending.won * count;
}

/* An attempt goes into its band alone, if it has one: the bands are added to their version at the
 * end. They do not fit in the cache, and finding all of a player's bins before adding to any lets
 * the misses overlap. */
static void fill_histograms(Counter *counter)
{
    const Pending *end = counter->pending + counter->pending_count;
    for (const Pending *next = counter->pending; next < end; next++) {
        Histogram *histogram = next->histogram;
        const int bin = next->play->bin;
        if (!histogram->size)
            histogram_grow(histogram, counter->versions[next->play->version].moves.size);
        if (bin != NO_VALUE && bin < histogram->bin_count)
            __builtin_prefetch(&histogram->bins[bin].wins, 1);
    }
    for (const Pending *next = counter->pending; next < end; next++)
        count_in(next->histogram, next->play);
    counter->pending_count = 0;
}

static void close_pair(Counter *counter, uint32_t v, const Encounter *own)
{
    Version *version = &counter->versions[v];
    const Pair pair = {v, MIN(own->pair.attempts, UINT32_MAX), MIN(own->pair.wins, UINT32_MAX)};
    counter->pairs[counter->own_pair_count++] = pair;
    counter->pair_count++;
    counter->unwon_pair_count += !pair.wins;
    if (own->outdated)
        return;
    version->reached++;
    if (pair.wins) {
        version->passed++;
        version->tries[pair.wins == 1 ? MIN(pair.attempts, ATTEMPTS_CAP)
                                      : lround(pair_target(pair))]++;
    }
    /* Totals with several wins among failures do not say how the first try went. */
    if (counter->rates_from_totals && (pair.wins <= 1 || pair.wins == pair.attempts))
        tally_add(&version->first_try, pair.wins == pair.attempts, 1);
}

static void close_encounter(Counter *counter, uint32_t v, const Player *player)
{
    const Encounter *own = &counter->encounters[v];
    Version *version = &counter->versions[v];
    Moments *moments = &counter->moments[v];
    const double wins = (double)own->counted.wins, attempts = (double)own->counted.attempts;
    *moments = (Moments){moments->ww + wins * wins, moments->wn + wins * attempts,
                         moments->nn + attempts * attempts};
    version->moves.player_count += own->counted.attempts || own->present;
    if (own->band)
        own->band->player_count++;
    version->boosting_players += own->boosted;
    version->buying_players += own->bought;
    if (player->cohort != NO_VALUE)
        tally_add(&version->cohorts[player->cohort], own->counted.wins, own->counted.attempts);
    if (own->last_time != TIME_NONE)
        visits_add(&counter->visits[v], own->last_time);
    if (own->pair.attempts)
        close_pair(counter, v, own);
}

static int compare_versions(const void *a, const void *b)
{
    const uint32_t first = *(const uint32_t *)a, second = *(const uint32_t *)b;
    return (first > second) - (first < second);
}

/* Leaves the versions that were met in their own order. */
static void follow_progression(Counter *counter, bool timed)
{
    const VersionEntry *versions = counter->rules->catalogue->versions;
    Progression *progression = &counter->progression;
    uint32_t *met = counter->met;
    size_t backward = 0;
    for (size_t i = 1; i < counter->met_count; i++)
        backward += met[i] < met[i - 1];
    if (timed) {
        progression->timed_steps += (int64_t)counter->met_count - 1;
        progression->forward += (int64_t)(counter->met_count - backward) - 1;
    }
    if (backward)
        qsort(met, counter->met_count, sizeof *met, compare_versions);
    for (size_t i = 1; i < counter->met_count; i++) {
        const uint32_t gap = versions[met[i]].position - versions[met[i - 1]].position;
        progression->steps += gap > 0;
        progression->adjacent += gap == 1;
    }
    counter->starters[versions[met[0]].position]++;
    counter->player_count++;
}

/* The player's last play before the filter's end; one must be within the filter. */
static const Play *last_play(const Play *plays, size_t count, Time until)
{
    while (until != TIME_NONE && plays[count - 1].row->time >= until)
        count--;
    return &plays[count - 1];
}

static Lifetime close_player(Counter *counter, const History *history, const Play *plays,
                             const Player *player)
{
    const Play *last = last_play(plays, history->count, counter->rules->filter->until);
    const Lifetime lifetime = {history_first_time(history), last->row->time};
    const Encounter *final = &counter->encounters[last->version];
    if (last->within && !final->outdated && final->pair.attempts && !final->pair.wins &&
        lifetime.last_time != TIME_NONE && lifetime.last_time <= counter->churn_before)
        counter->versions[last->version].churned++;
    counter->progression.late_starts += plays[0].number > 1 && plays[0].row->outcome != OUTCOME_WIN;
    follow_progression(counter, lifetime.first_time != TIME_NONE);
    for (size_t i = 0; i < counter->met_count; i++)
        close_encounter(counter, counter->met[i], player);
    return lifetime;
}

static void enter_playtest(Counter *counter, const Play *play)
{
    Version *version = &counter->versions[play->version];
    Encounter *own = &counter->encounters[play->version];
    histogram_grow(&version->in_house, version->moves.size);
    count_in(&version->in_house, play);
    version->in_house.player_count += !own->met;
    own->met = true;
}

static void set_aside(Counter *counter, const Play *plays, size_t count)
{
    const bool in_house = counter->classifier.kind == PLAYER_IN_HOUSE;
    int64_t attempts = 0;
    for (const Play *play = plays; play < plays + count; play++) {
        if (!play->aside || play->totals != counter->rates_from_totals)
            continue;
        attempts += play->row->count;
        if (in_house && !play->totals && ending_is_unaided(play->ending))
            enter_playtest(counter, play);
    }
    for (size_t i = 0; i < count; i++)
        counter->encounters[plays[i].version].met = false;
    SetAside *sum = in_house ? &counter->in_house : &counter->cheats;
    sum->players += attempts > 0;
    sum->attempts += attempts;
}

Lifetime counter_count(Counter *counter, const History *history)
{
    const Play *plays = classifier_run(&counter->classifier, counter->rules, history);
    counter->met_count = counter->own_pair_count = 0;
    if (counter->classifier.kind != PLAYER_REAL) {
        set_aside(counter, plays, history->count);
        return (Lifetime){TIME_NONE, TIME_NONE};
    }
    Player player = {.named = history->player != NO_ID, .cohort = NO_VALUE};
    if (player.named && !counter->rates_from_totals)
        player.score = skill_score(counter->skill_scale, plays, history->count, counter->scores);
    const Time start = history_first_time(history);
    if (start != TIME_NONE)
        player.cohort = skill_scale_cohort(counter->skill_scale, start);
    RESERVE(counter->pending, counter->pending_capacity, history->count + 1);
    for (size_t i = 0; i < history->count; i++)
        if (plays[i].within)
            enter_play(counter, &plays[i], &player);
    fill_histograms(counter);
    nearby_counter_count(&counter->nearby, history, plays, counter->versions);
    Lifetime lifetime = {TIME_NONE, TIME_NONE};
    if (player.named && counter->met_count)
        lifetime = close_player(counter, history, plays, &player);
    for (size_t i = 0; i < counter->met_count; i++)
        counter->encounters[counter->met[i]].met = false;
    return lifetime;
}

void counter_add(Counter *sum, const Counter *part)
{
    const Catalogue *catalogue = sum->rules->catalogue;
    for (uint32_t v = 0; v < catalogue->version_count; v++) {
        version_add(&sum->versions[v], &part->versions[v]);
        sum->moments[v].ww += part->moments[v].ww;
        sum->moments[v].wn += part->moments[v].wn;
        sum->moments[v].nn += part->moments[v].nn;
        for (int i = 0; i < part->visits[v].count; i++)
            visits_add(&sum->visits[v], part->visits[v].times[i]);
    }
    for (uint32_t position = 0; position < catalogue->level_count; position++)
        sum->starters[position] += part->starters[position];
    sum->attempt_count += part->attempt_count;
    sum->pair_count += part->pair_count;
    sum->unwon_pair_count += part->unwon_pair_count;
    sum->player_count += part->player_count;
    sum->cheats.players += part->cheats.players;
    sum->cheats.attempts += part->cheats.attempts;
    sum->in_house.players += part->in_house.players;
    sum->in_house.attempts += part->in_house.attempts;
    sum->progression.steps += part->progression.steps;
    sum->progression.adjacent += part->progression.adjacent;
    sum->progression.timed_steps += part->progression.timed_steps;
    sum->progression.forward += part->progression.forward;
    sum->progression.late_starts += part->progression.late_starts;
}

void counter_free(Counter *counter)
{
    versions_free(counter->versions, counter->rules->catalogue->version_count);
    free(counter->moments);
    free(counter->visits);
    free(counter->starters);
    classifier_free(&counter->classifier);
    nearby_counter_free(&counter->nearby);
    free(counter->encounters);
    free(counter->scores);
    free(counter->pending);
    free(counter->met);
    free(counter->pairs);
}
