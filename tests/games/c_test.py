"""The installed library, from C."""

import re
import shutil
import subprocess

from harness import ROOT
from installed import Installed
from shipped import SCENARIOS, hash_lines

HASHES = ROOT / "tests/games/hashes.c"
DECLARED = set(re.findall(r"(?m)^\w.*\b(spar_\w+)\(", (ROOT / "src/library/spar.h").read_text()))


class FromC(Installed):
    def assert_same_hashes(self, program, scenarios, half="0.5", **variables):
        result = subprocess.run([program, *scenarios], cwd=self.folder, env=variables, capture_output=True, text=True)
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        self.assertEqual(result.stdout.splitlines(), [half, *hash_lines(scenarios)])

    def test_every_shipped_scenario_gives_the_hash_of_spar_run_in_any_locale(self):
        shutil.copy(HASHES, self.folder)
        self.build("cc hashes.c $(pkg-config --cflags --libs spar) -pthread -o hashes")
        self.build("localedef -i de_DE -f ISO-8859-1 ./de_DE")
        self.assert_same_hashes("./hashes", SCENARIOS)
        self.assert_same_hashes("./hashes", SCENARIOS, "0,5", LOCPATH=str(self.folder), LC_ALL="de_DE")

    def test_the_library_stays_loaded_only_while_its_thread_keeps_time_for_an_open_world(self):
        self.build(f"cc '{ROOT}/tests/games/unload.c' $(pkg-config --cflags spar) -ldl -o unload")
        self.assertEqual(self.build("./unload", LD_LIBRARY_PATH=str(self.libraries)), "goes\nstays\n")

    def test_two_threads_share_nothing(self):
        # Debian's Lua calls this, and ThreadSanitizer would lose track of the stack if it did not see the jump.
        self.write("jump.c", "#include <setjmp.h>\nvoid __longjmp_chk(jmp_buf to, int value) { longjmp(to, value); }")
        flags = "-O1 -g1 -fsanitize=thread"
        configure = "cmake", "-S", ROOT, "-B", "build", f"-DCMAKE_C_FLAGS={flags}", "-DCMAKE_BUILD_TYPE=None"
        for command in (
            [*configure, "-DBUILD_TESTING=OFF", "-DCMAKE_C_COMPILER=gcc"],
            "cmake --build build --target static --parallel 2".split(),
            ["gcc", *flags.split(), "-I", ROOT / "src/library", HASHES, "jump.c", "build/libspar.a"]
            + "-lexpat -ljansson -lzstd -lz -lm -o hashes".split(),
        ):
            subprocess.run(command, cwd=self.folder, check=True, capture_output=True)
        self.assertIn("__tsan_write", self.build("nm build/libspar.a"))
        self.assert_same_hashes("./hashes", SCENARIOS)

    def test_both_libraries_give_just_the_names_in_the_header_and_the_bindings_use_them_all(self):
        self.assertIn("spar_open", DECLARED)
        for listing in (
            f"nm -D --defined-only {self.libraries}/libspar.so",
            f"nm -g --defined-only {self.libraries}/libspar.a",
        ):
            self.assertEqual(set(re.findall(r"(?m)^\w+ \w (\S+)", self.build(listing))), DECLARED)
        self.assertNotRegex(
            self.build(f"nm -D {self.libraries}/libspar.so"), r"SDL|sigaction|\bsignal|setlocale|stdout"
        )
        for name, call in ("libspar.lua", r"\bC\.(spar_\w+)"), ("Spar.cs", r"Native\.(spar_\w+)"):
            self.assertEqual(set(re.findall(call, (self.bindings / name).read_text())), DECLARED)

    def test_the_header_is_also_cpp_and_old_c(self):
        self.write("include.c", "#include <spar.h>\n")
        for compiler in "cc -std=c99", "clang -x c++ -std=c++11":
            self.build(f"{compiler} -Wall -Wextra -Wpedantic -Werror -c include.c $(pkg-config --cflags spar)")

    def test_a_game_that_was_compiled_for_a_release_runs_with_this_library(self):
        self.write("wait", "." * 400)
        for released in ROOT / "tests/released/0.2", ROOT / "tests/released/0.3":
            self.build(f"cc -I'{released}' '{released}/game.c' $(pkg-config --libs spar) -o game")
            self.assertRegex(self.build("./game brute < wait"), r"(?s)the enemy landed .*You lose")

    def test_the_c_game_is_won_by_fighting_and_lost_by_waiting(self):
        self.take_example("c")
        self.assertLess(len((self.folder / "game.c").read_text().splitlines()), 150)
        self.build("cc -Wall -Wextra -Werror game.c $(pkg-config --cflags --libs spar) -o game")
        self.build(f"cmake -B build -DCMAKE_PREFIX_PATH={self.prefix} && cmake --build build")
        self.assertNotIn("libspar", self.build("ldd build/game"))
        self.write(
            "lua/robots/straw.lua",
            'return require("spar").robot { name = "straw", base = require "robots.brute", body = { health = 30 } }',
        )
        self.write("fight", "jj" * 200)
        self.write("wait", "." * 400)
        for game in "./game", "build/game":
            self.assertRegex(self.build(f"{game} straw < fight"), r"(?s)you landed .*You win")
            self.assertRegex(self.build(f"{game} straw < wait"), r"(?s)the enemy landed .*You lose")
        self.assertIn("did you mean 'robots.straw'", self.build("./game robots.strow 2>&1 < wait || true"))
