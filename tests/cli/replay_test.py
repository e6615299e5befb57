"""--record and spar replay, and the format as docs/reference/formats/recordings.md gives it."""

import json
import shutil
import signal
import struct
import zlib

from harness import Case, not_on_windows, scenario
from recordings import chunks

FIGHT = """\
world:spawn(require "mine", { x = 3, y = 2, team = "red" })
world:spawn(require "robots.coward", { x = 8, y = 2, team = "blue" })
print("fight")
"""
MINE = 'return require("spar").robot { name = "mine", base = require "robots.brute", body = { speed = 2 } }'


def pack(parts):
    data = b"spar recording 1\n"
    for kind, first, count, content in parts:
        body = zlib.compress(content)
        header = struct.pack("<4s4I", kind, first, count, len(body), len(content))
        data += header + struct.pack("<I", zlib.crc32(header + body)) + body
    return data


def string(text):
    length, data = len(text), b""
    while length >= 128:
        data, length = data + bytes([length & 127 | 128]), length >> 7
    return data + bytes([length]) + text


class Replay(Case):
    def record(self, *arguments):
        self.write("game/mine.lua", MINE)
        self.write("game/yard.txt", "#" * 12 + "\n" + "#..........#\n" * 4)
        self.write("game/s.lua", scenario(FIGHT, fields='map = "yard",'))
        summary = self.summary("game/s.lua", "--record", "f.spar", *arguments)
        self.assertEqual(summary, self.summary("game/s.lua", *arguments))
        shutil.rmtree(self.folder / "game")
        return summary

    def rewrite(self, change):
        parts = list(chunks((self.folder / "f.spar").read_bytes()))
        self.write("f.spar", pack(change(parts)))

    def with_file(self, path, text):
        self.rewrite(lambda parts: [*parts[:-1], (b"FILE", 0, 0, string(path) + string(text)), parts[-1]])

    def test_it_opens_and_verifies_without_the_scripts(self):
        summary = self.record("--seed", "5", "--set", "mine.body.health=60")
        result = self.spar("replay", "f.spar", "--verify")
        self.assertEqual(
            result.stdout, f"f.spar: all {summary['ticks']} ticks match; the last hash is {summary['hash']}\n"
        )
        self.assertEqual(result.stderr, "")
        self.spar("replay", "f.spar", "--seconds", "99", "--speed", "32", SDL_VIDEODRIVER="dummy")

    def test_it_holds_the_same_decisions_as_the_events(self):
        self.spar("run", "matchup", "--seconds", "5", "--record", "f.spar", "--events", "e.jsonl")
        reels = b"".join(part[3] for part in chunks((self.folder / "f.spar").read_bytes()) if part[0] == b"REEL")
        lines = [line for line in (self.folder / "e.jsonl").read_bytes().splitlines() if b'"decision"' in line]
        self.assertGreater(len(lines), 10)
        for line in lines:
            self.assertIn(line, reels)
            event = json.loads(line)
            total = sum(candidate["weight"] for candidate in event["candidates"])
            for candidate in event["candidates"]:
                self.assertAlmostEqual(candidate["probability"], candidate["weight"] / total if total else 0)
            self.assertEqual(len(event["personality"]), 5)

    def test_one_that_no_longer_gives_its_fight_says_so_and_still_shows(self):
        self.record()
        self.with_file(b"game/mine.lua", MINE.replace("speed = 2", "speed = 1").encode())
        error = self.spar("replay", "f.spar", "--verify", status=1).stderr
        self.assertRegex(error, r"^f.spar: it cannot be simulated again from tick \d+ on: the hash is")
        self.spar("replay", "f.spar", "--seconds", "0.2", SDL_VIDEODRIVER="dummy")

    def test_one_of_another_version_is_not_run_although_it_would_match(self):
        self.record()
        version = self.spar("version").stdout.split()[1]
        ours, other = (string(b"version") + string(text.encode()) for text in (version, "9.8.7"))
        self.rewrite(lambda parts: [(*part[:3], part[3].replace(ours, other)) for part in parts])
        result = self.spar("replay", "f.spar", "--verify", status=1)
        self.assertEqual(result.stdout, "")
        self.assertIn(
            f"f.spar: verifying it needs spar 9.8.7, which recorded it, and this is spar {version}.", result.stderr
        )

    def test_its_scripts_are_in_the_sandbox_and_see_no_other_file(self):
        for code, cause in (
            (b'io.open("x", "w")', "'io' is not available"),
            (b'require "spar.internal.core"', "is internal to spar"),
            (b'require "other"', "module 'other' not found"),
            (b"\x1bLuaT\0", "mine.lua:1"),
        ):
            self.record()
            self.write("game/other.lua", "return 1")
            self.with_file(b"game/mine.lua", code)
            self.assertIn(cause, self.spar("replay", "f.spar", "--verify", status=1).stderr)

    def test_it_cannot_bring_internal_modules_of_its_own(self):
        self.record()
        head = next(chunks((self.folder / "f.spar").read_bytes()))[3]
        at = head.index(b"shipped") + len(b"shipped")
        self.assertLess(head[at], 128)
        self.with_file(head[at + 1 : at + 1 + head[at]] + b"lua/spar/internal/runtime.lua", b"error 'let in'")
        self.spar("replay", "f.spar", "--verify")

    def test_a_kill_loses_at_most_its_last_second(self):
        self.write("s.lua", scenario("while true do world:step(6) print(world.tick) end"))
        play = self.start("play", "s.lua", "--record", "f.spar", SDL_VIDEODRIVER="dummy")
        play.until(lambda: "\n156\n" in play.out, "tick 156")
        play.process.send_signal(signal.SIGKILL)
        play.process.wait()
        result = self.spar("replay", "f.spar", "--verify")
        self.assertIn("cut off", result.stderr)
        self.assertGreaterEqual(int(result.stdout.split()[2]), int(play.out.split()[-1]) - 60)

    def test_a_fight_that_fails_is_recorded_up_to_its_fault(self):
        self.write("s.lua", scenario("world:step(70) error 'boom'"))
        self.spar("run", "s.lua", "--record", "f.spar", status=1)
        self.assertIn("all 70 ticks match", self.spar("replay", "f.spar", "--verify").stdout)

    def test_what_is_no_recording_is_refused_by_name(self):
        self.record()
        whole = (self.folder / "f.spar").read_bytes()
        for content, cause in (
            (b"", "not a recording"),
            (b"return 1", "not a recording"),
            (whole.replace(b"recording 1", b"recording 2"), "needs a newer spar"),
            (whole.replace(b"\n", b"\r\n"), "copied as text"),
            (whole[:40], "damaged at tick 0"),
        ):
            self.write("bad.spar", content)
            self.assertRegex(self.spar("replay", "bad.spar", "--verify", status=1).stderr, f"^bad.spar: .*{cause}")
        self.assertIn("No such file", self.spar("replay", "none.spar", status=1).stderr)
        self.assertIn("not an ordinary file", self.spar("replay", ".", status=1).stderr)

    @not_on_windows("it uses /dev/full")
    def test_a_place_that_cannot_be_written_is_reported(self):
        for path in ("no/f.spar", "/dev/full"):
            for command in ("run", "play"):
                result = self.spar(command, "demo", "--record", path, status=1, SDL_VIDEODRIVER="dummy")
                self.assertIn(f"{path}: cannot write", result.stderr)
