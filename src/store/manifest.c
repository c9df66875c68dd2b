#include "store/manifest.h"

#include <string.h>

#include "base/codec.h"
#include "base/memory.h"

static const char *const KIND_NAMES[] = {"telemetry", "bots", "levels", "players"};

void manifest_add(Manifest *manifest, Holding holding)
{
    holding.path = text_copy(holding.path);
    RESERVE(manifest->holdings, manifest->capacity, manifest->count + 1);
    manifest->holdings[manifest->count++] = holding;
}

const Holding *manifest_find(const Manifest *manifest, ImportKind kind, const char *fingerprint)
{
    for (size_t i = 0; i < manifest->count; i++) {
        const Holding *holding = &manifest->holdings[i];
        if (holding->kind == kind && strcmp(holding->fingerprint.text, fingerprint) == 0)
            return holding;
    }
    return NULL;
}

const Holding *manifest_find_file(const Manifest *manifest, uint32_t file)
{
    for (size_t i = 0; i < manifest->count; i++)
        if (manifest->holdings[i].file == file)
            return &manifest->holdings[i];
    return NULL;
}

bool manifest_remove(Manifest *manifest, uint32_t import)
{
    const size_t before = manifest->count;
    manifest->count = 0;
    for (size_t i = 0; i < before; i++)
        if (manifest->holdings[i].import == import)
            free(manifest->holdings[i].path);
        else
            manifest->holdings[manifest->count++] = manifest->holdings[i];
    return manifest->count < before;
}

uint32_t manifest_revision(const Manifest *manifest)
{
    Buffer contents = {0};
    for (size_t i = 0; i < manifest->count; i++) {
        codec_put_number(&contents, manifest->holdings[i].file);
        codec_put_text(&contents, manifest->holdings[i].fingerprint.text);
    }
    return codec_fingerprint(&contents);
}

bool manifest_holds(const Manifest *manifest, uint32_t revision)
{
    for (Manifest then = *manifest; then.count; then.count--) {
        const bool whole_imports =
            then.count == manifest->count ||
            then.holdings[then.count].import != then.holdings[then.count - 1].import;
        if (whole_imports && manifest_revision(&then) == revision)
            return true;
    }
    return false;
}

const char *manifest_kind_name(ImportKind kind)
{
    return KIND_NAMES[kind];
}

void manifest_encode(const Manifest *manifest, Buffer *out)
{
    PUT(out, manifest->last_import);
    PUT(out, manifest->last_file);
    codec_put_number(out, manifest->count);
    for (size_t i = 0; i < manifest->count; i++) {
        const Holding *holding = &manifest->holdings[i];
        PUT(out, holding->import);
        PUT(out, holding->file);
        codec_put_number(out, holding->kind);
        PUT(out, holding->imported);
        PUT(out, holding->first_time);
        PUT(out, holding->last_time);
        PUT(out, holding->rows);
        codec_put_text(out, holding->fingerprint.text);
        codec_put_text(out, holding->path);
    }
}

void manifest_decode(Manifest *manifest, Cursor *in)
{
    GET(in, manifest->last_import);
    GET(in, manifest->last_file);
    for (uint32_t left = codec_get_count(in); left && !in->failed; left--) {
        Holding holding;
        GET(in, holding.import);
        GET(in, holding.file);
        holding.kind = (ImportKind)codec_get_number(in, 0, COUNT_OF(KIND_NAMES) - 1);
        GET(in, holding.imported);
        GET(in, holding.first_time);
        GET(in, holding.last_time);
        GET(in, holding.rows);
        holding.fingerprint = text_label("%s", codec_get_text(in));
        holding.path = text_copy(codec_get_text(in));
        manifest_add(manifest, holding);
        free(holding.path);
    }
}

void manifest_free(Manifest *manifest)
{
    for (size_t i = 0; i < manifest->count; i++)
        free(manifest->holdings[i].path);
    free(manifest->holdings);
    *manifest = (Manifest){0};
}
