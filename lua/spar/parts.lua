-- The parts that a robot's `look` chooses by name. A part is a list of shapes, drawn in order, and of other parts.
-- It is seen from above, in body radii: x is forward and y is to the right. What a hand holds starts at the hand.
-- A part of your own needs no place here: give its list in the look, where a name would stand.
local parts = {}

-- Besides these, a shape may be "team", or a "light" or "dark" shade of that. A look's `colors` changes any of them.
-- "accent" is the robot's own `color`, or else "light".
parts.colors = {
  skin = "#e3bf9b",
  hair = "#4a3528",
  steel = "#cfd6e0",
  iron = "#6f7a8c",
  wood = "#a9763f",
  leather = "#6b4a2f",
  bone = "#f1ead6",
  gold = "#f2c744",
  glow = "#b9f3ff",
  black = "#14171d",
}

-- Bodies.

parts.none = {}
parts.plain = {
  { line = { -0.08, -0.4, -0.08, 0.4 }, width = 1.08 },
  { line = { -0.45, -0.4, -0.45, 0.4 }, width = 0.14, color = "accent", flat = true },
}
parts.slim = {
  { line = { -0.05, -0.45, -0.05, 0.45 }, width = 0.82 },
  { line = { -0.32, -0.45, -0.32, 0.45 }, width = 0.12, color = "accent", flat = true },
}
parts.armour = {
  { polygon = { 0.4, -0.5, 0.4, 0.5, -0.55, 0.55, -0.55, -0.55 }, width = 0.2 },
  { line = { -0.45, -0.3, -0.45, 0.3 }, width = 0.16, color = "accent", flat = true },
  { polygon = { 0.28, 0.58, 0.2, 0.98, -0.3, 0.98, -0.38, 0.58 }, width = 0.12, color = "light", mirror = true },
}
parts.hulk = {
  { line = { -0.2, -0.2, -0.2, 0.2 }, width = 1.5 },
  { disc = { 0.05, 0.7, 0.45 }, mirror = true },
  { line = { -0.75, -0.35, -0.75, 0.35 }, width = 0.16, color = "accent", flat = true },
}
parts.robe = {
  { polygon = { 0.3, -0.6, 0.3, 0.6, -0.5, 0.85, -1, 0.35, -1, -0.35, -0.5, -0.85 }, width = 0.25 },
  { line = { -0.5, 0.7, -0.88, 0.3, -0.88, -0.3, -0.5, -0.7 }, width = 0.14, color = "accent", flat = true },
}
parts.beast = {
  { line = { -0.8, 0, -1.4, 0.15, -1.8, -0.15 }, width = 0.18, color = "dark" },
  { line = { 0.2, 0.3, 0.55, 0.85 }, width = 0.22, color = "dark", mirror = true },
  { line = { -0.5, 0.3, -0.85, 0.8 }, width = 0.22, color = "dark", mirror = true },
  { line = { -0.5, 0, 0.15, 0 }, width = 1 },
  { line = { -0.75, 0, -0.2, 0 }, width = 0.16, color = "accent", flat = true },
}
parts.machine = {
  { polygon = { 0.8, 0.4, 0.4, 0.8, -0.8, 0.8, -0.8, -0.8, 0.4, -0.8, 0.8, -0.4 } },
  { disc = { -0.55, 0.55, 0.12 }, color = "accent", mirror = true, flat = true },
}

-- What a body wears or carries, to be listed with it.

parts.cape = { { polygon = { 0, -0.6, 0, 0.6, -1.35, 0.85, -1.05, 0, -1.35, -0.85 }, color = "dark" } }
parts.scarf = { { line = { -0.2, 0.1, -0.9, 0.4, -1.4, 0.15, -1.9, 0.5 }, width = 0.2, color = "accent" } }
parts.wings = {
  { polygon = { 0, 0.3, -0.2, 1.6, -0.6, 1.1, -1.1, 1.2, -0.6, 0.3 }, color = "dark", mirror = true },
}
parts.spikes = {
  { polygon = { 0.15, 0.8, -0.15, 1.5, -0.25, 0.75 }, color = "bone", mirror = true },
  { polygon = { -0.45, 0.6, -1.25, 0.95, -0.75, 0.3 }, color = "bone", mirror = true },
}
parts.quiver = {
  { line = { -0.85, 0.45, -1.15, 0.8 }, width = 0.3, color = "bone" },
  { line = { -0.4, -0.3, -0.85, 0.4 }, width = 0.36, color = "leather" },
}
parts.pack = { { polygon = { -0.45, -0.4, -0.45, 0.4, -0.95, 0.35, -0.95, -0.35 }, width = 0.15, color = "leather" } }
parts.shells = {
  { disc = { -0.6, 0.45, 0.28 }, color = "iron", mirror = true },
  { disc = { -0.85, 0, 0.28 }, color = "iron" },
}
parts.medicine = {
  { disc = { -0.8, 0, 0.55 }, color = "bone" },
  { line = { -1.1, 0, -0.5, 0 }, width = 0.24, color = "#1fb68b", flat = true },
  { line = { -0.8, -0.3, -0.8, 0.3 }, width = 0.24, color = "#1fb68b", flat = true },
}

-- Heads.

parts.face = {
  { disc = { 0.4, 0, 0.11 }, color = "skin" },
  { disc = { 0, 0, 0.4 }, color = "skin" },
}
parts.hair = { "face", { line = { -0.12, -0.08, -0.12, 0.08 }, width = 0.6, color = "hair", flat = true } }
parts.topknot = { "hair", { line = { -0.25, 0, -0.7, 0 }, width = 0.22, color = "hair" } }
parts.mohawk = { "face", { line = { 0.22, 0, -0.55, 0 }, width = 0.2, color = "accent" } }
parts.headband = {
  { line = { -0.35, 0, -0.9, 0.3 }, width = 0.12, color = "accent", mirror = true },
  "hair",
  { line = { 0.1, -0.36, 0.2, 0, 0.1, 0.36 }, width = 0.14, color = "accent", flat = true },
}
parts.mask = {
  { disc = { 0, 0, 0.42 }, color = "black" },
  { line = { 0.24, 0.08, 0.18, 0.24 }, width = 0.13, color = "bone", mirror = true, flat = true },
}
parts.hood =
  { "face", { polygon = { 0.1, -0.36, 0.1, 0.36, -0.3, 0.3, -0.7, 0, -0.3, -0.3 }, width = 0.2, color = "dark" } }
parts.cap =
  { { line = { 0.42, -0.12, 0.42, 0.12 }, width = 0.36, color = "black" }, { disc = { 0, 0, 0.4 }, color = "light" } }
parts.helmet = {
  { disc = { 0, 0, 0.44 }, color = "steel" },
  { line = { 0.2, -0.26, 0.3, 0, 0.2, 0.26 }, width = 0.11, color = "black", flat = true },
}
parts.plume = { "helmet", { line = { 0, 0, -0.85, 0 }, width = 0.26, color = "accent" } }
parts.horns =
  { { polygon = { 0.15, 0.3, 0.35, 0.6, 0.85, 0.6, 0.25, 0.85, -0.15, 0.35 }, color = "bone", mirror = true }, "face" }
parts.crown = {
  {
    polygon = { 0.65, 0, 0.3, 0.2, 0.33, 0.57, 0, 0.36, -0.33, 0.57, -0.3, 0.2, -0.65, 0, 0, 0 },
    color = "gold",
    mirror = true,
  },
  { disc = { 0, 0, 0.26 }, color = "hair" },
}
parts.hat = {
  { disc = { 0, 0, 0.58 }, color = "black" },
  { disc = { 0, 0, 0.3 }, color = "iron", flat = true },
  { line = { 0.1, 0.3, -0.4, 0.5, -0.9, 0.35 }, width = 0.2, color = "accent" },
}
parts.pointed_hat = {
  { disc = { 0, 0, 0.62 }, color = "accent" },
  { polygon = { 0.25, -0.2, 0.25, 0.2, 0, 0.32, -1.05, 0.15, 0, -0.32 }, color = "black" },
}
parts.jester = {
  { line = { -0.05, 0.2, -0.2, 0.7, -0.55, 0.85 }, width = 0.22, color = "accent", mirror = true },
  { disc = { -0.65, 0.88, 0.16 }, color = "gold", mirror = true },
  "face",
}
parts.snout = {
  { polygon = { 0.9, 0.08, 1.3, 0.16, 0.85, 0.3 }, color = "bone", mirror = true },
  { polygon = { 0, 0.45, 0.9, 0.2, 0.9, -0.2, 0, -0.45 }, width = 0.15, color = "light" },
  { disc = { 0.5, 0.18, 0.08 }, color = "black", mirror = true, flat = true },
}

-- Feet.

parts.boots = { { line = { -0.1, 0, 0.2, 0 }, width = 0.32, color = "leather" } }
parts.blades =
  { { polygon = { 0.1, -0.15, 1, -0.1, 1.35, 0.35, 1.15, 1.05, 0.95, 0.35, 0.1, 0.15 }, color = "steel" }, "boots" }
parts.bare_feet = { { line = { -0.1, 0, 0.2, 0 }, width = 0.3, color = "skin" } }

-- Hands. `grip` says how a part is held, if it is more than a hand.

parts.fist = { { disc = { 0, 0, 0.19 }, color = "skin" } }
parts.glove = { { line = { 0, 0, 0.15, 0 }, width = 0.62, color = "accent" } }
parts.gauntlet = { { polygon = { -0.15, -0.25, 0.3, -0.3, 0.3, 0.3, -0.15, 0.25 }, width = 0.2, color = "iron" } }
parts.open_hand = {
  { line = { 0.45, 0.38, 0, 0, 0.6, 0.12, 0, 0, 0.58, -0.18, 0, 0, 0.25, -0.45 }, width = 0.17, color = "skin" },
  { disc = { 0, 0, 0.25 }, color = "skin", flat = true },
}
parts.claws = {
  { line = { 0.6, 0.25, 0, 0, 0.7, 0, 0, 0, 0.6, -0.25 }, width = 0.1, color = "bone" },
  { disc = { 0, 0, 0.2 }, color = "dark" },
}
parts.dagger = { grip = "weapon", { polygon = { 0.1, -0.13, 0.95, 0, 0.1, 0.13 }, color = "steel" }, "fist" }
parts.sword = {
  grip = "weapon",
  { polygon = { 0.25, -0.11, 1.65, -0.11, 1.95, 0, 1.65, 0.11, 0.25, 0.11 }, color = "steel" },
  { line = { 0.27, -0.3, 0.27, 0.3 }, width = 0.12, color = "gold" },
  "fist",
}
parts.rapier = {
  grip = "weapon",
  { line = { 0, 0, 2.5, 0 }, width = 0.07, color = "steel" },
  "fist",
  { line = { 0.05, -0.28, 0.26, 0, 0.05, 0.28 }, width = 0.15, color = "gold" },
}
parts.axe = {
  grip = "weapon",
  { line = { -0.3, 0, 1.5, 0 }, width = 0.15, color = "wood" },
  { polygon = { 1.1, 0, 0.8, -0.6, 1.25, -0.72, 1.65, -0.6, 1.4, 0 }, color = "steel" },
  "fist",
}
parts.club = { grip = "weapon", { polygon = { -0.1, 0, 1.45, -0.2, 1.45, 0.2 }, width = 0.22, color = "wood" }, "fist" }
parts.hammer = {
  grip = "weapon",
  { line = { -0.3, 0, 1.3, 0 }, width = 0.16, color = "wood" },
  { polygon = { 1.1, -0.5, 1.7, -0.5, 1.7, 0.5, 1.1, 0.5 }, color = "steel" },
  "fist",
}
parts.flail = {
  grip = "weapon",
  { line = { 0, 0, 0.7, 0.1, 1.2, -0.1, 1.7, 0 }, width = 0.1, color = "iron" },
  { polygon = { 1.3, 0, 1.7, 0.2, 1.9, 0.6, 2.1, 0.2, 2.5, 0, 2.1, -0.2, 1.9, -0.6, 1.7, -0.2 }, color = "steel" },
  { disc = { 1.9, 0, 0.34 }, color = "iron" },
  "fist",
}
parts.fan = {
  grip = "weapon",
  { polygon = { 0, 0, 0.55, -0.55, 0.8, -0.2, 0.8, 0.2, 0.55, 0.55 }, color = "accent" },
  "fist",
}
parts.dart = {
  grip = "weapon",
  { line = { -0.4, 0, 0.7, 0 }, width = 0.08, color = "steel" },
  { polygon = { -0.25, 0, -0.7, 0.25, -0.7, -0.25 }, color = "accent" },
  "fist",
}
parts.pole = { grip = "pole", { line = { -1.3, 0, 2.6, 0 }, width = 0.13, color = "wood" }, "fist" }
parts.spear = { grip = "pole", "pole", { polygon = { 2.3, 0, 2.5, -0.2, 3.15, 0, 2.5, 0.2 }, color = "steel" } }
parts.staff = {
  grip = "pole",
  { line = { -0.9, 0, 1.3, 0 }, width = 0.14, color = "wood" },
  { disc = { 1.45, 0, 0.32 }, color = "glow" },
  "fist",
}
parts.lantern = { { polygon = { 0.15, -0.2, 0.6, -0.2, 0.6, 0.2, 0.15, 0.2 }, width = 0.12, color = "gold" }, "fist" }
parts.book = {
  { polygon = { 0, -0.5, 0.65, -0.5, 0.65, 0.5, 0, 0.5 }, color = "bone" },
  { line = { 0, 0, 0.65, 0 }, width = 0.07, color = "leather", flat = true },
}
parts.bow = {
  grip = "aimed",
  { line = { -0.5, -1.2, -0.7, 0, -0.5, 1.2 }, width = 0.04, color = "bone", flat = true },
  { line = { -0.5, -1.2, -0.05, -0.75, 0.12, 0, -0.05, 0.75, -0.5, 1.2 }, width = 0.15, color = "wood" },
  { line = { -0.7, 0, 0.7, 0 }, width = 0.06, color = "bone", flat = true },
  { polygon = { 0.6, -0.14, 0.95, 0, 0.6, 0.14 }, color = "steel" },
  "fist",
}
parts.pistol = { grip = "aimed", "fist", { line = { 0, 0, 0.65, 0 }, width = 0.2, color = "iron" } }
parts.rifle = {
  grip = "aimed",
  "fist",
  { line = { 0, 0, 1.35, 0 }, width = 0.13, color = "steel" },
  {
    polygon = { -0.7, -0.14, 0.55, -0.14, 0.55, 0.14, 0.1, 0.14, 0.1, 0.4, -0.1, 0.4, -0.1, 0.14, -0.7, 0.2 },
    color = "iron",
  },
}
parts.cannon = {
  grip = "aimed",
  { polygon = { -0.6, -0.3, 0.9, -0.42, 0.9, 0.42, -0.6, 0.3 }, width = 0.1, color = "iron" },
  { line = { 0.9, -0.25, 0.9, 0.25 }, width = 0.5, color = "steel" },
  { line = { 0.92, -0.22, 0.92, 0.22 }, width = 0.3, color = "black", flat = true },
}
parts.shield = {
  grip = "shield",
  { disc = { 0.1, 0, 0.62 }, color = "steel" },
  { disc = { 0.1, 0, 0.46 }, flat = true },
  { disc = { 0.1, 0, 0.15 }, color = "steel" },
}
parts.tower_shield = {
  grip = "shield",
  { polygon = { -0.15, -1, 0.3, -0.95, 0.48, 0, 0.3, 0.95, -0.15, 1, 0, 0 }, width = 0.1, color = "steel" },
  { line = { 0.1, -0.78, 0.24, 0, 0.1, 0.78 }, width = 0.22, flat = true },
}

return parts
