"""Has Blender read a file, and finds the armature and the clip in it."""

import pathlib
from typing import IO

import bpy

from .errors import ClipError


def open_bvh(path: str, _mode: str) -> IO[str]:
    return open(path, encoding="utf-8-sig", errors="replace")


def import_bvh(path: str) -> None:
    from io_anim_bvh import import_bvh as importer

    # Blender 3.4 opens it in a mode that Debian's Python no longer has, and no version skips a byte order mark.
    importer.open = open_bvh
    bpy.ops.import_anim.bvh(filepath=path, update_scene_fps=True)


def import_gltf(path: str) -> None:
    import numpy

    # Blender 3.4 uses this name, which Debian's numpy lacks.
    vars(numpy).setdefault("bool", bool)
    # glTF counts in seconds, so this makes a frame a tick.
    bpy.context.scene.render.fps = 60
    bpy.ops.import_scene.gltf(filepath=path)


def import_fbx(path: str) -> None:
    bpy.ops.import_scene.fbx(filepath=path, use_image_search=False)


IMPORTERS = {".bvh": import_bvh, ".fbx": import_fbx, ".glb": import_gltf, ".gltf": import_gltf}


def load(path: pathlib.Path) -> None:
    ending = path.suffix.lower()
    if not path.is_file():
        raise ClipError("there is no such file")
    if ending != ".blend" and ending not in IMPORTERS:
        raise ClipError(f"its name must end in one of .blend, {', '.join(IMPORTERS)}")
    try:
        if ending == ".blend":
            bpy.ops.wm.open_mainfile(filepath=str(path.resolve()), load_ui=False)
        else:
            bpy.ops.wm.read_factory_settings(use_empty=True)
            IMPORTERS[ending](str(path.resolve()))
    except RuntimeError as error:
        lines = [line for line in str(error).splitlines() if line.strip() and not line.startswith("Location:")]
        raise ClipError(f"Blender cannot read it: {lines[-1].removeprefix('Error: ')}") from error
    for each in bpy.context.scene.objects if ending != ".blend" else []:
        # Which clip an importer leaves playing is chance, and so is the pose that it leaves.
        if each.animation_data:
            each.animation_data.action = None


def listed(things: list[bpy.types.ID]) -> str:
    return "".join(f"\n  {each.name}" for each in things)


def find_armature(context: bpy.types.Context, name: str | None) -> bpy.types.Object:
    """By default the only one, or that of the active object."""
    armatures = [each for each in context.scene.objects if each.type == "ARMATURE"]
    active = context.view_layer.objects.active
    if not armatures:
        raise ClipError("the scene has no armature")
    if name:
        found = [each for each in armatures if each.name == name]
    else:
        found = [each for each in armatures if active and each in (active, active.find_armature())] or armatures
    if len(found) != 1:
        problem = f'there is no armature "{name}"' if name else "there are several armatures"
        raise ClipError(f"{problem}; select one of these, or give it with --armature:{listed(armatures)}")
    return found[0]


def find_action(armature: bpy.types.Object, name: str | None) -> bpy.types.Action:
    """By default the one that is playing, or the only one. Importers add the armature's name to a clip's own."""
    actions = list(bpy.data.actions)
    if not actions:
        raise ClipError("it has no animation")
    if name:
        exact = [each for each in actions if each.name == name]
        found = exact or [each for each in actions if name in each.name.removesuffix(f"_{armature.name}").split("|")]
    else:
        playing = armature.animation_data and armature.animation_data.action
        found = [playing] if playing else actions
    if len(found) != 1:
        problem = f'there is no clip "{name}"' if not found else "there are several clips"
        raise ClipError(f"{problem}; choose one of these under Clip, or with --clip:{listed(found or actions)}")
    return found[0]
