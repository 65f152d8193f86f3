"""Binds a body to its own skeleton again with Blender's automatic weights. Arguments, after --: BODY.gltf OUT.glb"""

import sys

import bmesh
import bpy
import numpy


def bind(mesh: bpy.types.Object, armature: bpy.types.Object) -> None:
    mesh.vertex_groups.clear()
    mesh.modifiers.clear()
    # Unwelded, the heat would stop at every seam.
    welded = bmesh.new()
    welded.from_mesh(mesh.data)
    bmesh.ops.remove_doubles(welded, verts=welded.verts, dist=1e-5)
    welded.to_mesh(mesh.data)
    bpy.ops.object.select_all(action="DESELECT")
    mesh.select_set(True)
    armature.select_set(True)
    bpy.context.view_layer.objects.active = armature
    bpy.ops.object.parent_set(type="ARMATURE_AUTO")


def main(body: str, out: str) -> None:
    vars(numpy)["bool"] = bool  # Blender 3.4's glTF add-on uses a name that numpy has dropped.
    bpy.data.batch_remove(list(bpy.data.objects))
    bpy.ops.import_scene.gltf(filepath=body, bone_heuristic="BLENDER")
    armature = next(item for item in bpy.data.objects if item.type == "ARMATURE")
    armature.data.bones["root"].use_deform = False
    for mesh in [item for item in bpy.data.objects if item.type == "MESH"]:
        bind(mesh, armature)
    bpy.ops.export_scene.gltf(filepath=out)


main(*sys.argv[-2:])
