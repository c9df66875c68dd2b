#include "input/pipeline.h"

#include <inttypes.h>
#include <pthread.h>

#include "input/rows/parser.h"

typedef struct {
    const Layout *layout;
    Progress *progress;
    atomic_bool failed;

    pthread_mutex_t reading; /* guards these */
    Reader *reader;
    uint64_t tickets, position;
    bool drained;

    pthread_mutex_t handing; /* guards `turn`; the rest belong to the thread whose turn it is */
    pthread_cond_t turn_changed;
    uint64_t turn, lines;
    Game *game;
    Source *source;
    RivalIds rival_ids;
    Error *error;
} Pipeline;

typedef struct {
    uint64_t ticket;
    Buffer text;
    Block block;
    bool read, parsed;
    Error error;
} Piece;

/* False when there is no more to do. A read that fails is a piece too, to fail in its turn. */
static bool take_piece(Pipeline *pipeline, Piece *piece)
{
    pthread_mutex_lock(&pipeline->reading);
    const bool more = !pipeline->drained && !pipeline->failed;
    if (more) {
        piece->ticket = pipeline->tickets++;
        piece->read = progress_check(pipeline->progress, &piece->error) &&
                      reader_next(pipeline->reader, &piece->text, &piece->error);
        pipeline->drained = !piece->read || reader_ended(pipeline->reader);
        const uint64_t position = stream_position(pipeline->reader->stream);
        progress_advance(pipeline->progress, position - pipeline->position);
        pipeline->position = position;
    }
    pthread_mutex_unlock(&pipeline->reading);
    return more;
}

static bool hand_over(Pipeline *pipeline, Piece *piece, RowParser *parser)
{
    const char *name = pipeline->source->path;
    if (!piece->read)
        return false;
    if (!piece->parsed)
        return error_prefix(&piece->error, "%s:%" PRIu64, name,
                            pipeline->lines + parser->records->line);
    if (!rivals_absorb(&pipeline->layout->rivals, &pipeline->rival_ids, &parser->rival_ids,
                       &piece->error))
        return error_prefix(&piece->error, "%s", name);
    source_absorb(pipeline->source, &parser->counts, pipeline->lines);
    pipeline->lines += parser->records->lines_read;
    return game_append_packed(pipeline->game, &parser->batch, &piece->block, &piece->error) ||
           error_prefix(&piece->error, "%s", name);
}

static void hand_over_in_turn(Pipeline *pipeline, Piece *piece, RowParser *parser)
{
    pthread_mutex_lock(&pipeline->handing);
    while (pipeline->turn != piece->ticket)
        pthread_cond_wait(&pipeline->turn_changed, &pipeline->handing);
    if (!pipeline->failed && !hand_over(pipeline, piece, parser)) {
        *pipeline->error = piece->error;
        pipeline->failed = true;
    }
    pipeline->turn++;
    pthread_cond_broadcast(&pipeline->turn_changed);
    pthread_mutex_unlock(&pipeline->handing);
}

static void work(Pipeline *pipeline)
{
    RowParser parser;
    parser_init(&parser, pipeline->layout, pipeline->reader);
    Piece piece = {0};
    while (take_piece(pipeline, &piece)) {
        piece.parsed = piece.read && parser_read(&parser, &piece.text, &piece.error);
        if (piece.parsed)
            piece.block = block_pack(&parser.batch);
        memcpy(piece.block.feature_ids, pipeline->layout->rules->feature_ids, MAX_FEATURES);
        hand_over_in_turn(pipeline, &piece, &parser);
        block_free(&piece.block);
    }
    buffer_free(&piece.text);
    parser_free(&parser);
}

bool pipeline_run(Reader *reader, const Layout *layout, Game *game, Source *source,
                  Progress *progress, Error *error)
{
    Pipeline pipeline = {
        .layout = layout,
        .progress = progress,
        .reading = PTHREAD_MUTEX_INITIALIZER,
        .reader = reader,
        .handing = PTHREAD_MUTEX_INITIALIZER,
        .turn_changed = PTHREAD_COND_INITIALIZER,
        .lines = reader->lines_read,
        .game = game,
        .source = source,
        .error = error,
    };
#pragma omp parallel if (!stream_ended(reader->stream))
    work(&pipeline);
    rival_ids_free(&pipeline.rival_ids);
    return !pipeline.failed;
}
