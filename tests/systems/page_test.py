"""The page that `spar replay --html` writes, in Chromium."""

import base64
import json
import pathlib
import re
import struct
import subprocess
import tempfile
import zlib

from harness import SPAR, Case, scenario
from systems.browser import Browser

HOSTILE = "</script><img><script>alert(1)</script>@RECORDING@"
RED = bytes.fromhex("e8662c")
# Nobody is ever stunned, which would dim the body that the test looks for.
STANDOFF = scenario(
    """local glare = spar.action { name = "glare", climax = 0.5, aggressiveness = 9 }
    local brain = require "spar.brains.weighted"
    local bully = spar.robot { name = "bully", brain = brain, actions = { combat = { glare } } }
    world:spawn(bully, { team = "red" })
    world:spawn(spar.robot { name = "post" }, { x = 1.3, team = "blue" })
    world:wait(10)"""
)


def chunks_in(page):
    data = base64.b64decode(re.search(r'id="recording">\w+ ([^<]*)', page.read_text())[1])
    at = data.index(b"\n") + 1
    while at < len(data):
        size = struct.unpack_from("<I", data, at + 12)[0]
        yield zlib.decompress(data[at + 24 : at + 24 + size])
        at += 24 + size


class Page(Case):
    def share(self, *fight, options=()):
        self.spar("run", *fight, "--record", "f.spar")
        self.spar("replay", "f.spar", "--html", "a page.html", *options)
        return self.folder / "a page.html"

    def browse(self, page, link=""):
        browser = Browser(tempfile.mkdtemp(dir=self.folder))
        self.addCleanup(browser.close)
        browser.open(page, link)
        return browser

    def assert_kept_to_itself(self, browser, page):
        asked = {event["request"]["url"] for event in browser.heard("Network.requestWillBeSent")}
        self.assertEqual({url for url in asked if not url.startswith(("data:", "blob:"))}, {page.as_uri()})
        self.assertEqual([*browser.heard("Runtime.exceptionThrown"), *browser.heard("Runtime.consoleAPICalled")], [])
        self.assertEqual(browser.heard("Log.entryAdded"), [])

    def test_it_plays_pauses_scrubs_and_says_why(self):
        page = self.share(self.write("standoff.lua", STANDOFF), "--seconds", 10, "--events", "events")
        events = map(json.loads, (self.folder / "events").read_text().splitlines())
        bully = next(event["agent"] for event in events if event.get("team") == "red")
        browser = self.browse(page)
        browser.wait_for_pictures(10)
        browser.press(" ", "Space", 32)
        self.assertGreater(int(browser.until("location.hash").removeprefix("#tick=")), 0)
        # Half way along the timeline's bar.
        browser.drag((200, 534), (644, 534))
        browser.until("Math.abs(location.hash.slice(6) - 300) < 10")
        before = browser.pixels()
        red = [divmod(at.start() // 4, 1280) for at in re.finditer(re.escape(RED), before)]
        # The bar above the arena and the timeline below it have the team's colour too.
        body = [(y, x) for y, x in red if 45 < y < 500]
        y, x = body[len(body) // 2]
        browser.drag((x, y), (x, y))
        browser.until(f"location.hash.endsWith('&agent={bully}')")
        browser.wait_for_pictures(20)
        # The bars of its decision have the colour of aggressiveness, in a panel that was not there.
        counts = [
            sum(at.start() // 4 % 1280 > 900 for at in re.finditer(re.escape(RED), picture[1280 * 4 * 200 :]))
            for picture in (before, browser.pixels())
        ]
        self.assertGreater(counts[1], counts[0] + 100)
        self.assert_kept_to_itself(browser, page)

    def test_a_link_names_a_moment_and_the_picture_is_spars_own(self):
        page = self.share("demo", "--seconds", 5)
        browser = self.browse(page, "#tick=200")
        self.assertEqual(browser.ask("document.title"), "spar: demo, a recording, paused at tick 200")
        browser.press("Escape", "Escape", 27)
        browser.wait_for_pictures(40)
        self.spar("run", "demo", "--seconds", 200 / 60, "--screenshot", "native.png")
        native = subprocess.check_output(["convert", self.folder / "native.png", "-depth", "8", "rgba:-"])
        arena = slice(1280 * 4 * 41, 1280 * 4 * 688)
        differing = sum(abs(a - b) > 8 for a, b in zip(native[arena], browser.pixels()[arena], strict=True))
        self.assertLess(differing / len(native[arena]), 0.005)
        browser.ask("location.hash = '#tick=99999&agent=<b>'")
        browser.until("location.hash == '#tick=300'")

    def test_it_fits_the_window_on_any_screen(self):
        browser = self.browse(self.share("matchup", "--seconds", 1))
        for width, height, scale in (900, 500, 1), (700, 1000, 2):
            browser.resize(width, height, scale)
            browser.until(f"canvas.width * {height} == canvas.height * {width}")
            browser.wait_for_pictures()
            self.assertEqual(set(browser.pixels()[3::4]), {255}, "every pixel is drawn")
            self.assertEqual(browser.ask("[canvas.clientWidth, canvas.clientHeight]"), [width, height])

    def test_names_stay_text(self):
        script = f'world:spawn(spar.robot {{ name = "{HOSTILE}" }}, {{ team = "{HOSTILE}" }}) print "{HOSTILE}"'
        self.write("s.lua", scenario(script).replace('"trial"', f'"{HOSTILE}"'))
        page = self.share("s.lua", "--seconds", 1)
        browser = self.browse(page, "#tick=9&agent=1")
        self.assertEqual(
            browser.ask("[document.title, document.images.length]"),
            [f"spar: {HOSTILE}, a recording, paused at tick 9", 0],
        )
        self.assert_kept_to_itself(browser, page)

    def test_it_holds_scripts_and_paths_only_if_asked_to(self):
        path = self.write("lua/scenarios/hidden.lua", scenario("local _ = world.params.password -- a trade secret"))
        secrets = [b"a trade secret", b"hidden.lua", str(self.folder).encode(), b"swordfish"]
        for options, expected in ((), []), (["--scripts"], secrets):
            page = self.share(path, "--seconds", 1, "--set", "params.password=swordfish", options=options)
            held = b"".join(chunks_in(page)) + page.read_bytes()
            self.assertEqual([secret for secret in secrets if secret in held], expected)
            self.assertEqual(self.browse(page).ask("save.hidden"), not options)

    def test_the_debian_package_has_the_viewer(self):
        self.spar("run", "matchup", "--seconds", 1, "--record", "f.spar")
        self.shell(
            f"cpack --config '{pathlib.Path(SPAR).parent}/CPackConfig.cmake' -B . && dpkg-deb --extract *.deb root"
        )
        self.spar("replay", "f.spar", "--html", "f.html", program=self.folder / "root/usr/bin/spar")
        self.assertIn("matchup", self.browse(self.folder / "f.html").ask("document.title"))
