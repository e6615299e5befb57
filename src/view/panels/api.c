#include "view/panels/api.h"

#include <stdio.h>

#include "script/bindings/arguments.h"
#include "script/sandbox/blame.h"

UiContext *panel_ui(lua_State *L) {
    const Painter *painter = sandbox_of(L)->owner;
    if (!painter->scene || !painter->ui)
        blame_raise(L, "`ui` can only be used while the window draws a panel");
    return painter->ui;
}

void panel_set_flag(lua_State *L, const char *field, bool value) {
    lua_pushboolean(L, value);
    lua_setfield(L, -2, field);
}

void panel_set_text(lua_State *L, const char *field, const char *text) {
    if (text && *text) set_string(L, field, text);
}

void panel_set_color(lua_State *L, Color color) {
    char text[8];
    snprintf(text, sizeof text, "#%06x", color.rgb & 0xffffffU);
    set_string(L, "color", text);
}

void panel_append(lua_State *L) {
    lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
}
