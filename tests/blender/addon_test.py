"""Runs inside Blender, by scripts/test-blender: an arm in a sleeve, both made of quads, away from the origin."""

import importlib.util
import json
import math
import os
import subprocess
import sys
import tempfile
import tomllib
import unittest
from collections.abc import Callable
from pathlib import Path
from typing import Any

import bpy  # type: ignore[import-not-found]
from mathutils import Matrix  # type: ignore[import-not-found]

PROGRAM = os.environ["FITGATE"]
SIDES = 24


def add_armature() -> Any:
    bpy.ops.object.armature_add(enter_editmode=True, location=(0.2, 0.5, 1.4))
    armature = bpy.context.object
    upper, lower = armature.data.edit_bones[0], armature.data.edit_bones.new("lower")
    upper.name, upper.tail = "upper", (0.3, 0, 0)
    lower.parent, lower.head, lower.tail = upper, (0.3, 0, 0), (0.6, 0, 0)
    bpy.ops.object.mode_set(mode="OBJECT")
    return armature


def add_tube(armature: Any, name: str, rings: range, radius_m: Callable[[int, int], float], bends: bool = True) -> Any:
    """A ring to each centimetre along the arm. A ring of no radius closes an end."""
    turn = 2 * math.pi / SIDES
    points = [
        (ring / 100, radius_m(ring, side) * math.cos(side * turn), radius_m(ring, side) * math.sin(side * turn))
        for ring in rings
        for side in range(SIDES)
    ]
    quads = [
        (start + side, start + (side + 1) % SIDES, start + SIDES + (side + 1) % SIDES, start + SIDES + side)
        for start in range(0, len(points) - SIDES, SIDES)
        for side in range(SIDES)
    ]
    tube = bpy.data.objects.new(name, bpy.data.meshes.new(name))
    tube.data.from_pydata(points, [], quads)
    bpy.context.collection.objects.link(tube)
    tube.parent = tube.modifiers.new("skin", "ARMATURE").object = armature
    upper, lower = tube.vertex_groups.new(name="upper"), tube.vertex_groups.new(name="lower")
    for index, point in enumerate(points):
        share = min(max((point[0] - 0.25) / 0.1, 0), 1) if bends else 0
        upper.add([index], 1 - share, "REPLACE")
        lower.add([index], share, "REPLACE")
    return tube


def dress_arm(lump_m: float = 0, sleeve_bends: bool = True) -> Any:
    """The lump faces +Y, 15 cm along the arm. The elbow is bent most on frame 16."""
    for item in list(bpy.data.objects):
        bpy.data.objects.remove(item)
    armature = add_armature()

    def arm_radius_m(ring: int, side: int) -> float:
        return 0 if ring in (0, 75) else 0.05 + (lump_m if abs(ring - 15) < 2 and side in (23, 0, 1) else 0)

    body = add_tube(armature, "Körper", range(76), arm_radius_m)
    add_tube(armature, "sleeve", range(5, 56), lambda _ring, _side: 0.06, sleeve_bends)
    elbow = armature.pose.bones["lower"]
    elbow.rotation_mode = "XYZ"
    for frame, angle in ((10, 0), (16, 0.12), (22, 0)):
        elbow.rotation_euler.x = angle
        elbow.keyframe_insert("rotation_euler", frame=frame)
    bpy.context.scene.fitgate.skin = bpy.context.view_layer.objects.active = body
    return body


def jump_to_first_fault(body: Any) -> list[Any]:
    """Returns the centres of the selected polygons."""
    bpy.context.scene.fitgate.index = 0
    assert bpy.context.mode == "EDIT_MESH" and bpy.context.edit_object == body
    bpy.ops.object.mode_set(mode="OBJECT")
    return [polygon.center for polygon in body.data.polygons if polygon.select]


class AddOn(unittest.TestCase):
    def setUp(self) -> None:
        bpy.context.preferences.addons["fitgate_check"].preferences.program = PROGRAM

    def test_passes_a_sound_sleeve_and_leaves_the_scene_as_it_was(self) -> None:
        dress_arm()
        before = (list(bpy.context.selected_objects), bpy.context.scene.frame_current)
        self.assertEqual(bpy.ops.fitgate.check(), {"FINISHED"})
        self.assertEqual([fault.name for fault in bpy.context.scene.fitgate.faults], [])
        self.assertEqual((list(bpy.context.selected_objects), bpy.context.scene.frame_current), before)

    def test_selects_the_faces_of_a_lump_and_no_others(self) -> None:
        body = dress_arm(lump_m=0.02)
        bpy.ops.fitgate.check()
        centres = jump_to_first_fault(body)
        self.assertTrue(4 <= len(centres) <= 16, len(centres))
        self.assertTrue(all(abs(centre.x - 0.15) < 0.02 and centre.y > 0.04 for centre in centres))

    def test_goes_to_the_worst_frame_of_a_stiff_sleeve(self) -> None:
        body = dress_arm(sleeve_bends=False)
        bpy.ops.fitgate.check()
        centres = jump_to_first_fault(body)
        self.assertAlmostEqual(bpy.context.scene.frame_current_final, 16, delta=0.5)
        self.assertTrue(centres and all(centre.x > 0.35 for centre in centres))

    def test_fixes_a_lump_and_masks_the_skin_under_the_sleeve(self) -> None:
        body = dress_arm(lump_m=0.02)
        self.assertEqual(bpy.ops.fitgate.fix(), {"FINISHED"})
        drawn = body.evaluated_get(bpy.context.evaluated_depsgraph_get()).data
        self.assertTrue(0 < len(drawn.polygons) < len(body.data.polygons) == 75 * SIDES)
        bpy.ops.fitgate.check()
        self.assertEqual([fault.name for fault in bpy.context.scene.fitgate.faults if "fail" in fault.name], [])

    def test_lets_out_a_sunken_cuff_with_a_shape_key_and_leaves_the_mesh_alone(self) -> None:
        dress_arm()
        sleeve = bpy.data.objects["sleeve"]
        sleeve.data.transform(Matrix.Translation((0, 0.018, 0)))
        before = [vertex.co.copy() for vertex in sleeve.data.vertices]
        self.assertEqual(bpy.ops.fitgate.fix(), {"FINISHED"})
        self.assertEqual([vertex.co for vertex in sleeve.data.vertices], before)
        self.assertEqual(sleeve.data.shape_keys.key_blocks["fitgate_fit"].value, 1)
        bpy.ops.fitgate.check()
        self.assertEqual([fault.name for fault in bpy.context.scene.fitgate.faults if "fail" in fault.name], [])

    def test_fixes_the_weights_of_a_stiff_sleeve(self) -> None:
        dress_arm(sleeve_bends=False)
        bpy.ops.fitgate.fix()
        sleeve = bpy.data.objects["sleeve"]
        self.assertGreater(sleeve.vertex_groups["lower"].weight(len(sleeve.data.vertices) - 1), 0.9)
        bpy.ops.fitgate.check()
        self.assertEqual([fault.name for fault in bpy.context.scene.fitgate.faults if "fail" in fault.name], [])

    def test_checks_the_present_action_and_no_other(self) -> None:
        dress_arm(sleeve_bends=False)
        armature = bpy.data.objects["Armature"]
        bent, armature.animation_data.action = armature.animation_data.action, None
        bent.name = "zz bent"
        for frame in (10, 22):
            armature.pose.bones["lower"].rotation_euler.x = 0
            armature.pose.bones["lower"].keyframe_insert("rotation_euler", frame=frame)
        straight = armature.animation_data.action
        for names in (("a", "b"), ("d", "c")):
            bent.name, straight.name = names
            for action, has_faults in ((straight, False), (bent, True)):
                armature.animation_data.action = action
                bpy.ops.fitgate.check()
                self.assertEqual(len(bpy.context.scene.fitgate.faults) > 0, has_faults)

    def test_checks_an_armature_without_animation_at_rest(self) -> None:
        dress_arm(lump_m=0.02)
        bpy.data.objects["Armature"].animation_data_clear()
        self.assertEqual(bpy.ops.fitgate.check(), {"FINISHED"})
        self.assertEqual(len(bpy.context.scene.fitgate.faults), 1)

    def test_plays_a_shape_key_under_a_modifier_and_puts_the_mesh_back(self) -> None:
        body = dress_arm()
        bpy.data.objects["Armature"].animation_data_clear()
        body.shape_key_add(name="Basis")
        swell = body.shape_key_add(name="Swell")
        for point in swell.data:
            if abs(point.co.x - 0.15) < 0.035 and point.co.y > 0.04:
                point.co.y += 0.02
        for frame, value in ((10, 0), (14, 1), (22, 0)):
            swell.value = value
            swell.keyframe_insert("value", frame=frame)
        body.modifiers.new("smooth", "SUBSURF")
        before = (body.data, len(bpy.data.meshes), [one.show_viewport for one in body.modifiers])
        bpy.ops.fitgate.check()
        self.assertEqual((body.data, len(bpy.data.meshes), [one.show_viewport for one in body.modifiers]), before)
        self.assertTrue(all(abs(centre.x - 0.15) < 0.05 for centre in jump_to_first_fault(body)))
        self.assertAlmostEqual(bpy.context.scene.frame_current_final, 14, delta=0.5)

    def test_its_folder_is_an_extension_of_the_same_version(self) -> None:
        manifest = tomllib.loads((Path(addons) / "blender_manifest.toml").read_text(encoding="utf-8"))
        self.assertEqual(manifest["version"], ".".join(map(str, sys.modules["fitgate_check"].bl_info["version"])))
        self.assertLessEqual(max(len(manifest["tagline"]), len(manifest["permissions"]["files"])), 64)
        spec = importlib.util.spec_from_file_location("bl_ext_fitgate", f"{addons}/__init__.py")
        package = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(package)
        self.assertEqual(package.fitgate_check.FitgatePreferences.bl_idname, spec.name)
        self.assertTrue(callable(package.register) and callable(package.unregister))

    def test_says_where_to_set_a_missing_program(self) -> None:
        dress_arm()
        bpy.context.preferences.addons["fitgate_check"].preferences.program = "no-such-fitgate"
        with self.assertRaisesRegex(RuntimeError, "Set it in the preferences"):
            bpy.ops.fitgate.check()

    def test_blenders_fbx_in_any_axes_and_units_gives_the_findings_of_its_gltf(self) -> None:
        dress_arm(lump_m=0.02, sleeve_bends=False)
        bpy.context.scene.frame_start, bpy.context.scene.frame_end = 10, 22
        bpy.context.scene.frame_set(10)

        def depths_mm(file: str) -> list[float]:
            words = [PROGRAM, "check", file, "--clips", file, "--body=Körper", "--gates=poke", "--no-images", "--json"]
            done = subprocess.run([*words, "--out", f"{file}.out"], capture_output=True, check=False)
            self.assertEqual(done.returncode, 1, done.stderr)
            return [case["metrics"]["max_depth_mm"] for case in json.loads(done.stdout)["cases"]]

        styles: list[dict[str, Any]] = [
            {},
            {"axis_up": "Z", "axis_forward": "Y"},
            {"apply_scale_options": "FBX_SCALE_ALL"},
        ]
        with tempfile.TemporaryDirectory() as folder:
            sys.modules["fitgate_check"].export_character(
                bpy.context, bpy.data.objects["Armature"], Path(folder) / "a.glb"
            )
            expected = depths_mm(f"{folder}/a.glb")
            self.assertGreater(expected[1], expected[0] + 5)
            for style in styles:
                bpy.ops.export_scene.fbx(
                    filepath=f"{folder}/a.fbx", bake_anim_use_all_actions=False, bake_anim_use_nla_strips=False, **style
                )
                for found, wanted in zip(depths_mm(f"{folder}/a.fbx"), expected, strict=True):
                    self.assertAlmostEqual(found, wanted, delta=0.1, msg=style)


addons = subprocess.run([PROGRAM, "paths", "blender"], capture_output=True, text=True, check=True).stdout.strip()
bpy.ops.preferences.addon_install(filepath=f"{addons}/fitgate_check.py")
bpy.ops.preferences.addon_enable(module="fitgate_check")
unittest.main(argv=["addon_test"], verbosity=2, defaultTest="AddOn", module=sys.modules[__name__])
