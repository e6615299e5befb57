"""Games that are built outside the checkout, against an installed libspar."""

import os
import pathlib
import shutil
import subprocess
import tempfile

from guide import Reader
from harness import PATIENCE, ROOT, SPAR, Case, Running, environment
from screen import Screen

BUILD = pathlib.Path(SPAR).parent
# LÖVE's own error screen would wait for ever.
CONF = "function love.errorhandler(message) io.stderr:write(debug.traceback(message)) os.exit(1) end"


class Installed(Case):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        scratch = tempfile.TemporaryDirectory()
        cls.addClassCleanup(scratch.cleanup)
        cls.prefix = pathlib.Path(scratch.name)
        subprocess.run(["cmake", "--install", BUILD, "--prefix", cls.prefix], check=True, capture_output=True)
        (shared,) = cls.prefix.glob("lib*/**/libspar.so")
        cls.libraries = shared.parent
        cls.bindings = cls.prefix / "share/spar/bindings"

    def take_example(self, name):
        shutil.copytree(self.prefix / "share/doc/spar/docs/examples" / name, self.folder, dirs_exist_ok=True)

    def take_library_that_lacks_another(self, folder):
        library = (self.libraries / "libspar.so").read_bytes()
        self.write(f"{folder}/libspar.so", library.replace(b"libz.so.1\0", b"libq.so.1\0"))

    def build(self, command, **variables):
        return self.shell(command, PKG_CONFIG_PATH=str(self.libraries / "pkgconfig"), **variables).stdout


class Love(Screen):
    def start_love(self, game, **variables):
        """Until its window shows who is in the arena."""
        # Without a sound device, LÖVE would ignore every signal.
        env = environment(DISPLAY=self.display, ALSOFT_DRIVERS="null", XDG_DATA_HOME=str(self.folder), **variables)
        self.play = Running(self.folder, [game], env, program="love")
        self.addCleanup(self.play.stop)
        self.window = self.play.until(
            lambda: self.x("xdotool", "search", "--name", "^Arena: ").decode().strip(), "LÖVE"
        )
        self.x("xdotool", "windowfocus", self.window)

    def health(self):
        """Of each robot, from the window's title."""
        parts = (part.split() for part in self.title().removeprefix("Arena: ").split(", "))
        return {name: int(health) for name, health in parts}

    def quit_love(self):
        self.play.process.terminate()
        self.assertEqual(self.play.process.wait(PATIENCE), 0, self.play.err)

    def read_love_guide(self):
        """Its `love .` opens the game, and leaves it open."""
        case = self

        class Player(Reader):
            def run(self, script):
                if not script.startswith("love ."):
                    return super().run(script)
                (self.project / "conf.lua").write_text(CONF)
                case.folder = self.project
                return case.start_love(".")

        checkout = self.folder / "checkout"
        checkout.mkdir()
        (checkout / "build").symlink_to(BUILD)
        (checkout / "docs").symlink_to(ROOT / "docs")
        os.environ["CHECKOUT"] = str(checkout)
        return Player("put-a-robot-in-a-game", self.folder)
