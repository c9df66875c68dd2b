#include "input/checks/twin_levels.h"

#include "base/buffer.h"
#include "base/memory.h"
#include "base/text.h"
#include "input/text/cell.h"

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

/* Adds the letters, and each number after a space without its leading zeros: 1-12 is not 11-2. */
static void add_essence(Buffer *essence, const char *id)
{
    bool in_number = false, significant = false;
    for (const char *at = id, *start; *(start = at);) {
        text_next(&at);
        const Key key = key_of(text_label("%.*s", (int)(at - start), start).text);
        const bool digit = is_digit(key.text[0]);
        if (digit && !in_number) {
            const Key word = key_of(buffer_text(essence));
            if (key_place(&word, "level lvl lv") >= 0 && !strchr(buffer_text(essence), ' '))
                essence->length = 0;
            buffer_add(essence, " ", 1);
        }
        in_number = digit;
        significant = digit && (significant || key.text[0] != '0');
        if (!digit || significant)
            buffer_printf(essence, "%s", *start == '-' && start == id ? "-" : key.text);
    }
}

void warn_of_twin_levels(const Names *levels, TextList *warnings)
{
    Names essences = {0};
    uint32_t *firsts = NEW(uint32_t, levels->count), twins[2] = {0}, count = 0;
    for (uint32_t level = 0; level < levels->count; level++) {
        Buffer essence = {0};
        add_essence(&essence, names_get(levels, level));
        const uint32_t known = essences.count;
        const uint32_t id = names_add(&essences, buffer_text(&essence), essence.length);
        if (id == known) {
            firsts[id] = level;
        } else if (essence.length && !count++) {
            twins[0] = firsts[id];
            twins[1] = level;
        }
        buffer_free(&essence);
    }
    if (count)
        list_add(warnings,
                 "'%s' and '%s' count as two levels%s. If they are one, spell them alike in the "
                 "export.",
                 names_get(levels, twins[0]), names_get(levels, twins[1]),
                 count > 1 ? text_label(" (%s in all)", text_counted(count, "such pair").text).text
                           : "");
    free(firsts);
    names_free(&essences);
}
