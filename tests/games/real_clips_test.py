"""Someone else's animations, with their known answers."""

import unittest

from clipkit import ClipCase, ticks, worst_miss
from harness import ROOT

KNIGHT = ROOT.parent / "shared" / "animation" / "Knight.glb"


@unittest.skipUnless(KNIGHT.is_file(), f"{KNIGHT} is absent")
class RealClips(ClipCase):
    def test_the_knight_strikes_when_and_where_blender_shows_it(self):
        found = self.inside(f"""
            run("unsaid", {str(KNIGHT)!r})
            run("kick", {str(KNIGHT)!r} + " --clip Unarmed_Melee_Attack_Kick")
            bpy.ops.wm.save_as_mainfile(filepath=str(pathlib.Path("knight.blend").resolve()))
            run("uppercut", "knight.blend --clip Unarmed_Melee_Attack_Punch_B")
            run("idle", "knight.blend --clip 2H_Melee_Idle")
            run("punch", "knight.blend --clip Unarmed_Melee_Attack_Punch_A")
            rig = bpy.data.objects["Rig"]
            rig.animation_data.use_nla = False
            for clip, names in ("Punch_A", "upperarm lowerarm hand"), ("Kick", "upperleg lowerleg foot"):
                rig.animation_data.action = files.find_action(rig, "Unarmed_Melee_Attack_" + clip)
                found[clip] = []
                for frame in range(round(rig.animation_data.action.frame_range[1]) + 1):
                    bpy.context.scene.frame_set(frame)
                    root, joint, tip = (rig.pose.bones[name + ".r"].head for name in names.split())
                    if frame == 0:
                        length = (joint - root).length + (tip - joint).length
                    x, y, z = (tip - root) / length
                    found[clip].append([-y, -x, z])
        """)
        clips = self.clips()
        for name, clip, limb, lands, frames in (
            ("punch", "Punch_A", "right_fist", 30, 88),
            ("kick", "Kick", "right_foot", 22, 56),
        ):
            action = clips[name]
            self.assertEqual((action["limb"]["name"], ticks(action)[0], sum(ticks(action))), (limb, lands, frames))
            self.assertLess(worst_miss(action, found[clip]), 0.0201)
            self.assertLess(len(action["limb"]["keys"]), frames / 3)
        # The other hand leads, and a knee comes up with it.
        self.assertEqual(clips["uppercut"]["limb"]["name"], "right_fist")
        self.assertIn("no hand or foot strikes forward", found["idle"])
        self.assertRegex(found["unsaid"], r"(?s)there are several clips.*\n  Unarmed_Melee_Attack_Kick")
