"""The LÖVE module where it needs no window."""

import shutil

from harness import ROOT
from installed import CONF, Installed
from mapkit import tmx

WITHOUT_DEVICES = """
function love.conf(t)
  for name in ("audio graphics window sound joystick video"):gmatch "%S+" do t.modules[name] = false end
end"""


class WithoutAWindow(Installed):
    def take_game(self, main):
        self.write("game/conf.lua", CONF + WITHOUT_DEVICES)
        self.write("game/main.lua", main + "\nos.exit(0)")
        shutil.copy(self.bindings / "libspar.lua", self.folder / "game")

    def love(self, game, status=0):
        return self.shell(f"love {game}", status=status, XDG_DATA_HOME=str(self.folder))

    def play(self, main):
        self.take_game(main)
        shutil.copy(self.libraries / "libspar.so", self.folder)
        return self.love("game").stdout

    def test_a_world_outlives_the_games_mishaps(self):
        shown = self.play((ROOT / "tests/games/mishaps.lua").read_text())
        self.assertEqual(shown, (ROOT / "tests/games/mishaps.txt").read_text())
        self.spar("replay", "fight.spar", "--verify")

    def test_open_can_be_called_for_ever(self):
        """Options that are refused keep it quick, and take the same way through the module."""
        main = """local libspar = require "libspar"
            for _ = 1, 70000 do assert(select(3, libspar.open { megabytes = -1 }) == "misuse") end
            print(libspar.open():step())"""
        self.assertEqual(self.play(main), "true\n")

    def test_a_map_has_its_tilesets_and_classes_in_a_folder_and_in_an_archive(self):
        crate = '<objectgroup><object template="../templates/crate.tx" x="32" y="16"/></objectgroup>'
        self.write("game/maps/pen.tmx", tmx(crate))
        template = '<template><tileset firstgid="1" source="../tilesets/a.tsx"/><object gid="1"/></template>'
        self.write("game/templates/crate.tx", template)
        self.write("game/tilesets/a.tsx", '<tileset><tile id="0" type="Crate"/></tileset>')
        solid = '{"propertyTypes": [{"name": "Crate", "members": [{"name": "solid", "value": true}]}]}'
        self.write("game/my.tiled-project", solid)
        main = 'print(assert(require("libspar").open { map = "pen" }):run_lua(nil, "world:raycast(1, .5, 3, .5).x"))'
        self.assertEqual(self.play(main), "2\n")
        shutil.move(shutil.make_archive(self.folder / "game", "zip", self.folder / "game"), self.folder / "game.love")
        shutil.rmtree(self.folder / "game")
        self.assertEqual(self.love("game.love").stdout, "2\n")

    def test_a_library_that_is_missing_is_named(self):
        self.take_game('require "libspar"')
        self.assertIn("libspar.so: cannot open", self.love("game", status=1).stderr)
        self.take_library_that_lacks_another("game")
        self.assertRegex(self.love("game", status=1).stderr, "libspar.so is there, but .*libq.so.1")
