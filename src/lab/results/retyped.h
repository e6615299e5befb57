// Names that a person or a spreadsheet has retyped, which would otherwise count as new teams, values or
// metrics.
#pragma once

#include "lab/results/results.h"

// Gives a winner the spelling of its team's columns. Fails where nothing tells which spelling is right.
bool retyped_settle(Results *results, StringList *problems, StringList *notes, Fault *fault);
