-- The keys of a hero that declares none. A copy of this file in a project also takes the place of declared keys.
--
-- The player's buttons, by SDL's names for keys and gamepad buttons. A key goes by its place on a US keyboard, so W is
-- the one that a French keyboard calls Z. They apply while a fight that reads `world.input` is running, and then come
-- before the window's own keys. "up", "down", "left" and "right" make the direction of movement, as the left stick
-- does; any other name is yours to read in `input.pressed` and `input.held`.
return {
  keys = {
    W = "up",
    A = "left",
    S = "down",
    D = "right",
    J = "light",
    K = "heavy",
    L = "roll",
    ["Left Shift"] = "roll",
    Space = "jump",
  },
  mouse = { left = "light", right = "heavy" },
  pad = {
    dpup = "up",
    dpleft = "left",
    dpdown = "down",
    dpright = "right",
    x = "light",
    y = "heavy",
    b = "roll",
    a = "jump",
  },

  -- For the help, and for the bar at the bottom, unless the scenario names its own controls.
  help = {
    { keys = { "WASD", "stick" }, does = "move" },
    { keys = { "J", "click", "pad X" }, does = "light; three make a combo" },
    { keys = { "K", "R-click", "pad Y" }, does = "heavy" },
    { keys = { "L", "Shift", "pad B" }, does = "roll" },
    { keys = { "Space", "pad A" }, does = "jump; again in the air" },
  },
}
