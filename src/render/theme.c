#include "render/theme.h"

#include <math.h>
#include <string.h>

#include "base/memory.h"

enum { THEME_DEFAULT, THEME_DARK, THEME_LIGHT, THEME_BASIC, THEME_MONO, THEME_COUNT };

static const char *const THEMES[THEME_COUNT] = {"default", "dark", "light", "basic", "mono"};

/* Good and bad are blue and orange, which every common colour blindness tells apart. The default
 * keeps to middle tones, with a contrast of 3 or more on both black and white. Only a fit's thin
 * line needs more, and takes the terminal's own ink. The basic colours keep blue and yellow out of
 * text, where they vanish on black and on white. The accent is not bold, since each change of
 * weight along the slider's rule would send every attribute again. */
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
    [STYLE_GOOD]     = {"33",        "39",        "26",        "cyan",         ""},
    [STYLE_BAD]      = {"166",       "208",       "166",       "red",          "bold"},
    [STYLE_WARNING]  = {"bold 166",  "bold 214",  "bold 130",  "bold red",     "bold"},
    [STYLE_DATA]     = {"66",        "66",        "66",        "green",        ""},
    [STYLE_FIT]      = {"",          "230",       "",          "",             "bold"},
    [STYLE_TARGET]   = {"136",       "221",       "94",        "magenta",      ""},
    [STYLE_PLAN]     = {"bold 33",   "bold 39",   "bold 26",   "bold cyan",    "bold"},
    [STYLE_OTHER]    = {"168",       "174",       "125",       "red",          ""},
    [STYLE_BAND]     = {"60",        "238",       "253",       "blue",         ""},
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

/* Relative luminance, as WCAG has it, of xterm's 6x6x6 cube and of its greys. */
static double luminance(short colour)
{
    enum { FIRST_IN_CUBE = 16, FIRST_GREY = 232 };
    static const double WEIGHTS[] = {0.0722, 0.7152, 0.2126}; /* blue, green, red */
    if (colour < FIRST_IN_CUBE) /* the user's terminal chooses these */
        return NAN;
    double sum = 0;
    for (int i = 0, rest = colour - FIRST_IN_CUBE; i < 3; i++, rest /= 6) {
        const int level = colour >= FIRST_GREY ? 8 + 10 * (colour - FIRST_GREY)
                          : rest % 6           ? 55 + 40 * (rest % 6)
                                               : 0;
        sum += WEIGHTS[i] * pow(level / 255.0, 2.2);
    }
    return sum;
}

static bool is_lost_on(short colour, short background)
{
    static const double LEAST_CONTRAST = 1.6;
    const double contrast = (luminance(colour) + 0.05) / (luminance(background) + 0.05);
    return colour == background || fabs(log(contrast)) < log(LEAST_CONTRAST);
}

/* White or black, whichever has more contrast, if the background's colour is known. */
static short ink_on(short background)
{
    enum { BLACK = 16, WHITE = 231 };
    static const double EVEN = 0.18; /* the luminance on which both have the same */
    const double light = luminance(background);
    return isnan(light) ? COLOUR_DEFAULT : light < EVEN ? WHITE : BLACK;
}

Look theme_look(const Theme *theme, Depth depth, Style style, Style ground)
{
    Look look = theme->looks[depth][style];
    const short background = theme->looks[depth][ground].colour;
    if (ground == STYLE_PLAIN || depth == DEPTH_MONO)
        return look;
    if (style == ground) /* many fonts leave seams between their blocks, which this fills */
        return (Look){background, background, 0};
    if (background == COLOUR_DEFAULT || style == STYLE_SELECTED) /* cut out of the ground */
        return (Look){background, COLOUR_DEFAULT, LOOK_REVERSE};
    look.background = background;
    const bool unknown = look.colour == COLOUR_DEFAULT && ground == STYLE_BAND; /* may be black */
    if (unknown || is_lost_on(look.colour, background))
        look.colour = ink_on(background);
    return look;
}

static void write_look(Look look, FILE *stream)
{
    static const char *const EFFECT_CODES[] = {";1", ";2", ";4", ";7"};
    fputs("\033[0", stream);
    for (size_t i = 0; i < COUNT_OF(EFFECT_CODES); i++)
        if (look.effects & 1u << i)
            fputs(EFFECT_CODES[i], stream);
    if (look.colour != COLOUR_DEFAULT)
        fprintf(stream, ";38;5;%d", look.colour);
    if (look.background != COLOUR_DEFAULT)
        fprintf(stream, ";48;5;%d", look.background);
    putc('m', stream);
}

void theme_write(const Theme *theme, Grid grid, FILE *stream)
{
    for (int y = 0; y < grid.height; y++) {
        Cell last = {0};
        for (int x = 0; x < grid.width; x++) {
            const Cell cell = grid_at(grid, x, y);
            if (cell.style != last.style || cell.ground != last.ground)
                write_look(theme_look(theme, DEPTH_256, cell.style, cell.ground), stream);
            cell_write(last = cell, stream);
        }
        fputs("\033[0m\n", stream);
    }
}
