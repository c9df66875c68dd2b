/* A level file may hold several keys that look like a limit: a booster's "moves", a default, a
 * tutorial's. All the values at one path are a candidate, and the levels' limit is the candidate
 * that has ids beside it, and lies no deeper and is no less plainly named than any other. */
#include "input/levels/entries.h"

#include "base/memory.h"
#include "base/text.h"
#include "data/rows/ids.h"
#include "data/rows/names.h"
#include "input/text/number.h"

#define DIGITS "0123456789"

/* Keys that are often something else. */
#define VAGUE_KEYS "limit moves id levelname stage stageid"

typedef enum { FIT_NOT, FIT_VAGUE, FIT_PLAIN } KeyFit;

typedef struct {
    const Document *document;
    const InputConfig *config;
    const Mapping *mapping;
    char *file_id;      /* what the file's name says */
    bool file_numbered; /* and that is a number */
    size_t *own_ids;    /* by element: the id among its children */
    Error *error;
} Search;

static bool is_number(const char *id)
{
    size_t length = strlen(id);
    const char *plain = id_of_level(id, &length);
    return length && strspn(plain, DIGITS) >= length;
}

bool element_is_item(const Element *element)
{
    return !element->key || is_number(element->key);
}

char *element_path(const Document *document, size_t top, size_t element)
{
    if (element == top)
        return text_copy("");
    const Element *own = &document->elements[element];
    char *above = element_path(document, top, own->parent);
    if (element_is_item(own))
        return above;
    char *path = text_format("%s%s%s", above, *above ? "." : "", own->key);
    free(above);
    return path;
}

char *document_stem(const Document *document)
{
    const char *slash = strrchr(document->path, '/'), *name = slash ? slash + 1 : document->path;
    const char *dot = strrchr(name, '.');
    return text_format("%.*s", (int)(dot ? (size_t)(dot - name) : strlen(name)), name);
}

/* The name's only number, or the one after "level": 7 in Level_07 and in level7_v2. */
static char *id_of_file(const Document *document)
{
    char *stem = document_stem(document), *id = NULL;
    int runs = 0;
    bool announced = false;
    for (const char *at = stem; !announced && *(at += strcspn(at, DIGITS)); runs++) {
        const Key before = key_of(text_label("%.*s", (int)(at - stem), stem).text);
        announced = key_place(&before, "level lvl lv stage") >= 0;
        while (at[0] == '0' && strspn(at, DIGITS) > 1)
            at++;
        free(id);
        id = text_format("%.*s", (int)strspn(at, DIGITS), at);
        at += strlen(id);
    }
    const bool sure = announced || runs == 1;
    free(sure ? stem : id);
    return sure ? id : stem;
}

/* Whether a key that the user named is the end of the element's path, in any case or spacing. */
static bool ends_path(const Document *document, size_t element, const char *named)
{
    const Key wanted = key_of(named);
    char *path = element_path(document, 0, element);
    bool found = false;
    for (const char *tail = path; tail && !found; tail = strchr(tail + 1, '.'))
        found = strcmp(key_of(tail).text, wanted.text) == 0;
    free(path);
    return found;
}

/* Unity saves a field as m_Moves, and a property as <Moves>k__BackingField. */
static Label field_name(const char *key)
{
    if (key[0] == '<')
        return text_label("%.*s", (int)strcspn(key + 1, ">"), key + 1);
    return text_label("%s", key + (strncmp(key, "m_", 2) == 0 ? 2 : 0));
}

static KeyFit key_fit(const Search *search, size_t element, Role role)
{
    const Element *own = &search->document->elements[element];
    const char *named = role == ROLE_LEVEL ? search->config->level_key : search->config->limit_key;
    if (!own->key || !own->text)
        return FIT_NOT;
    if (named)
        return ends_path(search->document, element, named) ? FIT_PLAIN : FIT_NOT;
    const Label field = field_name(own->key);
    const char *name = field.text;
    if (mapping_recognise(search->mapping, name) != role)
        return FIT_NOT;
    const char *stated = search->mapping->stated[role];
    const Key key = key_of(name);
    const bool is_stated = stated && strcmp(key_of(stated).text, key.text) == 0;
    return is_stated || key_place(&key, VAGUE_KEYS) < 0 ? FIT_PLAIN : FIT_VAGUE;
}

/* A key named "level" beats the rest, and a number beats a title. */
static int id_merit(const Search *search, size_t element)
{
    const Element *own = &search->document->elements[element];
    const KeyFit fit = element == NO_ELEMENT ? FIT_NOT : key_fit(search, element, ROLE_LEVEL);
    if (fit == FIT_NOT || cell_is_null(cell_of(own->text)))
        return 0;
    const char *stated = search->mapping->stated[ROLE_LEVEL];
    const bool exact = strcmp(key_of(own->key).text, key_of(stated ? stated : "level").text) == 0;
    return 4 * (int)fit + 2 * exact + is_number(own->text);
}

/* A key that the user named may lie off to one side, as in meta.number, so it serves all the
 * objects up to the nearest item. */
static void find_own_ids(Search *search)
{
    const Element *elements = search->document->elements;
    int *merits = NEW(int, search->document->count);
    for (size_t i = 1; i < search->document->count; i++) {
        const int merit = id_merit(search, i);
        for (size_t owner = elements[i].parent; owner && merit > merits[owner];) {
            search->own_ids[owner] = i;
            merits[owner] = merit;
            if (!search->config->level_key || element_is_item(&elements[owner]))
                break;
            owner = elements[owner].parent;
        }
    }
    free(merits);
}

/* The entry of the level that an element lies in, without its id's text. Its `level` is NO_ELEMENT
 * if nothing within the file names it. */
static LevelEntry level_around(const Search *search, size_t element, KeyFit *fit)
{
    const Element *elements = search->document->elements;
    LevelEntry entry = {0};
    *fit = FIT_NOT;
    for (size_t owner = element; owner && *fit < FIT_PLAIN; owner = elements[owner].parent) {
        const size_t id = search->own_ids[owner];
        const bool numbered = elements[owner].key && element_is_item(&elements[owner]);
        const KeyFit own = id ? key_fit(search, id, ROLE_LEVEL) : numbered ? FIT_VAGUE : FIT_NOT;
        if (own > *fit) {
            *fit = own;
            entry = (LevelEntry){.level = owner, .key = id};
        }
    }
    while (entry.level && !element_is_item(&elements[entry.level]))
        entry.level = elements[entry.level].parent;
    return entry;
}

/* All the values at one path. */
typedef struct {
    const char *path;
    size_t first, count;
    int depth;
    KeyFit fit;
    bool has_ids;
} Candidate;

static Candidate new_candidate(const Search *search, size_t element, KeyFit fit)
{
    Candidate candidate = {.first = element, .fit = fit};
    for (size_t at = element; at; at = search->document->elements[at].parent)
        candidate.depth++;
    return candidate;
}

static bool beats(const Candidate *a, const Candidate *b)
{
    if (a->has_ids != b->has_ids)
        return a->has_ids;
    return a->depth <= b->depth && a->fit >= b->fit && (a->depth < b->depth || a->fit > b->fit);
}

static bool choose(const Search *search, const Candidate *candidates, size_t count, size_t *best)
{
    *best = 0;
    for (size_t i = 1; i < count; i++)
        if (beats(&candidates[i], &candidates[*best]))
            *best = i;
    for (size_t i = 0; i < count; i++)
        if (i != *best && !beats(&candidates[*best], &candidates[i]))
            return error_set(search->error, ERROR_DATA,
                             "%s:%zu: both '%s' and '%s' could be the limit: choose with "
                             "--limit-key KEY",
                             search->document->path,
                             search->document->elements[candidates[i].first].line,
                             candidates[*best].path, candidates[i].path);
    return true;
}

/* Marks the values of the best candidate for a role, and counts them. */
static bool mark_limits(const Search *search, Role role, bool *marks, size_t *count)
{
    const Document *document = search->document;
    Names paths = {0};
    Candidate *candidates = NULL;
    size_t capacity = 0, best = 0;
    uint32_t *numbers = NEW(uint32_t, document->count); /* of each value's path, from 1 */
    for (size_t i = 1; i < document->count; i++) {
        const KeyFit fit = key_fit(search, i, role);
        if (fit == FIT_NOT)
            continue;
        char *path = element_path(document, 0, i);
        const uint32_t known = paths.count, number = names_add(&paths, path, strlen(path));
        free(path);
        RESERVE(candidates, capacity, paths.count);
        if (number == known)
            candidates[number] = new_candidate(search, i, fit);
        KeyFit id_fit;
        level_around(search, document->elements[i].parent, &id_fit);
        candidates[number].has_ids |= id_fit > (search->file_numbered ? FIT_VAGUE : FIT_NOT);
        candidates[number].count++;
        numbers[i] = number + 1;
    }
    for (uint32_t i = 0; i < paths.count; i++)
        candidates[i].path = names_get(&paths, i);
    const bool ok = choose(search, candidates, paths.count, &best);
    *count = paths.count ? candidates[best].count : 0;
    for (size_t i = 1; i < document->count; i++)
        marks[i] = numbers[i] == best + 1;
    free(numbers);
    free(candidates);
    names_free(&paths);
    return ok;
}

/* Unity loads a level by its asset's name, so a number within it may be a stale copy's. */
static bool goes_by_file_name(const Search *search, const LevelEntry *entry, KeyFit fit)
{
    const Document *document = search->document;
    if (search->config->level_key || document->syntax == DOCUMENT_SHEET)
        return false;
    if (fit == FIT_NOT || !search->file_numbered)
        return fit == FIT_NOT;
    if (document->elements[entry->level].parent)
        return false;
    return fit == FIT_VAGUE || strstr(document->bytes.bytes, "tag:unity3d.com");
}

static void add_entry(LevelEntries *entries, const Search *search, LevelEntry entry)
{
    const Element *elements = search->document->elements;
    if (entry.by_file) {
        entry.id = text_copy(search->file_id);
        entry.level = entry.limit;
        while (elements[entry.level].parent)
            entry.level = elements[entry.level].parent;
    } else {
        const char *written = entry.key ? elements[entry.key].text : elements[entry.level].key;
        size_t length = strlen(written);
        const char *id = id_of_level(written, &length);
        entry.id = text_format("%.*s", (int)length, id);
    }
    RESERVE(entries->items, entries->capacity, entries->count + 1);
    entries->items[entries->count++] = entry;
}

static void add_limited(LevelEntries *entries, const Search *search, const bool *marks,
                        size_t count)
{
    for (size_t i = 1; i < search->document->count; i++) {
        if (!marks[i])
            continue;
        KeyFit fit;
        LevelEntry entry = level_around(search, search->document->elements[i].parent, &fit);
        entry.limit = i;
        entry.by_file = count == 1 && goes_by_file_name(search, &entry, fit);
        if (entry.by_file || entry.level)
            add_entry(entries, search, entry);
    }
}

/* The levels with no limit: those listed beside the others, or else any that a plain key names. */
static void add_unlimited(LevelEntries *entries, const Search *search)
{
    const Document *document = search->document;
    const bool alone = entries->count == 0;
    bool *taken = NEW(bool, document->count), *lists = NEW(bool, document->count);
    for (size_t i = 0; i < entries->count; i++) {
        taken[entries->items[i].level] = true;
        lists[document->elements[entries->items[i].level].parent] = true;
    }
    for (size_t i = 1; i < document->count; i++) {
        const Element *element = &document->elements[i];
        if (element->text || !(alone || lists[element->parent]))
            continue;
        KeyFit fit;
        const LevelEntry entry = level_around(search, i, &fit);
        if (entry.level != i || taken[i] || (alone && fit < FIT_PLAIN))
            continue;
        add_entry(entries, search, entry);
        i = element->end - 1;
    }
    free(taken);
    free(lists);
}

static bool add_levels(LevelEntries *entries, const Search *search)
{
    const bool timed = search->config->unit == UNIT_SECONDS;
    bool *marks = NEW(bool, search->document->count), ok = true;
    size_t count = 0;
    for (int turn = 0; ok && !count && turn < 2; turn++) {
        entries->limit_role = turn == timed ? ROLE_MOVE_LIMIT : ROLE_TIME_LIMIT;
        ok = mark_limits(search, entries->limit_role, marks, &count);
    }
    if (ok)
        add_limited(entries, search, marks, count);
    free(marks);
    if (ok && count && !entries->count)
        return error_set(search->error, ERROR_DATA,
                         "%s: it has limits, but no key says which level each is of: name one "
                         "with --level-key KEY",
                         search->document->path);
    if (ok)
        add_unlimited(entries, search);
    return ok;
}

bool entries_find(LevelEntries *entries, const Document *document, const InputConfig *config,
                  const Mapping *mapping, Error *error)
{
    Search search = {.document = document,
                     .config = config,
                     .mapping = mapping,
                     .file_id = id_of_file(document),
                     .own_ids = NEW(size_t, document->count),
                     .error = error};
    search.file_numbered = is_number(search.file_id);
    find_own_ids(&search);
    const bool ok = add_levels(entries, &search);
    free(search.own_ids);
    free(search.file_id);
    return ok;
}

void entries_free(LevelEntries *entries)
{
    for (size_t i = 0; i < entries->count; i++)
        free(entries->items[i].id);
    free(entries->items);
    *entries = (LevelEntries){0};
}
