#include "view/render/fonts.h"

#include <SDL_ttf.h>

#include "base/hash.h"
#include "base/platform.h"
#include "view/render/lettering/lettering.h"

enum { SIZE_LIMIT = 200 };  // pixels
enum { CACHE_SIZE = 1024 }; // lines
enum { LINE_LIMIT = 512 };  // bytes

static const char *const FILES[FONT_STYLES] = {"DejaVuSans.ttf", "DejaVuSans-Bold.ttf", "DejaVuSansMono.ttf"};

typedef struct {
    uint64_t key;
    Mask mask;
} CachedLine;

struct Fonts {
    char *paths[FONT_STYLES];
    TTF_Font *opened[FONT_STYLES][SIZE_LIMIT + 1];
    CachedLine cache[CACHE_SIZE];
};

// Installing copies the fonts. Until then they lie where the build found them.
static char *path_of(FontStyle style, const char *shipped) {
    Text path = {0};
    process_read_variable("SPAR_FONT", &path);
    if (path.length > 0) return path.bytes;
    text_format(&path, "%sfonts/%s", shipped, FILES[style]);
#ifdef SPAR_FONT_FOLDER
    if (path_info(path.bytes).kind == PATH_MISSING) {
        text_clear(&path);
        text_format(&path, "%s/%s", SPAR_FONT_FOLDER, FILES[style]);
    }
#endif
    return path.bytes;
}

Fonts *fonts_open(const char *shipped) {
    Fonts *fonts = memory_new(sizeof *fonts);
    if (TTF_Init() != 0) return fonts;
    for (int style = 0; style < FONT_STYLES; style++)
        fonts->paths[style] = path_of((FontStyle)style, shipped);
    return fonts;
}

void fonts_close(Fonts *fonts) {
    for (int style = 0; style < FONT_STYLES; style++) {
        for (int size = 0; size <= SIZE_LIMIT; size++)
            if (fonts->opened[style][size]) TTF_CloseFont(fonts->opened[style][size]);
        memory_free(fonts->paths[style]);
    }
    for (int i = 0; i < CACHE_SIZE; i++)
        memory_free(fonts->cache[i].mask.coverage);
    if (TTF_WasInit()) TTF_Quit();
    memory_free(fonts);
}

static TTF_Font *font_at(Fonts *fonts, int size, FontStyle style) {
    if (!fonts->paths[style]) return style == FONT_PLAIN ? NULL : font_at(fonts, size, FONT_PLAIN);
    TTF_Font **font = &fonts->opened[style][int_max(1, int_min(size, SIZE_LIMIT))];
    if (*font) return *font;
    *font = TTF_OpenFont(fonts->paths[style], (int)(font - fonts->opened[style]));
    if (*font) {
        TTF_SetFontHinting(*font, TTF_HINTING_LIGHT);
        return *font;
    }
    memory_free(fonts->paths[style]);
    fonts->paths[style] = NULL;
    return font_at(fonts, size, style);
}

bool fonts_found(Fonts *fonts) {
    return font_at(fonts, 12, FONT_PLAIN) != NULL;
}

static Mask mask_from(const SDL_Surface *surface) {
    Mask mask = {memory_new((size_t)surface->w * (size_t)surface->h), surface->w, surface->h};
    for (int y = 0; y < mask.height; y++) {
        const uint32_t *row =
            (const uint32_t *)((const char *)surface->pixels + (ptrdiff_t)y * surface->pitch);
        for (int x = 0; x < mask.width; x++)
            mask.coverage[y * mask.width + x] = (uint8_t)(row[x] >> 24U);
    }
    return mask;
}

// Unicode's blocks for scripts whose letters are joined, stacked or read from right to left.
static bool is_of_a_complex_script(uint32_t letter) {
    return (letter >= 0x590 && letter < 0x1d00) || (letter >= 0xfb1d && letter < 0xff00);
}

// Also mends the line, since bytes that are not UTF-8 would spoil all of it.
static bool needs_lettering(TTF_Font *font, char *line) {
    bool needs = false;
    for (char *at = line, *end = line + strlen(line); at < end;) {
        uint32_t letter = 0;
        int length = utf8_decode(at, (size_t)(end - at), &letter);
        if (length == 0) *at = '?';
        needs |= length > 1 && (is_of_a_complex_script(letter) || !TTF_GlyphIsProvided32(font, letter));
        at += int_max(length, 1);
    }
    return needs;
}

static Mask render(TTF_Font *font, char *line, int size, FontStyle style) {
    int width = needs_lettering(font, line) ? lettering_measure(line, size, style == FONT_BOLD) : 0;
    if (width > 0) {
        // Other scripts reach lower than ours.
        int height = TTF_FontHeight(font) + size / 4;
        Mask mask = {memory_new((size_t)width * (size_t)height), width, height};
        lettering_draw(line, size, style == FONT_BOLD, TTF_FontAscent(font), mask.coverage, width, height);
        return mask;
    }
    // It gives NULL for an empty string, too.
    SDL_Surface *surface = TTF_RenderUTF8_Blended(font, line, (SDL_Color){255, 255, 255, 255});
    Mask mask = surface ? mask_from(surface) : (Mask){0};
    SDL_FreeSurface(surface);
    return mask;
}

const Mask *fonts_render(Fonts *fonts, const char *text, int size, FontStyle style) {
    char line[LINE_LIMIT];
    string_copy(line, sizeof line, text);
    uint64_t key = hash_string(hash_int(hash_int(0, size), style), line);
    CachedLine *cached = &fonts->cache[key % CACHE_SIZE];
    if (cached->key == key) return &cached->mask;
    memory_free(cached->mask.coverage);
    TTF_Font *font = font_at(fonts, size, style);
    *cached = (CachedLine){key, font ? render(font, line, int_max(1, int_min(size, SIZE_LIMIT)), style)
                                     : (Mask){0}};
    return &cached->mask;
}

Vec2 fonts_measure(Fonts *fonts, const char *text, int size, FontStyle style) {
    TTF_Font *font = font_at(fonts, size, style);
    if (!font) return vec((double)strlen(text) * size / 2, size);
    return vec(fonts_render(fonts, text, size, style)->width, TTF_FontHeight(font));
}
