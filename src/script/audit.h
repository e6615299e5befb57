// An auditor is a module of lua/spar/internal/testing that ScriptOptions names. It is loaded before any
// script, follows what they do, and is asked about that afterwards.
#pragma once

#include "base/data.h"
#include "script/script.h"

// Calls its function of that name with `question`, which may be NULL, and adds its reply to `answer`. It can
// be asked after a failure too.
bool audit_ask(Script *script, const char *function, const Data *question, Data *answer, Fault *fault);
// Adds the text that its function `report` returns.
void audit_report(Script *script, Text *out);
