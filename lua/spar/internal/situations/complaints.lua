-- The words in which a situation fails. The soak knows a fight only by its error, and reads them back.
local complaints = {}

local TROUBLES = {
  stuck = "has kept trying to walk and got nowhere",
  flipping = "has kept switching between two targets and hit neither",
  starved = "has waited to attack while others took turns",
  stalemate = "has had an enemy that it could reach, and not come to blows",
}

---@class spar.internal.Complaint
---@field kind string "error", or one of the behaviour check's
---@field message string
---@field tick integer at which the fight failed
---@field place string the file and line of an error, or the robot that has the trouble
---@field state string? in which the agent has been throughout
---@field is_runaway boolean? it took the whole time limit

---@param kind string
---@param agent spar.Agent
---@param since number seconds
---@param state string?
---@return string
function complaints.write(kind, agent, since, state)
  local where = state and (", in the state '%s'"):format((state:gsub("%c", " "))) or ""
  return ("%s: %s #%d %s since %.1f s%s"):format(kind, agent.robot.name, agent.id, TROUBLES[kind], since, where)
end

---@param headline string a fault on one line
---@return spar.internal.Complaint
function complaints.read(headline)
  local message, tick = headline:match "^(.*) %(at tick (%d+).*%)$"
  message, tick = message or headline, math.tointeger(tonumber(tick) or 0)
  local words, kind, robot = message:match "^.-:%d+: ((%l+): (.-) #%d+ has .*)"
  if TROUBLES[kind] then
    return { kind = kind, message = words, tick = tick, place = robot, state = words:match ", in the state '(.*)'$" }
  end
  -- An endless loop is stopped at any of its lines.
  local looping_file = message:match "^(.-):%d+: time limit" or message:match "^(.-):%d+: memory limit"
  local place = looping_file or message:match "^.-:%d+" or message
  return { kind = "error", message = message, tick = tick, place = place, is_runaway = looping_file ~= nil }
end

return complaints
