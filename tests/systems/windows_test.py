"""What is different on Windows, in the zip under a fresh wine prefix."""

import json
import os
import re
import shutil
import signal
import subprocess

from guide import Reader
from harness import COIN, PATIENCE, ROOT, SPAR, environment, scenario
from shipped import SEED, hash_lines
from systems.wine import Wine
from window import lab_test


def typed(path):
    """As it is spelt on drive C."""
    return "C:\\" + "\\".join(path.parts[path.parts.index("drive_c") + 1 :])


class Windows(Wine):
    def setUp(self):
        self.folder = self.drive / f"Jeux é {self.id()[-12:]}"
        self.folder.mkdir()

    def compile(self, source, program, *options):
        subprocess.run(["x86_64-w64-mingw32-gcc-posix", source, "-static", "-o", program, *options], check=True)

    def run_wine(self, *command, input=None, **variables):
        env = environment(**self.wine | variables)
        result = subprocess.run(
            ["wine", *command], cwd=self.folder, env=env, input=input, capture_output=True, timeout=PATIENCE
        )
        self.assertEqual((result.returncode, result.stderr), (0, b""))
        return result.stdout.decode(errors="replace")

    def click_program(self, *dropped):
        self.play = self.start(*dropped, program=self.program)
        self.find_window()

    def test_the_zip_needs_nothing_but_windows_and_has_its_licences(self):
        for name in "spar.exe", "spar.dll":
            headers = subprocess.check_output(["x86_64-w64-mingw32-objdump", "-p", self.home / name], text=True)
            needed = {dll.lower() for dll in re.findall(r"DLL Name: (\S+)", headers)}
            self.assertIn("kernel32.dll", needed)
            self.assertEqual([dll for dll in needed if not (self.drive / "windows/system32" / dll).exists()], [])
        licences = {path.stem for path in (self.home / "licences").iterdir() if path.stat().st_size > 500}
        self.assertLessEqual(
            set("spar Lua SDL SDL_ttf FreeType zlib libpng giflib expat jansson zstd DejaVu".split()), licences
        )
        self.assertEqual((self.home / "spar.exe").read_bytes().count(str(ROOT).encode()), 0)
        self.assertEqual(self.exe("run", "matchup", "--record", "f.spar", "--screenshot", "a.png").stderr, "")
        self.exe("replay", "f.spar", "--html", "f.html", "--gif", "f.gif", "--seconds", 1)

    def test_godots_library_loads_and_refuses_an_engine_that_has_no_functions(self):
        shutil.copy(ROOT / "build/windows/spar_godot.dll", self.folder)
        self.compile(ROOT / "tests/systems/programs/load_extension.c", self.folder / "load.exe")
        self.assertEqual(self.run_wine("load.exe").split(), ["asked", "refused"])

    def test_a_save_from_linux_goes_on_as_it_does_there(self):
        source, bindings, build = ROOT / "tests/games/resume.c", self.home / "bindings", os.path.dirname(SPAR)
        shutil.copy(ROOT / "tests/released/0.3/saves/outpost.save", self.folder)
        shutil.copy(self.home / "spar.dll", self.folder)
        self.compile(source, self.folder / "resume.exe", f"-I{bindings}", bindings / "libspar.dll.a")
        subprocess.run(
            ["cc", source, "-o", self.folder / "resume", f"-I{bindings}", f"-L{build}", "-lspar"], check=True
        )
        on_linux = self.spar("outpost.save", program=self.folder / "resume", LD_LIBRARY_PATH=build).stdout
        self.assertRegex(on_linux, "^[0-9]+ [0-9a-f]{16}$")
        self.assertEqual(self.run_wine("resume.exe", "outpost.save").split(), on_linux.split())

    def test_a_game_links_the_dll_and_gets_the_same_fights_in_any_locale(self):
        bindings, scenarios = self.home / "bindings", ["matchup", "keep"]
        self.compile(
            ROOT / "tests/games/hashes.c",
            self.folder / "game.exe",
            f"-I{bindings}",
            bindings / "libspar.dll.a",
            "-pthread",
        )
        shutil.copy(self.home / "spar.dll", self.folder)
        script = """assert("B" < "a" and not ("\\233"):find "%a" and ("\\233"):upper() == "\\233")
            assert(tonumber "0.25" == 0.25 and ("%.2f"):format(0.25) == "0.25" and tostring(0.5) == "0.5")
            world:finish()"""
        plain = self.summary(self.write("s.lua", scenario(script)), "--seed", SEED)["hash"]
        # The game gives no project, so the file is named in full.
        path = shutil.copy(self.folder / "s.lua", self.drive)
        lines = self.run_wine("game.exe", *scenarios, path, LC_ALL="de_DE.UTF-8").splitlines()
        self.assertEqual(lines, ["0,5", *hash_lines(scenarios), f"{path} {plain}"])

    def test_a_newcomer_takes_the_tutorial_in_the_terminal_that_comes_with_it(self):
        case = self

        class Newcomer(Reader):
            def run(self, script):
                folder = self.project if self.project.exists() else self.folder
                lines = script.replace("spar play", "spar play --seconds 0.3").splitlines()
                self.output = case.in_terminal(folder, lines)
                assert "FAILED" not in self.output, self.output

        Newcomer("tutorial", self.folder).follow()
        self.assertIn("<svg", (self.folder / "my-game/damage.html").read_text())

    def in_terminal(self, folder, lines):
        """The folder is dropped on terminal.cmd, and the lines are typed into that."""
        steps = "".join(f"@{line} 2>&1\r\n@if errorlevel 1 echo FAILED\r\n" for line in lines)
        (self.drive / "steps.cmd").write_bytes(f"@echo.\r\n{steps}@exit\r\n".encode())
        self.write("drop.cmd", f'@"{typed(self.home)}\\terminal.cmd" "{typed(folder)}"\r\n'.encode("cp437"))
        return self.run_wine("cmd", "/c", "drop.cmd", input=b"C:\\steps.cmd\r\n").replace("\r", "")

    def test_paths_may_have_drives_backslashes_and_any_letters(self):
        game = self.folder / "Игра 猫"
        self.exe("new", typed(game))
        self.assertIn("1 passed", self.exe("test", typed(game / "tests") + "\\").stdout)
        summary = self.summary("demo", "--seconds", 3, cwd=game)
        for path in typed(game / "lua/scenarios/demo.lua"), ".\\Игра 猫\\lua\\scenarios\\demo.lua":
            self.assertEqual(
                self.summary(path, "--seconds", 3, "--record", typed(game / "é.spar"), program=self.program), summary
            )
        self.spar("replay", game / "é.spar", "--verify")
        self.assertIn(
            "would replace", self.exe("replay", "Игра 猫/é.spar", "--gif", typed(game / "É.SPAR"), status=2).stderr
        )

    def test_a_file_that_a_spreadsheet_has_open_is_read_and_is_named_when_it_cannot_be_written(self):
        self.write("coin.lua", COIN)
        self.exe("sweep", "coin.lua", "--seeds", 3, "--out", "r.csv")
        self.compile(ROOT / "tests/systems/programs/hold.c", self.folder / "hold.exe", "-municode")
        commands = "spar sweep coin.lua --seeds 3 --out r.csv 2>&1 & spar report r.csv"
        output = self.run_wine("hold.exe", "r.csv", commands, WINEPATH=typed(self.home))
        self.assertRegex(output, "^r.csv: cannot write: another program has it open.*\ntrial: 3 runs")

    def test_the_terminal_opens_where_new_projects_go_when_onedrive_has_moved_the_documents(self):
        key = r"HKCU\Software\Microsoft\Windows\CurrentVersion\Explorer\User Shell Folders"
        (documents,) = (path for path in self.drive.glob("users/*/Documents") if path.parent.name != "Public")
        (documents.parent / "OneDrive - Our Studio/Documents").mkdir(parents=True)
        move = "reg", "add", key, "/v", "Personal", "/t", "REG_EXPAND_SZ", "/f", "/d"
        self.addCleanup(self.run_wine, *move, r"%USERPROFILE%\Documents")
        self.run_wine(*move, r"%USERPROFILE%\OneDrive - Our Studio\Documents")
        self.write("click.cmd", f'@"{typed(self.home)}\\terminal.cmd"\r\n'.encode("cp437"))
        self.assertIn("OneDrive - Our Studio\\Documents>", self.run_wine("cmd", "/c", "click.cmd", input=b"exit\r\n"))

    def test_paths_may_be_longer_than_260_letters(self):
        self.assertIn(b">true</longPathAware>", (self.home / "spar.exe").read_bytes())
        deep = typed(self.folder.joinpath(*["a long name for a folder" * 3] * 4))
        self.exe("new", deep)
        for _ in range(2):
            self.exe("run", deep + "\\lua\\scenarios\\demo.lua", "--seconds", 1, "--record", deep + "\\f.spar")
        self.exe("replay", deep + "\\f.spar", "--verify")

    def test_ctrl_c_leaves_no_draft(self):
        self.write("s.lua", scenario("while true do world:step(99) end", fields="seconds = 1e7,"))
        running = self.start("run", "s.lua", "--events", "e.jsonl", "--record", "f.spar", program=self.program)
        running.until(lambda: (self.folder / "f.spar").exists() and len([*self.folder.glob("*.tmp")]) == 1, "a draft")
        running.process.send_signal(signal.SIGINT)
        running.process.wait(PATIENCE)
        running.until(lambda: not [*self.folder.glob("*.tmp")], "the draft go")

    def test_wildcards_and_nul_work_and_output_has_plain_newlines(self):
        self.write("coin.lua", COIN)
        for shard in 1, 2:
            self.exe("sweep", "coin.lua", "--seeds", 6, "--shard", f"{shard}/2", "--out", f"part{shard}.csv")
        output = self.run_wine(self.home / "spar.exe", "report", "part*.csv", "--json")
        self.assertEqual((json.loads(output)["runs"], output[-2:]), (6, "}\n"))
        self.exe("run", "coin.lua", "--events", "NUL")

    def test_a_name_in_the_wrong_case_or_with_a_backslash_is_the_same_error_on_both_systems(self):
        self.write("lua/robots/Émile.lua", "return 1")
        self.write("maps/forts/yard.txt", "...\n")
        for line, fields in (
            ('require "robots.émile"', ""),
            ('require "Robots.Émile"', ""),
            ('require "robots.Brute"', ""),
            ("", 'map = "forts/Yard",'),
            ("", 'map = "forts\\\\yard",'),
        ):
            with self.subTest(line + fields):
                self.write("s.lua", scenario("", before=line, fields=fields))
                here, there = (run("run", "s.lua", status=1).stderr for run in (self.spar, self.exe))
                self.assertEqual(there.replace("C:/" + "/".join(self.home.parts[-2:]), str(ROOT)), here)
        self.write("s.lua", scenario("", before='require "robots.Émile"', fields='map = "forts/yard",'))
        self.exe("run", "s.lua", "--seconds", 0.1)

    def test_each_worker_has_a_watchdog_of_its_own(self):
        self.write("s.lua", scenario("world:step(1) while world.seed == 2 do end world:finish()"))
        self.assertIn(
            "s.lua:4: time limit",
            self.exe("sweep", "s.lua", "--seeds", 4, "--jobs", 2, "--out", "r.csv", status=1).stderr,
        )
        self.assertEqual([row["status"] for row in self.rows("r.csv")], ["ok", "error", "ok", "ok"])

    def test_a_revision_is_asked_of_the_git_on_the_path_and_not_of_one_in_the_project(self):
        old = COIN.replace("p = 0.5", "p = 1")
        self.write("lua/scenarios/coin.lua", COIN.replace("p = 0.5", "p = 0"))
        self.write("rev-parse", "0123456789abcdef\n")
        self.write("ls-tree", f"100644 blob abc {len(old)}\tlua/scenarios/coin.lua\0")
        self.write("show", old.encode())
        self.compile(ROOT / "tests/systems/programs/git.c", self.folder / "git.exe")
        command = "compare", "coin", "--before", 'a "b"', "--seeds", 20, "--json"
        self.assertIn("not installed", self.exe(*command, status=2).stderr)
        wins = json.loads(self.exe(*command, WINEPATH=typed(self.folder)).stdout)["measures"]["red.wins"]
        self.assertEqual(wins["verdict"], "lower")
        self.assertIn('--quiet|a "b":./\n', (self.folder / "asked").read_text())

    def test_from_a_double_click_to_a_live_edit(self):
        self.click_program()
        self.play.until(lambda: "Welcome" in self.play.err, "the welcome")
        self.x("xdotool", "key", "F6")
        self.play.until(lambda: self.pixels(0xE69F00, left=900, top=650, bottom=682), "the button")
        self.click(950, 668)
        self.play.until(lambda: not self.pixels(0xE69F00, left=940, top=650, bottom=682), "the field")
        self.play.then(lambda: self.x("xdotool", "type", "my game\r"), err="your new project")
        (rookie,) = self.drive.glob("users/*/Documents/my game/lua/robots/rookie.lua")
        self.play.then(lambda: self.x("xdotool", "key", "Tab", "sleep", "0.3", "key", "e"), err="rookie.lua")
        self.play.until(lambda: self.x("xdotool", "search", "--name", "rookie.lua - Notepad"), "the editor")
        self.run_wine("taskkill", "/f", "/im", "notepad.exe")
        text, spare = rookie.read_text(), rookie.with_suffix(".tmp")

        def in_place(content):
            rookie.write_text(content, "utf-8-sig", newline="\r\n")

        def by_renaming(content):
            spare.write_text(content)
            spare.replace(rookie)

        def by_deleting(content):
            rookie.unlink()
            rookie.write_text(content)

        for value, save in (0.9, in_place), (0.8, by_renaming), (0.7, by_deleting):
            edited = text.replace("defensiveness = 0.2", f"defensiveness = {value}")
            self.play.then(lambda save=save, edited=edited: save(edited), err=f"-> {value}")

    def test_a_click_in_a_diagram_gives_its_line_to_the_editor_of_lua_files(self):
        editor, asked = self.folder / "Code.exe", self.folder / "asked"
        self.compile(ROOT / "tests/systems/programs/git.c", editor)
        for key, value in (".lua", "script"), (r"script\shell\open\command", f'"{typed(editor)}" "%1"'):
            self.run_wine("reg", "add", "HKCR\\" + key, "/ve", "/f", "/d", value)
        self.addCleanup(self.run_wine, "reg", "delete", r"HKCR\.lua", "/f")
        script = """local brain = require("spar.machine").brain { name = "day", initial = "early", states = {
              early = {} } }
            world:spawn(spar.robot { name = "clerk", brain = brain }) world:wait(1e6)"""
        path = self.write("lua/scenarios/aa.lua", scenario(script))
        self.add_probe()
        self.play = self.start("play", "aa", "--pause-at", "9", program=self.program)
        self.find_window()
        self.play.until(lambda: "paused at" in self.title(), "a pause")
        self.keys("Tab", "b")
        self.click(950, 152)
        self.play.until(lambda: asked.exists() and asked.read_bytes().endswith(b"\n"), "the editor")
        self.assertEqual(asked.read_text("cp1252").replace("/", "\\"), f"--goto|{typed(path)}:5\n")

    def test_what_is_dropped_on_the_program_or_its_window_is_opened(self):
        self.write("a game/lua/scenarios/coin.lua", COIN)
        self.write("other é.lua", scenario("").replace("trial", "other"))
        self.exe("run", "matchup", "--seconds", 2, "--record", "f.spar")
        self.compile(ROOT / "tests/systems/programs/drop.c", self.folder / "drop.exe", "-municode")
        self.click_program(typed(self.folder / "a game"))
        self.assertIn("spar: trial", self.title())
        for name, title in ("f.spar", "matchup, a recording"), ("other é.lua", "other"), ("a game", "trial"):
            self.run_wine("drop.exe", typed(self.folder / name))
            self.play.until(lambda title=title: f"spar: {title}" in self.title(), title)


class Lab(Wine, lab_test.Lab):
    def setUp(self):
        self.folder = self.drive / f"Jeux é {self.id()[-12:]}"
        self.folder.mkdir()

    def open(self, *arguments):
        self.add_probe()
        self.play = self.start("play", *arguments, program=self.program)
        self.find_window()

    def test_the_odds_follow_a_save_open_a_fight_and_the_tests_run(self):
        self.write_joust()
        self.write("tests/a_test.lua", 'require("spar").test { name = "mild", script = function() end }')
        self.open_paused("joust", "--record", "fight.spar")
        plain = self.sweep("joust")
        self.assert_as_swept(self.after(self.key("8")), "now", plain)
        stronger = lab_test.JOUSTER.replace("health = 40", "health = 60")
        odds = self.after(lambda: self.jouster.write_text(stronger), "jouster.lua was saved")
        self.assert_as_swept(odds, "now", self.sweep("joust"))
        self.assert_as_swept(odds, "before", plain)
        fight = self.result(odds, "wins", "blue")["fights"][0]
        ending = f"ends\tblue\t{fight['ticks']}\t{fight['seed']}\n"
        self.play.then(lambda: self.click(60, lab_test.FIRST_ROW), out=ending)
        self.click(90, 490)
        self.catch_up()
        self.play.then(lambda: self.click(*lab_test.START), err="1 passed, 0 failed")

    def test_no_worker_outlasts_a_window_that_is_killed(self):
        self.write_joust("while true do world:step() end", fields="seconds = 1e6,")
        self.open_paused("joust")
        self.x("xdotool", "key", "8")
        self.play.until(self.children, "the errand")
        # The process that the test has started may be only wine's launcher.
        for window in self.children(b"--pause-at"):
            os.kill(window, signal.SIGKILL)
        self.await_no_children()
