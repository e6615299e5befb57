local waves = {
  { size = 2 * 5 },
  { name = "scouts", size = 2 * 5, delay = 1 },
  { size = 2 * 5, is_last = true },
}

return require("spar").robot { name = "chief", data = { waves = waves } }
