#include "view/render/lettering/lettering.h"

#ifdef _WIN32
#include <windows.h>

enum { UNITS_MOST = 1024 }; // of UTF-16, in a line

// Windows links its own font to one for each script that it lacks.
static HDC open_context(int size, bool is_bold) {
    HDC context = CreateCompatibleDC(NULL);
    SelectObject(context, CreateFontW(-size, 0, 0, 0, is_bold ? FW_BOLD : FW_NORMAL, FALSE, FALSE, FALSE,
                                      DEFAULT_CHARSET, OUT_TT_PRECIS, CLIP_DEFAULT_PRECIS,
                                      ANTIALIASED_QUALITY, FF_SWISS, L"Segoe UI"));
    return context;
}

static void close_context(HDC context) {
    DeleteObject(SelectObject(context, GetStockObject(SYSTEM_FONT)));
    DeleteDC(context);
}

static void put_line(HDC context, const char *line, RECT *area, UINT flags) {
    wchar_t wide[UNITS_MOST];
    if (MultiByteToWideChar(CP_UTF8, 0, line, -1, wide, UNITS_MOST) > 0)
        DrawTextW(context, wide, -1, area, flags | DT_SINGLELINE | DT_NOPREFIX | DT_NOCLIP);
}

int lettering_measure(const char *line, int size, bool is_bold) {
    HDC context = open_context(size, is_bold);
    RECT area = {0};
    put_line(context, line, &area, DT_CALCRECT);
    close_context(context);
    return area.right;
}

void lettering_draw(const char *line, int size, bool is_bold, int baseline, uint8_t *coverage, int width,
                    int height) {
    BITMAPINFO format = {
        .bmiHeader = {sizeof format.bmiHeader, width, -height, 1, 32, BI_RGB, 0, 0, 0, 0, 0}};
    void *pixels = NULL;
    HBITMAP bitmap = CreateDIBSection(NULL, &format, DIB_RGB_COLORS, &pixels, NULL, 0);
    if (!bitmap) return;
    HDC context = open_context(size, is_bold);
    TEXTMETRICW metrics = {0};
    GetTextMetricsW(context, &metrics);
    SelectObject(context, bitmap);
    SetTextColor(context, RGB(255, 255, 255));
    SetBkMode(context, TRANSPARENT);
    put_line(context, line, &(RECT){0, baseline - metrics.tmAscent, width, height}, DT_TOP);
    GdiFlush();
    for (int i = 0; i < width * height; i++)
        coverage[i] = ((const RGBQUAD *)pixels)[i].rgbGreen;
    close_context(context);
    DeleteObject(bitmap);
}
#endif
