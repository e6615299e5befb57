// What a game decides for itself, and what it is told: its functions, time scales, phases, cells and events.
#include "game.h"

static const char POST[] =
    "local spar = require 'spar'\n"
    "spar.action { name = 'poke', startup = 0.5, climax = 0.1, recovery = 0.4, cooldown = 1,\n"
    "  hit = { damage = 10, reach = 2, arc = 90 } }\n"
    "spar.action { name = 'jab', startup = 0.2, climax = 0, hit = { damage = 1, reach = 2, arc = 90 } }\n"
    "spar.action { name = 'burst', startup = 0.2, climax = 0.5,\n"
    "  hit = { damage = 1, reach = 14, every = 0.1, projectile = { speed = 10 } } }\n"
    "spar.action { name = 'shell', startup = 0.5, climax = 0.1, hit = { damage = 7, reach = 1, at = 'target' "
    "} }\n"
    "return spar.robot { name = 'post', body = { health = 100, speed = 3, radius = 0.5, resilience = 99 },\n"
    "  meters = { stamina = { max = 10, regen = 1 } } }\n";

#define THINKER(fields, thought)                                                                             \
    "local spar = require 'spar'\nreturn spar.robot { name = 'thinker', " fields                             \
    "brain = spar.brain { name = 'b', interval = 0.1, think = function(agent, world)\n" thought "\nend } }"

static Game game_with(const char *thinker) {
    return (Game){.paths = {"lua/robots/post.lua", "lua/robots/thinker.lua"}, .texts = {POST, thinker}};
}

// The index of the first, or -1.
static int find_event(SparWorld *world, SparEventKind kind, SparEvent *found) {
    int count = 0;
    const SparEvent *events = spar_get_events(world, &count);
    for (int i = 0; i < count; i++) {
        *found = events[i];
        if (events[i].kind == kind) return i;
    }
    return -1;
}

static int await_event(SparWorld *world, SparEventKind kind, SparEvent *found) {
    for (int tick = 0; tick < 300; tick++) {
        step(world, 1);
        if (find_event(world, kind, found) >= 0) return find_event(world, kind, found);
    }
    fail_msg("no event of kind %d", kind);
    return -1;
}

static int count_events(SparWorld *world, SparEventKind kind, int ticks) {
    int found = 0;
    for (int count = 0; ticks > 0; ticks--) {
        step(world, 1);
        const SparEvent *events = spar_get_events(world, &count);
        for (int i = 0; i < count; i++)
            found += events[i].kind == kind;
    }
    return found;
}

TEST(a_failed_brain_or_hook_is_reported_once_and_the_recording_verifies) {
    Game game =
        game_with(THINKER("on_hit = function() error 'ouch' end, ", "math.random() require 'broken'"));
    game.paths[2] = "lua/broken.lua", game.texts[2] = "error 'oops'";
    char path[] = "/tmp/spar-XXXXXX";
    make_scratch_file(path);
    SparWorld *world = game_open(&game, (SparOptions){.record = path});
    SparAgent bad = spar_spawn(world, "thinker", "red", 1.5, 0),
              post = spar_spawn(world, "post", "blue", 0, 0);
    FAILS(spar_step(world, NULL), SPAR_SCRIPT_ERROR);
    SAYS("oops");
    SparEvent event;
    assert_true(find_event(world, SPAR_EVENT_BREAKDOWN, &event) >= 0 && event.agent.id == bad.id);
    lua_number(world, NOBODY,
               "world:on('hit', function() world.memory.hits = (world.memory.hits or 0) + 1 end)");
    int failures = 0;
    for (int tick = 0; tick < 90; tick++) {
        spar_act(world, post, "jab", bad);
        if (spar_step(world, NULL)) continue;
        failures++;
        SAYS("ouch");
    }
    assert_int_equal(failures, 1);
    assert_near(lua_number(world, NOBODY, "world.memory.hits"), 100 - state_of(world, bad).health, 0);
    assert_true(state_of(world, bad).health < 97);
    game_close(&game);
    assert_true(recording_verifies(path, NULL));
    unlink(path);
}

TEST(a_handle_belongs_to_its_branch) {
    Game game = game_with("");
    SparWorld *world = game_open(&game, (SparOptions){0});
    SparAgent old = spar_spawn(world, "post", "red", 0, 0);
    SparSnapshot fork = spar_save(world);
    SparAgent first = spar_spawn(world, "post", "red", 3, 0);
    SparSnapshot branch = spar_save(world);
    OK(spar_restore(world, fork));
    SparAgent second = spar_spawn(world, "post", "blue", 6, 0);
    assert_int_equal(first.id, second.id);
    FAILS(spar_damage(world, first, 1, NOBODY), SPAR_STALE);
    OK(spar_damage(world, second, 1, old) && spar_restore(world, branch) &&
       spar_damage(world, first, 1, old));
    FAILS(spar_remove(world, second), SPAR_STALE);
    game_close(&game);
}

TEST(a_death_tells_who_died_and_the_dead_still_hit) {
    Game game = game_with("");
    SparWorld *world = game_open(&game, (SparOptions){0});
    SparAgent archer = spar_spawn(world, "post", "red", 0, 0), other = spar_spawn(world, "post", "red", 0, 5);
    SparAgent victim = spar_spawn(world, "post", "blue", 6, 0);
    lua_number(world, other, "it.memory.loot = 7");
    OK(spar_set_host_judged(world, archer, true) && spar_damage(world, other, 999, NOBODY));
    SparEvent event;
    SparValue value;
    int index = await_event(world, SPAR_EVENT_DEATH, &event);
    assert_string_equal(event.name, "post");
    OK(spar_get_detail(world, index, "agent.memory.loot", &value) && value.number == 7);
    OK(spar_get_detail(world, index, "agent.team", &value) && strcmp(value.text, "red") == 0);
    OK(spar_damage(world, archer, 999, NOBODY));
    step(world, 59 * 60);
    OK(spar_report_hit(world, archer, victim, "poke") && spar_damage(world, victim, 1, archer));
    assert_near(state_of(world, victim).health, 89, 0);
    step(world, 2 * 60);
    FAILS(spar_report_hit(world, archer, victim, "poke"), SPAR_STALE);
    game_close(&game);
}

TEST(shots_and_hazards_have_ids_and_can_be_ended) {
    Game game = game_with("");
    SparWorld *world = game_open(&game, (SparOptions){0});
    SparAgent gunner = spar_spawn(world, "post", "red", 0, 0),
              victim = spar_spawn(world, "post", "blue", 9, 0);
    SparEvent event;
    OK(spar_act(world, gunner, "burst", victim));
    uint32_t id = spar_event_id(world, await_event(world, SPAR_EVENT_SHOT_START, &event));
    int count = 0;
    const SparAttack *attacks = spar_get_attacks(world, &count);
    assert_true(count == 1 && attacks[0].is_shot && id != 0 && spar_attack_id(world, 0) == id);
    OK(spar_end_shot(world, id));
    FAILS(spar_end_shot(world, id), SPAR_REFUSED);
    assert_int_equal(spar_event_id(world, await_event(world, SPAR_EVENT_SHOT_END, &event)), id);
    assert_string_equal(event.name, "removed");
    await_event(world, SPAR_EVENT_SHOT_END, &event);
    assert_true(strcmp(event.name, "hit") == 0 && event.target.id == victim.id && event.x > 8);
    assert_int_equal(count_events(world, SPAR_EVENT_SHOT_END, 120), 3);
    for (int ends = 0; ends < 2; ends++) {
        OK(spar_act(world, gunner, "shell", victim));
        id = spar_event_id(world, await_event(world, SPAR_EVENT_HAZARD_START, &event));
        assert_near(event.x, 9, 1e-9);
        if (ends) OK(spar_end_hazard(world, id));
        assert_int_equal(spar_event_id(world, await_event(world, SPAR_EVENT_HAZARD_END, &event)), id);
        assert_string_equal(event.name, ends ? "removed" : "finished");
        assert_int_equal(count_events(world, SPAR_EVENT_HAZARD_END, 60), 0);
    }
    assert_near(state_of(world, victim).health, 100 - 4 - 7, 0);
    lua_number(world, gunner, "it.state = 'cross' it:add_overlay(require('spar').overlay { name = 'hot' })");
    await_event(world, SPAR_EVENT_STATE, &event);
    assert_string_equal(event.name, "cross");
    assert_true(find_event(world, SPAR_EVENT_OVERLAY, &event) >= 0 && strcmp(event.name, "hot") == 0 &&
                event.amount == 1);
    game_close(&game);
}

TEST(an_animation_ends_each_phase_and_the_blow_still_falls) {
    Game game = game_with("");
    SparWorld *world = game_open(&game, (SparOptions){0});
    SparAgent post = spar_spawn(world, "post", "red", 0, 0),
              victim = spar_spawn(world, "post", "blue", 1.5, 0);
    FAILS(spar_end_phase(world, post), SPAR_REFUSED);
    OK(spar_act(world, post, "poke", victim));
    const double left[] = {0.5, 0.4, 0};
    for (int i = 0; i < 3; i++) {
        OK(spar_end_phase(world, post));
        assert_int_equal(state_of(world, post).phase, (SPAR_CLIMAX + i) % SPAR_STUNNED);
        assert_near(state_of(world, post).time_left, left[i], 1e-9);
    }
    assert_near(state_of(world, victim).health, 90, 0);
    step(world, 1);
    int count = 0;
    char phases[100] = "";
    for (const SparEvent *event = spar_get_events(world, &count); count > 0; count--, event++)
        if (event->kind == SPAR_EVENT_ACTION_PHASE)
            snprintf(phases + strlen(phases), sizeof phases - strlen(phases), "%.9s ", event->name);
    assert_string_equal(phases, "startup climax recovery idle ");
    game_close(&game);
}

static const double SCALES[] = {0.25, 0.7, 1, 2, 3.5};

// After 60 / scale ticks, each has done what it does in a second.
TEST(a_time_scale_scales_actions_cooldowns_meters_walking_and_thinking) {
    for (int i = 0; i < COUNT_OF(SCALES); i++) {
        Game game = game_with(THINKER("", "agent.memory.thoughts = (agent.memory.thoughts or 0) + 1"));
        SparWorld *world = game_open(&game, (SparOptions){0});
        SparAgent post = spar_spawn(world, "post", "red", 0, 0),
                  victim = spar_spawn(world, "post", "blue", 1.5, 0);
        SparAgent walker = spar_spawn(world, "post", "red", 0, 9),
                  thinker = spar_spawn(world, "thinker", NULL, 0, 20);
        SparAgent gunner = spar_spawn(world, "post", "red", 0, 30);
        lua_number(world, walker, "it:walk(1, 0) it:set_meter('stamina', 0)");
        OK(spar_act(world, post, "poke", victim) && spar_act(world, gunner, "burst", NOBODY));
        for (uint32_t id = 1; id <= 5; id++)
            set_time_scale(world, spar_handle(world, id), SCALES[i]);
        int ticks = (int)(84 / SCALES[i] + 0.5);
        assert_int_equal(count_events(world, SPAR_EVENT_SHOT_START, ticks), 5);
        assert_near(state_of(world, victim).health, 90, 0);
        assert_near(state_of(world, walker).x, 3 * 1.4, 1e-6);
        assert_near(lua_number(world, walker, "it:meter 'stamina'"), 1.4, 1e-6);
        assert_near(lua_number(world, post, "it.time"), 1.4, 1e-6);
        assert_near(
            lua_number(world, post, "it:cooldown(require('spar').find('robots.post', 'action', 'poke'))"),
            0.6, 1e-6);
        assert_near(lua_number(world, thinker, "it.memory.thoughts"), 14, 2);
        game_close(&game);
    }
}

TEST(the_frozen_stand_still_are_found_block_the_way_and_go_on_afterwards) {
    Game game = game_with(
        "local spar, tree = require 'spar', require 'spar.tree'\n"
        "return spar.robot { name = 'thinker', brain = tree.brain { name = 't', root = tree.sequence {\n"
        "  tree.wait(1), tree.wait(function(agent) agent.memory.woke = agent.world.tick return 99 end) } } "
        "}");
    SparWorld *world = game_open(&game, (SparOptions){0});
    SparAgent post = spar_spawn(world, "post", "red", 0, 0),
              victim = spar_spawn(world, "post", "blue", 1.5, 0);
    SparAgent walker = spar_spawn(world, "post", "green", -4, 0),
              thinker = spar_spawn(world, "thinker", NULL, 0, 20);
    OK(spar_act(world, post, "poke", victim));
    lua_number(world, victim, "it:add_overlay(require('spar').overlay { name = 'hot' }, 1)");
    step(world, 10);
    const SparAgent frozen[] = {post, victim, thinker};
    for (int i = 0; i < COUNT_OF(frozen); i++)
        set_time_scale(world, frozen[i], 0);
    lua_number(world, walker, "it:walk(1, 0)");
    for (int tick = 0; tick < 100; tick++) {
        step(world, 1);
        assert_true(hypot(state_of(world, walker).x, state_of(world, walker).y) > 0.95);
    }
    assert_true(state_of(world, post).x == 0 && state_of(world, post).y == 0);
    assert_near(state_of(world, post).time_left, 50 / 60.0, 1e-9);
    assert_near(lua_number(world, NOBODY, "world:nearest(0, 500).id"), thinker.id, 0);
    assert_near(lua_number(world, NOBODY, "#world:near(0, 20, 1)"), 1, 0);
    OK(spar_remove(world, walker));
    set_time_scale(world, post, 1);
    assert_int_equal(count_events(world, SPAR_EVENT_HIT, 20), 0);
    assert_int_equal(count_events(world, SPAR_EVENT_HIT, 1), 1);
    set_time_scale(world, victim, 1);
    set_time_scale(world, thinker, 1);
    assert_int_equal(count_events(world, SPAR_EVENT_OVERLAY, 49), 0);
    assert_int_equal(count_events(world, SPAR_EVENT_OVERLAY, 5), 1);
    assert_near(lua_number(world, thinker, "it.memory.woke"), 60 + 121, 0);
    game_close(&game);
}

TEST(a_button_that_is_pressed_in_a_hit_stop_is_not_lost) {
    Game game = game_with("");
    SparWorld *world = game_open(&game, (SparOptions){0});
    SparAgent hero = spar_spawn(world, "hero", "blue", 0, 0);
    step(world, 2);
    set_time_scale(world, hero, 0);
    step(world, 2);
    OK(spar_set_input(world, 0, 0, "light") && spar_set_input(world, 0, 0, ""));
    step(world, 30);
    assert_near(state_of(world, hero).progress, 0, 0);
    set_time_scale(world, hero, 1);
    step(world, 1);
    assert_int_equal(state_of(world, hero).phase, SPAR_STARTUP);
    game_close(&game);
}

TEST(cells_have_any_size_and_change_and_a_body_has_a_height) {
    static const float SIZES[] = {1, 0.5F, 2, 0.3F, 1.28F};
    for (int i = 0; i < COUNT_OF(SIZES); i++) {
        Game game = game_with("");
        SparWorld *world =
            game_open(&game, (SparOptions){.grid = "......#..\n......#..\n", .cell_size = SIZES[i]});
        static const char RAY[] = "world:raycast(0.1, 0.1, 99, 0.1).x";
        assert_near(lua_number(world, NOBODY, RAY), 6 * SIZES[i], SIZES[i] / 16);
        SparSnapshot whole = spar_save(world);
        OK(spar_set_cell(world, 6, 0, false));
        assert_near(lua_number(world, NOBODY, RAY), 9 * SIZES[i], SIZES[i] / 16);
        OK(spar_set_cell(world, 2, 0, true));
        assert_near(lua_number(world, NOBODY, RAY), 2 * SIZES[i], SIZES[i] / 16);
        FAILS(spar_set_cell(world, 9, 0, true), SPAR_MISUSE);
        OK(spar_restore(world, whole));
        assert_near(lua_number(world, NOBODY, RAY), 6 * SIZES[i], SIZES[i] / 16);
        game_close(&game);
    }
    Game game = game_with("");
    SparWorld *world = game_open(&game, (SparOptions){0});
    SparAgent held = spar_spawn(world, "post", "red", 0, 0), loose = spar_spawn(world, "post", "red", 5, 0);
    OK(spar_set_host_moved(world, held, true) && spar_set_height(world, held, 2) &&
       spar_set_height(world, loose, 2));
    step(world, 60);
    assert_true(state_of(world, held).height == 2 && state_of(world, loose).height == 0);
    game_close(&game);
}

// It counts its calls, and gives back the count, its first argument, and where the agent that is its second
// is.
static void echo(SparWorld *world, void *calls, const SparValue *arguments, int count) {
    spar_answer(world, &(SparValue){.kind = SPAR_NUMBER, .number = ++*(int *)calls});
    spar_answer(world, count > 0 ? &arguments[0] : NULL);
    if (count > 1)
        spar_answer(world,
                    &(SparValue){.kind = SPAR_NUMBER, .number = state_of(world, arguments[1].agent).x});
    if (count > 2) spar_raise(world, "too many");
    FAILS(spar_step(world, NULL), SPAR_MISUSE);
}

TEST(a_games_function_answers_from_the_first_line_and_is_not_needed_to_verify) {
    Game game = game_with(THINKER("", "local n, t, x = world.game.echo({ a = { 5, agent } }, agent)\n"
                                      "assert(t.a[2] == agent) agent:walk(n % 3 - 1, t.a[1] - x)"));
    game.paths[2] = "lua/scenarios/s.lua";
    game.texts[2] = "return require('spar').scenario { name = 's', script = function(world)\n"
                    "print 'once' world:spawn(require 'robots.thinker', { x = world.game.echo() })\n"
                    "world:wait(1) while world.memory.hangs do end world:wait(99) end }";
    char path[] = "/tmp/spar-XXXXXX";
    make_scratch_file(path);
    SparWorld *world = game_open(&game, (SparOptions){.scenario = "s", .record = path, .time_limit = 1});
    FAILS(spar_step(world, NULL), SPAR_SCRIPT_ERROR);
    SAYS("no game has defined 'echo'");
    game.log[0] = '\0';
    int calls = 0;
    OK(spar_define(world, "echo", echo, &calls));
    assert_near(state_of(world, spar_handle(world, 1)).x, 1, 0);
    assert_string_equal(game.log, "once\n");
    step(world, 30);
    uint64_t hash = spar_hash(world);
    int calls_so_far = calls;
    // To undo this, the world is simulated again from its last keyframe.
    FAILS(spar_run_lua(world, NOBODY, "while true do end", NULL, NULL), SPAR_TIME_LIMIT);
    assert_true(spar_hash(world) == hash && calls == calls_so_far && calls > 4);
    FAILS(spar_run_lua(world, NOBODY, "world.game.echo(1, world:agents()[1], 3)", NULL, NULL),
          SPAR_SCRIPT_ERROR);
    SAYS("world.game.echo failed: too many");
    FAILS(spar_run_lua(world, NOBODY, "world.game.echo { print }", NULL, NULL), SPAR_SCRIPT_ERROR);
    SAYS("cannot be given a function");
    SparSnapshot before = spar_save(world);
    step(world, 20);
    OK(spar_restore(world, before));
    step(world, 200);
    game_close(&game);
    assert_true(recording_verifies(path, NULL));
    unlink(path);
}

TEST(a_stand_in_serves_until_the_game_defines_the_function) {
    Game game = {.paths = {"lua/spar/game.lua"}, .texts = {"return { echo = function() return -1 end }"}};
    SparWorld *world = game_open(&game, (SparOptions){0});
    int calls = 0;
    assert_near(lua_number(world, NOBODY, "world.game.echo()"), -1, 0);
    OK(spar_define(world, "echo", echo, &calls));
    assert_near(lua_number(world, NOBODY, "world.game.echo()"), 1, 0);
    FAILS(spar_run_lua(world, NOBODY, "world.game.ecko()", NULL, NULL), SPAR_SCRIPT_ERROR);
    SAYS("did you mean 'echo'");
    game_close(&game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_failed_brain_or_hook_is_reported_once_and_the_recording_verifies),
        cmocka_unit_test(a_handle_belongs_to_its_branch),
        cmocka_unit_test(a_death_tells_who_died_and_the_dead_still_hit),
        cmocka_unit_test(shots_and_hazards_have_ids_and_can_be_ended),
        cmocka_unit_test(an_animation_ends_each_phase_and_the_blow_still_falls),
        cmocka_unit_test(a_time_scale_scales_actions_cooldowns_meters_walking_and_thinking),
        cmocka_unit_test(the_frozen_stand_still_are_found_block_the_way_and_go_on_afterwards),
        cmocka_unit_test(a_button_that_is_pressed_in_a_hit_stop_is_not_lost),
        cmocka_unit_test(cells_have_any_size_and_change_and_a_body_has_a_height),
        cmocka_unit_test(a_games_function_answers_from_the_first_line_and_is_not_needed_to_verify),
        cmocka_unit_test(a_stand_in_serves_until_the_game_defines_the_function),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
