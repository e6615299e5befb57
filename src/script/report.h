// Makes a result into text for people, with the modules in lua/spar/internal/reports.
#pragma once

#include "base/data.h"
#include "base/fault.h"

// `form` names the module, such as "sweep_text". `shipped` is the folder that holds spar's own `lua/`.
bool report_render(const char *shipped, const char *form, const Data *result, Text *out, Fault *fault);
