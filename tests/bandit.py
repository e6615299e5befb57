"""A sound robot, in which tests of spar soak plant faults."""

import json

from harness import Case

SOUND = """\
local spar = require "spar"
local stab = spar.action { name = "stab", startup = 0.3, climax = 0.1, recovery = 0.4,
  hit = { damage = 9, reach = 1.5 } }
local function think(agent, world)
  local enemy = require("spar.targeting").choose(agent, world)
  agent.target = enemy
  if not enemy then return agent:stop() end
  --think
  if agent:has_line_to(enemy) and agent:can_hit({ stab }, enemy) then return agent:act(stab, enemy) end
  agent:approach(enemy)
end
return spar.robot { name = "bandit", actions = { combat = { stab } },
  brain = spar.brain { name = "mind", think = think, avoids_hazards = true },
  --hook
}
"""

NO_WAY = "local turn = world:path(agent.x, agent.y, enemy.x, enemy.y)[2]"
NO_SOURCE = "on_hit = function(agent, event) agent.memory.foe = event.source.id end,"
BEELINE = "if not agent:can_hit({ stab }, enemy) then return agent:walk(enemy.x - agent.x, enemy.y - agent.y) end"


class BanditCase(Case):
    def plant(self, *faults):
        text = SOUND
        for fault in faults:
            mark = "--hook" if fault.startswith("on_") else "--think"
            text = text.replace(mark, f"{fault}\n  {mark}")
        self.write("lua/robots/bandit.lua", text)

    def soak(self, *more, seeds=60, status=1):
        return json.loads(self.spar("soak", "bandit", "--json", "--seeds", seeds, *more, status=status).stdout)[
            "findings"
        ]
