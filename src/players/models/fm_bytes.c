/* A stored factorization machine:
 *
 *     the number of players' features; for each its name, and its centre and spread as doubles
 *     the number of draws; for each
 *         as doubles: the noise, the population's precision, and its coefficients
 *         as floats: each column of the design
 */
#include <string.h>

#include "base/codec.h"
#include "base/memory.h"
#include "players/models/fm.h"

/* A stored feature is scale * today's + shift, since more players move its centre and spread. One
 * that is gone has the column -1, and counts as average. */
typedef struct {
    int count;
    struct {
        int column;
        double scale, shift;
    } features[FEATURES_LIMIT];
} StoredFeatures;

void fm_write(const Model *model, const Training *training, Buffer *out)
{
    const Fm *fm = (const Fm *)model;
    const int inputs = fm->draws[0].players.inputs;
    codec_put_number(out, inputs);
    for (int j = 0; j < inputs; j++) {
        const FeatureBlock *block = &training->features->players;
        codec_put_sized_text(out, block->names.items[j]);
        buffer_add(out, &block->centres[j], sizeof(double));
        buffer_add(out, &block->spreads[j], sizeof(double));
    }
    codec_put_number(out, fm->draw_count);
    for (const Draw *draw = fm->draws; draw < fm->draws + fm->draw_count; draw++) {
        buffer_add(out, &draw->noise, sizeof(double));
        buffer_add(out, draw->players.precision, TRIANGLE(draw->width) * sizeof(double));
        buffer_add(out, draw->players.coefficients, (1 + inputs) * draw->width * sizeof(double));
        for (int column = 0; column < draw_column_count(draw); column++)
            buffer_add(out, draw_column(draw, column), draw->count * sizeof(float));
    }
}

static void read_features(Cursor *in, const FeatureBlock *today, StoredFeatures *stored)
{
    stored->count = (int)codec_get_number(in, 0, FEATURES_LIMIT);
    for (int j = 0; j < stored->count; j++) {
        char *name = codec_get_sized_text(in);
        double centre, spread;
        codec_get_doubles(in, &centre, 1);
        codec_get_doubles(in, &spread, 1);
        in->failed |= !(spread > 0);
        stored->features[j].column = -1;
        for (int column = 0; today && !in->failed && column < today->width; column++)
            if (strcmp(name, today->names.items[column]) == 0) {
                stored->features[j].column = column;
                stored->features[j].scale = today->spreads[column] / spread;
                stored->features[j].shift = (today->centres[column] - centre) / spread;
            }
        free(name);
    }
}

static void read_population(Cursor *in, const StoredFeatures *stored, Prior *prior)
{
    const int width = prior->width;
    codec_get_doubles(in, prior->precision, TRIANGLE(width));
    for (int i = 0; i < width; i++)
        in->failed |= !(prior->precision[TRIANGLE(i) + i] > 0);
    codec_get_doubles(in, prior->coefficients, width);
    for (int j = 0; j < stored->count; j++) {
        double weights[MAX_WIDTH];
        codec_get_doubles(in, weights, width);
        const int column = stored->features[j].column;
        if (column < 0)
            continue;
        vector_add(prior->coefficients, stored->features[j].shift, weights, width);
        vector_add(prior->coefficients + (1 + column) * width, stored->features[j].scale, weights,
                   width);
    }
}

/* A new version stands as far into the game as the stored one before it. */
static void extend_progress(float *progress, const Renumbering *versions, uint32_t count)
{
    for (uint32_t v = 0; v < count; v++)
        if (versions->stored[v] == NO_ID)
            progress[v] = v ? progress[v - 1] : -0.5F;
}

static void read_design(Cursor *in, const Renumbering *versions, Draw *draw)
{
    float *stored = NEW(float, versions->stored_count);
    for (int column = 0; column < draw_column_count(draw); column++) {
        codec_get_floats(in, stored, versions->stored_count);
        for (uint32_t v = 0; v < draw->count; v++)
            if (versions->stored[v] != NO_ID)
                draw_column(draw, column)[v] = stored[versions->stored[v]];
    }
    free(stored);
    if (draw_progress(draw))
        extend_progress(draw_progress(draw), versions, draw->count);
    else
        for (uint32_t v = 0; v < draw->count; v++)
            in->failed |= draw_weights(draw)[v] < 0;
}

bool fm_read(Fm *fm, Cursor *in, const Renumbering *versions)
{
    const Model *model = &fm->model;
    const Features *features = versions->training->features;
    const FeatureBlock *today =
        features && model_needs_player_features(model->options.kind) ? &features->players : NULL;
    StoredFeatures stored;
    read_features(in, today, &stored);
    const int count = (int)codec_get_number(in, 1, MAX_DRAWS);
    while (!in->failed && fm->draw_count < count) {
        Draw *draw = &fm->draws[fm->draw_count++];
        *draw = draw_new(model->options.factors, fm->likelihood->log_odds, model->version_count,
                         today ? today->width : 0);
        codec_get_doubles(in, &draw->noise, 1);
        in->failed |= !(draw->noise > 0);
        read_population(in, &stored, &draw->players);
        read_design(in, versions, draw);
    }
    return !in->failed;
}
