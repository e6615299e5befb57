// What the window is to show next, after something was dropped on spar or a project was started in it.
#pragma once

#include "view/window.h"

// All zeros is nothing.
typedef struct {
    Text folder;          // to work in; empty for the present one
    Text scenario;        // as `spar play` there would be given it, or else
    Recording *recording; // this
    Text greeting;        // a notice to open with
} Subject;

static inline bool subject_is_set(const Subject *subject) {
    return subject->recording || subject->scenario.length > 0;
}

// `path` is a project's folder, a scenario or a recording.
bool subject_from_path(Subject *subject, const char *path, const char *shipped, Fault *fault);
// Advances the window, and returns whether it stays on what it shows. If the user has asked for something
// else, that is put in `next`; if it cannot be had, the window says why and stays.
bool subject_stays(Window *window, Live *live, const char *shipped, Subject *next);
// Tells the user why not.
void subject_describe_refusal(const Fault *fault, Text *notice);
void subject_free(Subject *subject);
