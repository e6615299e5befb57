"""Measures a pose as spar does: forward, right and up, whatever the scene's own axes and scale."""

import math
from dataclasses import dataclass

from mathutils import Vector

from .errors import ClipError
from .playback import Pose
from .skeleton import LIMBS, Limb, Skeleton

AXES = {
    "+X": Vector((1, 0, 0)),
    "-X": Vector((-1, 0, 0)),
    "+Y": Vector((0, 1, 0)),
    "-Y": Vector((0, -1, 0)),
    "+Z": Vector((0, 0, 1)),
    "-Z": Vector((0, 0, -1)),
}
# A stance may turn the hips or the head. If both are turned by more than this, the whole figure is.
STANCE = math.radians(20)


@dataclass(frozen=True)
class Figure:
    skeleton: Skeleton
    forward: Vector
    right: Vector
    up: Vector
    gaze: Vector  # in the space of the head's bone
    lengths: dict[str, float]  # of each limb

    def tip(self, pose: Pose, limb: Limb) -> Vector:
        """Forward, out and up from its shoulder or hip, in limb lengths."""
        offset = (pose[limb.tip].translation - pose[limb.root].translation) / self.lengths[limb.name]
        return Vector((offset.dot(self.forward), offset.dot(self.right) * limb.side, offset.dot(self.up)))

    def advance(self, pose: Pose, limb: Limb) -> float:
        """How far forward its tip is in the scene, in limb lengths."""
        return pose[limb.tip].translation.dot(self.forward) / self.lengths[limb.name]

    def reach(self, pose: Pose, limb: Limb) -> float:
        """How far its tip is ahead of the hips, in limb lengths."""
        hips = middle(pose, [each.root for each in self.skeleton.limbs.values() if each.is_leg])
        return self.advance(pose, limb) - hips.dot(self.forward) / self.lengths[limb.name]

    def lift(self, pose: Pose, limb: Limb) -> float:
        """How far its tip is above the lower foot, in limb lengths."""
        ground = min(pose[each.tip].translation.dot(self.up) for each in self.skeleton.limbs.values() if each.is_leg)
        return (pose[limb.tip].translation.dot(self.up) - ground) / self.lengths[limb.name]

    def head(self, pose: Pose) -> Vector:
        """Yaw and pitch. spar's figure never spins, so a look behind counts as its mirror image in front."""
        gaze = pose[self.skeleton.head].to_3x3() @ self.gaze
        forward, right, up = abs(gaze.dot(self.forward)), gaze.dot(self.right), gaze.dot(self.up)
        return Vector((math.atan2(right, forward), math.atan2(up, math.hypot(forward, right)))) * math.degrees(1)

    @property
    def heading(self) -> str:
        """As the user would say it."""
        name = nearest_axis(self.forward)
        degrees = round(math.degrees(self.forward.angle(AXES[name])))
        return f"{degrees} degrees off {name}" if degrees else name


def middle(pose: Pose, bones: list[str]) -> Vector:
    return sum((pose[bone].translation for bone in bones), Vector()) / len(bones)


def nearest_axis(direction: Vector) -> str:
    return max(AXES, key=lambda name: AXES[name].dot(direction))


def level(direction: Vector, up: Vector) -> Vector:
    return (direction - direction.project(up)).normalized()


def upward(skeleton: Skeleton, poses: list[Pose]) -> Vector:
    """The axis along which the shoulders are above the feet."""
    shoulders = [limb.root for limb in skeleton.limbs.values() if not limb.is_leg]
    feet = [limb.tip for limb in skeleton.limbs.values() if limb.is_leg]
    return AXES[nearest_axis(sum((middle(pose, shoulders) - middle(pose, feet) for pose in poses), Vector()))]


def ahead_of_hips(skeleton: Skeleton, pose: Pose, up: Vector) -> Vector:
    right, left = (pose[skeleton.limbs[name].root] for name in ("right_foot", "left_foot"))
    mirrored = -1 if right.is_negative else 1
    return up.cross(right.translation - left.translation).normalized() * mirrored


def is_standing(skeleton: Skeleton, pose: Pose) -> bool:
    """The rest pose of some motion capture is no figure at all, but has every bone along one axis."""
    arm, other_arm, leg, other_leg = (skeleton.limbs[name] for name in LIMBS)
    hips = middle(pose, [leg.root, other_leg.root])
    spine = middle(pose, [arm.root, other_arm.root]) - hips
    return (hips - middle(pose, [leg.tip, other_leg.tip])).normalized().dot(spine.normalized()) > 0.7


def facing(at_rest: Vector, hips: Vector, gaze: Vector) -> Vector:
    """A keyframed clip faces as its rest pose does. An actor faces any way, and looks at the target."""
    return at_rest if max(at_rest.dot(hips), at_rest.dot(gaze)) > math.cos(STANCE) else gaze


def length_of(limb: Limb, pose: Pose) -> float:
    root, joint, tip = (pose[bone].translation for bone in (limb.root, limb.joint, limb.tip))
    length = (joint - root).length + (tip - joint).length
    if not length > 0:
        raise ClipError(f'the limb from "{limb.root}" to "{limb.tip}" has no length')
    return length


def find_figure(skeleton: Skeleton, rest: Pose, poses: list[Pose], axis: str | None) -> Figure:
    """`axis` is the user's own choice of forward."""
    lengths = {name: length_of(limb, poses[0]) for name, limb in skeleton.limbs.items()}
    up = upward(skeleton, poses)
    neutral = rest if is_standing(skeleton, rest) else poses[0]
    ahead = ahead_of_hips(skeleton, neutral, upward(skeleton, [neutral]))
    gaze = neutral[skeleton.head].to_3x3().inverted_safe() @ ahead
    first_gaze = level(poses[0][skeleton.head].to_3x3() @ gaze, up)
    found = facing(level(ahead, up), ahead_of_hips(skeleton, poses[0], up), first_gaze)
    forward = level(AXES[axis], up) if axis else found
    if forward.length < 0.5:
        raise ClipError(
            f"the figure's up is {nearest_axis(up)}, and it must face across that; "
            "choose another axis under Forward, or with --forward"
        )
    mirrored = -1 if poses[0][skeleton.head].is_negative else 1
    return Figure(skeleton, forward, forward.cross(up) * mirrored, up, gaze, lengths)
