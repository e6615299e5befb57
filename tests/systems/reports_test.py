"""The pages of reports, in Chromium: with twelve long names, on a desk, on a phone and on paper."""

import base64
import re
import subprocess
import tempfile

from harness import Case, scenario
from systems.browser import Browser

NAMES = [f"elite_skeleton_warrior_of_the_northern_crypt_{letter}" for letter in "abcdefghijkl"]
PAPER = 700  # pixels across a sheet of A4, within its margins

TOURNAMENT = scenario(
    """local p = world.params
    local cleave = spar.action { name = ("cleave_"):rep(9), hit = { damage = 1, reach = 3, arc = 360 } }
    world:spawn(spar.robot { name = p.champion }, { team = ("defenders"):rep(5) })
    world:spawn(spar.robot { name = p.challenger }, { x = 1, team = "invaders" }):act(cleave)
    world:step(math.random(3, 9))
    world:metric(("fled_"):rep(12), 1e6 * math.random() * p.odds)
    world:finish(math.random() < p.odds and "invaders" or ("defenders"):rep(5))""",
    fields='params = { champion = "a", challenger = "b", odds = 0.5 },',
)

ROBOT = """local spar, actions = require "spar", {}
for index = 1, 12 do
  actions[index] = spar.action { name = ("long_"):rep(11) .. index, startup = 0.1, climax = 0.1, recovery = 1,
    aggressiveness = index, range = { max = index > 10 and 0.01 or 2 }, hit = { damage = 30, reach = 2 } }
end
return spar.robot { name = "x", brain = require "spar.brains.weighted", actions = { combat = actions } }"""

# Each piece of text that overlaps another, is too small to read, or lies outside what can be seen or scrolled to.
FLAWS = """(() => {
  const flaws = [], rows = new Map(), walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  for (let node; (node = walker.nextNode()); ) {
    const parent = node.parentElement, range = document.createRange(), picture = parent.closest("svg");
    if (!node.data.trim() || parent.closest("title, nav")) continue;
    range.selectNode(node);
    const scroller = !matchMedia("print").matches && parent.closest(".scroll");
    const frame = (picture || scroller?.firstElementChild || parent.closest(".card, body")).getBoundingClientRect();
    const size = parseFloat(getComputedStyle(parent).fontSize) * (picture ? parent.ownerSVGElement.getCTM().a : 1);
    const boxes = [...range.getClientRects()].filter((box) => box.width > 0);
    if (size < 9 || !boxes.length) flaws.push("unreadable: " + node.data);
    for (const box of boxes) {
      if (box.left < frame.left - 1 || box.right > frame.right + 1 || box.bottom > frame.bottom + 2)
        flaws.push("cut off: " + node.data);
      const row = Math.floor(box.top / 400);
      for (const [other, seen] of [row - 1, row, row + 1].flatMap((near) => rows.get(near) || []))
        if (other != node && Math.min(box.right, seen.right) - Math.max(box.left, seen.left) > 2 &&
            Math.min(box.bottom, seen.bottom) - Math.max(box.top, seen.top) > 4)
          flaws.push(node.data + " overlaps " + other.data);
      rows.get(row)?.push([node, box]) || rows.set(row, [[node, box]]);
    }
  }
  const page = document.documentElement;
  return page.scrollWidth > page.clientWidth ? ["the page scrolls sideways"] : flaws.slice(0, 5);
})()"""


class Reports(Case):
    def setUp(self):
        super().setUp()
        self.browser = Browser(tempfile.mkdtemp(dir=self.folder))
        self.addCleanup(self.browser.close)

    def show(self, *command):
        name = f"{len(list(self.folder.glob('*.html')))}.html"
        self.spar(*command, "--html", name)
        self.browser.call("Page.navigate", url=(self.folder / name).as_uri())
        self.browser.until(f"location.href.endsWith('{name}') && document.readyState == 'complete'")

    def assert_holds_up(self):
        for width, media in (1280, "screen"), (360, "screen"), (PAPER, "print"):
            self.browser.resize(width, 800)
            self.browser.call("Emulation.setEmulatedMedia", media=media)
            self.assertEqual(self.browser.ask(FLAWS), [], f"{width} pixels of {media}")

    def sweep(self, *varied):
        options = [word for each in varied for word in ("--vary", "params." + each)]
        self.show("sweep", self.write("s.lua", TOURNAMENT), "--seeds", 3, *options)

    def test_twelve_long_names_each_way_are_all_there_and_all_printed(self):
        self.sweep("champion=" + ",".join(NAMES), "challenger=" + ",".join(name.title() for name in NAMES))
        self.assert_holds_up()
        curve = self.browser.ask("document.querySelector('.figures').closest('.card').innerText")
        self.assertLessEqual({*NAMES, *map(str.title, NAMES)}, set(curve.split()))
        pdf = self.write("page.pdf", base64.b64decode(self.browser.call("Page.printToPDF")["data"]))
        printed = subprocess.run(["pdftotext", pdf, "-"], capture_output=True, text=True, check=True).stdout
        shown = self.browser.ask("document.querySelector('main').innerText")
        shares = re.findall(r"\d+\.\d%", shown)
        self.assertGreater(len(shares), 4 * 144, "a heat map and a column of numbers for each team")
        self.assertCountEqual(re.findall(r"\d+\.\d%", printed), shares)

    def test_short_names_numbers_and_three_values_hold_up(self):
        self.sweep("champion=" + ",".join(f"Skeleton {name[-1]}" for name in NAMES))
        self.assert_holds_up()
        self.sweep("odds=0.00001:0.0003:0.00001", "champion=novice,average,expert", "challenger=" + ",".join(NAMES[:2]))
        self.assert_holds_up()

    def test_the_pages_of_a_profile_and_a_playtest_hold_up(self):
        self.write(f"lua/robots/{NAMES[0]}.lua", ROBOT)
        for command in "profile", "playtest":
            self.show(command, NAMES[0], "--seeds", 2)
            self.assert_holds_up()

    def test_a_flaw_is_noticed(self):
        self.sweep("odds=0.1,0.9")
        for style, flaw in ("font-size:5px", "unreadable"), ("font-size:40px", "overlaps|cut off"):
            self.browser.ask(f"document.querySelectorAll('text').forEach((text) => text.style = '{style}')")
            self.assertRegex(self.browser.ask(FLAWS)[0], flaw)
