"""The page that `spar replay --html` writes, in Chromium."""

import base64
import json
import math
import pathlib
import re
import statistics
import struct
import subprocess
import tempfile
import time
import zlib

from cli.lettering_test import ENDS, ends_of_words
from harness import PATIENCE, SPAR, Case, scenario
from systems.browser import Browser
from window.reading_test import DEFINITIONS, hall

HOSTILE = "</script><img><script>alert(1)</script>@RECORDING@"
RED = bytes.fromhex("e8662c")
YELLOW = bytes.fromhex("f0e442")
BLUE = bytes.fromhex("56b4e9")
DOCK = bytes.fromhex("141922ff") * 2  # one pixel alone may be the blurred edge of a figure
PHONE = 390, 664, 3
# Along the bottom of that phone.
BUTTONS = {name: (28 + 55 * place, 648) for place, name in enumerate("play speed fit why brain more help".split())}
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


def places_of(color, browser, top, bottom):
    """Where the canvas has that colour between two heights, in points."""
    width, scale = browser.ask("[canvas.width, devicePixelRatio]")
    found = (divmod(at.start() // 4, width) for at in re.finditer(re.escape(color), browser.pixels()))
    return [(x / scale, y / scale) for y, x in found if top < y / scale < bottom]


def middle_of(places):
    return [statistics.median(numbers) for numbers in zip(*places, strict=True)]


class Page(Case):
    def share(self, *fight, options=()):
        self.spar("run", *fight, "--record", "f.spar")
        self.spar("replay", "f.spar", "--html", "a page.html", *options)
        return self.folder / "a page.html"

    def browse(self, page, link="", phone=None):
        browser = Browser(tempfile.mkdtemp(dir=self.folder))
        self.addCleanup(browser.close)
        if phone:
            browser.become_phone(*phone)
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
        # Once the Why panel has been open, the page no longer invites a click.
        browser.press("F2", "F2", 113)
        browser.wait_for_pictures()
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
            browser.until(f"canvas.width == {width * scale} && canvas.height == {height * scale}")
            browser.wait_for_pictures()
            self.assertEqual(set(browser.pixels()[3::4]), {255}, "every pixel is drawn")
            self.assertEqual(browser.ask("[canvas.clientWidth, canvas.clientHeight]"), [width, height])

    def test_fingers_work_it_on_a_phone(self):
        page = self.share(self.write("standoff.lua", STANDOFF), "--seconds", 10)
        browser = self.browse(page, "#tick=60", PHONE)
        self.assertEqual(browser.ask("[canvas.width, canvas.height]"), [1170, 1992])

        def body():
            browser.wait_for_pictures(8)
            return places_of(RED, browser, 45, 410)

        browser.wait_for_pictures(10)
        before = body()
        x, y = middle_of(before)
        browser.touch(*([(x, y - apart), (x, y + apart)] for apart in (30, 45, 60)))
        self.assertAlmostEqual(math.sqrt(len(body()) / len(before)), 2, delta=0.3)
        browser.touch([(300, 100)], [(320, 100)], [(340, 100)])
        self.assertAlmostEqual(middle_of(body())[0], x + 40, delta=5)
        browser.tap(*BUTTONS["fit"])
        deadline = time.monotonic() + PATIENCE
        while abs(len(body()) / len(before) - 1) > 0.1:
            self.assertLess(time.monotonic(), deadline, "fit never brought the first view back")
        self.assertEqual(browser.ask("location.hash"), "#tick=60", "no gesture so far was a tap")

        x, y = middle_of(body())
        browser.touch([(x - 25, y)], [(x - 30, y + 5)], [(x - 24, y + 9)])
        browser.until("location.hash == '#tick=60&agent=1'")
        sheet = slice(1170 * 4 * 1100, 1170 * 4 * 1700)
        unscrolled = browser.pixels()[sheet]
        browser.touch([(200, 560)], [(200, 500)], [(200, 420)])
        self.assertNotEqual(browser.pixels()[sheet], unscrolled)
        browser.touch([(200, 400)], [(200, 500)], [(200, 590)])
        self.assertEqual(browser.pixels()[sheet], unscrolled)
        # To half way along the timeline's bar.
        browser.touch([(160, 614)], [(200, 616)], [(257, 610)])
        browser.until("Math.abs(parseInt(location.hash.slice(6)) - 300) < 10")
        browser.tap(*BUTTONS["speed"])
        browser.until("document.title.endsWith(', 2x')")
        browser.tap(*BUTTONS["play"])
        browser.until("location.hash == '#agent=1'")
        self.assert_kept_to_itself(browser, page)

    def test_the_view_follows_the_hero_and_a_tap_on_the_small_map_looks_elsewhere(self):
        self.write("maps/level.txt", hall(100, 60))
        script = """world:spawn(clerk, { x = 20, y = 30, team = "blue" })
            world:spawn(rider, { x = 70, y = 30, team = "red" })
            world:wait(9)"""
        page = self.share(self.write("s.lua", scenario(script, DEFINITIONS, 'map = "level",')), "--seconds", 1)
        browser = self.browse(page, "#tick=30", PHONE)

        def seen(color):
            browser.wait_for_pictures(8)
            return places_of(color, browser, 150, 410)

        self.assertAlmostEqual(middle_of(seen(RED))[0], 195, delta=9)
        self.assertEqual(seen(BLUE), [])
        # The small map takes a quarter of the width, and is 12 points from the corner.
        browser.tap(390 - 12 - 97.5 + 20 * 0.975, 40 + 12 + 30 * 0.975)
        self.assertAlmostEqual(middle_of(seen(BLUE))[0], 195, delta=45)
        self.assertEqual(seen(RED), [])

    def test_back_restores_the_selection_and_keys_that_need_spar_do_nothing(self):
        browser = self.browse(self.share(self.write("standoff.lua", STANDOFF), "--seconds", 2), "#tick=60")
        for agent in 1, 2:
            browser.press("Tab", "Tab", 9)
            browser.until(f"location.hash == '#tick=60&agent={agent}'")
        for link in "#tick=60&agent=1", "#tick=60":
            browser.ask("history.back()")
            browser.until(f"location.hash == '{link}'")
            # The page hears of a new address only after it has changed.
            browser.wait_for_pictures()
        browser.press("Tab", "Tab", 9)
        browser.until("location.hash == '#tick=60&agent=1'")
        for number in 3, 4, 6, 8:
            browser.press(f"F{number}", f"F{number}", 111 + number)
        browser.wait_for_pictures()
        self.assertEqual(places_of(DOCK, browser, 45, 510), [])
        browser.press("F2", "F2", 113)
        browser.wait_for_pictures()
        self.assertGreater(len(places_of(DOCK, browser, 45, 510)), 100000 / 2)

    def test_it_says_that_a_fight_failed_and_offers_it_again(self):
        self.write("s.lua", scenario('world:wait(5) error "a trade secret"'))
        self.spar("run", "s.lua", "--record", "f.spar", status=1)
        self.spar("replay", "f.spar", "--html", "f.html")
        self.assertNotIn(b"a trade secret", b"".join(chunks_in(self.folder / "f.html")))
        browser = self.browse(self.folder / "f.html", "#tick=200")
        browser.wait_for_pictures(10)
        self.assertEqual(places_of(RED, browser, 45, 510), [])
        browser.ask("location.hash = '#tick=999'")
        browser.until("location.hash == '#tick=300'")
        x, y = max(places_of(RED, browser, 45, 510))
        browser.drag((x + 40, y - 15), (x + 40, y - 15))
        browser.until("location.hash == ''")

    def test_a_file_that_is_cut_off_says_so_and_shows_what_it_has(self):
        page = self.share(self.write("standoff.lua", STANDOFF), "--seconds", 10)
        whole, recording = page.read_bytes(), (self.folder / "f.spar").read_bytes()
        self.write("f.spar", recording[:-1000])
        self.spar("replay", "f.spar", "--html", "short.html")
        browser = self.browse(page, "#tick=9")
        self.assertEqual(places_of(YELLOW, browser, 0, 40), [])
        start = whole.index(b'id="recording">')
        for short in (
            self.folder / "short.html",
            self.write("half.html", whole[: start + (len(whole) - start) * 3 // 4]),
        ):
            browser.call("Page.navigate", url=short.as_uri() + "#tick=999")
            browser.until("document.title.includes('paused') && !document.title.endsWith('tick 9')")
            self.assertIn(int(browser.ask("document.title").split()[-1]), range(60, 600))
            self.assertTrue(places_of(YELLOW, browser, 0, 40) and places_of(YELLOW, browser, 400, 510))
            browser.open(page, "#tick=9")
        for length in start // 2, start + 50:
            browser.call("Page.navigate", url=self.write(f"{length}.html", whole[:length]).as_uri())
            browser.until(f"location.href.endsWith('{length}.html') && message.textContent.includes('is cut off')")

    def test_each_script_has_its_own_letters_and_direction(self):
        def picture_of(script):
            browser = self.browse(self.share(self.write("s.lua", script), "--seconds", 0.1), "#tick=3")
            browser.press("Escape", "Escape", 27)
            pictures = [None, b""]
            while pictures[-1] != pictures[-2]:
                browser.wait_for_pictures(10)
                pictures.append(browser.pixels())
            return pictures[-1]

        self.assertEqual(ends_of_words(picture_of), ENDS)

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
            browser = self.browse(page)
            self.assertEqual(browser.ask("save.hidden"), not options)
            browser.wait_for_pictures()
            self.assertEqual(browser.ask("canvas.height + save.offsetHeight"), 720, "the link covers nothing")

    def test_the_debian_package_has_the_viewer(self):
        self.spar("run", "matchup", "--seconds", 1, "--record", "f.spar")
        self.shell(
            f"cpack --config '{pathlib.Path(SPAR).parent}/CPackConfig.cmake' -B . && dpkg-deb --extract *.deb root"
        )
        self.spar("replay", "f.spar", "--html", "f.html", program=self.folder / "root/usr/bin/spar")
        self.assertIn("matchup", self.browse(self.folder / "f.html").ask("document.title"))
