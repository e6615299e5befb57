// Writes the cells that were changed in some sheets into a project's Lua files, all or none.
#pragma once

#include "lab/sheets/files.h"
#include "match/match.h"

// Each of `paths` is a sheet or a folder of them.
bool sheets_import(const MatchOptions *options, const StringList *paths, bool is_dry, SheetsReport *report,
                   Fault *fault);
