#include "players/models/feature_block.h"

#include "base/memory.h"
#include "base/stats.h"
#include "base/text.h"

enum {
    CATEGORY_VALUES = 8, /* the commonest values get a column each; the rest share the zero */
    CATEGORY_LEAST = 2,  /* a value on one row is an id, not a category */
};

/* Below this share of the mean, a spread is only rounding. */
static const double CONSTANT = 1e-9;

int block_add(BlockBuilder *builder, const char *name, const double *values)
{
    FeatureBlock *block = builder->block;
    double centre = stats_mean(values, block->row_count);
    double spread = sqrt(stats_variance(values, block->row_count));
    if (block->width == FEATURES_LIMIT || !isfinite(spread) || spread <= CONSTANT * fabs(centre))
        return -1;

    float *column = NEW(float, block->row_count);
    for (uint32_t row = 0; row < block->row_count; row++)
        column[row] = isnan(values[row]) ? 0 : (float)((values[row] - centre) / spread);
    list_add(&block->names, "%s", name);
    builder->columns[block->width] = column;
    block->centres[block->width] = centre;
    block->spreads[block->width] = spread;
    return block->width++;
}

static uint32_t cell_of(const Attribute *attribute, uint32_t row)
{
    return attribute_text(attribute, row) ? attribute->cells[row] : NO_ID;
}

static void add_category(BlockBuilder *builder, const Attribute *attribute, const uint32_t *rows,
                         double *values)
{
    uint32_t row_count = builder->block->row_count;
    uint32_t *counts = NEW(uint32_t, attribute->values.count);
    for (uint32_t row = 0; row < row_count; row++)
        if (cell_of(attribute, rows[row]) != NO_ID)
            counts[cell_of(attribute, rows[row])]++;

    for (uint32_t taken = 0; taken < MIN(attribute->values.count, CATEGORY_VALUES); taken++) {
        uint32_t commonest = 0;
        for (uint32_t value = 1; value < attribute->values.count; value++)
            if (counts[value] > counts[commonest])
                commonest = value;
        if (counts[commonest] < CATEGORY_LEAST)
            break;
        counts[commonest] = 0;
        for (uint32_t row = 0; row < row_count; row++)
            values[row] = rows[row] == NO_ID ? NAN : cell_of(attribute, rows[row]) == commonest;
        char *name =
            text_format("%s=%s", attribute->name, names_get(&attribute->values, commonest));
        block_add(builder, name, values);
        free(name);
    }
    free(counts);
}

void block_add_attribute(BlockBuilder *builder, const Attribute *attribute, const uint32_t *rows)
{
    double *values = NEW(double, builder->block->row_count);
    if (attribute->numeric) {
        for (uint32_t row = 0; row < builder->block->row_count; row++)
            values[row] = attribute_number(attribute, rows[row]);
        block_add(builder, attribute->name, values);
    } else {
        add_category(builder, attribute, rows, values);
    }
    free(values);
}

void block_finish(BlockBuilder *builder)
{
    FeatureBlock *block = builder->block;
    block->values = NEW(float, (size_t)block->row_count * block->width);
    for (int column = 0; column < block->width; column++) {
        for (size_t row = 0; row < block->row_count; row++)
            block->values[row * block->width + column] = builder->columns[column][row];
        free(builder->columns[column]);
    }
}

void feature_block_free(FeatureBlock *block)
{
    free(block->values);
    list_free(&block->names);
}
