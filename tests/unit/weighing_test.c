// The numbers that weigh an action follow sliders, reloads and rewinds.
#include "fight.h"

#include "base/escape.h"
#include "workbench/live_edits.h"

// The weight is (1 + greed x 2) x the curve's last point, and the brain's `data.extra` is printed beside it.
#define PICKY(point, input)                                                                                  \
    "local spar = require 'spar'\n"                                                                          \
    "local poke = spar.action { name = 'poke', range = { max = 2 }, quirks = { greed = 2 },\n"               \
    "  considerations = { { input = function() return " input " end,\n"                                      \
    "    curve = { { 0, 1 }, { 1, " point " } } } } }\n"                                                     \
    "local brain = spar.brain { name = 'picky', data = { extra = 1 }, think = function() end }\n"            \
    "return spar.robot { name = 'bot', brain = brain, quirks = { greed = 0.5 },\n"                           \
    "  actions = { combat = { poke } } }"

static const char MAIN[] =
    "local spar, choice, bot = require 'spar', require 'spar.choice', require 'bot'\n"
    "return spar.scenario { name = 's', script = function(world)\n"
    "  local a, b = world:spawn(bot), world:spawn(spar.robot { name = 'post' }, { x = 2 })\n"
    "  local held = bot.actions.combat[1]\n"
    "  world:on('decision', function(event)\n"
    "    print(('%g %g %s'):format(event.candidates[1].weight, bot.brain.data.extra, (a:can_act(held, b))))\n"
    "  end)\n"
    "  while true do choice.draw(a, b, bot.actions.combat, 0) world:step() end\n"
    "end }\n";

static void assert_weighs(Fight *fight, const char *expected) {
    text_clear(&fight->printed);
    fight_run(fight, 1);
    assert_string_equal(text_string(&fight->printed), expected);
}

static void move_slider(Fight *fight, const char *key, double value) {
    Text numbers = {0}, quoted = {0};
    fight_ask(fight, "numbers", 1, &numbers);
    escape_json(&quoted, key);
    // The key of a number in a list goes on with its marks.
    if (strstr(key, "considerations")) quoted.bytes[quoted.length - 1] = ' ';
    assert_contains(numbers.bytes, quoted.bytes);
    live_tweak(&fight->live, key, &value);
    text_free(&numbers);
    text_free(&quoted);
}

FIGHT_TEST(each_has_a_slider_that_changes_the_next_draw_and_a_rewind_finds_the_old_value) {
    fight_write(fight, "bot.lua", PICKY("3", "1"));
    fight_start(fight, MAIN, 0);
    assert_weighs(fight, "6 1 true\n");
    assert_weighs(fight, "6 1 true\n");
    move_slider(fight, "bot\trobot\tbot\tquirks.greed\t0.5", 2);
    assert_weighs(fight, "15 1 true\n");
    move_slider(fight, "bot\taction\tpoke\tconsiderations.1.curve.2.2\t3", 2);
    move_slider(fight, "bot\tbrain\tpicky\tdata.extra\t1", 7);
    assert_weighs(fight, "10 7 true\n");
    move_slider(fight, "bot\taction\tpoke\trange.max\t2", 1);
    assert_weighs(fight, "0 7 false\n");

    Text answer = {0};
    live_seek(&fight->live, 1);
    fight_ask(fight, "numbers", 1, &answer);
    assert_contains(answer.bytes, "\"path\":\"range.max\",\"value\":2");
    text_free(&answer);
}

FIGHT_TEST(a_reload_applies_and_names_a_change_to_a_consideration) {
    fight_write(fight, "bot.lua", PICKY("3", "1"));
    fight_start(fight, MAIN, 0);
    assert_weighs(fight, "6 1 true\n");
    fight_save(fight, "bot.lua", PICKY("5", "0.5"));
    assert_contains(fight->live.notice.bytes, "poke: considerations.1.input changed\n");
    assert_contains(fight->live.notice.bytes, "poke: considerations.1.curve { { 0, 1 }, { 1, 3 } } -> ");
    assert_weighs(fight, "6 1 true\n");
    fight_save(fight, "bot.lua", PICKY("5", "1"));
    assert_weighs(fight, "10 1 true\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        fight_test(each_has_a_slider_that_changes_the_next_draw_and_a_rewind_finds_the_old_value),
        fight_test(a_reload_applies_and_names_a_change_to_a_consideration)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
