#include "library/functions.h"

#include "library/values.h"

enum { FUNCTION_NAME_MOST = 64, ARGUMENTS_MOST = 250 };

static GameFunction *find(const SparWorld *world, const char *name) {
    for (int i = 0; i < world->functions.count; i++)
        if (strcmp(world->functions.items[i].name.text, name) == 0) return &world->functions.items[i];
    return NULL;
}

static bool define(SparWorld *world, void *job) {
    const GameFunction *function = job;
    if (!*function->name.text || strlen(function->name.text) > FUNCTION_NAME_MOST)
        return guest_fail(world, SPAR_MISUSE, "a function's name is text of 1 to 64 bytes");
    GameFunction *known = find(world, function->name.text);
    if (known)
        *known = *function;
    else
        LIST_PUSH(world->functions, *function);
    // A scenario that could not start without it gets another try.
    if (!world->match) world->halt.kind = SPAR_OK;
    return true;
}

bool spar_define(SparWorld *world, const char *name, SparFunction function, void *context) {
    return guest_enter(world, define, &(GameFunction){name_from(name ? name : ""), function, context});
}

// The list has a gap for each nil.
static int spread(SparWorld *world, const Value *list, SparValue **arguments) {
    SparValue table = values_give_table(world, list);
    int given = 0;
    const SparEntry *entries = values_entries(&table, &given);
    int count = given > 0 ? (int)lesser(entries[given - 1].key.number, ARGUMENTS_MOST) : 0;
    *arguments = memory_new((size_t)(count + 1) * sizeof **arguments);
    LIST_PUSH(world->blocks, *arguments);
    for (int i = 0; i <= count; i++)
        (*arguments)[i].text = "";
    for (int i = 0; i < given && entries[i].key.number <= count; i++)
        (*arguments)[(int)entries[i].key.number - 1] = entries[i].value;
    return count;
}

GameAnswer functions_ask(void *context, const World *fight, const char *name, Value arguments) {
    SparWorld *world = context;
    const GameFunction *function = find(world, name);
    Answering *answering = &world->answering;
    world->was_asked = true;
    if (world->is_trying) return (GameAnswer){.kind = ANSWER_FAILED};
    if (!function || !function->call) return (GameAnswer){.kind = ANSWER_UNDEFINED};
    SparValue *given = NULL;
    int count = spread(world, &arguments, &given);
    text_clear(&answering->results);
    *answering = (Answering){.fight = fight, .results = answering->results};
    function->call(world, function->context, given, count);
    answering->fight = NULL;
    if (answering->ran_out_of_memory) memory_run_out();
    if (!answering->has_failed) value_put(&answering->results, (Value){0});
    GameAnswer answer = {answering->has_failed ? ANSWER_FAILED : ANSWER_GIVEN,
                         value_table(&answering->results)};
    if (answering->has_failed) answer.value.kind = VALUE_TEXT;
    return answer;
}

static bool fail(SparWorld *world, void *message) {
    world->answering.has_failed = true;
    text_clear(&world->answering.results);
    text_add(&world->answering.results, message);
    return true;
}

static bool add_result(SparWorld *world, void *value) {
    Answering *answering = &world->answering;
    if (answering->has_failed) return guest_fail(world, SPAR_MISUSE, "the function has failed already");
    value_put(&answering->results, (Value){.kind = VALUE_NUMBER, .number = ++answering->count});
    return values_put(world, value, &answering->results) || !fail(world, world->error.message);
}

// Running out of memory may not jump over the game's own frames, so it waits until the function has returned.
static bool try_answering(SparWorld *world, Work work, void *job) {
    jmp_buf escape;
    world->heap.escape = &escape;
    if (setjmp(escape) == 0) return work(world, job);
    world->answering.ran_out_of_memory = true;
    return guest_fail(world, SPAR_OUT_OF_MEMORY, "out of memory");
}

static bool while_answering(SparWorld *world, Work work, const void *job) {
    if (!world) return false;
    if (!world->answering.fight)
        return guest_fail(world, SPAR_MISUSE, "no function of the game's is running");
    jmp_buf *outer = world->heap.escape;
    bool done = !world->answering.ran_out_of_memory && try_answering(world, work, (void *)job);
    world->heap.escape = outer;
    return done;
}

bool spar_answer(SparWorld *world, const SparValue *value) {
    return while_answering(world, add_result, value);
}

bool spar_raise(SparWorld *world, const char *message) {
    return while_answering(world, fail, message ? message : "");
}
