# Drawn once in each style. Each picture beside this file is what its style should give.
version: 1
models:
  - source: ../../examples/models/bear.glb
camera:
  view: "35:12"
time: 0.2
size: 300x400
