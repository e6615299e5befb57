// What the commands that run many fights share.
#pragma once

#include "cli/command.h"
#include "lab/analysis/sweep_summary.h"
#include "lab/runs/runner.h"

Lab experiment_lab(Invocation *invocation);
// The scenario, with every --set and --vary.
bool experiment_open(const Invocation *invocation, const Lab *lab, Runner *runner, Fault *fault);
// Reports each setting of the runner that has matched nothing, and returns whether there was none.
bool experiment_all_matched(Runner *runner);
// Says which files were saved during the runs, too late to count.
void experiment_note_edits(const Runner *runner);
// To standard error: the notes, problems and failed runs.
void experiment_warn(const Invocation *invocation, const Summary *summary);
// The statistics to standard output, and the page if it is asked for. Returns false if that cannot be
// written.
bool experiment_report(const Invocation *invocation, const Summary *summary);
// Refuses a command line, and returns the exit status for that.
int experiment_refuse(const char *message);
