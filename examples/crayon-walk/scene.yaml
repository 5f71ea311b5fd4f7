# The game's character alone. Draw it to a .gif, .webm or .mp4 to see it walk.
version: 1
models:
  - source: ../models/bear.glb
camera:
  view: "35:12"
style: crayon
clip: Walk
size: 900x900
