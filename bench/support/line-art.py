"""blender -b --factory-startup -P line-art.py -- folder model.stl…: an isometric SVG of each model, by Line Art."""

import math
import sys
from pathlib import Path

import bpy
from mathutils import Vector

WIDTH, HEIGHT = 1600, 1200

folder, *models = sys.argv[sys.argv.index("--") + 1 :]
scene = bpy.context.scene
bpy.data.objects.remove(bpy.data.objects["Cube"])


def draw(model, output):
    # The quicker of Blender's two STL readers.
    bpy.ops.wm.stl_import(filepath=model)
    part = bpy.context.selected_objects[0]

    corners = [Vector(corner) for corner in part.bound_box]
    size = (corners[6] - corners[0]).length
    towards_eye = Vector((1, -1, 1)).normalized()
    camera = scene.camera
    camera.location = (corners[0] + corners[6]) / 2 + towards_eye * size
    camera.rotation_euler = towards_eye.to_track_quat("Z", "Y").to_euler()
    camera.data.type = "ORTHO"
    camera.data.ortho_scale = size * WIDTH / HEIGHT
    camera.data.clip_start, camera.data.clip_end = size / 4, size * 2
    scene.render.resolution_x, scene.render.resolution_y = WIDTH, HEIGHT

    # Made without operators, each of which would work the lines out again.
    pencil = bpy.data.objects.new("Lines", bpy.data.grease_pencils.new("Lines"))
    pencil.data.layers.new("Lines").frames.new(scene.frame_current)
    ink = bpy.data.materials.new("Ink")
    bpy.data.materials.create_gpencil_data(ink)
    pencil.data.materials.append(ink)
    lines = pencil.grease_pencil_modifiers.new("Line Art", "GP_LINEART")
    lines.source_type = "SCENE"
    lines.target_layer = "Lines"
    lines.target_material = ink
    lines.use_intersection = True
    lines.crease_threshold = math.radians(150)
    scene.collection.objects.link(pencil)

    strokes = pencil.evaluated_get(bpy.context.evaluated_depsgraph_get()).data.layers[0].frames[0].strokes
    if not strokes:
        raise RuntimeError("Line Art drew nothing")
    view = camera.matrix_world.inverted()
    scale = WIDTH / camera.data.ortho_scale
    with open(output, "w") as svg:
        svg.write(f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{-WIDTH / 2} {-HEIGHT / 2} {WIDTH} {HEIGHT}" fill="none" stroke="#000">')
        for stroke in strokes:
            points = (view @ point.co * scale for point in stroke.points)
            svg.write('<polyline points="' + " ".join(f"{point.x:.2f},{-point.y:.2f}" for point in points) + '"/>\n')
        svg.write("</svg>")

    # The lines go first, or they would be worked out again when the next model is read.
    bpy.data.objects.remove(pencil)
    bpy.data.meshes.remove(part.data)


for model in models:
    draw(model, Path(folder, Path(model).stem + ".svg"))
