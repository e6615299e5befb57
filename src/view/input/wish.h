// Something else that the user wants the window to show.
#pragma once

#include "base/text.h"

typedef struct {
    Text text;    // empty for nothing
    bool is_name; // of a project to start; otherwise it is a path
} Wish;
