// A moment that F9 has kept goes on as the fight itself does. The scenarios' scripts do nothing after it.
#include "fight.h"

#include "sim/world/sides.h"
#include "sim/world/status.h"
#include "workbench/console.h"

// In metres. A walker's cached step is chosen again, which rounds differently.
static const double ROUNDING = 1e-6;

static const char *action_name(const World *world, int slot) {
    int action = acting_at(world, slot)->action;
    return action == NO_ACTION ? "" : world->action_specs.items[action].name.text;
}

static const char *difference(const World *kept, int own, const World *world, int slot) {
    const Agent *copy = agent_at(kept, own), *agent = agent_at(world, slot);
    if (vec_distance(disc_at(kept, own)->position, disc_at(world, slot)->position) > ROUNDING) return "place";
    if (vec_distance(copy->heading, agent->heading) > ROUNDING) return "heading";
    if (fabs(copy->health - agent->health) > ROUNDING) return "health";
    if (strcmp(copy->state, agent->state) != 0) return "state";
    if (strcmp(action_name(kept, own), action_name(world, slot)) != 0) return "action";
    if (agent_ticks_left(kept, own) != agent_ticks_left(world, slot)) return "time left";
    if (copy->random.state != agent->random.state) return "random stream";
    return copy->target.id != agent->target.id ? "target" : NULL;
}

static void assert_same(const World *kept, const World *world, Tick kept_at) {
    assert_int_equal(kept->roster.count - kept->dead, world->roster.count - world->dead);
    for (const int *slot = world->roster.items; slot < world->roster.items + world->roster.count; slot++) {
        if (!agent_at(world, *slot)->alive) continue;
        AgentRef copy = world_find_agent(kept, agent_at(world, *slot)->id);
        const char *what = copy.id ? difference(kept, copy.slot, world, *slot) : "life";
        if (what)
            fail_msg("kept at tick %d, %s #%u differs at tick %d in its %s", (int)kept_at,
                     robot_at(world, *slot)->name.text, agent_at(world, *slot)->id, (int)world->tick, what);
    }
    assert_int_equal(kept->projectiles.count, world->projectiles.count);
    for (int team = 0; team < world->teams.count; team++) {
        const Team *own = team_of(world, team), *copy = team_of(kept, world_find_team(kept, own->name.text));
        assert_int_equal(copy->hits, own->hits);
        assert_int_equal(copy->dodges, own->dodges);
    }
}

static void step(Match *match) {
    Fault fault;
    if (match_step(match, &fault) == MATCH_FAILED)
        fail_msg("%s:%d: %s", fault.file, fault.line, fault.message);
}

static const World *world_in(const Fight *fight) {
    return match_world(fight->live.match);
}

// Keeps the moment, and plays both on side by side.
static void goes_on_alike(Fight *fight, int ticks) {
    Project project;
    Sources sources = {0};
    Tick kept_at = fight_tick(fight);
    Match *kept = fight_open_moment(fight, &project, &sources, "world:wait(50)");
    while (match_world(kept)->tick < kept_at)
        step(kept);
    for (int i = 0; i < ticks; i++) {
        fight_run(fight, 1);
        step(kept);
        assert_same(match_world(kept), world_in(fight), kept_at);
    }
    match_destroy(kept);
    sources_free(&sources);
}

static void begin(Fight *fight, const char *fields, const char *script) {
    Text main_file = {0};
    text_format(&main_file,
                "local spar = require 'spar'\n"
                "return spar.scenario { name = 's', seconds = 600, %s script = function(world)\n"
                "  local function put(name, team, x, y)\n"
                "    return world:spawn(require('robots.' .. name), { team = team, x = x, y = y })\n"
                "  end\n%s\n  world:wait(600)\nend }\n",
                fields, script);
    if (fight->started) live_stop(&fight->live);
    fight_start(fight, main_file.bytes, 0);
    text_free(&main_file);
}

static const char *state_of_first(const Fight *fight) {
    return agent_at(world_in(fight), 0)->state;
}

static const char GUARD[] =
    "local spar, machine = require 'spar', require 'spar.machine'\n"
    "return spar.robot { name = 'guard', brain = machine.brain { name = 'm', initial = 'calm', states = {\n"
    "  calm = { transitions = { { to = 'alarm', on = 'noise' } } },\n"
    "  alarm = { initial = 'shout', transitions = { { to = 'calm', after = function() return 2 + "
    "math.random() end } },\n"
    "    states = {\n"
    "      shout = { enter = function(a) a:damage(1) end, transitions = { { to = 'search', after = 1 } } },\n"
    "      search = { enter = function(a) a:move_to(a.heard.x, a.heard.y) end } } },\n"
    "} } }\n";

FIGHT_TEST(a_guard_stays_in_alarm_for_the_time_that_was_left) {
    fight_write(fight, "robots/guard.lua", GUARD);
    begin(fight, "", "put('guard', 'red', 0, 0) world:step(5) world:noise(8, 0)");
    fight_run(fight, 40);
    assert_string_equal(state_of_first(fight), "shout");
    goes_on_alike(fight, 60);
    assert_string_equal(state_of_first(fight), "search");
    goes_on_alike(fight, 120);
    assert_string_equal(state_of_first(fight), "calm");
    assert_near(agent_at(world_in(fight), 0)->health, 99, 0);
}

#define ROUNDS(first)                                                                                        \
    "local spar, tree = require 'spar', require 'spar.tree'\n"                                               \
    "local function rest() return 0.3 + math.random() end\n"                                                 \
    "return spar.robot { name = 'rounds', brain = tree.brain { name = 't', root = tree.selector {\n"         \
    "  tree.cooldown(5, tree.sequence { " first " tree.walk_to { x = 3, y = 0 }, tree.wait(1),\n"            \
    "    tree.parallel { tree.wait(0.2), tree.wait(rest) }, tree.walk_to { x = 3, y = 3 } }),\n"             \
    "  tree.loop(2, tree.sequence { tree.wait(rest), tree.walk_to(function() return { x = -math.random(3), " \
    "y = 0 } end) }),\n"                                                                                     \
    "} } }\n"

FIGHT_TEST(a_tree_goes_on_from_the_middle_of_its_sequence) {
    fight_write(fight, "robots/rounds.lua", ROUNDS(""));
    begin(fight, "", "put('rounds', 'red', 0, 0)");
    for (int moment = 0; moment < 14; moment++) {
        fight_run(fight, 1);
        goes_on_alike(fight, 50);
    }
}

FIGHT_TEST(a_kept_place_is_found_again_after_a_step_has_been_inserted) {
    fight_write(fight, "robots/rounds.lua", ROUNDS(""));
    begin(fight, "", "put('rounds', 'red', 0, 0)");
    fight_run(fight, 80);
    assert_string_equal(state_of_first(fight), "wait");
    fight_write(fight, "robots/rounds.lua", ROUNDS("tree.face(90),"));
    goes_on_alike(fight, 200);
    assert_true(disc_at(world_in(fight), 0)->position.y > 1);
}

FIGHT_TEST(a_walker_goes_on_round_the_walls) {
    fight_write(fight, "robots/walker.lua", "return require('spar').robot { name = 'walker' }");
    begin(fight, "map = { '.....#...', '.###.#.#.', '...#...#.' },",
          "put('walker', 'red', 0.5, 2.5):move_to(8.5, 2.5)");
    fight_run(fight, 20);
    goes_on_alike(fight, 400);
    assert_near(vec_distance(disc_at(world_in(fight), 0)->position, vec(8.5, 2.5)), 0, 1e-6);
}

FIGHT_TEST(an_arrow_lands_even_if_its_archer_has_died) {
    fight_write(fight, "robots/post.lua", "return require('spar').robot { name = 'post' }");
    for (int dies = 0; dies < 2; dies++) {
        begin(fight, "", "put('post', 'blue', 8, 0) put('archer', 'red', 0, 0)");
        while (world_in(fight)->projectiles.count == 0)
            fight_run(fight, 1);
        if (dies) assert_true(console_run(&fight->live, "it:damage(1e6)", 2));
        fight_run(fight, 1);
        assert_near(agent_at(world_in(fight), 0)->health, 100, 0);
        goes_on_alike(fight, 60);
        assert_true(agent_at(world_in(fight), 0)->health < 100);
    }
}

FIGHT_TEST(a_circle_keeps_its_difficulty_and_its_tokens) {
    fight_write(fight, "robots/middle.lua",
                "return require('spar').robot { name = 'middle', body = { health = 1e4 },\n"
                "  circle = { slots = 8, grid_capacity = 24, attack_capacity = 20 } }");
    begin(fight, "",
          "local middle, circle = put('middle', 'blue', 0, 0), require 'spar.circle'\n"
          "circle.set_difficulty(middle, 0.5) circle.allow(middle, 9)\n"
          "for i = 1, 6 do put(i < 3 and 'troll' or 'soldier', 'red', 5 * math.cos(i), 5 * math.sin(i)) end");
    for (int moment = 0; moment < 5; moment++) {
        fight_run(fight, 31);
        goes_on_alike(fight, 200);
    }
    assert_in_range(team_of(world_in(fight), 1)->hits, 4, 9);
}

FIGHT_TEST(every_shipped_robot_goes_on_alike) {
    StringList names = {0};
    Text script = {0};
    begin(fight, "", "");
    project_list_modules(&fight->project, "robots", &names);
    assert_true(names.count > 30);
    for (int first = 0; first < names.count; first += 4) {
        text_clear(&script);
        for (int i = 0; i < 6; i++)
            text_format(&script, "put('%s', '%s', %d, %d).memory.player = 'average'\n",
                        names.items[(first + i) % names.count], i % 2 ? "red" : "blue", i % 2 ? 2 : 10,
                        2 + i);
        begin(fight,
              "map = { '.............', '.............', '.............', '......#......', '......#......',"
              "'.............', '....~........', '.............', '.............' },",
              script.bytes);
        for (int moment = 0; moment < 3; moment++) {
            fight_run(fight, 47);
            goes_on_alike(fight, 120);
        }
    }
    text_free(&script);
    strings_free(&names);
}

FIGHT_TEST(a_panic_spreads_alike) {
    begin(fight, "",
          "for i = 0, 24 do put('pedestrian', 'park', i % 5 * 1.5, math.floor(i / 5) * 1.5) end\n"
          "world:emitter(require('pathogens').fear, { x = 0, y = 0, seconds = 1 })");
    for (int moment = 0; moment < 3; moment++) {
        fight_run(fight, 14);
        goes_on_alike(fight, 60);
    }
}

static void copy_game(const Fight *fight, const char *folder) {
    StringList files = {0};
    Text content = {0};
    folder_list(folder, &files);
    for (int i = 0; i < files.count; i++) {
        text_clear(&content);
        assert_int_equal(file_read(files.items[i], &content), 0);
        fight_write(fight, files.items[i] + strlen(folder) + 1, content.bytes);
    }
    text_free(&content);
    strings_free(&files);
}

FIGHT_TEST(the_shrine_game_goes_on_alike) {
    copy_game(fight, SPAR_SHIPPED "/tests/projects/shrine/lua");
    begin(fight, "",
          "local hero = put('ronin', 'blue', 0, 0) hero.memory.player = 'average'\n"
          "hero:add_overlay(spar.overlay { name = 'tough', scale = { health = 20 } }) hero:heal(1e4)\n"
          "require('spar.circle').set_difficulty(hero, 1.5)\n"
          "for i, name in ipairs { 'grunt', 'elite_grunt', 'hoplite', 'bowman', 'shaman', 'oni' } do\n"
          "  put(name, 'red', 7 * math.cos(i), 7 * math.sin(i)):add_overlay(require('variants').hard, 9)\n"
          "end");
    for (int moment = 0; moment < 6; moment++) {
        fight_run(fight, 43);
        goes_on_alike(fight, 150);
    }
    assert_true(team_of(world_in(fight), 0)->hits > 0 && team_of(world_in(fight), 1)->hits > 0);
}

FIGHT_TEST(the_station_game_goes_on_alike) {
    copy_game(fight, SPAR_SHIPPED "/tests/projects/station/lua");
    begin(fight, "",
          "local game = require 'rules.game'\n"
          "for i, name in ipairs { 'guard', 'guard', 'captain', 'analyst' } do\n"
          "  game.guard(world, require('robots.' .. name), { x = 0, y = 1.5 * i })\n"
          "end\n"
          "put('turret', 'guards', -2, 3)\n"
          "for i = 1, 24 do put(i % 6 == 0 and 'bloater' or 'crawler', 'creatures', 6 + i, i % 5) end");
    for (int moment = 0; moment < 4; moment++) {
        fight_run(fight, 29);
        goes_on_alike(fight, 90);
    }
    assert_true(team_of(world_in(fight), 0)->hits > 0);
}

FIGHT_TEST(with_another_seed_the_moment_is_the_same_and_chance_is_not) {
    fight_write(fight, "robots/moody.lua",
                "return require('spar').robot { name = 'moody', variety = { cunning = 0.4 } }");
    begin(fight, "", "world.memory.cunning = put('moody', 'red', 0, 0).personality.cunning");
    fight_run(fight, 3);
    Text path = {0}, written = {0};
    fight_press_f9(fight, &path, &written);
    strstr(written.bytes, "seed = 1,")[strlen("seed = ")] = '2';
    const char *check = "assert(agents[1].personality.cunning == world.memory.cunning) --";
    memcpy(strstr(written.bytes, "-- Wait for"), check, strlen(check));
    fight_write(fight, "other_test.lua", written.bytes);
    text_clear(&path);
    text_format(&path, "%s/other_test.lua", fight->folder);
    Project project;
    Sources sources = {0};
    Fault fault;
    assert_true(project_for_file(&project, path.bytes, SPAR_SHIPPED, &fault));
    MatchOptions options = {.script.host = {.project = &project, .sources = &sources}, .test = "s at 0.05 s"};
    Match *kept = match_create(&options, &fault);
    if (!kept || !match_run(kept, &fault)) fail_msg("%s", fault.message);
    assert_true(agent_at(match_world(kept), 0)->random.state == random_stream(2, 1).state);
    match_destroy(kept);
    sources_free(&sources);
    text_free(&path);
    text_free(&written);
}

FIGHT_TEST(what_is_left_out_is_named_and_what_a_module_gives_is_kept) {
    fight_write(fight, "robots/post.lua", "return require('spar').robot { name = 'post' }");
    fight_write(fight, "purse.lua",
                "local Purse = {} Purse.__index = Purse function Purse:worth() return self.coins end\n"
                "function Purse.spill(event) event.agent.memory.purse.coins = 0 end return Purse");
    begin(fight, "",
          "local m, Purse = put('post', 'red', 0, 0).memory, require 'purse'\n"
          "m.plan, m['a\\nb'] = { step = 2, next = function() end }, coroutine.create(print)\n"
          "m.purse, m.count = setmetatable({ coins = 7 }, Purse), Purse.worth\n"
          "for i = 1, 300 do m.chain = { link = m.chain, n = i } end\n"
          "world:on('death', function() end) world:on('damage', Purse.spill)");
    fight_run(fight, 2);
    Text path = {0}, written = {0};
    fight_press_f9(fight, &path, &written);
    assert_contains(written.bytes, "--   agents[1].memory.plan.next, a function\n");
    assert_contains(written.bytes, "--   agents[1].memory[\"a\\nb\"], a coroutine\n");
    assert_contains(written.bytes, "--   world.handlers.death[1], a function\n");
    assert_null(strstr(written.bytes, "memory.purse"));
    Project project;
    Sources sources = {0};
    match_destroy(fight_keep_moment(fight, &project, &sources,
                                    "local m = agents[1].memory assert(m.plan.step == 2 and m.purse:worth() "
                                    "== 7 and m.count(m.purse) == 7) "
                                    "for i = 300, 1, -1 do assert(m.chain.n == i) m.chain = m.chain.link end "
                                    "agents[1]:damage(1) world:step() assert(m.purse:worth() == 0)"));
    sources_free(&sources);
    text_free(&path);
    text_free(&written);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        fight_test(a_guard_stays_in_alarm_for_the_time_that_was_left),
        fight_test(a_tree_goes_on_from_the_middle_of_its_sequence),
        fight_test(a_kept_place_is_found_again_after_a_step_has_been_inserted),
        fight_test(a_walker_goes_on_round_the_walls),
        fight_test(an_arrow_lands_even_if_its_archer_has_died),
        fight_test(a_circle_keeps_its_difficulty_and_its_tokens),
        fight_test(every_shipped_robot_goes_on_alike),
        fight_test(a_panic_spreads_alike),
        fight_test(the_shrine_game_goes_on_alike),
        fight_test(the_station_game_goes_on_alike),
        fight_test(with_another_seed_the_moment_is_the_same_and_chance_is_not),
        fight_test(what_is_left_out_is_named_and_what_a_module_gives_is_kept),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
