// Whom each volley in flight has struck or missed. However many shots it has, it is dodged only once, and
// not by one whom any of them has struck.
#pragma once

#include "sim/world/attack.h"

void exposure_note(World *world, uint32_t volley, AgentRef victim, bool is_struck);
// For when its last shot has ended.
void exposures_count_dodges(World *world, uint32_t volley, const Attack *attack);
