"""A save changes the one value, or is refused. `tune --write` and the sliders share the code."""

import signal

from harness import Case, not_on_windows, scenario

HEAD = 'local spar = require "spar"\n'
REPORT_HEALTH = 'world:metric("health", world:spawn(require "robots.r", {}).health) world:finish()'

# Moves one slider, and then does as it is told.
DRIVER = """local pictures = 0
return function(_, _, ui)
  pictures = pictures + 1
  for _, group in ipairs(pictures == 3 and ui.ask("numbers", 1) or {}) do
    for _, number in ipairs(group.numbers) do
      if number.path == "%s" then ui.run("tweak", number.key, 0.5) end
    end
  end
  if pictures == 6 then %s end
end"""


class Saving(Case):
    def write_back(self, robot, status, script=REPORT_HEALTH):
        """Returns the file's new text, and what was said."""
        path = self.write("lua/robots/r.lua", HEAD + robot)
        self.write("s.lua", scenario(script))
        options = "--vary r.body.health=200:300:50 --target health=250 --seeds 8 --jobs 1 --write".split()
        result = self.spar("tune", "s.lua", *options, status=status)
        return path.read_text().removeprefix(HEAD), result.stdout + result.stderr

    def test_what_its_own_file_would_not_give_just_so_goes_into_the_tuning_file(self):
        for body in (
            "t.body.health = 2 * t.body.health return spar.robot(t)",
            "t.body.health = 3 + 4 return spar.robot(t)",
            'local r = spar.robot(t) t.name = "q" spar.robot(t) return r',
            'assert(t.body.health < 200, "no") return spar.robot(t)',
        ):
            robot = f'local function make(t) {body} end\nreturn make {{ name = "r", body = {{ health = 100 }} }}'
            text, said = self.write_back(robot, 0)
            self.assertEqual(text, robot)
            self.assertIn("is saved in lua/spar/tuning.lua", said)
            self.assertEqual(self.summary("s.lua")["metrics"]["health"], 250)
            (self.folder / "lua/spar/tuning.lua").unlink()

    def test_a_number_that_comes_by_a_name_is_written_unless_something_else_depends_on_it(self):
        start = "local other, HEALTH = 100, 100\nlocal body = { health = HEALTH }\n"
        start += 'local r = { name = "r", body = body }\n'
        for use, is_shared in (
            ("r.data = { other }", False),
            ("r.data = { HEALTH }", True),
            ("r.data = { f = function() return HEALTH end }", True),
            ("r.data = { f = function() return body.health end }", True),
            ("r.data = { setmetatable({}, { __index = body }) }", True),
            ("function is_strong() return HEALTH > 150 end", True),
        ):
            robot = f"{start}{use}\nreturn spar.robot(r)"
            text, _ = self.write_back(robot, 0)
            self.assertEqual(text, robot if is_shared else robot.replace("100, 100", "100, 250"), use)
            self.assertEqual(self.summary("s.lua")["metrics"]["health"], 250)
            (self.folder / "lua/spar/tuning.lua").unlink(missing_ok=not is_shared)

    def test_a_number_in_code_that_may_run_again_is_left_alone(self):
        robot = "local function body() return { health = 100 } end\n"
        robot += 'return spar.robot { name = "r", body = body(), data = { %s } }'
        self.assertEqual(self.write_back(robot % "", 0)[0], (robot % "").replace("100", "250"))
        self.assertEqual(self.write_back(robot % "body", 0)[0], robot % "body")

    def test_what_inherits_the_value_may_change_with_it(self):
        robot = 'local r = spar.robot { name = "r", body = { health = 100 } }'
        robot += ' spar.robot { name = "q", base = r } return r'
        self.assertEqual(self.write_back(robot, 0)[0], robot.replace("100", "250"))

    def test_a_definition_that_is_made_late_in_the_fight_is_checked_there(self):
        robot = 'return function() return spar.robot { name = "r", body = { health = 100 } } end'
        script = "world:step(90) " + REPORT_HEALTH.replace('"robots.r"', '"robots.r"()')
        self.assertEqual(self.write_back(robot, 0, script)[0], robot.replace("100", "250"))

    def drive(self, robot, path, then, spawned='require "robots.r"'):
        self.write("lua/robots/r.lua", HEAD + robot)
        self.write("lua/spar/ui/init.lua", 'return { "driver" }')
        self.write("lua/driver.lua", DRIVER % (path, then))
        self.write("s.lua", scenario(f"world:spawn({spawned}, {{}})"))
        return self.start("play", "s.lua", SDL_VIDEODRIVER="dummy")

    def test_of_two_definitions_of_one_name_on_one_line_the_right_one_is_changed(self):
        robot = 'return spar.robot { name = "r", actions = { combat = { spar.action { name = "r", climax = 0.2 } } } }'
        play = self.drive(robot, "climax", 'ui.run "save"')
        play.until(lambda: "climax = 0.5 is saved" in play.err, "the save")
        self.assertEqual((self.folder / "lua/robots/r.lua").read_text(), HEAD + robot.replace("0.2", "0.5"))

    def test_a_number_of_what_the_script_has_made_is_saved_and_dropped_without_a_restart(self):
        then = """ui.run "save" elseif pictures == 9 then ui.run("lua", "print('saved', it.robot.body.radius)")
        elseif pictures == 12 then ui.run("drop", ui.ask("saved").numbers[1].key)
        elseif pictures == 15 then ui.run("lua", "print('dropped', it.robot.body.radius)")"""
        robot = 'return function() return spar.robot { name = "r", body = { radius = 1 / 4 } } end'
        play = self.drive(robot, "body.radius", 'ui.run("select", 1) ' + then, 'require "robots.r"()')
        play.until(lambda: "dropped" in play.out, "the drop")
        self.assertIn("saved\t0.5\ndropped\t0.25\n", play.out)

    @not_on_windows("it sends signals")
    def test_a_signal_lists_the_sliders_that_are_lost(self):
        for number in signal.SIGINT, signal.SIGTERM, signal.SIGHUP:
            play = self.drive('return spar.robot { name = "r" }', "body.radius", 'print "moved"')
            play.until(lambda play=play: "moved" in play.out, "the slider move")
            play.process.send_signal(number)
            self.assertEqual((play.process.wait(60), play.err), (-number, "not saved: r.body.radius=0.5\n"))

    def test_every_slider_of_a_shipped_robot_can_be_saved(self):
        driver = """local pictures = 0
        return function(_, _, ui)
          pictures = pictures + 1
          for _, number in ipairs(pictures == 3 and ui.ask("numbers", 1)[1].numbers or {}) do
            if number.path:find "^personality" or number.path:find "^body" then ui.run("tweak", number.key, 0.25) end
          end
          if pictures == 6 then ui.run "save" end
        end"""
        self.write("lua/spar/ui/init.lua", 'return { "driver" }')
        self.write("lua/driver.lua", driver)
        self.write("s.lua", scenario('world:spawn(require "robots.brute", {})'))
        play = self.start("play", "s.lua", SDL_VIDEODRIVER="dummy")
        play.until(lambda: "saved" in play.err, "the save")
        self.assertNotIn("not", play.err)
        self.assertGreater(play.err.count("is saved in lua/spar/tuning.lua"), 8)
        self.assertFalse((self.folder / "lua/robots").exists())
        play.stop()
        self.assertNotIn("not saved", play.err)
