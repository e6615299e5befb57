// What the commands that run many fights share.
#pragma once

#include "cli/command.h"
#include "lab/analysis/sweep_summary.h"
#include "lab/runs/runner.h"

Lab experiment_lab(Invocation *invocation);
// The scenario, with every --set and --vary.
bool experiment_open(const Invocation *invocation, const Lab *lab, Rig *rig, Fault *fault);
// Reports each setting of the rig that has matched nothing, and returns whether there was none.
bool experiment_all_matched(const Rig *rig);
// To standard error: the notes, problems and failed runs.
void experiment_warn(const Digest *digest);
// The statistics to standard output, and the page if it is asked for. Returns false if that cannot be
// written.
bool experiment_report(const Invocation *invocation, const Digest *digest);
// Refuses a command line, and returns the exit status for that.
int experiment_refuse(const char *message);
