#include "tui/views/comparer.h"

#include <string.h>

#include "report/tuning/comparison.h"

uint32_t comparer_pinned(const Comparer *comparer, const View *view)
{
    return comparer->level
               ? slice_find(engine_slice(view->engine), comparer->level, comparer->version)
               : NO_ID;
}

void comparer_unpin(Comparer *comparer)
{
    free(comparer->level);
    free(comparer->version);
    comparer->level = comparer->version = NULL;
}

void comparer_pin(Comparer *comparer, View *view, uint32_t version)
{
    const Slice *slice = engine_slice(view->engine);
    const bool again = comparer_pinned(comparer, view) == version;
    comparer_unpin(comparer);
    view->fresh = false;
    if (again)
        return;
    comparer->level = text_copy(slice_level_id(slice, version));
    comparer->version = text_copy(slice->versions[version].name);
    view_say(view, STYLE_PLAIN, "Pinned level %s. Move to another level to compare them.",
             comparer->level);
}

void comparer_ask(Comparer *comparer, View *view)
{
    Menu *menu = view_menu(view, ACTION_COMPARE, "Compare"); /* in the order of CompareBy */
    menu_add(menu, "versions", "each level's live version with the one before", false);
    menu_add(menu, "groups", "two A/B groups", false);
    menu_add(menu, "dates", "two periods", false);
    comparer->asking_sides = false;
}

static void settle(Comparer *comparer, View *view, const char *before, const char *after)
{
    engine_set_contrast(view->engine, (Contrast){comparer->by, before, after});
    comparer->asking_sides = false;
    comparer_unpin(comparer);
}

static bool answer_sides(Comparer *comparer, View *view, const char *text, Error *error)
{
    TextList sides = {0};
    list_split(&sides, text, strchr(text, ',') ? "," : " ");
    const bool ok = sides.count == 2 || (sides.count == 0 && comparer->by == BY_GROUP);
    if (ok)
        settle(comparer, view, sides.count ? sides.items[0] : NULL,
               sides.count ? sides.items[1] : NULL);
    list_free(&sides);
    return ok || error_set(error, ERROR_USAGE, "give two, with a space or a comma between them");
}

bool comparer_answer(Comparer *comparer, View *view, Answer answer, Error *error)
{
    if (comparer->asking_sides)
        return answer_sides(comparer, view, answer.text, error);
    comparer->by = (CompareBy)answer.choice;
    comparer->asking_sides = true;
    if (comparer->by == BY_VERSION)
        settle(comparer, view, NULL, NULL);
    else if (comparer->by == BY_GROUP)
        view_ask(view, ACTION_COMPARE, "Two groups", "",
                 "such as: control B; empty where the game has just two");
    else
        view_ask(view, ACTION_COMPARE, "Two periods", "",
                 "such as: ..2026-02-28 2026-03-01..2026-03-31");
    return true;
}

Page *comparer_page(const Comparer *comparer, View *view, uint32_t version)
{
    const Slice *slice = engine_slice(view->engine);
    const uint32_t pinned = comparer_pinned(comparer, view);
    if (pinned != NO_ID && pinned != version) {
        const Comparison pair = compare_versions(slice, pinned, version);
        return comparison_page(&pair);
    }
    if (!view_need(view, TASK_COMPARISONS))
        return NULL;
    const Comparison *found =
        compare_find(engine_comparisons(view->engine), slice->versions[version].level);
    return found ? comparison_page(found) : NULL;
}

static void describe_absence(Buffer *text, const Comparisons *all)
{
    enum { MOST_NAMED = 12 };
    static const char *const LACKS[] = {[BY_VERSION] = "an earlier version",
                                        [BY_GROUP] = "attempts in both groups",
                                        [BY_DATE] = "attempts in both periods"};
    buffer_printf(text, all->count ? "This level does not have %s. These do:" : "No level has %s",
                  LACKS[all->by]);
    for (size_t i = 0; i < all->count && i < MOST_NAMED; i++)
        buffer_printf(text, "%s %s", i ? "," : "",
                      slice_level_id(all->items[i].after.slice, all->items[i].after.version));
    buffer_printf(
        text, "%s.",
        all->count > MOST_NAMED ? text_label(" and %zu more", all->count - MOST_NAMED).text : "");
}

void comparer_draw_absence(View *view, Grid grid)
{
    const TaskStatus status = engine_status(view->engine, TASK_COMPARISONS);
    if (status.state != TASK_FAILED && !view_await(view, grid, TASK_COMPARISONS))
        return;
    Buffer text = {0};
    if (status.state == TASK_FAILED)
        buffer_printf(&text, "%s", status.error->message);
    else
        describe_absence(&text, engine_comparisons(view->engine));
    buffer_printf(&text,
                  "\n\nPress %s to compare versions, A/B groups or periods, or %s to pin this "
                  "level and compare it with any other.",
                  view_key(view, ACTION_COMPARE).text, view_key(view, ACTION_PIN).text);
    view_draw_notice(grid, text.bytes);
    buffer_free(&text);
}
