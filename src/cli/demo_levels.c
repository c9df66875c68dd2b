#include "cli/demo_levels.h"

#include <unistd.h>

#include "base/output.h"

/* The demo's ids and labels need no escaping. */
static bool write_levels(const Attributes *table, Error *error)
{
    const Attribute *limits = attributes_find(table, "move_limit");
    const Attribute *labels = attributes_find(table, "label");
    Output output;
    if (!output_open(&output, DEMO_LEVELS_PATH, error))
        return false;
    fputs("{\n  \"levels\": [", output.stream);
    for (uint32_t row = 0; row < table->ids.count; row++) {
        const char *limit = attribute_text(limits, row), *label = attribute_text(labels, row);
        fprintf(output.stream, "%s\n    {\"level\": %s, \"moves\": %s, \"label\": \"%s\"}",
                row ? "," : "", names_get(&table->ids, row), limit ? limit : "null",
                label ? label : "");
    }
    fputs("\n  ]\n}\n", output.stream);
    return output_commit(&output, error);
}

bool demo_levels_leave(Engine *engine, Error *error)
{
    const PlanFile *file = engine_plan(engine, &(Error){0});
    const Slice *slice = engine_slice(engine);
    if (!file || !slice || !(file->seen.count + file->seen.swaps.count))
        return true;
    if (access(DEMO_LEVELS_PATH, F_OK) != 0 && !write_levels(&slice->game->level_table, error))
        return false;
    fputs("To see your plan as a diff of the demo's level file, " DEMO_LEVELS_PATH ", run:\n"
          "  levelscope apply\n",
          stderr);
    return true;
}
