#include "match/history/census.h"

#include "sim/contagion/carriers.h"

static const double FINEST_CELL = 2;

static uint16_t add_capped(uint16_t count, int more) {
    return (uint16_t)int_min(count + more, UINT16_MAX);
}

// The old grid becomes the quarter that is furthest from `towards`.
static void double_grid(Census *census, Vec2 towards) {
    int left = towards.x < census->corner.x ? CENSUS_SIDE : 0,
        top = towards.y < census->corner.y ? CENSUS_SIDE : 0;
    for (int pathogen = 0; pathogen < CENSUS_PATHOGENS; pathogen++) {
        uint16_t merged[CENSUS_SIDE * CENSUS_SIDE] = {0};
        for (int i = 0; i < COUNT_OF(merged); i++) {
            uint16_t *cell =
                &merged[(i / CENSUS_SIDE + top) / 2 * CENSUS_SIDE + (i % CENSUS_SIDE + left) / 2];
            *cell = add_capped(*cell, census->infections[pathogen][i]);
        }
        memcpy(census->infections[pathogen], merged, sizeof merged);
    }
    census->corner = vec_along(census->corner, vec(left, top), -census->cell);
    census->cell *= 2;
}

static void note_infection(Census *census, const World *world, int pathogen, Vec2 at) {
    if (census->cell == 0) {
        census->cell = FINEST_CELL;
        census->corner =
            world->map ? world->map->origin : vec(floor(at.x) - CENSUS_SIDE, floor(at.y) - CENSUS_SIDE);
    }
    for (;;) {
        Vec2 cell = vec_scale(vec_sub(at, census->corner), 1 / census->cell);
        if (cell.x >= 0 && cell.y >= 0 && cell.x < CENSUS_SIDE && cell.y < CENSUS_SIDE) {
            uint16_t *count = &census->infections[pathogen][(int)cell.y * CENSUS_SIDE + (int)cell.x];
            *count = add_capped(*count, 1);
            return;
        }
        double_grid(census, at);
    }
}

int census_count_infected(const World *world, int pathogen) {
    int count = 0;
    for (int i = 0; outbreak_of(world, pathogen)->carriers.count > 0 && i < world->roster.count; i++) {
        const Carrier *carrier = carrier_find(world, pathogen, world->roster.items[i]);
        count += carrier && carrier->infected && agent_at(world, world->roster.items[i])->alive;
    }
    return count;
}

static void halve_samples(Census *census) {
    census->samples /= 2;
    census->doublings++;
    for (ptrdiff_t i = 0; i < census->samples; i++) {
        census->population[i] = census->population[2 * i];
        for (int pathogen = 0; pathogen < CENSUS_PATHOGENS; pathogen++)
            census->infected[pathogen][i] = census->infected[pathogen][2 * i];
    }
}

void census_record(Census *census, const World *world) {
    for (int i = 0; i < world->events.count; i++) {
        const Event *event = &world->events.items[i];
        if (event->kind == EVENT_INFECTION && event->pathogen < CENSUS_PATHOGENS)
            note_infection(census, world, event->pathogen, event->at);
    }
    if (world->tick < census->samples * census_interval(census)) return;
    if (census->samples == CENSUS_SAMPLES) halve_samples(census);
    census->population[census->samples] = world->roster.count - world->dead;
    for (int pathogen = 0; pathogen < CENSUS_PATHOGENS; pathogen++)
        census->infected[pathogen][census->samples] =
            pathogen < world->outbreaks.count ? census_count_infected(world, pathogen) : 0;
    census->samples++;
}
