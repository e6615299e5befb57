"""What figures and images show, measured in screenshots of a hall whose place on the screen is known."""

import itertools
import math
import struct
import subprocess
import zlib

from harness import ROOT, Case, scenario
from recordings import chunks

WIDTH, HEIGHT = 1280, 720
MAGENTA, GREEN = (255, 0, 255), (0, 255, 0)
# A sword whose tip alone is magenta.
FOIL = '{ grip = "weapon", { line = { 0, 0, 1.9, 0 } }, { disc = { 1.9, 0, 0.1 }, color = "#ff00ff", flat = true } }'


def png(rows, *extra):
    def chunk(kind, body):
        return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))

    head = chunk(b"IHDR", struct.pack(">IIBBBBB", len(rows[0]), len(rows), 8, 2, 0, 0, 0))
    pixels = b"".join(b"\0" + bytes(itertools.chain(*row)) for row in rows)
    notes = b"".join(chunk(b"tEXt", text) for text in extra)
    return b"\x89PNG\r\n\x1a\n" + head + notes + chunk(b"IDAT", zlib.compress(pixels)) + chunk(b"IEND", b"")


ARROW = png([[GREEN, MAGENTA]] * 2, b"Author\0a private name")  # magenta on its right


class Shot:
    def __init__(self, path, size):
        self.bytes = subprocess.check_output(
            ["convert", path, "-background", "none", "-flatten", "-depth", "8", "rgb:-"]
        )
        self.size, self.zoom = size, min((WIDTH - 32) / size[0], (HEIGHT - 104) / size[1])

    def at(self, x, y):
        column = int(WIDTH / 2 + (x - self.size[0] / 2) * self.zoom)
        start = 3 * (int(HEIGHT / 2 + (y - self.size[1] / 2) * self.zoom) * WIDTH + column)
        return tuple(self.bytes[start : start + 3])

    def find(self, color):
        """The row and column of each such pixel."""
        found, at = [], self.bytes.find(bytes(color))
        while at >= 0:
            found += [divmod(at // 3, WIDTH)] if at % 3 == 0 else []
            at = self.bytes.find(bytes(color), at + 1)
        return found

    def centre_of(self, color):
        """In metres from the middle of the hall."""
        found = self.find(color)
        rows, columns = zip(*found, strict=True)
        return (
            complex(sum(columns) / len(found) + 0.5 - WIDTH / 2, sum(rows) / len(found) + 0.5 - HEIGHT / 2) / self.zoom
        )


class Looks(Case):
    def hall(self, script, before="", fields="", size=(10, 6)):
        self.size = size
        self.write("maps/hall.txt", ("." * size[0] + "\n") * size[1])
        self.write("lua/scenarios/s.lua", scenario(script + "\nworld:wait(99)", before, 'map = "hall", ' + fields))

    def one(self, fields, script="", facing=0, before=""):
        spawn = f'local a = world:spawn(r, {{ x = 5, y = 3, team = "red", facing = {facing} }})\n'
        self.hall(spawn + script, f'{before} local r = spar.robot {{ name = "r", {fields} }}')

    def shot(self, seconds=0.5, *options):
        self.spar("run", "s", "--seconds", seconds, "--screenshot", "s.png", *options)
        return Shot(self.folder / "s.png", self.size)

    def test_a_weapon_draws_back_sweeps_its_hitbox_and_hangs(self):
        cut = 'spar.action { name = "cut", startup = 1, climax = 1, recovery = 1, hit = { reach = 1.5, arc = 120 } }'
        self.one(f"look = {{ right = {FOIL} }}", f"a:act({cut})")
        tips = [self.shot(seconds).centre_of(MAGENTA) for seconds in (0.95, 1.02, 1 + 0.5 / 1.2, 1.95, 2.5, 3.5)]
        back, first, middle, last, hanging, rest = (
            (abs(tip), math.degrees(math.atan2(tip.imag, tip.real))) for tip in tips
        )
        self.assertGreater(back[1], 100)
        for (reach, degrees), expected in (first, 60), (middle, 0), (last, -60):
            self.assertAlmostEqual(reach, 1.5, delta=0.08)
            self.assertAlmostEqual(degrees, expected, delta=4)
        self.assertAlmostEqual(hanging[1], -60, delta=4)
        self.assertLess(hanging[0], 1.3)
        self.assertLess(abs(rest[1]), 30)

    def test_guarding_dodging_a_stun_and_death_each_move_the_weapon_elsewhere(self):
        doings = (
            "",
            'a:act(spar.action { name = "g", climax = 2, guard = {} })',
            'a:act(spar.action { name = "d", climax = 2, move = { speed = 4, stop_short = 0 } }) world:wait(0.45) '
            "a:teleport(5, 3)",
            "a:stagger(2)",
            "a:kill()",
        )
        marks = []
        for doing in doings:
            self.one(f"look = {{ right = {FOIL} }}", doing)
            shot = self.shot()
            # Whoever is stunned or dead is dimmed.
            tint = max(set(struct.iter_unpack("3B", shot.bytes)), key=lambda c: min(c[0], c[2]) - c[1])
            marks.append(shot.centre_of(tint))
        for a, b in itertools.combinations(marks, 2):
            self.assertGreater(abs(a - b), 0.3, marks)

    def test_feet_step_only_while_it_walks(self):
        look = 'look = { feet = { { disc = { 3, 0.5, 0.1 }, color = "#ff00ff", flat = true } }, left = "none" }'
        for speed, least, most in (0, 0, 0.02), (3, 0.3, 0.7):
            self.one(look, f"a:walk({speed / 3}, 0)")
            spans = []
            for tick in range(8, 24, 3):
                shot = self.shot(tick / 60)
                columns = [column for _, column in shot.find(MAGENTA)]
                spans.append((max(columns) - min(columns)) / shot.zoom)
            self.assertTrue(least <= max(spans) - min(spans) <= most, spans)

    def line_up(self, teams):
        names = sorted(path.stem for path in (ROOT / "lua/robots").glob("*.lua"))
        places = {name: (1.2 + index % 9 * 2.2, 1.2 + index // 9 * 2.2) for index, name in enumerate(names)}
        script = "\n".join(
            f'world:spawn(spar.robot {{ base = require "robots.{name}", name = "{name} ", brain = false,'
            f" senses = false, overlays = {{}}, circle = false, body = {{ radius = 0.4 }}, actions = {{ combat = "
            f'require("robots.{name}").actions.combat }} }}, {{ x = {x}, y = {y}, team = world.params.team }})'
            for name, (x, y) in places.items()
        )
        self.hall(script, fields='params = { team = "red" },', size=(21, 10))
        grid = [(x / 30, y / 30) for x in range(-24, 42) for y in range(-24, 24)]
        shots = [self.shot(0.1, "--set", f"params.team={team}") for team in teams]
        return {
            name: [[shot.at(x + dx, y + dy) for dx, dy in grid] for shot in shots] for name, (x, y) in places.items()
        }

    def test_each_shipped_robot_differs_from_the_rest_and_teams_differ_without_red_and_green(self):
        def as_deuteranope(color):  # Viénot, Brettel and Mollon, 1999
            red, green, blue = ((channel / 255) ** 2.2 for channel in color)
            return 0.29275 * red + 0.70725 * green, -0.02234 * red + 0.02234 * green + blue

        figures = self.line_up(["red", "blue"])
        footprint = math.pi * 12**2
        for name, (red, blue) in figures.items():
            apart = sum(math.dist(as_deuteranope(a), as_deuteranope(b)) > 0.1 for a, b in zip(red, blue, strict=True))
            self.assertGreater(apart / footprint, 0.25, name)
        for one, other in itertools.combinations(figures, 2):
            apart = sum(math.dist(a, b) > 60 for a, b in zip(figures[one][0], figures[other][0], strict=True))
            self.assertGreater(apart / footprint, 0.1, (one, other))

    def looks_in(self, name):
        return [content for kind, _, _, content in chunks((self.folder / name).read_bytes()) if kind == b"ARTS"]

    def test_a_robot_without_a_look_gets_the_weapon_that_its_attacks_call_for(self):
        arms = {
            "bow": "reach = 9, projectile = { speed = 12 }",
            "rifle": "reach = 9, projectile = { speed = 40 }",
            "spear": "reach = 3, width = 0.4",
            "sword": "reach = 1.7, arc = 100",
            "staff": 'reach = 1, at = "target"',
            "fist": "reach = 1",
        }
        seen = set()
        for weapon, hit in arms.items():
            blow = f'spar.action {{ name = "b", hit = {{ {hit} }} }}'
            buttons = (
                f'require("spar.controls").brain {{ name = "c", buttons = {{ {{ name = "x", action = {blow} }} }} }}'
            )
            held = set()
            for fields in (
                f"actions = {{ combat = {{ {blow} }} }}",
                f"brain = {buttons}",
                f'look = {{ right = "{weapon}" }}',
            ):
                self.one(fields)
                self.spar("run", "s", "--seconds", 0.1, "--record", "f.spar")
                held.add(self.looks_in("f.spar")[0].split(b"on right")[1].split(b"\non ")[0].strip())
            self.assertEqual(len(held), 1, weapon)
            seen |= held
        self.assertEqual(len(seen), len(arms))

    def test_an_image_turns_with_its_robot_from_the_way_that_it_faces_in_the_file(self):
        self.write("art/a.png", ARROW)
        for facing, degrees, expected in ("right", 0, 1), ("right", 90, 1j), ("up", 0, 1j), ("upright", 120, -1):
            self.one(f'look = {{ image = "art/a.png", facing = "{facing}", width = 4 }}', facing=degrees)
            self.assertAlmostEqual(self.shot().centre_of(MAGENTA), expected * 0.4, delta=0.03, msg=(facing, degrees))

    def test_a_look_is_inherited_alike_from_its_short_and_its_long_form(self):
        self.write("a.png", ARROW)
        self.write("b.png", png([[MAGENTA, GREEN]]))
        for base, heir, whole in (
            ('"a.png"', '{ width = 4, right = "axe" }', '{ image = "a.png", width = 4, right = "axe" }'),
            ('{ image = "a.png", facing = "up" }', '"b.png"', '{ image = "b.png", facing = "up" }'),
            ('{ body = "hulk", right = "club" }', '"a.png"', '"a.png"'),
            ('{ body = "hulk", right = "club" }', '{ image = "a.png" }', '"a.png"'),
            ('{ image = "a.png", width = 3, right = "axe" }', "{ image = false }", '{ right = "axe" }'),
        ):
            arts = []
            for fields in f'base = spar.robot {{ name = "b", look = {base} }}, look = {heir}', f"look = {whole}":
                self.one(fields)
                self.spar("run", "s", "--seconds", 0.1, "--record", "f.spar")
                arts.append(self.looks_in("f.spar"))
            self.assertEqual(*arts, (base, heir))

    def test_an_inherited_image_is_the_one_beside_the_base(self):
        self.write("lua/robots/jay.lua", 'return require("spar").robot { name = "jay", look = "me.png" }')
        self.write("lua/robots/me.png", ARROW)
        self.write("lua/scenarios/me.png", png([[MAGENTA, GREEN]] * 2))
        for own, side in ("look = { width = 4 }", 1), ('look = { image = "me.png", width = 4 }', -1):
            self.one(f'base = require "robots.jay", {own}')
            self.assertAlmostEqual(self.shot().centre_of(MAGENTA), side * 0.4, delta=0.03)

    def test_an_opaque_image_does_not_hide_the_team(self):
        self.write("a.png", png([[GREEN]]))
        self.one('look = { image = "a.png", width = 5 }')
        shot = self.shot()
        self.assertEqual([shot.at(5 + away, 3) for away in (0.2, 0.4, 0.6)], [GREEN, (0xE8, 0x66, 0x2C), GREEN])

    def test_a_body_part_is_drawn_over_an_image(self):
        self.write("a.png", png([[GREEN]]))
        self.one('look = { image = "a.png", body = { disc = { 0, 0.5, 0.2 }, color = "#ff00ff", flat = true } }')
        shot = self.shot()
        self.assertAlmostEqual(shot.centre_of(MAGENTA), 0.2j, delta=0.03)
        self.assertGreater(len(shot.find(GREEN)), len(shot.find(MAGENTA)))

    def test_a_mistake_in_a_local_part_is_named_at_its_shape(self):
        for shape in '{ disc = { 0, 0, 1 }, color = "wod" }', "{ line = { 0, 0, 1 } }":
            self.one("look = { right = fork }", before=f'local fork = {{\n"fist",\n{shape},\n}}\n')
            result = self.spar("check", status=1)
            self.assertRegex(result.stdout + result.stderr, r"s\.lua:4: .*look\.right\[2\]")

    def test_the_command_that_reproduces_a_mistake_in_a_look_does(self):
        self.hall('world:wait(0.1) world:spawn(spar.robot { name = "late", look = "gone.png" })')
        for option, file in ("--screenshot", "a b.png"), ("--record", "f.spar"):
            command = self.spar("run", "s", option, file, status=1).stderr.split("to reproduce: ")[1].splitlines()[0]
            self.assertIn("'gone.png' not found", self.shell(command, status=1).stderr)

    def test_check_refuses_an_underlay_that_has_no_size(self):
        self.write("floor.png", ARROW)
        for fields in 'underlay = "floor.png",', 'map = "pit", underlay = { image = "floor.png", x = 1 },':
            self.write("lua/scenarios/s.lua", scenario("", "", fields))
            result = self.spar("check", status=1)
            self.assertIn("it needs a width", result.stdout + result.stderr)

    def test_an_underlay_covers_the_map_or_lies_where_it_is_put(self):
        self.write("maps/floor.png", ARROW)
        for underlay, green, magenta, bare in (
            ('"floor.png"', (4.5, 0.5), (9.5, 5.5), None),
            ('{ image = "floor.png", x = 1, y = 2, width = 2 }', (1.5, 2.5), (2.5, 3.5), (3.5, 2.5)),
        ):
            self.hall("", fields=f"underlay = {underlay},")
            shot = self.shot()
            self.assertEqual([channel > 128 for channel in shot.at(*green)], [False, True, False])
            self.assertEqual([channel > 128 for channel in shot.at(*magenta)], [True, False, True])
            self.assertEqual(bare and shot.at(*bare), bare and (0x1B, 0x21, 0x2C))

    def test_a_recording_shows_its_images_without_the_files_and_holds_only_pixels_that_were_shown(self):
        self.write("lua/scenarios/a.png", ARROW)
        self.write("secret.png", png([[(1, 2, 3)]]))
        self.one('look = "a.png"', before='spar.robot { name = "unannounced", look = "secret.png" }')
        self.spar("run", "s", "--seconds", 0.5, "--record", "f.spar")
        images = [art for art in self.looks_in("f.spar") if art.startswith(b"\x89PNG")]
        self.assertEqual(images, [png([[GREEN, MAGENTA]] * 2)])
        (self.folder / "lua/scenarios/a.png").unlink()
        self.spar("replay", "f.spar", "--verify")
        self.spar("replay", "f.spar", "--gif", "f.gif", "--size", "1280x720")
        self.assertGreater(Shot(self.folder / "f.gif", self.size).at(5.3, 3)[2], 230)

    def test_a_mistake_in_a_look_names_its_place_and_cause_and_changes_no_fight(self):
        self.write("photo.png", b"\xff\xd8\xff\xe0 JFIF")
        self.write("cut.png", ARROW[:-20])
        self.write("spoilt.png", ARROW[:-18] + b"x" + ARROW[-17:])
        self.one("")
        plain = self.json("run", "s", "--seconds", 0.1)["hash"]
        for look, cause in {
            '"gone.png"': "'gone.png' not found; looked for lua/scenarios/gone.png, gone.png",
            '"photo.png"': "it is a JPEG",
            '"cut.png"': "cut off",
            '"spoilt.png"': "damaged",
            '{ right = "swrod" }': "did you mean 'sword'",
            '{ body = { { disc = { 0, 0, 1 }, color = "steal" } } }': "did you mean 'steel'",
            '{ colors = { stel = "#ff0000" } }': "did you mean 'steel'",
            "{ width = 3 }": "only for a look with an image",
        }.items():
            self.one(f"look = {look}")
            for command in ("check",), ("run", "s", "--screenshot", "s.png"):
                result = self.spar(*command, status=1)
                self.assertRegex(result.stdout + result.stderr, r"s\.lua:2: robot \"r\": look.*" + cause)
            self.assertEqual(self.json("run", "s", "--seconds", 0.1)["hash"], plain)
        for look, cause in {
            '"a.jpg"': "path of a PNG",
            "{ body = { { line = { 0, 0, 1, 1, 2 } } } }": "an x and a y",
            "{ body = { { width = 1 } } }": "one of disc, line",
            "{ body = { polygon = { { 0, 0 }, { 1, 1 }, { 1, 0 } } } }": "in one list",
            "{ body = { disc = { 0, 0, -1 } } }": "a radius above 0",
            "{ weapon = 'sword' }": "unknown field",
        }.items():
            self.one(f"look = {look}")
            self.assertRegex(self.spar("run", "s", status=1).stderr, r"s\.lua:2: .*" + cause)
