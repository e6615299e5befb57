"""The Windows zip, unpacked under a fresh wine prefix. `scripts/test --systems` has made it."""

import ctypes
import os
import pathlib
import shlex
import subprocess
import tempfile
import zipfile

from harness import ROOT, environment
from screen import Screen

ADDR_NO_RANDOMIZE = 0x40000
FONT_LINKS = r"HKLM\Software\Microsoft\Windows NT\CurrentVersion\FontLink\SystemLink"
# Windows has Segoe UI, and links it to fonts for the scripts that it lacks. These stand in for them.
FONTS = [
    (r"HKCU\Software\Wine\Fonts\Replacements", "Segoe UI", "REG_SZ", "DejaVu Sans"),
    (FONT_LINKS, "DejaVu Sans", "REG_MULTI_SZ", "wqy-microhei.ttc"),
]


class Wine(Screen):
    """`self.program` is a script that runs spar.exe, from a folder with a space and an accent in its name."""

    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        # Debian's wine has no preloader. One start in 2,000 would find its heap on a page that Windows needs, and exit.
        if ctypes.CDLL(None).personality(ADDR_NO_RANDOMIZE) < 0:
            raise OSError("wine needs address randomization off, which this system forbids")
        scratch = tempfile.TemporaryDirectory()
        cls.addClassCleanup(scratch.cleanup)
        cls.prefix = pathlib.Path(scratch.name, "prefix")
        cls.wine = {
            "WINEPREFIX": str(cls.prefix),
            "HOME": scratch.name,
            "LC_ALL": "C.UTF-8",
            "WINEDEBUG": "-all,err+virtual",
            # No downloads of Mono or Gecko, no entries in menus, no debugger to wait for, and no sound card.
            "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe,winedbg.exe,winealsa.drv,winepulse.drv=",
            "DISPLAY": cls.display,
        }
        cls.prefix.mkdir()
        quiet = {"env": environment(**cls.wine), "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        subprocess.run(["wineserver", "--persistent"], check=True, **quiet)
        cls.addClassCleanup(subprocess.run, ["sh", "-c", "wineserver --kill; wineserver --wait"], **quiet)
        subprocess.run(["wineboot", "--init"], check=True, **quiet)
        # While this runs, wine keeps its desktop, which is slow to start and would hold on to a test's pipes.
        keeper = subprocess.Popen(["wine", "cmd"], stdin=subprocess.PIPE, **quiet)
        cls.addClassCleanup(keeper.communicate)
        subprocess.run(["wine", "winecfg", "-v", "win10"], check=True, **quiet)
        for key, name, kind, value in FONTS:
            subprocess.run(["wine", "reg", "add", key, "/v", name, "/t", kind, "/d", value], check=True, **quiet)
        cls.drive = cls.prefix / "drive_c"
        package = max((ROOT / "build/packages").glob("spar-*-windows.zip"), key=os.path.getmtime)
        with zipfile.ZipFile(package) as archive:
            archive.extractall(cls.drive / "Mes outils é")
        (cls.home,) = (cls.drive / "Mes outils é").iterdir()
        cls.program = pathlib.Path(scratch.name, "spar")
        settings = " ".join(f"{name}={shlex.quote(value)}" for name, value in cls.wine.items())
        cls.program.write_text(f'#!/bin/sh\nexec env {settings} wine {shlex.quote(str(cls.home / "spar.exe"))} "$@"\n')
        cls.program.chmod(0o755)

    def exe(self, *arguments, **options):
        return self.spar(*arguments, program=self.program, **options)
