#include "library/calls.h"

#include "library/values.h"
#include "sim/body/turning.h"

#define NO_AGENT ((SparAgent){0})

// A call, with the handles and values of the game that it is yet to be given.
typedef struct {
    GameCall call;
    SparAgent agent;
    bool may_be_nobody;
    const SparValue *value;
    SparValue *result;
} Errand;

static bool check_numbers(SparWorld *world, const GameCall *call) {
    bool are_numbers = true;
    for (int i = 0; i < COUNT_OF(call->numbers); i++)
        are_numbers &= isfinite(call->numbers[i]) != 0;
    return are_numbers || guest_fail(world, SPAR_MISUSE, "a number is NaN or infinite");
}

bool calls_conclude(SparWorld *world, CallResult done, const Value *value, SparValue *result) {
    if (done == CALL_REFUSED) return guest_fail(world, SPAR_REFUSED, world->fault.message);
    if (done == CALL_STOPPED && !match_options(world->match)->live) {
        world->told.count = 0;
        return guest_halt_with_fault(world);
    }
    if (done != CALL_DONE) return guest_fail_with_fault(world);
    if (result) *result = values_give(world, value);
    return true;
}

// A poison may outlast the poisoner.
static bool take_value(SparWorld *world, Errand *errand) {
    GameCall *call = &errand->call;
    if (call->verb != VERB_DAMAGE || is_nobody(errand->value->agent))
        return values_take(world, errand->value, &call->value);
    call->value = (Value){.kind = VALUE_AGENT, .agent = guest_find_attacker(world, errand->value->agent).id};
    return call->value.agent != 0;
}

static bool carry_out(SparWorld *world, void *job) {
    Errand *errand = job;
    GameCall *call = &errand->call;
    if (!guest_can_go_on(world)) return false;
    if (!errand->may_be_nobody || !is_nobody(errand->agent)) {
        AgentRef agent = (call->verb == VERB_HIT ? guest_find_attacker : guest_find)(world, errand->agent);
        if (!agent.id) return false;
        call->agent = agent.id;
        if (call->verb == VERB_POSE && isnan(call->numbers[2]))
            call->numbers[2] = agent_facing(match_world(world->match), agent.slot);
    }
    if (!take_value(world, errand) || !check_numbers(world, call)) return false;
    if (!call->name) return guest_fail(world, SPAR_MISUSE, "a name, path or piece of code is NULL");
    Value value = {0};
    return calls_conclude(world, hosted_call(world->match, call, &value, &world->fault), &value,
                          errand->result);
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

bool spar_preload(SparWorld *world, const char *robot) {
    return guest_do(world, carry_out,
                    &(Errand){.call = {.verb = VERB_PRELOAD, .name = robot}, .may_be_nobody = true});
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

bool spar_set_height(SparWorld *world, SparAgent agent, double height) {
    return guest_do(
        world, carry_out,
        &(Errand){.call = {.verb = VERB_HEIGHT, .name = "", .numbers = {height}}, .agent = agent});
}

static bool tell_world(SparWorld *world, GameCall call, bool flag) {
    call.name = "";
    return guest_do(
        world, carry_out,
        &(Errand){call, NO_AGENT, true, &(SparValue){.kind = SPAR_BOOLEAN, .number = flag}, NULL});
}

bool spar_set_cell(SparWorld *world, int column, int row, bool solid) {
    return tell_world(world, (GameCall){.verb = VERB_CELL, .numbers = {column, row}}, solid);
}

bool spar_end_shot(SparWorld *world, uint32_t id) {
    return tell_world(world, (GameCall){.verb = VERB_END_SHOT, .numbers = {id}}, false);
}

bool spar_end_hazard(SparWorld *world, uint32_t id) {
    return tell_world(world, (GameCall){.verb = VERB_END_HAZARD, .numbers = {id}}, false);
}

bool spar_end_phase(SparWorld *world, SparAgent agent) {
    return tell(world, VERB_END_PHASE, agent, "", NULL);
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
    if (!question->path) return guest_fail(world, SPAR_MISUSE, "the path is NULL");
    if (question->kind == QUESTION_DETAIL) {
        if (asking->index < 0 || asking->index >= world->told.count)
            return guest_fail(world, SPAR_STALE, "the last step had no event with that index");
        question->event = &world->told.items[asking->index].event;
    } else if (!is_nobody(asking->agent)) {
        question->agent = guest_find(world, asking->agent).id;
        if (!question->agent) return false;
    }
    Value value = {0};
    return calls_conclude(world, hosted_ask(world->match, question, &value, &world->fault), &value,
                          &asking->answer);
}

bool spar_get(SparWorld *world, SparAgent agent, const char *path, SparValue *value) {
    Asking asking = {.question.path = path, .agent = agent};
    return give(guest_do(world, ask, &asking), &asking.answer, value);
}

bool spar_get_detail(SparWorld *world, int index, const char *path, SparValue *value) {
    Asking asking = {.question = {.kind = QUESTION_DETAIL, .path = path}, .index = index};
    return give(guest_do(world, ask, &asking), &asking.answer, value);
}

static bool open_table(SparWorld *world, void *table) {
    Value entries = {0};
    CallResult done =
        hosted_ask(world->match, &(GameQuestion){.kind = QUESTION_ENTRIES}, &entries, &world->fault);
    if (done == CALL_DONE) *(SparValue *)table = values_give_table(world, &entries);
    return calls_conclude(world, done, NULL, NULL);
}

const SparEntry *spar_get_entries(SparWorld *world, const SparValue *table, int *count) {
    SparValue opened = table ? *table : (SparValue){0};
    if (values_is_unopened(&opened)) guest_do(world, open_table, &opened);
    return values_entries(&opened, count ? count : &(int){0});
}
