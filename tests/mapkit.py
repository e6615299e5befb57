"""Writes small Tiled maps, and reads back what spar makes of them."""

import base64
import gzip
import json
import struct
import subprocess
import zlib

from harness import Case, environment, scenario

PACKERS = {
    "": bytes,
    "zlib": zlib.compress,
    "gzip": gzip.compress,
    "zstd": lambda raw: subprocess.run(["zstd", "-q"], input=raw, capture_output=True, check=True).stdout,
}
FORMATS = ["xml", "csv", *(f"base64 {name}" for name in PACKERS)]


def encoded(tiles, form):
    if form == "xml":
        return "".join(f'<tile gid="{tile}"/>' if tile else "<tile/>" for tile in tiles)
    if form == "csv":
        return ",".join(map(str, tiles))
    return base64.b64encode(PACKERS[form[7:]](struct.pack(f"<{len(tiles)}I", *tiles))).decode()


def data(content, form="csv"):
    encoding, _, compression = form.partition(" ")
    attributes = f' encoding="{encoding}"' * (form != "xml") + f' compression="{compression}"' * bool(compression)
    return f"<data{attributes}>{content}</data>"


def tmx(body, width=4, height=3, tile=(16, 16), orientation="orthogonal", infinite=0):
    """`body` starts on line 2."""
    return (
        f'<map version="1.8" orientation="{orientation}" width="{width}" height="{height}" tilewidth="{tile[0]}" '
        f'tileheight="{tile[1]}" infinite="{infinite}">\n{body}\n</map>\n'
    )


def walls(content, form="csv", width=4, height=3):
    return f'<layer name="walls" width="{width}" height="{height}">{data(content, form)}</layer>'


def png(width, height, is_white=lambda x, y: True):
    def chunk(kind, body):
        return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))

    rows = (b"\0" + b"".join(b"\xff\xff" if is_white(x, y) else b"\0\0" for x in range(width)) for y in range(height))
    header = struct.pack(">IIBBBBB", width, height, 8, 4, 0, 0, 0)
    body = chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(b"".join(rows))) + chunk(b"IEND", b"")
    return b"\x89PNG\r\n\x1a\n" + body


class MapCase(Case):
    def described(self, path):
        return json.loads(self.spar("map", path, "--json").stdout)

    def wall_points(self, name, left, top, right, bottom, step, fields=""):
        """The middles of those squares of the area that are wall, as a fight finds them."""
        script = f"""
            for y = {top + step / 2}, {bottom}, {step} do for x = {left + step / 2}, {right}, {step} do
              if world:raycast(x, y, x + 1e-6, y) then print(x, y) end
            end end"""
        self.write("probe.lua", scenario(script, fields=f'map = "{name}", seconds = 0, {fields}'))
        lines = self.spar("run", "probe.lua", "--json").stderr.splitlines()
        return {tuple(map(float, line.split())) for line in lines}

    def tiled(self, program, *arguments):
        """The real editor, or its renderer, with settings of its own."""
        homes = dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"), str(self.folder))
        env = environment(QT_QPA_PLATFORM="offscreen", **homes)
        subprocess.run([program, *arguments], cwd=self.folder, env=env, capture_output=True, check=True, timeout=60)
