# The Gooch reference scene, shaded by a vertex and a fragment shader of its own.
version: 1
models:
  - source: ../models/aeroplane.glb
    rotation: [20, 50, 0]
    material: toy
camera:
  position: [0, 0, 40]
  target: [0, 0, 0]
  fov: 45
  near: 0.1
  far: 1000
size: 1280x720
background: [1, 0.8, 0.2]
parameters:
  lineWidth: 0
materials:
  toy:
    effect: gooch
    parameters:
      surfaceColor: [0.9, 0.9, 0.9]
effects:
  gooch:
    parameters:
      warmColor: [0.8, 0.3, 0]
      coolColor: [0, 0.3, 0.2]
    techniques:
      - parameters:
          lightPosition: { bind: camera.position }
        passes:
          - vertex: gooch.vert
            fragment: gooch.frag
            parameters:
              eyePosition: { bind: camera.position }
