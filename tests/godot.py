"""Projects in the real Godot, with the add-on from the zip that `scripts/package godot` has made."""

import os
import re
import shutil
import subprocess
import zipfile

from harness import PATIENCE, ROOT, environment

GODOT = str(ROOT / "scripts/godot")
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


def make_project(project, *folders):
    for folder in folders:
        shutil.copytree(folder, project, dirs_exist_ok=True)
    unzip_addon(project)
    # A headless Godot that finds any extension for the first time may crash as it quits: its issue 111048.
    (project / ".godot").mkdir()
    (project / ".godot/extension_list.cfg").write_text("res://addons/spar/spar.gdextension\n")
    run_godot(project, "--import")


def export_template():
    """Debian has it as a program. An empty path stands for the one that Godot has downloaded."""
    own = ROOT / "build/godot/root/usr/bin/godot-template-release"
    return (shutil.which(own.name) or "") if shutil.which("godot") else str(own)
