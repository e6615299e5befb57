-- Plays a level, and fights as the dodger does. players/travel.lua says how any model player finds its way.
return require "players.dodger"
