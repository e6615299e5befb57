---@meta spar.tree
-- Behaviour trees. docs/reference/trees.md has the rules.

---@class spar.Node
---@field kind string

---@alias spar.Branches { [integer]: spar.Node, name: string? }
---@alias spar.Goal spar.Point|spar.Agent|fun(agent: spar.Agent, world: spar.World): (spar.Point|spar.Agent)?
---@alias spar.TaskEnd "success"|"failure"|"aborted"|"died"|"removed"|"reloaded"

---@class (exact) spar.TaskSpec
---@field name? string
---@field enter? spar.Enter
---@field think? fun(agent: spar.Agent, world: spar.World, reason: spar.Wake): ("success"|"failure")?
---@field exit? fun(agent: spar.Agent, world: spar.World, reason: spar.TaskEnd)

---@class spar.TreeSpec: spar.BrainSpec
---@field root? spar.Node

local tree = {}

---@param spec spar.TreeSpec
---@return spar.Brain
function tree.brain(spec) end

---The names of the nodes that are running, from the top down.
---@param agent spar.Agent
---@return string?
function tree.path(agent) end

---Tries each until one does not fail. An earlier one whose guard comes true takes over.
---@param nodes spar.Branches
---@return spar.Node
function tree.selector(nodes) end

---Runs each until one fails.
---@param nodes spar.Branches
---@return spar.Node
function tree.sequence(nodes) end

---@param nodes { [integer]: spar.Node, name: string?, need: ("all"|"any")? }
---@return spar.Node
function tree.parallel(nodes) end

---Draws one, and keeps to it until it ends.
---@param nodes { [integer]: spar.Node, name: string?, weights: number[]? }
---@return spar.Node
function tree.random(nodes) end

---Runs the node while the test holds. Without a node, it is only the test.
---@param test spar.Condition
---@param node? spar.Node
---@return spar.Node
function tree.guard(test, node) end

---Repeats the node until it fails, or has succeeded so many times.
---@param times integer
---@param node spar.Node
---@return spar.Node
---@overload fun(node: spar.Node): spar.Node
function tree.loop(times, node) end

---Fails for that long after the node has ended.
---@param seconds spar.Seconds
---@param node spar.Node
---@return spar.Node
function tree.cooldown(seconds, node) end

---@param seconds spar.Seconds
---@param node spar.Node
---@return spar.Node
function tree.timeout(seconds, node) end

---@param node spar.Node
---@return spar.Node
function tree.invert(node) end

---@param spec spar.TaskSpec
---@return spar.Node
function tree.task(spec) end

---@param seconds spar.Seconds
---@return spar.Node
function tree.wait(seconds) end

---@param action spar.Action
---@return spar.Node
function tree.act(action) end

---@param brain spar.Brain
---@return spar.Node
function tree.run(brain) end

---@param goal? spar.Goal its target by default
---@param speed? number
---@return spar.Node
function tree.walk_to(goal, speed) end

---@param goal? spar.Goal|number its target by default
---@return spar.Node
function tree.face(goal) end

---Chooses a target, closes in, and strikes once.
---@param action? spar.Action by default, one is drawn from the robot's combat list
---@return spar.Node
function tree.attack(action) end

---Runs the payload of that pathogen, while the agent is infected.
---@param pathogen spar.Pathogen
---@return spar.Node
function tree.graft(pathogen) end

return tree
