"""The manual keeps up with the program. guides_test.py follows the guides, and names_test.py checks the Lua names."""

import re
import shutil

from guide import GUIDES, run_commands
from harness import ROOT, Case
from pictures import PICTURES, Pictures

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
# A guide's blocks are steps that build on each other. On these pages each is an example of its own.
PAGES_OF_EXAMPLES = [page for page in PAGES if page.parent != GUIDES]


def read(name):
    return (ROOT / name).read_text()


def blocks(language, pages):
    return [block for page in pages for block in re.findall(rf"(?s)```{language}\n(.*?)```", page.read_text())]


def links(page):
    """Each one's file and anchor."""
    found = re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text())
    return [((page.parent / path).resolve() if path else page, anchor) for path, anchor in found]


def words_in_code(markdown):
    spans = re.findall(r"`([^`\n]+)`", re.sub(r"(?s)```.*?```", "", markdown))
    return set(re.findall(r"[\w-]+", " ".join(spans)))


def with_few_seeds(command):
    """`tune` needs whole fights, since a fight that is cut short has no winner."""
    few = {"sweep": "--seeds 10 --seconds 3", "compare": "--seeds 10 --seconds 3", "tune": "--seeds 200"}
    few |= {"playtest": "--seeds 3", "profile": "--seeds 3", "soak": "--seeds 20"}
    options = few.get(command.split()[1])
    return re.sub(r" --seeds \d+", "", command) + " " + options if options else command


class Docs(Case):
    def test_every_option_is_in_the_manual(self):
        commands = re.findall(r"(?m)^  spar (\w+)", self.spar("--help").stdout)
        options = {option for name in commands for option in re.findall(r"--[\w-]+", self.spar(name, "--help").stdout)}
        self.assertIn("--junit", options)
        self.assertEqual((options | set(commands)) - words_in_code(read("docs/reference/commands.md")), set())

    def test_the_lua_examples_load_and_their_tests_pass(self):
        examples = blocks("lua", PAGES_OF_EXAMPLES)
        for number, example in enumerate(examples):
            self.write(f"tests/example{number}_test.lua", example)
        written = re.findall(r'spar\.test \{\s*name = "(.*?)"', "".join(examples))
        passed = re.findall(r"(?m)^ok +\S+: (.*?)(?: \(\d.*\))?$", self.spar("test").stdout)
        self.assertTrue(written)
        self.assertCountEqual(passed, written)

    def test_an_example_without_a_test_fails_on_a_wrong_field(self):
        self.write("tests/good_test.lua", 'require("spar").test { name = "good", script = type }')
        self.write("tests/example_test.lua", 'require("spar").action { name = "planted", wind_up = 1 }')
        self.assertIn("1 passed, 1 failed", self.spar("test", status=1).stdout)

    def set_up_what_the_examples_name(self):
        self.spar("new", "game")
        game = self.folder / "game"
        (game / "lua/scenarios/demo.lua").unlink()
        self.write("game/lua/robots/ogre.lua", blocks("lua", [GUIDES / "test-a-behaviour.md"])[0])
        self.write("game/arena.map", "type octile\nheight 1\nwidth 2\nmap\n..\n")
        self.write("game/arena.map.scen", "version 1\n0\tarena.map\t2\t1\t0\t0\t1\t0\t1\n")
        shutil.copytree(game, self.folder / "last-week")
        git = "git -c user.name=test -c user.email= -c commit.gpgsign=false"
        run_commands(f"git init; git add .; {git} commit -m Begin; git tag v1.0; git tag v1.1", game)
        return game

    def works(self, command, game):
        """With so few seeds `tune` may miss narrowly, but it must not find an example's target out of reach."""
        result = run_commands(f"export XDG_CACHE_HOME=$PWD/.cache\n{with_few_seeds(command)}", game)
        missed = command.startswith("spar tune") and result.returncode == 1 and "MISSED" in result.stdout
        return result.returncode == 0 or (missed and "out of reach" not in result.stdout), result.stdout

    def test_every_command_in_the_manual_runs(self):
        """The recipes for clusters have a test of their own."""
        game = self.set_up_what_the_examples_name()
        scripts = [block for block in blocks("sh", PAGES_OF_EXAMPLES) if "shard" not in block]
        lines = "\n".join(scripts).replace("\\\n", "").splitlines()
        commands = [re.sub(r" +#.*", "", line) for line in lines if re.match(r"spar (?!new)", line)]
        self.assertGreater(len(commands), 25)
        for command in commands:
            with self.subTest(command):
                self.assertTrue(*self.works(command, game))

    def test_a_command_that_cannot_work_is_noticed(self):
        for command, complaint in (
            ("spar tune matchup --vary brute.body.health=1:5 --target red.wins=60%", "out of reach"),
            ("spar tune matchup --vary brute.body.helth=50:300 --target red.wins=60%", "helth"),
        ):
            works, output = self.works(command, self.folder)
            self.assertFalse(works, command)
            self.assertIn(complaint, output)

    def test_every_link_leads_somewhere(self):
        for page in PAGES:
            for target, anchor in links(page):
                with self.subTest(f"{page.name}: {target.name}#{anchor}"):
                    self.assertTrue(target.exists())
                    headings = re.findall(r"(?m)^#+ (.*)", target.read_text()) if anchor else []
                    anchors = [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]
                    self.assertIn(anchor, anchors or [""])

    def test_the_index_lists_every_page(self):
        index = ROOT / "docs/README.md"
        self.assertEqual(set(ROOT.glob("docs/**/*.md")) - {index} - {target for target, _ in links(index)}, set())

    def test_the_pictures_that_are_kept_shown_and_made_are_the_same(self):
        kept = {path.name for path in PICTURES.iterdir()}
        self.assertEqual({path.name for page in PAGES for path, _ in links(page) if path.parent == PICTURES}, kept)
        self.assertEqual({picture.name for picture in Pictures.all()}, kept)
        most = {".png": 120_000, ".gif": 3_000_000}
        self.assertEqual([name for name in kept if (PICTURES / name).stat().st_size > most[name[-4:]]], [])
