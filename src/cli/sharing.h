// A recording as a web page or an animated picture. Each says on standard output what it has written.
#pragma once

#include "cli/command.h"
#include "match/recording/replay.h"

bool sharing_write_page(const Invocation *invocation, Recording *recording, Fault *fault);
bool sharing_write_gif(const Invocation *invocation, Replay *replay, Fault *fault);
