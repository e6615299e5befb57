"""The sliders of a window that follows a game's recording."""

from installed import Installed, Love

ROBOT = """\
return require("spar").robot {
  name = "mime",
  personality = { cunning = 0.25 },
  brain = require "spar.brains.weighted",
}
"""
GAME = """\
io.stdout:setvbuf "line"
local world = assert(require("libspar").open { record = "fight.spar" })
local mime = assert(world:spawn("robots.mime", "blue", 0, 0))
function love.errorhandler(message) io.stderr:write(message) os.exit(1) end
function love.update(seconds)
  for _ = 1, world:due(seconds) do assert(world:step()) end
  assert(world:reload())
  love.window.setTitle(world:tick() > 60 and "Arena: " .. world:get(mime, "personality.cunning") or "Starting")
  love.timer.sleep(0.1)
end
"""


class Sliders(Love, Installed):
    def test_a_slider_saves_its_number_and_the_running_game_takes_it_up(self):
        robot = self.write("lua/robots/mime.lua", ROBOT)
        self.write("main.lua", GAME)
        self.write("libspar.lua", (self.bindings / "libspar.lua").read_text())
        self.start_love(".", LD_LIBRARY_PATH=str(self.libraries))
        game, game_window = self.play, self.window
        self.open("fight.spar", command="replay")
        self.catch_up()
        # The picture never stands still while the recording grows.
        self.settle = self.probe
        self.keys("Tab", "F3")
        self.drag((1095, 165), (1056 + 150 * 0.8, 165))
        self.play.until(lambda: robot.read_text() == ROBOT.replace("0.25", "0.8"), "the saved number")
        self.window = game_window
        game.until(lambda: self.title() == "Arena: 0.8", "the game's reload")
