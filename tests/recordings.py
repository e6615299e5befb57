"""Reads a recording as docs/reference/formats/recordings.md gives it."""

import struct
import zlib


def chunks(data):
    at = data.index(b"\n") + 1
    while at < len(data):
        kind, first, count, packed, size, checksum = struct.unpack_from("<4s5I", data, at)
        body = data[at + 24 : at + 24 + packed]
        assert zlib.crc32(data[at : at + 20] + body) == checksum
        content = zlib.decompress(body)
        assert len(content) == size
        yield kind, first, count, content
        at += 24 + packed
