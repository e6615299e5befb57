"""Every name that a script can use has an entry of its own, in the editor's annotations and in the reference.

A name is a path from its owner, such as `agent.act`, `event.stagger` or `action.hit.arc`. The sources only supply
words to try. The running program says which of them are names, and whose.
"""

import pathlib
import re
import subprocess
import tempfile
import unittest

from harness import PATIENCE, ROOT, SPAR

DEFINITIONS = ("action", "robot", "overlay", "pathogen", "brain", "scenario", "test")
# The program cannot be asked for these words, so they come from its lists: the list, and the alias that repeats it.
VOCABULARIES = {"END_REASON_NAMES": "EndReason", "WAKE_NAMES": "Wake", "PHASE_NAMES": "Phase"}
# These are explained in sentences and not in a table: the heading of the section that must name them, and their owner.
IN_PROSE = {
    f"{owner}.{word}": heading
    for heading, owner, words in (
        *(("Definitions", kind, "name") for kind in DEFINITIONS),
        ("Definitions", "spar", "overlay"),
        ("Traits", "robot.traits", "virulence susceptibility"),
        ("Guards", "action", "guard"),
        ("Force", "action.hit", "force"),
        ("Cancel windows", "action", "cancel_window cancel_window.from cancel_window.to"),
        ("Phases", "action", "phases phases.startup phases.climax phases.recovery"),
        ("Patterns", "action", "followed_by max_repeats"),
        ("Any other skill", "action", "on_strike"),
        ("Keyframes", "action", "head head.at head.yaw head.pitch limb.keys.at"),
        ("Limbs", "action", "limb limb.keys.forward limb.keys.out limb.keys.up"),
        ("Senses", "robot.senses", "field_of_view range"),
        ("Overlays", "overlay", "scale add"),
        ("Overlays", "overlay.scale", "size mass health speed damage reach duration"),
        ("Overlays", "overlay.add", "resilience destabilization stun"),
        ("Overlays", "overlay.add", "aggressiveness defensiveness cunning lucidity reactivity"),
    )
    for word in words.split()
}

PROBE = """
local spar = require "spar"
local words = require "words"

local MODULES = { spar = spar }
for name in ("expect machine tree"):gmatch "%a+" do MODULES[name] = require("spar." .. name) end

local function complaint(make, wrap, value)
  return tostring(select(2, pcall(make, wrap(value))))
end

-- Fields stand in a table, in each entry of a list, or in each entry of a table of named things.
local SHAPES = {
  function(fields) return fields end,
  function(fields) return { fields } end,
  function(fields) return { named = fields } end,
}

local function print_fields(world, path, make, wrap)
  for _, shape in ipairs(SHAPES) do
    local function is_unknown(word)
      return complaint(make, wrap, shape { [word] = true }):find("unknown field '[^']*%f[%w_]" .. word .. "'")
    end
    if is_unknown "nonsense" then
      for _, word in ipairs(words.lua) do
        if not is_unknown(word) then
          print(path .. "." .. word)
          print_fields(world, path .. "." .. word, make, function(value) return wrap(shape { [word] = value }) end)
        end
      end
      return world:step()
    end
  end
end

return spar.scenario { name = "probe", script = function(world)
  local agent = world:spawn(spar.robot { name = "dummy" }, {})
  for _, word in ipairs(words.c) do
    for owner, value in pairs { agent = agent, world = world } do
      if pcall(function() return value[word] end) then print(owner .. "." .. word) end
    end
    if tostring((select(2, pcall(world.emit, world, word)))):find "spar's own" then print("event." .. word) end
  end
  for owner, module in pairs(MODULES) do
    for word in pairs(module) do print(owner .. "." .. word) end
  end
  for _, kind in ipairs(words.kinds) do
    print_fields(world, kind, spar[kind], function(fields) return fields end)
  end
  world:finish()
end }
"""


def read(*patterns):
    return "\n".join(path.read_text() for pattern in patterns for path in sorted(ROOT.glob(pattern)))


def words_in_code(markdown):
    return set(re.findall(r"\w+", " ".join(re.findall(r"`([^`]+)`", markdown))))


def ask_the_program():
    words = {
        "c": re.findall(r'"([a-z_]+)"', read("src/script/**/*.c", "src/sim/**/*.c")),
        "lua": re.findall(r"\b([a-z_]+) = ", read("lua/**/schemas.lua")),
        "kinds": DEFINITIONS,
    }
    lists = ", ".join(f"{key} = {{ {str(sorted(set(found)))[1:-1]} }}" for key, found in words.items())
    with tempfile.TemporaryDirectory() as folder:
        pathlib.Path(folder, "words.lua").write_text(f"return {{ {lists} }}")
        pathlib.Path(folder, "probe.lua").write_text(PROBE)
        printed = subprocess.check_output([SPAR, "run", "probe.lua"], cwd=folder, text=True, timeout=PATIENCE)
    return set(re.findall(r"(?m)^\w+\.[\w.]+$", printed))


def vocabulary(name):
    return set(re.findall(r'"(\w+)"', re.search(rf"(?s)\b{name}\[\w*\] = \{{(.*?)\}}", read("src/**/*.c"))[1]))


class Annotations:
    """The classes of lua/spar/meta, each with the types of its fields, and the aliases."""

    def __init__(self, text):
        self.aliases = dict(re.findall(r"(?m)^---@alias spar\.(\w+) (.*)", text))
        self.classes = {}
        for name, bases, body in re.findall(r"(?m)^---@class (?:\(exact\) )?spar\.(\w+)(.*)((?:\n---.*)*)", text):
            self.classes.setdefault(name, {}).update(re.findall(r"---@field (\w+)\?? (.*)", body))
            self.classes[name].setdefault(":bases", bases)
        for owner, name in re.findall(r"(?m)^function (\w+)[.:](\w+)", text):
            self.classes.setdefault(owner, {})[name] = ""

    def expand(self, kind):
        def meaning(found):
            return self.expand(self.aliases[found[1]]) if found[1] in self.aliases else found[0]

        return re.sub(r"spar\.(\w+)", meaning, kind)

    def fields(self, kind):
        """Of the first class that a type names, or of its table in braces."""
        kind = self.expand(kind)
        if named := re.match(r"[^{]*?spar\.(\w+)", kind):
            own = self.classes.get(named[1], {})
            bases = re.findall(r"spar\.\w+", own.get(":bases", ""))
            return {name: each for base in bases for name, each in self.fields(base).items()} | own
        return dict(re.findall(r"(\w+): (\w+)", kind))

    def words(self, alias):
        return set(re.findall(r'"(\w+)"', self.expand(f"spar.{alias}")))

    def has(self, name):
        owner, *path = name.split(".")
        if owner == "event":
            return path[0] in self.words("EventKind")
        kind = "spar." + next(each for each in (owner, owner.title() + "Spec", owner.title()) if each in self.classes)
        for field in path:
            if (kind := self.fields(kind).get(field)) is None:
                return False
        return True


class Reference:
    """An entry is a heading, the first cell of a table's row, or a signature such as `agent:jump(speed)`.

    The names in braces in a row, as in `{min, max}`, have entries below the row's. A row that leaves out its owner
    counts only for an owner named by the headings above it, by its column, or by a path in the paragraph before it.
    """

    def __init__(self, text):
        self.blocks = [block.strip() for block in re.sub(r"(?s)```.*?```", "", text).split("\n\n") if block.strip()]
        self.entries, self.sections, headings = [], {}, []
        for before, block in zip(["", *self.blocks], self.blocks, strict=False):
            if level := len(re.match("#*", block)[0]):
                headings[level - 1 :] = [block[level:].strip()]
            self.sections.setdefault(headings[-1], set()).update(words_in_code(block))
            column = re.match(r"(\|[^|]*)?", block)[0]
            owners = " ".join([*headings, column, *re.findall(r"`\w+\.[\w.]+`", before)]).lower()
            self.entries += [(path, owners) for line in block.splitlines() for path in self.paths_in(line)]

    @staticmethod
    def paths_in(line):
        for signature in re.findall(r"(?<!as in )`(\w+)[.:](\w+)\([a-z_, {}]*\)`", line):
            yield list(signature)
        inner = re.findall(r"[{,] *(\w+)", " ".join(re.findall(r"`\{[^`]*`", line)))
        for code in re.findall(r"`([\w.:]+)[^`]*`", re.match(r"#.*|\|[^|]*|", line)[0]):
            path = re.split("[.:]", code)
            yield from (path[:length] for length in range(1, len(path) + 1))
            yield from (path + [word] for word in inner)

    def has(self, name):
        wanted = name.split(".")
        if name in IN_PROSE:
            return wanted[-1] in self.sections.get(IN_PROSE[name], ())
        return any(
            path == wanted[-len(path) :] and (len(path) > 1 or wanted[-2] in owners) for path, owners in self.entries
        )

    def unlisted(self, words):
        """Such words are explained together, in one paragraph or table."""
        return min((words - words_in_code(block) for block in self.blocks), key=len)


def without(text, pattern):
    shorter, count = re.subn(rf"(?m)^.*{pattern}.*\n", "", text)
    assert count, pattern
    return shorter


class Names(unittest.TestCase):
    maxDiff = None

    @classmethod
    def setUpClass(cls):
        cls.names = ask_the_program()
        cls.meta = read("lua/spar/meta/**/*.lua", "lua/spar/expect.lua")
        cls.manual = read("docs/reference/**/*.md")

    def missing_from(self, entries):
        return sorted(name for name in self.names if not entries.has(name))

    def test_the_program_gives_names_of_every_kind(self):
        some = "agent.claim_anchor agent.vx world.wait_until event.stagger spar.derived expect.near test.seeds"
        deep = "action.hit.projectile.radius action.limb.keys.forward robot.traits.virulence"
        self.assertLessEqual({*some.split(), *deep.split()}, self.names)
        self.assertFalse({"world.claim_anchor", "action.seeds", "action.data.name"} & self.names)
        self.assertIn("stun_end", vocabulary("WAKE_NAMES"))

    def test_every_name_is_annotated(self):
        annotations = Annotations(self.meta)
        self.assertEqual(self.missing_from(annotations), [])
        for name, alias in VOCABULARIES.items():
            self.assertEqual(annotations.words(alias), vocabulary(name))

    def test_every_name_has_an_entry_in_the_reference(self):
        reference = Reference(self.manual)
        self.assertEqual(self.missing_from(reference), [])
        for name in VOCABULARIES:
            self.assertEqual(reference.unlisted(vocabulary(name)), set(), name)

    def test_a_removed_annotation_is_missed_though_its_word_remains(self):
        for name, line in (
            ("action.guard.arc", r"@field arc\? number 150"),
            ("agent.damage", r"function Agent:damage\("),
            ("action.hit.projectile.radius", r"@field radius\? number 0\.15"),
        ):
            self.assertEqual(self.missing_from(Annotations(without(self.meta, line))), [name])

    def test_a_removed_entry_is_missed_though_its_word_remains(self):
        for name, row in (
            ("action.guard.arc", r"\| `guard\.arc` \|"),
            ("agent.cancel", r"\| `(agent:)?cancel\(\)` \|"),
            ("pathogen.memory", r"\| `memory` \| 2\b"),
        ):
            self.assertTrue(Reference(self.manual).has(name), name)
            self.assertFalse(Reference(without(self.manual, row)).has(name), name)

    def test_a_planted_name_is_missed_though_another_owner_has_it(self):
        for entries in Annotations(self.meta), Reference(self.manual):
            for name in "world.health", "agent.seeds", "action.guard.reach", "event.teleport":
                self.assertFalse(entries.has(name), name)
        self.assertEqual(Reference(self.manual).unlisted(vocabulary("WAKE_NAMES") | {"teleport"}), {"teleport"})
