"""Imports an FBX and exports it as a GLB. Arguments, after --: TAKE.fbx OUT.glb"""

import sys

import bpy
import numpy


def main(take: str, out: str) -> None:
    vars(numpy)["bool"] = bool  # Blender 3.4's glTF add-on uses a name that numpy has dropped.
    bpy.data.batch_remove(list(bpy.data.objects))
    bpy.ops.import_scene.fbx(filepath=take)
    bpy.ops.export_scene.gltf(filepath=out)


main(*sys.argv[-2:])
