// Lends a runner to a study: see script/study.h.
#pragma once

#include "base/data.h"
#include "lab/runs/runner.h"

// The study gives a value to each of the runner's varied settings. The first run that fails ends it.
bool inquiry_run(Runner *runner, const char *shipped, const char *study, const Data *brief, Data *result,
                 Fault *fault);
