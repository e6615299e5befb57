// What the panels show besides the frame.
#pragma once

#include "view/panels/context.h"

// Selected on purpose, where 0 would leave it to the scenario.
#define NOBODY UINT32_MAX

typedef struct {
    bool interactive, paused, halted, needs_restart, help, waiting_for_files;
    double speed;
    uint32_t selected; // 0 for the one that the scenario features
    Vec2 mouse;        // in pixels; negative when it is outside
    const char *notice;
    double notice_age;
    const Fault *fault;
    const PhaseTimer *timer; // of the last half second that was played; may be NULL
    UiContext *ui;           // NULL in a screenshot
} Status;
