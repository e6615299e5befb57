-- A small LÖVE game in which spar's robots fight you. LÖVE's physics moves every body, and spar decides what each of
-- them wants. Break the cracked wall to reach the next level. Save a robot's file, and it changes at once.
local libspar = require "libspar"

local ENEMIES = { "robots.brute", "robots.trickster" }
local LIVE = true -- whether saved files are reloaded
local RECORDING = nil -- such as "fight.spar", for spar replay

-- A % is a cracked wall.
local HALL = [[
####################
#..................%
#..................%
#....##......##....%
#..................%
#..................%
#..................%
#..................%
#....##......##....%
#..................%
#..................%
####################
]]
local YARD = [[
####################
#..................%
#........##........%
#........##........%
#..................%
#.....#......#.....%
#.....#......#.....%
#..................%
#..................%
#..................%
#..................%
####################
]]
local LEVELS = { { grid = HALL, enemies = ENEMIES }, { grid = YARD, enemies = { "robots.knight", "robots.archer" } } }
local HELP = "WASD walks, J and K attack, L rolls, R starts again, F5 saves, F9 loads"
local HIT_STOP = 4 -- ticks
local PIXELS = 48 -- to the metre
local TICK = 1 / 60
local BUTTONS = { j = "light", k = "heavy", l = "roll" }
local COLORS = { blue = { 0.35, 0.7, 0.9 }, red = { 0.85, 0.4, 0.2 }, startup = { 1, 0.9, 0.3, 0.3 } }

local world, physics, crate, level, hero
local bodies, walls, cracks, popups, frozen_until = {}, {}, {}, {}, {}
local problem, reloaded_at = nil, 0

---@param x number
---@param y number
---@param shape any
---@param kind "static"|"dynamic"
---@return any
local function add_body(x, y, shape, kind)
  local body = love.physics.newBody(physics, x, y, kind)
  love.physics.newFixture(body, shape):setFriction(0)
  body:setFixedRotation(true)
  return body
end

---@param agent integer
local function embody(agent)
  local state = world:get_agent(agent)
  world:set_host_moved(agent, true)
  world:set(agent, "time_scale", 1)
  bodies[agent] = add_body(state.x, state.y, love.physics.newCircleShape(state.radius), "dynamic")
end

---Makes the ground, with nobody on it.
---@param number integer
local function open_level(number)
  if world then
    world:close()
  end
  local grid = LEVELS[number].grid
  world = assert(libspar.open { grid = grid:gsub("%%", "#"), live = LIVE, record = RECORDING })
  physics, level, problem = love.physics.newWorld(), number, nil
  bodies, walls, cracks, popups, frozen_until = {}, {}, {}, {}, {}
  local y = 0.5
  for row in grid:gmatch "[^\n]+" do
    for x, kind in row:gmatch "()([#%%])" do
      table.insert(
        kind == "#" and walls or cracks,
        add_body(x - 0.5, y, love.physics.newRectangleShape(1, 1), "static")
      )
    end
    y = y + 1
  end
  -- spar knows nothing of the crate, and yet everyone pushes it about.
  crate = add_body(10, 8.5, love.physics.newRectangleShape(1, 1), "dynamic")
  crate:setLinearDamping(8)
end

---@param number integer
---@param traveller string? the hero as he left the last level, with his wounds and his cooldowns
local function start(number, traveller)
  open_level(number)
  hero = assert(traveller and world:deserialize(traveller) or world:spawn("robots.hero", "blue", 3, 6))
  world:set_pose(hero, 3, 6)
  embody(hero)
  for index, robot in ipairs(LEVELS[level].enemies) do
    embody(assert(world:spawn(robot, "red", 17, 4 + 1.5 * index)))
  end
end

local function break_wall()
  for _, crack in ipairs(cracks) do
    world:set_cell(math.floor(crack:getX()), math.floor(crack:getY()), false)
    crack:destroy()
  end
  cracks = {}
end

---The game's own state is a line of text, and spar's bytes follow it.
local function save_game()
  local own = ("%d %d %d %f %f\n"):format(level, hero, #cracks, crate:getPosition())
  love.filesystem.write("save", own .. assert(world:serialize()))
  print "saved"
end

local function load_game()
  local saved = love.filesystem.read "save" or ""
  local number, id, standing, x, y, bytes = saved:match "^(%d+) (%d+) (%d+) (%S+) (%S+)\n(.*)"
  if not bytes then
    return
  end
  open_level(tonumber(number) --[[@as integer]])
  hero, problem = tonumber(id), select(2, world:deserialize(bytes))
  crate:setPosition(tonumber(x), tonumber(y))
  if standing == "0" then
    break_wall()
  end
  for _, agent in ipairs(world:get_agents()) do
    embody(agent)
  end
end

---@param key string
---@return integer
local function down(key)
  return love.keyboard.isScancodeDown(key) and 1 or 0
end

---The shipped hero turns these buttons into its moves and combos.
---@param tapped string? a key that may be up again already
local function give_input(tapped)
  local held = {}
  for key, button in pairs(BUTTONS) do
    held[#held + 1] = (key == tapped or down(key) == 1) and button or nil
  end
  world:set_input(down "d" - down "a", down "s" - down "w", held)
end

---@param agent integer
local function freeze(agent)
  frozen_until[agent] = world:set(agent, "time_scale", 0) and world:tick() + HIT_STOP
end

---@param event table
local function react(event)
  if event.kind == "hit" then
    table.insert(popups, { text = ("-%.0f"):format(event.amount), x = event.x, y = event.y, at = world:tick() })
    freeze(event.agent)
    freeze(event.target)
  elseif event.kind == "action_phase" and event.name == "climax" and event.agent == hero then
    local is_near = cracks[1] and cracks[1]:getX() - event.x < 2
    if is_near and world:get(hero, "action.hit") then
      break_wall()
    end
  end
end

---Tells spar where the bodies are, lets it think, and has the physics do what each one wants.
local function step()
  for _, agent in ipairs(world:get_agents()) do
    if bodies[agent] then
      world:set_pose(agent, bodies[agent]:getPosition())
    end
  end
  for agent, tick in pairs(frozen_until) do
    if world:tick() >= tick then
      frozen_until[agent] = nil
      world:set(agent, "time_scale", 1)
    end
  end
  -- A robot whose brain fails stands still, and the game goes on.
  local stepped, message = world:step()
  if not stepped and message ~= problem then
    problem = message
    print(message)
  end
  if world:is_halted() then
    return
  end
  for agent, body in pairs(bodies) do
    local state = world:get_agent(agent)
    if state then
      body:setLinearVelocity(state.wish_x, state.wish_y)
    else
      body:destroy()
      bodies[agent] = nil
    end
  end
  physics:update(TICK)
  for _, event in ipairs(world:get_events()) do
    react(event)
  end
  if bodies[hero] and bodies[hero]:getX() > 19.5 then
    start(level % #LEVELS + 1, assert(world:serialize(hero)))
  end
end

local function show_health_in_title()
  local parts = {}
  for index, agent in ipairs(world:get_agents()) do
    local state = world:get_agent(agent)
    parts[index] = ("%s %.0f"):format(state.robot, state.health)
  end
  love.window.setTitle("Arena: " .. table.concat(parts, ", "))
end

function love.load()
  io.stdout:setvbuf "line"
  love.window.setMode(20 * PIXELS, 12 * PIXELS)
  love.physics.setMeter(1)
  start(1)
end

---@param key string
function love.keypressed(_, key)
  if key == "r" then
    start(1)
  elseif key == "f5" then
    save_game()
  elseif key == "f9" then
    load_game()
  end
  give_input(key)
end

---@param seconds number
function love.update(seconds)
  if love.timer.getTime() - reloaded_at > 0.3 then
    reloaded_at = love.timer.getTime()
    if LIVE then
      problem = select(2, world:reload())
    end
    show_health_in_title()
  end
  give_input()
  for _ = 1, world:due(seconds) do
    step()
  end
end

function love.quit()
  world:close()
end

---@param attack table
local function draw_attack(attack)
  love.graphics.push()
  love.graphics.translate(attack.x, attack.y)
  love.graphics.rotate(math.rad(attack.facing))
  love.graphics.setColor(COLORS[attack.phase] or { 1, 1, 1, 0.7 })
  if attack.is_shot then
    love.graphics.circle("fill", 0, 0, attack.width / 2, 16)
  elseif attack.width > 0 then
    love.graphics.rectangle("fill", 0, -attack.width / 2, attack.reach, attack.width)
  else
    love.graphics.arc("fill", 0, 0, attack.reach, math.rad(-attack.arc / 2), math.rad(attack.arc / 2), 24)
  end
  love.graphics.pop()
end

---@param state table
local function draw_agent(state)
  local x, y, radius, facing = state.x, state.y, state.radius, math.rad(state.facing)
  love.graphics.setColor(COLORS[state.team] or { 0.7, 0.7, 0.7 })
  love.graphics.circle("fill", x, y, radius, 32)
  love.graphics.setColor(1, 1, 1)
  love.graphics.line(x, y, x + radius * math.cos(facing), y + radius * math.sin(facing))
  love.graphics.rectangle("fill", x - 0.5, y - radius - 0.2, state.health / state.full_health, 0.08)
  love.graphics.print(state.action or "", x - 0.5, y + radius, 0, 1 / PIXELS)
end

---@param body any
local function draw_box(body)
  love.graphics.rectangle("fill", body:getX() - 0.5, body:getY() - 0.5, 1, 1)
end

function love.draw()
  love.graphics.clear(0.1, 0.11, 0.13)
  love.graphics.scale(PIXELS)
  love.graphics.setLineStyle "rough"
  love.graphics.setLineWidth(0.05)
  love.graphics.setColor(0.3, 0.32, 0.36)
  for _, wall in ipairs(walls) do
    draw_box(wall)
  end
  love.graphics.setColor(0.4, 0.34, 0.32)
  for _, crack in ipairs(cracks) do
    draw_box(crack)
  end
  love.graphics.setColor(0.55, 0.42, 0.25)
  draw_box(crate)
  for _, attack in ipairs(world:get_attacks()) do
    draw_attack(attack)
  end
  for _, agent in ipairs(world:get_agents()) do
    draw_agent(world:get_agent(agent))
  end
  while popups[1] and world:tick() - popups[1].at > 40 do
    table.remove(popups, 1)
  end
  love.graphics.setColor(1, 1, 1)
  for _, popup in ipairs(popups) do
    love.graphics.print(popup.text, popup.x, popup.y - 1 - (world:tick() - popup.at) * TICK, 0, 1 / PIXELS)
  end
  love.graphics.print(problem or HELP, 1.2, 0.3, 0, 1 / PIXELS)
end
