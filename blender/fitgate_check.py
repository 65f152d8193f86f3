"""Runs fitgate on the selected character, and jumps to each fault with its faces selected."""

import json
import subprocess
import tempfile
from pathlib import Path
from typing import Any

import bpy  # type: ignore[import-not-found]
import numpy  # type: ignore[import-not-found]
from mathutils.bvhtree import BVHTree  # type: ignore[import-not-found]

bl_info = {
    "name": "fitgate",
    "description": "Find where skin or an inner layer shows through cloth",
    "version": (0, 1, 0),
    "blender": (3, 4, 0),
    "location": "3D Viewport > Sidebar > fitgate",
    "category": "Rigging",
}

FACES_SCHEMA = 1


def armature_of(item: Any) -> Any:
    """The armature that the object is, is deformed by or hangs on; else None."""
    while item is not None and item.type != "ARMATURE":
        item = item.find_armature() or item.parent
    return item


def select_only(context: Any, items: list[Any]) -> None:
    if context.mode != "OBJECT":
        bpy.ops.object.mode_set(mode="OBJECT")
    for item in context.view_layer.objects:
        item.select_set(item in items)


def action_of(armature: Any) -> Any:
    return armature.animation_data and armature.animation_data.action


def export_character(context: Any, armature: Any, path: Path) -> None:
    """Writes the armature, its visible meshes and its present action, and leaves the scene as it was."""
    meshes = [item for item in context.visible_objects if item.type == "MESH" and armature_of(item) == armature]
    if not meshes:
        raise RuntimeError(f"{armature.name} has no visible mesh.")
    if "bool" not in vars(numpy):  # Blender 3.4's exporter uses an alias that NumPy 1.24 dropped.
        vars(numpy)["bool"] = bool
    wanted = {
        "use_selection": True,
        "export_extras": True,
        # Applying modifiers drops shape keys, so it is done only where there is one to apply.
        "export_apply": any(modifier.type != "ARMATURE" for mesh in meshes for modifier in mesh.modifiers),
        "export_frame_range": False,
        "export_nla_strips": False,
        "export_animation_mode": "ACTIVE_ACTIONS",
    }
    offered = bpy.ops.export_scene.gltf.get_rna_type().properties
    selected, hidden, position = list(context.selected_objects), armature.hide_get(), armature.data.pose_position
    frame = context.scene.frame_current
    try:
        armature.hide_set(False)
        armature.data.pose_position = "POSE"
        select_only(context, [armature, *meshes])
        bpy.ops.export_scene.gltf(filepath=str(path), **{key: wanted[key] for key in wanted if key in offered})
    finally:
        select_only(context, selected)
        armature.hide_set(hidden)
        armature.data.pose_position = position
        context.scene.frame_set(frame)


def find_faults(context: Any, armature: Any) -> list[dict[str, Any]]:
    program = bpy.path.abspath(context.preferences.addons[__name__].preferences.program)
    with tempfile.TemporaryDirectory() as folder:
        glb = Path(folder) / "character.glb"
        export_character(context, armature, glb)
        words = [program, "check", str(glb), "--faces", "--no-images", "--out", folder]
        if action_of(armature):
            words += ["--clips", str(glb)]
        if context.scene.fitgate.skin:
            words.append(f"--body={context.scene.fitgate.skin.name}")
        try:
            done = subprocess.run(words, capture_output=True, encoding="utf-8", errors="replace", check=False)
        except OSError as error:
            raise RuntimeError(f"Cannot run {program} ({error.strerror}). Set it in the preferences.") from error
        if done.returncode not in (0, 1):
            raise RuntimeError(done.stderr.replace(str(glb), armature.name).strip())
        found = json.loads((Path(folder) / "faces.json").read_text(encoding="utf-8"))
    if found["schema"] > FACES_SCHEMA:
        raise RuntimeError("This fitgate is newer than the add-on. Install the add-on that came with it.")
    return list(found["faults"])


def select_faces(item: Any, centres_m: list[list[float]]) -> None:
    """Selects the polygons that lie at these points of the rest pose, which are in glTF's axes."""
    mesh = item.data
    points = [item.matrix_world @ vertex.co for vertex in mesh.vertices]
    tree = BVHTree.FromPolygons(points, [polygon.vertices for polygon in mesh.polygons])
    for element in (*mesh.vertices, *mesh.edges, *mesh.polygons):
        element.select = False
    for x, y, z in centres_m:
        polygon = mesh.polygons[tree.find_nearest((x, -z, y))[2]]
        polygon.select = True
        for corner in polygon.loop_indices:
            mesh.vertices[mesh.loops[corner].vertex_index].select = True
            mesh.edges[mesh.loops[corner].edge_index].select = True


def jump_to_fault(state: Any, context: Any) -> None:
    if state.armature is None or not 0 <= state.index < len(state.faults):
        return
    fault = json.loads(state.faults[state.index].json)
    scene, item = context.scene, context.view_layer.objects.get(fault["part"])
    select_only(context, [item])
    state.armature.data.pose_position = "REST"
    context.view_layer.update()
    if item is not None:
        select_faces(item, fault["rest_centres_m"])
    if fault["clip"] != "rest" and action_of(state.armature):
        state.armature.data.pose_position = "POSE"
        frame = action_of(state.armature).frame_range[0] + fault["time_s"] * scene.render.fps / scene.render.fps_base
        whole, part = divmod(round(frame, 2), 1)
        scene.frame_set(int(whole), subframe=part)
    if item is None or not item.visible_get():
        return
    for modifier in item.modifiers:
        if modifier.type == "ARMATURE":
            modifier.show_in_editmode = modifier.show_on_cage = True
    context.view_layer.objects.active = item
    context.tool_settings.mesh_select_mode = (False, False, True)
    bpy.ops.object.mode_set(mode="EDIT")
    if context.area is not None and context.area.type == "VIEW_3D":
        with context.temp_override(region=next(one for one in context.area.regions if one.type == "WINDOW")):
            bpy.ops.view3d.view_selected()


class FitgatePreferences(bpy.types.AddonPreferences):
    bl_idname = __name__
    program: bpy.props.StringProperty(name="Program", default="fitgate", subtype="FILE_PATH")  # type: ignore

    def draw(self, _context: Any) -> None:
        self.layout.prop(self, "program")


class FitgateFault(bpy.types.PropertyGroup):
    json: bpy.props.StringProperty()  # type: ignore


class FitgateState(bpy.types.PropertyGroup):
    skin: bpy.props.PointerProperty(type=bpy.types.Object, name="Skin")  # type: ignore
    armature: bpy.props.PointerProperty(type=bpy.types.Object)  # type: ignore
    faults: bpy.props.CollectionProperty(type=FitgateFault)  # type: ignore
    index: bpy.props.IntProperty(default=-1, update=jump_to_fault)  # type: ignore


class FITGATE_OT_check(bpy.types.Operator):
    """Check the selected character at rest and on every frame of its action"""

    bl_idname = "fitgate.check"
    bl_label = "Check Character"

    @classmethod
    def poll(cls, context: Any) -> bool:
        return armature_of(context.active_object) is not None

    def execute(self, context: Any) -> set[str]:
        state = context.scene.fitgate
        state.faults.clear()
        state.index = -1
        state.armature = armature_of(context.active_object)
        try:
            faults = find_faults(context, state.armature)
        except RuntimeError as error:
            self.report({"ERROR"}, str(error))
            return {"CANCELLED"}
        for fault in faults:
            entry = state.faults.add()
            entry.name, entry.json = f"{fault['severity']}: {fault['message']}", json.dumps(fault)
        self.report({"INFO"}, f"fitgate found {len(faults)} faults.")
        return {"FINISHED"}


class FITGATE_PT_faults(bpy.types.Panel):
    bl_label = bl_category = "fitgate"
    bl_space_type = "VIEW_3D"
    bl_region_type = "UI"

    def draw(self, context: Any) -> None:
        state = context.scene.fitgate
        self.layout.prop(state, "skin")
        self.layout.operator(FITGATE_OT_check.bl_idname)
        self.layout.template_list("UI_UL_list", "fitgate", state, "faults", state, "index")
        if 0 <= state.index < len(state.faults):
            self.layout.label(text=json.loads(state.faults[state.index].json)["remedy"])


CLASSES = (FitgatePreferences, FitgateFault, FitgateState, FITGATE_OT_check, FITGATE_PT_faults)


def register() -> None:
    for kind in CLASSES:
        bpy.utils.register_class(kind)
    bpy.types.Scene.fitgate = bpy.props.PointerProperty(type=FitgateState)


def unregister() -> None:
    del bpy.types.Scene.fitgate
    for kind in reversed(CLASSES):
        bpy.utils.unregister_class(kind)
