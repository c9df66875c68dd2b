#include "tui/widgets/prompt.h"

#include <stdlib.h>
#include <string.h>

#include "base/stats.h"

static void insert(Prompt *prompt, Key key)
{
    char bytes[4], *at = prompt->text + prompt->cursor;
    const int length = text_encode(key, bytes);
    if (strlen(prompt->text) + length >= sizeof prompt->text)
        return;
    memmove(at + length, at, strlen(at) + 1);
    memcpy(at, bytes, length);
    prompt->cursor += length;
}

static void erase(Prompt *prompt, size_t from, size_t to)
{
    memmove(prompt->text + from, prompt->text + to, strlen(prompt->text + to) + 1);
    prompt->cursor = from;
}

void prompt_open(Prompt *prompt, const char *question, const char *text, const char *help)
{
    Prompt opened = {.question = text_copy(question), .help = text_copy(help ? help : "")};
    while (text && *text)
        insert(&opened, text_next(&text));
    prompt_close(prompt);
    *prompt = opened;
}

static size_t before(const Prompt *prompt)
{
    size_t at = prompt->cursor;
    while (at > 0 && (prompt->text[--at] & 0xc0) == 0x80)
        continue;
    return at;
}

static size_t after(const Prompt *prompt)
{
    const char *at = prompt->text + prompt->cursor;
    if (*at)
        text_next(&at);
    return at - prompt->text;
}

static size_t word_start(const Prompt *prompt)
{
    size_t at = prompt->cursor;
    while (at > 0 && prompt->text[at - 1] == ' ')
        at--;
    while (at > 0 && prompt->text[at - 1] != ' ')
        at--;
    return at;
}

void prompt_key(Prompt *prompt, Key key)
{
    const size_t cursor = prompt->cursor, end = strlen(prompt->text);
    if (key == K_LEFT || key == K_CONTROL('b'))
        prompt->cursor = before(prompt);
    else if (key == K_RIGHT || key == K_CONTROL('f'))
        prompt->cursor = after(prompt);
    else if (key == K_HOME || key == K_CONTROL('a'))
        prompt->cursor = 0;
    else if (key == K_END || key == K_CONTROL('e'))
        prompt->cursor = end;
    else if (key == K_BACKSPACE)
        erase(prompt, before(prompt), cursor);
    else if (key == K_DELETE || key == K_CONTROL('d'))
        erase(prompt, cursor, after(prompt));
    else if (key == K_CONTROL('w'))
        erase(prompt, word_start(prompt), cursor);
    else if (key == K_CONTROL('u'))
        erase(prompt, 0, cursor);
    else if (key == K_CONTROL('k'))
        erase(prompt, cursor, end);
    else if (key_is_text(key))
        insert(prompt, key);
}

char *prompt_result(const Prompt *prompt)
{
    const char *text = prompt->text + strspn(prompt->text, " ");
    int length = (int)strlen(text);
    while (length > 0 && text[length - 1] == ' ')
        length--;
    return text_format("%.*s", length, text);
}

int prompt_draw(const Prompt *prompt, Grid line)
{
    const int start = grid_printf(grid_part(line, 0, 0, line.width * 3 / 4, 1), 0, 0, STYLE_TITLE,
                                  "%s: ", prompt->question);
    const int tail = grid_measure(line, prompt->text + prompt->cursor);
    const char *shown = prompt->text;
    while (shown < prompt->text + prompt->cursor &&
           start + grid_measure(line, shown) - tail >= line.width - 1)
        text_next(&shown);
    grid_text(line, start, 0, STYLE_PLAIN, shown);
    return MIN(start + grid_measure(line, shown) - tail, line.width - 1);
}

void prompt_close(Prompt *prompt)
{
    free(prompt->question);
    free(prompt->help);
    *prompt = (Prompt){0};
}
