#include "input/checks/missing_roles.h"

#include "base/memory.h"

/* A role that changes what is counted, with the last of those after it that do as well. */
typedef struct {
    Role role, last;
    const char *effect; /* on a file without it */
} Need;

static const Need NEEDS[] = {
    {ROLE_PLAYER, ROLE_PLAYER, "its rows belong to no player"},
    {ROLE_MOVES_USED, ROLE_MOVES_LEFT_SHARE, "its wins are in no histogram"},
    {ROLE_MOVE_LIMIT, ROLE_MOVE_LIMIT, "its limits are inferred"},
    {ROLE_BOOSTERS, ROLE_IN_GAME_BOOSTERS, "all its attempts count as unaided"},
    {ROLE_EXTRA_MOVES, ROLE_EXTRA_MOVES, "only its wins past the limit count as bought"},
    {ROLE_VERSION, ROLE_VERSION, "its rows are told apart by limit alone"},
};

static bool meets(const Source *source, const Need *need)
{
    for (Role role = need->role; role <= need->last; role++)
        if (source->roles[role] != NO_COLUMN)
            return true;
    return false;
}

static void warn_of_need(const Need *need, Shape shape, const Source *sources, size_t count,
                         TextList *warnings)
{
    const Source *with = NULL, *without = NULL;
    int64_t lacking = 0;
    for (size_t i = count; i-- > 0;) {
        const Source *source = &sources[i];
        if (!source->kept || source->reduced || source->shape != shape)
            continue;
        *(meets(source, need) ? &with : &without) = source;
        lacking += without == source;
    }
    if (!with || !without)
        return;
    const Label more =
        lacking > 1 ? text_label(" (and %s more)", text_count(lacking - 1).text) : (Label){""};
    list_add(warnings,
             "%s%s has no %s column, though %s has, so %s. If it has another name there, give "
             "--column %s=NAME.",
             without->path, more.text, role_name(need->role), with->path, need->effect,
             role_name(need->role));
}

/* Where the config names the column, accept_names speaks of the files that lack it. */
void missing_roles_in_files(const ReadingRules *rules, const Source *sources, size_t count,
                            TextList *warnings)
{
    for (const Need *need = NEEDS; need < NEEDS + COUNT_OF(NEEDS); need++)
        for (Shape shape = 0; !rules->mapping.stated[need->role] && shape <= SHAPE_TOTALS; shape++)
            warn_of_need(need, shape, sources, count, warnings);
}

static bool holds(const Block *block, const Need *need)
{
    switch (need->role) {
    case ROLE_PLAYER:
        return block->id_counts[ID_PLAYER] > 1;
    case ROLE_MOVES_USED:
        return block_has(block, BLOCK_FIELD(moves_used)) ||
               block_has(block, BLOCK_FIELD(moves_left)) ||
               block_has(block, BLOCK_FIELD(left_share));
    case ROLE_MOVE_LIMIT:
        return block_has(block, BLOCK_FIELD(move_limit));
    case ROLE_BOOSTERS:
        return block_has(block, BLOCK_FIELD(boosters));
    case ROLE_EXTRA_MOVES:
        return block_has(block, BLOCK_FIELD(extra_moves));
    default:
        return block_has(block, BLOCK_FIELD(version));
    }
}

void missing_roles_in_import(const Game *game, uint32_t import, TextList *warnings)
{
    static const char *const SIDES[] = {"The project so far", "This import"};
    for (const Need *need = NEEDS; need < NEEDS + COUNT_OF(NEEDS); need++) {
        bool any[2] = {false}, held[2] = {false}; /* by whether the rows are new */
        for (const Block *block = game->blocks; block < game->blocks + game->block_count; block++) {
            const bool new = block->origin.import == import;
            any[new] |= block->shape == SHAPE_ATTEMPTS;
            held[new] |= block->shape == SHAPE_ATTEMPTS && holds(block, need);
        }
        if (any[0] && any[1] && held[0] != held[1])
            list_add(warnings, "%s has no %s, though the %s attempts have, so %s.", SIDES[held[0]],
                     role_name(need->role), held[0] ? "earlier" : "new", need->effect);
    }
}
