"""What the tests of the command line and the window share. SPAR names the program."""

import csv
import json
import os
import pathlib
import re
import subprocess
import tempfile
import textwrap
import time
import unittest

ROOT = pathlib.Path(__file__).resolve().parent.parent
SPAR = str(pathlib.Path(os.environ.get("SPAR", ROOT / "build" / "spar")).resolve())
PATIENCE = 60
# tests/systems/commands_test.py runs the tests of the command line again, with a SPAR that starts spar.exe.
ON_WINDOWS = "SPAR_IS_EXE" in os.environ


def not_on_windows(reason):
    return unittest.skipIf(ON_WINDOWS, reason)


def shell_for(command, folder):
    """The arguments that run a command as if it were pasted into the shell that it was printed for."""
    if not re.match(r' *("?[A-Z]:\\|pushd )', command):
        return ["sh", "-ec", command]
    # A batch file is read like the keyboard, except that it wants each percent sign twice.
    (folder / ".pasted.cmd").write_text(f"@echo off\n{command.replace('%', '%%')}\n", "cp437", newline="\r\n")
    return ["wine", "cmd", "/c", ".pasted.cmd"]


def environment(**changes):
    """No display unless a test brings its own."""
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER", "SPAR_FONT", "SPAR_SCALE")
    return {name: value for name, value in os.environ.items() if name not in hidden} | changes


def scenario(script, before="", fields=""):
    """`before` is on line 2, and `script` starts on line 4."""
    return (
        'local spar = require "spar"\n'
        f"{before}\n"
        f'return spar.scenario {{ name = "trial", {fields} script = function(world)\n'
        f"{script}\n"
        "end }\n"
    )


def without_shards(report):
    """The one line in which the report of merged shards differs from the whole sweep's."""
    return re.sub(r"(?m)^  shards .*\n", "", report)


# A fight in a millisecond: red wins with the chance `params.p`, and it lasts `params.ticks`.
COIN = scenario(
    """world:step(world.params.ticks)
    world:metric("roll", math.random())
    world:finish(math.random() < world.params.p and "red" or "blue")""",
    fields="params = { p = 0.5, ticks = 3 },",
)

HOSTILE = "=1+\"<b>'é;&\\"


class Running:
    """A spar that goes on in the background, with its output in files."""

    def __init__(self, folder, arguments, env, program=SPAR):
        self.paths = [pathlib.Path(tempfile.mkstemp(dir=folder, prefix=".output")[1]) for _ in range(2)]
        with self.paths[0].open("w") as out, self.paths[1].open("w") as err:
            self.process = subprocess.Popen([program, *arguments], cwd=folder, env=env, stdout=out, stderr=err)

    @property
    def out(self):
        return self.paths[0].read_text()

    @property
    def err(self):
        return self.paths[1].read_text()

    def until(self, condition, what):
        deadline = time.monotonic() + PATIENCE
        while not (result := condition()):
            if time.monotonic() > deadline or self.process.poll() is not None:
                raise AssertionError(f"never saw {what} (status {self.process.poll()})\n{self.out[-500:]}\n{self.err}")
            time.sleep(0.02)
        return result

    def then(self, act, out=None, err=None):
        """Does something, and waits for new output that contains the given texts."""
        seen_out, seen_err = len(self.out), len(self.err)
        act()
        if err:
            self.until(lambda: err in self.err[seen_err:], repr(err))
        if out:
            self.until(lambda: out in self.out[seen_out:], repr(out))

    def stop(self):
        self.process.terminate()
        self.process.wait(PATIENCE)


class Case(unittest.TestCase):
    """Each test works in an empty folder, whose name has a space and a letter beyond ASCII."""

    def setUp(self):
        scratch = tempfile.TemporaryDirectory(prefix="spar é ")
        self.addCleanup(scratch.cleanup)
        self.folder = pathlib.Path(scratch.name).resolve()

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else textwrap.dedent(content).encode())
        return path

    def spar(self, *arguments, status=0, cwd=None, program=SPAR, **variables):
        result = subprocess.run(
            [program, *map(str, arguments)],
            cwd=cwd or self.folder,
            env=environment(**variables),
            capture_output=True,
            errors="replace",
            timeout=PATIENCE,
        )
        self.assertEqual(result.returncode, status, result.stdout + result.stderr)
        self.assertNotRegex(result.stderr, "Sanitizer|runtime error")
        return result

    def summary(self, *arguments, **options):
        """What `run` and `play` both print: the behaviour check and the basis are `run`'s alone."""
        summary = self.json("run", *arguments, **options)
        del summary["behaviour"], summary["basis"]
        return summary

    def json(self, *arguments, **options):
        return json.loads(self.spar(*arguments, "--json", **options).stdout)

    def rows(self, name):
        with (self.folder / name).open(newline="", encoding="utf-8") as file:
            return list(csv.DictReader(file))

    def shell(self, command, status=0, **variables):
        """Runs a command that spar or its manual gives, with spar on the PATH."""
        path = os.path.dirname(SPAR) + os.pathsep + os.environ["PATH"]
        result = subprocess.run(
            shell_for(command, self.folder),
            cwd=self.folder,
            env=environment(PATH=path, **variables),
            capture_output=True,
            errors="replace",
            timeout=PATIENCE,
        )
        self.assertEqual(result.returncode, status, result.stdout + result.stderr)
        return result

    def start(self, *arguments, program=SPAR, **variables):
        running = Running(self.folder, arguments, environment(**variables), program)
        self.addCleanup(running.stop)
        return running
