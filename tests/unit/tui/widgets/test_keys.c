/* Keys, bindings, themes and the prompt, which need no game. */
#include "unit/unit.h"

#include <ctype.h>
#include <locale.h>

#include "base/buffer.h"
#include "base/memory.h"
#include "render/theme.h"
#include "tui/widgets/actions.h"
#include "tui/widgets/prompt.h"

static bool load_bindings(Bindings *bindings, const char *settings, Error *error)
{
    TextList list = {0};
    list_split(&list, settings, ";");
    const bool ok = bindings_load(bindings, &list, error);
    list_free(&list);
    return ok;
}

static Action action_of(const Bindings *bindings, const char *key)
{
    int place;
    return bindings_find(bindings, key_parse(key), &place);
}

TEST(every_action_keeps_all_its_own_keys)
{
    Bindings bindings;
    Error error;
    assert_true(load_bindings(&bindings, "", &error));
    for (Action action = ACTION_NONE + 1; action < ACTION_COUNT; action++) {
        Buffer names = {0};
        for (const Key *key = bindings.keys[action]; *key; key++)
            buffer_printf(&names, "%s%s", names.length ? " " : "", key_label(*key).text);
        assert_string_equal(buffer_text(&names), ACTIONS[action].keys);
        buffer_free(&names);
    }
}

TEST(a_binding_replaces_the_actions_keys_and_takes_anothers)
{
    Bindings bindings;
    Error error;
    assert_true(load_bindings(&bindings, "quit=Q;quit=ctrl-x f10;export=s;pin=", &error));
    assert_int_equal(action_of(&bindings, "Q"), ACTION_QUIT);
    assert_int_equal(action_of(&bindings, "F10"), ACTION_QUIT);
    assert_int_equal(action_of(&bindings, "q"), ACTION_NONE);
    assert_int_equal(action_of(&bindings, "s"), ACTION_EXPORT);
    assert_int_equal(action_of(&bindings, "p"), ACTION_NONE);
}

TEST(a_bad_binding_is_explained)
{
    static const char *const cases[][2] = {
        {"quitt=x", "the nearest is 'quit'"},
        {"quit=Hyper-x", "'Hyper-x' is no key"},
        {"quit=Ctrl-C", "'Ctrl-C' is no key"},
        {"quit=x;help=x", "'x' is given to both quit and help"},
        {"help=q", "no key is left for quit"},
        {"up=a b c d e f g h i j", "more than 9 keys"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Bindings bindings;
        Error error;
        assert_false(load_bindings(&bindings, cases[i][0], &error));
        assert_int_equal(error.kind, ERROR_USAGE);
        assert_contains(error.message, cases[i][1]);
    }
}

TEST(the_manual_lists_every_action_and_role)
{
    char *path = text_format("%s/man/levelscope-keys.7", getenv("TOP") ? getenv("TOP") : ".");
    FILE *file = fopen(path, "r");
    assert_non_null(file);
    char *manual = NULL;
    size_t size = 0;
    assert_true(getdelim(&manual, &size, '\0', file) > 0);
    int entries = 0;
    for (const char *at = manual; (at = strstr(at, "\" Pq Cm ")); at++)
        entries++;
    assert_int_equal(entries, ACTION_COUNT - 1);
    for (const ActionInfo *info = ACTIONS + 1; info < ACTIONS + ACTION_COUNT; info++) {
        char *entry = text_format(".It Sy \"\\&%s\" Pq Cm %s\n%c%s.\n", info->keys, info->name,
                                  toupper(info->help[0]), info->help + 1);
        assert_contains(manual, entry);
        free(entry);
    }
    for (Style style = 0; style < STYLE_COUNT; style++)
        assert_contains(manual, text_label("\n.Cm %s", style_name(style)).text);
    fclose(file);
    free(manual);
    free(path);
}

/* Of a colour of xterm's cube or its greys, as WCAG 2 defines it. */
static double luminance(int colour)
{
    static const double weights[] = {0.0722, 0.7152, 0.2126};
    double sum = 0;
    for (int channel = 0, cube = colour - 16; channel < 3; channel++, cube /= 6) {
        const int level = colour >= 232 ? 8 + 10 * (colour - 232)
                          : cube % 6    ? 55 + 40 * (cube % 6)
                                        : 0;
        sum += weights[channel] * (level ? pow((level / 255.0 + 0.055) / 1.055, 2.4) : 0);
    }
    return sum;
}

TEST(themes_have_contrast_and_keep_the_background)
{
    static const struct {
        char *name;
        double on_black, on_white;
    } themes[] = {{"default", 3, 3}, {"dark", 4.5, 1}, {"light", 1, 3}};
    for (size_t i = 0; i < COUNT_OF(themes); i++) {
        Theme theme;
        Error error;
        assert_true(theme_load(&theme, &(ScreenConfig){.theme = themes[i].name}, &error));
        for (Style style = 0; style < STYLE_COUNT; style++) {
            const Look look = theme.looks[DEPTH_256][style];
            assert_int_equal(look.background, COLOUR_DEFAULT);
            assert_true(theme.looks[DEPTH_8][style].colour < 8);
            if (look.colour == COLOUR_DEFAULT || style == STYLE_BAND) /* only ever a ground */
                continue;
            assert_between((luminance(look.colour) + 0.05) / 0.05, themes[i].on_black, 21);
            assert_between(1.05 / (luminance(look.colour) + 0.05), themes[i].on_white, 21);
        }
    }
}

TEST(a_colour_holds_where_the_terminal_has_it)
{
    Theme theme;
    Error error;
    ScreenConfig config = {0};
    list_split(&config.colours, "fit=underline 200;bad=black on yellow", ";");
    assert_true(theme_load(&theme, &config, &error));
    assert_int_equal(theme.looks[DEPTH_256][STYLE_FIT].colour, 200);
    assert_int_equal(theme.looks[DEPTH_256][STYLE_FIT].effects, LOOK_UNDERLINE);
    assert_int_equal(theme.looks[DEPTH_8][STYLE_FIT].colour, COLOUR_DEFAULT);
    assert_int_equal(theme.looks[DEPTH_8][STYLE_BAD].background, 3);
    assert_int_equal(theme.looks[DEPTH_MONO][STYLE_BAD].background, COLOUR_DEFAULT);
    list_add(&config.colours, "good=256");
    assert_false(theme_load(&theme, &config, &error));
    assert_contains(error.message, "colours: good: '256' is no colour");
    list_free(&config.colours);
}

TEST(the_prompt_edits_whole_characters_and_keeps_the_cursor_in_sight)
{
    setlocale(LC_CTYPE, "C.UTF-8");
    Prompt prompt = {0};
    prompt_open(&prompt, "Note", "one 難しい", NULL);
    const Key keys[] = {K_LEFT, K_BACKSPACE, 0xe9, K_HOME, K_DELETE, K_CONTROL('g')};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        prompt_key(&prompt, keys[i]);
    assert_string_equal(prompt.text, "ne 難éい");
    prompt_key(&prompt, K_END);
    Grid line = grid_new(20, 1, false);
    assert_int_equal(prompt_draw(&prompt, line), strlen("Note: ne ") + 5);
    prompt_key(&prompt, K_CONTROL('w'));
    assert_string_equal(prompt.text, "ne ");
    for (int i = 0; i < PROMPT_MOST_BYTES; i++)
        prompt_key(&prompt, 0x96e3);
    assert_in_range(strlen(prompt.text), PROMPT_MOST_BYTES - 3, PROMPT_MOST_BYTES - 1);
    assert_in_range(prompt_draw(&prompt, line), 17, 19);
    grid_free(&line);
    prompt_close(&prompt);
}

RUN_TESTS(cmocka_unit_test(every_action_keeps_all_its_own_keys),
          cmocka_unit_test(a_binding_replaces_the_actions_keys_and_takes_anothers),
          cmocka_unit_test(a_bad_binding_is_explained),
          cmocka_unit_test(the_manual_lists_every_action_and_role),
          cmocka_unit_test(themes_have_contrast_and_keep_the_background),
          cmocka_unit_test(a_colour_holds_where_the_terminal_has_it),
          cmocka_unit_test(the_prompt_edits_whole_characters_and_keeps_the_cursor_in_sight))
