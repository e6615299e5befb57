// What the workbench asks of a fight's scripts, and does to them, between two ticks.
#pragma once

#include "base/data.h"
#include "script/script.h"

// `answer` gets what the module internal/workbench/questions says on `topic`, about an agent or with 0
// nobody. This may change the scripts and the world, so the caller restores both.
bool workbench_ask(Script *script, const char *topic, uint32_t agent, Data *answer, Fault *fault);
// Runs a line of Lua with `it` as that agent. Adds what it gives to `reply`.
bool workbench_run(Script *script, const char *code, uint32_t agent, Text *reply, Fault *fault);
// Replaces the numbers that sliders have changed. See internal/definitions/tweaks.lua for the lines.
bool workbench_tweak(Script *script, const char *tweaks, Fault *fault);

// From now on, notes when this agent thinks, and with `lines` keeps the Lua that its latest thought ran, for
// the topic "thought". An `agent` of 0 ends that.
bool workbench_follow(Script *script, uint32_t agent, bool lines, Fault *fault);
// Its tick, or -1 if it has not thought since then.
Tick workbench_last_thought(const Script *script);
