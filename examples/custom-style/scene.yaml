version: 1
models:
  - source: ../models/aeroplane.glb
style: halftone.yaml
