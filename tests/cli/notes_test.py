"""What would otherwise be lost without a word: events that nobody hears, and drawings that nobody sees."""

from harness import Case, scenario


class Notes(Case):
    def run_script(self, script, *options, status=0):
        self.write("s.lua", scenario(script + " world:step() world:finish()"))
        return self.spar("run", "s.lua", *options, status=status, SDL_VIDEODRIVER="dummy").stderr

    def test_a_handler_for_a_misspelt_event_is_an_error_at_its_line(self):
        complaint = "nothing emits 'alram', so this handler is never called; did you mean 'alarm'"
        listen, emit = 'world:on("alram", print)\n', 'world:emit("alarm")\n'
        self.assertIn("s.lua:4: " + complaint, self.run_script(listen + emit, status=1))
        self.assertIn("s.lua:5: " + complaint, self.run_script(emit + listen, status=1))
        self.assertIn("s.lua:4: note: " + complaint, self.run_script(listen + 'world:on("alarm", print)' + emit))

    def test_events_that_are_meant_to_be_alike_are_left_alone(self):
        for script in (
            'world:on("lost", print) world:emit("last") if world.tick > 9 then world:emit("lost") end',
            'world:on("wave2", print) world:emit("wave1")',
            'world:on("door_b", print) world:emit("door_" .. "a")',
        ):
            self.assertEqual(self.run_script(script), "")

    def test_a_team_that_is_one_letter_off_another_draws_a_note(self):
        spawn = 'world:spawn(spar.robot { name = "r" }, { team = "crew" })\n'
        for slip in 'world:set_relation("crw", "x", "ally")', 'world:agents { team = "crw" }', 'world:finish "crw"':
            self.assertIn("s.lua:5: note: 'crw' and 'crew' are two teams", self.run_script(spawn + slip))
        meant = 'world:set_relation("side a", "side b", "ally") world:set_relation("team1", "team11", "ally")'
        self.assertEqual(self.run_script(spawn + meant), "")

    def test_a_chain_of_events_may_be_1000_deep(self):
        script = """local n = 0
        world:on("link", function() n = n + 1 if n < %d then world:emit("link") end end) world:emit("link")"""
        self.run_script(script % 1000)
        self.assertIn("endless loop", self.run_script(script % 1001, status=1))

    def test_drawings_past_a_limit_draw_a_note(self):
        script = """for i = 2, %d do world:draw_line({ x = 0, y = 0 }, { x = 0, y = 0 }) end
        world:draw_label({ x = 0, y = 0 }, ("x"):rep(%d))"""
        self.assertEqual(self.run_script(script % (20000, 63), "--screenshot", "a.png"), "")
        said = self.run_script(script % (20001, 64), "--screenshot", "b.png")
        self.assertIn("s.lua:5: note: there can be 20000 drawings at once", said)
        self.assertIn("s.lua:5: note: a drawing shows only the first 63 bytes", said)
