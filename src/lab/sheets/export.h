// Writes a script's robots, actions and overlays as sheets.
#pragma once

#include "lab/sheets/files.h"
#include "script/script.h"

// The script must be watched. It writes over no sheet that has edits which were never imported.
bool sheets_export(const Host *host, Script *script, const char *folder, SheetsReport *report, Fault *fault);
