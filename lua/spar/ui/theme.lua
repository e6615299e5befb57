-- The one palette. Hues are from the set by Okabe and Ito, which stays distinct with every kind of colour blindness.
-- Nothing is told by colour alone: phases also differ in form and are named, and teams are named.
-- To change some colours, have lua/spar/ui/theme.lua in your project return just those.
local VERMILION = "#e8662c"
local SKY = "#56b4e9"
local GREEN = "#1fb68b"
local ORANGE = "#e69f00"
local ROSE = "#cc79a7"
local BLUE = "#2f7fc9"
local YELLOW = "#f0e442"
local WHITE = "#e9edf3"

local theme = {
  -- The arena.
  background = "#0e1117",
  floor = "#1b212c",
  grid = "#ffffff07",
  wall = "#323b4c",
  wall_edge = "#4d596f",
  pit = "#080a0e",
  pit_mark = "#1d232e",
  marker = "#ffffff10",

  -- Agents.
  outline = "#0b0e13",
  shadow = "#00000050",
  bright = "#ffffff",
  no_team = "#9aa4b5",
  health = WHITE,
  health_lost = "#454e5f",

  -- Phases.
  startup = YELLOW,
  climax = "#ffffff",
  recovery = "#8593ab",
  stunned = ROSE,

  -- For overlays, by their names.
  badges = { YELLOW, GREEN, ROSE, ORANGE, WHITE, SKY },

  -- For pathogens without a `color`, in turn.
  pathogens = { YELLOW, GREEN, ROSE, ORANGE },

  -- Panels.
  panel = "#141922f2",
  dock = "#141922",
  chip = "#0e1117d0",
  key = "#2a3241",
  text = WHITE,
  faint = "#8f9bb0",
  good = GREEN,
  bad = VERMILION,
  accent = ORANGE,
  last_turn = SKY, -- in the diagram of a brain

  -- The parts of a weight. They are always stacked in this order.
  terms = { base = "#8593ab", aggressiveness = VERMILION, defensiveness = SKY, cunning = GREEN, other = ROSE },
}

local BY_NAME = {
  red = VERMILION,
  blue = SKY,
  green = GREEN,
  orange = ORANGE,
  yellow = YELLOW,
  purple = ROSE,
  pink = ROSE,
  white = WHITE,
  grey = "#8593ab",
}
local IN_TURN = { VERMILION, SKY, GREEN, ROSE, WHITE, BLUE, ORANGE, YELLOW }

---A team named after a colour gets it, and the others take what is left.
---@param names string[]
---@return string[]
function theme.team_colors(names)
  local taken, spare, colors = {}, {}, {}
  for _, name in ipairs(names) do
    taken[BY_NAME[name] or false] = true
  end
  for _, color in ipairs(IN_TURN) do
    spare[#spare + 1] = not taken[color] and color or nil
  end
  local used = 0
  for index, name in ipairs(names) do
    colors[index] = BY_NAME[name] or spare[used % math.max(#spare, 1) + 1] or theme.no_team
    used = BY_NAME[name] and used or used + 1
  end
  return colors
end

return theme
