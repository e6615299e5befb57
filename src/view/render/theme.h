// The colours that the arena is drawn in. They come from lua/spar/ui/theme.lua, as the panels' do.
#pragma once

#include "match/frame/frame.h"
#include "view/render/canvas.h"

enum { THEME_PATHOGENS = 4 };

typedef struct {
    Color background, floor, grid, wall, wall_edge, pit, pit_mark, marker;
    Color outline, shadow, bright, no_team, health, health_lost, good, bad;
    Color startup, climax, recovery, stunned;
    Color pathogens[THEME_PATHOGENS]; // for those that have no colour of their own
    LIST(Color) teams;                // for the frame being drawn, by team
} Theme;

static inline Color theme_team(const Theme *theme, int team) {
    return team >= 0 && team < theme->teams.count ? theme->teams.items[team] : theme->no_team;
}
