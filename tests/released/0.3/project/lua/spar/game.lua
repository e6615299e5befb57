-- Stand-ins for the game's functions, for `spar play` and `spar test`. level.gd defines the real ones.
return {
  is_in_mud = function(_)
    return false
  end,
}
