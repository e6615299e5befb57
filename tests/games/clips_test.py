"""The Blender add-on, on clips of our own."""

import json
import math
import os
import pathlib
import unittest.mock

from clipkit import (
    ADD_ON,
    GUARD,
    JOINTS,
    KICK,
    PATH,
    PUNCH,
    ClipCase,
    at_tick,
    bvh,
    sample,
    ticks,
    true_head,
    true_tip,
    worst_miss,
)
from guide import Reader
from harness import HOSTILE

# For Shoulder, Arm, ForeArm, Hand, UpLeg, Leg and Foot, and then the head. {S} is Left or Right, and {s} is l or r.
NAMES = {
    "mixamo": "mixamorig:{S}{} Shoulder Arm ForeArm Hand UpLeg Leg Foot mixamorig:Head",
    "unreal": "{}_{s} clavicle upperarm lowerarm hand thigh calf foot head",
    "rigify": "DEF-{}.{C} shoulder upper_arm forearm hand thigh shin foot DEF-spine.006",
    "biped": "Bip01_{C}_{} Clavicle UpperArm Forearm Hand Thigh Calf Foot Bip01_Head",
    "classic": "{S}{} Collar Shoulder Elbow Wrist Hip Knee Ankle Head",
    "acclaim": "{s}{} clavicle humerus radius wrist femur tibia foot head",
    "daz": "{s}{} Collar ShldrBend ForearmBend Hand ThighBend Shin Foot head",
    "vroid": "J_Bip_{C}_{} Shoulder UpperArm LowerArm Hand UpperLeg LowerLeg Foot J_Bip_C_Head",
}
LOAD = """
    files.load(pathlib.Path("punch.bvh"))
    scene, rig, action = bpy.context.scene, bpy.context.object, bpy.data.actions[0]
    rig.animation_data.action = action
"""
# Frames count from 1, as Blender imports BVH.
MARK = """
    def marked(name, timeline, own={}, options="", file="punch.bvh"):
        files.load(pathlib.Path(file))
        for marker, frame in timeline.items():
            bpy.context.scene.timeline_markers.new(marker, frame=frame)
        for marker, frame in own.items():
            bpy.data.actions[0].pose_markers.new(marker).frame = frame
        bpy.data.actions[0].use_fake_user = True
        bpy.ops.wm.save_as_mainfile(filepath=str(pathlib.Path("marked.blend").resolve()))
        run(name, "marked.blend " + options)
"""


def names_of(convention):
    pattern, *words, head = convention.split()
    parts = zip(("Shoulder", "Arm", "ForeArm", "Hand", "UpLeg", "Leg", "Foot"), words, strict=True)
    return {"Head": head} | {
        side + part: pattern.format(word, S=side, s=side[0].lower(), C=side[0])
        for part, word in parts
        for side in ("Left", "Right")
    }


def path_of(move, tip):
    return [true_tip(move, tick / 60, tip) for tick in range(round(max(move) * 60) + 1)]


class Clips(ClipCase):
    def setUp(self):
        super().setUp()
        self.write("punch.bvh", bvh(PUNCH))
        self.write("odd.bvh", bvh(PUNCH, names={joint: f"b{index}" for index, joint in enumerate(JOINTS)}))

    def assert_is_the_punch(self, action, within=0.0203):
        """The file's angles are rounded, which may add 0.3 mm."""
        self.assertEqual((action["limb"]["name"], action["limb"]["zone"]), ("right_fist", "head"))
        self.assertEqual((ticks(action)[0], sum(ticks(action))), (24, 60))
        self.assertLess(worst_miss(action, path_of(PUNCH, "RightHand")), within)
        for tick in range(61):
            head = sample(action["head"], at_tick(action, tick), ("yaw", "pitch"))
            self.assertLess(math.dist(head, true_head(PUNCH, tick / 60)), 2.05, tick)

    def test_keys_hold_the_tip_within_2_cm_and_none_can_be_spared(self):
        self.write("kick.bvh", bvh(KICK))
        said = self.export("punch.bvh", "--out", "lua/clips/punch.lua").stdout
        self.assertIn("right_fist lands on frame 25, where it is furthest forward", said)
        self.export("kick.bvh", "--out", "lua/clips/kick.lua", "--forward", "-Y")
        punch, kick = (self.clips()[name] for name in ("punch", "kick"))
        self.assert_is_the_punch(punch)
        self.assertEqual((kick["limb"]["name"], kick["limb"]["zone"], sum(ticks(kick))), ("left_foot", "body", 72))
        forward = [point[0] for point in path_of(KICK, "LeftFoot")]
        lands = forward.index(max(forward))
        out = [tick for tick, each in enumerate(forward) if each >= forward[lands] - 0.1]
        self.assertEqual(ticks(kick)[:2], [lands, out[-1] - lands])
        for action, path in (punch, path_of(PUNCH, "RightHand")), (kick, path_of(KICK, "LeftFoot")):
            keys = action["limb"]["keys"]
            self.assertGreater(len(keys), 8)
            self.assertLess(worst_miss(action, path), 0.0203)
            for spared in (key for key in keys[1:-1] if key["at"] != 1):
                self.assertGreater(worst_miss(action, path, [key for key in keys if key is not spared]), 0.0197)

    def test_names_scales_axes_and_formats_change_nothing(self):
        texts = {name: bvh(PUNCH, names=names_of(convention)) for name, convention in NAMES.items()}
        texts |= {"metres": bvh(PUNCH, scale=0.01), "millimetres": bvh(PUNCH, scale=10), "fast": bvh(PUNCH, fps=120)}
        texts |= {"z_up": bvh(PUNCH, axes="YZX"), "x_up": bvh(PUNCH, axes="ZXY")}
        texts |= {"turned": bvh(PUNCH, turn=130), "notepad": "\ufeff" + bvh(PUNCH).replace("\n", "\r\n")}
        for name, text in texts.items():
            self.write(f"{name}.bvh", text.encode())
        self.write("slow.bvh", bvh(PUNCH, fps=25))
        parts = {"right_fist": "RightHand", "left_fist": "LeftHand", "right_foot": "RightFoot", "left_foot": "LeftFoot"}
        bones = [f"--bone {part}=b{list(JOINTS).index(joint)}" for part, joint in (parts | {"head": "Head"}).items()]
        found = self.inside(f"""
    for name in {[*texts, "slow"]}:
        run(name, name + ".bvh")
    run("unnamed", "odd.bvh")
    run("odd", "odd.bvh {" ".join(bones)}")
    {LOAD}
    scene.frame_start, scene.frame_end = 1, 61
    bpy.ops.export_scene.fbx(filepath="punch.fbx")
    import numpy; numpy.bool = bool
    bpy.ops.export_scene.gltf(filepath="punch.glb")
    for name, scale in ("placed", (0.01, 0.01, 0.01)), ("mirrored", (-1, 1, 1)):
        rig.location, rig.rotation_euler, rig.scale = (3, 4, 5), (0, 0, 0.3), scale
        bpy.ops.wm.save_as_mainfile(filepath=str(pathlib.Path(name + ".blend").resolve()))
    for name, file in dict(fbx="punch.fbx", gltf="punch.glb", placed="placed.blend", mirrored="mirrored.blend").items():
        run(name, file)
        """)
        self.assertRegex(found["unnamed"], "failed: odd.bvh: .* named like a right fist; .* --bone right_fist=NAME")
        clips = self.clips()
        for name in *texts, "odd", "fbx", "gltf", "placed", "mirrored":
            with self.subTest(name):
                self.assertIn(name, clips, found[name])
                self.assert_is_the_punch(clips[name])
        self.assertEqual((ticks(clips["slow"])[0], sum(ticks(clips["slow"]))), (24, 60))
        self.assertIn("facing 40 degrees off +X", found["turned"])

    def test_a_stance_a_step_or_a_walk_is_not_taken_for_the_blow(self):
        def bladed(pose):
            return pose | {"Hips": (-40, 0, 0), "Spine": (pose.get("Spine", [0])[0] + 40, 0, 0)}

        lunge = PUNCH | {0.4: PUNCH[0.4] | {"LeftUpLeg": (0, -35, 0), "RightUpLeg": (0, 35, 0)}}
        self.write("bladed.bvh", bvh({time: bladed(pose) for time, pose in PUNCH.items()}))
        self.write("lunge.bvh", bvh(lunge))
        self.write("walk.bvh", bvh(PUNCH, speed=100))
        self.inside('for name in "bladed", "lunge", "walk": run(name, name + ".bvh")')
        clips = self.clips()
        self.assert_is_the_punch(clips["bladed"])
        self.assert_is_the_punch(clips["lunge"])
        self.assertEqual(clips["walk"]["limb"]["name"], "right_fist")
        # The walk has taken the fist furthest of all by the last tick, which is the 60th.
        self.assertTrue(24 <= ticks(clips["walk"])[0] <= 24 + ticks(clips["lunge"])[1])

    def test_a_rest_pose_that_is_no_figure_is_not_relied_on(self):
        """Here the legs point forward at rest, and each frame puts that right."""
        offsets = {joint: (JOINTS[joint][0], (0, 0, 44)) for joint in JOINTS if joint.endswith(("tLeg", "Foot"))}
        legs = {"LeftUpLeg": (0, 90, 0), "RightUpLeg": (0, 90, 0)}
        with unittest.mock.patch.dict(JOINTS, offsets):
            self.write("seated.bvh", bvh({time: pose | legs for time, pose in PUNCH.items()}))
        self.export("seated.bvh", "--out", "lua/clips/seated.lua")
        self.assert_is_the_punch(self.clips()["seated"])

    def test_controls_and_fingers_are_not_taken_for_limbs(self):
        names = "ik_hand_l", "handIK.l", "hand_fk.L", "LeftHandIndex1", "HeadTop_End", "upperarm_twist_01_l", "Armature"
        found = self.inside(f"found = {{name: skeleton.meaning_of(name)[1] for name in {(*names, 'Bip01 L Hand')}}}")
        self.assertEqual({name: term for name, term in found.items() if term}, {"Bip01 L Hand": "hand"})

    def test_markers_give_the_phases(self):
        self.write("punch.bvh", bvh(PUNCH, fps=30))
        found = self.inside(f"""{MARK}
    marked("both", dict(climax=12, recovery=20))
    marked("trimmed", {{"Start-up": 4, "HIT": 12, "recovery.001": 20, "end": 26, "footstep": 2}})
    marked("own", dict(climax=12, recovery=20), dict(climax=10, recovery=15))
    marked("late", dict(recovery=20))
    marked("instant", dict(climax=13, recovery=13))
    marked("at_once", dict(climax=1, recovery=31))
    marked("dodge", dict(climax=12, recovery=20), options="--limb none")
    marked("other_limb", dict(climax=12, recovery=20), options="--limb left_foot")
    marked("misspelt", dict(climaks=5))
    marked("twice", dict(climax=12, hit=14))
    marked("backward", dict(climax=12, recovery=8))
    marked("outside", dict(climax=50))
    marked("limbless", dict(climax=12), options="--limb none")
    {LOAD}
    strip = rig.animation_data.nla_tracks.new().strips.new("later", 101, action)
    rig.animation_data.action, rig.animation_data.nla_tracks.active = None, rig.animation_data.nla_tracks[0]
    strip.select = rig.animation_data.use_tweak_mode = True
    scene.timeline_markers.new("climax", frame=112), scene.timeline_markers.new("recovery", frame=120)
    bpy.ops.wm.save_as_mainfile(filepath=str(pathlib.Path("tweaked.blend").resolve()))
    run("tweaked", "tweaked.blend")
        """)
        clips = self.clips()
        wanted = dict.fromkeys(("both", "tweaked", "dodge", "other_limb"), [22, 16, 22])
        wanted |= {"trimmed": [16, 16, 12], "own": [18, 10, 32], "late": [24, 14, 22]}
        wanted |= {"instant": [24, 1, 35], "at_once": [0, 60, 0]}
        self.assertEqual({name: ticks(clip) for name, clip in clips.items() if name != "misspelt"}, wanted)
        (lands,) = (key for key in clips["own"]["limb"]["keys"] if key["at"] == 1)
        self.assertLess(
            math.dist([lands[k] for k in ("forward", "out", "up")], true_tip(PUNCH, 0.3, "RightHand")), 2e-3
        )
        self.assertNotIn("limb", clips["dodge"])
        self.assertEqual(clips["other_limb"]["limb"]["name"], "left_foot")
        self.assertNotIn("footstep", found["trimmed"])
        self.assertIn("These were not used: climaks", found["misspelt"])
        self.assertIn("two markers for climax, on frames 12 and 14", found["twice"])
        self.assertIn("recovery, on frame 8, comes before the one for climax, on frame 12", found["backward"])
        self.assertIn("on frame 50, is outside the clip, which runs from 1 to 31", found["outside"])
        self.assertIn("it needs markers named climax and recovery", found["limbless"])

    def test_bad_input_is_named_and_nothing_is_lost(self):
        self.export("punch.bvh", "--out", "lua/clips/punch.lua")
        exported = (self.folder / "lua/clips/punch.lua").read_text()
        kept = {"edited": exported.replace("startup = 0.4,", "startup = 0.5,"), "own": "return {}\n"}
        for name, text in (kept | {"formatted": exported.replace("  ", "\t").replace("\n", "\r\n")}).items():
            self.write(f"lua/clips/{name}.lua", text.encode())
        self.write("still.bvh", bvh({0: GUARD, 1: GUARD}))
        self.write("nod.bvh", bvh({0: GUARD, 1: GUARD | {"Head": (0, 20, 0)}}))
        self.write("long.bvh", bvh({0: GUARD, 40: PUNCH[0.4]}, fps=1))
        for ending in "bvh", "fbx", "glb", "blend", "txt":
            self.write(f"junk.{ending}", "This is no animation.\n")
        cases = {
            "edited": ("punch.bvh", "edited.lua has been edited since it was exported"),
            "own": ("punch.bvh", "own.lua is not an exported clip"),
            "two.dots": ("punch.bvh", "cannot be required"),
            "own.lua/below": ("punch.bvh", "cannot write"),
            "absent": ("absent.fbx", "there is no such file"),
            "txt": ("junk.txt", "must end in one of .blend, .bvh, .fbx, .glb, .gltf"),
            "still": ("still.bvh", "moves neither the limbs nor the head"),
            "nod": ("nod.bvh", "no hand or foot strikes forward"),
            "long": ("long.bvh", "lasts over 30 seconds"),
            "clip": ("punch.bvh --clip jab", 'there is no clip "jab"; .*\n  punch'),
            "armature": ("punch.bvh --armature Rig", 'there is no armature "Rig"; .*\n  punch'),
            "bone": ("punch.bvh --bone head=skull", 'has no bone "skull"'),
            "short": ("odd.bvh --bone right_fist=b1", '"b1" cannot end a limb'),
            "idle": ("punch.bvh --limb left_foot", "left_foot does not strike forward"),
            "up": ("punch.bvh --forward z", "must face across that"),
        } | {ending: (f"junk.{ending}", r"Blender cannot read it: \w") for ending in ("bvh", "fbx", "glb", "blend")}
        found = self.inside(f'for name, (line, _) in {cases}.items(): run(name, line)\nrun("formatted", "punch.bvh")')
        for name, (line, message) in cases.items():
            with self.subTest(name):
                self.assertRegex(found[name], f"(?s)^failed: .*{line.split()[0]}: .*{message}")
        self.assertIn("Wrote", found["formatted"])
        self.assertCountEqual(
            os.listdir(self.folder / "lua/clips"), [f"{n}.lua" for n in (*kept, "formatted", "punch")]
        )
        self.assertEqual({name: (self.folder / f"lua/clips/{name}.lua").read_text() for name in kept}, kept)
        self.export("junk.bvh", "--out", "a.lua", status=1)

    def test_the_installed_add_on_exports_from_the_menu_and_leaves_the_scene_as_it_was(self):
        name = HOSTILE + "]]\nerror()--"
        found = self.inside(f"""{LOAD}
    for module in [each for each in sys.modules if each.startswith("spar_clips")]:
        del sys.modules[module]
    sys.path.remove({str(ADD_ON)!r})
    bpy.ops.preferences.addon_install(filepath={str(ADD_ON / "spar_clips.zip")!r})
    bpy.ops.preferences.addon_enable(module="spar_clips")
    found["from"] = sys.modules["spar_clips"].__file__

    # Another clip is playing, with a third below it, and they move a bone that the punch has no keys for.
    action.name = {name!r}
    for curve in [each for each in action.fcurves if '"RightShoulder"' in each.data_path]:
        action.fcurves.remove(curve)
    shoulder = rig.pose.bones["RightShoulder"]
    for angle in 0.5, 1:
        rig.animation_data.action = None
        shoulder.rotation_euler.x = angle
        shoulder.keyframe_insert("rotation_euler", frame=1)
        rig.animation_data.nla_tracks.new().strips.new("below", 1, rig.animation_data.action)
    rig.pose.bones["LeftLeg"].rotation_euler.y = 0.25
    scene.frame_set(7)

    def state():
        bones = [[list(row) for row in bone.matrix] for bone in rig.pose.bones]
        return scene.frame_current, rig.animation_data.action.name, rig.animation_data.use_nla, bones

    found["before"] = state()
    bpy.ops.export_anim.spar_clip(filepath="lua/clips/it's=é.lua", clip=action.name)
    found["after"] = state()
    try:
        bpy.ops.export_anim.spar_clip(filepath="lua/clips/other.lua")
    except RuntimeError as error:
        found["error"] = str(error)
    bpy.ops.preferences.addon_disable(module="spar_clips")
        """)
        self.assertTrue(pathlib.Path(found["from"]).is_relative_to(self.folder))
        self.assertEqual(found["after"], found["before"])
        # A clip of one key lasts a frame in Blender 3, and no time in Blender 4.
        self.assertRegex(found["error"], "Not exported: it (moves neither the limbs|has no length)")
        self.assert_is_the_punch(self.clips()["it's é"])

    def test_bring_an_animation(self):
        with unittest.mock.patch.dict(os.environ, PATH=PATH, ADDON=str(ADD_ON)):
            guide = Reader("bring-an-animation", self.folder).follow()
        self.folder = guide.project
        self.assertEqual(ticks(self.clips()["punch"])[0], 24)
        self.inside(MARK + '    marked("punch", dict(climax=11, recovery=18), file="punch.fbx")')
        (punch,) = (each for each in json.loads(self.spar("export").stdout)["actions"] if each["id"] == "punch")
        self.assertEqual(ticks(punch)[:2], [20, 14])
        self.spar("run", "demo", "--events", "events.jsonl")
        events = [json.loads(line) for line in (self.folder / "events.jsonl").read_text().splitlines()]
        hits = [event for event in events if event["kind"] == "hit" and event["action"] == "punch"]
        self.assertGreater(min(hit["force"] for hit in hits), 0)

    def test_exporting_again_retimes_the_running_fight(self):
        self.write(
            "lua/scenarios/drill.lua",
            """
            local spar = require "spar"
            local punch = spar.action { base = require "clips.punch", name = "punch", hit = { reach = 1 } }
            local boxer = spar.robot { name = "boxer" }
            return spar.scenario { name = "drill", seconds = 600, script = function(world)
              local agent = world:spawn(boxer)
              while true do
                local began = world.tick
                agent:act(punch)
                world:wait_until(function() return agent.phase == "climax" end)
                print(("landed after %d ticks"):format(world.tick - began))
                world:wait_until(function() return agent.phase == "idle" end)
              end
            end }
            """,
        )
        self.write("slower.bvh", bvh({time * 1.5: pose for time, pose in PUNCH.items()}))
        self.export("punch.bvh", "--out", "lua/clips/punch.lua")
        play = self.start("play", "drill", SDL_VIDEODRIVER="dummy")
        play.until(lambda: "landed after 24 ticks" in play.out, "the first punch")
        play.then(
            lambda: self.export("slower.bvh", "--out", "lua/clips/punch.lua"),
            err="startup 0.4 -> 0.6",
            out="landed after 36 ticks",
        )
        self.assertIn("punch: its keys have changed", play.err)
        self.assertNotIn("limb.keys", play.err)
