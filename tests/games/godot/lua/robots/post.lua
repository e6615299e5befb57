return require("spar").robot { name = "post", body = { radius = 0.4, speed = 2, health = 100 } }
