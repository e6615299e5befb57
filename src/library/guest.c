#include "library/guest.h"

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

bool guest_is_open(SparWorld *world) {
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

bool guest_do(SparWorld *world, Work work, void *job) {
    if (!guest_is_open(world)) return false;
    Heap *outer = memory_use(&world->heap);
    void *locale = locale_enter_plain();
    world->is_busy = true;
    bool done = try_work(world, work, job);
    world->is_busy = false;
    locale_leave_plain(locale);
    memory_use(outer);
    return done;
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

void guest_log(const SparWorld *world, const char *lines) {
    Text line = {0};
    for (; world->host.log && *lines; lines = string_next_line(lines)) {
        text_clear(&line);
        text_add_bytes(&line, lines, strcspn(lines, "\n"));
        world->host.log(world->host.context, text_string(&line));
    }
    text_free(&line);
}

AgentRef guest_find(SparWorld *world, SparAgent agent) {
    bool is_ours = agent.world == world->serial;
    AgentRef found = is_ours ? world_find_agent(match_world(world->match), agent.id) : (AgentRef){0};
    if (!found.id)
        guest_fail(world, SPAR_STALE,
                   is_ours    ? "that agent is dead or gone"
                   : agent.id ? "that agent is of another world"
                              : "the handle is of nobody");
    return found;
}
