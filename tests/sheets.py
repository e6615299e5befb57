"""What the tests of spar export --sheets and spar import share."""

import csv
import json

from harness import Case

OGRE = """-- The big one.
local spar = require "spar"
local strikes = require "actions.strikes"

local club = spar.action {
  name = "club",
  startup = 0.45, -- readable
  climax = 0.1,
  recovery = 0.35,
  cooldown = 1 / 3,
  range = { min = 0.5, max = 2 },
  hit = { damage = 26, destabilization = 3, stun = 0.5, reach = 1.125 },
}
local swat = spar.action {
  name = "swat",
  base = club,
  startup = 0.25,
  range = { min = 1 },
}

return spar.robot {
  name = "ogre",
  body = { health = 420, speed = 2.4 }, -- tough
  actions = { combat = { club, swat, strikes.jab } },
}
"""
CHIEF = """local spar = require "spar"
local elite = spar.overlay { name = "elite", scale = { health = 1.8 } }
return spar.robot { name = "chief", base = require "robots.ogre", overlays = { elite } }
"""


def flatten(value, path):
    if not isinstance(value, dict | list):
        return {path: value}
    items = value.items() if isinstance(value, dict) else enumerate(value, 1)
    return {key: each for name, item in items for key, each in flatten(item, f"{path}.{name}").items()}


class SheetsCase(Case):
    def export_game(self, **files):
        for name, text in ({"ogre": OGRE, "chief": CHIEF} | files).items():
            self.write(f"lua/robots/{name}.lua", text)
        self.spar("export", "--sheets", "sheets")

    def table(self, sheet):
        with (self.folder / f"sheets/{sheet}.csv").open(newline="", encoding="utf-8") as file:
            return list(csv.reader(file))

    def save(self, sheet, table, **dialect):
        with (self.folder / f"sheets/{sheet}.csv").open("w", newline="", encoding="utf-8") as file:
            csv.writer(file, **dialect).writerows(table)

    def by_id(self, sheet):
        return {row["id"]: row for row in self.rows(f"sheets/{sheet}.csv")}

    def type_in(self, sheet, name, column, text):
        """Adds the column if need be, and returns the cell's address."""
        table = self.table(sheet)
        if column not in table[0]:
            table = [[*row, "" if place else column] for place, row in enumerate(table)]
        row, place = [row[0] for row in table].index(name), table[0].index(column)
        table[row][place] = str(text)
        self.save(sheet, table)
        return (chr(64 + place // 26) if place > 25 else "") + chr(65 + place % 26) + str(row + 1)

    def edit_lua(self, name, old, new):
        path = self.folder / f"lua/robots/{name}.lua"
        self.assertEqual(path.read_text().count(old), 1)
        path.write_text(path.read_text().replace(old, new))

    def lua(self):
        return {str(path.relative_to(self.folder)): path.read_bytes() for path in self.folder.glob("lua/**/*.lua")}

    def numbers(self):
        """As the JSON export has them, which shares no code with the sheets."""
        document = json.loads(self.spar("export").stdout)
        entries = [entry for kind in ("robots", "actions", "overlays") for entry in document[kind]]
        found = {path: value for entry in entries for path, value in flatten(entry, entry["id"]).items()}
        return {path: value for path, value in found.items() if not path.endswith(".full_health")}

    def imported(self, *paths):
        """The numbers that an import has changed."""
        before = self.numbers()
        self.result = self.spar("import", *(paths or ["sheets"]))
        return {path: value for path, value in self.numbers().items() if before.get(path) != value}

    def refused(self, *paths):
        before = self.lua()
        result = self.spar("import", *(paths or ["sheets"]), status=1)
        self.assertEqual((self.lua(), result.stdout), (before, ""))
        return result.stderr
