return require("spar").robot { name = "quarry", body = { radius = 0.4, health = 1e6 } }
