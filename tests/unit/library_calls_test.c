// Calls all of libspar in random orders, with stale handles, bad arguments and an allocator that fails.
#include "game.h"

enum { HANDLES = 12, CALLS = 250 };

#define PICK(array) (array)[below(play, COUNT_OF(array))]

static const char *const ROBOTS[] = {
    "robots.hero", "brute", "archer", "robots.mortar", "knight", "own", "own", "no such", "", NULL};
static const char *const ACTIONS[] = {
    "actions.hero.light", "actions.hero.roll", "actions.strikes.slam", "slam", "robots.hero", "", NULL};
static const char *const PATHS[] = {"memory.mine",
                                    "personality.cunning",
                                    "meters.stamina",
                                    "target",
                                    "action.name",
                                    "x",
                                    "state",
                                    "value",
                                    "",
                                    "..",
                                    NULL};
static const char *const CODE[] = {"it:move_to(5, 5)",
                                   "world:emit('own', { value = value })",
                                   "it:stagger(0.3)",
                                   "error()",
                                   "it.memory",
                                   "(",
                                   "math.random()",
                                   "world:wait(1)",
                                   NULL};
static const double NUMBERS[] = {0, 1, 2.5, 4, 6, 7.5, 3, 5, -1, 1e9, NAN, INFINITY};
static const char *const EDITS[] = {
    "return require('spar').robot { base = require 'robots.coward', name = 'own' }",
    "return require('spar').robot { base = require 'robots.trickster', name = 'own', color = '#123456' }",
    ("local spar = require 'spar' return spar.robot { name = 'own', brain = spar.brain { name = 'b', think = "
     "function(_, world) assert(world.tick % 7 > 0) end } }"),
    "return {"};

typedef struct {
    Game game;
    Random random;
    SparAgent agents[HANDLES];
    SparSnapshot snapshots[4];
    uint64_t hashes[4]; // of those
    int steps, restores;
} Play;

static int below(Play *play, int count) {
    return (int)random_up_to(&play->random, (uint64_t)count - 1);
}

static SparValue random_value(Play *play) {
    SparValue value = {.kind = (SparValueKind)below(play, SPAR_BYTES + 2)};
    value.number = PICK(NUMBERS);
    value.text = PICK(PATHS);
    value.agent = PICK(play->agents);
    // A length or a pointer that is a lie cannot be told from a true one.
    static const SparEntry ENTRIES[] = {
        {{.kind = SPAR_TEXT, .text = "x"}, {.kind = SPAR_NUMBER, .number = 2}},
        {{.kind = SPAR_NUMBER, .number = 1}, {.kind = SPAR_TABLE}},
        {{.kind = SPAR_NIL}, {.kind = SPAR_BOOLEAN}}};
    if (value.kind == SPAR_TABLE) return spar_table(ENTRIES, below(play, COUNT_OF(ENTRIES) + 2) - 1);
    if (value.kind == SPAR_BYTES && value.text && value.number >= 1 && value.number <= 6)
        value.number = (double)strlen(value.text);
    return value;
}

static void read_all(const Play *play) {
    SparWorld *world = play->game.world;
    int count = 0;
    SparAgentState state;
    const SparAgent *agents = spar_get_agents(world, &count);
    for (int i = 0; i < count; i++)
        assert_true(spar_get_agent(world, agents[i], &state) &&
                    isfinite(state.x + state.wish_x + state.goal_y));
    const SparAttack *attacks = spar_get_attacks(world, &count);
    for (int i = 0; i < count; i++)
        assert_true(*attacks[i].action && attacks[i].time_left >= 0);
    const SparEvent *events = spar_get_events(world, &count);
    for (int i = 0; i < count; i++)
        assert_true(events[i].kind != SPAR_EVENT_OWN || *events[i].name);
}

static bool save_or_restore(Play *play, int which, int call) {
    SparWorld *world = play->game.world;
    if (call == 2) return spar_forget(world, play->snapshots[which]);
    if (call == 0) {
        play->snapshots[which] = spar_save(world);
        play->hashes[which] = spar_hash(world);
        return play->snapshots[which].id != 0;
    }
    if (!spar_restore(world, play->snapshots[which])) return false;
    assert_int_equal(spar_hash(world), play->hashes[which]);
    return ++play->restores;
}

static bool take_steps(Play *play) {
    bool stepped = true;
    for (int due = spar_due(play->game.world, 0.2, NULL); due > 0 && stepped; due--)
        play->steps += stepped = spar_step(play->game.world, NULL);
    return stepped;
}

static bool call_one(Play *play) {
    SparWorld *world = play->game.world;
    SparAgent *agent = &PICK(play->agents);
    SparAgent other = PICK(play->agents);
    double x = PICK(NUMBERS);
    double y = PICK(NUMBERS);
    SparValue value = random_value(play);
    int call = below(play, 26);
    int which = below(play, 4);
    switch (call) {
    case 0:
    case 1:
    case 2: return save_or_restore(play, which, call);
    case 3: return spar_remove(world, *agent);
    case 4: return spar_set_host_moved(world, *agent, which > 0);
    case 5: return spar_set_host_judged(world, *agent, which > 0);
    case 6: return spar_set_pose(world, *agent, x, y, PICK(NUMBERS));
    case 7: return spar_act(world, *agent, PICK(ACTIONS), other);
    case 8:
        return spar_set_input(world, x, y, which > 1 ? "light roll" : PICK(PATHS)) &&
               spar_set_pointer(world, x, y) && spar_set_right_stick(world, y, x);
    case 9: return spar_report_hit(world, *agent, other, PICK(ACTIONS));
    case 10: return spar_damage(world, *agent, 20 * x, other);
    case 11: return spar_get(world, *agent, PICK(PATHS), &value);
    case 12: return spar_set(world, *agent, which > 0 ? "memory.mine" : PICK(PATHS), &value);
    case 13: return spar_run_lua(world, *agent, PICK(CODE), &value, &value);
    case 14: return spar_get_detail(world, which - 1, PICK(PATHS), &value);
    case 15: return spar_emit(world, *agent, which > 0 ? "own" : PICK(PATHS), &value);
    case 16: play->game.texts[0] = PICK(EDITS); return spar_reload(world, NULL);
    case 17:
    case 18:
    case 19:
    case 20: return (*agent = spar_spawn(world, PICK(ROBOTS), which > 1 ? "red" : "blue", x, y)).id != 0;
    default: return take_steps(play);
    }
}

static Play play_out(int seed, long fails_at, const char *record) {
    Play play = {.game = {.paths = {"lua/robots/own.lua"}, .texts = {EDITS[0]}, .fails_at = fails_at},
                 .random = random_stream(seed, 0)};
    SparError error;
    SparOptions options = {.seed = seed,
                           .live = seed % 3 > 0,
                           .map = seed % 2 ? "pit" : NULL,
                           .record = record,
                           .time_limit = -1};
    SparWorld *world = game_try_to_open(&play.game, options, &error);
    if (!world) assert_int_equal(error.kind, SPAR_OUT_OF_MEMORY);
    for (int call = 0; world && call < CALLS; call++) {
        bool done = call_one(&play);
        assert_true(done || (spar_last_error(world)->kind != SPAR_OK && *spar_last_error(world)->message));
        read_all(&play);
    }
    bool has_run_out = fails_at > 0 && play.game.allocations >= fails_at;
    if (world && has_run_out) assert_true(!spar_step(world, &error) && error.kind == SPAR_OUT_OF_MEMORY);
    game_close(&play.game);
    return play;
}

TEST(whatever_a_game_calls_its_recording_verifies) {
    char path[] = "/tmp/spar-library-XXXXXX";
    make_scratch_file(path);
    int steps = 0, restores = 0;
    for (int seed = 1; seed <= 25; seed++) {
        Play play = play_out(seed, 0, path);
        if (!recording_verifies(path, NULL)) fail_msg("seed %d", seed);
        steps += play.steps;
        restores += play.restores;
    }
    assert_true(steps > 5000 && restores > 25);
    remove(path);
}

static int next_descriptor(void) {
    int descriptor = dup(0);
    close(descriptor);
    return descriptor;
}

TEST(an_allocator_may_fail_at_any_moment_and_nothing_is_left_behind) {
    char path[] = "/tmp/spar-library-XXXXXX";
    make_scratch_file(path);
    int descriptor = next_descriptor();
    for (int seed = 101; seed <= 112; seed++) {
        const char *record = seed % 4 == 0 ? path : NULL;
        long allocations = play_out(seed, 0, record).game.allocations;
        Random random = random_stream(seed, 1);
        // Early ones as often as late ones, since opening a world is where most kinds of work are.
        for (int trial = 0; trial < 12; trial++) {
            long fails_at = (long)pow((double)allocations, random_unit(&random));
            assert_int_equal(play_out(seed, fails_at, record).game.allocations, fails_at);
        }
    }
    assert_int_equal(next_descriptor(), descriptor);
    remove(path);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(whatever_a_game_calls_its_recording_verifies),
        cmocka_unit_test(an_allocator_may_fail_at_any_moment_and_nothing_is_left_behind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
