#include "tui/terminal/theme.h"

#include <math.h>
#include <string.h>

#include "base/memory.h"

enum { THEME_DEFAULT, THEME_DARK, THEME_LIGHT, THEME_BASIC, THEME_MONO, THEME_COUNT };

static const char *const THEMES[THEME_COUNT] = {"default", "dark", "light", "basic", "mono"};

/* Good and bad are blue and orange, which every common colour blindness tells apart. The default
 * keeps to middle tones, with a contrast of 3 or more on both black and white. The basic colours
 * leave out blue and yellow, which vanish on black and on white. The accent is not bold, since
 * each change of weight along the slider's rule would send every attribute again. */
/* clang-format off */
static const char *const LOOKS[STYLE_COUNT][THEME_COUNT] = {
    /*                  default      dark         light        basic           mono */
    [STYLE_PLAIN]    = {"",          "",          "",          "",             ""},
    [STYLE_DIM]      = {"244",       "247",       "241",       "",             ""},
    [STYLE_STRONG]   = {"bold",      "bold",      "bold",      "bold",         "bold"},
    [STYLE_TITLE]    = {"bold",      "bold",      "bold",      "bold",         "bold"},
    [STYLE_HEADER]   = {"underline", "underline", "underline", "underline",    "underline"},
    [STYLE_FRAME]    = {"244",       "243",       "245",       "",             ""},
    [STYLE_SELECTED] = {"reverse",   "reverse",   "reverse",   "reverse",      "reverse"},
    [STYLE_ACCENT]   = {"133",       "213",       "90",        "magenta",      "bold"},
    [STYLE_KEY]      = {"bold 32",   "bold 75",   "bold 25",   "bold",         "bold"},
    [STYLE_GOOD]     = {"32",        "75",        "25",        "cyan",         ""},
    [STYLE_BAD]      = {"166",       "208",       "130",       "red",          "bold"},
    [STYLE_WARNING]  = {"bold 166",  "bold 214",  "bold 130",  "bold red",     "bold"},
    [STYLE_DATA]     = {"66",        "109",       "66",        "",             ""},
    [STYLE_FIT]      = {"133",       "213",       "90",        "magenta",      "bold"},
    [STYLE_TARGET]   = {"136",       "221",       "94",        "green",        ""},
    [STYLE_PLAN]     = {"bold 32",   "bold 75",   "bold 25",   "bold cyan",    "bold"},
    [STYLE_OTHER]    = {"168",       "174",       "125",       "red",          ""},
};
/* clang-format on */

/* In the order of their numbers from COLOUR_DEFAULT, and of their bits. */
static const char *const COLOURS[] = {"default", "black",   "red",  "green", "yellow",
                                      "blue",    "magenta", "cyan", "white"};
static const char *const EFFECTS[] = {"bold", "dim", "underline", "reverse"};

enum { BASIC_COLOURS = 8, ALL_COLOURS = 256 };

/* `count` if the word is not there. */
static size_t find_word(const char *const *words, size_t count, const char *word)
{
    size_t i = 0;
    while (i < count && strcmp(words[i], word) != 0)
        i++;
    return i;
}

static bool parse_colour(const char *word, short *colour, Error *error)
{
    const size_t named = find_word(COLOURS, COUNT_OF(COLOURS), word);
    double number = (double)named + COLOUR_DEFAULT;
    if (named == COUNT_OF(COLOURS) && (!text_to_number(word, &number) || number < 0 ||
                                       number >= ALL_COLOURS || number != floor(number)))
        return error_set(error, ERROR_USAGE,
                         "'%s' is no colour; write default, black, red, green, yellow, blue, "
                         "magenta, cyan, white or 0 to 255, with bold, dim, underline, reverse or "
                         "'on COLOUR'",
                         word);
    *colour = (short)number;
    return true;
}

/* "bold 32", "black on yellow" */
static bool parse_look(const char *text, Look *look, Error *error)
{
    *look = (Look){COLOUR_DEFAULT, COLOUR_DEFAULT, 0};
    TextList words = {0};
    list_split(&words, text, " ");
    bool ok = true;
    for (size_t i = 0; ok && i < words.count; i++) {
        const size_t effect = find_word(EFFECTS, COUNT_OF(EFFECTS), words.items[i]);
        if (effect < COUNT_OF(EFFECTS))
            look->effects |= 1u << effect;
        else if (strcmp(words.items[i], "on") == 0 && i + 1 < words.count)
            ok = parse_colour(words.items[++i], &look->background, error);
        else
            ok = parse_colour(words.items[i], &look->colour, error);
    }
    list_free(&words);
    return ok;
}

static bool find_style(const char *name, Style *found, Error *error)
{
    Suggestion suggestion = {.word = name};
    for (*found = 0; *found < STYLE_COUNT; ++*found) {
        if (strcmp(style_name(*found), name) == 0)
            return true;
        text_suggest(&suggestion, style_name(*found));
    }
    return error_set(error, ERROR_USAGE, "there is no role '%s'; the nearest is '%s'", name,
                     suggestion.nearest);
}

/* A look replaces the theme's on each terminal that has its colours. */
static bool apply_setting(Theme *theme, const char *setting, Error *error)
{
    static const int colours[DEPTH_COUNT] = {0, BASIC_COLOURS, ALL_COLOURS};
    const size_t length = strcspn(setting, "=");
    Style style;
    Look look;
    if (!find_style(text_label("%.*s", (int)length, setting).text, &style, error))
        return false;
    if (!parse_look(setting + length + (setting[length] == '='), &look, error))
        return error_prefix(error, "%s", style_name(style));
    for (Depth depth = 0; depth < DEPTH_COUNT; depth++)
        if (look.colour < colours[depth] && look.background < colours[depth])
            theme->looks[depth][style] = look;
    return true;
}

bool theme_load(Theme *theme, const ScreenConfig *config, Error *error)
{
    const char *no_colour = getenv("NO_COLOR");
    const char *name = config->theme ? config->theme : no_colour && *no_colour ? "mono" : "default";
    const size_t chosen = find_word(THEMES, THEME_COUNT, name);
    if (chosen == THEME_COUNT)
        return error_set(error, ERROR_USAGE,
                         "there is no theme '%s'; choose default, dark, light, basic or mono",
                         name);
    const size_t columns[DEPTH_COUNT] = {THEME_MONO, THEME_BASIC, chosen};
    theme->most = chosen == THEME_MONO ? DEPTH_MONO : DEPTH_256;
    for (Depth depth = 0; depth < DEPTH_COUNT; depth++)
        for (Style style = 0; style < STYLE_COUNT; style++)
            if (!parse_look(LOOKS[style][columns[depth]], &theme->looks[depth][style], error))
                return false;
    for (size_t i = 0; i < config->colours.count; i++)
        if (!apply_setting(theme, config->colours.items[i], error))
            return error_prefix(error, "colours");
    return true;
}
