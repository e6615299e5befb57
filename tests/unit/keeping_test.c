// Fights and moments that are kept as tests.
#include "fight.h"

#include "workbench/console.h"

// The station's diver has twin sticks, an automatic gun and a lob, and the shrine's ronin a charge.
static void start_in_project(Fight *fight, const char *project, const char *scenario) {
    Text folder = {0}, bytes = {0};
    StringList files = {0};
    text_format(&folder, SPAR_SHIPPED "/tests/projects/%s/", project);
    folder_list(folder.bytes, &files);
    for (int i = 0; i < files.count; i++) {
        text_clear(&bytes);
        assert_int_equal(file_read(files.items[i], &bytes), 0);
        fight_write(fight, files.items[i] + folder.length, bytes.bytes);
    }
    text_clear(&bytes);
    text_format(&bytes, "return require '%s'", scenario);
    fight_start(fight, bytes.bytes, 0);
    strings_free(&files);
    text_free(&folder);
    text_free(&bytes);
}

static Vec2 somewhere(Random *random, double size) {
    double x = random_unit(random) - 0.5;
    return vec_scale(vec(x, random_unit(random) - 0.5), size);
}

static void play_wildly(Fight *fight, const char *const buttons[3], int ticks) {
    Random random = random_stream(7, 0);
    Input input = {.points = true};
    for (int tick = 0; tick < ticks; tick++) {
        uint64_t roll = random_up_to(&random, 59);
        input.pointer = vec_add(vec(10, 8), somewhere(&random, 16));
        input.pressed[0] = '\0';
        input.aims = roll == 0;
        input.aim = vec_add(input.pointer, vec(0.013, 0));
        if (roll < 3) {
            string_copy(input.held, BUTTONS_SIZE, buttons[roll]);
            string_copy(input.pressed, BUTTONS_SIZE, buttons[roll]);
        }
        if (roll == 3) input.held[0] = '\0';
        if (roll == 4) input.move = vec_unit(somewhere(&random, 1), vec(1, 0));
        if (roll == 5) input.right_stick = input.right_stick.x != 0 ? vec(0, 0) : somewhere(&random, 1);
        live_input(&fight->live, &input);
        fight_run(fight, 1);
    }
}

static void keep_fight(Fight *fight, Text *written) {
    live_keep_fight(&fight->live, NULL);
    const char *notice = text_string(&fight->live.notice);
    assert_contains(notice, "kept as ");
    assert_null(strstr(notice, "otherwise"));
    Text path = {0};
    text_add_bytes(&path, notice + strlen("kept as "), strcspn(notice, "\n") - strlen("kept as "));
    assert_int_equal(file_read(path.bytes, written), 0);
    text_free(&path);
}

FIGHT_TEST(both_sticks_the_pointer_and_held_buttons_give_the_same_fight_in_its_test) {
    start_in_project(fight, "station", "scenarios.demo");
    play_wildly(fight, (const char *[]){"fire ", "grenade ", "slide "}, 300);
    Text written = {0};
    keep_fight(fight, &written);
    assert_contains(written.bytes, "right_stick = { ");
    assert_contains(written.bytes, "hold = \"fire\"");
    text_free(&written);
}

FIGHT_TEST(the_test_has_the_consoles_lines_and_only_the_input_that_mattered) {
    start_in_project(fight, "shrine", "scenarios.demo");
    fight_run(fight, 10);
    assert_true(console_run(&fight->live, "it:teleport(agent(2).x + 1, agent(2).y + 1)", 1));
    play_wildly(fight, (const char *[]){"cut ", "cleave ", "parry "}, 400);
    Text written = {0};
    keep_fight(fight, &written);
    assert_contains(written.bytes, "{ at = 0.17, it = 1, run = \"it:teleport(");
    assert_contains(written.bytes, "press = \"cut\"");
    // The pointer has moved on every tick.
    int lines = 0;
    for (const char *line = written.bytes; *line; line = string_next_line(line))
        lines++;
    assert_in_range(lines, 40, 130);
    text_free(&written);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        fight_test(both_sticks_the_pointer_and_held_buttons_give_the_same_fight_in_its_test),
        fight_test(the_test_has_the_consoles_lines_and_only_the_input_that_mattered)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
