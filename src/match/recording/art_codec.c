#include "match/recording/art_codec.h"

// Returns its bytes, or NULL if there was nothing to write.
static const Text *put_once(Text *out, const Frame *frame, uint32_t key, ArtKeys *written) {
    for (int i = 0; i < written->count; i++)
        if (written->items[i] == key) return NULL;
    const Text *bytes = artworks_find(frame->artworks, key);
    LIST_PUSH(*written, key);
    if (bytes) chunks_put(out, "ARTS", 0, 0, bytes);
    return bytes;
}

static void put_look(Text *out, const Frame *frame, int robot, ArtKeys *written) {
    const Text *look = put_once(out, frame, frame->robots.items[robot].look, written);
    for (const char *line = look ? text_string(look) : ""; *line; line = string_next_line(line))
        if (string_starts_with(line, "image "))
            put_once(out, frame, (uint32_t)strtoul(line + strlen("image "), NULL, 10), written);
}

void codec_put_art(Text *out, const Frame *frame, ArtKeys *written) {
    put_once(out, frame, frame->underlay.image, written);
    for (int i = 0; i < frame->poses.count; i++)
        if (i == 0 || frame->poses.items[i].robot != frame->poses.items[i - 1].robot)
            put_look(out, frame, frame->poses.items[i].robot, written);
}

void codec_read_art(FILE *file, const Chunks *chunks, int first, Artworks *artworks) {
    Text content = {0};
    for (int i = first; i < chunks->count; i++)
        if (strcmp(chunks->items[i].kind, "ARTS") == 0 && chunks_read(file, &chunks->items[i], &content))
            artworks_add(artworks, text_string(&content), (size_t)content.length);
    text_free(&content);
}
