// The action clock: start-up, climax, recovery and cooldown, and stuns.
#pragma once

#include "sim/world/status.h"

typedef enum {
    ORDER_OK,
    ORDER_DEAD,
    ORDER_STUNNED,
    ORDER_BUSY,
    ORDER_COOLDOWN,
    ORDER_UNAVAILABLE,
    ORDER_UNREACHABLE,
    ORDER_COST,
    ORDER_HAZARD,
    ORDER_RANGE,
} OrderResult;

extern const char *const ORDER_RESULT_NAMES[];

// Until the action may start again; 0 if it may now.
Tick action_ticks_to_ready(const World *world, int slot, int action);

// Whether the agent can take a new order: it is alive, and runs nothing or something interruptible.
OrderResult agent_can_obey(const World *world, int slot);
// The same, but a cancel window is also a way out of the running action.
OrderResult agent_can_cut_in(const World *world, int slot);
// What would keep the agent from starting the action if it were free to. The target may be nobody. One who is
// `closing_in` will walk up first, so only too small a distance counts against it.
OrderResult action_veto(const World *world, int slot, int action, AgentRef target, bool closing_in);
// For an action, or NO_ACTION for a walk, aimed at a target, which may be nobody.
OrderResult action_can_start(const World *world, int slot, int action, AgentRef target);
bool action_has_in_range(const World *world, int slot, int action, Vec2 point);
// Replaces whatever was running. It is aimed at `point` if there is one. Ask action_can_start first.
void action_start(World *world, int slot, int action, AgentRef target, const Vec2 *point);
// Ends an interruptible action for the sake of an order to the legs, unless it leaves them free.
void action_yield_to_legs(World *world, int slot);
// Has the running action break off after so many ticks, or just before its climax if that is sooner.
void action_feint(World *world, int slot, Tick ticks);
// Has a running climax end after so many ticks, sooner or later than it would. The recovery follows.
void action_end_climax_in(World *world, int slot, Tick ticks);
// Does nothing if no action is running.
void action_end(World *world, int slot, EndReason reason);

// Whether an attack that began now would land on a target who stood still, leaving out walls and moves.
bool action_can_hit(const World *world, int slot, int action, int target);
// How far from the agent's centre a target's edge may be for that. Negative for an action that is no attack.
double action_reach(const World *world, int slot, int action);
// The action's hit, as that agent's overlays would make it now.
HitSpec action_hit_by(const World *world, int slot, int action);

// Before an action is defined anew: those who are running it go on by its present rules, but no
// cooldown outlasts the new one.
void actions_redefine(World *world, int action, const ActionRules *rules);

// Moves every action and stun on to `world->clock`.
void actions_advance(World *world);
// After its timetable has been changed so that a phase begins now.
void action_catch_up(World *world, int slot);
// That of its running action, which has `hit.at`.
Hazard *action_lay_hazard(World *world, int slot);
// For its running action only.
void action_set_rules(World *world, int slot, const ActionRules *rules);
