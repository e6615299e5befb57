// The lines that a designer types into a live fight. In each, `it` is that `agent`.
#pragma once

#include "workbench/live.h"

// Runs a line of Lua, or of "pause when" or "find when" and a condition, and adds it to the transcript with
// what came of it. Returns whether it ran; one that fails is undone.
bool console_run(Live *live, const char *line, uint32_t agent);
// An empty condition ends the last one. Fails if it is not a Lua expression.
bool console_pause_when(Live *live, const char *condition, uint32_t agent, Fault *fault);
// Call it after each step and each jump. After a step, it sets `wants_pause` if the condition has just come
// true.
void console_check_condition(Live *live, bool has_stepped);
