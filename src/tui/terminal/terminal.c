#include "tui/terminal/terminal.h"

#define NCURSES_WIDECHAR 1
#include <curses.h>
#include <errno.h>
#include <poll.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/buffer.h"
#include "base/memory.h"
#include "base/stats.h"
#include "tui/terminal/signals.h"
#include "tui/terminal/terminfo.h"

#define ADVICE "; the commands work anywhere: try 'levelscope levels DATA' or 'levelscope --help'"

enum {
    ESCAPE_DELAY = 8,  /* milliseconds within which the rest of a key's sequence must follow */
    MOST_CELLS = 1000, /* across or down */
    LONGEST_SEQUENCE = 32,
};

typedef struct {
    bool made;
    attr_t effects;
    short pair;
} Ink;

struct Terminal {
    SCREEN *curses;
    FILE *keys;
    char *remark;
    bool gone;
    bool console; /* Linux's own, whose fonts are small */
    Theme theme;
    Depth depth;
    Ink inks[STYLE_COUNT][STYLE_COUNT]; /* by style and ground */
    short pair_count;
};

/* Terminals often differ from their entry, as under a fallback or PuTTY with TERM=xterm, so the
 * common sequences are understood on all of them. */
static const struct {
    int code;
    Key key;
    const char *sequences[4];
} KEYS[] = {
    {KEY_UP, K_UP, {"\033[A", "\033OA"}},
    {KEY_DOWN, K_DOWN, {"\033[B", "\033OB"}},
    {KEY_RIGHT, K_RIGHT, {"\033[C", "\033OC"}},
    {KEY_LEFT, K_LEFT, {"\033[D", "\033OD"}},
    {KEY_SRIGHT, K_SHIFT_RIGHT, {"\033[1;2C"}},
    {KEY_SLEFT, K_SHIFT_LEFT, {"\033[1;2D"}},
    {KEY_PPAGE, K_PAGE_UP, {"\033[5~"}},
    {KEY_NPAGE, K_PAGE_DOWN, {"\033[6~"}},
    {KEY_HOME, K_HOME, {"\033[H", "\033OH", "\033[1~", "\033[7~"}},
    {KEY_END, K_END, {"\033[F", "\033OF", "\033[4~", "\033[8~"}},
    {KEY_DC, K_DELETE, {"\033[3~"}},
    {KEY_BTAB, K_BACKTAB, {"\033[Z"}},
    {KEY_ENTER, K_ENTER, {0}},
    {KEY_BACKSPACE, K_BACKSPACE, {0}},
    {'\n', K_ENTER, {0}},
    {'\b', K_BACKSPACE, {0}},
};

/* "" for one that the terminal lacks. */
static const char *capability(const char *name)
{
    const char *value = tigetstr(name);
    return value ? value : "";
}

/* A terminal that is merely too new for this machine is most likely akin to xterm. */
static bool start_curses(Terminal *terminal, Error *error)
{
    const char *wanted = getenv("TERM");
    const bool named = wanted && *wanted;
    const char *const names[] = {named ? wanted : "vt100", "xterm", "vt100"};
    size_t tried = 0;
    use_env(FALSE);
    use_tioctl(TRUE);
    while (tried < COUNT_OF(names) && !terminfo_has(names[tried]))
        tried++;
    if (tried == COUNT_OF(names) ||
        !(terminal->curses = newterm(names[tried], stdout, terminal->keys)))
        return error_set(error, ERROR_USAGE, "no description of the terminal is installed" ADVICE);
    if (!*capability("cup"))
        return error_set(error, ERROR_USAGE, "a '%s' terminal cannot show the screen" ADVICE,
                         wanted);
    if (!named)
        terminal->remark = text_format("TERM is not set, so %s is assumed.", names[tried]);
    else if (tried > 0)
        terminal->remark =
            text_format("TERM '%s' is unknown here, so %s is assumed.", wanted, names[tried]);
    return true;
}

static void apply_theme(Terminal *terminal, const Theme *theme)
{
    terminal->theme = *theme;
    terminal->console = strncmp(termname(), "linux", strlen("linux")) == 0;
    if (theme->most > DEPTH_MONO && has_colors() && start_color() == OK &&
        use_default_colors() == OK) /* direct colour numbers only its first 8 as others do */
        terminal->depth = COLORS == 256 ? DEPTH_256 : DEPTH_8;
}

/* Made at its first use, since a terminal may have fewer pairs than there are ways to combine. */
static Ink find_ink(Terminal *terminal, Cell cell)
{
    Ink *ink = &terminal->inks[cell.style][cell.ground];
    if (ink->made)
        return *ink;
    const Look look = theme_look(&terminal->theme, terminal->depth, cell.style, cell.ground);
    ink->made = true;
    ink->effects = (look.effects & LOOK_BOLD ? A_BOLD : 0) | (look.effects & LOOK_DIM ? A_DIM : 0) |
                   (look.effects & LOOK_UNDERLINE ? A_UNDERLINE : 0) |
                   (look.effects & LOOK_REVERSE ? A_REVERSE : 0);
    if ((look.colour != COLOUR_DEFAULT || look.background != COLOUR_DEFAULT) &&
        init_pair(++terminal->pair_count, look.colour, look.background) == OK)
        ink->pair = terminal->pair_count;
    return *ink;
}

static void set_modes(bool mouse)
{
    cbreak();
    noecho();
    nonl();
    keypad(stdscr, TRUE);
    nodelay(stdscr, TRUE);
    idlok(stdscr, TRUE);
    typeahead(-1);
    set_escdelay(ESCAPE_DELAY);
    for (size_t i = 0; i < COUNT_OF(KEYS); i++)
        for (size_t j = 0; j < COUNT_OF(KEYS[i].sequences) && KEYS[i].sequences[j]; j++)
            define_key(KEYS[i].sequences[j], KEYS[i].code);
    if (mouse) {
        mousemask(BUTTON1_PRESSED | BUTTON4_PRESSED | BUTTON5_PRESSED, NULL);
        mouseinterval(0);
    }
    struct termios modes;
    if (tcgetattr(STDOUT_FILENO, &modes) == 0) { /* a stray Ctrl-S must not freeze the screen */
        modes.c_iflag &= ~(tcflag_t)IXON;
        tcsetattr(STDOUT_FILENO, TCSANOW, &modes);
        def_prog_mode();
    }
}

/* What endwin would send, without the delays that terminfo writes as $<2>. */
static char *reset_sequence(bool mouse)
{
    static const char *const NAMES[] = {"sgr0", "cnorm", "rmkx", "rmcup"};
    Buffer text = {0};
    buffer_printf(&text, "%s", mouse ? "\033[?1006;1000l" : "");
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        const char *value = capability(NAMES[i]);
        buffer_add(&text, value, strcspn(value, "$"));
    }
    return buffer_release(&text);
}

Terminal *terminal_open(const Theme *theme, bool mouse, Error *error)
{
    struct termios found;
    FILE *keys = NULL;
    if (tcgetattr(STDOUT_FILENO, &found) == 0)
        keys = isatty(STDIN_FILENO) ? fdopen(dup(STDIN_FILENO), "r") : fopen("/dev/tty", "r");
    if (!keys) {
        error_format(error, ERROR_USAGE, "the screen needs a terminal" ADVICE);
        return NULL;
    }
    /* Before curses starts, so that it installs no handlers of its own. */
    if (!signals_catch(&found, error)) {
        fclose(keys);
        return NULL;
    }
    Terminal *terminal = NEW(Terminal, 1);
    terminal->keys = keys;
    if (!start_curses(terminal, error)) {
        terminal_close(terminal);
        return NULL;
    }
    char *last_words = reset_sequence(mouse);
    signals_set_reset(last_words);
    free(last_words);
    apply_theme(terminal, theme);
    set_modes(mouse);
    return terminal;
}

void terminal_close(Terminal *terminal)
{
    if (terminal->curses) {
        terminal_yield(terminal);
        delscreen(terminal->curses);
    }
    signals_release();
    fclose(terminal->keys);
    free(terminal->remark);
    free(terminal);
}

const char *terminal_remark(const Terminal *terminal)
{
    return terminal->remark;
}

bool terminal_has_colour(const Terminal *terminal)
{
    return terminal->depth > DEPTH_MONO;
}

int terminal_descriptor(const Terminal *terminal)
{
    return fileno(terminal->keys);
}

/* The next byte of a key that has begun; ERR if none follows. */
static int read_more(void)
{
    timeout(ESCAPE_DELAY);
    const int code = getch();
    nodelay(stdscr, TRUE);
    return code;
}

/* Curses has already waited for the rest of a sequence. One that it does not know is swallowed,
 * lest its characters act as keys. */
static Key read_escape(void)
{
    int code = getch();
    if (code != '[' && code != 'O') {
        if (code != ERR)
            ungetch(code);
        return K_ESCAPE;
    }
    for (int i = 0; i < LONGEST_SEQUENCE && (code = read_more()) >= ' ' && code < '@'; i++)
        continue;
    return K_NONE;
}

/* As UTF-8 whatever the locale, like the ids that are typed. */
static Key read_character(int lead)
{
    char bytes[5] = {(char)lead};
    const int more = lead >= 0xf0 ? 3 : lead >= 0xe0 ? 2 : lead >= 0xc0;
    for (int i = 1; i <= more; i++)
        bytes[i] = (char)read_more();
    return text_next(&(const char *){bytes});
}

static Press read_mouse(void)
{
    MEVENT event;
    if (getmouse(&event) != OK)
        return (Press){0};
    const Key key = event.bstate & BUTTON1_PRESSED   ? K_CLICK
                    : event.bstate & BUTTON4_PRESSED ? K_WHEEL_UP
                    : event.bstate & BUTTON5_PRESSED ? K_WHEEL_DOWN
                                                     : K_NONE;
    return (Press){key, event.x, event.y};
}

static Key translate(int code)
{
    for (size_t i = 0; i < COUNT_OF(KEYS); i++)
        if (KEYS[i].code == code)
            return KEYS[i].key;
    if (code >= KEY_F(1) && code <= KEY_F(12))
        return K_F1 + code - KEY_F(1);
    return code == K_ESCAPE ? read_escape() : code <= 0xff ? read_character(code) : K_NONE;
}

bool terminal_read(Terminal *terminal, Press *press)
{
    errno = 0;
    const int code = getch();
    if (code == ERR) {
        terminal->gone |= errno == EIO;
        return false;
    }
    *press = code == KEY_MOUSE ? read_mouse() : (Press){.key = translate(code)};
    return true;
}

bool terminal_gone(const Terminal *terminal)
{
    struct pollfd keys = {.fd = terminal_descriptor(terminal)};
    return terminal->gone || poll(&keys, 1, 0) > 0;
}

void terminal_measure(Terminal *terminal, int *width, int *height)
{
    struct winsize size;
    if (ioctl(terminal_descriptor(terminal), TIOCGWINSZ, &size) == 0 && size.ws_row && size.ws_col)
        resize_term(MIN(size.ws_row, MOST_CELLS), MIN(size.ws_col, MOST_CELLS));
    *width = COLS;
    *height = LINES;
}

/* Replaces the lines from `top` down. */
static void show_from(Terminal *terminal, Grid grid, int top, int cursor_x)
{
    move(top, 0);
    clrtobot();
    for (int y = 0; y < grid.height; y++) {
        for (int x = 0; x < grid.width; x++) {
            const Cell cell = grid_at(grid, x, y);
            if (cell.code == 0 || (cell.code == ' ' && cell.style == STYLE_PLAIN && !cell.marks[0]))
                continue;
            const wchar_t text[] = {
                (wchar_t)(terminal->console ? glyph_console(cell.code) : cell.code),
                (wchar_t)cell.marks[0], (wchar_t)cell.marks[1], 0};
            const Ink ink = find_ink(terminal, cell);
            cchar_t character;
            if (setcchar(&character, text, ink.effects, ink.pair, NULL) == OK)
                mvadd_wch(top + y, x, &character);
        }
    }
    move(top + grid.height - 1, MAX(cursor_x, 0));
    refresh();
    curs_set(cursor_x >= 0);
}

void terminal_show(Terminal *terminal, Grid grid, int cursor_x)
{
    show_from(terminal, grid, 0, cursor_x);
}

void terminal_show_last_line(Terminal *terminal, Grid line)
{
    show_from(terminal, line, LINES - 1, -1);
}

void terminal_yield(Terminal *terminal)
{
    if (!terminal_gone(terminal) && !isendwin())
        endwin();
}

void terminal_reclaim(Terminal *terminal)
{
    (void)terminal;
    if (!isendwin())
        reset_prog_mode();
    clearok(curscr, TRUE);
}
