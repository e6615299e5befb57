-- A person on foot, who looks ahead and keeps their distance. It has no brain: send it somewhere with `move_to`, or
-- give a robot of your own this one as its base.
local spar = require "spar"

return spar.robot {
  name = "pedestrian",
  body = { radius = 0.2, speed = 1.34, time_gap = 0.8 },
}
