// Windows speaks UTF-16, and spar UTF-8.
#pragma once

#include <windows.h>

#include "base/platform/system.h"

// Free the result with memory_free.
wchar_t *wide_from(const char *string);
// Likewise, in full, and in the form that has no limit of 260 letters if it needs that.
wchar_t *wide_path(const char *path);
void text_add_wide(Text *out, const wchar_t *string, size_t length);
// With its backslashes turned.
void text_add_wide_path(Text *out, const wchar_t *path);

// The errno value that is nearest to the last error.
int system_last_error(void);
// Adds one word of a command line, as a program's C library will read it.
void system_add_argument(Text *out, const char *word);
// Likewise all of these, which end with NULL.
void system_add_arguments(Text *out, const char *const *words);
// Ends this thread's timer, if it has one.
void system_stop_timer(void);
