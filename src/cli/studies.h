// What the commands that study a robot share. Each has a module of its name in lua/spar/internal/studies, and
// reports named after that.
#pragma once

#include "base/data.h"
#include "cli/command.h"
#include "lab/runs/runner.h"

// The name under `robots` that the operand gives, or for a file elsewhere in the project's `lua/`, its path
// from there on. Returns false for anything else, and for a file in `lua/scenarios`.
bool studies_name_robot(const char *operand, const char *shipped, Text *name);
// The part of a file's path from `lua/` on, which points into `path`. NULL if it lies elsewhere.
const char *studies_module_file(const Project *project, const char *file, Text *path);
// As experiment_open, but of this scenario in place of the operand.
bool studies_open(const Invocation *invocation, const Lab *lab, const char *scenario, Runner *runner,
                  Fault *fault);
// The same, with the robot that the operand names as `params.robot` and as the brief's subject.
bool studies_open_on_robot(const Invocation *invocation, const Lab *lab, const char *scenario, Runner *runner,
                           Data *brief, Fault *fault);
// Adds the seeds to the brief, and reports the result. Frees the runner and the brief, and returns the exit
// status.
int studies_run(const Invocation *invocation, const char *study, Runner *runner, Data *brief);
