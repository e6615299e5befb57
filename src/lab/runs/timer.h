// The timer behind the scripts' time limit.
#pragma once

#include "script/sandbox/watchdog.h"

// Call it at the start, and again in each worker, which inherits no timer. With NULL it does nothing.
void timer_start(Watchdog *watchdog);
