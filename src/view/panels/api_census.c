// The course of each pathogen, for the live curve.
#include "script/bindings/arguments.h"
#include "view/panels/api.h"

static void set_counts(lua_State *L, const char *field, const int *counts, int samples, int now) {
    lua_createtable(L, samples + 1, 0);
    for (int i = 0; i <= samples; i++) {
        lua_pushinteger(L, i < samples ? counts[i] : now);
        lua_rawseti(L, -2, i + 1);
    }
    lua_setfield(L, -2, field);
}

void panel_push_curves(lua_State *L, const Scene *scene) {
    const Frame *frame = scene->frame;
    const Census *census = &frame->census;
    lua_newtable(L);
    for (int i = 0; scene->shown.curve && i < int_min(frame->pathogens.count, CENSUS_PATHOGENS); i++) {
        if (!frame->pathogens.items[i].in_use) continue;
        lua_newtable(L);
        set_string(L, "name", frame->pathogens.items[i].name.text);
        panel_set_color(L, scene_pathogen_color(scene, i));
        set_counts(L, "counts", census->infected[i], census->samples, frame->pathogens.items[i].infected);
        lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
    }
    if (lua_rawlen(L, -1) == 0) return;
    set_counts(L, "population", census->population, census->samples, frame->poses.count);
    set_number(L, "interval", seconds_from_ticks(census_interval(census)));
}
