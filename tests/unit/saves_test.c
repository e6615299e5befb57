// A world or an agent becomes bytes, and goes on elsewhere.
#include "game.h"

#include "base/platform.h"

static Text serialize(SparWorld *world, SparAgent agent) {
    size_t size = 0;
    const void *bytes = spar_serialize(world, agent, &size);
    OK(bytes != NULL);
    Text text = {0};
    text_add_bytes(&text, bytes, size);
    return text;
}

static SparAgent carry(SparWorld *from, SparAgent agent, SparWorld *world) {
    Text bytes = serialize(from, agent);
    OK(spar_deserialize(world, bytes.bytes, (size_t)bytes.length, &agent));
    text_free(&bytes);
    return agent;
}

// Both worlds get the same calls, which leave events waiting and some agents slow, frozen or the game's.
static void meddle(SparWorld *world, Random random) {
    int count = 0;
    const SparAgent *agents = spar_get_agents(world, &count);
    if (count == 0) return;
    SparAgent agent = agents[random_up_to(&random, (uint64_t)count - 1)];
    uint64_t choice = random_up_to(&random, 99);
    if (choice < 8) set_time_scale(world, agent, (const double[]){0, 0.3, 2.5, 1, 1, 1, 1, 1}[choice]);
    if (choice == 8 || choice == 9) OK(spar_set_host_moved(world, agent, choice == 8));
    if (choice == 10) OK(spar_damage(world, agent, 15, NOBODY));
    if (choice == 11) OK(spar_emit(world, agent, "bell", NULL));
    if (choice == 12) spar_end_phase(world, agent);
    if (choice == 13) OK(spar_set_input(world, 1, 0, random_unit(&random) < 0.5 ? "light" : ""));
}

static void assert_same(SparWorld *world, SparWorld *copy, const char *what, int64_t saved_at) {
    int count = 0, copied = 0;
    const SparEvent *events = spar_get_events(world, &count), *copies = spar_get_events(copy, &copied);
    bool is_same = spar_hash(world) == spar_hash(copy) && (spar_tick(world) == saved_at || count == copied);
    for (int i = 0; is_same && i < copied; i++)
        is_same = events[i].kind == copies[i].kind && events[i].amount == copies[i].amount;
    if (!is_same)
        fail_msg("%s, saved at tick %d, differs at tick %d", what, (int)saved_at, (int)spar_tick(world));
}

// The copy is loaded at random ticks, and each time has to keep up with the original until the next.
static void goes_on_alike(SparWorld *world, SparOptions options, int ticks, bool meddles, const char *what) {
    Random random = random_stream(options.seed, 1);
    Game game = {0};
    SparWorld *copy = game_open(&game, options);
    for (int64_t tick = 0, saved_at = 0, next_save = 0; tick < ticks; tick++) {
        random_unit(&random);
        if (meddles) meddle(world, random);
        if (meddles) meddle(copy, random);
        if (tick == next_save) {
            carry(world, NOBODY, copy);
            saved_at = tick;
            next_save += 1 + (int64_t)random_up_to(&random, (uint64_t)ticks / 6);
            assert_same(world, copy, what, saved_at);
        }
        step(world, 1);
        step(copy, 1);
        assert_same(world, copy, what, saved_at);
    }
    game_close(&game);
}

TEST(keep_and_outpost_go_on_from_any_tick) {
    static const struct {
        const char *scenario, *set;
        int ticks;
    } LEVELS[] = {{"keep", "params.player=explorer", 6000},
                  {"keep", "params.player=expert\nparams.start=hall", 3000},
                  {"keep", "params.player=average\nparams.start=throne", 1200},
                  {"outpost", "params.player=average", 1200},
                  {"outpost", "params.player=human", 900},
                  {"circle", "", 600},
                  {"squad", "", 900}};
    for (int i = 0; i < COUNT_OF(LEVELS); i++) {
        Game game = {0};
        SparOptions options = {.scenario = LEVELS[i].scenario, .set = LEVELS[i].set, .seed = i + 1};
        goes_on_alike(game_open(&game, options), options, LEVELS[i].ticks, false, LEVELS[i].scenario);
        game_close(&game);
    }
}

static const char ARENA[] =
    "..............\n..............\n......##......\n..............\n..............\n"
    "......~.......\n..............\n..............\n..............\n..............\n";

static StringList shipped_robots(void) {
    StringList files = {0};
    folder_list(SPAR_SHIPPED "/lua/robots", &files);
    strings_sort(&files);
    for (int i = 0; i < files.count; i++) {
        const char *name = strrchr(files.items[i], '/') + 1;
        memmove(files.items[i], name, strlen(name) + 1);
        *strchr(files.items[i], '.') = '\0';
    }
    assert_true(files.count > 30);
    return files;
}

static const char PANIC[] =
    "local panic = require('pathogens').fear or select(2, next(require 'pathogens'))\n"
    "world.memory.siren = world:emitter(panic, { x = 7, y = 7, seconds = 5 })";

TEST(mixed_fights_of_every_shipped_robot_go_on_from_any_tick) {
    enum { CAST = 6, ROUNDS = 3 };
    StringList robots = shipped_robots();
    Random random = random_stream(34, 0);
    for (int first = 0; first < ROUNDS * robots.count; first += CAST) {
        if (first % robots.count < CAST)
            random_shuffle(&random, robots.items, robots.count, sizeof *robots.items);
        Game game = {0};
        Text cast = {0};
        SparOptions options = {.seed = first + 1, .grid = first % 4 ? ARENA : NULL};
        SparWorld *world = game_open(&game, options);
        for (int i = 0; i < CAST; i++) {
            const char *robot = robots.items[(first + i) % robots.count];
            OK(spar_spawn(world, robot, i % 2 ? "red" : "blue", 3 + 7 * (i % 2), 1 + 1.3 * i).id);
            text_format(&cast, "%s ", robot);
        }
        if (options.grid) OK(spar_set_cell(world, 6, 2, false));
        lua_number(world, NOBODY, PANIC);
        goes_on_alike(world, options, 900, first >= robots.count, cast.bytes);
        text_free(&cast);
        game_close(&game);
    }
    strings_free(&robots);
}

// The other world's clock is far behind, or far ahead.
TEST(every_shipped_robot_is_streamed_out_of_a_fight_and_fights_on_in_another_world) {
    StringList robots = shipped_robots();
    Game here = {0}, there = {0};
    SparWorld *worlds[] = {game_open(&here, (SparOptions){0}), game_open(&there, (SparOptions){.seed = 2})};
    step(worlds[0], 20000);
    for (int i = 0; i < 2 * robots.count; i++) {
        SparWorld *from = worlds[i % 2], *world = worlds[1 - i % 2];
        const char *robot = robots.items[i / 2];
        SparAgent agent = spar_spawn(from, robot, "red", 0, 0);
        spar_spawn(from, "thug", "blue", 3, 0);
        step(from, 100 + i);
        SparAgentState before = state_of(from, agent),
                       after = state_of(world, agent = carry(from, agent, world));
        assert_true(before.x == after.x && before.health == after.health && before.phase == after.phase);
        assert_true(before.time_left == after.time_left && strcmp(before.state, after.state) == 0);
        SparAgent foe = spar_spawn(world, "settler", "blue", after.x + 2, after.y);
        OK(spar_set_host_moved(world, foe, true));
        bool acts = false;
        for (int tick = 0; tick < 600 && spar_get_agent(world, foe, NULL); tick++) {
            step(world, 1);
            acts |= tick > 120 && state_of(world, agent).phase == SPAR_STARTUP;
        }
        if (before.phase != SPAR_IDLE && before.phase != SPAR_STUNNED && !acts &&
            spar_get_agent(world, foe, NULL))
            fail_msg("the %s does nothing after it has been streamed", robot);
        for (int each = 0; each < 2; each++)
            lua_number(worlds[each], NOBODY, "for _, agent in ipairs(world:agents()) do agent:remove() end");
    }
    game_close(&here);
    game_close(&there);
    strings_free(&robots);
}

#define OGRE(health, cooldown, state)                                                                        \
    "local spar, machine = require 'spar', require 'spar.machine'\n"                                         \
    "local smash = spar.action { name = 'smash', startup = 0.1, cooldown = " cooldown " }\n"                 \
    "return spar.robot { name = 'ogre', body = { health = " health " }, data = { smash = smash },\n"         \
    "brain = machine.brain { name = 'm', initial = 'calm', states = { calm = { transitions = {\n"            \
    "{ to = '" state "', after = 1 } } }, " state " = {} } } }"

static Game game_with_ogre(const char *ogre) {
    return (Game){.paths = {"lua/robots/ogre.lua", "lua/robots/imp.lua"},
                  .texts = {ogre, "local spar = require 'spar' spar.action { name = 'dance', startup = 9 }\n"
                                  "return spar.robot { name = 'imp' }"}};
}

TEST(a_save_opens_after_a_patch_without_what_is_gone) {
    Game old = game_with_ogre(OGRE("100", "9", "cross")), new = game_with_ogre(OGRE("300", "2", "livid"));
    new.paths[1] = NULL;
    SparWorld *before = game_open(&old, (SparOptions){0}), *world = game_open(&new, (SparOptions){0});
    SparAgent ogre = spar_spawn(before, "ogre", "red", 0, 0),
              dancer = spar_spawn(before, "ogre", "red", 5, 0);
    spar_spawn(before, "imp", "red", 9, 0);
    lua_number(before, ogre,
               "it:damage(50) it.memory.friend = world:agents()[3] it:act(it.robot.data.smash)");
    assert_true(spar_act(before, dancer, "dance", NOBODY));
    step(before, 70);
    carry(before, NOBODY, world);
    ogre = spar_handle(world, 1);
    assert_near(state_of(world, ogre).health, 150, 1e-9);
    assert_near(lua_number(world, ogre, "it:cooldown(it.robot.data.smash)"), 2 - 63.0 / 60, 0.02);
    assert_near(lua_number(world, ogre, "#world:agents() == 2 and it.memory.friend.alive == false"), 1, 0);
    assert_int_equal(state_of(world, spar_handle(world, 2)).phase, SPAR_IDLE);
    assert_non_null(strstr(new.log, "without the robot 'imp'"));
    step(world, 120);
    assert_string_equal(state_of(world, ogre).state, "livid");
    game_close(&old);
    game_close(&new);
}

TEST(other_walls_are_noted_and_another_size_of_cell_is_refused) {
    Game old = {0}, patched = {0}, halved = {0};
    SparWorld *before = game_open(&old, (SparOptions){.grid = "...\n.#.\n"});
    carry(before, NOBODY, before);
    assert_null(strstr(old.log, "other walls"));
    carry(before, NOBODY, game_open(&patched, (SparOptions){.grid = "...\n#..\n"}));
    assert_non_null(strstr(patched.log, "other walls"));
    SparWorld *world = game_open(&halved, (SparOptions){.grid = "...\n.#.\n", .cell_size = 0.5F});
    Text bytes = serialize(before, NOBODY);
    FAILS(spar_deserialize(world, bytes.bytes, (size_t)bytes.length, NULL), SPAR_BAD_SAVE);
    SAYS("its cells are 1 m wide, and this world's are 0.5 m");
    text_free(&bytes);
    game_close(&old);
    game_close(&patched);
    game_close(&halved);
}

TEST(memory_keeps_its_shape_and_a_streamed_agent_finds_its_friends) {
    Game game = game_with_ogre(OGRE("100", "9", "cross"));
    game.paths[2] = "lua/class.lua",
    game.texts[2] = "local C = { f = function() return 4 end } C.__index = C return C";
    SparWorld *world = game_open(&game, (SparOptions){0});
    SparAgent ogre = spar_spawn(world, "ogre", "red", 0, 0), imp = spar_spawn(world, "imp", "red", 5, 0);
    lua_number(world, ogre,
               "local m, a, b = it.memory, {}, {} m.loop, m.keys = m, { [b] = 2, [a] = 1 } m.z, m.y = a, b\n"
               "m.object, m.whole, m.half, m.imp = setmetatable({}, require 'class'), 1 << 62, 2.0, "
               "world:agents()[2]\n"
               "m.made = world:spawn(require('spar').robot { name = 'made', base = it.robot }, { x = 9 })");
    static const char CHECK[] =
        "local m = it.memory return m.loop == m and next(m.keys) == m.z and m.object:f() == 4 and "
        "m.whole == 1 << 62 and math.type(m.half) == 'float' and m.made.robot.name == 'made'";
    carry(world, NOBODY, world);
    FAILS(spar_remove(world, imp), SPAR_STALE);
    ogre = spar_handle(world, ogre.id);
    assert_near(lua_number(world, ogre, CHECK), 1, 0);
    lua_number(world, ogre, "it.memory.loop = nil");
    SparAgent new_imp = carry(world, spar_handle(world, imp.id), world);
    Text bytes = serialize(world, ogre);
    OK(spar_remove(world, ogre) && spar_remove(world, spar_handle(world, imp.id)));
    OK(spar_deserialize(world, bytes.bytes, (size_t)bytes.length, &ogre));
    assert_near(lua_number(world, ogre, "it.memory.imp.id"), new_imp.id, 0);
    text_free(&bytes);
    game_close(&game);
}

TEST(what_cannot_be_saved_is_named) {
    static const char *const CASES[][2] = {
        {"it.memory.plans = { { go = function() end } }", "ogre #1.memory.plans[1].go, which is a function"},
        {"world.memory.job = coroutine.create(print)", "world.memory.job, which is a coroutine"},
        {"it.memory.x = setmetatable({}, {})", "memory.x, which is an object"},
        {"world:on('hit', function() end)", "the handler for 'hit'"},
        {"world:collect { kind = 'hit' }", "world:collect"}};
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        Game game = game_with_ogre(OGRE("100", "9", "cross"));
        SparWorld *world = game_open(&game, (SparOptions){0});
        lua_number(world, spar_spawn(world, "ogre", "red", 0, 0), CASES[i][0]);
        FAILS(spar_serialize(world, NOBODY, NULL), SPAR_SCRIPT_ERROR);
        SAYS(CASES[i][1]);
        step(world, 1);
        game_close(&game);
    }
    Game game = {0};
    SparWorld *world = game_open(&game, (SparOptions){.scenario = "demo"});
    FAILS(spar_serialize(world, NOBODY, NULL), SPAR_SCRIPT_ERROR);
    SAYS("demo.lua:");
    SAYS("is waiting");
    game_close(&game);
}

TEST(a_damaged_save_is_refused_and_changes_nothing) {
    Game game = {0}, other = {0};
    SparWorld *world = game_open(&game, (SparOptions){.scenario = "outpost"});
    Text bytes = serialize(world, NOBODY);
    step(world, 30);
    uint64_t hash = spar_hash(world);
    for (int at = 0; at < bytes.length; at++) {
        FAILS(spar_deserialize(world, bytes.bytes, (size_t)at, NULL), SPAR_BAD_SAVE);
        bytes.bytes[at] ^= 4;
        FAILS(spar_deserialize(world, bytes.bytes, (size_t)bytes.length, NULL), SPAR_BAD_SAVE);
        bytes.bytes[at] ^= 4;
    }
    text_free(&bytes);
    SparAgent first = spar_handle(world, 1);
    bytes = serialize(game_open(&other, (SparOptions){0}), NOBODY);
    FAILS(spar_deserialize(world, bytes.bytes, (size_t)bytes.length, NULL), SPAR_BAD_SAVE);
    SAYS("this world plays 'outpost'");
    assert_true(spar_hash(world) == hash && spar_get_agent(world, first, NULL));
    text_free(&bytes);
    game_close(&game);
    game_close(&other);
}

TEST(a_recording_goes_on_from_a_save_and_verifies) {
    char path[] = "/tmp/spar-XXXXXX";
    make_scratch_file(path);
    Game game = {0}, other = {0};
    SparOptions options = {.scenario = "outpost", .set = "params.player=average"};
    SparWorld *from = game_open(&other, options);
    options.record = path;
    SparWorld *world = game_open(&game, options);
    step(from, 200);
    carry(from, NOBODY, world);
    step(world, 70);
    carry(world, spar_handle(world, 2), world);
    OK(spar_serialize(world, NOBODY, NULL) != NULL);
    step(world, 70);
    uint64_t hash = spar_hash(world), verified = 0;
    game_close(&game);
    game_close(&other);
    assert_true(recording_verifies(path, &verified) && verified == hash);
    unlink(path);
}

// Robots and physics may change, so only what was stored is checked, and that the fight goes on.
TEST(the_saves_of_earlier_releases_open_whole) {
    Game game = {0};
    SparWorld *world = game_open(&game, (SparOptions){.scenario = "outpost", .set = "params.player=average"});
    Text bytes = {0};
    assert_int_equal(file_read(SPAR_SHIPPED "/tests/released/0.3/saves/outpost.save", &bytes), 0);
    OK(spar_deserialize(world, bytes.bytes, (size_t)bytes.length, NULL));
    assert_int_equal(spar_tick(world), lua_number(world, NOBODY, "world.memory.stored.tick"));
    assert_true(lua_number(world, NOBODY, "#world.memory.stored == #world:agents() and #world:agents() > 5"));
    static const char AS_STORED[] =
        "local was = it.memory.stored\n"
        "return was.robot == it.robot and was.x == it.x and was.state == it.state and was.action == "
        "it.action and "
        "was.time_left == it.time_left and math.abs(was.health - it.health / it.full_health) < 1e-9";
    int count = 0;
    for (const SparAgent *agents = spar_get_agents(world, &count); count > 0; count--)
        assert_true(lua_number(world, agents[count - 1], AS_STORED));
    SparAgent agent;
    text_clear(&bytes);
    assert_int_equal(file_read(SPAR_SHIPPED "/tests/released/0.3/saves/knight.save", &bytes), 0);
    OK(spar_deserialize(world, bytes.bytes, (size_t)bytes.length, &agent));
    assert_true(lua_number(world, agent, AS_STORED));
    assert_string_equal(game.log, "");
    step(world, 600);
    assert_true(lua_number(world, NOBODY, "world.memory.biters") == 9);
    text_free(&bytes);
    game_close(&game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keep_and_outpost_go_on_from_any_tick),
        cmocka_unit_test(mixed_fights_of_every_shipped_robot_go_on_from_any_tick),
        cmocka_unit_test(every_shipped_robot_is_streamed_out_of_a_fight_and_fights_on_in_another_world),
        cmocka_unit_test(a_save_opens_after_a_patch_without_what_is_gone),
        cmocka_unit_test(other_walls_are_noted_and_another_size_of_cell_is_refused),
        cmocka_unit_test(memory_keeps_its_shape_and_a_streamed_agent_finds_its_friends),
        cmocka_unit_test(what_cannot_be_saved_is_named),
        cmocka_unit_test(a_damaged_save_is_refused_and_changes_nothing),
        cmocka_unit_test(a_recording_goes_on_from_a_save_and_verifies),
        cmocka_unit_test(the_saves_of_earlier_releases_open_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
