#include "view/render/lettering/lettering.h"

#ifdef SPAR_HAS_PANGO
#include <pango/pangoft2.h>

#ifdef __SANITIZE_ADDRESS__
// Fontconfig keeps offsets in place of pointers, so what it holds looks lost.
__attribute__((visibility("default"))) const char *__lsan_default_suppressions(void) {
    return "leak:libfontconfig";
}

__attribute__((visibility("default"))) const char *__lsan_default_options(void) {
    return "print_suppressions=0";
}
#endif

// There is one layout, made on first use, because listing the system's fonts is slow.
static PangoLayout *lay_out(const char *line, int size, bool is_bold) {
    static PangoLayout *layout;
    if (!layout) {
        layout = pango_layout_new(pango_font_map_create_context(pango_ft2_font_map_new()));
        pango_layout_set_auto_dir(layout, FALSE);
        pango_layout_set_single_paragraph_mode(layout, TRUE);
    }
    PangoFontDescription *font = pango_font_description_from_string("DejaVu Sans, sans-serif");
    pango_font_description_set_absolute_size(font, size * PANGO_SCALE);
    pango_font_description_set_weight(font, is_bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);
    pango_layout_set_font_description(layout, font);
    pango_font_description_free(font);
    pango_layout_set_text(layout, line, -1);
    return layout;
}

int lettering_measure(const char *line, int size, bool is_bold) {
    int width = 0;
    pango_layout_get_pixel_size(lay_out(line, size, is_bold), &width, NULL);
    return width;
}

void lettering_draw(const char *line, int size, bool is_bold, int baseline, uint8_t *coverage, int width,
                    int height) {
    FT_Bitmap bitmap = {.rows = (unsigned)height,
                        .width = (unsigned)width,
                        .pitch = width,
                        .buffer = coverage,
                        .num_grays = 256,
                        .pixel_mode = FT_PIXEL_MODE_GRAY};
    PangoLayoutLine *only = pango_layout_get_line_readonly(lay_out(line, size, is_bold), 0);
    pango_ft2_render_layout_line(&bitmap, only, 0, baseline);
}

#elif !defined _WIN32 && !defined __EMSCRIPTEN__

int lettering_measure(const char *line, int size, bool is_bold) {
    (void)line, (void)size, (void)is_bold;
    return 0;
}

void lettering_draw(const char *line, int size, bool is_bold, int baseline, uint8_t *coverage, int width,
                    int height) {
    (void)line, (void)size, (void)is_bold, (void)baseline, (void)coverage, (void)width, (void)height;
}

#endif
