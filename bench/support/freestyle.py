"""blender -b --factory-startup -P freestyle.py -- model.stl picture.png: an isometric picture with Freestyle's lines."""

import sys

import bpy
from mathutils import Vector

model, output = sys.argv[sys.argv.index("--") + 1 :]
scene = bpy.context.scene
bpy.data.objects.remove(bpy.data.objects["Cube"])
bpy.ops.import_mesh.stl(filepath=model)
part = bpy.context.selected_objects[0]

corners = [Vector(corner) for corner in part.bound_box]
size = (corners[6] - corners[0]).length
towards_eye = Vector((1, -1, 1)).normalized()
camera = scene.camera
camera.location = (corners[0] + corners[6]) / 2 + towards_eye * size
camera.rotation_euler = towards_eye.to_track_quat("Z", "Y").to_euler()
camera.data.type = "ORTHO"
camera.data.ortho_scale = size * 1.4
camera.data.clip_end = size * 2

scene.render.engine = "CYCLES"
scene.cycles.samples = 1
scene.cycles.use_denoising = False
scene.render.use_freestyle = True
scene.render.resolution_x, scene.render.resolution_y = 1920, 1080
scene.render.filepath = output
bpy.ops.render.render(write_still=True)
