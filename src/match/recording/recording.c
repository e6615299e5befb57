#include "match/recording/recording.h"

#include <errno.h>

#include "base/platform.h"
#include "match/recording/art_codec.h"
#include "match/recording/map_codec.h"
#include "match/recording/note_codec.h"
#include "match/recording/redaction.h"

static bool is_kind(const Chunk *chunk, const char *kind) {
    return strcmp(chunk->kind, kind) == 0;
}

static bool refuse(const Recording *recording, uint32_t step, Fault *fault) {
    return fault_set(fault, recording->path, 0, "the recording is damaged at tick %u", step);
}

// A reel replaces every step from its first on. One that would leave a gap ends the recording.
// Returns the first step that those from chunk `from` on have brought or replaced.
static uint32_t order_reels(Recording *recording, int from) {
    uint32_t first = recording->steps;
    for (int i = from; i < recording->chunks.count; i++) {
        Chunk reel = recording->chunks.items[i];
        if (!is_kind(&reel, "REEL")) continue;
        if (reel.first > recording->steps || reel.count == 0 || reel.count > reel.size ||
            reel.first > INT32_MAX || reel.first < recording->first)
            break;
        first = reel.first < first ? reel.first : first;
        while (recording->reels.count > 0 && LIST_LAST(recording->reels).first >= reel.first)
            recording->reels.count--;
        if (recording->reels.count > 0)
            LIST_LAST(recording->reels).count = reel.first - LIST_LAST(recording->reels).first;
        LIST_PUSH(recording->reels, reel);
        recording->steps = reel.first + reel.count;
    }
    return first;
}

static bool read_layout(Recording *recording) {
    const Chunks *chunks = &recording->chunks;
    if (chunks->count < 2 || !is_kind(&chunks->items[0], "HEAD") || !is_kind(&chunks->items[1], "COLS") ||
        !chunks_read(recording->file, &chunks->items[1], &recording->content))
        return false;
    Wire wire = wire_over(&recording->content);
    return codec_read_layout(&wire, &recording->layout);
}

static void read_ending(Recording *recording, bool whole) {
    const Chunk *last = &LIST_LAST(recording->chunks);
    recording->finished = whole && is_kind(last, "DONE");
    recording->has_failed = recording->finished && last->first == 1;
    if (recording->has_failed && !chunks_read(recording->file, last, &recording->failure))
        text_clear(&recording->failure);
}

Recording *recording_open_file(FILE *file, const char *path, Fault *fault) {
    Recording *recording = memory_new(sizeof *recording);
    recording->file = file;
    recording->path = memory_copy_string(path);
    recording->reel = -1;
    bool whole = false, opened = chunks_list(file, path, &recording->chunks, &whole, fault);
    if (opened && recording->chunks.count > 2 && is_kind(&recording->chunks.items[2], "SAVE"))
        recording->steps = recording->first = recording->chunks.items[2].first;
    if (opened) order_reels(recording, 0);
    codec_read_art(file, &recording->chunks, 0, &recording->artworks);
    opened = opened &&
             ((read_layout(recording) && recording->steps > recording->first) || refuse(recording, 0, fault));
    if (opened && recording_read(recording, 0, fault)) {
        read_ending(recording, whole);
        return recording;
    }
    recording_close(recording);
    return NULL;
}

Recording *recording_open(const char *path, Fault *fault) {
    PathInfo info = path_info(path);
    if (info.kind == PATH_FOLDER || info.special) {
        fault_set(fault, path, 0, "it is not an ordinary file");
        return NULL;
    }
    FILE *file = file_open(path, "rb");
    if (!file) fault_set(fault, path, 0, "cannot read: %s", strerror(errno));
    return file ? recording_open_file(file, path, fault) : NULL;
}

uint32_t recording_catch_up(Recording *recording) {
    int known = recording->chunks.count;
    bool whole = false;
    if (!recording->finished) chunks_list_more(recording->file, &recording->chunks, &whole);
    if (recording->chunks.count == known) return UINT32_MAX;
    read_ending(recording, whole);
    codec_read_art(recording->file, &recording->chunks, known, &recording->artworks);
    recording->reel = -1;
    return order_reels(recording, known);
}

void recording_redact(Recording *recording) {
    Text head = {0};
    if (!recording->is_redacted && chunks_read(recording->file, &recording->chunks.items[0], &head))
        redaction_list_folders(&head, &recording->folders);
    recording->is_redacted = true;
    recording->reel = -1;
    text_free(&head);
}

void recording_close(Recording *recording) {
    if (!recording) return;
    fclose(recording->file);
    memory_free(recording->path);
    LIST_FREE(recording->chunks);
    LIST_FREE(recording->reels);
    artworks_free(&recording->artworks);
    frame_free(&recording->frame);
    notes_free(&recording->notes);
    strings_free(&recording->folders);
    text_free(&recording->content);
    text_free(&recording->failure);
    text_free(&recording->note_content);
    if (recording->map) map_destroy(recording->map);
    memory_free(recording);
}

static bool load_map(Recording *recording, uint32_t number) {
    if (number == recording->map_number) return true;
    Text content = {0};
    Map *map = NULL;
    for (int i = 0; i < recording->chunks.count && !map; i++) {
        const Chunk *chunk = &recording->chunks.items[i];
        if (!is_kind(chunk, "AREA") || chunk->first != number) continue;
        if (!chunks_read(recording->file, chunk, &content)) break;
        Wire wire = wire_over(&content);
        map = codec_read_map(&wire);
    }
    text_free(&content);
    if (number > 0 && !map) return false;
    if (recording->map) map_destroy(recording->map);
    recording->map = map;
    recording->map_number = number;
    return true;
}

// They lie just before their reel. If they are missing or damaged, the fight can still be watched.
static void load_notes(Recording *recording, const Chunk *reel) {
    const Chunk *before = recording->chunks.items;
    while (before[1].offset < reel->offset)
        before++;
    if (!is_kind(before, "NOTE") || !chunks_read(recording->file, before, &recording->note_content))
        text_clear(&recording->note_content);
}

static bool load_reel(Recording *recording, uint32_t step) {
    int low = 0, high = recording->reels.count - 1;
    while (low < high) {
        int middle = (low + high + 1) / 2;
        if (recording->reels.items[middle].first <= step)
            low = middle;
        else
            high = middle - 1;
    }
    if (low == recording->reel && step + 1 >= recording->next) return true;
    if (low != recording->reel &&
        !chunks_read(recording->file, &recording->reels.items[low], &recording->content))
        return false;
    if (low != recording->reel) load_notes(recording, &recording->reels.items[low]);
    recording->reel = low;
    recording->next = recording->reels.items[low].first;
    recording->rest = wire_over(&recording->content);
    recording->note_rest = wire_over(&recording->note_content);
    codec_clear(&recording->frame);
    return true;
}

static bool read_next(Recording *recording) {
    Wire *wire = &recording->rest;
    recording->commands = wire_bytes(wire);
    recording->hash = wire_count(wire);
    recording->wanted_map = (uint32_t)wire_count_to(wire, INT32_MAX);
    codec_read_notes(wire, &recording->note_rest, &recording->notes);
    if (recording->is_redacted) redact_notes(&recording->notes, &recording->folders);
    recording->frame_start = wire->at;
    recording->next++;
    return codec_read_frame(wire, &recording->layout, &recording->frame);
}

static bool forget_reel(Recording *recording) {
    recording->reel = -1;
    codec_clear(&recording->frame);
    return false;
}

bool recording_skim(Recording *recording, uint32_t step) {
    bool read = step < recording->steps && load_reel(recording, step);
    while (read && recording->next <= step)
        read = read_next(recording);
    recording->frame.map = NULL;
    recording->frame.artworks = &recording->artworks;
    return read || forget_reel(recording);
}

bool recording_read(Recording *recording, uint32_t step, Fault *fault) {
    if (step < recording->first) step = recording->first;
    if (!recording_skim(recording, step) || !load_map(recording, recording->wanted_map)) {
        forget_reel(recording);
        return refuse(recording, step, fault);
    }
    recording->frame.map = recording->map;
    return true;
}
