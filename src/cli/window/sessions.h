// The window's time with one fight or one recording. Each ends when the window closes or `next` is set, and
// returns an exit status.
#pragma once

#include "cli/command.h"
#include "cli/window/subject.h"

int session_play(Invocation *invocation, Window *window, const Subject *subject, Subject *next);
// It takes the subject's recording.
int session_replay(const Invocation *invocation, Window *window, Subject *subject, Subject *next);
