// What a game tells the fight, and what it asks the scripts.
#include "library/guest.h"
#include "sim/body/turning.h"

_Static_assert((int)SPAR_TABLE == (int)VALUE_TABLE, "as in the core");

#define NO_AGENT ((SparAgent){0})

// A call, with the handles and values of the game that it is yet to be given.
typedef struct {
    GameCall call;
    SparAgent agent;
    bool may_be_nobody;
    const SparValue *value;
    SparValue *result;
} Errand;

static bool is_nobody(SparAgent agent) {
    return agent.id == 0 && agent.world == 0;
}

static bool take_text(SparWorld *world, const SparValue *given, Value *value) {
    if (!given->text) return guest_fail(world, SPAR_MISUSE, "a value's text is NULL");
    double length = given->kind == SPAR_BYTES ? given->number : (double)strlen(given->text);
    if (!(length >= 0 && length <= FILE_SIZE_LIMIT && length == floor(length)))
        return guest_fail(world, SPAR_MISUSE, "a text's length is a whole number of bytes, up to 64 MB");
    *value = (Value){.kind = VALUE_TEXT, .text = given->text, .length = (size_t)length};
    return true;
}

static bool take_value(SparWorld *world, const SparValue *given, Value *value) {
    if (!given) return true;
    if (given->kind == SPAR_TEXT || given->kind == SPAR_BYTES) return take_text(world, given, value);
    if ((unsigned)given->kind >= SPAR_TABLE)
        return guest_fail(world, SPAR_MISUSE, "a value is nil, a boolean, a number, a text or an agent");
    value->kind = (ValueKind)given->kind;
    value->number = given->kind == SPAR_NUMBER || given->kind == SPAR_BOOLEAN ? given->number : 0;
    if (given->kind != SPAR_AGENT || is_nobody(given->agent)) return true;
    value->agent = guest_find(world, given->agent).id;
    return value->agent != 0;
}

static bool check_numbers(SparWorld *world, const GameCall *call) {
    bool are_numbers = !isnan(call->value.number);
    for (int i = 0; i < COUNT_OF(call->numbers); i++)
        are_numbers &= isfinite(call->numbers[i]) != 0;
    return are_numbers || guest_fail(world, SPAR_MISUSE, "a number is NaN or infinite");
}

static bool conclude(SparWorld *world, CallResult done, const Value *value, SparValue *result) {
    if (done == CALL_REFUSED) return guest_fail(world, SPAR_REFUSED, world->fault.message);
    if (done == CALL_STOPPED && !match_options(world->match)->live) {
        world->told.count = 0;
        return guest_halt_with_fault(world);
    }
    if (done != CALL_DONE) return guest_fail_with_fault(world);
    if (!result) return true;
    text_clear(&world->text);
    if (value->kind == VALUE_TEXT) text_add_bytes(&world->text, value->text, value->length);
    double number = value->kind == VALUE_TEXT ? (double)value->length : value->number;
    *result = (SparValue){(SparValueKind)value->kind, number, text_string(&world->text),
                          guest_handle(world, value->agent)};
    return true;
}

static bool carry_out(SparWorld *world, void *job) {
    Errand *errand = job;
    GameCall *call = &errand->call;
    if (!guest_can_go_on(world)) return false;
    if (!errand->may_be_nobody || !is_nobody(errand->agent)) {
        AgentRef agent = guest_find(world, errand->agent);
        if (!agent.id) return false;
        call->agent = agent.id;
        if (call->verb == VERB_POSE && isnan(call->numbers[2]))
            call->numbers[2] = agent_facing(match_world(world->match), agent.slot);
    }
    if (!take_value(world, errand->value, &call->value) || !check_numbers(world, call)) return false;
    if (!call->name) return guest_fail(world, SPAR_MISUSE, "a name, path or piece of code is NULL");
    Value value = {0};
    return conclude(world, hosted_call(world->match, call, &value, &world->fault), &value, errand->result);
}

static bool tell(SparWorld *world, Verb verb, SparAgent agent, const char *name, const SparValue *value) {
    bool may_be_nobody = verb == VERB_SET || verb == VERB_EMIT;
    return guest_do(world, carry_out,
                    &(Errand){{.verb = verb, .name = name}, agent, may_be_nobody, value, NULL});
}

SparAgent spar_spawn(SparWorld *world, const char *robot, const char *team, double x, double y) {
    SparValue result = {0}, given = {.kind = team && *team ? SPAR_TEXT : SPAR_NIL, .text = team};
    guest_do(
        world, carry_out,
        &(Errand){{.verb = VERB_SPAWN, .name = robot, .numbers = {x, y}}, NO_AGENT, true, &given, &result});
    return result.agent;
}

bool spar_remove(SparWorld *world, SparAgent agent) {
    return tell(world, VERB_REMOVE, agent, "", NULL);
}

bool spar_set_host_moved(SparWorld *world, SparAgent agent, bool host_moved) {
    return tell(world, VERB_HOST_MOVED, agent, "", &(SparValue){.kind = SPAR_BOOLEAN, .number = host_moved});
}

bool spar_set_host_judged(SparWorld *world, SparAgent agent, bool host_judged) {
    return tell(world, VERB_HOST_JUDGED, agent, "",
                &(SparValue){.kind = SPAR_BOOLEAN, .number = host_judged});
}

bool spar_set_pose(SparWorld *world, SparAgent agent, double x, double y, double facing) {
    return guest_do(
        world, carry_out,
        &(Errand){.call = {.verb = VERB_POSE, .name = "", .numbers = {x, y, facing}}, .agent = agent});
}

bool spar_act(SparWorld *world, SparAgent agent, const char *action, SparAgent target) {
    return tell(world, VERB_ACT, agent, action, &(SparValue){.kind = SPAR_AGENT, .agent = target});
}

bool spar_report_hit(SparWorld *world, SparAgent attacker, SparAgent victim, const char *action) {
    return tell(world, VERB_HIT, attacker, action ? action : "",
                &(SparValue){.kind = SPAR_AGENT, .agent = victim});
}

bool spar_damage(SparWorld *world, SparAgent agent, double amount, SparAgent source) {
    SparValue given = {.kind = SPAR_AGENT, .agent = source};
    return guest_do(
        world, carry_out,
        &(Errand){{.verb = VERB_DAMAGE, .name = "", .numbers = {amount}}, agent, false, &given, NULL});
}

bool spar_set(SparWorld *world, SparAgent agent, const char *path, const SparValue *value) {
    return tell(world, VERB_SET, agent, path, value);
}

bool spar_emit(SparWorld *world, SparAgent agent, const char *kind, const SparValue *value) {
    return tell(world, VERB_EMIT, agent, kind, value);
}

static bool give(bool succeeded, const SparValue *found, SparValue *wanted) {
    if (wanted) *wanted = succeeded ? *found : (SparValue){.text = ""};
    return succeeded;
}

bool spar_run_lua(SparWorld *world, SparAgent it, const char *code, const SparValue *value,
                  SparValue *result) {
    SparValue found = {0};
    return give(
        guest_do(world, carry_out, &(Errand){{.verb = VERB_RUN, .name = code}, it, true, value, &found}),
        &found, result);
}

typedef struct {
    GameQuestion question;
    SparAgent agent;
    int index; // of the event
    SparValue answer;
} Asking;

static bool ask(SparWorld *world, void *job) {
    Asking *asking = job;
    GameQuestion *question = &asking->question;
    if (!guest_can_go_on(world)) return false;
    if (!question->path) return guest_fail(world, SPAR_MISUSE, "the path is NULL");
    if (question->is_of_event) {
        if (asking->index < 0 || asking->index >= world->told.count)
            return guest_fail(world, SPAR_STALE, "the last step had no event with that index");
        question->report = world->told.items[asking->index].event.report;
        question->action = world->told.items[asking->index].event.action;
    } else if (!is_nobody(asking->agent)) {
        question->agent = guest_find(world, asking->agent).id;
        if (!question->agent) return false;
    }
    Value value = {0};
    return conclude(world, hosted_ask(world->match, question, &value, &world->fault), &value,
                    &asking->answer);
}

bool spar_get(SparWorld *world, SparAgent agent, const char *path, SparValue *value) {
    Asking asking = {.question.path = path, .agent = agent};
    return give(guest_do(world, ask, &asking), &asking.answer, value);
}

bool spar_get_detail(SparWorld *world, int index, const char *path, SparValue *value) {
    Asking asking = {.question = {.path = path, .is_of_event = true}, .index = index};
    return give(guest_do(world, ask, &asking), &asking.answer, value);
}
