# The Gooch reference scene in the built-in style, with its tones taken from an image.
version: 1
models:
  - source: ../models/aeroplane.glb
    rotation: [20, 50, 0]
camera:
  position: [0, 0, 40]
  target: [0, 0, 0]
  fov: 45
  near: 0.1
  far: 1000
size: 1280x720
background: [1, 0.8, 0.2]
style: gooch
parameters:
  lightPosition: { bind: camera.position }
  palette: { texture: palette.png }
