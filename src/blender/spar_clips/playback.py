"""Plays one clip on an armature, reads its bones, and leaves the scene as it was."""

import contextlib
import math
from collections.abc import Iterator
from typing import Any

import bpy
from mathutils import Matrix

# By a bone's name, its matrix in the world.
Pose = dict[str, Matrix]

AT_REST = {
    "location": (0, 0, 0),
    "rotation_quaternion": (1, 0, 0, 0),
    "rotation_euler": (0, 0, 0),
    "rotation_axis_angle": (0, 0, 1, 0),
    "scale": (1, 1, 1),
}


def keep(undo: contextlib.ExitStack, owner: Any, field: str) -> None:
    value = getattr(owner, field)
    undo.callback(setattr, owner, field, tuple(value) if field in AT_REST else value)


def change(undo: contextlib.ExitStack, owner: Any, **fields: object) -> None:
    for field, value in fields.items():
        if getattr(owner, field) != value:
            keep(undo, owner, field)
            setattr(owner, field, value)


def assign(undo: contextlib.ExitStack, armature: bpy.types.Object, action: bpy.types.Action) -> None:
    """A bone that the clip has no keys for must not keep the pose of the clip before it."""
    animation = armature.animation_data
    # From Blender 4.4, an action has a slot for each thing that it moves.
    has_slots = bpy.app.version >= (4, 4)
    if has_slots and animation.action_slot:
        keep(undo, animation, "action_slot")
    change(undo, animation, action=action)
    if has_slots and not animation.action_slot and animation.action_suitable_slots:
        slots = animation.action_suitable_slots
        animation.action_slot = next((slot for slot in slots if slot.name_display == armature.name), slots[0])
    for bone in armature.pose.bones:
        for field, value in AT_REST.items():
            setattr(bone, field, value)


@contextlib.contextmanager
def playing(scene: bpy.types.Scene, armature: bpy.types.Object, action: bpy.types.Action) -> Iterator[None]:
    with contextlib.ExitStack() as undo:
        undo.callback(scene.frame_set, scene.frame_current, subframe=scene.frame_subframe)
        for owner in armature, *armature.pose.bones:
            for field in AT_REST:
                keep(undo, owner, field)
        if not armature.animation_data:
            armature.animation_data_create()
            undo.callback(armature.animation_data_clear)
        animation = armature.animation_data
        change(undo, animation, use_tweak_mode=False, use_nla=False, action_influence=1, action_blend_type="REPLACE")
        change(undo, armature, hide_viewport=False)
        change(undo, armature.data, pose_position="POSE")
        if animation.action != action:
            assign(undo, armature, action)
        yield


def pose_at(scene: bpy.types.Scene, armature: bpy.types.Object, bones: set[str], frame: float) -> Pose:
    scene.frame_set(math.floor(frame), subframe=frame % 1)
    return {name: armature.matrix_world @ armature.pose.bones[name].matrix for name in bones}


def rest_pose(armature: bpy.types.Object, bones: set[str]) -> Pose:
    return {name: armature.matrix_world @ armature.data.bones[name].matrix_local for name in bones}
