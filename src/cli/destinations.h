// The files that a command's options say to write, checked before any work is done.
#pragma once

#include "cli/command.h"

// Keeps each from replacing something else of the user's.
bool destinations_check(const Command *command, const Invocation *invocation, Fault *fault);
bool destinations_can_be_written(const Command *command, const Invocation *invocation, Fault *fault);
