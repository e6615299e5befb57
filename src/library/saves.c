// A world or an agent as bytes, and back again.
#include <stdio.h>

#include "library/calls.h"
#include "library/recordings.h"
#include "match/save.h"

static bool serialize(SparWorld *world, void *job) {
    const SparAgent *agent = job;
    if (!guest_can_go_on(world)) return false;
    uint32_t id = is_nobody(*agent) ? 0 : guest_find(world, *agent).id;
    if (!id && !is_nobody(*agent)) return false;
    return calls_conclude(world, hosted_serialize(world->match, id, &world->bytes, &world->fault), NULL,
                          NULL);
}

const void *spar_serialize(SparWorld *world, SparAgent agent, size_t *size) {
    bool done = guest_do(world, serialize, &agent);
    if (size) *size = done ? (size_t)world->bytes.length : 0;
    return done ? world->bytes.bytes : NULL;
}

typedef struct {
    const void *bytes;
    size_t size;
    Save save;
    SparAgent agent;
} Loading;

static bool refuse(SparWorld *world, bool says_what) {
    Fault cause = world->fault;
    if (says_what)
        snprintf(world->fault.message, sizeof cause.message, "cannot load the save: %.4000s", cause.message);
    guest_fail_with_fault(world);
    world->error.kind = SPAR_BAD_SAVE;
    return false;
}

static bool read_save(SparWorld *world, void *job) {
    Loading *loading = job;
    if (!loading->bytes) return guest_fail(world, SPAR_MISUSE, "the bytes are NULL");
    return save_read(loading->bytes, loading->size, &loading->save, &world->fault) || refuse(world, false);
}

static bool add_agent(SparWorld *world, void *job) {
    Loading *loading = job;
    if (!guest_can_go_on(world)) return false;
    Value agent = {0};
    GameCall call = {.verb = VERB_IMPORT, .name = "", .value = loading->save.data};
    CallResult done = hosted_call(world->match, &call, &agent, &world->fault);
    loading->agent = guest_handle(world, agent.agent);
    return done == CALL_FAILED ? refuse(world, true) : calls_conclude(world, done, NULL, NULL);
}

// A recording that has no step yet is not worth a file of its own.
static void replace_match(SparWorld *world, Match *match) {
    if (world->match && match_world(world->match)->tick == 0 && world->recordings == 1) world->recordings = 0;
    recordings_end(world);
    guest_start_afresh(world);
    match_destroy(world->match);
    world->match = match;
    world->told.count = 0;
    if (!recordings_begin(world)) guest_warn(world, &world->fault);
}

// The save goes into a match of its own, so one that fails has changed nothing.
static bool replace_world(SparWorld *world, void *job) {
    const Loading *loading = job;
    Text bytes = {0};
    text_add_bytes(&bytes, loading->bytes, loading->size);
    MatchOptions options = world->options;
    options.save = &bytes;
    Eras eras = world->eras;
    world->eras = (Eras){0};
    guest_begin_era(world, 0);
    Match *match = match_create(&options, &world->fault);
    Eras unwanted = match ? eras : world->eras;
    if (match)
        replace_match(world, match);
    else
        world->eras = eras;
    LIST_FREE(unwanted);
    text_free(&bytes);
    return match || refuse(world, true);
}

bool spar_deserialize(SparWorld *world, const void *bytes, size_t size, SparAgent *agent) {
    Loading loading = {.bytes = bytes, .size = size};
    bool done = guest_enter(world, read_save, &loading) &&
                (loading.save.is_of_agent ? guest_do(world, add_agent, &loading)
                                          : guest_enter(world, replace_world, &loading));
    if (agent) *agent = loading.agent;
    return done;
}
