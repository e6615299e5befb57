// What a project's tests leave untested. Both need results that have their `usage`.
#pragma once

#include "base/data.h"
#include "lab/runs/suite.h"

// Adds `unused`, the actions, states and nodes that no test ran, and `parts`, how many there are in all.
bool gaps_find_unused(const SuiteOptions *options, const TestResults *results, Data *report, Fault *fault);
// Adds `unnoticed`, the numbers that can be halved and doubled without failing a test, and `numbers`, how
// many were tried. Every test must have passed.
bool gaps_find_unnoticed(const SuiteOptions *options, const TestResults *results, Data *report, Fault *fault);
