"""Reads the markers that say on which frame each phase begins."""

import re

import bpy

from .errors import ClipError

EDGES = ("startup", "climax", "recovery", "end")
NAMES = {edge: edge for edge in EDGES} | {
    "start": "startup",
    "windup": "startup",
    "active": "climax",
    "hit": "climax",
    "impact": "climax",
    "recover": "recovery",
}


def edge_of(marker: bpy.types.TimelineMarker) -> str | None:
    return NAMES.get(re.sub(r"[^a-z]", "", marker.name.lower()))


def frame_in_clip(frame: int, armature: bpy.types.Object, action: bpy.types.Action) -> float:
    """While a strip is being tweaked, the timeline shows its clip where the strip lies."""
    animation = armature.animation_data
    is_shown = animation and animation.action == action
    return animation.nla_tweak_strip_time_to_scene(frame, invert=True) if is_shown else frame


def check_order(frames: dict[str, float], first: float, last: float) -> None:
    earlier = None
    for edge in (edge for edge in EDGES if edge in frames):
        where = f"the marker for {edge}, on frame {frames[edge]:g},"
        if not first - 1 < frames[edge] < last + 1:
            raise ClipError(f"{where} is outside the clip, which runs from {first:g} to {last:g}")
        if earlier and frames[edge] < frames[earlier]:
            raise ClipError(f"{where} comes before the one for {earlier}, on frame {frames[earlier]:g}")
        earlier = edge


def read_markers(
    scene: bpy.types.Scene, armature: bpy.types.Object, action: bpy.types.Action
) -> tuple[dict[str, float], list[str]]:
    """The frames of the EDGES that are marked, with the start and the end in any case, and the names of other markers.

    The clip's own markers go before those of the scene, which all of its clips share.
    """
    own = [(marker, marker.frame) for marker in action.pose_markers]
    shared = [(marker, frame_in_clip(marker.frame, armature, action)) for marker in scene.timeline_markers]
    markers = own if any(edge_of(marker) for marker, _ in own) else own + shared
    frames: dict[str, float] = {}
    for marker, frame in markers:
        edge = edge_of(marker)
        if edge and frames.setdefault(edge, frame) != frame:
            raise ClipError(f"there are two markers for {edge}, on frames {frames[edge]:g} and {frame:g}; keep one")
    first, last = action.frame_range
    check_order(frames, first, last)
    whole = {"startup": min([first, *frames.values()]), "end": max([last, *frames.values()])}
    return whole | frames, [marker.name for marker, _ in markers if not edge_of(marker)]
