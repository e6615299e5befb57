// What several commands print, and how they set up a run from the command line.
#pragma once

#include <stdio.h>

#include "base/ownership.h"
#include "cli/command.h"
#include "lab/results/conditions.h"
#include "lab/runs/behaviour.h"

// A script's `print`, to standard output.
void output_print(void *context, const char *line, size_t length);
// A run whose `print` goes where the options say.
MatchOptions output_match_options(Invocation *invocation, const Project *project, Sources *sources);

// To standard error. Returns the exit status that goes with it.
int output_fault(const Fault *fault);
// A fault in a fight also gets the command that reproduces it.
int output_fight_fault(const Invocation *invocation, const char *command, const char *scenario, int64_t seed,
                       const Fault *fault);
// `spar COMMAND SCENARIO` with the test if there is one, the seed, and every --set, quoted for a shell.
void output_command_line(const Invocation *invocation, const char *command, const char *scenario,
                         const char *test, int64_t seed, Text *out);

// Warns on standard error of each Tiled map that has no walls.
void output_warn_of_wallless(const Sources *sources);
void output_notes(const Sources *sources);

// Reports each --set that has matched nothing, and returns whether there was none.
bool output_all_matched(const Project *project, Watchdog *watchdog, Settings *settings);

// For a command that has nothing worth writing. Returns whether the file holds something, and if so says that
// it stays.
bool output_spares(const char *path);

// These two free the result, and report a failure themselves. `form` is a module of
// lua/spar/internal/reports. With --json, standard output gets the result as JSON instead.
bool output_report(const Invocation *invocation, const char *form, Data *result, FILE *stream);
bool output_report_file(const Invocation *invocation, const char *form, Data *result, OutputKind kind,
                        const char *path);
// Seals the text. It replaces a file only if it has every line of that.
bool output_write_tests(const char *path, Text *text, Fault *fault);
// How a fight has ended, and unless `observer` is NULL what the behaviour check has seen.
bool output_summary(const Invocation *invocation, Match *match, Observer *observer);
// To standard output. Frees the text.
void output_text(Text *text);
// Its --set and --seconds. Free them.
Conditions output_conditions(const Invocation *invocation);
