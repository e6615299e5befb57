-- The numbers behind staggers, danger, noise, jumps, blows, traffic and the behaviour check.
-- To change some, have lua/spar/rules.lua in your project return just those, as in `return { gravity = 10 }`.
return {
  -- For a hit that gives no `stun` or `knockback`: what each point of destabilization beyond the victim's
  -- resilience is worth, in seconds and in metres.
  stun_per_excess = 0.1,
  knockback_per_excess = 0.1,

  -- Those metres are for a body of this many kilograms. One twice as heavy slides half as far.
  knockback_mass = 80,
  -- How long the slide takes, unless the stun is shorter.
  knockback_seconds = 0.2,

  -- For a body with a `stun_limit`: stuns that are less than this many seconds apart are one run,
  stun_run_gap = 0.3,
  -- and once a run has reached the limit, no blow staggers the body for this many seconds.
  stun_respite = 1,

  -- The share of a parried blow's damage that still gets through.
  parry_leak = 0,

  -- How long a robot with reactivity 0 takes to notice a danger box. With reactivity 1 it takes no time.
  slowest_notice = 0.4,

  -- The share of a noise's radius within which it is heard through walls.
  noise_through_walls = 0.5,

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

  -- How robots that are in each other's way take turns.
  traffic = {
    -- A robot is held up once others have kept it below this share of its speed for about this many seconds.
    stalled_share = 0.3,
    patience = 0.2,
    -- If a wall is then within this many metres, or its way is about to turn, it insists on passing.
    confined_within = 2,
    -- Whoever it presses on, and has further to go, gives way for this long.
    give_way_seconds = 0.2,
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
    -- It is in a stalemate when it has an enemy for this long, gets no nearer, and no blow gets through to either.
    stalemate_seconds = 20,
  },
}
