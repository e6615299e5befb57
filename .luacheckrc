std = "lua54"
max_line_length = 120
-- Stored data, which is never changed.
exclude_files = { "tests/released" }
-- Annotations for editors: their functions have no bodies.
files["lua/spar/meta"] = { unused_args = false, unused = false }
-- These run under LÖVE.
files["src/library/bindings"] = { std = "luajit", read_globals = { "love" } }
files["docs/examples/love"] = { std = "luajit", globals = { "love" } }
