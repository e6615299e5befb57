"""The real window under Xvfb, for tests that drive it with real keys and a real mouse."""

import re
import struct
import subprocess

from harness import ROOT, Case, environment

# A panel that tells the tests how far the window has got, in the colours of its first two pixels. F12 is answered two
# pictures later, when whatever came before it has been acted on and drawn.
PROBE = """\
table.insert(require("spar.ui.keys"), { keys = { "F12" }, does = "ping", bindings = { F12 = "ping" } })
local pings, earlier = 0, { 0, 0 }
return function(draw, view)
  pings = pings + (view.workbench and view.workbench.commands.ping and 1 or 0)
  table.insert(earlier, pings)
  draw.box(0, 0, 1, 1, ("#%06x"):format(table.remove(earlier, 1)))
  draw.box(1, 0, 1, 1, ("#%06x"):format(view.tick))
end
"""


class Screen(Case):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1400x900x24", "-nolisten", "tcp", "-noreset"]
        server = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
        cls.addClassCleanup(server.communicate)
        cls.addClassCleanup(server.terminate)
        cls.display = ":" + server.stdout.readline().strip()

    def x(self, *command):
        return subprocess.run(command, env=environment(DISPLAY=self.display), capture_output=True).stdout

    def add_probe(self, project="."):
        self.write(f"{project}/lua/probe.lua", PROBE)
        panels = (ROOT / "lua/spar/ui/init.lua").read_text()
        self.write(f"{project}/lua/spar/ui/init.lua", panels.replace("\n}", '"probe" }'))

    def open(self, *arguments, command="play", **variables):
        self.add_probe()
        # The X and GL libraries keep memory to the end; spar's own leaks are sought under the dummy driver.
        self.play = self.start(command, *arguments, DISPLAY=self.display, ASAN_OPTIONS="detect_leaks=0", **variables)
        self.find_window()

    def find_window(self):
        self.window = self.play.until(
            lambda: self.x("xdotool", "search", "--name", "^spar: ").decode().strip(), "a window"
        )
        self.x("xdotool", "mousemove", "--window", self.window, "5", "300", "windowfocus", self.window)

    def open_chaos(self, *arguments):
        """Returns the scenario's path. It is copied here, so that the window finds the probe."""
        chaos = str(self.write("chaos.lua", (ROOT / "tests/lua/support/chaos.lua").read_bytes()))
        self.open(chaos, "--seconds", "8", "--json", *arguments)
        return chaos

    def title(self):
        return self.x("xdotool", "getwindowname", self.window).decode().strip()

    def press(self, key, title):
        self.x("xdotool", "key", key)
        return self.play.until(lambda: re.search(title, self.title()), f"the title {title}")

    def capture(self):
        """The window's width, the bytes in a row, and its pixels as blue, green, red and a spare byte."""
        dump = self.x("xwd", "-silent", "-id", self.window)
        header = struct.unpack(">25I", dump[:100])
        return header[4], header[12], dump[header[0] + header[19] * 12 :]

    def picture(self):
        return self.capture()[2][8:]

    def probe(self):
        """How many pings have been answered, and the tick on show."""
        return [pixel & 0xFFFFFF for pixel in struct.unpack("<2I", self.capture()[2][:8])]

    def catch_up(self):
        """Until the window has acted on all the input so far, and has looked for saved files."""
        answered = self.probe()[0]
        self.x("xdotool", "key", "F12")
        self.play.until(lambda: self.probe()[0] > answered, "an answer to F12")

    def settle(self):
        """Until the paused picture holds still."""
        last = [None]

        def is_still():
            self.catch_up()
            last.append(self.picture())
            return last.pop(0) == last[0]

        self.play.until(is_still, "a still picture")

    def perform(self, *steps):
        """A string is a command of xdotool's, and a number is how many ticks of the fight to wait."""
        for step in steps:
            if isinstance(step, str):
                self.x("xdotool", *step.split())
            else:
                tick = self.probe()[1] + step
                self.play.until(lambda tick=tick: self.probe()[1] >= tick, f"tick {tick}")

    def find(self, color):
        """The window's width, and the position of every pixel of a colour."""
        width, row_bytes, pixels = self.capture()
        found = (match.start() for match in re.finditer(re.escape(color.to_bytes(3, "little")), pixels))
        return width, [(at % row_bytes // 4, at // row_bytes) for at in found if at % 4 == 0]

    def mouse(self, x, y, *then):
        self.x("xdotool", "mousemove", "--window", self.window, str(round(x)), str(round(y)), *then)

    def click(self, x, y, button="1"):
        self.mouse(x, y, "click", button)

    def drag(self, start, end, button="1"):
        self.mouse(*start, "mousedown", button)
        self.catch_up()
        self.mouse(*end)
        self.catch_up()
        self.x("xdotool", "mouseup", button)

    def pixels(self, color, left=0, top=41, right=1280, bottom=688):
        return [(x, y) for x, y in self.find(color)[1] if left <= x < right and top <= y < bottom]

    def keys(self, *keys):
        self.x("xdotool", "key", *keys)
        self.settle()

    def enter(self, line, *keys):
        """Typing counts only once the field has the focus."""
        self.catch_up()
        self.x("xdotool", "type", line)
        self.x("xdotool", "key", "Return", *keys)

    def says(self, code):
        """Through the console, which is left closed."""
        seen = len(self.play.out)
        self.x("xdotool", "key", "F8")
        self.enter(f'print("said", {code})', "Escape")
        return self.play.until(lambda: re.search(r"said\t(.*)\n", self.play.out[seen:]), code)[1]
