#include "script/sandbox/profile.h"

#include "base/hash.h"
#include "base/platform.h"
#include "script/sandbox/state.h"

static int expense_of(Profile *profile, Expenses *expenses, const char *name, int line) {
    int word = words_add(&profile->names, name);
    int *place = lookup_place(&expenses->places, hash_int(hash_int(0, word), line));
    if (*place < 0) *place = LIST_PUSH(expenses->all, (Expense){.name = word, .line = line});
    return *place;
}

static void charge(Expenses *expenses, int index, double seconds) {
    expenses->all.items[index].calls++;
    expenses->all.items[index].seconds += seconds;
}

static bool is_scripts_own(lua_State *L, const lua_Debug *frame) {
    return frame->source[0] == '@' && !project_is_internal(sandbox_of(L)->host.project, frame->source + 1);
}

void profile_call(Profile *profile, lua_State *L, int arguments) {
    lua_Debug callee;
    lua_pushvalue(L, -arguments - 1);
    lua_getinfo(L, ">S", &callee);
    if (profile->times_lines || profile->is_in_call || !(profile->brain || is_scripts_own(L, &callee))) {
        lua_call(L, arguments, 0);
        return;
    }
    Expenses *expenses = profile->brain ? &profile->brains : &profile->hooks;
    int index = profile->brain ? expense_of(profile, expenses, profile->brain, 0)
                               : expense_of(profile, expenses, callee.source + 1, callee.linedefined);
    profile->is_in_call = true;
    double start = clock_seconds();
    lua_call(L, arguments, 0);
    charge(expenses, index, clock_seconds() - start);
    profile->is_in_call = false;
    profile->brain = NULL;
}

void profile_leave(Profile *profile) {
    if (!profile->times_lines || profile->line < 0) return;
    double taken = clock_seconds() - profile->since;
    if (profile->least == 0 || taken < profile->least) profile->least = taken;
    charge(&profile->lines, profile->line, taken);
    profile->line = -1;
}

// What C and spar's internal Lua take counts for the line that called them.
static void time_line(lua_State *L, lua_Debug *event) {
    Profile *profile = sandbox_of(L)->host.profile;
    profile_leave(profile);
    lua_Debug frame;
    for (int level = event->event == LUA_HOOKRET; profile->line < 0 && lua_getstack(L, level, &frame);
         level++)
        if (lua_getinfo(L, "Sl", &frame) && is_scripts_own(L, &frame))
            profile->line = expense_of(profile, &profile->lines, frame.source + 1, frame.currentline);
    profile->since = clock_seconds();
}

void profile_enter(Profile *profile, lua_State *thread) {
    profile->line = -1;
    if (profile->times_lines) lua_sethook(thread, time_line, LUA_MASKLINE | LUA_MASKRET, 0);
}

static int compare_seconds(const void *a, const void *b) {
    double first = ((const Expense *)a)->seconds, second = ((const Expense *)b)->seconds;
    return (first < second) - (first > second);
}

void profile_end_run(Profile *profile, bool is_first) {
    for (int i = 0; i < profile->lines.all.count; i++) {
        Expense *line = &profile->lines.all.items[i];
        double taken = line->seconds - profile->least * (double)line->calls;
        if (is_first || taken < line->quickest) line->quickest = taken;
        line->seconds = 0;
        line->calls = 0;
    }
}

void profile_finish(Profile *profile) {
    for (int i = 0; i < profile->lines.all.count; i++)
        profile->lines.all.items[i].seconds = profile->lines.all.items[i].quickest;
    LIST_SORT(profile->brains.all, compare_seconds);
    LIST_SORT(profile->hooks.all, compare_seconds);
    LIST_SORT(profile->lines.all, compare_seconds);
}

void profile_free(Profile *profile) {
    Expenses *const lists[] = {&profile->brains, &profile->hooks, &profile->lines};
    for (int i = 0; i < COUNT_OF(lists); i++) {
        LIST_FREE(lists[i]->all);
        lookup_free(&lists[i]->places);
    }
    words_free(&profile->names);
}
