#include "sim/world/host_body.h"

static int compare_id(const void *id, const void *body) {
    uint32_t wanted = *(const uint32_t *)id, found = ((const HostBody *)body)->agent.id;
    return (wanted > found) - (wanted < found);
}

HostBody *host_body_of(const World *world, int slot) {
    return LIST_FIND(world->host_bodies, &agent_at(world, slot)->id, compare_id);
}
