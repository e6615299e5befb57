"""A project's lua/spar/tuning.lua: what goes into it, where it applies, and what happens when the files move on."""

import json
import shutil

from harness import HOSTILE, ROOT, Case, scenario

FILE = "lua/spar/tuning.lua"
MOOK = 'return require("spar").robot { name = "mook", body = { health = 5 * %d } }'
REPORT = 'world:metric("health", world:spawn(require "robots.%s", {}).health) world:finish()'
WATCH = """local mook, last = world:spawn(require "robots.mook", {})
while true do
  if mook.full_health ~= last then last = mook.full_health print(("health %d"):format(last)) end
  world:step()
end"""


def entry(value, was=50, name="mook", field="body.health"):
    return f'{{ robot = "{name}", field = "{field}", value = {value}, was = {was}, file = "lua/robots/{name}.lua" }}'


class Project(Case):
    def setUp(self):
        super().setUp()
        self.write("lua/robots/mook.lua", MOOK % 10)
        self.write("s.lua", scenario(REPORT % "mook"))

    def save(self, *entries):
        return self.write(FILE, "return {\n" + "".join(f"  {line},\n" for line in entries) + "}\n")

    def health(self, *options):
        """With what was said on standard error."""
        result = self.spar("run", "s.lua", "--json", *options)
        return json.loads(result.stdout)["metrics"]["health"], result.stderr

    def tune(self, health, name="mook", status=0):
        search = ("--vary", f"{name}.body.health=200:300:50", "--target", f"health={health}", "--seeds", 8)
        return self.spar("tune", "s.lua", *search, "--jobs", 1, "--write", status=status)


class Saving(Project):
    def test_a_shipped_number_is_saved_without_a_copy_and_a_second_save_replaces_its_line(self):
        self.write("s.lua", scenario(REPORT % "brute"))
        shipped = round(self.health()[0])
        for health in 250, 300:
            self.assertIn(f"is saved in {FILE}", self.tune(health, "brute").stdout)
            self.assertEqual(self.health(), (health, ""))
            lines = (self.folder / FILE).read_text().splitlines()
            self.assertEqual(lines[2:], ["return {", f"  {entry(health, shipped, 'brute')},", "}"])
        self.assertEqual(sorted(path.name for path in self.folder.glob("lua/**/*.lua")), ["mook.lua", "tuning.lua"])

    def test_a_param_of_a_shipped_scenario_is_saved(self):
        search = "--vary params.count=2:3:1 --target seconds=0.5+-1 --seconds 0.5 --seeds 8 --write".split()
        count = self.json("tune", "matchup", *search)["values"]["params.count"]
        self.assertEqual(self.spar("run", "matchup", "--seconds", 0.5).stderr, "")
        self.assertEqual(
            self.summary("matchup", "--seconds", 0.5)["hash"],
            self.summary("matchup", "--seconds", 0.5, "--set", f"params.count={count}")["hash"],
        )
        self.assertIn('{ scenario = "matchup", field = "params.count"', (self.folder / FILE).read_text())

    def test_comments_hand_edits_and_line_endings_survive(self):
        other = "{ file = 'lua/robots/mook.lua', robot = 'mook', field = 'body.mass', value = 3 * 30 }"
        start = f"\ufeff-- Ann's\r\nlocal saved = {{\r\n\t{other}, -- heavy\r\n".encode()
        end = b"}\r\nreturn saved"
        path = self.write(FILE, start + end)
        self.tune(250)
        self.assertEqual(path.read_bytes(), start + f"\t{entry(250)},\r\n".encode() + end)
        path.write_bytes(start + f"\t{entry(250)}, -- tough\r\n".encode() + end)
        self.tune(300)
        self.assertEqual(path.read_bytes(), start + f"\t{entry(300)}, -- tough\r\n".encode() + end)

    def test_a_list_that_is_not_written_out_is_left_alone(self):
        text = f"local saved = {{}}\nsaved[1] = {entry(70)}\nreturn saved"
        path = self.write(FILE, text)
        self.assertIn("does not return a list that is written out", self.tune(250, status=1).stderr)
        self.assertEqual((path.read_text(), self.health()), (text, (70, "")))

    def test_a_number_in_a_list_stays_with_its_entry(self):
        def write(*names):
            waves = ", ".join(f'{{ name = "{name}", size = 2 * 5 }}' for name in names)
            self.write("lua/robots/mook.lua", f'return require("spar").robot {{ name = "mook", data = {{ {waves} }} }}')

        def save_first(size):
            search = f"--vary mook.data.1.size=20:30:10 --target first={size} --seeds 8 --jobs 1 --write"
            self.spar("tune", "s.lua", *search.split())

        def sizes():
            result = self.spar("export", "mook")
            return [wave["size"] for wave in json.loads(result.stdout)["robots"][0]["data"]], result.stderr

        self.write("s.lua", scenario('world:metric("first", require("robots.mook").data[1].size) world:finish()'))
        write("a")
        save_first(20)
        write("b", "a")
        self.assertEqual(sizes(), ([10, 20], ""))
        save_first(30)
        write("a", "c", "b")
        self.assertEqual(sizes(), ([20, 10, 30], ""))
        save_first(30)
        self.assertEqual((self.folder / FILE).read_text().count("marks"), 2)
        write("c", "b")
        self.assertEqual(sizes()[0], [10, 30])
        self.assertIn("mook.data.1.size: its entry is gone", sizes()[1])

    def test_a_name_stays_text(self):
        name = HOSTILE.replace("=", "") + "]]"
        self.write("lua/robots/mook.lua", (MOOK % 10).replace('"mook"', f"[=[{name}]=]").encode())
        self.tune(250, name)
        self.assertEqual(self.health(), (250, ""))


class Applying(Project):
    def test_it_applies_in_every_command_and_set_goes_on_top(self):
        self.save(entry(70))
        self.assertEqual(self.health("--record", "fight.spar"), (70, ""))
        self.assertEqual(self.health("--set", "mook.body.health=80"), (80, ""))
        self.assertEqual(self.json("sweep", "s.lua", "--seeds", 4, "--jobs", 2)["metrics"]["health"]["value"], 70)
        self.assertEqual(json.loads(self.spar("export").stdout)["robots"][0]["body"]["health"], 70)
        script = 'function() assert(require("robots.mook").body.health == 70) end'
        self.write("tests/a_test.lua", f'require("spar").test {{ name = "a", script = {script} }}')
        self.spar("test")
        (self.folder / FILE).unlink()
        self.spar("test", status=1)
        self.spar("replay", "fight.spar", "--verify")

    def test_a_new_value_in_the_projects_file_wins_and_every_command_says_so(self):
        self.save(entry(70))
        self.write("lua/robots/mook.lua", MOOK % 12)
        note = f"{FILE}:2: note: mook.body.health: lua/robots/mook.lua now gives 60, where it gave 50. The file wins"
        self.assertEqual(self.health()[0], 60)
        for command in (("run", "s.lua"), ("check",), ("export",), ("sweep", "s.lua", "--seeds", 4, "--jobs", 2)):
            self.assertEqual(self.spar(*command).stderr.count(note), 1, command)

    def test_only_an_edit_of_a_base_displaces_a_number_that_it_would_have_given(self):
        derived = 'return require("spar").robot { name = "heir", base = require "robots.mook" }'
        self.write("lua/robots/heir.lua", derived)
        self.write("s.lua", scenario(REPORT % "heir"))
        self.save(entry(70))
        self.assertEqual(self.health(), (70, ""))
        self.save(entry(70), entry(90, name="heir"))
        self.assertEqual(self.health("--set", "mook.body.health=80"), (90, ""))
        self.write("lua/robots/mook.lua", MOOK % 12)
        self.assertEqual(self.health()[0], 60)

    def test_check_notes_a_new_shipped_value_and_what_has_lost_its_definition(self):
        lost = entry(1).replace('"mook"', '"renamed"')
        self.save(entry(70, 1, "brute"), lost, entry(1, name="gone"))
        said = self.spar("check").stderr
        self.assertRegex(said, r"tuning.lua:2: note: brute.* where it gave 1. The saved 70 still applies")
        self.assertRegex(said, r"tuning.lua:3: note: renamed.* lua/robots/mook.lua defines no such robot")
        self.assertRegex(said, r"tuning.lua:4: note: gone.* there is no file lua/robots/gone.lua")

    def test_a_mistake_is_an_error_at_its_line(self):
        for line, message in (
            (entry('"many"'), "value must be a number"),
            (entry(1).replace("value", "valeu"), "unknown field 'valeu'; did you mean 'value'?"),
            (entry(1).replace('robot = "mook", ', ""), "name one definition"),
            (entry(1, field="body..health"), "field must be a path"),
            (entry(-1), 'robot "mook": body.health must be'),
            (entry(1, "nil", field="body.helth"), "robot \"mook\": unknown field 'body.helth'"),
            (entry(9, "nil", field="body.mass"), "this number is saved on line 2 too"),
            ("70", "a saved number must be a table"),
            ("{ robot = = }", ""),
        ):
            self.save(entry(90, "nil", field="body.mass"), line)
            self.assertIn(f"{FILE}:3: {message}", self.spar("run", "s.lua", status=1).stderr)
        self.write(FILE, "local forgotten = {}")
        self.assertIn(f"{FILE}:1: this file must return a list", self.spar("check", status=1).stderr)
        self.write(FILE, "\n")
        self.assertEqual(self.health(), (50, ""))

    def test_the_file_of_release_0_3_still_applies(self):
        shutil.copytree(ROOT / "tests/released/0.3/tuning", self.folder, dirs_exist_ok=True)
        export = json.loads(self.spar("export", "mook", "brute", "chief").stdout)
        by_id = {definition["id"]: definition for definition in export["robots"] + export["actions"]}
        self.assertEqual([by_id["mook"]["body"][field] for field in ("health", "mass", "radius")], [75, 90, 0.25])
        self.assertEqual((by_id['the "poke"']["hit"]["damage"], by_id["brute"]["body"]["health"]), (7.5, 321))
        self.assertEqual([wave["size"] for wave in by_id["chief"]["data"]["waves"]], [10, 20, 30])

    def test_a_live_fight_follows_the_file_as_it_comes_changes_and_goes_and_its_recording_verifies(self):
        self.write("s.lua", scenario(WATCH))
        self.write("lua/spar/ui/init.lua", "return {}")
        play = self.start("play", "s.lua", "--record", "fight.spar", SDL_VIDEODRIVER="dummy")
        play.until(lambda: "health 50" in play.out, "the start")
        play.then(lambda: self.save(entry(70)), out="health 70", err="mook: body.health 50 -> 70")
        play.then(lambda: self.save(entry('"many"')), err="value must be a number")
        play.then(lambda: self.save(entry(80)), out="health 80")
        play.then(lambda: self.write("lua/robots/mook.lua", MOOK % 12), out="health 60", err="The file wins")
        play.then(lambda: self.save(entry(90, 60)), out="health 90")
        play.then((self.folder / FILE).unlink, out="health 60")
        play.then(lambda: self.save(entry(95, 60)), out="health 95")
        play.then(lambda: self.write(FILE, ""), out="health 60")
        play.stop()
        self.spar("replay", "fight.spar", "--verify")


class BareNames(Case):
    OWN = 'spar.action { name = "side slam", climax = 0.25 }'
    SHIPPED = 'spar.find("robots.brute", "action", "side slam")'

    def climaxes(self, first, second, path, status=0):
        script = f"local first = {first} local second = {second} print(first.climax, second.climax) world:finish()"
        self.write("s.lua", scenario(script))
        result = self.spar("run", "s.lua", "--set", f"{path}.climax=7", status=status)
        return result.stderr if status else [float(word) == 7 for word in result.stdout.split()[:2]]

    def test_the_projects_definition_comes_before_a_shipped_one_whichever_is_made_first(self):
        self.assertEqual(self.climaxes(self.OWN, self.SHIPPED, "side slam"), [True, False])
        self.assertEqual(self.climaxes(self.SHIPPED, self.OWN, "side slam"), [False, True])
        self.assertEqual(self.climaxes(self.SHIPPED, self.OWN, "robots.brute:side slam"), [True, False])

    def test_it_is_refused_once_the_fight_may_have_used_the_shipped_one(self):
        said = self.climaxes(self.SHIPPED + " world:step(2)", self.OWN, "side slam", status=2)
        self.assertIn("write robots.brute:side slam.climax or s:side slam.climax", said)
