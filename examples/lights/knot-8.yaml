# A torus knot of 32,000 vertices under 8 moving lights. Written by `npm run samples`.
version: 1
models:
  - source: knot.glb
camera: { position: [0, 0, 52], target: [0, 0, 0], fov: 45 }
size: 1280x720
style: lit
lighting: deferred # or standard
showLights: true
lights:
  - color: "#ff5959"
    radius: 20
    path: { center: [0, 0, 0.25], axis: [-0.3, 0.02, 1], radius: 19.82, period: 6, phase: 0 }
  - color: "#59ffa2"
    radius: 20
    path: { center: [0, 0, 3.36], axis: [0.28, -0.13, 1], radius: 15.85, period: -6, phase: 0.618 }
  - color: "#cf59ff"
    radius: 20
    path: { center: [0, 0, 5.5], axis: [0.13, -0.04, 1], radius: 19.95, period: 12, phase: 0.236 }
  - color: "#fff259"
    radius: 20
    path: { center: [0, 0, 7.24], axis: [-0.03, -0.01, 1], radius: 8.33, period: -12, phase: 0.854 }
  - color: "#59edff"
    radius: 20
    path: { center: [0, 0, 8.75], axis: [-0.06, -0.15, 1], radius: 8.68, period: 6, phase: 0.472 }
  - color: "#ff59c9"
    radius: 20
    path: { center: [0, 0, 10.1], axis: [-0.01, -0.26, 1], radius: 12.94, period: -6, phase: 0.09 }
  - color: "#9aff59"
    radius: 20
    path: { center: [0, 0, 11.32], axis: [0.16, -0.13, 1], radius: 9.45, period: 12, phase: 0.708 }
  - color: "#6859ff"
    radius: 20
    path: { center: [0, 0, 12.46], axis: [-0.27, -0.04, 1], radius: 15.58, period: -12, phase: 0.326 }
