-- The keys, a row for each line of the help. `bindings` maps SDL's name for a key to one of the window's commands.
-- Any other name reaches the panels in `view.workbench.commands`. The list of commands shows what each row `does`.
return {
  { keys = { "P", "Space" }, does = "pause or resume", bindings = { Space = "pause", P = "pause", start = "pause" } },
  { keys = { ",", "." }, does = "one tick back, or on", bindings = { [","] = "step_back", ["."] = "step" } },
  {
    keys = { "1", "2", "3" },
    does = "slower, real time, faster",
    bindings = { ["1"] = "slower", ["2"] = "real_time", ["3"] = "faster", ["["] = "slower", ["]"] = "faster" },
  },
  { keys = { "R" }, does = "restart", bindings = { R = "restart", back = "restart" } },
  { keys = { "Backspace" }, does = "replay with edits", bindings = { Backspace = "replay_with_edits" } },
  { keys = { "N" }, does = "restart with the next seed", bindings = { N = "next_seed" } },
  {
    keys = { "drag", "arrows" },
    does = "pan",
    bindings = { Left = "pan_left", Right = "pan_right", Up = "pan_up", Down = "pan_down" },
  },
  {
    keys = { "wheel", "+", "-" },
    does = "zoom",
    bindings = {
      ["+"] = "zoom_in",
      ["="] = "zoom_in",
      ["Keypad +"] = "zoom_in",
      ["-"] = "zoom_out",
      ["Keypad -"] = "zoom_out",
    },
  },
  { keys = { "F", "Q" }, does = "fit all, follow the selected", bindings = { F = "fit", Q = "follow" } },
  { keys = { "click", "Tab" }, does = "select an agent", bindings = { Tab = "select_next" } },
  {
    keys = { "F2", "F3", "F4" },
    does = "why, tune, frame data",
    bindings = { F2 = "why", F3 = "tune", F4 = "frames" },
  },
  { keys = { "F5", "F6" }, does = "hands on, scenarios and projects", bindings = { F5 = "hands", F6 = "scenarios" } },
  {
    keys = { "F7", "F8" },
    does = "timeline, console",
    bindings = { F7 = "timeline", F8 = "console", ["`"] = "console" },
  },
  {
    keys = { "F9", "9", "F10" },
    does = "keep moment or fight, save sliders",
    bindings = { F9 = "keep", ["9"] = "keep_fight", F10 = "save" },
  },
  {
    keys = { "F11", "8", "E" },
    does = "what if, odds, edit the robot's file",
    bindings = { F11 = "what_if", ["8"] = "odds", E = "edit" },
  },
  { keys = { "B", "Y", "X" }, does = "brain, memory, trace", bindings = { B = "brain", Y = "memory", X = "trace" } },
  {
    keys = { "I", "Z", "U" },
    does = "mark a loop, save it as a GIF, ghosts",
    bindings = { I = "mark", Z = "gif", U = "ghosts" },
  },
  { keys = { "T" }, does = "labels: none, all, selected", bindings = { T = "labels" } },
  { keys = { "O" }, does = "anchor points", bindings = { O = "anchors" } },
  { keys = { "G" }, does = "lines to targets", bindings = { G = "targets" } },
  { keys = { "V" }, does = "slots, and what scripts draw", bindings = { V = "drawings" } },
  {
    keys = { "4", "5", "6", "7" },
    does = "ranges, chains, heat map, curve",
    bindings = { ["4"] = "ranges", ["5"] = "links", ["6"] = "heat", ["7"] = "curve" },
  },
  { keys = { "M", "C" }, does = "sound, what a tick costs", bindings = { M = "mute", C = "costs" } },
  { keys = { "H" }, does = "this help", bindings = { H = "help", F1 = "help" } },
  { keys = { "/" }, does = "search all commands", bindings = { ["/"] = "commands" } },
  { keys = { "Esc" }, does = "close what is open, or quit", bindings = { Escape = "quit" } },
}
