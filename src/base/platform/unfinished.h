// The drafts that a program must remove if it is interrupted.
#pragma once

// Until this is called, the others do nothing.
void unfinished_start_listing(void);
void unfinished_add(const char *path);
void unfinished_forget(const char *path);
// It may be called from a signal handler, or from another thread.
void unfinished_for_each(void (*act)(const char *path));
