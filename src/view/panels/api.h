// What a panel is given: the drawing calls, and the view as a plain table. Both measure in points.
#pragma once

#include "script/sandbox/sandbox.h"
#include "view/panels/status.h"
#include "view/render/fonts.h"
#include "view/render/scene.h"

// The answers take a slot for each topic.
enum { SLOT_DRAW = SLOT_FIRST_FREE, SLOT_UI, SLOT_VIEW, SLOT_ANSWERS };

// The owner of the panels' sandbox.
typedef struct {
    Fonts *fonts;
    const Scene *scene; // while panels are being drawn
    UiContext *ui;
    double opacity;
} Painter;

// api.c, on which the others build
UiContext *panel_ui(lua_State *L);
// These add to the table on top. Empty text is left out.
void panel_set_flag(lua_State *L, const char *field, bool value);
void panel_set_text(lua_State *L, const char *field, const char *text);
void panel_set_color(lua_State *L, Color color);
// Pops a value onto the end of the list below it.
void panel_append(lua_State *L);

// api_draw.c
void panel_push_draw(lua_State *L);
// "#rrggbb" or "#rrggbbaa".
Color panel_check_color(lua_State *L, int index, const char *what);
// Points at `index` and after it, as pixels.
Vec2 panel_check_position(lua_State *L, int index);

// api_trace.c and api_context.c
extern const luaL_Reg PANEL_TRACE_CALLS[];
void panel_push_ui(lua_State *L);
void panel_push_workbench(lua_State *L, const Scene *scene, const Status *status);

// The view's parts have a file each, and api_view.c puts them together.
void panel_push_figures(lua_State *L, const Scene *scene, const Pose *selected);
void panel_push_curves(lua_State *L, const Scene *scene);
void panel_push_places(lua_State *L, const Scene *scene);
void panel_push_fault(lua_State *L, const Fault *fault);
void panel_push_view(lua_State *L, const Scene *scene, const Status *status);
