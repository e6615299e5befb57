// This process and others: running a program, signals, timers and the terminal.
#pragma once

#include "base/text.h"

// `arguments` ends with NULL, and its first is sought on PATH; no shell reads them. Adds what the program
// writes to standard output, and drops its standard error. Returns its exit status, or -1 if it did not run.
int process_run(const char *const *arguments, Text *out);

// A quota on file size then fails the write, which can be reported, and not the program.
void process_survive_file_quotas(void);
// Ctrl-C, which reaches a worker too, is left to its parent.
void process_become_worker(void);
// Ctrl-C writes this to standard error before it ends the process. It must outlive the process.
void process_say_on_interrupt(const char *message);
// Calls `beat` from a signal handler, on this thread only, as the process uses up processor time.
void process_start_timer(void (*beat)(void), int beats_per_second);

bool process_errors_go_to_terminal(void);
// Drops what is written to standard error, until the result is given to the second.
int process_mute_errors(void);
void process_unmute_errors(int muted);
