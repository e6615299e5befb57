#include <errno.h>
#include <stdio.h>

#include "base/platform.h"
#include "base/spelling.h"
#include "cli/destinations.h"
#include "cli/options.h"
#include "cli/output.h"
#include "cli/window/opening.h"
#include "lab/runs/timer.h"

static const Command *const COMMANDS[] = {
    &PLAY_COMMAND,     &RUN_COMMAND,   &TEST_COMMAND,   &CHECK_COMMAND,   &MAP_COMMAND,  &NEW_COMMAND,
    &REPLAY_COMMAND,   &SWEEP_COMMAND, &REPORT_COMMAND, &COMPARE_COMMAND, &TUNE_COMMAND, &PROFILE_COMMAND,
    &PLAYTEST_COMMAND, &SOAK_COMMAND,  &EXPORT_COMMAND, &IMPORT_COMMAND};

static void print_overview(FILE *stream) {
    fputs("spar: a Lua-scriptable sandbox for combat and crowd AI\n\n", stream);
    for (int i = 0; i < COUNT_OF(COMMANDS); i++)
        fprintf(stream, "  spar %-8s %-11s  %s\n", COMMANDS[i]->name, COMMANDS[i]->operands,
                COMMANDS[i]->summary);
    fputs("\nspar COMMAND --help lists a command's options.\n"
          "spar PATH opens a project's folder, a scenario or a recording in the window.\n",
          stream);
}

static bool is_help(const char *word) {
    return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0;
}

static const Command *find_command(const char *name) {
    Spelling spelling = spelling_of(name);
    for (int i = 0; i < COUNT_OF(COMMANDS); i++) {
        if (strcmp(COMMANDS[i]->name, name) == 0) return COMMANDS[i];
        spelling_offer(&spelling, COMMANDS[i]->name);
    }
    if (spelling_is_close(&spelling))
        fprintf(stderr, "spar: no command '%s'; did you mean '%s'?\n", name, spelling.nearest);
    else
        fprintf(stderr, "spar: no command '%s'; spar --help lists them\n", name);
    return NULL;
}

// `name` is a command's, or NULL for them all.
static int print_help(const char *name) {
    const Command *command = name ? find_command(name) : NULL;
    if (command)
        options_print_help(command);
    else if (!name)
        print_overview(stdout);
    return command || !name ? EXIT_OK : EXIT_USAGE;
}

// Where it was installed, or else in the checkout that it was built from.
static void find_shipped(const char *program, Text *shipped) {
    Text guess = {0};
    if (path_of_program(program, &guess)) {
        guess.length = (int)(strrchr(guess.bytes, '/') - guess.bytes);
        text_add(&guess, "/" SPAR_INSTALLED "/lua/spar/../..");
    }
    if (!path_resolve(text_string(&guess), shipped)) text_add(shipped, SPAR_SHIPPED);
    text_free(&guess);
}

static int run_command(const Command *command, char *program, char **arguments) {
    for (char **word = arguments; *word && strcmp(*word, "--") != 0; word++) {
        if (!is_help(*word)) continue;
        options_print_help(command);
        return EXIT_OK;
    }
    static Watchdog watchdog;
    Text shipped = {0};
    path_from_typed(program);
    find_shipped(program, &shipped);
    Invocation invocation = {.program = program,
                             .shipped = shipped.bytes,
                             .watchdog = &watchdog,
                             .seed = 1,
                             .speed = 1,
                             .seeds = command->seeds,
                             .shard = 1,
                             .shards = 1};
    Fault fault;
    int status = EXIT_USAGE;
    if (options_parse(command, arguments, &invocation, &fault)) {
        timer_start(&watchdog);
        status = destinations_can_be_written(command, &invocation, &fault) ? command->run(&invocation)
                                                                           : output_fault(&fault);
    } else {
        output_fault(&fault);
    }
    options_free(&invocation);
    text_free(&shipped);
    return status;
}

static int open_dropped(Invocation *invocation) {
    return opening_show_path(invocation,
                             invocation->operands.count > 0 ? invocation->operands.items[0] : NULL);
}

// What a double click runs, or a drop on the program. It has no name.
static const Command OPEN_COMMAND = {.name = "spar", .operands = "[PATH]", .most = 1, .run = open_dropped};

// A folder such as `tests` is more likely a slip for a command.
static bool is_dropped(const char *word) {
    for (int i = 0; i < COUNT_OF(COMMANDS); i++)
        if (strcmp(COMMANDS[i]->name, word) == 0) return false;
    return project_is_root(word) || (strpbrk(word, "./\\") && path_info(word).kind != PATH_MISSING);
}

static int dispatch(char **argv) {
    if (argv[1] ? is_dropped(argv[1]) : PROGRAMS_ARE_CLICKED)
        return run_command(&OPEN_COMMAND, argv[0], argv + 1);
    if (!argv[1]) {
        print_overview(stderr);
        return EXIT_USAGE;
    }
    if (is_help(argv[1]) || strcmp(argv[1], "help") == 0) return print_help(argv[2]);
    if (strcmp(argv[1], "--version") == 0 || strcmp(argv[1], "version") == 0) {
        puts("spar " SPAR_VERSION);
        return EXIT_OK;
    }
    const Command *command =
        strcmp(argv[1], ERRAND_RUNNER.name) == 0 ? &ERRAND_RUNNER : find_command(argv[1]);
    return command ? run_command(command, argv[0], argv + 2) : EXIT_USAGE;
}

int main(int argc, char **argv) {
    int status = argc > 0 ? dispatch(process_begin(argv)) : EXIT_USAGE;
    if (fflush(stdout) == 0 && !ferror(stdout)) return status;
    fprintf(stderr, "spar: cannot write to standard output: %s\n", strerror(errno));
    return status == EXIT_OK ? EXIT_FAILED : status;
}
