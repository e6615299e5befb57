// Test results as the JUnit XML that CI servers read: a testsuite for each file.
#pragma once

#include "lab/runs/suite.h"

void junit_write(const TestResults *results, Text *out);
