"""Finds the head and the four limbs among an armature's bones, by their names."""

import re
from dataclasses import dataclass

import bpy

from .errors import ClipError

LIMBS = ("right_fist", "left_fist", "right_foot", "left_foot")
PARTS = (*LIMBS, "head")

# Each list has the likeliest first: "shoulder" is the collar bone in a rig that also has an "arm".
HEAD = ["head", "spine006"]
ARM = (
    ["upperarm", "uparm", "arm", "humerus", "shldr", "shoulder"],
    ["forearm", "lowerarm", "lowarm", "elbow", "radius"],
    ["hand", "wrist"],
)
LEG = (
    ["upperleg", "upleg", "thigh", "femur", "hip"],
    ["lowerleg", "lowleg", "shin", "calf", "knee", "tibia", "leg"],
    ["foot", "ankle"],
)
TERMS = {term for terms in (HEAD, *ARM, *LEG) for term in terms}
SIDES = {"l": "left", "left": "left", "r": "right", "right": "right"}
FILLERS = {"bend", "bind", "bn", "bone", "def", "j", "jnt", "joint", "m", "stretch", "x"}
# Bones that drive a limb or shape its skin need not be where the limb is.
HELPERS = {"control", "ctl", "ctrl", "fk", "ik", "mch", "pole", "roll", "target", "tweak", "twist"}


@dataclass(frozen=True)
class Limb:
    """The bones that start at its shoulder or hip, at its elbow or knee, and at its wrist or ankle."""

    name: str
    root: str
    joint: str
    tip: str

    @property
    def is_leg(self) -> bool:
        return self.name.endswith("foot")

    @property
    def side(self) -> int:
        return 1 if self.name.startswith("right") else -1


@dataclass(frozen=True)
class Skeleton:
    limbs: dict[str, Limb]
    head: str

    @property
    def bones(self) -> set[str]:
        return {self.head} | {bone for limb in self.limbs.values() for bone in (limb.root, limb.joint, limb.tip)}


def meaning_of(name: str) -> tuple[str, str]:
    """The side and the term, as ("left", "forearm") for mixamorig:LeftForeArm. Either may be empty."""
    words = [word.lower() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+", name.split(":")[-1])]
    if HELPERS.intersection(words):
        return "", ""
    side = next((SIDES[word] for word in reversed(words) if word in SIDES), "")
    words = [word for word in words if word not in SIDES and word not in FILLERS]
    for kept in words, [word for word in words if not word.isdigit()]:
        for ending in ("".join(kept[first:]) for first in range(len(kept))):
            if ending in TERMS:
                return side, ending
            for prefix in SIDES:
                if not side and ending.startswith(prefix) and ending.removeprefix(prefix) in TERMS:
                    return SIDES[prefix], ending.removeprefix(prefix)
    return side, ""


def named(bones: list[bpy.types.Bone], side: str, terms: list[str]) -> bpy.types.Bone | None:
    """A bone that moves the skin goes before a control, and the first segment of a bone before the others."""
    found = [
        (not bone.use_deform, terms.index(term), len(bone.parent_recursive), bone.name, bone)
        for bone in bones
        for its_side, term in [meaning_of(bone.name)]
        if its_side == side and term in terms
    ]
    return min(found)[-1] if found else None


def bone_for(part: str, armature: bpy.types.Object, given: dict[str, str], terms: list[str]) -> bpy.types.Bone:
    bones = armature.data.bones
    if part in given and given[part] not in bones:
        raise ClipError(f'the armature "{armature.name}" has no bone "{given[part]}"')
    bone = bones[given[part]] if part in given else named(list(bones), part.rpartition("_")[0], terms)
    if not bone:
        raise ClipError(
            f'no bone of "{armature.name}" is named like a {part.replace("_", " ")}; '
            f"choose one under Bones, or with --bone {part}=NAME"
        )
    return bone


def find_limb(name: str, armature: bpy.types.Object, given: dict[str, str]) -> Limb:
    """Where the names of the bones above the tip say nothing, its parents stand in."""
    roots, joints, tips = LEG if name.endswith("foot") else ARM
    side, bones = name.partition("_")[0], list(armature.data.bones)
    tip = bone_for(name, armature, given, tips)
    joint = named(tip.parent_recursive, side, joints) or named(bones, side, joints) or tip.parent
    root = joint and (named(joint.parent_recursive, side, roots) or named(bones, side, roots) or joint.parent)
    if not root:
        raise ClipError(f'the bone "{tip.name}" cannot end a limb, because it does not have two bones above it')
    return Limb(name, root.name, joint.name, tip.name)


def find_skeleton(armature: bpy.types.Object, given: dict[str, str]) -> Skeleton:
    """`given` has the user's own choice of bone for some of the PARTS."""
    limbs = {name: find_limb(name, armature, given) for name in LIMBS}
    return Skeleton(limbs, bone_for("head", armature, given, HEAD).name)
