#include "library/guest.h"

#include <stdatomic.h>

bool guest_fail(SparWorld *world, SparErrorKind kind, const char *message) {
    world->error.kind = kind;
    world->error.line = 0;
    world->error.file[0] = '\0';
    string_copy(world->error.message, sizeof world->error.message, message);
    return false;
}

static SparErrorKind kind_of(const Fault *fault) {
    if (string_starts_with(fault->message, "time limit") ||
        string_starts_with(fault->message, "endless loop"))
        return SPAR_TIME_LIMIT;
    if (string_starts_with(fault->message, "memory limit")) return SPAR_MEMORY_LIMIT;
    return fault->in_command_line ? SPAR_MISUSE : SPAR_SCRIPT_ERROR;
}

bool guest_fail_with_fault(SparWorld *world) {
    Fault *fault = &world->fault;
    // No script made the call, and the game did.
    if (project_is_internal(&world->project, fault->file))
        fault->file[0] = fault->source[0] = fault->trace[0] = '\0';
    fault->line = *fault->file ? fault->line : 0;
    Text message = {0};
    fault_describe(fault, &message);
    message.bytes[message.length - 1] = '\0';
    guest_fail(world, kind_of(fault), message.bytes);
    world->error.line = fault->line;
    string_copy(world->error.file, sizeof world->error.file, fault->file);
    text_free(&message);
    return false;
}

bool guest_halt_with_fault(SparWorld *world) {
    guest_fail_with_fault(world);
    world->halt = world->error;
    return false;
}

bool guest_can_go_on(SparWorld *world) {
    if (world->halt.kind != SPAR_OK) world->error = world->halt;
    return world->halt.kind == SPAR_OK;
}

static bool can_enter(SparWorld *world) {
    if (!world) return false;
    if (world->is_busy) return guest_fail(world, SPAR_MISUSE, "a callback may not call its own world");
    return world->halt.kind != SPAR_OUT_OF_MEMORY || guest_can_go_on(world);
}

static bool work_and_tell(SparWorld *world, Work work, void *job) {
    bool done = work(world, job);
    guest_log(world, sources_untold(&world->sources));
    return done;
}

// The work is abandoned wherever it was, so nothing that it has touched can be trusted again.
static bool try_work(SparWorld *world, Work work, void *job) {
    jmp_buf escape;
    world->heap.escape = &escape;
    if (setjmp(escape) == 0) return work_and_tell(world, work, job);
    world->watchdog.running = NULL;
    guest_fail(world, SPAR_OUT_OF_MEMORY, "out of memory: the world can now only be closed");
    world->halt = world->error;
    return false;
}

bool guest_enter(SparWorld *world, Work work, void *job) {
    if (!can_enter(world)) return false;
    Heap *outer = memory_use(&world->heap);
    void *locale = locale_enter_plain();
    world->is_busy = true;
    bool done = try_work(world, work, job);
    world->is_busy = false;
    locale_leave_plain(locale);
    memory_use(outer);
    return done;
}

bool guest_is_open(SparWorld *world) {
    if (!can_enter(world)) return false;
    return world->match || (guest_can_go_on(world) && guest_enter(world, world->start, NULL));
}

bool guest_do(SparWorld *world, Work work, void *job) {
    return guest_is_open(world) && guest_enter(world, work, job);
}

static const World *present_fight(const SparWorld *world) {
    return world->answering.fight ? world->answering.fight : match_world(world->match);
}

const World *guest_fight(SparWorld *world) {
    return world && (world->answering.fight || guest_is_open(world)) ? present_fight(world) : NULL;
}

const SparError *spar_last_error(const SparWorld *world) {
    static const SparError NO_WORLD = {.kind = SPAR_MISUSE, .message = "the world is NULL"};
    return world ? &world->error : &NO_WORLD;
}

bool guest_report(const SparWorld *world, bool succeeded, SparError *error) {
    if (error && !succeeded) *error = *spar_last_error(world);
    if (error && succeeded) {
        error->kind = SPAR_OK;
        error->line = 0;
        error->file[0] = error->message[0] = '\0';
    }
    return succeeded;
}

void guest_start_afresh(SparWorld *world) {
    world->halt.kind = SPAR_OK;
    world->known_mishaps.count = 0;
    for (; world->saved.count > 0; world->saved.count--) {
        snapshot_free(&LIST_LAST(world->saved).snapshot);
        LIST_FREE(LIST_LAST(world->saved).eras);
    }
}

void guest_log(const SparWorld *world, const char *lines) {
    Text line = {0};
    for (; world->host.log && *lines; lines = string_next_line(lines)) {
        text_clear(&line);
        text_add_bytes(&line, lines, strcspn(lines, "\n"));
        world->host.log(world->host.context, text_string(&line));
    }
    text_free(&line);
}

void guest_warn(const SparWorld *world, const Fault *fault) {
    Text warning = {0};
    fault_describe(fault, &warning);
    guest_log(world, warning.bytes);
    text_free(&warning);
}

uint32_t guest_new_mark(void) {
    static atomic_uint last;
    return ++last;
}

void guest_begin_era(SparWorld *world, uint32_t last_id) {
    while (world->eras.count > 0 && LIST_LAST(world->eras).first_id > last_id)
        world->eras.count--;
    LIST_PUSH(world->eras, (Era){last_id + 1, guest_new_mark()});
}

SparAgent guest_handle(const SparWorld *world, uint32_t id) {
    const Era *era = world->eras.items;
    for (int count = world->eras.count; count > 1; count -= count / 2)
        era += era[count / 2].first_id <= id ? count / 2 : 0;
    return (SparAgent){id, id ? era->mark : 0};
}

static bool is_ours(const SparWorld *world, SparAgent agent) {
    return agent.id != 0 && agent.world == guest_handle(world, agent.id).world;
}

AgentRef guest_look_up(const SparWorld *world, SparAgent agent) {
    return is_ours(world, agent) ? world_find_body(present_fight(world), agent.id) : (AgentRef){0};
}

AgentRef guest_find(SparWorld *world, SparAgent agent) {
    AgentRef found = guest_look_up(world, agent);
    if (agent_lives(present_fight(world), found)) return found;
    guest_fail(world, SPAR_STALE,
               is_ours(world, agent) ? "that agent is dead or gone"
               : agent.id            ? "that agent is of another world, or from before a restore or a load"
                                     : "the handle is of nobody");
    return (AgentRef){0};
}

AgentRef guest_find_attacker(SparWorld *world, SparAgent agent) {
    AgentRef found = guest_look_up(world, agent);
    return found.id && agent_at(present_fight(world), found.slot)->host_judged ? found
                                                                               : guest_find(world, agent);
}
