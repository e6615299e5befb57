#include "base/platform/unfinished.h"

#include <stdatomic.h>
#include <string.h>

#include "base/fault.h"

// More than any command has open at once.
enum { DRAFTS_MOST = 8 };

// An interruption can be given nothing, so it finds the drafts here. A game's drafts are never listed.
static bool are_listed;
static struct {
    atomic_bool is_taken;
    char path[PATH_SIZE];
} listed[DRAFTS_MOST];

void unfinished_start_listing(void) {
    are_listed = true;
}

void unfinished_for_each(void (*act)(const char *path)) {
    for (int i = 0; i < DRAFTS_MOST; i++)
        if (listed[i].is_taken) act(listed[i].path);
}

void unfinished_add(const char *path) {
    for (int i = 0; are_listed && i < DRAFTS_MOST; i++) {
        if (listed[i].is_taken) continue;
        string_copy(listed[i].path, sizeof listed[i].path, path);
        listed[i].is_taken = true;
        return;
    }
}

void unfinished_forget(const char *path) {
    for (int i = 0; i < DRAFTS_MOST; i++)
        if (listed[i].is_taken && strcmp(listed[i].path, path) == 0) listed[i].is_taken = false;
}
