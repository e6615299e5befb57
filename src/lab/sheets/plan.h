// What some sheets would change in a project.
#pragma once

#include "workbench/batch.h"

// It must not be moved while it is open.
typedef struct {
    StringList scripts; // the project's, and those that the sheets' rows come from
    bool is_loaded;
    LoadedFiles loaded;
    StringList notes, problems;
    Batch batch;
    StringList cells; // each edit's, with its value
} SheetsPlan;

// `sheets` is as sheet_read_files gives it. Close the plan even if this fails.
bool plan_open(SheetsPlan *plan, const Host *host, const Data *sheets, Fault *fault);
// The first of them, a line each, and then how many more there are.
void plan_add_some(const StringList *lines, Text *out);
void plan_close(SheetsPlan *plan);
