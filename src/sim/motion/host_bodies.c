#include "sim/motion/host_bodies.h"

#include "sim/agents.h"
#include "sim/world/cruise.h"
#include "sim/world/sleepers.h"

// A game that draws fewer frames than there are ticks does not give a pose for each. After this many without
// one, the body has stopped.
enum { POSE_LASTS_TICKS = 6 };

void host_body_set(World *world, int slot, bool is_host_moved) {
    Disc *disc = disc_at(world, slot);
    if (disc->host_moved == is_host_moved) return;
    disc->host_moved = is_host_moved;
    cruise_end(world, slot);
    if (!is_host_moved) return;
    HostBody *body = host_body_of(world, slot);
    if (!body) {
        int place = LIST_PUSH(world->host_bodies, (HostBody){0});
        for (body = &world->host_bodies.items[place];
             place > 0 && body[-1].agent.id > agent_at(world, slot)->id; place--, body--)
            *body = body[-1];
    }
    *body = (HostBody){agent_ref(world, slot),
                       disc->position,
                       disc->position,
                       disc->position,
                       world->tick,
                       world->tick,
                       {0, 0},
                       false};
}

void host_body_put(World *world, int slot, Vec2 at) {
    if (!disc_at(world, slot)->host_moved) {
        agent_place(world, slot, at);
        return;
    }
    HostBody *body = host_body_of(world, slot);
    if (body->given_at < world->tick) {
        body->before = body->given;
        body->before_at = body->given_at;
    }
    agent_shift(world, slot, at);
    body->given = at;
    body->given_at = world->tick;
    body->fitted = disc_at(world, slot)->position;
}

void host_body_lift(World *world, int slot, double height) {
    Disc *disc = disc_at(world, slot);
    Vec2 at = host_body_position(world, slot);
    disc->height = height;
    disc->climb = 0;
    cruise_end(world, slot);
    agent_shift(world, slot, at);
    if (!disc->host_moved) return;
    HostBody *body = host_body_of(world, slot);
    body->is_held_aloft = height > 0;
    body->given = at;
    body->fitted = disc->position;
}

bool host_body_is_held_aloft(const World *world, int slot) {
    return disc_at(world, slot)->host_moved && host_body_of(world, slot)->is_held_aloft;
}

// A script may have teleported it since.
Vec2 host_body_position(const World *world, int slot) {
    const Disc *disc = disc_at(world, slot);
    const HostBody *body = disc->host_moved ? host_body_of(world, slot) : NULL;
    return body && vec_distance(body->fitted, disc->position) == 0 ? body->given : disc->position;
}

static Vec2 velocity_of(const World *world, const HostBody *body) {
    if (body->given_at == body->before_at || world->tick - body->given_at >= POSE_LASTS_TICKS)
        return vec(0, 0);
    return vec_scale(vec_sub(body->given, body->before),
                     1 / seconds_from_ticks(body->given_at - body->before_at));
}

void host_bodies_advance(World *world) {
    int kept = 0;
    for (int i = 0; i < world->host_bodies.count; i++) {
        HostBody body = world->host_bodies.items[i];
        if (!agent_lives(world, body.agent) || !disc_at(world, body.agent.slot)->host_moved) continue;
        if (!agent_is_frozen(world, body.agent.slot))
            disc_at(world, body.agent.slot)->velocity = velocity_of(world, &body);
        world->host_bodies.items[kept++] = body;
    }
    world->host_bodies.count = kept;
}
