#include "sim/contagion/contagion.h"

#include "base/simd.h"
#include "map/walls.h"
#include "sim/world/queries.h"

// A source looks round when it becomes one, and from then on at least this often.
enum { SCAN_TICKS = 6 };
// Carriers in one band of this many metres look round on the same tick, and in the grid's order. A receiver's
// memory is then fetched once for all of its neighbours.
enum { BAND_METRES = 32 };

// Emitters are numbered apart from agents.
static const uint32_t EMITTER_BIT = 1U << 31U;

typedef struct {
    int pathogen;
    uint32_t id;
    AgentRef agent;
    Vec2 at;
    double strength, range; // its fraction times its level, and how far it carries
    Payload payload;
    bool in_the_open; // no wall is within its range
} Source;

uint32_t emitter_add(World *world, Emitter emitter) {
    emitter.id = EMITTER_BIT | ++world->last_emitter;
    emitter.next_scan = world->clock;
    LIST_PUSH(world->emitters, emitter);
    return emitter.id;
}

static int compare_id(const void *id, const void *emitter) {
    uint32_t wanted = *(const uint32_t *)id, found = ((const Emitter *)emitter)->id;
    return (wanted > found) - (wanted < found);
}

bool emitter_remove(World *world, uint32_t id) {
    Emitter *emitter = LIST_FIND(world->emitters, &id, compare_id);
    if (!emitter || emitter->ends <= world->clock) return false;
    emitter->ends = 0;
    return true;
}

static void forget_old_sources(Carrier *carrier, Recall *recall, uint32_t now, Tick memory) {
    while (carrier->remembered > 0 && now - carrier->oldest_at >= memory) {
        recall->sources[carrier->oldest] = 0;
        carrier->oldest = (uint8_t)((carrier->oldest + 1) % REMEMBERED_SOURCES);
        carrier->oldest_at = recall->dosed_at[carrier->oldest];
        carrier->remembered--;
    }
}

static inline bool recalls(const Recall *recall, uint32_t source) {
    Ints known = {0};
#pragma GCC unroll 8
    for (int i = 0; i < REMEMBERED_SOURCES; i += LANES)
        known |= ints_load(recall->sources + i) == (int32_t)source;
    return ints_mask(known);
}

static void remember(Carrier *carrier, Recall *recall, uint32_t source, uint32_t now) {
    if (carrier->remembered == 0) carrier->oldest_at = now;
    int place = (carrier->oldest + carrier->remembered++) % REMEMBERED_SOURCES;
    recall->sources[place] = source;
    recall->dosed_at[place] = now;
}

static void offer(World *world, const Source *source, AgentRef receiver, Vec2 at) {
    Outbreak *outbreak = outbreak_of(world, source->pathogen);
    double amount = source->strength * carrier_traits(world, source->pathogen, receiver.slot).susceptibility;
    if (amount <= 0 || (!source->in_the_open && !walls_can_see(world->map, source->at, at))) return;
    remember(&outbreak->carriers.items[receiver.slot], &outbreak->recalls.items[receiver.slot], source->id,
             (uint32_t)world->tick);
    Dose dose = {source->pathogen, receiver, source->agent, amount, vec_distance(source->at, at),
                 source->payload};
    if (!source->agent.id) dose.payload.direction = vec_unit(vec_sub(at, source->at), vec(1, 0));
    LIST_PUSH(world->scratch.doses, dose);
}

static inline bool would_take_from(World *world, const Source *source, int slot) {
    const Outbreak *outbreak = outbreak_of(world, source->pathogen);
    Carrier *carrier = carrier_find(world, source->pathogen, slot);
    if (!carrier) carrier = carrier_of(world, source->pathogen, slot);
    Recall *recall = &outbreak->recalls.items[slot];
    forget_old_sources(carrier, recall, (uint32_t)world->tick, outbreak->spec.memory);
    return (carrier->remembered < REMEMBERED_SOURCES) & !recalls(recall, source->id);
}

// The next scan will reach a little further on in the grid than this one.
static void prefetch_receivers(const World *world, const Outbreak *outbreak, int last_entry) {
    const Grid *grid = &world->scratch.grid;
    for (int entry = last_entry + 2; entry < int_min(last_entry + 6, grid->sorted); entry++) {
        int slot = grid->entries.items[entry].slot;
        if (slot >= outbreak->carriers.count) continue;
        __builtin_prefetch(&outbreak->carriers.items[slot]);
        __builtin_prefetch(agent_at(world, slot));
        for (size_t offset = 0; offset < sizeof(Recall); offset += CACHE_LINE)
            __builtin_prefetch((const char *)&outbreak->recalls.items[slot] + offset);
    }
}

// The receivers come in the grid's order, which is the same whenever this tick is run: motion has just built
// it.
static void scan(World *world, Source *source) {
    if (source->range <= 0 || source->strength <= 0) return;
    double range = source->range + 1e-9;
    IntList *near = query_entries(world, source->at, range);
    if (near->count == 0) return;
    const Grid *grid = &world->scratch.grid;
    prefetch_receivers(world, outbreak_of(world, source->pathogen), LIST_LAST(*near));
    int *entries = near->items, within = 0, willing = 0;
    for (int i = 0, count = near->count; i < count; i++) {
        int entry = entries[within] = entries[i];
        within += (vec_distance_squared(grid->places.items[entry], source->at) <= range * range) &
                  (grid->entries.items[entry].id != source->id);
    }
    for (int i = 0; i < within; i++) {
        int entry = entries[willing] = entries[i];
        willing += would_take_from(world, source, grid->entries.items[entry].slot);
    }
    source->in_the_open = willing > 0 && map_room(world->map, source->at) > range;
    for (int i = 0; i < willing; i++) {
        const GridEntry *entry = &grid->entries.items[entries[i]];
        offer(world, source, (AgentRef){entry->slot, entry->id}, grid->places.items[entries[i]]);
    }
}

static void scan_emitters(World *world) {
    int kept = 0;
    for (int i = 0; i < world->emitters.count; i++) {
        Emitter emitter = world->emitters.items[i];
        const PathogenSpec *spec = &outbreak_of(world, emitter.pathogen)->spec;
        if (world->tick >= emitter.ends) continue;
        if (world->tick >= emitter.next_scan) {
            emitter.next_scan = world->tick + SCAN_TICKS;
            double fraction = emitter.fraction < 0 ? spec->fraction : emitter.fraction;
            scan(world, &(Source){.pathogen = emitter.pathogen,
                                  .id = emitter.id,
                                  .at = emitter.at,
                                  .strength = fraction * emitter.level,
                                  .range = spec->range * emitter.virulence,
                                  .payload.value = emitter.payload});
        }
        world->emitters.items[kept++] = emitter;
    }
    world->emitters.count = kept;
}

static Tick next_scan(const World *world, Vec2 at) {
    Tick band = (Tick)((at.y + WORLD_EXTENT) / BAND_METRES);
    return world->tick + SCAN_TICKS - (world->tick + band) % SCAN_TICKS;
}

static void scan_from_carrier(World *world, int pathogen, int index) {
    const PathogenSpec *spec = &outbreak_of(world, pathogen)->spec;
    int slot = world->scratch.grid.entries.items[index].slot;
    Vec2 at = world->scratch.grid.places.items[index];
    Carrier *carrier = carrier_find(world, pathogen, slot);
    carrier->next_scan = next_scan(world, at);
    scan(world, &(Source){.pathogen = pathogen,
                          .id = carrier->id,
                          .agent = {slot, carrier->id},
                          .at = at,
                          .strength = spec->fraction * carrier->level,
                          .range = spec->range * carrier_traits(world, pathogen, slot).virulence,
                          .payload = *payload_of(world, pathogen, slot)});
}

// Lets the levels decay, and marks the entries of those who are due to look round.
static void advance_carriers(World *world, int pathogen, uint64_t *due) {
    const PathogenSpec *spec = &outbreak_of(world, pathogen)->spec;
    double decay = spec->decay / TICKS_PER_SECOND;
    const IntList awake = *world_awake(world);
    for (int i = 0; i < awake.count; i++) {
        int slot = awake.items[i], entry = world->scratch.grid.entry_of.items[slot];
        Carrier *carrier = carrier_find(world, pathogen, slot);
        if (!carrier || carrier->level == 0 || entry == GRID_ABSENT) continue;
        carrier->level = greater(0, carrier->level - decay);
        if (carrier_is_over_threshold(carrier, spec) != carrier->infected)
            carrier_review(world, pathogen, slot, (AgentRef){0});
        due[entry / 64] |= (uint64_t)(carrier->infected & (world->tick >= carrier->next_scan))
                           << (entry % 64);
    }
}

static void spread(World *world, int pathogen) {
    Scratch *scratch = &world->scratch;
    int words = queries_grid(world)->entries.count / 64 + 1;
    LIST_RESIZE(scratch->scanning, words);
    uint64_t *due = memset(scratch->scanning.items, 0, (size_t)words * sizeof *due);
    advance_carriers(world, pathogen, due);
    for (int word = 0; word < words; word++)
        for (uint64_t bits = due[word]; bits; bits &= bits - 1)
            scan_from_carrier(world, pathogen, word * 64 + __builtin_ctzll(bits));
}

// Of one tick's doses the largest brings its payload, and is named as the cause. Where the source stands must
// not settle a tie, or every payload would drift one way.
static void give(World *world, const Dose *dose) {
    if (!agent_lives(world, dose->receiver) || dose->amount == 0) return;
    Carrier *carrier = carrier_find(world, dose->pathogen, dose->receiver.slot);
    carrier->level = clamp(carrier->level + dose->amount, 0, 1);
    bool wins_tie = dose->amount == carrier->largest_dose && dose->source.id < carrier->largest_source.id;
    if (dose->amount <= carrier->largest_dose && !wins_tie) return;
    carrier->largest_dose = dose->amount;
    carrier->largest_source = dose->source;
    if (dose->payload.value != PAYLOAD_NONE)
        *payload_of(world, dose->pathogen, dose->receiver.slot) = dose->payload;
}

static int compare_crossings(const void *a, const void *b) {
    const Dose *first = a, *second = b;
    if (first->pathogen != second->pathogen) return first->pathogen - second->pathogen;
    return (first->receiver.id > second->receiver.id) - (first->receiver.id < second->receiver.id);
}

// Infections are announced in id order.
static void review_receivers(World *world, const Dose *doses, int count) {
    Scratch *scratch = &world->scratch;
    scratch->crossings.count = 0;
    for (int index = 0; index < count; index++) {
        const Dose *dose = &doses[index];
        Carrier *carrier = carrier_find(world, dose->pathogen, dose->receiver.slot);
        double threshold = outbreak_of(world, dose->pathogen)->spec.threshold;
        bool crosses = !carrier->infected && carrier->level >= threshold - LEVEL_TOLERANCE;
        if (crosses && carrier->largest_dose > 0 && agent_lives(world, dose->receiver))
            LIST_PUSH(scratch->crossings, (Dose){.pathogen = dose->pathogen,
                                                 .receiver = dose->receiver,
                                                 .source = carrier->largest_source});
        carrier->largest_dose = 0;
    }
    LIST_SORT(scratch->crossings, compare_crossings);
    for (int i = 0; i < scratch->crossings.count; i++) {
        const Dose *crossing = &scratch->crossings.items[i];
        carrier_review(world, crossing->pathogen, crossing->receiver.slot, crossing->source);
    }
}

void contagion_give_doses(World *world) {
    Scratch *scratch = &world->scratch;
    for (int i = 0; i < scratch->doses.count; i++)
        give(world, &scratch->doses.items[i]);
    review_receivers(world, scratch->doses.items, scratch->doses.count);
    scratch->doses.count = 0;
}

void contagion_advance(World *world) {
    bool has_rule = false;
    world->scratch.doses.count = 0;
    scan_emitters(world);
    for (int pathogen = 0; pathogen < world->outbreaks.count; pathogen++) {
        if (outbreak_of(world, pathogen)->carriers.count > 0) spread(world, pathogen);
        has_rule |= outbreak_of(world, pathogen)->spec.has_rule;
    }
    if (!has_rule) contagion_give_doses(world);
}
