"""The command line."""

import argparse
import pathlib
import sys

import bpy

from . import files, module
from .clip import Choices, read_clip
from .errors import ClipError
from .figure import AXES
from .skeleton import LIMBS, PARTS


def bone_choice(text: str) -> tuple[str, str]:
    part, _, bone = text.partition("=")
    if part not in PARTS or not bone:
        raise argparse.ArgumentTypeError(f"write PART=NAME, where PART is one of {', '.join(PARTS)}")
    return part, bone


def axis_choice(text: str) -> str:
    axis = text.strip().upper()
    return axis if axis.startswith(("+", "-")) else f"+{axis}"


def parse(arguments: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="blender -b --python export_clip.py --", description="Exports an animation clip as an action for spar."
    )
    parser.add_argument("file", type=pathlib.Path, help="a .blend, .fbx, .glb, .gltf or .bvh file")
    parser.add_argument("--out", type=pathlib.Path, required=True, help="the Lua module to write")
    parser.add_argument("--clip", help="the clip's name, if there are several")
    parser.add_argument("--armature", help="the armature's name, if there are several")
    parser.add_argument("--limb", choices=[*LIMBS, "none"], help="the limb that strikes")
    parser.add_argument("--forward", type=axis_choice, choices=AXES, help="the axis that the figure faces in Blender")
    parser.add_argument(
        "--bone", type=bone_choice, action="append", default=[], metavar="PART=NAME", help="a bone with an unusual name"
    )
    # argparse would take -Y for an option, unless a space stands before it.
    return parser.parse_args([f" {each}" if each.upper() in AXES else each for each in arguments])


def main(arguments: list[str]) -> int:
    options = parse(arguments)
    where = str(options.file)
    try:
        files.load(options.file)
        armature = files.find_armature(bpy.context, options.armature)
        action = files.find_action(armature, options.clip)
        where += f': clip "{action.name}"'
        choices = Choices(options.limb, options.forward, dict(options.bone))
        clip = read_clip(bpy.context.scene, armature, action, choices)
        module.write_module(clip, options.out, options.file.name)
    except ClipError as error:
        print(f"{where}: {error}", file=sys.stderr)
        return 1
    if warning := module.warning(clip):
        print(f"{where}: {warning}", file=sys.stderr)
    print(module.summary(clip, options.out))
    return 0
