#include "script/sandbox/tables.h"

void push_number(lua_State *L, double value) {
    if (fabs(value) <= 1e15 && value == (double)(lua_Integer)value)
        lua_pushinteger(L, (lua_Integer)value);
    else
        lua_pushnumber(L, value);
}

static void push_datum(lua_State *L, Datum datum) {
    switch (datum.kind) {
    case DATA_NULL: lua_pushnil(L); break;
    case DATA_FLAG: lua_pushboolean(L, datum.integer != 0); break;
    case DATA_INTEGER: lua_pushinteger(L, datum.integer); break;
    case DATA_NUMBER: push_number(L, datum.number); break;
    case DATA_STRING: lua_pushstring(L, datum.string); break;
    default: lua_newtable(L);
    }
}

// Into the table on top.
static void fill(lua_State *L, const Data *data, int *at, DataKind container) {
    luaL_checkstack(L, 2, NULL);
    Datum datum;
    for (int place = 1; (datum = data_read(data, at)).kind != DATA_END; place++) {
        push_datum(L, datum);
        if (datum.kind >= DATA_LIST) fill(L, data, at, datum.kind);
        if (container != DATA_LIST) lua_setfield(L, -2, datum.key);
        if (container == DATA_DICTIONARY) lua_pushstring(L, datum.key);
        if (container != DATA_RECORD) lua_rawseti(L, -2, place);
    }
}

void push_data(lua_State *L, const Data *data) {
    lua_newtable(L);
    for (int at = 0; at < data->bytes.length;)
        fill(L, data, &at, DATA_RECORD);
}
