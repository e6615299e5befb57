"""Writes a clip as a Lua module, and says what went into it."""

import os
import pathlib
import re
import zlib

from .clip import TICKS_PER_SECOND, Clip
from .errors import ClipError
from .keys import Key
from .markers import EDGES

# By its first sentence, source_is_exported in spar knows a file that it must not edit.
SEAL = "-- Exported from Blender. To change it, export again, or use it as a base. Checksum: "
NAME_BYTES = 64


def quoted(text: str) -> str:
    """A Lua string on one line, which is therefore safe in a comment too."""
    escaped = re.sub(r'["\\]', r"\\\g<0>", text)
    return '"' + re.sub(r"[\x00-\x1f\x7f]", lambda match: f"\\{ord(match[0]):03}", escaped) + '"'


def number(value: float) -> str:
    return f"{value + 0.0:g}"


def key_lines(keys: list[Key], fields: tuple[str, ...], indent: str) -> list[str]:
    rows = (zip(("at", *fields), (key.at, *key.value), strict=True) for key in keys)
    return [indent + "{ " + ", ".join(f"{field} = {number(value)}" for field, value in row) + " }," for row in rows]


def action_name(path: pathlib.Path) -> str:
    """It leaves the file's own name free for the action that is based on it."""
    stem = re.sub(r"[.:=\x00-\x1f\x7f]", " ", path.stem).encode(errors="replace")
    return stem[: NAME_BYTES - len(" clip")].decode(errors="ignore") + " clip"


def phase_lines(clip: Clip) -> list[str]:
    frames = [number(round(frame, 1)) for frame in clip.frames]
    seconds = [number(round(ticks / TICKS_PER_SECOND, 3)) for ticks in clip.ticks]
    return [f"  {EDGES[i]} = {each}, -- frames {frames[i]} to {frames[i + 1]}" for i, each in enumerate(seconds)]


def lua_of(clip: Clip, name: str, source: str) -> str:
    lines = [f"-- The clip {quoted(clip.name)}" + (f" of {quoted(source)}." if source else ".")]
    lines += ['local spar = require "spar"', "", "return spar.action {", f"  name = {quoted(name)},"]
    lines += phase_lines(clip)
    if strike := clip.strike:
        lines += ["  limb = {", f'    name = "{strike.limb.name}", -- the bone {quoted(strike.limb.tip)}']
        lines += [f'    zone = "{strike.zone}",', "    keys = {"]
        lines += [*key_lines(strike.keys, ("forward", "out", "up"), " " * 6), "    },", "  },"]
    lines += ["  head = {", *key_lines(clip.head, ("yaw", "pitch"), " " * 4), "  },", "}", ""]
    return "\n".join(lines)


def seal_of(lua: str) -> str:
    """What a formatter or git may change does not count."""
    essence = re.sub(r"""[\s,()"']""", "", lua)
    return f"{SEAL}{zlib.crc32(essence.encode()):08x}"


def check_replaceable(path: pathlib.Path) -> None:
    text = path.read_text("utf-8-sig", "replace") if path.exists() else ""
    seal, _, lua = text.partition("\n")
    if text.strip() and seal.rstrip() != seal_of(lua):
        cause = "has been edited since it was exported" if SEAL in text else "is not an exported clip"
        raise ClipError(f"{path} {cause}, so it is not written over; delete it first, or choose another name")


def write_module(clip: Clip, path: pathlib.Path, source: str) -> None:
    """In one step, so that a running fight never loads half a file."""
    if path.suffix != ".lua" or "." in path.stem:
        raise ClipError(f"{path.name} cannot be required; its name must end in .lua, and have no other dot")
    lua, real = lua_of(clip, action_name(path), source), path.resolve()
    draft = real.with_name(f".{real.name}.{os.getpid()}.draft")
    try:
        check_replaceable(path)
        real.parent.mkdir(parents=True, exist_ok=True)
        try:
            draft.write_text(f"{seal_of(lua)}\n{lua}", "utf-8", newline="\n")
            draft.replace(real)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise ClipError(f"cannot write {path}: {error.strerror}") from error


def summary(clip: Clip, path: pathlib.Path) -> str:
    phases = "{} + {} + {} ticks".format(*clip.ticks)
    if not clip.strike:
        return f"Wrote {path}: {phases}, no limb, facing {clip.heading}"
    why = "as marked" if "climax" in clip.marked else "where it is furthest forward"
    lands = f"{clip.strike.limb.name} lands on frame {number(round(clip.frames[1], 1))}, {why}"
    return f"Wrote {path}: {phases}, {len(clip.strike.keys)} keys, facing {clip.heading}; {lands}"


def warning(clip: Clip) -> str | None:
    """A marker that was meant for a phase may be misspelt, or never named."""
    unmarked = [edge for edge in ("climax", "recovery") if edge not in clip.marked]
    if not (unmarked and clip.other_markers):
        return None
    return f"No marker is named {' or '.join(unmarked)}. These were not used: {', '.join(clip.other_markers)}"
