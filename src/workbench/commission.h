// One of the lab's commands, run for the window with the present sliders: `test`, `playtest` or `profile`.
#pragma once

#include "base/data.h"
#include "workbench/errand.h"
#include "workbench/live.h"

enum { COMMISSION_KINDS = 3 };
// The commands' names. It ends with NULL.
extern const char *const COMMISSION_NAMES[];

// All zeros has never been started.
typedef struct {
    Errand errand;
    Text line;        // the command, as it would be typed
    bool has_sliders; // which that line does not show
    uint64_t edits;   // a fingerprint of the live fight's, at the start
} Commission;

// `robot` and `hero` are files of robots, or empty. A playtest without a robot is of the whole scenario.
void commission_start(Commission *commission, int kind, const Live *live, const char *robot,
                      const char *hero);
// It announces the end.
void commission_poll(Commission *commission, int kind, Live *live);
// Differs whenever the description does.
uint64_t commission_news(const Commission *commission, const Live *live);
// As lua/spar/meta/workbench.lua has it in spar.ui.Commission.
void commission_describe(const Commission *commission, const Live *live, Data *data);
void commission_free(Commission *commission);
