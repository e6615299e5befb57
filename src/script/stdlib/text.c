// `tostring`, `print` and `string.format` without addresses: tables and functions are numbered as first
// shown.
#include "script/sandbox/blame.h"
#include "script/stdlib/libraries.h"

static bool shows_an_address(lua_State *L, int index) {
    if (lua_type(L, index) < LUA_TTABLE) return false;
    if (luaL_getmetafield(L, index, "__tostring") == LUA_TNIL) return true;
    lua_pop(L, 1);
    return false;
}

static void push_shown(lua_State *L, int index) {
    if (!shows_an_address(L, index)) {
        luaL_tolstring(L, index, NULL);
        return;
    }
    push_slot(L, SLOT_NAMES);
    lua_pushvalue(L, index);
    if (lua_rawget(L, -2) == LUA_TNIL) {
        lua_pop(L, 1);
        lua_pushinteger(L, ++sandbox_of(L)->state->names);
        lua_pushvalue(L, index);
        lua_pushvalue(L, -2);
        lua_rawset(L, -4);
    }
    int top = lua_gettop(L);
    bool is_named = luaL_getmetafield(L, index, "__name") == LUA_TSTRING;
    lua_pushfstring(L, "%s: #%I", is_named ? lua_tostring(L, -1) : luaL_typename(L, index),
                    lua_tointeger(L, top));
    lua_replace(L, top - 1);
    lua_settop(L, top - 1);
}

static int plain_tostring(lua_State *L) {
    luaL_checkany(L, 1);
    push_shown(L, 1);
    return 1;
}

static int plain_print(lua_State *L) {
    int count = lua_gettop(L);
    luaL_Buffer line;
    luaL_buffinit(L, &line);
    for (int i = 1; i <= count; i++) {
        if (i > 1) luaL_addchar(&line, '\t');
        push_shown(L, i);
        luaL_addvalue(&line);
    }
    luaL_addchar(&line, '\n');
    luaL_pushresult(&line);
    const Host *host = &sandbox_of(L)->host;
    if (host->print) host->print(host->context, lua_tostring(L, -1), (size_t)lua_rawlen(L, -1));
    return 0;
}

// Warnings are printed until a script says "@off".
static int plain_warn(lua_State *L) {
    const char *first = luaL_checkstring(L, 1);
    SandboxState *state = sandbox_of(L)->state;
    for (int i = 2; i <= lua_gettop(L); i++)
        luaL_checkstring(L, i);
    if (lua_gettop(L) == 1 && *first == '@') {
        state->warnings_off =
            strcmp(first, "@off") == 0 || (state->warnings_off && strcmp(first, "@on") != 0);
        return 0;
    }
    lua_pushliteral(L, "Lua warning: ");
    lua_insert(L, 1);
    lua_concat(L, lua_gettop(L));
    return state->warnings_off ? 0 : plain_print(L);
}

static int plain_format(lua_State *L) {
    size_t length = 0;
    const char *format = luaL_checklstring(L, 1, &length), *end = format + length;
    for (int argument = 2; (format = memchr(format, '%', (size_t)(end - format))) != NULL; format++) {
        format += 1 + strspn(format + 1, "-+ #0123456789.");
        if (format >= end) break;
        if (*format == 'p') blame_raise(L, "%%p is not available: addresses differ from run to run");
        if (*format == 's' && argument <= lua_gettop(L) && shows_an_address(L, argument)) {
            push_shown(L, argument);
            lua_replace(L, argument);
        }
        argument += *format != '%';
    }
    return library_call_original(L);
}

static void create_names(lua_State *L) {
    lua_newtable(L);
    lua_newtable(L);
    lua_pushliteral(L, "k");
    lua_setfield(L, -2, WEAK_MODE_KEY);
    lua_setmetatable(L, -2);
    set_slot(L, SLOT_NAMES);
}

void library_text_open(lua_State *L) {
    create_names(L);
    sandbox_register(
        L, (const luaL_Reg[]){
               {"tostring", plain_tostring}, {"print", plain_print}, {"warn", plain_warn}, {NULL, NULL}});
    lua_getfield(L, -1, "string");
    library_wrap(L, "format", plain_format);
    lua_pop(L, 1);
}
