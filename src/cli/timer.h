// The process-wide timer behind the scripts' time limit.
#pragma once

#include "script/sandbox/watchdog.h"

Watchdog *timer_watchdog(void);
// Call it at the start, and again in each forked process, which inherits no timer.
void timer_start(void);
