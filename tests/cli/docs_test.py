"""The docs keep up with the program."""

import re
import shlex
import shutil
import subprocess

from harness import ROOT, SPAR, Case, environment

GUIDES = ("tutorial.md", "personality.md")


def read(*patterns):
    return "\n".join(path.read_text() for pattern in patterns for path in sorted(ROOT.glob(pattern)))


def words_in_code(markdown):
    spans = re.findall(r"`([^`\n]+)`", re.sub(r"(?s)```.*?```", "", markdown))
    return set(re.findall(r"[\w-]+", " ".join(spans)))


def public_names():
    """From the tables that define them."""
    classes = read("src/script/bindings/*.c")
    members = re.findall(r'\{"(\w+)", (?:get|agent|order|world)_', classes)
    schemas = read("lua/**/schemas.lua").split("schemas.rules")[0]
    fields = re.findall(
        r"(?m)^ +(?:fields\.)?(\w+) = "
        r"(?:types\.|optional|keys|factor|move|amount|signed|speed|layers|color|anchors|circle|gap)",
        schemas,
    )
    words = re.findall(r"(?s)(?:EVENT|END_REASON|WAKE|PHASE)_NAMES\[\] = \{(.*?)\}", read("src/sim/**/*.c"))
    return set(members + fields + re.findall(r'"(\w+)"', " ".join(words)))


class Docs(Case):
    def test_every_public_name_is_annotated_and_in_the_reference(self):
        names = public_names()
        self.assertLessEqual({"claim_anchor", "wait_until", "target_only", "stun_end", "seeds"}, names)
        self.assertEqual(names - set(re.findall(r"\w+", read("lua/spar/meta/*.lua"))), set())
        names |= set(
            re.findall(r"function (?:spar|expect)\.(\w+)", read("lua/spar/meta/spar.lua", "lua/spar/expect.lua"))
        )
        self.assertEqual(names - words_in_code(read("docs/**/*.md")), set())

    def test_every_option_is_in_the_manual(self):
        commands = re.findall(r"(?m)^  spar (\w+)", self.spar("--help").stdout)
        options = {option for name in commands for option in re.findall(r"--[\w-]+", self.spar(name, "--help").stdout)}
        self.assertIn("--junit", options)
        self.assertEqual((options | set(commands)) - words_in_code(read("docs/reference/commands.md")), set())

    def test_the_lua_examples_run(self):
        robot, test = re.findall(r"(?s)```lua\n(.*?)```", read("README.md"))
        self.write("lua/robots/ogre.lua", robot)
        self.write("tests/ogre_test.lua", test)
        for number, example in enumerate(re.findall(r"(?s)```lua\n(.*?)```", read("docs/**/*.md"))):
            if not example.startswith("-- tests/"):
                self.write(f"tests/example{number}_test.lua", example)
        self.assertIn("\n4 passed, 0 failed", self.spar("test").stdout)
        self.assertGreater(self.summary("matchup", "--set", "params.red=ogre")["metrics"]["red.hits"], 0)

    def shell(self, script, folder):
        """`spar` is the real one, whose window closes by itself."""
        window = f'SDL_VIDEODRIVER=dummy {shlex.quote(SPAR)} "$@" --seconds 0.3'
        choose = f'case "$*" in *--verify*) ;; play*|replay*) {window}; return;; esac'
        spar = f'spar() {{ {choose}; {shlex.quote(SPAR)} "$@"; }}'
        command = ["bash", "-e", "-c", f"{spar}\n{script}"]
        return subprocess.run(command, cwd=folder, env=environment(), capture_output=True, text=True)

    def apply_diff(self, diff, folder):
        name, *lines = diff.splitlines(keepends=True)
        path = folder / name.removeprefix("--- ").strip()
        old, new = ("".join(line[1:] for line in lines if line[0] == sign) for sign in "-+")
        self.assertEqual(path.read_text().count(old), 1)
        path.write_text(path.read_text().replace(old, new))

    def follow(self, page, project):
        """Does what each block of a page says, and yields what each command printed."""
        game = self.folder / project
        for language, block in re.findall(r"(?s)```(\w+)\n(.*?)```", read(page)):
            if language == "sh":
                result = self.shell(block, game if game.exists() else self.folder)
                self.assertEqual(result.returncode, 0, result.stdout + result.stderr)
                yield result.stdout
            elif language == "diff":
                self.apply_diff(block, game)
            else:
                self.write(game / block.splitlines()[0].removeprefix("-- "), block)

    def test_the_guide_turns_a_dull_robot_into_one_whose_traits_show(self):
        def contrasts():
            sweep = "sweep", "temperaments", "--set", "params.robot=bandit", "--seeds", 10
            mean = {
                name: each["value"] for name, each in self.json(*sweep, cwd=self.folder / "bandits")["metrics"].items()
            }
            return (
                mean["hothead attacks a minute"] / mean["dreamer attacks a minute"],
                mean["hothead share of blows taken"] / mean["turtle share of blows taken"],
                (mean["prowler metres sideways a minute"] + 1) / (mean["middling metres sideways a minute"] + 1),
            )

        steps = self.follow("docs/guides/personality.md", "bandits")
        next(steps), next(steps)
        dull = contrasts()
        self.assertIn("prowler", list(steps)[-1])
        self.assertLess(max(dull), 1.3, dull)
        self.assertGreater(min(contrasts()), 1.5, contrasts())

    def test_the_tutorial_works_as_it_is_written(self):
        game, said = self.folder / "my-game", "".join(self.follow("docs/guides/tutorial.md", "my-game"))
        self.assertIn("2 passed, 0 failed", said)
        self.assertRegex(said, r"red\.wins.*\+\d")
        self.assertIn("<svg", (game / "damage.html").read_text())

    def set_up_what_the_examples_name(self):
        self.spar("new", "game")
        game = self.folder / "game"
        (game / "lua/scenarios/demo.lua").unlink()
        self.write("game/lua/robots/ogre.lua", re.findall(r"(?s)```lua\n(.*?)```", read("README.md"))[0])
        self.write("game/arena.map", "type octile\nheight 1\nwidth 2\nmap\n..\n")
        self.write("game/arena.map.scen", "version 1\n0\tarena.map\t2\t1\t0\t0\t1\t0\t1\n")
        shutil.copytree(game, self.folder / "last-week")
        git = "git -c user.name=test -c user.email= -c commit.gpgsign=false"
        self.shell(f"git init; git add .; {git} commit -m Begin; git tag v1.0; git tag v1.1", game)
        return game

    def test_every_command_in_the_manual_runs(self):
        """With few seeds. The recipes for clusters have a test of their own."""
        game = self.set_up_what_the_examples_name()
        pages = [page.read_text() for page in sorted(ROOT.glob("docs/**/*.md")) if page.name not in GUIDES]
        blocks = re.findall(r"(?s)```sh\n(.*?)```", read("README.md") + "\n".join(pages))
        lines = "\n".join(block for block in blocks if "shard" not in block).replace("\\\n", "").splitlines()
        commands = [re.sub(r"^build/| +#.*", "", line) for line in lines if re.match(r"(build/)?spar (?!new)", line)]
        self.assertGreater(len(commands), 30)
        for command in commands:
            with self.subTest(command):
                if re.match("spar (sweep|compare|tune)", command):
                    command = re.sub(r" --seeds \d+", "", command) + " --seeds 10 --seconds 3"
                result = self.shell(f"export XDG_CACHE_HOME=$PWD/.cache\n{command}", game)
                # So short a fight has no winner, which tune reports as a miss.
                missed = command.startswith("spar tune") and result.returncode == 1 and "out of reach" in result.stdout
                self.assertTrue(result.returncode == 0 or missed, result.stdout + result.stderr)

    def test_every_link_leads_somewhere(self):
        for page in [ROOT / "README.md", *ROOT.glob("docs/**/*.md")]:
            for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
                target = page.parent / path if path else page
                self.assertTrue(target.exists(), f"{page.name}: {path}")
                headings = re.findall(r"(?m)^#+ (.*)", target.read_text()) if anchor else []
                anchors = [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]
                self.assertIn(anchor, anchors or [""], f"{page.name}: {path}")
