// Opens the window, and shows one thing after another in it. Each returns an exit status.
#pragma once

#include "cli/command.h"
#include "cli/window/subject.h"

// It frees the subject. The invocation's options are for that first one only.
int opening_show(Invocation *invocation, Subject *subject);
// For a path that was dropped on the program, or with NULL for a double click.
int opening_show_path(Invocation *invocation, const char *path);
