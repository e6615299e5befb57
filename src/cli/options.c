#include "cli/options.h"

#include <errno.h>
#include <stdio.h>

#include "base/platform.h"
#include "base/spelling.h"
#include "cli/destinations.h"
#include "lab/results/results.h"

typedef struct {
    OptionFlag flag;
    const char *name;
    const char *value; // NULL if it takes none
    const char *help;
} Option;

static const Option OPTIONS[] = {
    {OPTION_VARY, "--vary", "PATH=A,B,C", "try each of these values, or each of FROM:TO:STEP; repeatable"},
    {OPTION_VARY_RANGE, "--vary", "PATH=FROM:TO",
     "search this range, or the steps of FROM:TO:STEP; repeatable"},
    {OPTION_TARGET, "--target", "NAME=VALUE",
     "as in red.wins=60%, seconds=20 or blue.damage=80+-10; repeatable"},
    {OPTION_WRITE, "--write", NULL, "save the values in their Lua files, if they meet the targets"},
    {OPTION_BEFORE, "--before", "VERSION",
     "a folder, a git revision or PATH=VALUE; repeatable (default: the files as they are)"},
    {OPTION_AFTER, "--after", "VERSION", "likewise"},
    {OPTION_SEEDS, "--seeds", "N", "judge by N seeds, from --seed up"},
    {OPTION_OUT, "--out", "FILE", "write to this file: a sweep's CSV, or an export's JSON"},
    {OPTION_SHEETS, "--sheets", "DIR",
     "write CSV files for a spreadsheet into this folder, in place of JSON"},
    {OPTION_DRY_RUN, "--dry-run", NULL, "list what would change, and write nothing"},
    {OPTION_OVERWRITE, "--overwrite", NULL,
     "start afresh, whatever table that file holds; otherwise a sweep resumes"},
    {OPTION_SHARD, "--shard", "I/N", "run only the Ith of N equal parts, from 1"},
    {OPTION_TESTS, "--tests", "FILE",
     "write tests: of the fight that was played, or of each thing that is found"},
    {OPTION_HTML, "--html", "FILE", "write a web page that needs no other file"},
    {OPTION_SCRIPTS, "--scripts", NULL, "put the whole recording into that page, with its scripts and paths"},
    {OPTION_GIF, "--gif", "FILE.gif", "write an animated picture"},
    {OPTION_SIZE, "--size", "WIDTHxHEIGHT", "of that picture, in pixels (default 800x450)"},
    {OPTION_FROM, "--from", "S", "start S simulated seconds in"},
    {OPTION_SECONDS, "--seconds", "S", "stop after S simulated seconds"},
    {OPTION_TEST, "--test", "NAME", "only the test of this name"},
    {OPTION_SPEED, "--speed", "X", "start at X times real time"},
    {OPTION_PAUSE_AT, "--pause-at", "TICK", "run flat out to just before this tick, and start paused there"},
    {OPTION_PAUSE_WHEN, "--pause-when", "LUA",
     "pause when this condition comes true, as in 'agent(1).health < 50'"},
    {OPTION_JSON, "--json", NULL, "print the result as JSON, and all else to standard error"},
    {OPTION_EVENTS, "--events", "FILE", "write every event as JSON Lines"},
    {OPTION_SCREENSHOT, "--screenshot", "FILE.png", "draw the last tick"},
    {OPTION_RECORD, "--record", "FILE", "write a recording, for spar replay"},
    {OPTION_PROFILE, "--profile", NULL, "list where the time goes: by phase, brain, hook and line of Lua"},
    {OPTION_VERIFY, "--verify", NULL, "simulate it again without a window, and compare each tick's hash"},
    {OPTION_FILTER, "--filter", "TEXT", "only tests whose name contains TEXT"},
    {OPTION_WATCH, "--watch", NULL, "run again whenever a file is saved"},
    {OPTION_COVERAGE, "--coverage", NULL, "list the project's actions, states and nodes that no test ran"},
    {OPTION_MUTATE, "--mutate", NULL,
     "halve and double each of its numbers, and list those that no test notices"},
    {OPTION_JUNIT, "--junit", "FILE", "also write the results as JUnit XML"},
    {OPTION_JOBS, "--jobs", "N", "run in N processes (default: one per processor)"},
    {OPTION_SCEN, "--scen", "FILE", "print the shortest length for each row of a Moving AI scenario file"},
    {OPTION_SEED, "--seed", "N", "seed the run (default 1)"},
    {OPTION_SET, "--set", "PATH=VALUE", "change a definition or param, as in brute.personality.cunning=0.9"},
};

// The largest that JSON readers and spreadsheets keep exactly, less room for a test's further seeds.
static const int64_t SEED_MOST = 9000000000000000;

static bool read_integer(const Option *option, const char *text, int64_t low, int64_t high, int64_t *value,
                         Fault *fault) {
    char *end = NULL;
    errno = 0;
    *value = strtoll(text, &end, 10);
    if (end != text && !*end && errno == 0 && *value >= low && *value <= high) return true;
    return fault_set(fault, "", 0, "%s takes a whole number from %lld to %lld, not '%s'", option->name,
                     (long long)low, (long long)high, text);
}

static bool read_number(const Option *option, const char *text, double low, double high, double *value,
                        Fault *fault) {
    char *end = NULL;
    *value = strtod(text, &end);
    if (end != text && !*end && *value >= low && *value <= high) return true;
    return fault_set(fault, "", 0, "%s takes a number from %.14g to %.14g, not '%s'", option->name, low, high,
                     text);
}

static bool read_setting(const char *text, Settings *settings, Fault *fault) {
    if (*text == '\'' && string_ends_with(text, "'"))
        return fault_set(fault, "", 0, "your shell has left the single quotes in --set %s; use double quotes",
                         text);
    if (settings_add(settings, text)) return true;
    return fault_set(fault, "", 0, "--set takes NAME.field=VALUE or params.NAME=VALUE, not '%s'", text);
}

static bool read_shard(const char *text, Invocation *invocation, Fault *fault) {
    char *end = NULL;
    invocation->shard = strtoll(text, &end, 10);
    invocation->shards = *end == '/' ? strtoll(end + 1, &end, 10) : 0;
    return (!*end && invocation->shard >= 1 && invocation->shard <= invocation->shards &&
            invocation->shards <= RUN_LIMIT) ||
           fault_set(fault, "", 0, "--shard takes I/N, with I from 1 to N, as in 2/4, not '%s'", text);
}

static bool read_size(const char *text, Invocation *invocation, Fault *fault) {
    enum { LEAST = 120 }; // pixels a side
    enum { MOST = 4096 }; // pixels a side
    char *end = NULL;
    long long width = strtoll(text, &end, 10), height = *end == 'x' ? strtoll(end + 1, &end, 10) : 0;
    invocation->width = (int)width;
    invocation->height = (int)height;
    return (!*end && width >= LEAST && width <= MOST && height >= LEAST && height <= MOST) ||
           fault_set(fault, "", 0, "--size takes two numbers from %d to %d, as in 640x360, not '%s'", LEAST,
                     MOST, text);
}

// A version is a path only if there is such a folder.
static void add_version(StringList *parts, const char *text) {
    strings_add(parts, text);
    if (path_info(text).kind == PATH_FOLDER) path_from_typed(LIST_LAST(*parts));
}

static bool read_variation(const Option *option, const char *text, Variations *variations, Fault *fault) {
    if (variations->count == AXIS_LIMIT)
        return fault_set(fault, "", 0, "--vary can be given up to %d times", AXIS_LIMIT);
    LIST_PUSH(*variations, (Variation){0});
    return (option->flag == OPTION_VARY ? variation_read_values
                                        : variation_read_range)(&LIST_LAST(*variations), text, fault);
}

// The later of the two would silently win.
static bool check_varied_once(const Invocation *invocation, Fault *fault) {
    for (int i = 0; i < invocation->variations.count; i++) {
        const char *path = invocation->variations.items[i].path.bytes;
        for (int other = 0; other < i; other++)
            if (strcmp(invocation->variations.items[other].path.bytes, path) == 0)
                return fault_set(fault, "", 0, "--vary %s is given twice", path);
        for (int other = 0; other < invocation->settings.count; other++)
            if (strcmp(invocation->settings.items[other].path, path) == 0)
                return fault_set(fault, "", 0, "%s has both --set and --vary; give it one", path);
    }
    return true;
}

static bool store(const Option *option, char *text, Invocation *invocation, Fault *fault) {
    if (string_starts_with(option->value, "FILE") || option->flag == OPTION_SHEETS) path_from_typed(text);
    switch (option->flag) {
    case OPTION_SEED: return read_integer(option, text, -SEED_MOST, SEED_MOST, &invocation->seed, fault);
    case OPTION_PAUSE_AT: return read_integer(option, text, 0, INT32_MAX, &invocation->pause_at, fault);
    case OPTION_JOBS: return read_integer(option, text, 1, 256, &invocation->jobs, fault);
    case OPTION_SECONDS: return read_number(option, text, 0, 1e9, &invocation->seconds, fault);
    case OPTION_FROM: return read_number(option, text, 0, 1e9, &invocation->from, fault);
    case OPTION_SIZE: return read_size(text, invocation, fault);
    case OPTION_SPEED: return read_number(option, text, 0.01, 1000, &invocation->speed, fault);
    case OPTION_SET: return read_setting(text, &invocation->settings, fault);
    case OPTION_SEEDS: return read_integer(option, text, 1, 10000000, &invocation->seeds, fault);
    case OPTION_SHARD: return read_shard(text, invocation, fault);
    case OPTION_VARY:
    case OPTION_VARY_RANGE: return read_variation(option, text, &invocation->variations, fault);
    case OPTION_TARGET: strings_add(&invocation->targets, text); break;
    case OPTION_BEFORE: add_version(&invocation->before, text); break;
    case OPTION_AFTER: add_version(&invocation->after, text); break;
    case OPTION_OUT: invocation->out = text; break;
    case OPTION_SHEETS: invocation->sheets = text; break;
    case OPTION_HTML: invocation->html = text; break;
    case OPTION_GIF: invocation->gif = text; break;
    case OPTION_TESTS: invocation->tests = text; break;
    case OPTION_EVENTS: invocation->events = text; break;
    case OPTION_SCREENSHOT: invocation->screenshot = text; break;
    case OPTION_TEST: invocation->test = text; break;
    case OPTION_FILTER: invocation->filter = text; break;
    case OPTION_RECORD: invocation->record = text; break;
    case OPTION_JUNIT: invocation->junit = text; break;
    case OPTION_PAUSE_WHEN: invocation->pause_when = text; break;
    case OPTION_SCEN: invocation->scen = text; break;
    default: break;
    }
    return true;
}

static const Option *find_option(const Command *command, const char *name, Fault *fault) {
    Spelling spelling = spelling_of(name + strspn(name, "-"));
    for (const Option *option = OPTIONS; option < OPTIONS + COUNT_OF(OPTIONS); option++) {
        if (!(command->options & option->flag)) continue;
        if (strcmp(option->name, name) == 0) return option;
        spelling_offer(&spelling, option->name + 2);
    }
    if (spelling_is_close(&spelling))
        fault_set(fault, "", 0, "%s has no option %s; did you mean --%s?", command->name, name,
                  spelling.nearest);
    else
        fault_set(fault, "", 0, "%s has no option %s", command->name, name);
    return NULL;
}

// Takes `--name`, `--name value` or `--name=value`, and leaves `arguments` at the last word used.
static bool read_option(const Command *command, char ***arguments, Invocation *invocation, Fault *fault) {
    char *word = **arguments, *equals = strchr(word, '=');
    Name name = name_from(word);
    name.text[strcspn(name.text, "=")] = '\0';
    const Option *option = find_option(command, name.text, fault);
    if (!option) return false;
    invocation->given |= option->flag;
    if (!option->value) return !equals || fault_set(fault, "", 0, "%s takes no value", option->name);
    char *text = equals ? equals + 1 : *++*arguments;
    if (!text || (!equals && string_starts_with(text, "--")) || (!*text && option->flag != OPTION_FILTER))
        return fault_set(fault, "", 0, "%s needs a value: %s %s", option->name, option->name, option->value);
    return store(option, text, invocation, fault);
}

bool options_parse(const Command *command, char **arguments, Invocation *invocation, Fault *fault) {
    for (bool only_operands = false; *arguments; arguments++) {
        if (!only_operands && strcmp(*arguments, "--") == 0)
            only_operands = true;
        else if (only_operands || **arguments != '-')
            strings_add(&invocation->operands, *arguments);
        else if (!read_option(command, &arguments, invocation, fault))
            return false;
    }
    const StringList *operands = &invocation->operands;
    for (int i = 0; i < operands->count; i++)
        path_from_typed(operands->items[i]);
    if (operands->count < command->fewest)
        return fault_set(fault, "", 0, "%s needs %s, as in: %s", command->name, command->operands,
                         command->example);
    if (operands->count > command->most)
        return fault_set(fault, "", 0, "%s takes only %s; '%s' is one too many", command->name,
                         command->operands, operands->items[command->most]);
    if (strings_find(operands, "") >= 0)
        return fault_set(fault, "", 0, "%s got an empty name", command->name);
    return check_varied_once(invocation, fault) && destinations_check(command, invocation, fault);
}

void options_free(Invocation *invocation) {
    settings_free(&invocation->settings);
    strings_free(&invocation->operands);
    strings_free(&invocation->before);
    strings_free(&invocation->after);
    strings_free(&invocation->targets);
    variations_free(&invocation->variations);
}

void options_print_help(const Command *command) {
    printf("usage: spar %s %s%s\n\n%s\n\n", command->name, command->operands,
           command->options ? " [options]" : "", command->summary);
    for (const Option *option = OPTIONS; option < OPTIONS + COUNT_OF(OPTIONS); option++) {
        if (!(command->options & option->flag)) continue;
        printf("  %s %-*s %s", option->name, 22 - (int)strlen(option->name),
               option->value ? option->value : "", option->help);
        if (option->flag == OPTION_SEEDS && command->seeds > 0) printf(" (default %d)", command->seeds);
        putchar('\n');
    }
    printf("%sexample: %s\n", command->options ? "\n" : "", command->example);
}
