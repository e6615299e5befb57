-- Stand-ins for the functions that a game defines, which scripts call as `world.game.NAME(...)`. spar has none. Give
-- your project a file of this name, so that its robots also run in the sandbox and in tests:
--
--   return {
--     count_item = function(agent, item)
--       return item == "potion" and 2 or 0
--     end,
--   }
return {}
