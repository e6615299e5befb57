// Random machines and trees, through aborts, deaths, reloads and rewinds. The rules themselves are asserted
// by the hooks in tests/lua/support/random_brains.lua.
#include "fight.h"

#include "workbench/console.h"

static const char MAIN[] =
    "local spar, edition = require 'spar', require 'edition'\n"
    "local function meddle(agent)\n"
    "  local robots, roll = require('edition').robots, edition.dice(agent.id, agent.world.tick, 'how')\n"
    "  if roll < 0.1 then agent:kill() elseif roll < 0.2 then agent:remove()\n"
    "  else agent:become(robots[agent.robot == robots[1] and 2 or 1]) end\n"
    "end\n"
    "return spar.scenario { name = 'random', script = function(world)\n"
    "  local agents = {}\n"
    "  world.memory.meddle, world.memory.edited_at, world.memory.agents = meddle, -1, agents\n"
    "  for id = 1, require 'count' do agents[id] = world:spawn(edition.robots[2 - id % 2], { x = 9 * id }) "
    "end\n"
    "  while true do\n"
    "    world:step()\n"
    "    for id, agent in ipairs(agents) do\n"
    "      assert(agent.alive or not next(edition.books(agent).open), 'it was never cleaned up')\n"
    "      if edition.dice(id, world.tick, 'when') < 0.003 then meddle(agent) end\n"
    "    end\n"
    "  end\n"
    "end }\n";

enum { SEEDS = 40, TICKS = 600 };

static void write_edition(Fight *fight, int seed, int version) {
    char text[128];
    snprintf(text, sizeof text, "return require('random_brains')(%d, %d)", seed, version);
    fight_write(fight, "edition.lua", text);
}

static void begin(Fight *fight, int seed, const char *count) {
    Text generator = {0};
    assert_int_equal(file_read(SPAR_SHIPPED "/tests/lua/support/random_brains.lua", &generator), 0);
    fight_write(fight, "random_brains.lua", generator.bytes);
    text_free(&generator);
    fight_write(fight, "count.lua", count);
    write_edition(fight, seed, 0);
    if (fight->started) live_stop(&fight->live);
    fight_start(fight, MAIN, 0);
    if (!fight->live.match) fail_msg("seed %d: %s", seed, fight->live.fault.message);
}

static void run(Fight *fight, int seed, int ticks) {
    const Fault *fault = &fight->live.fault;
    for (int i = 0; i < ticks; i++)
        if (!live_step(&fight->live))
            fail_msg("seed %d, tick %d: %s:%d: %s", seed, (int)fault->tick, fault->file, fault->line,
                     fault->message);
}

static long digest_of_first(Fight *fight) {
    text_clear(&fight->live.transcript);
    assert_true(console_run(&fight->live, "world.memory.agents[1].memory.books.digest", 0));
    return strtol(strchr(fight->live.transcript.bytes, '\n') + 3, NULL, 10);
}

FIGHT_TEST(an_agent_does_the_same_alone_in_company_and_after_a_rewind) {
    for (int seed = 1; seed <= SEEDS; seed++) {
        begin(fight, seed, "return 1");
        run(fight, seed, TICKS);
        long alone = digest_of_first(fight);
        begin(fight, seed, "return 5");
        run(fight, seed, TICKS);
        assert_true(alone != 0 && digest_of_first(fight) == alone);
        live_seek(&fight->live, seed * 13 % TICKS + 1);
        run(fight, seed, TICKS - (int)fight_tick(fight));
        assert_true(digest_of_first(fight) == alone);
    }
}

static double metric(const Outcome *outcome, const char *name) {
    for (int i = 0; i < outcome->metrics.count; i++)
        if (strcmp(outcome->metrics.items[i].name.text, name) == 0) return outcome->metrics.items[i].value;
    return 0;
}

FIGHT_TEST(the_rules_hold_through_reloads_and_branches) {
    static const char *const SEEN[] = {"enters", "left",     "success", "failure", "aborted",
                                       "died",   "reloaded", "removed", "timers",  "draws"};
    double counts[COUNT_OF(SEEN)] = {0};
    for (int seed = 1; seed <= SEEDS; seed++) {
        Random random = random_stream(seed, 0);
        begin(fight, seed, "return 6");
        for (int version = 1; version <= 5; version++) {
            run(fight, seed, 60 + (int)random_up_to(&random, 90));
            if (version % 2 == 0)
                live_seek(&fight->live, fight_tick(fight) - (Tick)random_up_to(&random, 50));
            assert_true(console_run(&fight->live, "world.memory.edited_at = world.tick", 0));
            write_edition(fight, seed, version);
            fight_notice_saves(fight);
            assert_contains(fight->live.notice.bytes, "reloaded");
            if (fight->printed.length > 0) fail_msg("seed %d: %s", seed, fight->printed.bytes);
        }
        run(fight, seed, 60);
        for (int i = 0; i < COUNT_OF(SEEN); i++)
            counts[i] += metric(match_outcome(fight->live.match), SEEN[i]);
    }
    for (int i = 0; i < COUNT_OF(SEEN); i++)
        if (counts[i] < 20) fail_msg("only %g of \"%s\" were tried", counts[i], SEEN[i]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        fight_test(an_agent_does_the_same_alone_in_company_and_after_a_rewind),
        fight_test(the_rules_hold_through_reloads_and_branches),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
