// Takes out of a recording's notes what a stranger should not learn: the text of edits, and where files lie.
#pragma once

#include "match/notes.h"

// Adds the folders that a HEAD chunk names, longest first, as they are spelt within JSON.
void redaction_list_folders(const Text *head, StringList *folders);
void redact_notes(Notes *notes, const StringList *folders);
