"""Every mistake ends in file, line and cause."""

from harness import Case, scenario

LOOP = "while true do end"
CLOSER = f"setmetatable({{}}, {{ __close = function() {LOOP} end }})"


class Errors(Case):
    def assert_fault(self, content, line, cause, name="s.lua"):
        self.write(name, content)
        headline = self.spar("run", name, status=1).stderr.splitlines()[0]
        self.assertTrue(headline.startswith(f"{name}:{line}: "), headline)
        self.assertIn(cause, headline)

    def test_typos_and_wrong_types(self):
        for script, cause in (
            ("local speed = 1 print(sped)", "undeclared global 'sped'; did you mean 'speed'?"),
            ("print(world.zebra)", "world has no field 'zebra', or any with a name like it"),
            ('spar.action { name = "a", expense = 1 }', "'expense'; use one of: aggressiveness,"),
            ("world:wiat(1)", "did you mean 'wait'?"),
            ('world:wait("1")', 'seconds must be a number, not the string "1"'),
            ("local x = 1 + {}", "attempt to perform arithmetic"),
            ("x = = 1", "unexpected symbol"),
            ('require "robots.brutus"', "module 'robots.brutus' not found"),
            ('require "robots.brut"', "did you mean 'robots.brute'?"),
            ("world:nearest({ x = 1, y = 2 })", "give x and y apart"),
            ('world:spawn(spar.robot { name = "a" }).health = 5', "read-only; use damage or heal"),
            ('require "spar.helpers.curves"', "is a part of spar's library"),
            ('require "spar.helpers.circle.reservations"', "is a part of spar's library"),
            ('require "spar/helpers/circle/turns"', "is a part of spar's library"),
            ("error()", "no message"),
            ("error({})", "a table and no message"),
            ('error("plain", 0)', "plain"),
            ("coroutine.yield()", "world:step()"),
            ('require("spar.formula").weight(nil, {})', "attempt to index a nil value"),
        ):
            with self.subTest(script):
                self.assert_fault(scenario(script), 4, cause)

    def test_a_definition_is_blamed_on_the_line_of_its_field(self):
        self.write(
            "bot.lua",
            """\
            local spar = require "spar"
            return spar.robot {
              name = "bot", -- personality = { cuning
              data = { personality = { cuning = "}" } },
              personality = {
                cuning = 1,
              },
              body = { mass = "heavy" },
            }
            """,
        )
        self.write("s.lua", scenario("", 'require "bot"'))
        lines = self.spar("run", "s.lua", status=1).stderr.splitlines()
        self.assertEqual(
            lines[0], "bot.lua:6: robot \"bot\": unknown field 'personality.cuning'; did you mean 'cunning'?"
        )
        self.assertEqual(lines[1].split(), ["6", "|", "cuning", "=", "1,"])
        self.assertRegex(lines[2], "^bot.lua:8: .*body.mass must be a number")

    def test_a_long_path_is_given_in_full(self):
        for script in ("error('here')", "x = = 1"):
            self.assert_fault(scenario(script), 4, "", "a long way down/" * 8 + "s.lua")

    def test_a_formula_that_gives_nan_is_blamed(self):
        formula = "formula = function() return 0/0 end"
        robot = f'local bot = spar.robot {{ name = "bot", base = require "robots.brute", {formula} }}'
        self.assert_fault(
            scenario('world:spawn(bot, { team = "a" }) world:spawn(bot, { team = "b" })', robot), 2, "NaN"
        )

    def test_slips_that_lua_itself_lets_through(self):
        self.write("bot.lua", 'require("spar").robot { name = "bot" }')
        self.assert_fault(scenario('world:spawn(require "bot")'), 4, "bot.lua returns nothing")
        self.assert_fault(scenario('local list = { require("actions.moves").doge }'), 4, "did you mean 'dodge'?")
        self.assert_fault(scenario('spar.robot { name = "a", body = {\nmass = 1,\nspeed = 0,5 } }'), 6, "decimal")
        self.assert_fault(scenario("local t = { a = 1\nb = 2 }"), 5, "comma missing")
        for answer, cause in (("{}", "not a table"), ("agent", "itself")):
            hook = f"choose_target = function(agent) return {answer} end"
            robot = f'local bot = spar.robot {{ name = "bot", base = require "robots.brute", {hook} }}'
            self.assert_fault(scenario("world:spawn(bot)", robot), 2, cause)

    def test_a_near_miss_in_traits_is_found_by_check(self):
        robot = 'spar.pathogen { name = "rage" }\nspar.robot { name = "a",\ntraits = { fear = {}, rgae = {} } }'
        self.write("s.lua", scenario("", robot))
        self.assertIn(
            "s.lua:4: no pathogen is named 'rgae'; did you mean 'rage'?", self.spar("check", "s.lua", status=1).stderr
        )

    def test_files_that_are_no_scenario(self):
        self.assert_fault("", 1, "returns nothing")
        self.assert_fault('return require "robots.brute"', 1, 'returns robot "brute"')
        self.assert_fault(scenario("", fields='map = "nowhere",'), 3, "map 'nowhere' not found")
        self.write("a.lua", 'require "s"')
        self.write("s.lua", '\nrequire "a"')
        self.assertIn("a.lua:1: modules require each other: s -> a -> s", self.spar("run", "s.lua", status=1).stderr)

    def test_files_as_people_save_them(self):
        text = scenario("error('reached')")
        for saved in ("\ufeff" + text, text.replace("\n", "\r\n"), "#!/usr/bin/spar\n" + text.replace("\n", " ", 1)):
            self.assert_fault(saved.encode(), 4, "reached")
        self.assert_fault(text.encode("utf-16"), 1, "UTF-16")
        self.assert_fault(b"\x1bLua\x54\x00", 1, "compiled Lua")
        for script, cause in (("print(“é”)", "curly quote"), ("x = –1", "en dash"), ("x =\u00a01", "non-breaking")):
            self.assert_fault(scenario(script).encode(), 4, cause)

    def test_an_endless_loop_is_stopped_however_it_hides(self):
        for script in (
            LOOP,
            f"while true do pcall(function() {LOOP} end) end",
            f"xpcall(error, function() {LOOP} end)",
            f"while true do coroutine.resume(coroutine.create(function() {LOOP} end)) end",
            f"coroutine.wrap(function() local _ <close> = {CLOSER} {LOOP} end)()",
            f"pcall(function() local _ <close> = {CLOSER} {LOOP} end)",
            'local _ = ("a"):rep(4000):find("(.*)(.*)(.*)(.*)b")',
            "table.move({}, 1, 1e15, 2)",
            'while true do pcall(string.rep, "", 1e15) end',
        ):
            with self.subTest(script):
                self.assert_fault(scenario(script), 4, "time limit")

    def test_handlers_that_feed_themselves_are_stopped(self):
        script = 'world:on("spawn", function() world:spawn(dummy) end)\nworld:spawn(dummy)'
        self.assert_fault(scenario(script, 'local dummy = spar.robot { name = "dummy" }'), 4, "endless loop")

    def test_runaway_memory_is_stopped(self):
        for script, cause in (
            ('local t, s = {}, ("x"):rep(1000) while true do t[#t + 1] = s .. #t end', "memory limit"),
            ("local t = {} for i = 1, 1e12 do t[i] = i end", "memory limit"),
            ('local s = "x" while true do s = s .. s end', "memory limit"),
            ('local s = ("x"):rep(2e9)', "memory limit"),
            ("local function f() return 1 + f() end f()", "stack overflow"),
        ):
            with self.subTest(script):
                self.assert_fault(scenario(script), 4, cause)

    def test_garbage_is_not_held_against_a_script(self):
        script = 'local kept = {} for i = 1, 1200 do kept[i % 150] = ("x"):rep(1000):rep(1000) world:step() end'
        self.write("s.lua", scenario(script))
        self.spar("run", "s.lua")
