// What --before and --after make of a scenario.
#pragma once

#include "cli/command.h"
#include "lab/runs/runner.h"

// Each part is PATH=VALUE, a folder or a git revision; at most one may be of the last two kinds.
bool before_after_open(const Invocation *invocation, const StringList *parts, const Lab *lab, Runner *runner,
                       Fault *fault);
