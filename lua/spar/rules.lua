-- The numbers behind staggers, danger, jumps, blows, traffic and the behaviour check.
-- To change them, copy this file to lua/spar/rules.lua in your project.
return {
  -- For a hit that gives no `stun` or `knockback`: what each point of destabilization beyond the victim's
  -- resilience is worth, in seconds and in metres.
  stun_per_excess = 0.1,
  knockback_per_excess = 0.1,

  -- Those metres are for a body of this many kilograms. One twice as heavy slides half as far.
  knockback_mass = 80,
  -- How long the slide takes, unless the stun is shorter.
  knockback_seconds = 0.2,

  -- The share of a parried blow's damage that still gets through.
  parry_leak = 0,

  -- How long a robot with reactivity 0 takes to notice a danger box. With reactivity 1 it takes no time.
  slowest_notice = 0.4,

  -- Metres a second, each second. Twice the real figure, which makes a jump feel crisp.
  gravity = 20,
  -- A fall into the void this soon after a stagger has ended is credited to whoever struck last.
  ring_out_seconds = 1,

  -- A limb's force, in newtons, is its area in square centimetres times the sum of these two: one for each metre a
  -- second at which it meets its victim, and one for each metre a second squared that it is still gaining.
  force_per_speed = 6,
  force_per_acceleration = 0.05,
  -- The degrees a second that a head gains for each newton metre about its neck.
  jolt_per_torque = 2.4,

  -- How robots that meet head-on between walls take turns.
  traffic = {
    -- A robot is jammed when a wall is within this many metres, someone is pushing the other way, and it moves at less
    -- than this share of its speed.
    confined_within = 2,
    stalled_share = 0.2,
    -- The seconds that it puts up with a jam. Fighters press on each other on purpose, so they wait longer.
    walker_patience = 0.13,
    fighter_patience = 0.33,
    -- Then the side without the right of way backs off for this long.
    give_way_seconds = 0.67,
    -- The direction that has the right of way turns full circle in this time, so that nobody waits for ever.
    right_of_way_seconds = 20,
    -- A robot in a knot that will not loosen steps back at random, for up to this much longer after each failure.
    step_back_seconds = 0.33,
    -- Within this many metres of its goal it never does, because it is only waiting its turn.
    queue_within = 4,
  },

  -- What the behaviour check of `spar run` and `spar sweep` reports. These change no fight.
  behaviour_check = {
    -- An agent is stuck when it tries to walk for this long, at less than this share of its speed, and stays within
    -- this many metres. Walking freely for a while starts the count again.
    stuck_seconds = 5,
    stuck_share = 0.2,
    stuck_within = 0.5,
    freed_seconds = 1,
    -- It is flipping when it goes back to its last target this many times in a row, each within this long.
    flip_returns = 6,
    flip_seconds = 1.5,
    -- It is starved when it does not attack for this long, while others attack its target this many times.
    starved_seconds = 30,
    starved_attacks = 10,
  },
}
