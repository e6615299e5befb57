// Asking a live match about its present or its past. It is left just as it was. A `question` is as for
// workbench_ask.
#pragma once

#include "base/data.h"
#include "match/options.h"

bool match_ask(Match *match, const char *question, uint32_t agent, Data *answer, Fault *fault);
// As things stood before that tick, or the nearest that there is.
bool match_ask_at(Match *match, Tick tick, const char *question, uint32_t agent, Data *answer, Fault *fault);
// The Lua that the agent's last thought before `tick` ran, or with `later` its first from `tick` on. The
// answer is empty if there was none within half a minute.
bool match_ask_thought(Match *match, Tick tick, bool later, uint32_t agent, Data *answer, Fault *fault);
// The first tick before which the answer starts with the flag true, or -1. `answer` is the last that was
// given.
Tick match_search(Match *match, const char *question, uint32_t agent, Data *answer, Fault *fault);
// Runs a line of the console, and then undoes it. What it prints is heard.
bool match_read(Match *match, const char *code, uint32_t agent, Text *reply, Fault *fault);
