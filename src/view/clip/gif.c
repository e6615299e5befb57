#include "view/clip/gif.h"

#ifdef SPAR_HAS_GIF
#include <errno.h>
#include <gif_lib.h>

#include "base/ownership.h"
#include "base/platform.h"
#include "view/clip/palette.h"

enum { UNCHANGED = PALETTE_COLORS };

struct Gif {
    const char *path;
    Draft draft;
    Seal seal;
    size_t bytes;
    GifFileType *file;
    LIST(uint32_t) before; // the last picture
    IntList tallies;       // for each pixel of this one; -1 if it has not changed
};

static int write_bytes(GifFileType *file, const GifByteType *bytes, int length) {
    Gif *gif = file->UserData;
    draft_add(&gif->draft, bytes, (size_t)length);
    seal_take_in(&gif->seal, bytes, (size_t)length);
    gif->bytes += (size_t)length;
    return length;
}

// Our own writing never fails, so giflib can only have run out of memory.
static void check(Gif *gif, int result) {
    if (result == GIF_ERROR && !gif->draft.error) gif->draft.error = ENOMEM;
}

Gif *gif_open(const char *path, int width, int height, Fault *fault) {
    if (!file_can_be_written(path, fault)) return NULL;
    Gif *gif = memory_new(sizeof *gif);
    *gif = (Gif){.path = path, .draft = draft_begin(path), .file = EGifOpen(gif, write_bytes, NULL)};
    if (!gif->file) memory_run_out();
    EGifSetGifVersion(gif->file, true);
    check(gif, EGifPutScreenDesc(gif->file, width, height, 8, 0, NULL));
    check(gif, EGifPutExtensionLeader(gif->file, APPLICATION_EXT_FUNC_CODE));
    check(gif, EGifPutExtensionBlock(gif->file, 11, "NETSCAPE2.0"));
    check(gif, EGifPutExtensionBlock(gif->file, 3, "\1\0\0")); // repeat for ever
    check(gif, EGifPutExtensionTrailer(gif->file));
    return gif;
}

static void count_changes(Gif *gif, const Canvas *canvas, Palette *palette) {
    bool is_first = gif->before.count == 0;
    LIST_RESIZE(gif->tallies, canvas->pixels.count);
    for (int i = 0; i < canvas->pixels.count; i++) {
        uint32_t color = canvas->pixels.items[i];
        gif->tallies.items[i] =
            is_first || color != gif->before.items[i] ? palette_count(palette, color) : -1;
    }
    LIST_COPY(gif->before, canvas->pixels);
}

static void put_heading(Gif *gif, const Canvas *canvas, const Palette *palette, int delay) {
    GifByteType control[4];
    EGifGCBToExtension(&(GraphicsControlBlock){DISPOSE_DO_NOT, false, delay, UNCHANGED}, control);
    check(gif, EGifPutExtension(gif->file, GRAPHICS_EXT_FUNC_CODE, sizeof control, control));
    GifColorType colors[PALETTE_COLORS + 1] = {0};
    for (int i = 0; i < palette->count; i++) {
        uint32_t color = palette->colors[i];
        colors[i] =
            (GifColorType){(GifByteType)(color >> 16U), (GifByteType)(color >> 8U), (GifByteType)color};
    }
    ColorMapObject map = {.ColorCount = COUNT_OF(colors), .BitsPerPixel = 8, .Colors = colors};
    check(gif, EGifPutImageDesc(gif->file, 0, 0, canvas->width, canvas->height, false, &map));
}

// Most of a fight's picture is as it was, and a run of such pixels takes almost no room.
void gif_add(Gif *gif, const Canvas *canvas, int hundredths_of_a_second) {
    Palette palette = {0};
    count_changes(gif, canvas, &palette);
    palette_choose(&palette);
    put_heading(gif, canvas, &palette, hundredths_of_a_second);
    GifPixelType *pixels = memory_new((size_t)gif->tallies.count);
    for (int i = 0; i < gif->tallies.count; i++) {
        int tally = gif->tallies.items[i];
        pixels[i] = (GifPixelType)(tally < 0 ? UNCHANGED : palette.tallies.items[tally].nearest);
    }
    if (!gif->draft.error) check(gif, EGifPutLine(gif->file, pixels, gif->tallies.count));
    memory_free(pixels);
    palette_free(&palette);
}

// A comment, whose own length comes before the seal and so counts towards it.
static void put_seal(Gif *gif) {
    Text words = {0};
    check(gif, EGifPutExtensionLeader(gif->file, COMMENT_EXT_FUNC_CODE));
    Seal seal = gif->seal;
    seal_add_words(seal, OUTPUT_GIF, &words);
    seal_take_in(&seal, &(GifByteType){(GifByteType)words.length}, 1);
    text_clear(&words);
    seal_add_words(seal, OUTPUT_GIF, &words);
    check(gif, EGifPutExtensionBlock(gif->file, words.length, words.bytes));
    check(gif, EGifPutExtensionTrailer(gif->file));
    text_free(&words);
}

bool gif_close(Gif *gif, size_t *bytes, Fault *fault) {
    put_seal(gif);
    check(gif, EGifCloseFile(gif->file, NULL));
    bool written = draft_finish(&gif->draft, gif->path, fault);
    *bytes = gif->bytes;
    LIST_FREE(gif->before);
    LIST_FREE(gif->tallies);
    memory_free(gif);
    return written;
}
#else
Gif *gif_open(const char *path, int width, int height, Fault *fault) {
    (void)width, (void)height;
    fault_set(fault, path, 0, "this spar was built without giflib; install libgif-dev, and build it again");
    return NULL;
}

void gif_add(Gif *gif, const Canvas *canvas, int hundredths_of_a_second) {
    (void)gif, (void)canvas, (void)hundredths_of_a_second;
}

bool gif_close(Gif *gif, size_t *bytes, Fault *fault) {
    (void)gif, (void)bytes, (void)fault;
    return false;
}
#endif
