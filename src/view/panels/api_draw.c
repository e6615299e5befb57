// The drawing calls that panels are written in.
#include "script/bindings/arguments.h"
#include "script/sandbox/blame.h"
#include "view/panels/api.h"

static const double FAR = 1e6;

static Painter *painter_of(lua_State *L) {
    Painter *painter = sandbox_of(L)->owner;
    if (!painter->scene) blame_raise(L, "drawing is only possible while a panel is being drawn");
    return painter;
}

Color panel_check_color(lua_State *L, int index, const char *what) {
    return color_from_rgba(check_color(L, index, what));
}

static Color check_paint(lua_State *L, int index) {
    return color_faded(panel_check_color(L, index, "the colour"), painter_of(L)->opacity);
}

static double check_pixels(lua_State *L, int index) {
    return clamp(check_number(L, index, "a position or size", -INFINITY, INFINITY), -FAR, FAR) *
           painter_of(L)->scene->camera->scale;
}

static double optional_pixels(lua_State *L, int index, double fallback) {
    return lua_isnoneornil(L, index) ? fallback * painter_of(L)->scene->camera->scale
                                     : check_pixels(L, index);
}

Vec2 panel_check_position(lua_State *L, int index) {
    double x = check_pixels(L, index);
    return vec(x, check_pixels(L, index + 1));
}

static Canvas *canvas_of(lua_State *L) {
    return painter_of(L)->scene->canvas;
}

static int draw_box(lua_State *L) {
    Vec2 corner = panel_check_position(L, 1), size = panel_check_position(L, 3);
    canvas_box(canvas_of(L), (Box){corner, vec_add(corner, size)}, optional_pixels(L, 6, 0),
               check_paint(L, 5));
    return 0;
}

static int draw_disc(lua_State *L) {
    canvas_disc(canvas_of(L), panel_check_position(L, 1), check_pixels(L, 3), check_paint(L, 4));
    return 0;
}

static int draw_ring(lua_State *L) {
    canvas_ring(canvas_of(L), panel_check_position(L, 1), check_pixels(L, 3), optional_pixels(L, 5, 1),
                check_paint(L, 4));
    return 0;
}

static int draw_line(lua_State *L) {
    canvas_line(canvas_of(L), panel_check_position(L, 1), panel_check_position(L, 3),
                optional_pixels(L, 6, 1), check_paint(L, 5));
    return 0;
}

static int check_font_size(lua_State *L, int index) {
    return (int)lround(optional_pixels(L, index, 13));
}

static FontStyle check_font_style(lua_State *L, int index) {
    static const char *const STYLES[] = {"plain", "bold", "mono", NULL};
    return lua_isnoneornil(L, index) ? FONT_PLAIN : (FontStyle)check_choice(L, index, "style", STYLES);
}

static int draw_text(lua_State *L) {
    Vec2 at = panel_check_position(L, 2);
    Color color = check_paint(L, 4);
    const Mask *mask = fonts_render(painter_of(L)->fonts, luaL_checkstring(L, 1), check_font_size(L, 5),
                                    check_font_style(L, 6));
    canvas_mask(canvas_of(L), mask, (int)lround(at.x), (int)lround(at.y), color);
    lua_pushnumber(L, mask->width / painter_of(L)->scene->camera->scale);
    return 1;
}

static int draw_measure(lua_State *L) {
    const Painter *painter = painter_of(L);
    Vec2 size =
        fonts_measure(painter->fonts, luaL_checkstring(L, 1), check_font_size(L, 2), check_font_style(L, 3));
    lua_pushnumber(L, size.x / painter->scene->camera->scale);
    lua_pushnumber(L, size.y / painter->scene->camera->scale);
    return 2;
}

static int draw_overview(lua_State *L) {
    Vec2 corner = panel_check_position(L, 1), size = panel_check_position(L, 3);
    size = box_nearest((Box){{0, 0}, painter_of(L)->scene->camera->size}, size);
    scene_draw_overview(painter_of(L)->scene, (Box){corner, vec_add(corner, size)});
    return 0;
}

static int draw_opacity(lua_State *L) {
    painter_of(L)->opacity = clamp(check_number(L, 1, "the opacity", -INFINITY, INFINITY), 0, 1);
    return 0;
}

void panel_push_draw(lua_State *L) {
    static const luaL_Reg CALLS[] = {
        {"box", draw_box},         {"disc", draw_disc},         {"ring", draw_ring},
        {"line", draw_line},       {"text", draw_text},         {"measure", draw_measure},
        {"opacity", draw_opacity}, {"overview", draw_overview}, {NULL, NULL},
    };
    lua_newtable(L);
    sandbox_register(L, CALLS);
}
