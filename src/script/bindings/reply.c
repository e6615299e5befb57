// How an internal module hands plain data to C: see lua/spar/internal/reply.lua.
#include "base/json.h"
#include "script/bindings/binding.h"
#include "script/sandbox/blame.h"

// The reply lies outside the Lua heap, and one long string may be put into it many times.
static Data *reply_of(lua_State *L) {
    Data *reply = sandbox_of(L)->reply;
    if (reply->bytes.length >> 20 > SANDBOX_MEGABYTES / 2) blame_raise(L, OUT_OF_MEMORY, SANDBOX_MEGABYTES);
    return reply;
}

static int core_put(lua_State *L) {
    const char *key = lua_tostring(L, 1);
    if (lua_type(L, 2) == LUA_TNUMBER)
        data_number(reply_of(L), key, lua_tonumber(L, 2));
    else if (lua_isboolean(L, 2))
        data_flag(reply_of(L), key, lua_toboolean(L, 2));
    else
        data_string(reply_of(L), key, lua_tostring(L, 2));
    return 0;
}

static int core_open(lua_State *L) {
    data_open(reply_of(L), lua_tostring(L, 1), lua_toboolean(L, 2) ? DATA_LIST : DATA_RECORD);
    return 0;
}

static int core_close(lua_State *L) {
    data_close(reply_of(L));
    return 0;
}

static int core_digits(lua_State *L) {
    Text *digits = &script_of(L)->scratch;
    text_clear(digits);
    text_add_number(digits, luaL_checknumber(L, 1));
    lua_pushstring(L, digits->bytes);
    return 1;
}

void bind_reply(lua_State *L, Data *reply) {
    static const luaL_Reg FUNCTIONS[] = {
        {"put", core_put}, {"open", core_open}, {"close", core_close}, {"digits", core_digits}, {NULL, NULL}};
    sandbox_of(L)->reply = reply;
    sandbox_extend_core(L, FUNCTIONS);
}

const Data *call_for_reply(lua_State *L, int arguments, int results) {
    text_clear(&script_of(L)->reply.bytes);
    lua_call(L, arguments, results);
    return &script_of(L)->reply;
}

const Text *call_for_json(lua_State *L, int arguments) {
    const Data *reply = call_for_reply(L, arguments, 0);
    Text *line = &script_of(L)->scratch;
    text_clear(line);
    json_write(reply, line);
    text_add(line, "\n");
    return line;
}
