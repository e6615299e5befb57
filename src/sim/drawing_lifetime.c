#include "sim/drawing_lifetime.h"

const char *const DRAWING_NAMES[] = {"line", "circle", "label", "gauge", "icon", NULL};

typedef bool Goes(const World *world, const Drawing *drawing, uint64_t group);

static void erase_if(World *world, Goes *goes, uint64_t group) {
    int kept = 0;
    for (int i = 0; i < world->drawings.count; i++)
        if (!goes(world, &world->drawings.items[i], group))
            world->drawings.items[kept++] = world->drawings.items[i];
    world->drawings.count = kept;
}

bool drawings_add(World *world, const Drawing *drawing) {
    if (world->drawings.count >= DRAWING_LIMIT) return false;
    LIST_PUSH(world->drawings, *drawing);
    return true;
}

static bool is_in_group(const World *world, const Drawing *drawing, uint64_t group) {
    (void)world;
    return drawing->group == group;
}

void drawings_erase_group(World *world, uint64_t group) {
    erase_if(world, is_in_group, group);
}

static bool is_rethought(const World *world, const Drawing *drawing, uint64_t unused) {
    (void)unused;
    return drawing->thinker.id && world->scratch.marks.items[drawing->thinker.slot];
}

void drawings_erase_thoughts(World *world, const Thinkers *thinkers) {
    if (world->drawings.count == 0) return;
    IntList *marks = &world->scratch.marks;
    LIST_RESIZE(*marks, world->agents.count);
    for (int i = 0; i < thinkers->count; i++)
        marks->items[thinkers->items[i].slot] = 1;
    erase_if(world, is_rethought, 0);
    for (int i = 0; i < thinkers->count; i++)
        marks->items[thinkers->items[i].slot] = 0;
}

static bool is_over(const World *world, const Drawing *drawing, uint64_t unused) {
    (void)unused;
    const AgentRef named[] = {drawing->from.agent, drawing->to.agent, drawing->tint, drawing->thinker,
                              drawing->only_for};
    for (int i = 0; i < COUNT_OF(named); i++)
        if (named[i].id && !agent_lives(world, named[i])) return true;
    return world->tick >= drawing->ends;
}

void drawings_expire(World *world) {
    erase_if(world, is_over, 0);
}
