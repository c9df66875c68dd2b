#include "base/codec.h"
#include "base/memory.h"
#include "support/toy.h"
#include "unit/unit.h"

static const ModelKind KINDS[] = {MODEL_BASELINE, MODEL_FM, MODEL_FM_FEATURES, MODEL_FM_LOGIT};

static Buffer encoded(const Toy *toy, const Model *model)
{
    Buffer bytes = {0};
    model_encode(model, &toy->training, &bytes);
    return bytes;
}

static Model *decoded(const Toy *toy, const Buffer *bytes)
{
    Error error;
    Model *model = model_decode(bytes->bytes, bytes->length, &toy->training, &error);
    if (!model)
        fail_msg("%s", error.message);
    return model;
}

/* Appends the FNV-1a hash. */
static void seal(Buffer *bytes)
{
    uint64_t hash = UINT64_C(14695981039346656037);
    for (size_t i = 0; i < bytes->length; i++)
        hash = (hash ^ (unsigned char)bytes->bytes[i]) * UINT64_C(1099511628211);
    buffer_add(bytes, &hash, sizeof hash);
}

TEST(a_stored_model_predicts_the_same)
{
    Toy *toy = toy_new((ToyRules){.players = 50, .levels = 10, .unplayed = 2, .patience = 8});
    for (size_t k = 0; k < COUNT_OF(KINDS); k++) {
        Model *model = toy_train(toy, KINDS[k], 2, 20);
        Buffer bytes = encoded(toy, model);
        Model *stored = decoded(toy, &bytes);
        assert_memory_equal(&stored->options, &model->options, sizeof model->options);
        assert_int_equal(stored->trace.count, model->trace.count);
        assert_int_equal(stored->stale_versions, 0);
        for (uint32_t l = 0; l < 10; l++) {
            const Prediction a = toy_predict(toy, model, l, l), b = toy_predict(toy, stored, l, l);
            assert_true(a.attempts == b.attempts && a.variance == b.variance &&
                        a.origin == b.origin);
        }
        buffer_free(&bytes);
        model_free(model);
        model_free(stored);
    }
    toy_free(toy);
}

/* The first level goes, the last gets another limit, and the players' feature another scale. */
static void change_game(Toy *toy)
{
    toy->training.items = toy->items + 1;
    toy->items[9].limit++;
    toy->features.players.centres[0] = 1;
    toy->features.players.spreads[0] = 2;
    for (uint32_t p = 0; p < toy->rules.players; p++)
        toy->features.players.values[p] = (toy->features.players.values[p] - 1) / 2;
    toy->rules.levels--;
    toy_play(toy);
}

TEST(a_stored_model_follows_its_levels_through_an_import)
{
    for (size_t k = 0; k < COUNT_OF(KINDS); k++) {
        Toy *toy = toy_new((ToyRules){.players = 50, .levels = 10});
        Model *model = toy_train(toy, KINDS[k], 2, 20);
        Buffer bytes = encoded(toy, model);
        const float *row = training_player_row(&toy->training, 7);
        Profile *before = model_fold_in(model, (Pair[]){{2, 9, 1}}, 1, row);
        change_game(toy);
        Model *stored = decoded(toy, &bytes);
        Profile *after = model_fold_in(stored, (Pair[]){{1, 9, 1}, {8, 30, 1}}, 2, row);
        for (uint32_t l = 0; l < 8; l++)
            assert_near(model_predict(stored, after, l).attempts,
                        model_predict(model, before, l + 1).attempts, 1e-4);
        assert_int_equal(model_predict(stored, after, 8).origin, ORIGIN_NEW);
        assert_int_equal(stored->stale_versions, 1);
        free(before);
        free(after);
        buffer_free(&bytes);
        model_free(model);
        model_free(stored);
        toy_free(toy);
    }
}

/* With no factors, one draw and the level "1", written out by hand: this must be read for ever. */
static Buffer first_format(uint32_t format, const char *level)
{
    Buffer bytes = {0};
    codec_put_number(&bytes, format);
    codec_put_sized_text(&bytes, "fm");
    buffer_add(&bytes, (uint32_t[]){0, 1, 150, 1, 1}, 5 * sizeof(uint32_t));
    codec_put_sized_text(&bytes, level);
    codec_put_sized_text(&bytes, "1");
    buffer_add(&bytes, (uint32_t[]){20, 1, 1, 0}, 4 * sizeof(uint32_t));
    buffer_add(&bytes, &(double){1.5}, sizeof(double));
    buffer_add(&bytes, (uint32_t[]){0, 1}, 2 * sizeof(uint32_t));
    buffer_add(&bytes, (double[]){1, 3, 0.5}, 3 * sizeof(double));
    buffer_add(&bytes, (float[]){2, 1, 2}, 3 * sizeof(float));
    seal(&bytes);
    return bytes;
}

static void assert_refused(const Toy *toy, Buffer bytes, const char *reason)
{
    Error error;
    assert_null(model_decode(bytes.bytes, bytes.length, &toy->training, &error));
    assert_contains(error.message, reason);
    buffer_free(&bytes);
}

TEST(the_first_format_is_read)
{
    Toy *toy = toy_new((ToyRules){.levels = 1});
    pairs_add_player(&toy->pairs, (Pair[]){{0, 4, 1}}, 1);
    Buffer bytes = first_format(1, "1");
    Model *model = decoded(toy, &bytes);
    assert_near(toy_predict(toy, model, 0, 0).attempts, 2 + (3 * 0.5 + 2 * (4 - 2)) / (3 + 2),
                1e-6);
    assert_refused(toy, first_format(2, "1"), "later levelscope");
    assert_refused(toy, first_format(1, "other"), "none of these levels");
    buffer_free(&bytes);
    model_free(model);
    toy_free(toy);
}

/* Behind a valid hash too, a change is either refused or leaves a model that answers. */
static void try_damage(const Toy *toy, const Buffer *bytes, size_t at)
{
    Error error;
    Buffer copy = {0};
    assert_null(model_decode(bytes->bytes, at, &toy->training, &error));
    buffer_add(&copy, bytes->bytes, bytes->length);
    copy.bytes[at] ^= 0x41;
    assert_null(model_decode(copy.bytes, copy.length, &toy->training, &error));
    copy.length -= sizeof(uint64_t);
    seal(&copy);
    Model *model = model_decode(copy.bytes, copy.length, &toy->training, &error);
    for (uint32_t l = 0; model && l < toy->rules.levels; l++)
        assert_between(toy_predict(toy, model, 0, l).attempts, 1, ATTEMPTS_CAP);
    model_free(model);
    buffer_free(&copy);
}

TEST(damaged_bytes_are_refused)
{
    Toy *toy = toy_new((ToyRules){.players = 20, .levels = 4, .unplayed = 1});
    for (size_t k = 0; k < COUNT_OF(KINDS); k++) {
        Model *model = toy_train(toy, KINDS[k], 1, 4);
        Buffer bytes = encoded(toy, model);
        for (size_t at = 0; at < bytes.length; at++)
            try_damage(toy, &bytes, at);
        buffer_free(&bytes);
        model_free(model);
    }
    toy_free(toy);
}

RUN_TESTS(cmocka_unit_test(a_stored_model_predicts_the_same),
          cmocka_unit_test(a_stored_model_follows_its_levels_through_an_import),
          cmocka_unit_test(the_first_format_is_read), cmocka_unit_test(damaged_bytes_are_refused))
