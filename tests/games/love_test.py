"""The LÖVE module and its game, in LÖVE's real window."""

import shutil

from harness import ROOT
from installed import CONF, Installed, Love
from shipped import hash_of


class InLove(Love, Installed):
    def take_module(self, folder):
        self.write(f"{folder}/conf.lua", CONF)
        shutil.copy(self.bindings / "libspar.lua", self.folder / folder)

    def test_every_function_of_the_module_does_what_the_librarys_does(self):
        self.take_module("game")
        shutil.copy(ROOT / "tests/games/members.lua", self.folder / "game/main.lua")
        variables = {"DISPLAY": self.display, "XDG_DATA_HOME": str(self.folder), "LD_LIBRARY_PATH": str(self.libraries)}
        expected = (ROOT / "tests/games/members.txt").read_text().replace("HASH", hash_of("matchup"))
        self.assertEqual(self.build("love game", ALSOFT_DRIVERS="null", **variables), expected)

    def take_easy_game(self):
        self.take_module("game")
        main = (self.prefix / "share/doc/spar/docs/examples/love/main.lua").read_text()
        self.write(
            "game/main.lua",
            main.replace('"robots.brute", "robots.trickster"', '"robots.straw"').replace("LIVE = true", "LIVE = false"),
        )
        self.write(
            "game/lua/robots/straw.lua",
            'return require("spar").robot { name = "straw", base = require "robots.brute", body = { health = 20 } }',
        )

    def test_a_save_loads_in_a_new_process_and_the_hero_takes_his_wounds_through_the_wall(self):
        self.take_easy_game()
        self.start_love("game", LD_LIBRARY_PATH=str(self.libraries))
        self.play.until(lambda: self.health()["hero"] < 150, "a blow on the hero")
        self.play.until(lambda: self.x("xdotool", "key", "j") or "straw" not in self.health(), "a win")
        left = self.health()
        self.play.then(lambda: self.x("xdotool", "key", "F5"), out="saved")
        self.quit_love()
        self.start_love("game", LD_LIBRARY_PATH=str(self.libraries))
        self.x("xdotool", "key", "F9")
        self.play.until(lambda: self.health() == left, "the saved game")
        self.x("xdotool", "keydown", "d")
        self.play.until(lambda: self.x("xdotool", "key", "j", "sleep", "1") or "knight" in self.health(), "the yard")
        self.x("xdotool", "keyup", "d")
        self.assertLessEqual(self.health()["hero"], left["hero"])
        self.quit_love()

    def test_a_packed_game_reads_its_robots_from_the_archive_and_can_be_won(self):
        self.take_easy_game()
        shutil.move(shutil.make_archive(self.folder / "game", "zip", self.folder / "game"), self.folder / "game.love")
        shutil.rmtree(self.folder / "game")
        shutil.copy(self.libraries / "libspar.so", self.folder)
        self.start_love(self.folder / "game.love")
        self.assertEqual(self.health(), {"hero": 150, "straw": 20})
        self.play.until(lambda: self.health()["hero"] < 150, "a blow on the hero")
        self.play.until(lambda: self.x("xdotool", "key", "j") or "straw" not in self.health(), "a win")
        self.quit_love()

    def recorded_ticks(self):
        return int(self.spar("replay", "fight.spar", "--verify").stdout.split(" ticks")[0].split()[-1])

    def test_put_a_robot_in_a_game(self):
        guide = self.read_love_guide()
        guide.follow(through="love .")
        self.assertEqual(set(self.health()), {"hero", "rookie"})
        self.play.until(lambda: self.health()["hero"] < 150, "a blow on the hero")
        self.play.then(lambda: guide.follow(through="defensiveness = 0.9"), out="rookie: defensiveness 0.2 -> 0.9")
        self.quit_love()
        guide.follow(through="love .")
        game, game_window = self.play, self.window
        game.until(lambda: (self.folder / "fight.spar").exists() and self.recorded_ticks() > 300, "five seconds")
        self.open("fight.spar", command="replay")
        self.catch_up()
        self.assertGreater(self.probe()[1], 200)
        opened_at = self.recorded_ticks()
        self.play.until(lambda: self.probe()[1] > opened_at + 60, "the replay follow the game")
        self.play, self.window = game, game_window
        self.quit_love()
        guide.follow()
        needed = self.shell("ldd ship/libspar.so").stdout.splitlines()
        outside = {line.split()[0] for line in needed if "=>" in line and "/ship/" not in line}
        self.assertEqual(outside, {"libc.so.6", "libm.so.6"})
        self.start_love(self.folder / "ship/game.love")
        self.assertEqual(set(self.health()), {"hero", "rookie"})
        self.quit_love()
