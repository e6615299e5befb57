"""All of spar compiles for macOS, and its core links. Nothing here can run it."""

import concurrent.futures
import subprocess

from harness import ROOT, Case

SOURCES = ROOT / "build/sources"
ZIG = [ROOT / "build/zig/bin/zig", "cc", "-target", "aarch64-macos", "-O0", "-g0", "-fno-sanitize=all"]
FOLDERS = "lua5.4/src zlib libpng1.6 giflib libsdl2/include libsdl2-ttf".split()
FLAGS = "-std=c11 -Wall -Wextra -Wconversion -Wno-enum-float-conversion -Wshadow -Werror".split()
FLAGS += ["-D_DARWIN_C_SOURCE", "-DSPAR_HAS_GIF"]
FLAGS += [f'-DSPAR_{name}=""' for name in ("VERSION", "SHIPPED", "INSTALLED")]
FLAGS += [f"-isystem{ROOT}/build/godot-header"]
FLAGS += [f"-I{ROOT}/src", f"-isystem{ROOT}/build/arm/made", *(f"-isystem{SOURCES / folder}" for folder in FOLDERS)]


class Mac(Case):
    def zig(self, *arguments):
        result = subprocess.run([*ZIG, *arguments], cwd=self.folder, capture_output=True, text=True)
        self.assertEqual(result.returncode, 0, result.stderr)

    def compile(self, path):
        name = "-".join(path.relative_to(ROOT).with_suffix(".o").parts)
        self.zig(
            *FLAGS,
            *(["-w", "-std=gnu11", "-Dfdopen=fdopen"] if SOURCES in path.parents else []),
            "-c",
            path,
            "-o",
            name,
        )
        return name

    def test_it_compiles_and_the_core_links(self):
        ours = [
            path for path in ROOT.glob("src/**/*.c") if not {"windows", "viewer"} & set(path.relative_to(ROOT).parts)
        ]
        theirs = [*SOURCES.glob("lua5.4/src/l*.c"), *SOURCES.glob("zlib/*.c")]
        theirs = [path for path in theirs if path.stem not in ("lua", "luac") and not path.stem.startswith("gz")]
        with concurrent.futures.ThreadPoolExecutor(2) as pool:
            objects = list(pool.map(self.compile, [*ours, *theirs, ROOT / "tests/systems/probe.c"]))
        above = ("src-cli", "src-view", "src-library", "src-godot")
        self.zig(*(name for name in objects if not name.startswith((*above, "src-lab"))), "-o", "probe")
        self.assertEqual((self.folder / "probe").read_bytes()[:8].hex(), "cffaedfe0c000001", "Mach-O, for Arm")
