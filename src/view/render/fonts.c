#include "view/render/fonts.h"

#include <SDL_ttf.h>

#include "base/hash.h"
#include "base/platform.h"

enum { SIZE_LIMIT = 200 };  // pixels
enum { CACHE_SIZE = 1024 }; // lines
enum { LINE_LIMIT = 512 };  // bytes

// By style, best first. The last takes any font at all.
static const char *const PREFERRED[FONT_STYLES][6] = {
    {"/DejaVuSans.ttf", "/NotoSans-Regular.ttf", "/LiberationSans-Regular.ttf", "/Arial.ttf", ".ttf", ".otf"},
    {"/DejaVuSans-Bold.ttf", "/NotoSans-Bold.ttf", "/LiberationSans-Bold.ttf", "/Arial Bold.ttf"},
    {"/DejaVuSansMono.ttf", "/NotoSansMono-Regular.ttf", "/LiberationMono-Regular.ttf", "/Menlo.ttc"},
};

typedef struct {
    uint64_t key;
    Mask mask;
} CachedLine;

struct Fonts {
    char *paths[FONT_STYLES];
    TTF_Font *opened[FONT_STYLES][SIZE_LIMIT + 1];
    CachedLine cache[CACHE_SIZE];
};

static char *best_for(FontStyle style, const StringList *files) {
    for (int rank = 0; rank < COUNT_OF(PREFERRED[style]) && PREFERRED[style][rank]; rank++)
        for (int i = 0; i < files->count; i++)
            if (string_ends_with(files->items[i], PREFERRED[style][rank]))
                return memory_copy_string(files->items[i]);
    return NULL;
}

// The packages for systems that lack DejaVu bring it in their folder `fonts`.
static void list_fonts(const char *shipped, StringList *files) {
    Text own = {0};
    text_format(&own, "%sfonts", shipped);
    folder_list(own.bytes, files);
    text_free(&own);
    for (int i = 0; FONT_FOLDERS[i]; i++)
        folder_list(FONT_FOLDERS[i], files);
}

Fonts *fonts_open(const char *shipped) {
    Fonts *fonts = memory_new(sizeof *fonts);
    if (TTF_Init() != 0) return fonts;
    Text chosen = {0};
    process_read_variable("SPAR_FONT", &chosen);
    fonts->paths[FONT_PLAIN] = chosen.bytes;
    if (chosen.length > 0) return fonts;
    text_free(&chosen);
    StringList files = {0};
    list_fonts(shipped, &files);
    for (int style = 0; style < FONT_STYLES; style++)
        fonts->paths[style] = best_for((FontStyle)style, &files);
    strings_free(&files);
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

const Mask *fonts_render(Fonts *fonts, const char *text, int size, FontStyle style) {
    char line[LINE_LIMIT];
    string_copy(line, sizeof line, text);
    uint64_t key = hash_string(hash_int(hash_int(0, size), style), line);
    CachedLine *cached = &fonts->cache[key % CACHE_SIZE];
    if (cached->key == key) return &cached->mask;
    memory_free(cached->mask.coverage);
    TTF_Font *font = font_at(fonts, size, style);
    // It gives NULL for an empty string, too.
    SDL_Surface *surface = font ? TTF_RenderUTF8_Blended(font, line, (SDL_Color){255, 255, 255, 255}) : NULL;
    *cached = (CachedLine){key, surface ? mask_from(surface) : (Mask){0}};
    SDL_FreeSurface(surface);
    return &cached->mask;
}

Vec2 fonts_measure(Fonts *fonts, const char *text, int size, FontStyle style) {
    TTF_Font *font = font_at(fonts, size, style);
    if (!font) return vec((double)strlen(text) * size / 2, size);
    return vec(fonts_render(fonts, text, size, style)->width, TTF_FontHeight(font));
}
