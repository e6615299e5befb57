// The functions of `math` whose results would depend on the machine, the clock or the build of Lua.
#include "base/maths.h"
#include "script/stdlib/libraries.h"

typedef struct {
    const char *name;
    double (*apply)(double);
} Unary;

static const Unary UNARY[] = {{"sin", maths_sin},    {"cos", maths_cos},   {"tan", maths_tan},
                              {"asin", maths_asin},  {"acos", maths_acos}, {"exp", maths_exp},
                              {"sinh", maths_sinh},  {"cosh", maths_cosh}, {"tanh", maths_tanh},
                              {"log10", maths_log10}};

// Lua's `^` calls this. By being linked into the program, it takes the place of the C library's.
double pow(double x, double y) {
    return maths_pow(x, y);
}

static int math_unary(lua_State *L) {
    lua_pushnumber(L, UNARY[lua_tointeger(L, lua_upvalueindex(1))].apply(luaL_checknumber(L, 1)));
    return 1;
}

static int math_atan(lua_State *L) {
    double y = luaL_checknumber(L, 1);
    lua_pushnumber(L, maths_atan2(y, luaL_optnumber(L, 2, 1)));
    return 1;
}

static int math_pow(lua_State *L) {
    double x = luaL_checknumber(L, 1);
    lua_pushnumber(L, maths_pow(x, luaL_checknumber(L, 2)));
    return 1;
}

static int math_frexp(lua_State *L) {
    int exponent = 0;
    double x = luaL_checknumber(L, 1);
    lua_pushnumber(L, isfinite(x) ? frexp(x, &exponent) : x);
    lua_pushinteger(L, exponent);
    return 2;
}

static int math_ldexp(lua_State *L) {
    enum { BEYOND_ANY = 5000 }; // doublings
    double x = luaL_checknumber(L, 1), exponent = (double)luaL_checkinteger(L, 2);
    lua_pushnumber(L, ldexp(x, (int)greater(lesser(exponent, BEYOND_ANY), -BEYOND_ANY)));
    return 1;
}

static int math_log(lua_State *L) {
    double x = luaL_checknumber(L, 1);
    lua_pushnumber(L, lua_isnoneornil(L, 2) ? maths_log(x) : maths_log_base(x, luaL_checknumber(L, 2)));
    return 1;
}

Random *library_stream(lua_State *L) {
    sandbox_of(L)->state->has_drawn = true;
    return &sandbox_of(L)->state->random;
}

static int draw(lua_State *L, int status, lua_KContext context) {
    (void)status, (void)context;
    Random *random = library_stream(L);
    int count = lua_gettop(L);
    if (count == 0) {
        lua_pushnumber(L, random_unit(random));
        return 1;
    }
    luaL_argcheck(L, count <= 2, 3, "wrong number of arguments");
    lua_Integer low = count == 2 ? luaL_checkinteger(L, 1) : 1, high = luaL_checkinteger(L, count);
    bool all_bits = count == 1 && high == 0;
    luaL_argcheck(L, all_bits || low <= high, count, "interval is empty");
    uint64_t drawn = (uint64_t)low + random_up_to(random, (uint64_t)high - (uint64_t)low);
    lua_pushinteger(L, (lua_Integer)drawn);
    return 1;
}

static int math_random(lua_State *L) {
    Sandbox *sandbox = sandbox_of(L);
    if (L != sandbox->pauses_at_draw || !lua_isyieldable(L)) return draw(L, LUA_OK, 0);
    sandbox->has_paused = true;
    return lua_yieldk(L, 0, 0, draw);
}

// All of an integer counts, even where a float could not hold it.
static uint64_t hash_seed(lua_State *L, uint64_t hash, int index) {
    double number = luaL_checknumber(L, index);
    return lua_isinteger(L, index) && fabs(number) >= 0x1p53 ? hash_int(hash, lua_tointeger(L, index))
                                                             : hash_number(hash, number + 0.0);
}

// With no argument Lua would seed from the clock. Here the seed comes from the stream itself.
static int math_randomseed(lua_State *L) {
    Random *random = library_stream(L);
    lua_settop(L, 2);
    for (int index = 1; index <= 2; index++) {
        if (!lua_isnil(L, index)) continue;
        lua_pushinteger(L, index == 1 ? (lua_Integer)random_bits(random) : 0);
        lua_replace(L, index);
    }
    uint64_t hash = hash_seed(L, 0, 1);
    *random = random_stream(0, luaL_checknumber(L, 2) == 0 ? hash : hash_seed(L, hash, 2));
    return 2;
}

void library_math_open(lua_State *L) {
    static const luaL_Reg FUNCTIONS[] = {
        {"atan", math_atan},   {"atan2", math_atan}, {"pow", math_pow},       {"frexp", math_frexp},
        {"ldexp", math_ldexp}, {"log", math_log},    {"random", math_random}, {"randomseed", math_randomseed},
        {NULL, NULL}};
    lua_getfield(L, -1, "math");
    sandbox_register(L, FUNCTIONS);
    for (int i = 0; i < COUNT_OF(UNARY); i++) {
        lua_pushinteger(L, i);
        lua_pushcclosure(L, math_unary, 1);
        lua_setfield(L, -2, UNARY[i].name);
    }
    lua_pop(L, 1);
}
