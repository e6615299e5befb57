// libspar, as a game uses it.
#include <signal.h>

#include "game.h"
#include "match/recording/replay.h"

#define NUMBER(value) (&(SparValue){.kind = SPAR_NUMBER, .number = (value)})
#define TEXT(value) (&(SparValue){.kind = SPAR_TEXT, .text = (value)})

static const char POST[] =
    "local spar = require 'spar'\n"
    "local poke = spar.action { name = 'poke', startup = 0.5, climax = 0.1, recovery = 0.4,\n"
    "  cost = { stamina = 30 }, hit = { damage = 10, reach = 2, arc = 90 }, data = { sound = 'swish' } }\n"
    "local slip = spar.action { name = 'slip', climax = 1, phases = { climax = { invulnerable = true } } }\n"
    "local dart = spar.action { name = 'dart', startup = 0.1, climax = 0.1,\n"
    "  hit = { damage = 7, reach = 20, width = 0.2, projectile = { speed = 6 } } }\n"
    "return spar.robot { name = 'post', body = { health = 100, speed = 3, radius = 0.5 },\n"
    "  meters = { stamina = { max = 100, regen = 0 } } }";

#define THINKER(code)                                                                                        \
    "local spar = require 'spar'\n"                                                                          \
    "return spar.robot { name = 'thinker', brain = spar.brain { name = 'b', interval = 0, think = "          \
    "function(agent, world)\n" code "\nend } }"

static Game game_with(const char *thinker) {
    return (Game){.paths = {"lua/robots/post.lua", "lua/robots/thinker.lua"}, .texts = {POST, thinker}};
}

static SparValue value_of(SparWorld *world, SparAgent agent, const char *path) {
    SparValue value;
    OK(spar_get(world, agent, path, &value));
    return value;
}

// The index of the last step's first event of that kind, or -1.
static int find_event(SparWorld *world, SparEventKind kind, SparEvent *found) {
    int count = 0;
    const SparEvent *events = spar_get_events(world, &count);
    for (int i = 0; i < count; i++) {
        *found = events[i];
        if (found->kind == kind) return i;
    }
    return -1;
}

TEST(a_small_world_takes_a_few_megabytes_and_sets_no_signal) {
    Game game = game_with("");
    struct sigaction before[NSIG] = {0}, after = {0};
    for (int number = 1; number < NSIG; number++)
        sigaction(number, NULL, &before[number]);
    step(game_open(&game, (SparOptions){.scenario = "demo"}), 1200);
    for (int number = 1; number < NSIG; number++)
        if (sigaction(number, NULL, &after) == 0) assert_true(after.sa_handler == before[number].sa_handler);
    assert_in_range(game.most_bytes, 1 << 20, 8 << 20);
    game_close(&game);
}

TEST(a_handle_is_stale_once_its_agent_is_dead_and_in_another_world) {
    Game game = game_with(""), other = game_with("");
    SparWorld *world = game_open(&game, (SparOptions){0});
    SparAgent ours = spar_spawn(world, "post", "red", 0, 0);
    SparAgent theirs = spar_spawn(game_open(&other, (SparOptions){0}), "robots.post", "red", 0, 0);
    assert_int_equal(ours.id, theirs.id);
    FAILS(spar_damage(world, theirs, 1, NOBODY), SPAR_STALE);
    OK(spar_damage(world, ours, 100, NOBODY));
    step(world, 1);
    SparAgent heir = spar_spawn(world, "post", "red", 0, 0);
    FAILS(spar_get_agent(world, ours, NULL), SPAR_STALE);
    FAILS(spar_set(world, ours, "memory.x", NUMBER(1)), SPAR_STALE);
    FAILS(spar_act(world, heir, "poke", ours), SPAR_STALE);
    game_close(&game);
    game_close(&other);
}

TEST(mistakes_of_the_game_are_named_and_do_no_harm) {
    Game game = game_with("");
    SparError error;
    assert_null(game_try_to_open(&game, (SparOptions){.scenario = "dual"}, &error));
    assert_non_null(strstr(error.message, "no scenario named 'dual'"));
    assert_null(game_try_to_open(&game, (SparOptions){.grid = "###\n#?#\n"}, &error));
    assert_int_equal(error.line, 2);
    assert_null(game_try_to_open(&game, (SparOptions){.set = "health"}, &error));
    assert_int_equal(error.kind, SPAR_MISUSE);
    assert_false(spar_step(NULL, &error));
    SparWorld *world = game_open(&game, (SparOptions){.set = "post.body.health=70\r\npots.body.speed=1"});
    SparAgent post = spar_spawn(world, "post", NULL, 0, 0);
    assert_near(state_of(world, post).health, 70, 0);
    FAILS(spar_spawn(world, "pots", "red", 0, 0).id, SPAR_SCRIPT_ERROR);
    assert_string_equal(spar_last_error(world)->message,
                        "spar: there is no robot 'pots'; did you mean 'post'?");
    FAILS(spar_spawn(world, NULL, "red", 0, 0).id, SPAR_MISUSE);
    FAILS(spar_set_pose(world, post, NAN, 0, 0), SPAR_MISUSE);
    FAILS(spar_set(world, post, "x", NUMBER(1)), SPAR_SCRIPT_ERROR);
    FAILS(spar_reload(world, NULL), SPAR_MISUSE);
    step(world, 1);
    game_close(&game);
    assert_non_null(strstr(game.log, "pots.body.speed has matched nothing"));
}

static void step_from_the_log(void *context, const char *line) {
    Game *game = context;
    SparError error;
    spar_step(game->world, &error);
    spar_close(game->world);
    game_log(context, error.kind == SPAR_MISUSE ? line : "it was let in");
}

TEST(a_callback_cannot_call_its_own_world) {
    Game game = game_with(THINKER("print('hello')"));
    SparWorld *world = game_open(&game, (SparOptions){.log = step_from_the_log});
    spar_spawn(world, "thinker", "red", 0, 0);
    step(world, 1);
    assert_string_equal(game.log, "hello\n");
    game_close(&game);
}

static void outlive(const char *thinker, SparErrorKind kind, bool live) {
    Game game = game_with(thinker);
    SparWorld *world = game_open(
        &game,
        (SparOptions){.time_limit = kind == SPAR_TIME_LIMIT ? 0.2 : 60, .megabytes = 16, .live = live});
    SparAgent post = spar_spawn(world, "post", "red", 0, 0);
    SparSnapshot before = spar_save(world);
    spar_spawn(world, "thinker", "red", 5, 0);
    SparError error;
    assert_false(spar_step(world, &error));
    assert_int_equal(error.kind, kind);
    assert_string_equal(error.file, "lua/robots/thinker.lua");
    assert_int_equal(error.line, 3);
    assert_near(state_of(world, post).health, 100, 0);
    bool halts = kind == SPAR_MEMORY_LIMIT;
    assert_int_equal(spar_is_halted(world), halts);
    if (halts) FAILS(spar_damage(world, post, 1, NOBODY), kind);
    if (!halts) OK(spar_damage(world, post, 1, NOBODY) && spar_step(world, NULL));
    game.texts[1] = THINKER("agent.state = 'mended'");
    OK(live ? spar_reload(world, NULL) : spar_restore(world, before));
    step(world, 10);
    assert_int_equal(spar_tick(world), live && !halts ? 12 : 10);
    if (live) assert_string_equal(state_of(world, spar_handle(world, 2)).state, "mended");
    game_close(&game);
}

TEST(a_game_outlives_an_error_a_runaway_and_a_glutton) {
    for (int live = 0; live < 2; live++) {
        outlive(THINKER("agent.memory.nothing.here = 1"), SPAR_SCRIPT_ERROR, live);
        outlive(THINKER("while true do pcall(function() while true do end end) end"), SPAR_TIME_LIMIT, live);
        outlive(THINKER("local t = {} for i = 1, 1e9 do t[i] = { i } end"), SPAR_MEMORY_LIMIT, live);
    }
    outlive(THINKER("string.rep('a', 4000):find '(.*)(.*)(.*)(.*)b'"), SPAR_TIME_LIMIT, false);
}

TEST(a_host_moved_body_stays_where_it_is_put_and_tells_what_it_wants) {
    Game game = game_with("");
    SparWorld *world = game_open(&game, (SparOptions){0});
    SparAgent walker = spar_spawn(world, "post", "red", 0, 0), other = spar_spawn(world, "post", "red", 0, 5);
    OK(spar_set_host_moved(world, walker, true));
    OK(spar_run_lua(world, walker, "it:move_to(6, 8)", NULL, NULL));
    step(world, 30);
    SparAgentState now = state_of(world, walker);
    assert_true(now.x == 0 && now.y == 0 && now.has_goal && now.goal_x == 6 && now.goal_y == 8);
    assert_near(now.wish_x, 3 * 0.6, 1e-9);
    assert_near(now.wish_y, 3 * 0.8, 1e-9);
    for (int tick = 1; tick <= 10; tick++) {
        OK(spar_set_pose(world, walker, tick / 30.0, 0, NAN));
        step(world, 1);
    }
    assert_near(state_of(world, walker).vx, 2, 1e-9);
    OK(spar_set_pose(world, walker, 0, 4.7, 90));
    step(world, 30);
    assert_near(state_of(world, walker).y, 4.7, 0);
    assert_near(state_of(world, other).y, 5.7, 0.02);
    OK(spar_set_pose(world, walker, 6, 7.9, NAN));
    step(world, 10);
    assert_false(state_of(world, walker).has_goal);
    game_close(&game);
}

TEST(robots_find_their_way_round_the_games_own_walls) {
    Game game = game_with("");
    SparWorld *world =
        game_open(&game, (SparOptions){.grid = "...#...\n...#...\n...#...\n.......\n.......\n"});
    SparAgent walker = spar_spawn(world, "post", "red", 1, 1);
    OK(spar_run_lua(world, walker, "it:move_to(6, 1)", NULL, NULL));
    double lowest = 0;
    for (int tick = 0; tick < 300; tick++, step(world, 1))
        lowest = greater(lowest, state_of(world, walker).y);
    assert_true(lowest >= 3.5);
    assert_near(state_of(world, walker).x, 6, 0.01);
    game_close(&game);
}

TEST(an_action_of_the_games_is_seen_coming_and_can_be_animated) {
    Game game = game_with("");
    SparWorld *world = game_open(&game, (SparOptions){0});
    SparAgent player = spar_spawn(world, "post", "blue", 0, 0),
              victim = spar_spawn(world, "post", "red", 1.5, 0);
    OK(spar_act(world, player, "poke", victim));
    FAILS(spar_act(world, player, "poke", victim), SPAR_REFUSED);
    assert_string_equal(spar_last_error(world)->message, "busy");
    step(world, 24);
    SparAgentState now = state_of(world, player);
    assert_string_equal(now.action, "poke");
    assert_int_equal(now.phase, SPAR_STARTUP);
    assert_near(now.progress, 0.8, 1e-9);
    assert_near(now.time_left, 0.6, 1e-9);
    assert_near(value_of(world, player, "meters.stamina").number, 70, 0);
    assert_string_equal(value_of(world, player, "action.data.sound").text, "swish");
    assert_int_equal(value_of(world, victim, "danger.source").agent.id, player.id);
    int count = 0;
    const SparAttack *attack = spar_get_attacks(world, &count);
    assert_true(count == 1 && attack->reach == 2 && attack->arc == 90 && attack->time_left == 0.1);
    step(world, 7);
    SparEvent hit = {0};
    SparValue sound;
    OK(spar_get_detail(world, find_event(world, SPAR_EVENT_HIT, &hit), "action.data.sound", &sound));
    assert_string_equal(sound.text, "swish");
    assert_true(hit.agent.id == player.id && hit.target.id == victim.id && hit.amount == 10 && hit.x >= 1.5);
    game_close(&game);
}

TEST(a_striking_limb_starts_at_the_body_and_a_blow_turns_the_head) {
    Game game = game_with("");
    SparWorld *world = game_open(&game, (SparOptions){.scenario = "boxing"});
    double farthest = 0, turned = 0;
    for (int tick = 0, count = 0; tick < 600; tick++) {
        step(world, 1);
        SparAgentState boxer = state_of(world, spar_get_agents(world, &count)[0]);
        turned = greater(turned, fabs(boxer.head_yaw));
        if (!boxer.has_limb) continue;
        assert_true(hypot(boxer.limb[0].x - boxer.x, boxer.limb[0].y - boxer.y) <= boxer.radius);
        farthest = greater(farthest, hypot(boxer.limb[2].x - boxer.x, boxer.limb[2].y - boxer.y));
    }
    assert_true(farthest > 0.5 && turned > 5);
    game_close(&game);
}

TEST(a_host_judged_attack_hits_only_when_it_is_reported) {
    Game game = game_with("");
    SparWorld *world = game_open(&game, (SparOptions){0});
    SparAgent enemy = spar_spawn(world, "post", "red", 0, 0),
              near = spar_spawn(world, "post", "blue", 1.5, 0);
    SparAgent far = spar_spawn(world, "post", "blue", 0, 9);
    OK(spar_set_host_judged(world, enemy, true));
    FAILS(spar_report_hit(world, enemy, far, NULL), SPAR_REFUSED);
    OK(spar_act(world, enemy, "poke", near));
    step(world, 33);
    OK(spar_report_hit(world, enemy, far, NULL));
    FAILS(spar_report_hit(world, enemy, far, NULL), SPAR_REFUSED);
    step(world, 40);
    OK(spar_act(world, enemy, "dart", near));
    step(world, 60);
    assert_near(state_of(world, near).health, 100, 0);
    OK(spar_report_hit(world, enemy, far, "dart"));
    assert_near(state_of(world, far).health, 83, 0);
    OK(spar_act(world, near, "slip", NOBODY));
    FAILS(spar_report_hit(world, enemy, near, "dart"), SPAR_REFUSED);
    assert_string_equal(spar_last_error(world)->message, "invulnerable");
    game_close(&game);
}

TEST(values_and_events_pass_both_ways) {
    Game game = game_with("");
    SparWorld *world = game_open(&game, (SparOptions){0});
    SparAgent post = spar_spawn(world, "post", "red", 3, 4);
    OK(spar_set(world, post, "personality.cunning", NUMBER(0.9)));
    OK(spar_set(world, post, "memory.word", TEXT("é")));
    SparValue value;
    OK(spar_run_lua(world, post, "it.memory.word .. it.personality.cunning + value", NUMBER(1), &value));
    assert_string_equal(value.text, "é1.9");
    assert_int_equal(value_of(world, post, "memory.no.such").kind, SPAR_NIL);
    OK(spar_run_lua(world, NOBODY,
                    "world:on('bell', function(e) world:emit('echo', { twice = 2 * e.value }) end)", NULL,
                    NULL));
    OK(spar_emit(world, post, "bell", NUMBER(21)));
    step(world, 1);
    int count = 0;
    const SparEvent *events = spar_get_events(world, &count);
    assert_int_equal(count, 3);
    assert_true(events[0].kind == SPAR_EVENT_SPAWN && events[0].x == 3 && events[1].kind == SPAR_EVENT_OWN);
    assert_string_equal(events[2].name, "echo");
    OK(spar_get_detail(world, 2, "twice", &value));
    assert_near(value.number, 42, 0);
    step(world, 1);
    FAILS(spar_get_detail(world, 2, "twice", &value), SPAR_STALE);
    game_close(&game);
}

TEST(the_pointer_and_the_right_stick_stay_until_they_are_set_again) {
    Game game = game_with(
        THINKER("local i = world.input print(i.pointer and i.pointer.y, i.right_stick and i.right_stick.x)"));
    SparWorld *world = game_open(&game, (SparOptions){0});
    spar_spawn(world, "thinker", "red", 0, 0);
    OK(spar_set_pointer(world, 1, 2.5) && spar_set_right_stick(world, -5, 0));
    step(world, 1);
    OK(spar_set_input(world, 1, 0, "light"));
    assert_false(spar_set_pointer(world, INFINITY, 0) || spar_set_right_stick(world, NAN, 0));
    step(world, 1);
    OK(spar_set_pointer(world, NAN, NAN) && spar_set_right_stick(world, 0, 0));
    step(world, 1);
    assert_string_equal(game.log, "2.5\t-1\n2.5\t-1\nnil\tnil\n");
    game_close(&game);
}

TEST(a_button_is_pressed_once_even_if_it_is_up_again_before_the_step) {
    Game game = game_with(THINKER("print(world.input.pressed.light, world.input.held.light, world.input.x)"));
    SparWorld *world = game_open(&game, (SparOptions){0});
    spar_spawn(world, "thinker", "red", 0, 0);
    OK(spar_set_input(world, 5, 0, "roll  light"));
    step(world, 2);
    OK(spar_set_input(world, 0, 0, NULL) && spar_set_input(world, 0, 0, "light") &&
       spar_set_input(world, 0, 0, ""));
    step(world, 1);
    assert_string_equal(game.log, "true\ttrue\t1\nnil\ttrue\t1\ntrue\tnil\t0\n");
    game_close(&game);
}

TEST(any_frame_rate_gives_sixty_steps_a_second) {
    static const int RATES[] = {24, 30, 60, 75, 144, 1000};
    for (int i = 0; i < COUNT_OF(RATES); i++) {
        SparWorld *world = spar_open(NULL, NULL);
        int steps = 0;
        double share = 0;
        for (int frame = 1; frame <= 10 * RATES[i]; frame++) {
            steps += spar_due(world, 1.0 / RATES[i], &share);
            assert_int_equal(steps, frame * 60 / RATES[i]);
            assert_near(steps + share, frame * 60.0 / RATES[i], 1e-6);
        }
        assert_int_equal(spar_due(world, 100, NULL), 15);
        spar_close(world);
    }
}

TEST(a_reload_applies_an_edit_and_a_mistake_leaves_the_old_code_running) {
    Game game = game_with(THINKER("agent.state = 'old'"));
    SparWorld *world = game_open(&game, (SparOptions){.live = true});
    SparAgent thinker = spar_spawn(world, "thinker", "red", 0, 0);
    SparSnapshot saved = spar_save(world);
    game.texts[1] = THINKER("agent.state = = 'broken'");
    FAILS(spar_reload(world, NULL), SPAR_SCRIPT_ERROR);
    assert_int_equal(spar_last_error(world)->line, 3);
    OK(spar_restore(world, saved));
    step(world, 1);
    assert_string_equal(value_of(world, thinker, "state").text, "old");
    game.texts[1] = THINKER("agent.state = 'new'");
    OK(spar_reload(world, NULL));
    step(world, 1);
    assert_string_equal(value_of(world, thinker, "state").text, "new");
    assert_string_equal(game.log, "b: think changed\n");
    FAILS(spar_restore(world, saved), SPAR_STALE);
    game_close(&game);
}

TEST(a_game_follows_the_tuning_file_as_it_goes_and_comes) {
    static const char TUNING[] = "lua/spar/tuning.lua";
    Game game = game_with("");
    game.paths[2] = TUNING;
    game.texts[2] = "return { { robot = 'post', field = 'body.health', value = 7, was = 100, file = "
                    "'lua/robots/post.lua' } }";
    SparWorld *world = game_open(&game, (SparOptions){.live = true});
    assert_near(state_of(world, spar_spawn(world, "post", "red", 0, 0)).health, 7, 0);
    for (int is_there = 0; is_there < 2; is_there++) {
        game.paths[2] = is_there ? TUNING : NULL;
        OK(spar_reload(world, NULL));
        assert_near(state_of(world, spar_spawn(world, "post", "red", 0, 0)).health, is_there ? 7 : 100, 0);
    }
    game_close(&game);
}

static const char OVERRIDE[] = "lua/robots/brute.lua";
static const char FRAIL_BRUTE[] = "return require('spar').robot { name = 'brute', body = { health = 7 } }";

static double health_of_a_new_brute(SparWorld *world) {
    return state_of(world, spar_spawn(world, "brute", "red", 0, 0)).health;
}

TEST(one_reload_after_deleting_an_override_gives_what_a_fresh_start_gives) {
    Game fresh = game_with(""), game = game_with("");
    double shipped = health_of_a_new_brute(game_open(&fresh, (SparOptions){0}));
    game_close(&fresh);
    game.paths[2] = OVERRIDE;
    game.texts[2] = FRAIL_BRUTE;
    SparWorld *world = game_open(&game, (SparOptions){.live = true});
    assert_near(health_of_a_new_brute(world), 7, 0);
    for (int is_there = 0; is_there < 2; is_there++) {
        game.paths[2] = is_there ? OVERRIDE : NULL;
        OK(spar_reload(world, NULL));
        assert_near(health_of_a_new_brute(world), is_there ? 7 : shipped, 0);
    }
    game_close(&game);
}

// The override is away for as many reads as the context says.
static const void *load_while_renaming(void *absences, const char *path, size_t *size) {
    *size = strlen(FRAIL_BRUTE);
    return strcmp(path, OVERRIDE) == 0 && --*(int *)absences < 0 ? FRAIL_BRUTE : NULL;
}

TEST(a_reload_in_the_middle_of_a_save_changes_nothing) {
    int absences = 0;
    SparWorld *world =
        spar_open(&(SparOptions){.live = true, .load = load_while_renaming, .context = &absences}, NULL);
    assert_near(health_of_a_new_brute(world), 7, 0);
    SparSnapshot saved = spar_save(world);
    absences = 1;
    OK(spar_reload(world, NULL));
    assert_near(health_of_a_new_brute(world), 7, 0);
    OK(spar_restore(world, saved));
    spar_close(world);
}

TEST(a_rollback_plays_out_the_same_and_follows_other_input) {
    Game game = game_with("");
    SparWorld *world = game_open(&game, (SparOptions){.scenario = "duel"});
    step(world, 100);
    SparSnapshot saved = spar_save(world);
    uint64_t hashes[3];
    for (int i = 0; i < 3; i++) {
        OK(spar_restore(world, saved) && spar_set_input(world, i == 1, 0, "light"));
        step(world, 300);
        hashes[i] = spar_hash(world);
    }
    assert_true(hashes[0] == hashes[2] && hashes[0] != hashes[1]);
    OK(spar_forget(world, saved));
    FAILS(spar_restore(world, saved), SPAR_STALE);
    game_close(&game);
}

TEST(a_recording_has_the_reasons_can_be_followed_as_it_grows_and_verifies) {
    char path[] = "/tmp/spar-library-XXXXXX";
    make_scratch_file(path);
    Game game = game_with("");
    SparWorld *world =
        game_open(&game, (SparOptions){.record = path, .grid = "........\n........\n........\n"});
    Fault fault;
    Replay replay = {.recording = recording_open(path, &fault)};
    SparAgent player = spar_spawn(world, "post", "blue", 1, 1);
    OK(spar_spawn(world, "robots.brute", "red", 6, 1).id && spar_set_host_moved(world, player, true));
    SparSnapshot saved = spar_save(world);
    for (int branch = 0; branch < 2; branch++) {
        OK(spar_restore(world, saved) && spar_set_pose(world, player, 1 + branch, 1.5, 0));
        step(world, 150);
        assert_int_equal(replay_catch_up(&replay), branch == 1);
        assert_true(replay_seek(&replay, 100, &fault) && replay.step == 100 && !replay.recording->finished);
        assert_near(frame_find(&replay.recording->frame, player.id)->at.x, 1 + branch, 0);
    }
    int decisions = 0;
    for (uint32_t at = 0; at < 100 && recording_read(replay.recording, at, &fault); at++)
        decisions += replay.recording->notes.all.count;
    assert_true(decisions > 0);
    uint64_t hash = spar_hash(world), verified = 0;
    game_close(&game);
    replay_catch_up(&replay);
    assert_true(replay.recording->finished && replay.recording->steps == 151);
    assert_true(recording_verifies(path, &verified) && verified == hash);
    replay_close(&replay);
    remove(path);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_small_world_takes_a_few_megabytes_and_sets_no_signal),
        cmocka_unit_test(a_handle_is_stale_once_its_agent_is_dead_and_in_another_world),
        cmocka_unit_test(mistakes_of_the_game_are_named_and_do_no_harm),
        cmocka_unit_test(a_callback_cannot_call_its_own_world),
        cmocka_unit_test(a_game_outlives_an_error_a_runaway_and_a_glutton),
        cmocka_unit_test(a_host_moved_body_stays_where_it_is_put_and_tells_what_it_wants),
        cmocka_unit_test(robots_find_their_way_round_the_games_own_walls),
        cmocka_unit_test(an_action_of_the_games_is_seen_coming_and_can_be_animated),
        cmocka_unit_test(a_striking_limb_starts_at_the_body_and_a_blow_turns_the_head),
        cmocka_unit_test(a_host_judged_attack_hits_only_when_it_is_reported),
        cmocka_unit_test(values_and_events_pass_both_ways),
        cmocka_unit_test(the_pointer_and_the_right_stick_stay_until_they_are_set_again),
        cmocka_unit_test(a_button_is_pressed_once_even_if_it_is_up_again_before_the_step),
        cmocka_unit_test(any_frame_rate_gives_sixty_steps_a_second),
        cmocka_unit_test(a_reload_applies_an_edit_and_a_mistake_leaves_the_old_code_running),
        cmocka_unit_test(a_game_follows_the_tuning_file_as_it_goes_and_comes),
        cmocka_unit_test(one_reload_after_deleting_an_override_gives_what_a_fresh_start_gives),
        cmocka_unit_test(a_reload_in_the_middle_of_a_save_changes_nothing),
        cmocka_unit_test(a_rollback_plays_out_the_same_and_follows_other_input),
        cmocka_unit_test(a_recording_has_the_reasons_can_be_followed_as_it_grows_and_verifies),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
