"""Run by Blender, as `blender --background --python blender_scene.py -- build|read FOLDER`.

`build` makes one scene and exports it in every format that it has. `read` imports out.glb.
Each writes what Blender sees to seen.json, in metres with +Y up.
"""
import json
import math
import os
import sys

import bpy
import numpy

numpy.bool = bool  # Blender 3.4's glTF add-on uses this name, which Debian's NumPy has dropped.
task, folder = sys.argv[-2:]


def path(name):
    return os.path.join(folder, name)


def y_up(point):
    return [point.x, point.z, -point.y]


def material(name, color, roughness=0.5):
    made = bpy.data.materials.new(name)
    made.use_nodes = True
    shader = made.node_tree.nodes["Principled BSDF"]
    shader.inputs["Base Color"].default_value = (*color, 1)
    shader.inputs["Roughness"].default_value = roughness
    return made


def add(name, data, at=(0, 0, 0)):
    made = bpy.data.objects.new(name, data)
    made.location = at
    bpy.context.scene.collection.objects.link(made)
    return made


def mesh(name, corners, faces, paint):
    made = bpy.data.meshes.new(name)
    made.from_pydata(corners, [], faces)
    made.materials.append(paint)
    return made


def column(name, x, y, heights, paint):
    corners = [(a * x, b * y, z) for z in heights for a, b in ((-1, -1), (1, -1), (1, 1), (-1, 1))]
    top = len(corners) - 4
    sides = [(k + i, k + (i + 1) % 4, k + (i + 1) % 4 + 4, k + i + 4)
             for k in range(0, top, 4) for i in range(4)]
    return mesh(name, corners, [(3, 2, 1, 0), (top, top + 1, top + 2, top + 3)] + sides, paint)


def add_picture():
    """Red, green, blue and yellow quarters, from the bottom left."""
    image = bpy.data.images.new("quarters", 16, 16)
    colors = [(1, 0, 0, 1), (0, 1, 0, 1), (0, 0, 1, 1), (1, 1, 0, 1)]
    image.pixels = [value for y in range(16) for x in range(16) for value in colors[y // 8 * 2 + x // 8]]
    image.filepath_raw = path("quarters.png")
    image.file_format = "PNG"
    image.save()
    paint = material("print", (0.8, 0.8, 0.8), 1)
    texture = paint.node_tree.nodes.new("ShaderNodeTexImage")
    texture.image = bpy.data.images.load(path("quarters.png"))
    color = paint.node_tree.nodes["Principled BSDF"].inputs["Base Color"]
    paint.node_tree.links.new(texture.outputs["Color"], color)
    sheet = mesh("picture", [(-1, 0, 0), (1, 0, 0), (1, 0, 1), (-1, 0, 1)], [(0, 1, 2, 3)], paint)
    for corner, uv in zip(sheet.uv_layers.new().data, ((0, 0), (1, 0), (1, 1), (0, 1))):
        corner.uv = uv
    add("picture", sheet, (0, 2.9, 1.4))


def add_figure():
    skeleton = add("skeleton", bpy.data.armatures.new("skeleton"), (1.5, 1.5, 0))
    bpy.context.view_layer.objects.active = skeleton
    bpy.ops.object.mode_set(mode="EDIT")
    parent = None
    for name, low in (("hips", 0), ("spine", 0.8)):
        bone = skeleton.data.edit_bones.new(name)
        bone.head, bone.tail, bone.parent = (0, 0, low), (0, 0, low + 0.8), parent
        parent = bone
    bpy.ops.object.mode_set(mode="OBJECT")
    body = add("figure", column("figure", 0.2, 0.1, (0.01, 0.8, 1.6), material("skin", (0.1, 0.2, 0.7), 1)))
    body.parent = skeleton
    body.modifiers.new("skin", "ARMATURE").object = skeleton
    for name, own in (("hips", [0, 1, 2, 3]), ("spine", [8, 9, 10, 11])):
        group = body.vertex_groups.new(name=name)
        group.add(own, 1, "REPLACE")
        group.add([4, 5, 6, 7], 0.5, "REPLACE")
    spine = skeleton.pose.bones["spine"]
    spine.rotation_mode = "XYZ"
    for frame, angle in ((1, 0), (25, 1)):
        spine.rotation_euler = (angle, 0, angle / 2)
        spine.keyframe_insert("rotation_euler", frame=frame)
    skeleton.animation_data.action.name = "bow"


def build():
    add("shell", column("shell", 4, 3, (0, 2.7), material("plaster", (0.5, 0.5, 0.5), 1)))
    wedge = mesh("wedge", [(0, 0, 0.1), (1, 0, 0.1), (0, 0.5, 0.1), (0, 0, 0.9)],
                 [(0, 2, 1), (0, 1, 3), (0, 3, 2), (1, 2, 3)], material("rust", (0.6, 0.1, 0.02), 1))
    add("wedge", wedge, (-1.5, 2, 0))
    add("mirrored", wedge, (-1.7, 2, 0)).scale = (-1, 1, 1.5)
    turntable = add("turntable", None, (0, 1, 0))
    turntable.rotation_euler = (0, 0, math.radians(30))
    add("instance", wedge, (0.2, 0.3, 0)).parent = turntable
    add_picture()
    add_figure()
    lamp = bpy.data.lights.new("lamp", "POINT")
    lamp.energy, lamp.color = 20, (1, 0.5, 0.25)
    add("lamp", lamp, (1, -0.5, 2.2))

    bpy.context.scene.frame_end = 25
    bpy.context.scene.frame_set(1)
    for lit, name in ((False, "room"), (True, "lit")):
        for other in bpy.data.objects:
            other.select_set(lit or other.type != "LIGHT")
        bpy.ops.export_scene.gltf(filepath=path(name + ".glb"), use_selection=True, export_lights=True)
        bpy.ops.export_scene.fbx(filepath=path(name + ".fbx"), use_selection=True, path_mode="COPY",
                                 embed_textures=True)
        bpy.context.scene.frame_set(1)
    bpy.ops.export_scene.gltf(filepath=path("room.gltf"), export_format="GLTF_SEPARATE")
    bpy.context.scene.frame_set(1)
    bpy.ops.wm.obj_export(filepath=path("room.obj"), path_mode="RELATIVE")
    bpy.ops.export_mesh.ply(filepath=path("room.ply"))
    bpy.ops.export_mesh.stl(filepath=path("room.stl"))


def corners_by_object():
    graph = bpy.context.evaluated_depsgraph_get()
    return {each.name: [y_up(each.matrix_world @ corner.co)
                        for corner in each.evaluated_get(graph).data.vertices]
            for each in bpy.data.objects if each.type == "MESH"}


def looks_of(paint):
    color = paint.node_tree.nodes["Principled BSDF"].inputs["Base Color"]
    return "texture" if color.links else list(color.default_value)[:3]


bpy.ops.wm.read_factory_settings(use_empty=True)
if task == "build":
    build()
else:
    bpy.ops.import_scene.gltf(filepath=path("out.glb"))
seen = {"objects": corners_by_object(),
        "materials": {paint.name: looks_of(paint) for paint in bpy.data.materials},
        "lights": [y_up(each.location) for each in bpy.data.objects if each.type == "LIGHT"]}
bpy.context.scene.frame_set(25)
seen["bowed"] = corners_by_object().get("figure")
with open(path("seen.json"), "w") as file:
    json.dump(seen, file)
