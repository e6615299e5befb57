-- Saved numbers that have no place in this project's own files, because they are shipped or computed.
-- `was` is the number that each one replaced. You may edit this file, and delete a line to drop its number.
return {
  { robot = "mook", field = "body.health", value = 75, was = 50, file = "lua/robots/mook.lua" },
  { robot = "mook", field = "body.mass", value = 100, was = 80, file = "lua/robots/mook.lua" },
  { robot = "mook", field = "body.radius", value = 0.25, file = "lua/robots/mook.lua" },
  { action = "the \"poke\"", field = "hit.damage", value = 7.5, was = 5, file = "lua/robots/mook.lua" },
  { robot = "brute", field = "body.health", value = 321, was = 1, file = "lua/robots/brute.lua" },
  { robot = "chief", field = "data.waves.1.size", value = 20, was = 10, file = "lua/robots/chief.lua", marks = "fe695d,a5e5db,2541b4,aa2280/" },
  { robot = "chief", field = "data.waves.2.size", value = 30, was = 10, file = "lua/robots/chief.lua", marks = "bf4178,7d0c81,d2e89a,a9df47/" },
}
