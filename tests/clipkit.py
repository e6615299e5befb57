"""Clips of our own as BVH, with their right answers by plain forward kinematics, and a way to run Blender."""

import json
import math
import os
import pathlib
import shutil
import subprocess
import textwrap

from harness import PATIENCE, SPAR, Case, environment

ADD_ON = pathlib.Path(SPAR).parent / "blender"
BLENDER = os.environ.get("BLENDER") or shutil.which("blender") or "blender"
# Blender looks for its Python on the PATH, where another may come first.
PATH = os.path.dirname(BLENDER) + os.pathsep + os.environ["PATH"]
# Those of spar's figure, in metres.
ARM, LEG = 0.88, 1.04

# Each joint's parent and offset, in centimetres. The figure faces +Z, with +Y up and +X to its left.
JOINTS = {"Hips": (None, (0, 0, 0)), "Spine": ("Hips", (0, 20, 0)), "Head": ("Spine", (0, 38, 0))}
for side, x in ("Left", 1), ("Right", -1):
    JOINTS |= {
        f"{side}Shoulder": ("Spine", (4 * x, 28, 0)),
        f"{side}Arm": (f"{side}Shoulder", (14 * x, 0, 0)),
        f"{side}ForeArm": (f"{side}Arm", (30 * x, 0, 0)),
        f"{side}Hand": (f"{side}ForeArm", (30 * x, 0, 0)),
        f"{side}UpLeg": ("Hips", (10 * x, 0, 0)),
        f"{side}Leg": (f"{side}UpLeg", (0, -44, 0)),
        f"{side}Foot": (f"{side}Leg", (0, -44, 0)),
    }

# A pose turns joints by degrees about Y, X and Z. A move is poses by the second.
GUARD = {"RightArm": (10, -25, 85), "RightForeArm": (125, 0, 0), "LeftArm": (-10, -45, -85), "LeftForeArm": (-90, 0, 0)}
PUNCH = {
    0: GUARD,
    0.2: GUARD | {"RightArm": (-10, 25, 70), "RightForeArm": (135, 0, 0), "Spine": (-15, 0, 0), "Head": (-10, 0, 0)},
    0.4: GUARD | {"RightArm": (-25, -92, 85), "RightForeArm": (8, 0, 0), "Spine": (25, 0, 0), "Head": (-25, 15, 0)},
    1: GUARD,
}
KICK = {
    0: GUARD,
    0.3: GUARD | {"LeftUpLeg": (0, -80, 0), "LeftLeg": (0, 110, 0), "LeftArm": (0, 40, -85)},
    0.5: GUARD | {"LeftUpLeg": (0, -100, 0), "LeftLeg": (0, 15, 0), "LeftArm": (0, 40, -85)},
    1.2: GUARD,
}


def pose_of(move, time):
    start = max(each for each in list(move)[:-1] if each <= time)
    end = min(each for each in move if each > start)
    share = (1 - math.cos(math.pi * (time - start) / (end - start))) / 2
    ends = ((joint, move[start].get(joint, (0, 0, 0)), move[end].get(joint, (0, 0, 0))) for joint in JOINTS)
    return {joint: [a + (b - a) * share for a, b in zip(one, other, strict=True)] for joint, one, other in ends}


def turned(pose, joint, vector):
    """From the joint's own axes to the figure's."""
    vector = list(vector)
    while joint:
        for (a, b), degrees in zip(((0, 1), (1, 2), (2, 0)), reversed(pose[joint]), strict=True):
            cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
            vector[a], vector[b] = cos * vector[a] - sin * vector[b], sin * vector[a] + cos * vector[b]
        joint = JOINTS[joint][0]
    return vector


def true_tip(move, time, tip):
    """Forward, out and up, in limb lengths."""
    pose, (joint, lower) = pose_of(move, time), JOINTS[tip]
    root, upper = JOINTS[joint]
    halves = zip(turned(pose, root, upper), turned(pose, joint, lower), strict=True)
    left, up, forward = ((a + b) / (2 * math.hypot(*lower)) for a, b in halves)
    return forward, left if tip.startswith("Left") else -left, up


def true_head(move, time):
    left, up, forward = turned(pose_of(move, time), "Head", (0, 0, 1))
    return math.degrees(math.atan2(-left, forward)), math.degrees(math.asin(up))


def bvh(move, fps=60, scale=1, names=None, axes="XYZ", turn=0, speed=0):
    """`axes` are the file's own for left, up and forward. The actor is turned, and walks at centimetres a second."""
    order = []

    def numbers(vector):
        return " ".join(f"{vector[axes.index(axis)] * scale + 0:g}" for axis in "XYZ")

    def describe(joint):
        order.append(joint)
        parent, offset = JOINTS[joint]
        channels = [] if parent else [f"{axis}position" for axis in "XYZ"]
        channels += [f"{axes[index]}rotation" for index in (1, 0, 2)]
        inner = "".join(describe(child) for child in JOINTS if JOINTS[child][0] == joint)
        inner = inner or f"End Site\n{{\n\tOFFSET {numbers([each / 4 for each in offset])}\n}}\n"
        body = textwrap.indent(
            f"OFFSET {numbers(offset)}\nCHANNELS {len(channels)} {' '.join(channels)}\n{inner}", "\t"
        )
        return f"{'JOINT' if parent else 'ROOT'} {(names or {}).get(joint, joint)}\n{{\n{body}}}\n"

    count = round(max(move) * fps) + 1
    text = f"HIERARCHY\n{describe('Hips')}MOTION\nFrames: {count}\nFrame Time: {1 / fps:.7f}\n"
    for frame in range(count):
        pose = pose_of(move, frame / fps)
        pose["Hips"][0] += turn
        angles = (f"{round(angle, 2) + 0:g}" for joint in order for angle in pose[joint])
        text += f"{numbers((0, 96, speed * frame / fps))} {' '.join(angles)}\n"
    return text


def ticks(action):
    return [round(action[phase] * 60) for phase in ("startup", "climax", "recovery")]


def at_tick(action, tick):
    """The `at` of a tick."""
    spans = ticks(action)
    return sum(min(max(tick - sum(spans[:phase]), 0) / span, 1) for phase, span in enumerate(spans) if span)


def sample(keys, at, fields=("forward", "out", "up")):
    a, b = next(pair for pair in zip(keys, keys[1:], strict=False) if at <= pair[1]["at"])
    return [a[field] + (b[field] - a[field]) * (at - a["at"]) / (b["at"] - a["at"]) for field in fields]


def worst_miss(action, path, keys=None):
    """In metres on spar's figure, from a path that has a point for each tick."""
    keys, length = keys or action["limb"]["keys"], LEG if action["limb"]["name"].endswith("foot") else ARM
    return length * max(math.dist(sample(keys, at_tick(action, tick)), point) for tick, point in enumerate(path))


class ClipCase(Case):
    def blender(self, *arguments, status=0):
        result = subprocess.run(
            [BLENDER, "-b", "--factory-startup", "--python-exit-code", "9", *map(str, arguments)],
            cwd=self.folder,
            env=environment(PATH=PATH, BLENDER_USER_RESOURCES=str(self.folder / ".blender")),
            capture_output=True,
            errors="replace",
            timeout=5 * PATIENCE,
        )
        self.assertEqual(result.returncode, status, result.stdout + result.stderr)
        return result

    def export(self, *arguments, status=0):
        return self.blender("--python", ADD_ON / "export_clip.py", "--", *arguments, status=status)

    def inside(self, script):
        """Runs Python in one Blender, since each start is slow. Returns what it has put in `found`.

        There `run` is the command line, and puts what that prints in `found`.
        """
        before = f"""
            import bpy, contextlib, io, json, math, pathlib, shlex, sys
            sys.dont_write_bytecode = True
            sys.path.insert(0, {str(ADD_ON)!r})
            from spar_clips import command, files, skeleton
            found = {{}}
            def run(name, line):
                with contextlib.redirect_stderr(io.StringIO()) as err, contextlib.redirect_stdout(io.StringIO()) as out:
                    status = command.main(["--out", f"lua/clips/{{name}}.lua", *shlex.split(line)])
                found[name] = (out.getvalue() if status == 0 else "failed: ") + err.getvalue()
        """
        after = "pathlib.Path('found.json').write_text(json.dumps(found))"
        self.blender("--python", self.write("inside.py", "\n".join(map(textwrap.dedent, (before, script, after)))))
        return json.loads((self.folder / "found.json").read_text())

    def clips(self):
        """As spar has loaded them, by the names of their files."""
        actions = json.loads(self.spar("export", "lua/clips").stdout)["actions"]
        return {action["name"].removesuffix(" clip"): action for action in actions}
