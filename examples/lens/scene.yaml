# Try `distortion: haze` too, with --duration 2 -o haze.gif.
version: 1
models:
  - source: ../models/aeroplane.glb
  # This ball is not drawn, but bends the picture behind it.
  - source: ball.glb
    position: [9.2, 13.5, 5.8]
    scale: 4.5
    distortion: { type: lens, strength: 2 }
  # A ghost around it shows where it is.
  - source: ball.glb
    position: [9.2, 13.5, 5.8]
    scale: 4.6
    color: lightblue
    parts:
      Ball: { ghost: true }
