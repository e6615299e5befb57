// Keeps a moment, or a whole fight, as a test in the project. Each says in a notice what came of it.
#pragma once

#include "match/recording/recording.h"
#include "workbench/live.h"

// Its example expectation is about `agent`. Of a crowd, it keeps those who are nearest to that.
void live_keep_moment(Live *live, uint32_t agent);
// Up to the present tick. With a `recording` it is that fight, up to the step that was read last.
void live_keep_fight(Live *live, Recording *recording);
