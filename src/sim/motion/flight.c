#include "sim/motion/flight.h"

#include "map/walls.h"
#include "sim/agents.h"
#include "sim/world/cruise.h"

// A fall soon after a stagger is the doing of whoever struck last.
static AgentRef pusher(const World *world, int slot) {
    Tick stunned_until = acting_at(world, slot)->stunned_until;
    AgentRef attacker = agent_at(world, slot)->attacker;
    bool pushed = stunned_until > 0 && world->clock - stunned_until < world->rules.ring_out &&
                  agent_exists(world, attacker);
    return pushed ? attacker : (AgentRef){0};
}

static void land(World *world, int slot) {
    Disc *disc = disc_at(world, slot);
    disc->height = disc->climb = 0;
    if (walls_fit(world->map, disc->position, disc->radius)) return;
    if (map_cell_under(world->map, disc->position) == CELL_VOID)
        agent_kill(world, slot, pusher(world, slot), NO_ACTION);
    else
        agent_place(world, slot, disc->position);
}

void flight_jump(World *world, int slot, double speed) {
    cruise_end(world, slot);
    disc_at(world, slot)->climb = speed;
}

void flight_advance(World *world, int slot) {
    Disc *disc = disc_at(world, slot);
    double t = seconds_from_ticks(1) * tempo_at(world, slot)->scale, lost = world->rules.gravity * t;
    disc->height += (disc->climb - lost / 2) * t;
    disc->climb -= lost;
    // On the ground the void is a wall again.
    disc->room = 0;
    if (disc->height < 1e-9) land(world, slot);
}
