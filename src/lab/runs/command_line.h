// The command that plays one run again.
#pragma once

#include "script/script.h"

typedef struct {
    const char *program, *command, *scenario;
    const char *test; // may be NULL
    int64_t seed;
    const Settings *settings;
} CommandLine;

// Quoted for a POSIX shell.
void command_line_write(const CommandLine *line, Text *out);
// ` --set PATH=VALUE`, likewise.
void command_line_add_setting(const Setting *setting, Text *out);
