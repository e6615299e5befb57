"""Past each limit in docs/reference/limits.md comes a clear refusal, within a cap on memory and on processor time."""

import base64
import resource
import struct
import subprocess
import zlib

from harness import SPAR, Case, environment, not_on_windows, scenario

MEGABYTES, SECONDS = 2000, 30
# The sanitizers reserve terabytes of address space, so there only the time is capped.
IS_SANITIZED = b"__asan_init" in open(SPAR, "rb").read()


def set_caps():
    resource.setrlimit(resource.RLIMIT_CPU, (SECONDS, SECONDS))
    if not IS_SANITIZED:
        resource.setrlimit(resource.RLIMIT_AS, (MEGABYTES << 20, MEGABYTES << 20))


def tmx(body, side=4):
    return f'<map orientation="orthogonal" width="{side}" height="{side}" tilewidth="8" tileheight="8">{body}</map>'


def zeros(megabytes):
    """A zlib stream. After a full flush each megabyte packs to the same bytes, so it is packed only once."""
    packer = zlib.compressobj(9, wbits=-15)
    block = packer.compress(bytes(1 << 20)) + packer.flush(zlib.Z_FULL_FLUSH)
    return b"\x78\xda" + block * megabytes + packer.flush() + struct.pack(">2H", (megabytes << 20) % 65521, 1)


class Limits(Case):
    def refusal(self, *arguments, prepare=set_caps):
        result = subprocess.run(
            [SPAR, *arguments], cwd=self.folder, env=environment(), capture_output=True, text=True, preexec_fn=prepare
        )
        self.assertEqual(result.returncode, 1, result.stderr[-2000:])
        return result.stderr.splitlines()[0]

    def test_maps(self):
        bomb = base64.b64encode(zeros(1000)).decode()
        laughs = "".join(f'<!ENTITY e{level + 1} "{f"&e{level};" * 10}">' for level in range(9))
        for name, content, cause in (
            ("wide.txt", "." * 2049, "2048"),
            ("huge.map", "type octile\nheight 2000000000\nwidth 2000000000\nmap\n", "2048"),
            ("huge.tmx", tmx("", 1000000), "2048"),
            ("deep.tmx", tmx("<group>" * 100000), "100"),
            ("deep.tmj", '{"layers":' + "[" * 100000, "100"),
            (
                "bomb.tmx",
                tmx(f'<layer width="4" height="4"><data encoding="base64" compression="zlib">{bomb}</data></layer>'),
                "more",
            ),
            ("laughs.tmx", f'<!DOCTYPE map [<!ENTITY e0 "ha">{laughs}]>' + tmx('<group name="&e9;"/>'), "DOCTYPE"),
        ):
            with self.subTest(name):
                self.write(name, content)
                self.assertRegex(self.refusal("map", name), rf"^{name}:\d+: .*{cause}")

    def test_a_file_that_is_too_large_or_never_ends(self):
        with self.write("big.txt", "").open("wb") as file:
            file.truncate(1 << 32)
        self.assertIn("64 MB", self.refusal("map", "big.txt"))
        self.assertIn("64 MB", self.refusal("map", "/dev/zero"))
        self.assertIn("/dev/zero: ", self.refusal("report", "/dev/zero"))
        self.assertIn("/dev/zero: ", self.refusal("replay", "/dev/zero"))

    def test_scripts(self):
        dummy = 'local dummy = spar.robot { name = "dummy" }'
        for script, cause in (
            (
                "for i = 1, 2e6 do world:spawn(dummy, { x = i % 1000, y = i / 1000 })"
                " world:step(i % 1e5 == 0 and 1 or 0) end",
                "limit",
            ),
            ('for i = 1, 2e4 do world:spawn(dummy, { team = "t" .. i }) end', "too many teams"),
            ("world:spawn(dummy, { x = 2e6 })", "x must be"),
            ("local t = " + "{" * 1000 + "}" * 1000, "levels"),
            ('local t = {} for i = 1, 1e6 do t = { t } end spar.robot { name = "deep", data = t }', "1000 levels"),
            ('local t, s = {}, ("x"):rep(1e6) for i = 1, 1e9 do t[i] = s .. i end', "memory limit"),
            ("while true do end", "time limit"),
        ):
            with self.subTest(script[:60]):
                self.write("s.lua", scenario(script, dummy))
                self.assertRegex(self.refusal("run", "s.lua"), rf"^s.lua:4: .*({cause})")

    def test_a_heap_of_agents_on_one_spot_is_no_hang(self):
        self.write(
            "s.lua",
            scenario(
                "for i = 1, 3e4 do world:spawn(dummy) end\nworld:step(5) error 'through'",
                'local dummy = spar.robot { name = "dummy" }',
            ),
        )
        self.assertIn("s.lua:5: through", self.refusal("run", "s.lua"))

    def test_a_recording_that_unpacks_to_a_gigabyte(self):
        body = zeros(1000)
        header = struct.pack("<4s4I", b"HEAD", 0, 0, len(body), 1000 << 20)
        self.write("f.spar", b"spar recording 1\n" + header + struct.pack("<I", zlib.crc32(header + body)) + body)
        self.assertIn("f.spar: the recording is damaged", self.refusal("replay", "f.spar", "--verify"))

    @not_on_windows("it fills the disk with a quota on file size")
    def test_a_full_disk_is_reported_and_leaves_what_was_there(self):
        def fill_disk():
            resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

        self.spar("new", ".")
        self.spar("sweep", "matchup", "--seeds", "3", "--out", "r.csv")
        for arguments in (
            ("run", "demo", "--seconds", "1", "--screenshot"),
            ("run", "demo", "--seconds", "9", "--events"),
            ("run", "demo", "--seconds", "1", "--record"),
            ("test", "--junit"),
            ("report", "r.csv", "--html"),
            ("export", "--out"),
            ("sweep", "matchup", "--seeds", "3", "--overwrite", "--out"),
        ):
            with self.subTest(arguments):
                kept = self.folder / "kept"
                kept.unlink(missing_ok=True)
                self.spar(*arguments, "kept")
                before = kept.read_bytes(), set(self.folder.iterdir())
                self.assertRegex(self.refusal(*arguments, "kept", prepare=fill_disk), "^kept: cannot write")
                self.assertEqual((kept.read_bytes(), set(self.folder.iterdir())), before)
