"""Finds the blow in a clip: which limb strikes, when it lands, and when it is drawn back."""

from .errors import ClipError
from .figure import Figure
from .playback import Pose
from .skeleton import Limb

# These are all in limb lengths.
EXTENDED = 0.1  # a tip is still out while it is this near to its furthest
LEAST_THRUST = 0.15  # less than this is only a sway
LIFTED = 0.2  # a foot that is lower is more likely to step than to kick
SAME = 1e-5  # rounding must not choose among the frames of a held pose

# How much a foot's thrust counts against a hand's. Arms swing during a kick, and feet step during a punch.
KICK = 1.3
STEP = 0.4


def thrust(figure: Figure, poses: list[Pose], limb: Limb, among: range) -> float:
    """How far it drives forward from its wind-up to one of these poses, or 0 if it only returns to its guard."""
    reaches = [figure.reach(pose, limb) for pose in poses]
    peak = max(among, key=reaches.__getitem__)
    if reaches[peak] < reaches[0] + LEAST_THRUST:
        return 0
    weight = 1 if not limb.is_leg else KICK if figure.lift(poses[peak], limb) > LIFTED else STEP
    return weight * (reaches[peak] - min(reaches[:peak]))


def striking_limb(figure: Figure, poses: list[Pose], among: range, chosen: Limb | None) -> Limb:
    limbs = [chosen] if chosen else figure.skeleton.limbs.values()
    limb = max(limbs, key=lambda each: thrust(figure, poses, each, among))
    if thrust(figure, poses, limb, among) > 0:
        return limb
    if chosen:
        raise ClipError(f"{chosen.name} does not strike forward, which is {figure.heading}; add a marker named climax")
    raise ClipError(
        f"no hand or foot strikes forward, which is {figure.heading}; "
        "choose one under Limb or with --limb, and add a marker named climax"
    )


def extended_until(reaches: list[float], index: int, step: int) -> int:
    """The last pose in that direction before the tip has come back."""
    least = reaches[index] - EXTENDED
    while 0 <= index + step < len(reaches) and reaches[index + step] >= least:
        index += step
    return index


def landing(figure: Figure, poses: list[Pose], limb: Limb) -> int:
    """Where the tip is furthest forward while the limb is out. A figure that walks on takes it further still."""
    reaches = [figure.reach(pose, limb) for pose in poses]
    peak = reaches.index(max(reaches))
    out = range(extended_until(reaches, peak, -1), extended_until(reaches, peak, 1) + 1)
    furthest = max(figure.advance(poses[index], limb) for index in out)
    return next(index for index in out if figure.advance(poses[index], limb) >= furthest - SAME)


def withdrawal(figure: Figure, poses: list[Pose], limb: Limb, landed: int) -> int:
    return extended_until([figure.reach(pose, limb) for pose in poses], landed, 1)
