// The console's reading lines and conditions, traced thoughts, and the notes behind the Brain panel.
#include "fight.h"

#include "match/recording/replay.h"
#include "workbench/console.h"

static const char MAIN[] =
    "local spar = require 'spar'\n"
    "return spar.scenario { name = 's', script = function(world)\n"
    "  world:spawn(spar.robot { name = 'counter', brain = require 'brain' })\n"
    "  world:wait(1) print('a second') world:emit('bell', { pitch = 3 }) world:wait(1e6)\n"
    "end }\n";

#define BRAIN(first, rest)                                                                                   \
    "local function count(agent, world)\n"                                                                   \
    "  local before = agent.memory.n or 0\n"                                                                 \
    "  agent.memory.n, agent.memory.at = before + 1, world.tick\n"                                           \
    "end\n"                                                                                                  \
    "function is_ripe(agent) local n = agent.memory.n return n and n >= 10 end\n"                            \
    "function bump(agent) agent.memory.n = 0 end\n"                                                          \
    "local function bye(_, _, reason) print('bye', reason) end\n"                                            \
    "return require('spar.machine').brain { name = 'b', initial = 'green', interval = 0.1, states = {\n"     \
    "  green = { think = count, transitions = { { to = '" first "', when = is_ripe } } },\n"                 \
    "  " first " = { think = count, exit = bye }, " rest " } }\n"

static void begin(Fight *fight, int ticks) {
    fight_write(fight, "brain.lua", BRAIN("ripe", ""));
    fight_start(fight, MAIN, 0);
    fight_run(fight, ticks);
}

static const char *says(Fight *fight, const char *line) {
    text_clear(&fight->live.transcript);
    console_run(&fight->live, line, 1);
    return string_next_line(fight->live.transcript.bytes);
}

static bool branches(Fight *fight, const char *line) {
    fight_run(fight, 200 - (int)fight_tick(fight));
    live_seek(&fight->live, 100);
    if (*says(fight, line) == '!') fail_msg("%s", fight->live.transcript.bytes);
    return match_last_tick(fight->live.match) < 200;
}

FIGHT_TEST(a_line_that_only_reads_does_not_branch_the_fight) {
    static const char *const READING[] = {
        "it.memory",
        "it.personality.cunning, it.traits, it.robot.body.speed ~= 3",
        "#world:near(it.x, it.y, 5, { team = it.team })",
        "require('spar.machine').path(it), tree.path(it)",
        "is_ripe(agent(1)), ('%d'):format(world.tick)",
        "for key, value in pairs(it.memory) do local a, b = key, value print(a) end",
        "print('a = b')"};
    static const char *const WRITING[] = {"it.memory.x = 1",
                                          "x = 1",
                                          "bump(it)",
                                          "it:heal(1)",
                                          "pcall(it.stop, it)",
                                          "table.insert(it.memory, 1)",
                                          "rawset(it.memory, 'k', 1)",
                                          "function f() end",
                                          "({ f = function() world.memory.k = 1 end }).f()",
                                          "coroutine.wrap(bump)(it)",
                                          "it.robot.brain.think(it, world, 'interval')",
                                          "require('spar.machine').leave(it)",
                                          "world:emit('bell')"};
    begin(fight, 0);
    for (int i = 0; i < COUNT_OF(READING); i++)
        if (branches(fight, READING[i])) fail_msg("%s", READING[i]);
    assert_string_equal(fight->live.transcript.bytes, "> print('a = b')\n= a = b\n");
    for (int i = 0; i < COUNT_OF(WRITING); i++)
        if (!branches(fight, WRITING[i])) fail_msg("%s", WRITING[i]);
}

FIGHT_TEST(a_condition_pauses_on_the_tick_that_a_search_of_the_past_finds) {
    begin(fight, 1);
    says(fight, "pause when it.memory.n >= 7");
    while (!fight->live.wants_pause) {
        fight_run(fight, 1);
        console_check_condition(&fight->live, true);
    }
    Tick paused = fight_tick(fight);
    assert_string_equal(says(fight, "it.memory.n, world.tick - it.memory.at"), "= 7, 1\n");
    fight->live.wants_pause = false;
    for (int i = 0; i < 100; i++, console_check_condition(&fight->live, true))
        fight_run(fight, 1);
    assert_false(fight->live.wants_pause);
    uint64_t hash = match_hash(fight->live.match);
    assert_contains(says(fight, "find when it.helth < 5"), "did you mean 'health'");
    assert_true(match_hash(fight->live.match) == hash);
    assert_contains(says(fight, "find when it.memory.n >= 7"), "first holds");
    assert_int_equal(fight_tick(fight), paused);
    assert_int_equal(match_last_tick(fight->live.match), paused + 100);
}

FIGHT_TEST(a_condition_that_fails_for_one_reason_and_then_another_tells_both) {
    begin(fight, 1);
    assert_contains(says(fight, "pause when agent(2).helth < 1"), "there is no agent 2 now");
    says(fight, "world:spawn(it.robot)");
    for (int i = 0; i < 3; i++)
        console_check_condition(&fight->live, true);
    const char *told = strstr(fight->live.transcript.bytes, "did you mean 'health'");
    assert_true(told && !strstr(told + 1, "did you mean"));
}

FIGHT_TEST(in_a_crowd_a_picture_lapses_and_can_still_be_asked_for) {
    Text json = {0};
    begin(fight, 10);
    says(fight, "for x = 1, 200 do world:spawn(spar.robot { name = 'extra' }, { x = x }) end");
    fight_run(fight, 100);
    for (Tick tick = 0; tick < 100; tick++)
        for (int i = 0; i < trace_at(&fight->live.trace, tick)->notes.all.count; i++)
            if (trace_at(&fight->live.trace, tick)->notes.all.items[i].kind == NOTE_BRAIN) {
                text_clear(&json);
                text_add(&json, notes_json(&trace_at(&fight->live.trace, tick)->notes, i));
            }
    assert_string_equal(json.bytes, "{\"has_lapsed\":true}");
    fight_ask(fight, "brain", 1, &json);
    assert_contains(json.bytes, "running\\u0009ripe");
    text_free(&json);
}

FIGHT_TEST(a_condition_changes_no_fight_whatever_it_does) {
    begin(fight, 1);
    says(fight, "pause when it:damage(1) and math.random() > 2");
    for (int i = 0; i < 20; i++, console_check_condition(&fight->live, true))
        fight_run(fight, 1);
    assert_string_equal(says(fight, "it.health"), "= 100\n");
}

static void trace(Fight *fight, Tick tick, bool later, Text *json) {
    Data answer = {0};
    Fault fault;
    assert_true(match_ask_thought(fight->live.match, tick, later, 1, &answer, &fault));
    text_clear(json);
    json_write(&answer, json);
    data_free(&answer);
}

FIGHT_TEST(a_past_thought_is_traced_with_the_code_and_the_values_that_it_had) {
    Text json = {0}, expected = {0};
    begin(fight, 40);
    long at = strtol(says(fight, "it.memory.at") + 2, NULL, 10),
         count = strtol(says(fight, "it.memory.n") + 2, NULL, 10);
    fight_run(fight, 100);
    fight_save(fight, "brain.lua", "-- moved\n" BRAIN("ripe", ""));
    uint64_t hash = match_hash(fight->live.match);
    for (int later = 0; later < 2; later++) {
        trace(fight, later ? at - 5 : at + 6, later, &json);
        text_clear(&expected);
        text_format(&expected,
                    "\"line\":3,\"locals\":\"agent\\u0009counter #1\\u000aworld\\u0009the "
                    "world\\u000abefore\\u0009%ld\\u000a\"",
                    count - 1);
        assert_contains(json.bytes, expected.bytes);
        assert_null(strstr(json.bytes, "moved"));
    }
    trace(fight, 0, false, &json);
    assert_string_equal(json.bytes, "{}");
    assert_true(match_hash(fight->live.match) == hash && match_last_tick(fight->live.match) == 140);
    text_free(&json);
    text_free(&expected);
}

FIGHT_TEST(a_trace_follows_a_brain_into_its_coroutine) {
    Text json = {0};
    fight_write(fight, "brain.lua",
                "local plan = coroutine.wrap(function() for round = 1, 1e9 do coroutine.yield() end end)\n"
                "return require('spar').brain { name = 'b', interval = 0, think = function() plan() end }");
    fight_start(fight, MAIN, 0);
    fight_run(fight, 70);
    trace(fight, 65, false, &json);
    assert_contains(json.bytes, "round\\u000965");
    text_free(&json);
}

FIGHT_TEST(a_reload_keeps_a_state_that_is_still_there_and_leaves_one_that_is_not) {
    begin(fight, 100);
    text_clear(&fight->printed);
    fight_save(fight, "brain.lua", BRAIN("ripe", "new = { at_least = 2 }"));
    assert_contains(fight->live.notice.bytes, "b: states.new.at_least none -> 2");
    fight_run(fight, 10);
    assert_string_equal(says(fight, "it.state"), "= \"ripe\"\n");
    assert_int_equal(fight->printed.length, 0);
    Text json = {0};
    fight_ask(fight, "brain", 1, &json);
    assert_contains(json.bytes, "ripe, when is_ripe\\u00094\\u0009last");
    text_free(&json);
    fight_save(fight, "brain.lua", BRAIN("red", ""));
    assert_string_equal(fight->printed.bytes, "bye\treloaded\n");
    assert_contains(fight->live.notice.bytes, "b: its states have changed");
    fight_run(fight, 1);
    assert_string_equal(says(fight, "it.state"), "= \"red\"\n");
}

FIGHT_TEST(names_are_completed) {
    static const char *const CASES[][2] = {
        {"it.hea", "[\"head_pitch\",\"head_yaw\",\"heal\",\"health\",\"heard\"]"},
        {"x = 1 + agent(1).memory.", "[\"at\",\"n\"]"},
        {"world:em", "[\"emit\",\"emitter\"]"},
        {"it.robot.body.sp", "[\"speed\"]"},
        {"'a' .. wor", "[\"world\"]"},
        {"nothing.at.", "[]"}};
    Text question = {0}, json = {0};
    begin(fight, 10);
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        text_clear(&question);
        text_format(&question, "completions %s", CASES[i][0]);
        fight_ask(fight, question.bytes, 1, &json);
        assert_contains(json.bytes, CASES[i][1]);
    }
    text_free(&question);
    text_free(&json);
}

static void list_notes(const Trace *trace, Text *out) {
    for (Tick tick = trace->first; tick < trace_end(trace); tick++)
        for (int i = 0; i < trace_at(trace, tick)->notes.all.count; i++)
            text_format(out, "%d %d %s\n", (int)tick, trace_at(trace, tick)->notes.all.items[i].kind,
                        notes_json(&trace_at(trace, tick)->notes, i));
}

FIGHT_TEST(a_recording_has_the_pictures_of_brains_and_the_marks) {
    Text path = {0}, live = {0}, recorded = {0};
    Fault fault;
    text_format(&path, "%s/f.spar", fight->folder);
    fight->record_path = path.bytes;
    begin(fight, 150);
    list_notes(&fight->live.trace, &live);
    assert_contains(text_string(&live), "green → ripe, when is_ripe");
    assert_contains(text_string(&live), "61 2 {\"tick\":60,\"printed\":\"a second\"}");
    assert_contains(text_string(&live), "61 2 {\"tick\":60,\"kind\":\"bell\",\"pitch\":3}");
    live_stop(&fight->live);
    fight->started = false;
    Replay replay = {.recording = recording_open(path.bytes, &fault)};
    assert_true(replay.recording && replay_seek(&replay, 0, &fault));
    while (replay_fill(&replay)) {
    }
    list_notes(&replay.trace, &recorded);
    assert_string_equal(recorded.bytes, live.bytes);
    replay_close(&replay);
    text_free(&path);
    text_free(&live);
    text_free(&recorded);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        fight_test(a_line_that_only_reads_does_not_branch_the_fight),
        fight_test(a_condition_pauses_on_the_tick_that_a_search_of_the_past_finds),
        fight_test(a_condition_that_fails_for_one_reason_and_then_another_tells_both),
        fight_test(in_a_crowd_a_picture_lapses_and_can_still_be_asked_for),
        fight_test(a_condition_changes_no_fight_whatever_it_does),
        fight_test(a_past_thought_is_traced_with_the_code_and_the_values_that_it_had),
        fight_test(a_trace_follows_a_brain_into_its_coroutine),
        fight_test(a_reload_keeps_a_state_that_is_still_there_and_leaves_one_that_is_not),
        fight_test(names_are_completed),
        fight_test(a_recording_has_the_pictures_of_brains_and_the_marks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
