#include "store/level_edits.h"

#include <string.h>

#include "base/memory.h"
#include "base/output.h"
#include "data/rows/ids.h"
#include "data/rows/names.h"
#include "input/levels/level_files.h"

#define DIGITS "0123456789"

typedef struct {
    LevelFileVisitor visitor;
    LevelEdits *edits;
    Names ids;     /* of the plan's levels */
    size_t *by_id; /* into the edits */
} Editor;

/* "Level 07" is level 7. The caller frees it. */
static char *plain_id(const char *id)
{
    size_t length = strlen(id);
    id = id_unpadded(id_of_level(id, &length), &length);
    return text_format("%.*s", (int)length, id);
}

static LevelEdit *find_edit(const Editor *editor, const char *id)
{
    char *plain = plain_id(id);
    const uint32_t number = names_find(&editor->ids, plain);
    free(plain);
    return number == NO_ID ? NULL : &editor->edits->edits[editor->by_id[number]];
}

/* The telemetry may know a level by its file's whole name, such as forest_3. */
static LevelEdit *edit_of(const Editor *editor, const Document *document, const LevelEntry *entry)
{
    char *stem = document_stem(document);
    LevelEdit *edit = entry->by_file ? find_edit(editor, stem) : NULL;
    free(stem);
    return edit ? edit : find_edit(editor, entry->id);
}

/* The digits of a limit as they lie in the file. */
typedef struct {
    int limit; /* 0 for none, and -1 for what is no limit at all */
    size_t length;
    int width; /* to keep, where zeros pad it */
} Digits;

/* 25, 025 and 25.0 are all a limit of 25. Only a sheet's cell, or a text, can be empty and still
 * have a place for digits. */
static Digits read_digits(const Document *document, const Element *element)
{
    const char *written = document->bytes.bytes + element->offset, *text = element->text;
    const size_t length = strspn(text, DIGITS);
    if (strcmp(text, "-1") == 0 || !*text) {
        const bool placed = element->length || document->syntax != DOCUMENT_YAML;
        return (Digits){placed ? 0 : -1, element->length, 0};
    }
    size_t whole = strlen(text);
    id_plain(text, &whole);
    if (whole != length || length > 9 || strncmp(written, text, length) != 0)
        return (Digits){-1, 0, 0};
    return (Digits){(int)strtol(text, NULL, 10), length, *text == '0' ? (int)length : 0};
}

static bool is_shared(const Document *document, size_t element)
{
    while (element && !document->elements[element].shared)
        element = document->elements[element].parent;
    return element;
}

static LevelState judge(const Change *change, const Document *document, size_t limit)
{
    const Digits digits = read_digits(document, &document->elements[limit]);
    if (digits.limit == change->new_limit)
        return LEVEL_CHANGED;
    if (is_shared(document, limit))
        return LEVEL_SHARES_LIMIT;
    return digits.limit == change->old_limit ? LEVEL_TO_CHANGE : LEVEL_AT_OTHER_LIMIT;
}

static void note_entry(LevelEdit *edit, const Document *document, const LevelEntry *entry,
                       const char *path)
{
    const Element *element = &document->elements[entry->limit ? entry->limit : entry->level];
    const LevelPlace place = {path, element->line};
    if (edit->state == LEVEL_MISSING || (edit->state == LEVEL_WITHOUT_LIMIT && entry->limit)) {
        edit->place = place;
        edit->state =
            entry->limit ? judge(edit->change, document, entry->limit) : LEVEL_WITHOUT_LIMIT;
        edit->written = text_label("%s", entry->limit ? element->text : "");
    } else if (entry->limit && edit->state != LEVEL_TWICE) {
        edit->second = place;
        edit->state = LEVEL_TWICE;
    }
}

static EditedFile *add_file(LevelEdits *edits, const char *path)
{
    RESERVE(edits->files, edits->file_capacity, edits->file_count + 1);
    edits->files[edits->file_count] = (EditedFile){.path = text_copy(path)};
    return &edits->files[edits->file_count++];
}

/* The entries that have limits come in the file's order. */
static bool edit_file(LevelFileVisitor *self, const Document *document, const LevelEntries *entries,
                      Error *error)
{
    const Editor *editor = (Editor *)self;
    const Buffer *bytes = &document->bytes;
    EditedFile *file = NULL;
    size_t copied = 0;
    (void)error;
    for (size_t i = 0; i < entries->count; i++) {
        const LevelEntry *entry = &entries->items[i];
        LevelEdit *edit = edit_of(editor, document, entry);
        if (!edit)
            continue;
        file = file ? file : add_file(editor->edits, document->path);
        note_entry(edit, document, entry, file->path);
        if (!entry->limit || edit->state != LEVEL_TO_CHANGE)
            continue;
        const Element *limit = &document->elements[entry->limit];
        const Digits digits = read_digits(document, limit);
        buffer_add(&file->after, bytes->bytes + copied, limit->offset - copied);
        buffer_printf(&file->after, "%0*d", digits.width, edit->change->new_limit);
        copied = limit->offset + digits.length;
    }
    if (file && file->after.length) {
        buffer_add(&file->after, bytes->bytes + copied, bytes->length - copied);
        buffer_add(&file->before, bytes->bytes, bytes->length);
    }
    return true;
}

bool level_edits_find(LevelEdits *edits, const Plan *plan, const TextList *paths,
                      const InputConfig *config, Error *error)
{
    Editor editor = {{edit_file}, edits, .by_id = NEW(size_t, plan->count)};
    edits->edits = NEW(LevelEdit, plan->count);
    edits->count = plan->count;
    for (size_t i = 0; i < plan->count; i++) {
        char *id = plain_id(plan->changes[i].level);
        edits->edits[i] = (LevelEdit){.change = &plan->changes[i], .state = LEVEL_MISSING};
        editor.by_id[names_add(&editor.ids, id, strlen(id))] = i;
        free(id);
    }
    const bool ok = level_files_visit(paths, config, &editor.visitor, &edits->warnings, error);
    names_free(&editor.ids);
    free(editor.by_id);
    return ok;
}

size_t level_edits_faults(const LevelEdits *edits)
{
    size_t faults = 0;
    for (size_t i = 0; i < edits->count; i++)
        faults += edits->edits[i].state > LEVEL_CHANGED;
    return faults;
}

static bool is_as_read(const EditedFile *file, Error *error)
{
    Buffer now = {0};
    const bool ok =
        document_read_bytes(file->path, &now, error) &&
        ((now.length == file->before.length &&
          memcmp(now.bytes, file->before.bytes, now.length) == 0) ||
         error_set(error, ERROR_DATA, "%s has just changed: run apply again", file->path));
    buffer_free(&now);
    return ok;
}

/* A trial stops short of replacing the file. */
static bool write_file(const EditedFile *file, bool trial, Error *error)
{
    Output output;
    if (!file->after.length)
        return true;
    if (!output_open(&output, file->path, error))
        return false;
    bool ok = is_as_read(file, error);
    if (ok && !trial) {
        fwrite(file->after.bytes, 1, file->after.length, output.stream);
        ok = output_commit(&output, error);
    }
    output_abandon(&output);
    return ok;
}

bool level_edits_write(const LevelEdits *edits, Error *error)
{
    for (size_t i = 0; i < edits->file_count; i++)
        if (!write_file(&edits->files[i], true, error))
            return error_prefix(error, "nothing was written");
    for (size_t i = 0; i < edits->file_count; i++)
        if (!write_file(&edits->files[i], false, error))
            return error_prefix(error, "stopped partway, and the same command will finish it");
    return true;
}

void level_edits_free(LevelEdits *edits)
{
    for (size_t i = 0; i < edits->file_count; i++) {
        free(edits->files[i].path);
        buffer_free(&edits->files[i].before);
        buffer_free(&edits->files[i].after);
    }
    free(edits->files);
    free(edits->edits);
    list_free(&edits->warnings);
    *edits = (LevelEdits){0};
}
