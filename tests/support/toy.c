#include "support/toy.h"

#include "base/memory.h"
#include "base/random.h"
#include "unit/unit.h"

static FeatureBlock measure(const double *truth, uint32_t count, double noise, Random *random)
{
    FeatureBlock block = {
        .row_count = count, .width = 1, .values = NEW(float, count), .spreads = {1}};
    list_add(&block.names, "measure");
    for (uint32_t i = 0; i < count; i++)
        block.values[i] = (float)(truth[i] + noise * random_normal(random));
    return block;
}

Toy *toy_new(ToyRules rules)
{
    Toy *toy = NEW(Toy, 1);
    Random random = random_stream(1, 0, 0);
    toy->rules = rules;
    toy->weakness = NEW(double, rules.players);
    toy->drift = NEW(double, rules.players);
    for (uint32_t p = 0; p < rules.players; p++) {
        toy->weakness[p] = random_normal(&random);
        toy->drift[p] = rules.drift * random_normal(&random);
    }
    for (uint32_t l = 0; l < rules.levels; l++) {
        toy->hardness[l] = 0.8 * random_normal(&random);
        toy->sensitivity[l] = 0.1 + 0.9 * random_uniform(&random);
        toy->ids[l] = text_label("%u", l + 1);
        toy->items[l] = (Item){toy->ids[l].text, "1", 20, l, NO_ID, true};
    }
    toy->features = (Features){.players = measure(toy->weakness, rules.players, 0.3, &random),
                               .levels = measure(toy->hardness, rules.levels, 0.2, &random),
                               .attempts_column = -1,
                               .mean_column = -1};
    toy->training = (Training){&toy->pairs, toy->items, &toy->features};
    toy_play(toy);
    return toy;
}

double toy_log_odds(const Toy *toy, uint32_t player, uint32_t level)
{
    return toy->hardness[level] + toy->sensitivity[level] * toy->weakness[player] +
           toy->drift[player] * ((double)level / toy->rules.levels - 0.5);
}

static Pair play_level(const Toy *toy, uint32_t player, uint32_t level, Random *random)
{
    const double fail = stats_logistic(toy_log_odds(toy, player, level));
    Pair pair = {.version = level};
    do
        pair.wins = random_uniform(random) > fail;
    while (++pair.attempts != (uint32_t)toy->rules.patience && !pair.wins);
    return pair;
}

void toy_play(Toy *toy)
{
    const ToyRules *rules = &toy->rules;
    pairs_free(&toy->pairs);
    pairs_init(&toy->pairs, rules->levels);
    for (uint32_t p = 0; p < rules->players; p++) {
        Random random = random_stream(1, 1, p);
        Pair history[TOY_LEVELS];
        size_t count = 0;
        for (uint32_t l = 0; l < rules->levels - rules->unplayed; l++)
            if (random_uniform(&random) >= rules->skipped)
                history[count++] = play_level(toy, p, l, &random);
        pairs_add_player(&toy->pairs, history, count);
    }
}

void toy_free(Toy *toy)
{
    free(toy->weakness);
    free(toy->drift);
    free(toy->features.players.values);
    free(toy->features.levels.values);
    list_free(&toy->features.players.names);
    list_free(&toy->features.levels.names);
    pairs_free(&toy->pairs);
    free(toy);
}

Model *toy_train(const Toy *toy, ModelKind kind, int factors, int sweeps)
{
    Error error;
    const ModelOptions options = {.kind = kind, .factors = factors, .sweeps = sweeps, .seed = 1};
    Model *model = model_train(&toy->training, &options, NULL, &error);
    if (!model)
        fail_msg("%s", error.message);
    return model;
}

Prediction toy_predict(const Toy *toy, const Model *model, uint32_t player, uint32_t level)
{
    Profile *profile = model_profile(model, &toy->training, player);
    const Prediction prediction = model_predict(model, profile, level);
    free(profile);
    return prediction;
}
