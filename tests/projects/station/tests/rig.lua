-- Shared set-up. spar has no fixtures, so this wraps spar.test.
local spar, game = require "spar", require "rules.game"
local rig = { dummy = spar.robot { name = "dummy", body = { health = 1000, mass = 9999 } } }
function rig.test(name, seeds, script, check)
  spar.test {
    name = name,
    map = "range",
    seeds = seeds,
    check = check,
    script = function(w)
      game.install(w)
      w.memory.rally = { x = 30, y = 2 }
      script(w)
    end,
  }
end
function rig.hold(input)
  return function()
    return input
  end
end
return rig
