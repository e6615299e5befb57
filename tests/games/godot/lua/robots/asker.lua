local spar = require "spar"

return spar.robot {
  name = "asker",
  brain = spar.brain {
    name = "asking",
    think = function(agent, world)
      agent.memory.answer = world.game.ask(agent, { "sword", 2 }, { x = agent.x + 1, y = agent.y })
    end,
  },
}
