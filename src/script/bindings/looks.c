// What internal/definitions/looks.lua hands over for the view: looks, images and the scenario's underlay.
#include "script/bindings/arguments.h"
#include "script/bindings/binding.h"

// The key, width and height of the PNG file at a path, or nil and what is wrong with it.
static int core_load_image(lua_State *L) {
    Sources *sources = sandbox_of(L)->host.sources;
    Source *source = sources_read(sources, luaL_checkstring(L, 1));
    const char *objection = source->error ? strerror(source->error) : NULL;
    if (!objection && !source->image.key)
        objection = artworks_add_image(&sources->artworks, &source->bytes, &source->image);
    if (objection) {
        lua_pushnil(L);
        lua_pushstring(L, objection);
        return 2;
    }
    lua_pushinteger(L, source->image.key);
    lua_pushinteger(L, source->image.width);
    lua_pushinteger(L, source->image.height);
    return 3;
}

static int core_set_look(lua_State *L) {
    size_t length = 0;
    const char *text = luaL_checklstring(L, 2, &length);
    RobotSpec *robot = &world_of(L)->robot_specs.items[check_robot(L, 1)];
    robot->look = artworks_add(&sandbox_of(L)->host.sources->artworks, text, length);
    return 0;
}

// An image's key, its corner, and its width and height in metres. With none of them, there is no underlay.
static int core_set_underlay(lua_State *L) {
    script_of(L)->progress->stage.underlay = (Underlay){(uint32_t)lua_tointeger(L, 1),
                                                        {lua_tonumber(L, 2), lua_tonumber(L, 3)},
                                                        {lua_tonumber(L, 4), lua_tonumber(L, 5)}};
    return 0;
}

void bind_looks(lua_State *L) {
    static const luaL_Reg FUNCTIONS[] = {
        {"load_image", core_load_image},
        {"set_look", core_set_look},
        {"set_underlay", core_set_underlay},
        {NULL, NULL},
    };
    sandbox_extend_core(L, FUNCTIONS);
}
