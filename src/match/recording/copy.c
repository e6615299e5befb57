#include "match/recording/copy.h"

#include "match/recording/note_codec.h"

static bool copy_chunk(Recording *recording, const Chunk *chunk, Text *out, Fault *fault) {
    Text content = {0};
    bool read = chunks_read(recording->file, chunk, &content);
    if (read) chunks_put(out, chunk->kind, chunk->first, chunk->count, &content);
    text_free(&content);
    return read || fault_set(fault, recording->path, 0, "the recording is damaged");
}

bool recording_copy_whole(Recording *recording, Text *out, Fault *fault) {
    chunks_put_first_line(out);
    for (int i = 0; i < recording->chunks.count; i++)
        if (!copy_chunk(recording, &recording->chunks.items[i], out, fault)) return false;
    return true;
}

// The step that was read last, as it was after its commands, which are left out.
static void copy_step(const Recording *recording, Text *steps, Text *notes) {
    wire_put_bytes(steps, "", 0);
    wire_put_count(steps, recording->hash);
    wire_put_count(steps, recording->map_number);
    codec_put_notes(&recording->notes, steps, notes);
    text_add_bytes(steps, recording->frame_start, (size_t)(recording->rest.at - recording->frame_start));
}

static bool copy_reel(Recording *recording, int index, Text *out, Fault *fault) {
    const Chunk *reel = &recording->reels.items[index];
    Text steps = {0}, notes = {0};
    bool read = true;
    for (uint32_t step = reel->first; read && step < reel->first + reel->count; step++) {
        read = recording_read(recording, step, fault);
        if (read) copy_step(recording, &steps, &notes);
    }
    if ((uint32_t)notes.length > reel->count) chunks_put(out, "NOTE", reel->first, reel->count, &notes);
    chunks_put(out, "REEL", reel->first, reel->count, &steps);
    text_free(&steps);
    text_free(&notes);
    return read;
}

bool recording_copy_sights(Recording *recording, Text *out, Fault *fault) {
    recording_redact(recording);
    chunks_put_first_line(out);
    chunks_put(out, "HEAD", 0, 0, &(Text){0});
    for (int i = 0; i < recording->chunks.count; i++) {
        const Chunk *chunk = &recording->chunks.items[i];
        bool is_kept = strcmp(chunk->kind, "COLS") == 0 || strcmp(chunk->kind, "AREA") == 0 ||
                       strcmp(chunk->kind, "ARTS") == 0;
        if (is_kept && !copy_chunk(recording, chunk, out, fault)) return false;
        if (strcmp(chunk->kind, "SAVE") == 0) chunks_put(out, "SAVE", chunk->first, 0, &(Text){0});
    }
    for (int i = 0; i < recording->reels.count; i++)
        if (!copy_reel(recording, i, out, fault)) return false;
    // An error quotes the script, so only the fact of it is kept.
    if (recording->finished) chunks_put(out, "DONE", recording->has_failed, 0, &(Text){0});
    return true;
}
