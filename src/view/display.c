#include "view/display.h"

#include <SDL.h>

#include "base/platform.h"

enum { WIDTH = 1280 }; // points
enum { HEIGHT = 720 }; // points

// With no display, SDL falls back on a driver that shows nothing, and reports success.
static bool start_video(Fault *fault) {
    // Otherwise SDL turns SIGTERM and Ctrl-C into events, which a stuck program never reads.
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint("SDL_WINDOWS_DPI_SCALING", "1");
    SDL_SetHint(SDL_HINT_TOUCH_MOUSE_EVENTS, "0");
    SDL_SetMainReady();
    const char *asked = getenv("SDL_VIDEODRIVER");
    const char *driver = SDL_Init(SDL_INIT_VIDEO) == 0 ? SDL_GetCurrentVideoDriver() : NULL;
    bool invisible = !driver || strcmp(driver, "offscreen") == 0 || strcmp(driver, "dummy") == 0 ||
                     strcmp(driver, "evdev") == 0;
    if (asked && *asked)
        return driver || fault_set(fault, "", 0, "cannot open a display: %s", SDL_GetError());
    return !invisible || fault_set(fault, "", 0,
                                   "there is no display to open a window on; spar run SCENARIO "
                                   "--screenshot FILE.png works without one");
}

static bool fail_to_open(Fault *fault) {
    return fault_set(fault, "", 0, "cannot open a window: %s", SDL_GetError());
}

void display_close(Display *display) {
    if (display->texture) SDL_DestroyTexture(display->texture);
    if (display->renderer) SDL_DestroyRenderer(display->renderer);
    if (display->window) SDL_DestroyWindow(display->window);
    SDL_Quit();
}

#ifdef __EMSCRIPTEN__

// SDL would fill only a corner of a high-DPI canvas. So it gives just the events, and src/viewer/browser.js
// does the rest.
double browser_pixel_ratio(void);
bool browser_is_touched(void);
void browser_present(const uint32_t *pixels, int width, int height);

static const double PIXELS_MOST = 3840 * 2160; // beyond which the browser enlarges the picture
static const double POINTS_LEAST = 360;        // across, which the panels need

bool display_open(Display *display, Fault *fault) {
    if (!start_video(fault)) return false;
    display->window = SDL_CreateWindow("spar", 0, 0, WIDTH, HEIGHT, SDL_WINDOW_RESIZABLE);
    return display->window || fail_to_open(fault);
}

DisplaySize display_size(const Display *display) {
    int width = 1, height = 1;
    SDL_GetWindowSize(display->window, &width, &height);
    Vec2 size = vec(int_max(width, 1), int_max(height, 1));
    double ratio = lesser(browser_pixel_ratio(), sqrt(PIXELS_MOST / size.x / size.y));
    return (DisplaySize){(int)ceil(size.x * ratio), (int)ceil(size.y * ratio), ratio,
                         ratio * clamp(size.x / POINTS_LEAST, 0.5, 1)};
}

bool display_is_touched(void) {
    return browser_is_touched();
}

void display_present(Display *display, const Canvas *canvas) {
    (void)display;
    browser_present(canvas->pixels.items, canvas->width, canvas->height);
}

// The browser asks for each picture when it is due.
void display_pace(const Display *display, double started) {
    (void)display, (void)started;
}

#else

enum { WIDTH_LEAST = 480 };  // points
enum { HEIGHT_LEAST = 320 }; // points
enum { TITLE_BAR = 40 };     // points that are left above the window
enum { BORDER = 8 };         // points that are left on its other sides

// SPAR_SCALE is for screens whose system leaves scaling to each program.
static double asked_scale(void) {
    const char *text = getenv("SPAR_SCALE");
    double scale = text ? strtod(text, NULL) : 1;
    return scale >= 0.5 && scale <= 4 ? scale : 1;
}

// In the middle of what the desktop's own bars leave free, with room for the window's frame.
static SDL_Rect first_place(double scale) {
    SDL_Rect place = {SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, (int)(WIDTH * scale),
                      (int)(HEIGHT * scale)};
    SDL_Rect room;
    if (SDL_GetDisplayUsableBounds(0, &room) != 0 || SDL_RectEmpty(&room)) return place;
    int above = (int)(TITLE_BAR * scale), border = (int)(BORDER * scale);
    room = (SDL_Rect){room.x + border, room.y + above, room.w - 2 * border, room.h - above - border};
    int width = int_min(place.w, room.w), height = int_min(place.h, room.h);
    return (SDL_Rect){room.x + (room.w - width) / 2, room.y + (room.h - height) / 2, width, height};
}

bool display_open(Display *display, Fault *fault) {
    if (!start_video(fault)) return false;
    SDL_Rect place = first_place(asked_scale());
    display->window = SDL_CreateWindow("spar", place.x, place.y, place.w, place.h,
                                       SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    if (!display->window) return fail_to_open(fault);
    SDL_SetWindowMinimumSize(display->window, WIDTH_LEAST, HEIGHT_LEAST);
    display->renderer = SDL_CreateRenderer(display->window, -1, SDL_RENDERER_PRESENTVSYNC);
    if (!display->renderer) display->renderer = SDL_CreateRenderer(display->window, -1, 0);
    return display->renderer || fail_to_open(fault);
}

// On a high-DPI screen there are more pixels than the window's own size says.
DisplaySize display_size(const Display *display) {
    int width = 1, height = 1, window_width = 1;
    SDL_GetRendererOutputSize(display->renderer, &width, &height);
    SDL_GetWindowSize(display->window, &window_width, NULL);
    double per_window = (double)int_max(width, 1) / int_max(window_width, 1);
    return (DisplaySize){int_max(width, 1), int_max(height, 1), per_window, per_window * asked_scale()};
}

bool display_is_touched(void) {
    return false;
}

void display_present(Display *display, const Canvas *canvas) {
    int width = 0, height = 0;
    if (display->texture) SDL_QueryTexture(display->texture, NULL, NULL, &width, &height);
    if (width != canvas->width || height != canvas->height) {
        if (display->texture) SDL_DestroyTexture(display->texture);
        display->texture = SDL_CreateTexture(display->renderer, SDL_PIXELFORMAT_RGB888,
                                             SDL_TEXTUREACCESS_STREAMING, canvas->width, canvas->height);
    }
    SDL_UpdateTexture(display->texture, NULL, canvas->pixels.items, canvas->width * (int)sizeof(uint32_t));
    SDL_RenderCopy(display->renderer, display->texture, NULL, NULL);
    SDL_RenderPresent(display->renderer);
}

// Where waiting for the screen works this does nothing; where it does not, it keeps a core from spinning.
void display_pace(const Display *display, double started) {
    SDL_DisplayMode mode = {0};
    SDL_GetCurrentDisplayMode(int_max(0, SDL_GetWindowDisplayIndex(display->window)), &mode);
    double period = 1.0 / (mode.refresh_rate > 0 ? mode.refresh_rate : 60);
    clock_sleep(started + period * 0.9 - clock_seconds());
}

#endif
