#include "sim/world/queries.h"

#include "map/walls.h"

const Filter ANYONE = {.team = ANY, .robot = ANY, .enemies_of = ANY, .allies_of = ANY};

// The grid is tried this far round, in metres, before a search for the nearest goes wide.
enum { NEAR_REACH = 2, FAR_REACH = 8 };
// Building the tree costs about as much as this many looks at every entry, and is no help among a few.
enum { LOOKS_TO_A_TREE = 8, FEW = 32, HANDFUL = 10 };

static inline bool is_on_wanted_side(const World *world, const Filter *filter, int team) {
    return (filter->enemies_of == ANY ||
            relation_between(world, filter->enemies_of, team) == RELATION_ENEMY) &&
           (filter->allies_of == ANY || relation_between(world, filter->allies_of, team) == RELATION_ALLY);
}

static inline bool passes(const World *world, const Filter *filter, int slot, int team, uint32_t id) {
    if (filter->nobody || id == filter->left_out || (filter->team != ANY && team != filter->team))
        return false;
    if (!is_on_wanted_side(world, filter, team)) return false;
    return filter->robot == ANY || agent_at(world, slot)->robot == filter->robot;
}

static inline bool entry_passes(const World *world, const Filter *filter, const GridEntry *entry) {
    return passes(world, filter, entry->slot, entry->team, entry->id);
}

IntList *query_all(World *world, const Filter *filter) {
    IntList *found = &world->scratch.found;
    found->count = 0;
    for (int i = 0; i < world->roster.count; i++) {
        int slot = world->roster.items[i];
        const Agent *agent = agent_at(world, slot);
        if (agent->alive && passes(world, filter, slot, agent->team, agent->id)) LIST_PUSH(*found, slot);
    }
    return found;
}

// Contagion takes its order from the cells, so it needs them however few the agents are.
static bool are_few_and_apart(const World *world, const GridEntries *discs) {
    if (discs->count > HANDFUL || world->outbreaks.count > 0) return false;
    for (const GridEntry *a = discs->items; a < discs->items + discs->count; a++) {
        for (const GridEntry *b = discs->items; b < a; b++) {
            double reach = a->radius + b->radius + GRID_PAIR_MARGIN;
            if (vec_distance_squared(a->at, b->at) < reach * reach) return false;
        }
    }
    return true;
}

void queries_build_grid(World *world, const GridEntries *discs) {
    Scratch *scratch = &world->scratch;
    if (are_few_and_apart(world, discs))
        grid_list(&scratch->grid, discs, world->agents.count);
    else
        grid_build(&scratch->grid, discs, world->agents.count);
    scratch->grid_valid = true;
    scratch->is_at_rest = false;
    scratch->tree.nodes.count = scratch->wide_looks = scratch->near_finds = 0;
}

const Grid *queries_grid(World *world) {
    Scratch *scratch = &world->scratch;
    if (scratch->grid_valid) return &scratch->grid;
    const IntList *awake = world_awake(world);
    LIST_RESERVE(scratch->standing, awake->count);
    scratch->standing.count = 0;
    for (const int *slot = awake->items; slot < awake->items + awake->count; slot++)
        if (agent_at(world, *slot)->alive)
            scratch->standing.items[scratch->standing.count++] = grid_entry_of(world, *slot);
    queries_build_grid(world, &scratch->standing);
    return &scratch->grid;
}

// A script that looks round before each spawn would otherwise rebuild the grid for every one of them.
void queries_note_placed(World *world, int slot) {
    Scratch *scratch = &world->scratch;
    scratch->is_at_rest = false;
    if (agent_is_frozen(world, slot)) {
        sleepers_note_placed(world, slot);
        queries_note_gone(world, slot);
        return;
    }
    if (!scratch->grid_valid) return;
    grid_add(&scratch->grid, grid_entry_of(world, slot));
    int added = scratch->grid.entries.count - scratch->grid.sorted;
    if (added * added > 4 * world->roster.count) scratch->grid_valid = false;
}

void queries_note_gone(World *world, int slot) {
    world->scratch.is_at_rest = false;
    if (world->scratch.grid_valid) grid_remove(&world->scratch.grid, slot);
}

// They are not counted among the grid's entries, or every later search would look at them.
static void borrow_sleepers(World *world, Vec2 centre, double radius) {
    const IntList *near = sleepers_near(world, centre, radius);
    Grid *grid = &world->scratch.grid;
    int next = grid->entries.count;
    LIST_RESERVE(grid->entries, next + near->count);
    LIST_RESERVE(grid->places, next + near->count);
    for (int i = 0; i < near->count; i++) {
        const GridEntry *entry = &world->scratch.sleepers.grid.entries.items[near->items[i]];
        if (entry->slot < grid->entry_of.count && grid->entry_of.items[entry->slot] != GRID_ABSENT) continue;
        grid->entries.items[next] = *entry;
        grid->places.items[next] = entry->at;
        LIST_PUSH(world->scratch.found, next);
        next++;
    }
}

IntList *query_entries(World *world, Vec2 centre, double radius) {
    grid_gather(queries_grid(world), centre, radius, &world->scratch.found);
    if (world->frozen > 0) borrow_sleepers(world, centre, radius);
    return &world->scratch.found;
}

static int compare_keys(const void *a, const void *b) {
    uint64_t first = *(const uint64_t *)a, second = *(const uint64_t *)b;
    return (first > second) - (first < second);
}

static void sort_by_insertion(uint64_t *keys, int count) {
    for (int i = 1; i < count; i++) {
        uint64_t key = keys[i];
        int at = i;
        for (; at > 0 && keys[at - 1] > key; at--)
            keys[at] = keys[at - 1];
        keys[at] = key;
    }
}

void queries_entries_to_slots(World *world, IntList *found) {
    Scratch *scratch = &world->scratch;
    LIST_RESIZE(scratch->sort_keys, found->count);
    uint64_t *keys = scratch->sort_keys.items;
    for (int i = 0; i < found->count; i++) {
        const GridEntry *entry = &scratch->grid.entries.items[found->items[i]];
        keys[i] = (uint64_t)entry->id << 32U | (uint32_t)entry->slot;
    }
    if (found->count <= FEW)
        sort_by_insertion(keys, found->count);
    else
        LIST_SORT(scratch->sort_keys, compare_keys);
    for (int i = 0; i < found->count; i++)
        found->items[i] = (int)(uint32_t)keys[i];
}

IntList *query_near(World *world, Vec2 centre, double radius, const Filter *filter) {
    IntList *found = query_entries(world, centre, radius);
    const Grid *grid = &world->scratch.grid;
    int kept = 0;
    for (int i = 0; i < found->count; i++) {
        const GridEntry *entry = &grid->entries.items[found->items[i]];
        if (vec_distance(grid->places.items[found->items[i]], centre) <= radius + entry->radius &&
            entry_passes(world, filter, entry))
            found->items[kept++] = found->items[i];
    }
    found->count = kept;
    queries_entries_to_slots(world, found);
    return found;
}

typedef struct {
    const World *world;
    const Grid *grid;
    const Filter *filter;
    Vec2 point;
    double squared;
    const GridEntry *best;
} Nearest;

static inline void consider(void *context, int index) {
    Nearest *nearest = context;
    const Grid *grid = nearest->grid;
    const GridEntry *entry = &grid->entries.items[index];
    double squared = vec_distance_squared(grid->places.items[index], nearest->point);
    if (!(squared <= nearest->squared) || !entry_passes(nearest->world, nearest->filter, entry)) return;
    if (squared == nearest->squared && nearest->best && nearest->best->id < entry->id) return;
    nearest->best = entry;
    nearest->squared = squared;
}

static void look_within(World *world, Nearest *nearest, double reach) {
    const IntList *found = query_entries(world, nearest->point, reach);
    nearest->squared = reach * reach;
    for (int i = 0; i < found->count; i++)
        consider(nearest, found->items[i]);
}

static uint64_t teams_wanted(const World *world, const Filter *filter) {
    if (filter->team != ANY) return team_bit(filter->team);
    if (world->teams.count >= 64) return UINT64_MAX;
    uint64_t wanted = 0;
    for (int team = NO_TEAM; team < world->teams.count; team++)
        if (is_on_wanted_side(world, filter, team)) wanted |= team_bit(team);
    return wanted;
}

static void look_wide(World *world, Nearest *nearest) {
    Scratch *scratch = &world->scratch;
    BoxTree *tree = &scratch->tree;
    if (scratch->grid.sorted > FEW && ++scratch->wide_looks == LOOKS_TO_A_TREE)
        box_tree_build(tree, &scratch->grid);
    nearest->squared = INFINITY;
    if (tree->nodes.count > 0)
        box_tree_search(tree, &(TreeSearch){nearest->point, teams_wanted(world, nearest->filter),
                                            &nearest->squared, consider, nearest});
    for (int entry = tree->nodes.count > 0 ? tree->entries : 0; entry < scratch->grid.entries.count; entry++)
        consider(nearest, entry);
    if (world->frozen == 0) return;
    nearest->grid = &scratch->sleepers.grid;
    box_tree_search(sleepers_tree(world), &(TreeSearch){nearest->point, teams_wanted(world, nearest->filter),
                                                        &nearest->squared, consider, nearest});
}

int query_nearest(World *world, Vec2 point, const Filter *filter) {
    if (filter->nobody) return -1;
    Nearest nearest = {.world = world, .grid = &world->scratch.grid, .filter = filter, .point = point};
    // The grid is worth a try unless most searches have had to go wide.
    bool tries_grid = queries_grid(world)->sorted > FEW &&
                      world->scratch.wide_looks <= world->scratch.near_finds + LOOKS_TO_A_TREE;
    for (int reach = NEAR_REACH; tries_grid && !nearest.best && reach <= FAR_REACH; reach *= 2)
        look_within(world, &nearest, reach);
    world->scratch.near_finds += nearest.best != NULL;
    if (!nearest.best) look_wide(world, &nearest);
    return nearest.best ? nearest.best->slot : -1;
}

static bool wins_tie(const World *world, int slot, int holder) {
    return holder >= 0 && agent_at(world, slot)->id < agent_at(world, holder)->id;
}

static void cast_at_discs(const World *world, const IntList *slots, Vec2 from, Vec2 to, RayHit *hit) {
    for (int i = 0; i < slots->count; i++) {
        int slot = slots->items[i];
        const Disc *disc = disc_at(world, slot);
        double share = circle_entry(from, vec_sub(to, from), disc->position, disc->radius);
        if (share <= 1 && (share < hit->share || (share == hit->share && wins_tie(world, slot, hit->slot))))
            *hit = (RayHit){share, slot};
    }
}

RayHit query_raycast(World *world, Vec2 from, Vec2 to, const Filter *filter) {
    RayHit hit = {walls_raycast(world->map, from, to), -1};
    // In pieces, because the circle round a long ray holds most of the world.
    int pieces = 1 + (int)lesser(vec_distance(from, to) / 4, 127);
    for (int piece = 0; piece < pieces && (double)piece / pieces <= hit.share; piece++) {
        Vec2 middle = vec_lerp(from, to, (piece + 0.5) / pieces);
        cast_at_discs(world, query_near(world, middle, vec_distance(from, to) / pieces / 2 + 1e-6, filter),
                      from, to, &hit);
    }
    return hit;
}
