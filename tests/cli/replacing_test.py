"""A project's file takes the place of the shipped one of that name, and whatever that breaks names the file."""

from harness import ROOT, Case, scenario

SLIDE = 'slide = require("spar").action { name = "slide", climax = 0.3 }'
NAMED = "lua/actions/moves.lua takes the place of spar's file of that name: rename it"


class Replacing(Case):
    def test_a_shipped_robot_that_misses_something_names_the_file_whatever_its_shape(self):
        for text in (
            f"return {{ {SLIDE} }}",
            f'return require("spar").strict {{ {SLIDE} }}',
            f"return setmetatable({{ {SLIDE} }}, {{ __index = {{}} }})",
            "return function() end",
            'return require("spar").action { name = "slide", climax = 0.3 }',
            "local nothing",
        ):
            self.write("lua/actions/moves.lua", text)
            self.assertIn(NAMED, self.spar("run", "matchup", status=1).stderr.splitlines()[0], text)
            self.assertRegex(self.spar("check").stderr, r"^lua/actions/moves.lua: note: .* rename your file")
        self.spar("sweep", "matchup", "--seeds", 2, "--out", "rows.csv", status=1)
        self.assertIn(NAMED, self.rows("rows.csv")[0]["error"])

    def test_one_missing_action_does_not_quietly_shorten_a_list(self):
        moves = (ROOT / "lua/actions/moves.lua").read_text()
        self.write("lua/actions/moves.lua", moves.replace("return spar.strict(moves)", "moves.walk = nil return moves"))
        self.assertIn(f"has no field 'walk' ({NAMED}", self.spar("run", "matchup", status=1).stderr)
        self.assertIn("but lacks walk. ", self.spar("check").stderr)

    def test_a_whole_copy_changes_nothing_and_draws_no_note(self):
        before = self.summary("matchup"), self.spar("export", "matchup").stdout
        moves = (ROOT / "lua/actions/moves.lua").read_text()
        self.write("lua/actions/moves.lua", moves.replace("return spar.strict(moves)", "return moves"))
        self.assertEqual((self.summary("matchup"), self.spar("export", "matchup").stdout), before)
        self.assertEqual(self.spar("check").stderr, "")

    def test_check_names_the_shipped_robots_that_are_built_on_one_of_the_projects(self):
        self.write("lua/robots/knight.lua", 'return require("spar").robot { name = "knight" }')
        self.assertEqual(self.spar("check").stderr, "")
        self.write("lua/robots/brawler.lua", 'return require("spar").robot { name = "brawler" }')
        self.assertRegex(self.spar("check").stderr, r"^lua/robots/brawler.lua: note: .*: ox, slugger, veteran\. ")

    def test_the_projects_own_scripts_may_read_what_is_not_there(self):
        self.write("lua/overlays.lua", "return { mine = 1 }")
        self.write("s.lua", scenario('assert(require("overlays").slowed == nil) error "mine"'))
        self.assertRegex(self.spar("run", "s.lua", status=1).stderr, r"^s.lua:4: mine\n")

    def test_what_the_library_misses_later_in_a_fight_names_the_file(self):
        self.write("lua/spar/formula.lua", "return {}")
        said = self.spar("run", "matchup", status=1).stderr
        self.assertIn("(lua/spar/formula.lua takes the place of spar's", said)

    def test_an_old_copy_that_requires_what_has_moved_is_told_so(self):
        self.write("lua/spar/circle.lua", 'local turns = require "spar.circle.turns"')
        said = self.spar("run", "circle", status=1).stderr
        self.assertRegex(said, r"lua/spar/circle.lua:1: .* if it is an old copy, delete it or copy it afresh")

    def test_check_notes_a_file_in_lua_spar_that_nothing_uses(self):
        self.write("lua/spar/circle/turns.lua", "return {}")
        self.assertIn("lua/spar/circle/turns.lua: note: this file has no effect", self.spar("check").stderr)
        self.write("lua/mine.lua", 'return require "spar.circle.turns"')
        self.assertEqual(self.spar("check").stderr, "")

    def test_helpers_are_for_the_modules_in_lua_spar_at_any_time(self):
        ask = 'local helper = require "spar.helpers.curves" return helper'
        self.write("lua/spar/early.lua", 'return require "spar.helpers.curves"')
        self.write("lua/spar/late.lua", f"return function() {ask} end")
        allowed = 'world:step() assert(require "spar.late"() == require "spar.early")'
        self.write("s.lua", scenario(allowed + " world:finish()"))
        self.spar("run", "s.lua")
        for script in (ask, ask.replace(".", "/"), f"{allowed} {ask}"):
            self.write("s.lua", scenario(script))
            self.assertIn("for the modules in lua/spar only", self.spar("run", "s.lua", status=1).stderr)


class Differences(Case):
    def test_the_rules_and_the_theme_need_hold_only_what_differs(self):
        self.write("lua/spar/rules.lua", "return { gravity = 5, traffic = { patience = 3 } }")
        self.write("lua/spar/ui/theme.lua", 'return { no_team = "#010203", terms = { base = "#040506" } }')
        script = """local rules, theme = require "spar.rules", require "spar.ui.theme"
        print(rules.gravity, rules.traffic.patience, rules.traffic.confined_within, rules.knockback_mass)
        print(theme.no_team, theme.terms.base, theme.terms.cunning == theme.good, #theme.team_colors { "red" })"""
        self.write("s.lua", scenario(script))
        self.assertIn("5\t3\t2\t80\n#010203\t#040506\ttrue\t1\n", self.spar("run", "s.lua").stdout)

    def test_the_window_draws_with_a_theme_of_one_colour(self):
        def picture():
            self.assertEqual(self.spar("run", "matchup", "--seconds", 1, "--screenshot", "a.png").stderr, "")
            return (self.folder / "a.png").read_bytes()

        shipped = picture()
        self.write("lua/spar/ui/theme.lua", (ROOT / "lua/spar/ui/theme.lua").read_text())
        self.assertEqual(picture(), shipped)
        self.write("lua/spar/ui/theme.lua", 'return { floor = "#ff0000" }')
        self.assertNotEqual(picture(), shipped)

    def test_a_mistake_is_an_error_at_its_line(self):
        for file, text, message in (
            ("rules", "return {\n gravty = 1 }", "2: unknown field 'gravty'; did you mean 'gravity'?"),
            ("rules", "return { traffic = {\n\n patiense = 1 } }", "3: unknown field 'traffic.patiense'; did you"),
            ("rules", "return {\n traffic = 1 }", "2: traffic must be a table, not a number"),
            ("rules", "return {\n gravity = -1 }", "2: gravity must be a number from"),
            ("rules", "gravity = 1", "1: this file must return a table"),
            (
                "ui/theme",
                'local t = {\n flor = "#000000" }\nreturn t',
                "2: unknown field 'flor'; did you mean 'floor'?",
            ),
            ("ui/theme", 'return {\n floor = "blue" }', "2: floor must be a colour"),
        ):
            path = self.write(f"lua/spar/{file}.lua", text)
            self.assertIn(f"lua/spar/{file}.lua:{message}", self.spar("check", status=1).stderr)
            path.unlink()
