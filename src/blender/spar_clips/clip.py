"""Turns one of Blender's actions into what spar needs of it: three phases, and the keys of a limb and a head."""

import functools
import math
from collections.abc import Callable
from dataclasses import dataclass

import bpy

from . import blow, playback
from .errors import ClipError
from .figure import Figure, find_figure
from .keys import Key, fewest_keys
from .markers import EDGES, read_markers
from .playback import Pose
from .skeleton import Limb, find_skeleton

TICKS_PER_SECOND = 60
LONGEST = 30  # seconds
TIP_TOLERANCE = 0.02  # metres
HEAD_TOLERANCE = 2  # degrees

# spar's own figure, in metres, as src/sim/body has it.
ARM = 0.88
LEG = 1.04
SHOULDER_HEIGHT = 1.4
HIP_HEIGHT = 0.9
ZONE_HEIGHTS = {"head": 1.635, "body": 1.125, "legs": 0.6}


@dataclass(frozen=True)
class Choices:
    """What the user has said. The rest is worked out."""

    limb: str | None  # or "none"
    forward: str | None
    bones: dict[str, str]


@dataclass(frozen=True)
class Strike:
    limb: Limb
    zone: str
    keys: list[Key]


@dataclass(frozen=True)
class Clip:
    name: str
    heading: str
    frames: list[float]  # of the EDGES
    ticks: list[int]  # of each phase
    marked: set[str]
    other_markers: list[str]
    strike: Strike | None
    head: list[Key]


def frames_to_sample(first: float, last: float, tick: float) -> list[float]:
    ticks = round((last - first) / tick)
    if ticks < 1:
        raise ClipError(f"it has no length: it starts and ends on frame {first:g}")
    if ticks > LONGEST * TICKS_PER_SECOND:
        raise ClipError(f"it lasts over {LONGEST} seconds; put the markers startup and end round one move")
    return [min(first + index * tick, last) for index in range(ticks + 1)]


def nearest(frames: list[float], frame: float) -> int:
    return min(range(len(frames)), key=lambda index: abs(frames[index] - frame))


def find_phases(
    figure: Figure, poses: list[Pose], frames: list[float], marks: dict[str, float], chosen: str | None
) -> tuple[Limb | None, list[float]]:
    """The limb that strikes, and the frames of the EDGES. The blow gives those that have no marker."""
    if chosen == "none":
        if not {"climax", "recovery"} <= marks.keys():
            raise ClipError("without a limb, it needs markers named climax and recovery")
        return None, [marks[edge] for edge in EDGES]
    index = {edge: nearest(frames, frame) for edge, frame in marks.items()}
    latest = index.get("recovery", index["end"])
    among = range(index.get("climax", 0), latest + 1)
    limb = figure.skeleton.limbs[chosen] if chosen else None
    if not (limb and "climax" in marks):
        limb = blow.striking_limb(figure, poses, among, limb)
    landed = index["climax"] if "climax" in marks else blow.landing(figure, poses[: latest + 1], limb)
    withdrawn = blow.withdrawal(figure, poses, limb, landed)
    climax = marks.get("climax", min(frames[landed], marks.get("recovery", math.inf)))
    return limb, [marks["startup"], climax, marks.get("recovery", max(climax, frames[withdrawn])), marks["end"]]


def count_ticks(edges: list[float], tick: float) -> list[int]:
    """Each edge goes to its nearest tick, so the errors do not add up. A climax needs a tick in which to strike."""
    climax, recovery, end = (math.floor((edge - edges[0]) / tick + 0.501) for edge in edges[1:])
    recovery = max(recovery, climax + 1)
    return [climax, recovery - climax, max(end - recovery, 0)]


def moments(edges: list[float], ticks: list[int]) -> list[tuple[float, float]]:
    """The `at` and the frame of each tick that spar will play, and of the end."""
    found = [
        (phase + step / count, edges[phase] + (edges[phase + 1] - edges[phase]) * step / count)
        for phase, count in enumerate(ticks)
        for step in range(count)
    ]
    return [*found, (3 if ticks[2] else 2, edges[3])]


def strike_of(figure: Figure, limb: Limb, poses: dict[float, Pose]) -> Strike:
    """There is always a key at 1, because spar aims the blow and measures its force there."""
    length, height = (LEG, HIP_HEIGHT) if limb.is_leg else (ARM, SHOULDER_HEIGHT)
    path = [Key(at, [max(-2, min(each, 2)) for each in figure.tip(pose, limb)]) for at, pose in poses.items()]
    before = fewest_keys([key for key in path if key.at <= 1], TIP_TOLERANCE / length, 3)
    after = fewest_keys([key for key in path if key.at >= 1], TIP_TOLERANCE / length, 3)
    lands = height + after[0].value[2] * length
    return Strike(limb, min(ZONE_HEIGHTS, key=lambda zone: abs(ZONE_HEIGHTS[zone] - lands)), before + after[1:])


def check_moves(poses: list[Pose], armature: bpy.types.Object) -> None:
    if all(pose == poses[0] for pose in poses):
        raise ClipError(f'it moves neither the limbs nor the head of "{armature.name}"')


def read_clip(scene: bpy.types.Scene, armature: bpy.types.Object, action: bpy.types.Action, choices: Choices) -> Clip:
    skeleton = find_skeleton(armature, choices.bones)
    marks, other_markers = read_markers(scene, armature, action)
    tick = scene.render.fps / scene.render.fps_base / TICKS_PER_SECOND  # in frames
    frames = frames_to_sample(marks["startup"], marks["end"], tick)
    pose_at: Callable[[float], Pose] = functools.partial(playback.pose_at, scene, armature, skeleton.bones)
    with playback.playing(scene, armature, action):
        pose_at(frames[0])  # The clip may move the object too, and its rest pose with it.
        rest = playback.rest_pose(armature, skeleton.bones)
        poses = [pose_at(frame) for frame in frames]
        check_moves(poses, armature)
        figure = find_figure(skeleton, rest, poses, choices.forward)
        limb, edges = find_phases(figure, poses, frames, marks, choices.limb)
        ticks = count_ticks(edges, tick)
        played = {at: pose_at(frame) for at, frame in moments(edges, ticks)}
    head = fewest_keys([Key(at, figure.head(pose)[:]) for at, pose in played.items()], HEAD_TOLERANCE, 1)
    strike = strike_of(figure, limb, played) if limb else None
    return Clip(action.name, figure.heading, edges, ticks, set(marks), other_markers, strike, head)
