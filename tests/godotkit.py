"""Projects in the real Godot, with the add-on from the zip that `scripts/package godot` has made."""

import os
import re
import shutil
import subprocess
import zipfile

from harness import PATIENCE, ROOT, Running, environment
from screen import Screen

GODOT = str(ROOT / "scripts/godot")
CHECKS = ROOT / "tests/games/godot"
EXAMPLE = ROOT / "docs/examples/godot"
# What spar reports is also shown as an error. Any other is the add-on's or the game's.
STRAY_ERROR = re.compile(r"(?m)^(?:SCRIPT |USER )?(?:ERROR|WARNING): (?!spar: )(?!(?:.*\n){1,4}? *at: spar \().*\n.*")


def godots_environment(home, **variables):
    """Godot keeps its settings and each game's saves under `home`."""
    folders = {f"XDG_{kind}_HOME": str(home / kind.lower()) for kind in ("DATA", "CONFIG", "CACHE")}
    return environment(GODOT_SILENCE_ROOT_WARNING="1", **folders, **variables)


def run_godot(project, *arguments, program=GODOT, patience=PATIENCE):
    """Headless, and as fast as it can go. Returns all that it has printed."""
    result = subprocess.run(
        [program, "--headless", "--fixed-fps", "60", *map(str, arguments)],
        cwd=project,
        env=godots_environment(project.parent),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        timeout=patience,
    )
    assert result.returncode == 0 and not STRAY_ERROR.search(result.stdout), result.stdout[-6000:]
    return result.stdout


def unzip_addon(project):
    """Like Godot's own installer, this leaves no file the right to run."""
    with zipfile.ZipFile(max((ROOT / "build/packages").glob("spar-*-godot.zip"), key=os.path.getmtime)) as package:
        package.extractall(project)


def make_project(project, *folders, install=unzip_addon):
    for folder in folders:
        shutil.copytree(folder, project, dirs_exist_ok=True)
    install(project)
    # A headless Godot that finds an extension's classes for the first time may crash as it quits: its issue 111048.
    (project / ".godot").mkdir()
    (project / ".godot/extension_list.cfg").write_text("res://addons/spar/spar.gdextension\n")
    run_godot(project, "--import")


def export(project, folder):
    """Returns the program. Debian has the template as a program, and an empty path stands for Godot's own download."""
    own = ROOT / "build/godot/root/usr/bin/godot-template-release"
    template = (shutil.which(own.name) or "") if shutil.which("godot") else str(own)
    presets = (CHECKS / "export_presets.cfg").read_text()
    (project / "export_presets.cfg").write_text(presets.replace("@TEMPLATE@", template))
    folder.mkdir()
    run_godot(project, "--export-release", "Linux", folder / "game.x86_64")
    return folder / "game.x86_64"


class GodotWindow(Screen):
    def start_godot(self, project, title, *arguments):
        """Until its window has the focus."""
        env = godots_environment(project.parent, DISPLAY=self.display)
        self.play = Running(project, ["--audio-driver", "Dummy", *arguments], env, program=GODOT)
        self.addCleanup(self.play.stop)
        self.window = self.play.until(
            lambda: self.x("xdotool", "search", "--onlyvisible", "--name", title).decode().strip(), "Godot"
        )
        self.x("xdotool", "windowfocus", self.window)
