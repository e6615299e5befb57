"""What the tests in Lua cannot say of the sandbox: what is printed, what is stopped, and syntax beyond Lua 5.1."""

import json

from harness import Case, scenario


class Sandbox(Case):
    def run_script(self, script, status=0, **variables):
        return self.spar(
            "run", self.write("s.lua", scenario(script + " world:finish()")).name, status=status, **variables
        )

    def test_wrap_closes_a_coroutine_that_fails(self):
        script = """local function closer(fn) return setmetatable({}, { __close = fn }) end
        print(pcall(coroutine.wrap(function() local _ <close> = closer(function(_, e) print("closed", e) end)
          error("first", 0) end)))
        print(pcall(coroutine.wrap(function() local _ <close> = closer(function() error("second", 0) end)
          error("first", 0) end)))"""
        self.assertRegex(self.run_script(script).stdout, "^closed\tfirst\nfalse\tfirst\nfalse\tsecond\n")

    def test_warnings_are_printed_unless_they_are_off(self):
        printed = self.run_script('warn("a", "b") warn "@off" warn "c" warn "@on" warn "@other" warn "d"').stdout
        self.assertRegex(printed, "^Lua warning: ab\nLua warning: d\ntrial")

    def test_calling_the_old_unpack_says_where_it_went(self):
        self.assertRegex(self.run_script("unpack {}", status=1).stderr, "^s.lua:4: .*did you mean 'table.unpack'")

    def test_a_lib_folder_above_the_project_excuses_no_typo(self):
        for folder, status in ("lib/game/lua", 1), ("game/lua/vendor", 0):
            path = self.write(f"{folder}/s.lua", scenario("print(wrold) world:finish()"))
            self.spar("run", path, status=status)
            self.spar("run", path.relative_to(self.folder), status=status)

    def test_a_projects_own_module_keeps_a_standard_librarys_name(self):
        self.write("math.lua", 'return "ours"')
        self.assertRegex(self.run_script('print((require "math"))').stdout, "^ours\n")

    def test_powers_do_not_depend_on_the_processor(self):
        script = """local hash = 0
        for i = 1, 20000 do hash = hash * 31 + string.unpack("i8", ("d"):pack((i / 1e3) ^ (i % 19 / 3))) end
        print(hash)"""
        without_fma = self.run_script(script, GLIBC_TUNABLES="glibc.cpu.hwcaps=-FMA,-AVX2,-FMA4")
        self.assertEqual(self.run_script(script).stdout, without_fma.stdout)

    def test_long_loops_in_c_are_stopped(self):
        for script in (
            'local s, t = ("x"):rep(1e7), {} for i = 1, 1e5 do t[i] = s end table.sort(t)',
            'table.concat(setmetatable({}, { __index = table.concat }), "", 1, 1 << 60)',
            "local t = setmetatable({}, { __index = rawequal, __newindex = type }) table.move(t, 1, 1 << 60, 1)",
        ):
            self.assertRegex(self.run_script(script, status=1).stderr, "^s.lua:4: time limit")

    def test_a_new_projects_editor_offers_no_library_that_scripts_lack(self):
        self.spar("new", "game")
        settings = json.loads((self.folder / "game/.luarc.json").read_text())
        self.assertEqual(settings["runtime.builtin"], dict.fromkeys(("io", "os", "debug"), "disable"))
