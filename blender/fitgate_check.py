"""Runs fitgate on the selected character: jumps to each fault with its faces selected, or applies a repair."""

import json
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, ClassVar

import bpy  # type: ignore[import-not-found]
import numpy  # type: ignore[import-not-found]
from mathutils import Vector  # type: ignore[import-not-found]
from mathutils.bvhtree import BVHTree  # type: ignore[import-not-found]
from mathutils.kdtree import KDTree  # type: ignore[import-not-found]

bl_info = {
    "name": "fitgate",
    "description": "Find where skin or an inner layer shows through cloth",
    "version": (0, 1, 0),
    "blender": (3, 4, 0),
    "location": "3D Viewport > Sidebar > fitgate",
    "category": "Rigging",
}

NEWEST_SCHEMA = 1
SHAPE_KEY = "fitgate_fit"
MASK_PREFIX = "fitgate_hide."
# As an extension this is a module of a package, and as an add-on it stands alone.
ADD_ON = __package__ or __name__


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


def meshes_of(context: Any, armature: Any) -> list[Any]:
    return [item for item in context.visible_objects if item.type == "MESH" and armature_of(item) == armature]


def present_actions(context: Any, armature: Any) -> list[Any]:
    """Those that now move the armature or its meshes' shape keys."""
    owners = [armature, *(item.data.shape_keys for item in meshes_of(context, armature))]
    playing = [owner.animation_data.action for owner in owners if owner and owner.animation_data]
    return [action for action in playing if action]


@contextmanager
def setting(owner: Any, name: str, value: Any) -> Iterator[None]:
    before = getattr(owner, name)
    setattr(owner, name, value)
    try:
        yield
    finally:
        setattr(owner, name, before)


def modified_shapes(context: Any, item: Any, undo: ExitStack) -> list[Any]:
    """For each shape key, a mesh of it with every modifier but the armature applied."""
    shapes = []
    with ExitStack() as state:
        for modifier in item.modifiers:
            if modifier.type == "ARMATURE":
                state.enter_context(setting(modifier, "show_viewport", False))
        state.enter_context(setting(item, "show_only_shape_key", True))
        for index, key in enumerate(item.data.shape_keys.key_blocks if item.data.shape_keys else [None]):
            with setting(item, "active_shape_key_index", index):
                graph = context.evaluated_depsgraph_get()
                evaluated = item.evaluated_get(graph)
                shapes.append(
                    bpy.data.meshes.new_from_object(evaluated, preserve_all_data_layers=True, depsgraph=graph)
                )
            undo.callback(bpy.data.meshes.remove, shapes[-1])
            if key and len(shapes[-1].vertices) != len(shapes[0].vertices):
                raise RuntimeError(
                    f"The modifiers of {item.name} give shape key {key.name} another number of vertices. "
                    "Apply or hide the one that merges or decimates."
                )
    return shapes


def apply_modifiers(context: Any, item: Any, undo: ExitStack) -> None:
    """The exporter can do this too, but it drops the shape keys."""
    modifiers = [one for one in item.modifiers if one.type != "ARMATURE" and one.show_viewport]
    if not modifiers:
        return
    shapes, keys = modified_shapes(context, item, undo), item.data.shape_keys
    for modifier in modifiers:
        undo.enter_context(setting(modifier, "show_viewport", False))
    undo.enter_context(setting(item, "active_shape_key_index", 0))
    undo.enter_context(setting(item, "data", shapes[0]))
    if keys is None:
        return
    for key, shape in zip(keys.key_blocks, shapes, strict=True):
        copy = item.shape_key_add(name=key.name, from_mix=False)
        copy.data.foreach_set("co", [x for vertex in shape.vertices for x in vertex.co])
        for name in ("slider_max", "slider_min", "value", "mute"):
            setattr(copy, name, getattr(key, name))
    copies = item.data.shape_keys
    for key in keys.key_blocks:
        copies.key_blocks[key.name].relative_key = copies.key_blocks[key.relative_key.name]
    if keys.animation_data:
        copies.animation_data_create().action = keys.animation_data.action
        if getattr(keys.animation_data, "action_slot", None):
            copies.animation_data.action_slot = keys.animation_data.action_slot
        for driver in keys.animation_data.drivers:
            copies.animation_data.drivers.from_existing(src_driver=driver)


def export_character(context: Any, armature: Any, path: Path) -> None:
    """Writes the armature, its visible meshes and its present action, and leaves the scene as it was."""
    meshes = meshes_of(context, armature)
    if not meshes:
        raise RuntimeError(f"{armature.name} has no visible mesh.")
    if "bool" not in vars(numpy):  # Blender 3.4's exporter uses an alias that NumPy 1.24 dropped.
        vars(numpy)["bool"] = bool
    wanted = {
        "use_selection": True,
        "export_extras": True,
        "export_animations": bool(present_actions(context, armature)),
        "export_frame_range": False,
        "export_nla_strips": False,
        "export_animation_mode": "ACTIVE_ACTIONS",
        # Left on, this adds every other action of the file.
        "export_anim_single_armature": False,
    }
    offered = bpy.ops.export_scene.gltf.get_rna_type().properties
    with ExitStack() as undo:
        undo.callback(context.scene.frame_set, context.scene.frame_current)
        undo.callback(armature.hide_set, armature.hide_get())
        undo.callback(select_only, context, list(context.selected_objects))
        undo.enter_context(setting(armature.data, "pose_position", "POSE"))
        armature.hide_set(False)
        select_only(context, [armature, *meshes])
        for item in meshes:
            apply_modifiers(context, item, undo)
        bpy.ops.export_scene.gltf(filepath=str(path), **{key: wanted[key] for key in wanted if key in offered})


def run_fitgate(context: Any, armature: Any, command: str, written: str) -> tuple[Any, str]:
    """Returns `written`.json, which the flag of that name asks for, and what fitgate printed."""
    program = bpy.path.abspath(context.preferences.addons[ADD_ON].preferences.program)
    with tempfile.TemporaryDirectory() as folder:
        glb = Path(folder) / "character.glb"
        export_character(context, armature, glb)
        words = [program, command, str(glb), f"--{written}", "--no-images", "--out", f"{folder}/out"]
        if present_actions(context, armature):
            words += ["--clips", str(glb)]
        if context.scene.fitgate.skin:
            words.append(f"--body={context.scene.fitgate.skin.name}")
        try:
            done = subprocess.run(words, capture_output=True, encoding="utf-8", errors="replace", check=False)
        except OSError as error:
            raise RuntimeError(f"Cannot run {program} ({error.strerror}). Set it in the preferences.") from error
        if done.returncode not in (0, 1):
            raise RuntimeError(done.stderr.replace(str(glb), armature.name).strip())
        found = json.loads(Path(folder, "out", f"{written}.json").read_text(encoding="utf-8"))
    if found["schema"] > NEWEST_SCHEMA:
        raise RuntimeError("This fitgate is newer than the add-on. Install the add-on that came with it.")
    return found, done.stdout


def from_gltf(point: list[float]) -> Any:
    return Vector((point[0], -point[2], point[1]))


def rest_points(item: Any) -> list[Any]:
    """In the world, with the shape keys as they are set."""
    points = [vertex.co.copy() for vertex in item.data.vertices]
    for key in item.data.shape_keys.key_blocks if item.data.shape_keys else []:
        for point, shaped, base in zip(points, key.data, key.relative_key.data, strict=True):
            point += (0 if key.mute else key.value) * (shaped.co - base.co)
    return [item.matrix_world @ point for point in points]


def apply_push(item: Any, moves_m: list[list[float]]) -> None:
    if not any(any(move) for move in moves_m):
        return
    if item.data.shape_keys is None:
        item.shape_key_add(name="Basis")
    key = item.data.shape_keys.key_blocks.get(SHAPE_KEY) or item.shape_key_add(name=SHAPE_KEY, from_mix=False)
    to_local = item.matrix_world.inverted().to_3x3()
    for shaped, base, move in zip(key.data, key.relative_key.data, moves_m, strict=True):
        shaped.co = base.co + key.value * (shaped.co - base.co) + to_local @ from_gltf(move)
    key.value = 1


def apply_weights(item: Any, armature: Any, weights: list[dict[str, float] | None]) -> None:
    changed = {index: new for index, new in enumerate(weights) if new}
    for group in item.vertex_groups:
        if group.name in armature.data.bones:
            group.remove(list(changed))
    for index, new in changed.items():
        for bone, weight in new.items():
            (item.vertex_groups.get(bone) or item.vertex_groups.new(name=bone)).add([index], weight, "REPLACE")


def apply_mask(item: Any, garment: str, hidden: list[bool]) -> None:
    """A Mask modifier drops every polygon at a vertex, so only vertices amid hidden polygons are masked."""
    masked = set(range(len(item.data.vertices)))
    for polygon, is_hidden in zip(item.data.polygons, hidden, strict=True):
        if not is_hidden:
            masked -= set(polygon.vertices)
    name = (MASK_PREFIX + garment).encode()[:63].decode(errors="ignore")
    (item.vertex_groups.get(name) or item.vertex_groups.new(name=name)).add(list(masked), 1, "REPLACE")
    modifier = item.modifiers.get(name) or item.modifiers.new(name, "MASK")
    modifier.vertex_group, modifier.invert_vertex_group = name, True


def apply_edits(item: Any, armature: Any, edits: dict[str, Any]) -> None:
    """The exporter splits and renumbers vertices, so each is found by where it rests."""
    exported, points = [from_gltf(point) for point in edits["rest_m"]], rest_points(item)
    tree = KDTree(len(exported))
    for index, point in enumerate(exported):
        tree.insert(point, index)
    tree.balance()
    twins = [tree.find(point)[1] for point in points]
    apply_push(item, [edits["moves_m"][twin] for twin in twins])
    apply_weights(item, armature, [edits["weights"][twin] for twin in twins])

    surface = BVHTree.FromPolygons(exported, edits["triangles"])
    under = []
    for polygon in item.data.polygons:
        corners = [points[vertex] for vertex in polygon.vertices]
        middle = sum(corners, Vector()) / len(corners)
        under.append({surface.find_nearest(middle.lerp(corner, 0.5))[2] for corner in corners})
    for garment, faces in edits["masks"].items():
        hidden = set(faces)
        apply_mask(item, garment, [triangles <= hidden for triangles in under])


def select_faces(item: Any, centres_m: list[list[float]]) -> None:
    """Selects the polygons that lie at these points of the rest pose, which are in glTF's axes."""
    mesh = item.data
    points = [item.matrix_world @ vertex.co for vertex in mesh.vertices]
    tree = BVHTree.FromPolygons(points, [polygon.vertices for polygon in mesh.polygons])
    for element in (*mesh.vertices, *mesh.edges, *mesh.polygons):
        element.select = False
    for centre in centres_m:
        polygon = mesh.polygons[tree.find_nearest(from_gltf(centre))[2]]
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
    starts = [action.frame_range[0] for action in present_actions(context, state.armature)]
    if fault["clip"] != "rest" and starts:
        state.armature.data.pose_position = "POSE"
        frame = min(starts) + fault["time_s"] * scene.render.fps / scene.render.fps_base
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
    bl_idname = ADD_ON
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
            faults = run_fitgate(context, state.armature, "check", "faces")[0]["faults"]
        except RuntimeError as error:
            self.report({"ERROR"}, str(error))
            return {"CANCELLED"}
        for fault in faults:
            entry = state.faults.add()
            entry.name, entry.json = f"{fault['severity']}: {fault['message']}", json.dumps(fault)
        self.report({"INFO"}, f"fitgate found {len(faults)} faults.")
        return {"FINISHED"}


class FITGATE_OT_fix(bpy.types.Operator):
    """Repair the selected character with weights, a shape key and a Mask modifier for each garment"""

    bl_idname = "fitgate.fix"
    bl_label = "Fix Character"
    bl_options: ClassVar[set[str]] = {"REGISTER", "UNDO"}

    @classmethod
    def poll(cls, context: Any) -> bool:
        return armature_of(context.active_object) is not None

    def execute(self, context: Any) -> set[str]:
        armature = armature_of(context.active_object)
        try:
            found, printed = run_fitgate(context, armature, "fix", "edits")
        except RuntimeError as error:
            self.report({"ERROR"}, str(error))
            return {"CANCELLED"}
        items = {item.name: item for item in meshes_of(context, armature)}
        with setting(armature.data, "pose_position", "REST"):
            context.view_layer.update()
            for edits in found["parts"]:
                if edits["part"] in items:
                    apply_edits(items[edits["part"]], armature, edits)
                else:
                    self.report({"WARNING"}, f"No object is called {edits['part']}, so its repair was left out.")
        context.scene.fitgate.faults.clear()
        self.report({"INFO"}, f"fitgate changed {len(found['parts'])} meshes. {printed.splitlines()[-2]}")
        return {"FINISHED"}


class FITGATE_PT_faults(bpy.types.Panel):
    bl_label = bl_category = "fitgate"
    bl_space_type = "VIEW_3D"
    bl_region_type = "UI"

    def draw(self, context: Any) -> None:
        state = context.scene.fitgate
        self.layout.prop(state, "skin")
        self.layout.operator(FITGATE_OT_check.bl_idname)
        self.layout.operator(FITGATE_OT_fix.bl_idname)
        self.layout.template_list("UI_UL_list", "fitgate", state, "faults", state, "index")
        if 0 <= state.index < len(state.faults):
            self.layout.label(text=json.loads(state.faults[state.index].json)["remedy"])


CLASSES = (FitgatePreferences, FitgateFault, FitgateState, FITGATE_OT_check, FITGATE_OT_fix, FITGATE_PT_faults)


def register() -> None:
    for kind in CLASSES:
        bpy.utils.register_class(kind)
    bpy.types.Scene.fitgate = bpy.props.PointerProperty(type=FitgateState)


def unregister() -> None:
    del bpy.types.Scene.fitgate
    for kind in reversed(CLASSES):
        bpy.utils.unregister_class(kind)
