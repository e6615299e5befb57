#include "lab/analysis/divergence.h"

// An edit to a mass or a damage may alter many fights and no decision in them.
enum { SEEDS_TRIED = 10 };

// What an agent's brain has settled on, and what it has decided in this tick.
typedef struct {
    uint32_t id, target;
    char state[LABEL_SIZE];
    bool walking;
    Vec2 goal;
    Text decided;
} Resolve;

typedef struct {
    Match *match;
    bool over;
    LIST(Resolve) resolves; // by slot
} Side;

static Text *next_clause(Resolve *resolve) {
    text_add(&resolve->decided, resolve->decided.length > 0 ? ", " : "");
    return &resolve->decided;
}

// A goal that only creeps along with a moving body is no new decision.
static void note_resolve(const World *world, int slot, Resolve *resolve) {
    const Agent *agent = agent_at(world, slot);
    const Steering *steering = steering_at(world, slot);
    if (resolve->id != agent->id) *resolve = (Resolve){.id = agent->id, .decided = resolve->decided};
    if (agent->target.id && agent->target.id != resolve->target)
        text_format(next_clause(resolve), "targets #%u", agent->target.id);
    if (*agent->state && strcmp(agent->state, resolve->state) != 0)
        text_format(next_clause(resolve), "turns to '%s'", agent->state);
    bool walking = steering->mode == STEER_TO_POINT;
    if (walking && (!resolve->walking || vec_distance(steering->goal, resolve->goal) >= 1))
        text_format(next_clause(resolve), "walks to (%.0f, %.0f)", floor(steering->goal.x + 0.5),
                    floor(steering->goal.y + 0.5));
    resolve->target = agent->target.id;
    memcpy(resolve->state, agent->state, sizeof resolve->state);
    resolve->walking = walking;
    resolve->goal = steering->goal;
}

static void observe(void *context, const World *world) {
    Side *side = context;
    LIST_RESIZE(side->resolves, world->agents.count);
    for (int i = 0; i < world->roster.count; i++)
        note_resolve(world, world->roster.items[i], &side->resolves.items[world->roster.items[i]]);
    for (int i = 0; i < world->events.count; i++) {
        const Event *event = &world->events.items[i];
        if (event->kind != EVENT_ACTION) continue;
        Text *clause = next_clause(&side->resolves.items[event->agent.slot]);
        text_format(clause, "starts %s", world->action_specs.items[event->action].name.text);
        if (event->target.id) text_format(clause, " at #%u", event->target.id);
    }
}

// NULL if the agent is not in this version's fight.
static const Resolve *find_resolve(const Side *side, int likely_slot, uint32_t id) {
    if (likely_slot < side->resolves.count && side->resolves.items[likely_slot].id == id)
        return &side->resolves.items[likely_slot];
    for (int slot = 0; slot < side->resolves.count; slot++)
        if (side->resolves.items[slot].id == id) return &side->resolves.items[slot];
    return NULL;
}

// Keeps the agent of lowest id among those that have decided something in version `own` and not in the other.
static void compare_decisions(const Side sides[2], int own, Divergence *found) {
    for (int slot = 0; slot < sides[own].resolves.count; slot++) {
        const Resolve *resolve = &sides[own].resolves.items[slot];
        if (resolve->decided.length == 0 || (found->agent && found->agent <= resolve->id)) continue;
        const Resolve *other = find_resolve(&sides[1 - own], slot, resolve->id);
        if (other && text_equal(&resolve->decided, &other->decided)) continue;
        found->agent = resolve->id;
        found->robot = robot_at(match_world(sides[own].match), slot)->name;
        text_copy(&found->choices[own], &resolve->decided);
        text_clear(&found->choices[1 - own]);
        text_add(&found->choices[1 - own], sides[1 - own].over ? "does nothing, since the fight is over"
                                           : !other            ? "is not there"
                                           : other->decided.length > 0 ? other->decided.bytes
                                                                       : "decides nothing new");
    }
}

// Steps both fights together, until a decision differs. One that is over decides nothing more.
static void follow(Side sides[2], Divergence *found) {
    Fault fault;
    for (Tick tick = 0; !(sides[0].over && sides[1].over) && !found->agent; tick++) {
        for (int i = 0; i < 2; i++) {
            for (int slot = 0; slot < sides[i].resolves.count; slot++)
                text_clear(&sides[i].resolves.items[slot].decided);
            sides[i].over = sides[i].over || match_step(sides[i].match, &fault) != MATCH_RUNNING;
        }
        for (int i = 0; i < 2; i++)
            compare_decisions(sides, i, found);
        if (found->agent || (!found->found && match_hash(sides[0].match) != match_hash(sides[1].match))) {
            found->found = true;
            found->tick = tick;
        }
    }
}

static void try_seed(Runner runners[2], Divergence *found) {
    Side sides[2] = {{0}};
    for (int i = 0; i < 2; i++) {
        MatchOptions options = runner_match_options(&runners[i], found->seed);
        options.observe = observe;
        options.observer = &sides[i];
        Fault fault;
        sides[i].match = match_create(&options, &fault);
    }
    if (sides[0].match && sides[1].match) follow(sides, found);
    for (int i = 0; i < 2; i++) {
        match_destroy(sides[i].match);
        for (int slot = 0; slot < sides[i].resolves.count; slot++)
            text_free(&sides[i].resolves.items[slot].decided);
        LIST_FREE(sides[i].resolves);
    }
}

void divergence_find(Divergence *divergence, Runner runners[2], const Row *before, const Row *after,
                     int seeds) {
    for (int i = 0, tried = 0; i < seeds && tried < SEEDS_TRIED && !divergence->agent; i++) {
        if (!before[i].ok || !after[i].ok || rows_end_alike(&before[i], &after[i])) continue;
        Divergence found = {.seed = before[i].seed};
        try_seed(runners, &found);
        if (tried++ == 0 || found.agent) *divergence = found;
    }
}

void divergence_free(Divergence *divergence) {
    text_free(&divergence->choices[0]);
    text_free(&divergence->choices[1]);
}
