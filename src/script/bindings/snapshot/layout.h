// A struct of the core's as a Lua table of named fields, and back again. One list of members serves both
// ways.
#pragma once

#include <stddef.h>

#include "script/bindings/arguments.h"
#include "sim/world/world.h"

typedef enum {
    MEMBER_FLAG,
    MEMBER_NUMBER,
    MEMBER_WHOLE,
    MEMBER_POINT,
    MEMBER_WORDS,  // each followed by a space
    MEMBER_AGENT,  // one whose slot has been freed is written as its id
    MEMBER_STREAM, // it comes back only in a world with the same seed
    MEMBER_ACTION,
    MEMBER_ROBOT,
    MEMBER_TEAM,
    MEMBER_PATHOGEN,
    MEMBER_PAYLOAD,
    MEMBER_CHOICE,  // one of `names`
    MEMBER_CHOICES, // a bit for each of `names`
} MemberKind;

typedef struct {
    const char *name;
    size_t offset, size;
    double low, high;
    const char *const *names;
    MemberKind kind;
    bool may_be_nan; // which is written as false
    bool is_time;    // a tick of the world's clock; INT64_MAX, for never, is written as math.huge
} Member;

#define MEMBER_OF(Type, label, member, ...)                                                                  \
    {                                                                                                        \
        .name = (label), .offset = offsetof(Type, member), .size = sizeof((Type *)0)->member,                \
        .kind = __VA_ARGS__                                                                                  \
    }

// Adds to the table on top each member that differs from that of `usual`. `members` ends with a NULL name.
void layout_describe(lua_State *L, const Member *members, const void *value, const void *usual);
// Overwrites the members that the table on top gives, which may be nil. It may also have the keys in
// `others`, which is NULL or ends with NULL.
void layout_read(lua_State *L, const Member *members, void *value, const char *const others[]);

// The same for a table under `key` in the one on top. An empty one is left out.
void layout_describe_part(lua_State *L, const char *key, const Member *members, const void *value,
                          const void *usual);
void layout_read_part(lua_State *L, const char *key, const Member *members, void *value);
// Pops a table, and unless it is empty puts it under `key` in the one below.
void layout_file(lua_State *L, const char *key);
// Pushes a new table, which it has added to the list on top.
void layout_add_item(lua_State *L);
// Adds a list under `key` to the table on top.
void layout_describe_list(lua_State *L, const char *key, const Member *members, const void *items, int count,
                          size_t size, const void *usual);
// Pushes that item, counted from 0, of the list under `key` in the table on top. If there is none it pushes
// nothing, and returns false.
bool layout_push_item(lua_State *L, const char *key, int index);

// The last argument is the usual item.
#define LAYOUT_DESCRIBE_LIST(L, key, members, list, ...)                                                     \
    layout_describe_list(L, key, members, (list).items, (list).count, sizeof *(list).items, &__VA_ARGS__)

#define LAYOUT_READ_LIST(L, key, members, list, ...)                                                         \
    for ((list).count = 0; layout_push_item(L, key, (list).count); lua_pop(L, 1)) {                          \
        __typeof__(*(list).items) item = __VA_ARGS__;                                                        \
        layout_read(L, members, &item, NULL);                                                                \
        LIST_PUSH(list, item);                                                                               \
    }
