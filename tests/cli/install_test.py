"""From a clone to a program that needs no checkout: by cmake --install, and as a Debian package."""

import shutil
import subprocess

from harness import ROOT, Case


class Install(Case):
    def do(self, *command):
        result = subprocess.run([*map(str, command)], cwd=self.folder, capture_output=True, text=True)
        self.assertEqual(result.returncode, 0, result.stdout + result.stderr)
        return result.stdout

    def build_a_clone(self):
        for name in ("src", "lua", "maps", "docs"):
            shutil.copytree(ROOT / name, self.folder / "origin" / name)
        for name in ("CMakeLists.txt", "README.md", "LICENSE"):
            shutil.copy(ROOT / name, self.folder / "origin")
        git = ("git", "-C", "origin", "-c", "user.name=test", "-c", "user.email=", "-c", "commit.gpgsign=false")
        for words in (("init",), ("add", "."), ("commit", "-m", "Begin")):
            self.do(*git, *words)
        self.do("git", "clone", (self.folder / "origin").as_uri(), "clone")
        shutil.rmtree(self.folder / "origin")
        without = [f"-DSPAR_USE_{library}=OFF" for library in ("EXPAT", "JANSSON", "ZSTD", "GIF", "PANGO")]
        self.do("cmake", "-S", "clone", "-B", "clone/build", "-DBUILD_TESTING=OFF", "-DCMAKE_BUILD_TYPE=None", *without)
        self.do("cmake", "--build", "clone/build", "--parallel", "2")

    def assert_works(self, program, name):
        self.spar("new", name, program=program)
        game = self.folder / name
        self.assertIn("1 passed, 0 failed", self.spar("test", program=program, cwd=game).stdout)
        played = self.spar(
            "play", "duel", "--seconds", "0.5", "--json", program=program, cwd="/", SDL_VIDEODRIVER="dummy"
        )
        self.assertEqual(played.stderr, "")
        self.assertIn(self.summary("duel", "--seconds", "0.5")["hash"], played.stdout)
        self.assertNotIn("clone", (game / ".luarc.json").read_text())

    def test_with_only_a_shared_lua_it_says_that_the_shared_library_is_left_out(self):
        lua = self.do("cc", "-print-file-name=liblua5.4.so").strip()
        command = ["cmake", "-S", ROOT, "-B", "build", "-DBUILD_TESTING=OFF", f"-DLUA_LIBRARY={lua}"]
        result = subprocess.run(command, cwd=self.folder, capture_output=True, text=True)
        self.assertEqual(result.returncode, 0, result.stderr)
        self.assertIn("The shared libspar is left out", result.stderr)

    def test_it_plays_and_tests_anywhere_after_the_checkout_is_deleted(self):
        self.build_a_clone()
        self.do("cmake", "--install", "clone/build", "--prefix", self.folder / "first place")
        self.do("cpack", "--config", "clone/build/CPackConfig.cmake", "-B", self.folder / "packages")
        shutil.rmtree(self.folder / "clone")

        (self.folder / "first place").rename(self.folder / "moved")
        (self.folder / "link").symlink_to("moved/bin/spar")
        self.assert_works(self.folder / "link", "one")
        gif = "replay", ROOT / "tests/released/0.2/fight.spar", "--gif", "a.gif"
        self.assertIn("install libgif-dev", self.spar(*gif, program=self.folder / "link", status=1).stderr)

        (package,) = (self.folder / "packages").glob("spar_*.deb")
        needs = self.do("dpkg-deb", "--field", package, "Depends")
        for name in ("libsdl2-2.0-0", "libsdl2-ttf-2.0-0", "libpng16-16", "zlib1g"):
            self.assertIn(name, needs)
        # Lua is linked in where the system has its archive.
        self.assertEqual("liblua5.4-0" in needs, "liblua" in self.do("ldd", "moved/bin/spar"))
        self.do("dpkg-deb", "--extract", package, "root")
        self.assert_works(self.folder / "root/usr/bin/spar", "two")
        add_on = {path.name for path in (self.folder / "root/usr/share/spar/blender").iterdir()}
        self.assertEqual(add_on, {"export_clip.py", "punch.fbx", "spar_clips", "spar_clips.zip"})
        # It writes in the font that it has brought, so that another in that place changes the picture.
        fonts, pictures = self.folder / "root/usr/share/spar/fonts", []
        for _ in range(2):
            self.spar(
                "run", "duel", "--seconds", 0.1, "--screenshot", "a.png", program=self.folder / "root/usr/bin/spar"
            )
            pictures.append((self.folder / "a.png").read_bytes())
            shutil.copy(fonts / "DejaVuSansMono.ttf", fonts / "DejaVuSans-Bold.ttf")
        self.assertNotEqual(*pictures)
