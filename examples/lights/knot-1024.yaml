# A torus knot of 32,000 vertices under 1,024 moving lights. Written by `npm run samples`.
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
    radius: 3.97
    path: { center: [0, 0, -3.62], axis: [-0.3, 0.02, 1], radius: 19.82, period: 6, phase: 0 }
  - color: "#59ffa2"
    radius: 3.97
    path: { center: [0, 0, -3.35], axis: [0.28, -0.13, 1], radius: 15.85, period: -6, phase: 0.618 }
  - color: "#cf59ff"
    radius: 3.97
    path: { center: [0, 0, -3.16], axis: [0.13, -0.04, 1], radius: 19.95, period: 12, phase: 0.236 }
  - color: "#fff259"
    radius: 3.97
    path: { center: [0, 0, -3.01], axis: [-0.03, -0.01, 1], radius: 8.33, period: -12, phase: 0.854 }
  - color: "#59edff"
    radius: 3.97
    path: { center: [0, 0, -2.87], axis: [-0.06, -0.15, 1], radius: 8.68, period: 6, phase: 0.472 }
  - color: "#ff59c9"
    radius: 3.97
    path: { center: [0, 0, -2.75], axis: [-0.01, -0.26, 1], radius: 12.94, period: -6, phase: 0.09 }
  - color: "#9aff59"
    radius: 3.97
    path: { center: [0, 0, -2.65], axis: [0.16, -0.13, 1], radius: 9.45, period: 12, phase: 0.708 }
  - color: "#6859ff"
    radius: 3.97
    path: { center: [0, 0, -2.55], axis: [-0.27, -0.04, 1], radius: 15.58, period: -12, phase: 0.326 }
  - color: "#ffaa59"
    radius: 3.97
    path: { center: [0, 0, -2.45], axis: [0.18, -0.12, 1], radius: 9.74, period: 6, phase: 0.944 }
  - color: "#59ffd5"
    radius: 3.97
    path: { center: [0, 0, -2.36], axis: [0.09, 0.03, 1], radius: 17.53, period: -6, phase: 0.562 }
  - color: "#f759ff"
    radius: 3.97
    path: { center: [0, 0, -2.28], axis: [-0.18, 0.13, 1], radius: 13.8, period: 12, phase: 0.18 }
  - color: "#e8ff59"
    radius: 3.97
    path: { center: [0, 0, -2.2], axis: [0.16, 0.3, 1], radius: 10.39, period: -12, phase: 0.798 }
  - color: "#59c3ff"
    radius: 3.97
    path: { center: [0, 0, -2.12], axis: [0.15, -0.21, 1], radius: 11.84, period: 6, phase: 0.416 }
  - color: "#ff5991"
    radius: 3.97
    path: { center: [0, 0, -2.05], axis: [-0.05, -0.15, 1], radius: 8.63, period: -6, phase: 0.034 }
  - color: "#59ff75"
    radius: 3.97
    path: { center: [0, 0, -1.98], axis: [0.14, 0.05, 1], radius: 8.05, period: 12, phase: 0.652 }
  - color: "#b159ff"
    radius: 3.97
    path: { center: [0, 0, -1.91], axis: [-0.14, -0.27, 1], radius: 15.97, period: -12, phase: 0.27 }
  - color: "#ffdb59"
    radius: 3.97
    path: { center: [0, 0, -1.84], axis: [0.22, -0.16, 1], radius: 19.9, period: 6, phase: 0.888 }
  - color: "#59fffb"
    radius: 3.97
    path: { center: [0, 0, -1.78], axis: [0.13, -0.06, 1], radius: 11.49, period: -6, phase: 0.506 }
  - color: "#ff59e3"
    radius: 3.97
    path: { center: [0, 0, -1.72], axis: [0.11, 0.27, 1], radius: 19.25, period: 12, phase: 0.124 }
  - color: "#bdff59"
    radius: 3.97
    path: { center: [0, 0, -1.65], axis: [0.12, 0.25, 1], radius: 18.34, period: -12, phase: 0.742 }
  - color: "#5987ff"
    radius: 3.97
    path: { center: [0, 0, -1.59], axis: [0.26, -0.23, 1], radius: 5.58, period: 6, phase: 0.36 }
  - color: "#ff8159"
    radius: 3.97
    path: { center: [0, 0, -1.54], axis: [0.22, -0.12, 1], radius: 18.83, period: -6, phase: 0.978 }
  - color: "#59ffb8"
    radius: 3.97
    path: { center: [0, 0, -1.48], axis: [0.01, 0.26, 1], radius: 16.93, period: 12, phase: 0.596 }
  - color: "#e059ff"
    radius: 3.97
    path: { center: [0, 0, -1.42], axis: [-0.2, 0.11, 1], radius: 19.5, period: -12, phase: 0.214 }
  - color: "#feff59"
    radius: 3.97
    path: { center: [0, 0, -1.37], axis: [-0.22, 0.29, 1], radius: 8.87, period: 6, phase: 0.832 }
  - color: "#59deff"
    radius: 3.97
    path: { center: [0, 0, -1.32], axis: [-0.07, -0.23, 1], radius: 13.04, period: -6, phase: 0.45 }
  - color: "#ff59b6"
    radius: 3.97
    path: { center: [0, 0, -1.27], axis: [-0.11, 0.09, 1], radius: 14.54, period: 12, phase: 0.068 }
  - color: "#7dff59"
    radius: 3.97
    path: { center: [0, 0, -1.21], axis: [0.02, -0.25, 1], radius: 18.06, period: -12, phase: 0.686 }
  - color: "#8b59ff"
    radius: 3.97
    path: { center: [0, 0, -1.16], axis: [0.21, -0.14, 1], radius: 8.89, period: 6, phase: 0.304 }
  - color: "#ffbf59"
    radius: 3.97
    path: { center: [0, 0, -1.11], axis: [-0.12, 0.24, 1], radius: 11.28, period: -6, phase: 0.922 }
  - color: "#59ffe5"
    radius: 3.97
    path: { center: [0, 0, -1.07], axis: [-0.21, 0.09, 1], radius: 15.06, period: 12, phase: 0.54 }
  - color: "#ff59fa"
    radius: 3.97
    path: { center: [0, 0, -1.02], axis: [-0.11, -0.23, 1], radius: 8.38, period: -12, phase: 0.158 }
  - color: "#d9ff59"
    radius: 3.97
    path: { center: [0, 0, -0.97], axis: [-0.26, -0.12, 1], radius: 16.6, period: 6, phase: 0.776 }
  - color: "#59afff"
    radius: 3.97
    path: { center: [0, 0, -0.93], axis: [0.09, -0.23, 1], radius: 14.53, period: -6, phase: 0.394 }
  - color: "#ff5971"
    radius: 3.97
    path: { center: [0, 0, -0.88], axis: [0.01, -0.17, 1], radius: 17.89, period: 12, phase: 0.012 }
  - color: "#59ff94"
    radius: 3.97
    path: { center: [0, 0, -0.83], axis: [-0.15, 0.29, 1], radius: 19.55, period: -12, phase: 0.63 }
  - color: "#c559ff"
    radius: 3.97
    path: { center: [0, 0, -0.79], axis: [0.22, -0.3, 1], radius: 9.29, period: 6, phase: 0.248 }
  - color: "#ffea59"
    radius: 3.97
    path: { center: [0, 0, -0.75], axis: [-0.28, 0.29, 1], radius: 11.94, period: -6, phase: 0.866 }
  - color: "#59f5ff"
    radius: 3.97
    path: { center: [0, 0, -0.7], axis: [0.13, 0.22, 1], radius: 7.21, period: 12, phase: 0.484 }
  - color: "#ff59d3"
    radius: 3.97
    path: { center: [0, 0, -0.66], axis: [-0.15, 0.22, 1], radius: 17.93, period: -12, phase: 0.102 }
  - color: "#a7ff59"
    radius: 3.97
    path: { center: [0, 0, -0.62], axis: [0.18, -0.17, 1], radius: 7.28, period: 6, phase: 0.72 }
  - color: "#5963ff"
    radius: 3.97
    path: { center: [0, 0, -0.58], axis: [-0.21, -0.05, 1], radius: 14.98, period: -6, phase: 0.338 }
  - color: "#ff9d59"
    radius: 3.97
    path: { center: [0, 0, -0.54], axis: [-0.13, 0.23, 1], radius: 11.66, period: 12, phase: 0.956 }
  - color: "#59ffcb"
    radius: 3.97
    path: { center: [0, 0, -0.5], axis: [0.25, 0.22, 1], radius: 16.1, period: -12, phase: 0.574 }
  - color: "#ef59ff"
    radius: 3.97
    path: { center: [0, 0, -0.46], axis: [0.1, -0.16, 1], radius: 12.78, period: 6, phase: 0.192 }
  - color: "#f0ff59"
    radius: 3.97
    path: { center: [0, 0, -0.42], axis: [-0.12, -0.18, 1], radius: 10.85, period: -6, phase: 0.81 }
  - color: "#59cdff"
    radius: 3.97
    path: { center: [0, 0, -0.38], axis: [0.26, 0.28, 1], radius: 8.8, period: 12, phase: 0.428 }
  - color: "#ff599f"
    radius: 3.97
    path: { center: [0, 0, -0.34], axis: [-0.1, -0.25, 1], radius: 5.48, period: -12, phase: 0.046 }
  - color: "#59ff5f"
    radius: 3.97
    path: { center: [0, 0, -0.3], axis: [0.17, -0.07, 1], radius: 10.47, period: 6, phase: 0.664 }
  - color: "#a559ff"
    radius: 3.97
    path: { center: [0, 0, -0.26], axis: [-0.21, 0.19, 1], radius: 11.59, period: -6, phase: 0.282 }
  - color: "#ffd159"
    radius: 3.97
    path: { center: [0, 0, -0.22], axis: [0.24, 0.02, 1], radius: 13.43, period: 12, phase: 0.9 }
  - color: "#59fff4"
    radius: 3.97
    path: { center: [0, 0, -0.19], axis: [0.11, -0.09, 1], radius: 10.5, period: -12, phase: 0.518 }
  - color: "#ff59eb"
    radius: 3.97
    path: { center: [0, 0, -0.15], axis: [0.02, 0.16, 1], radius: 17.92, period: 6, phase: 0.136 }
  - color: "#c7ff59"
    radius: 3.97
    path: { center: [0, 0, -0.11], axis: [-0.27, -0.17, 1], radius: 16.08, period: -6, phase: 0.754 }
  - color: "#5997ff"
    radius: 3.97
    path: { center: [0, 0, -0.08], axis: [0.09, -0.28, 1], radius: 11.89, period: 12, phase: 0.372 }
  - color: "#ff6d59"
    radius: 3.97
    path: { center: [0, 0, -0.04], axis: [-0.04, 0.22, 1], radius: 16.28, period: -12, phase: 0.99 }
  - color: "#59ffad"
    radius: 3.97
    path: { center: [0, 0, -0.01], axis: [-0.08, -0.09, 1], radius: 15.71, period: 6, phase: 0.608 }
  - color: "#d759ff"
    radius: 3.97
    path: { center: [0, 0, 0.03], axis: [-0.29, 0.25, 1], radius: 14.95, period: -6, phase: 0.226 }
  - color: "#fff859"
    radius: 3.97
    path: { center: [0, 0, 0.06], axis: [0.04, 0.09, 1], radius: 7.99, period: 12, phase: 0.844 }
  - color: "#59e6ff"
    radius: 3.97
    path: { center: [0, 0, 0.1], axis: [-0.26, 0.19, 1], radius: 8.39, period: -12, phase: 0.462 }
  - color: "#ff59c1"
    radius: 3.97
    path: { center: [0, 0, 0.13], axis: [0.13, -0.13, 1], radius: 16.2, period: 6, phase: 0.08 }
  - color: "#8eff59"
    radius: 3.97
    path: { center: [0, 0, 0.17], axis: [-0.12, 0.03, 1], radius: 19.27, period: -6, phase: 0.698 }
  - color: "#7a59ff"
    radius: 3.97
    path: { center: [0, 0, 0.2], axis: [-0.26, -0.23, 1], radius: 9.09, period: 12, phase: 0.316 }
  - color: "#ffb459"
    radius: 3.97
    path: { center: [0, 0, 0.23], axis: [0.11, -0.27, 1], radius: 14.79, period: -12, phase: 0.934 }
  - color: "#59ffdc"
    radius: 3.97
    path: { center: [0, 0, 0.27], axis: [-0.07, 0.17, 1], radius: 10.82, period: 6, phase: 0.552 }
  - color: "#fd59ff"
    radius: 3.97
    path: { center: [0, 0, 0.3], axis: [-0.25, 0.3, 1], radius: 19.78, period: -6, phase: 0.17 }
  - color: "#e1ff59"
    radius: 3.97
    path: { center: [0, 0, 0.33], axis: [-0.29, 0.22, 1], radius: 7.69, period: 12, phase: 0.788 }
  - color: "#59baff"
    radius: 3.97
    path: { center: [0, 0, 0.36], axis: [-0.07, 0.06, 1], radius: 14.74, period: -12, phase: 0.406 }
  - color: "#ff5984"
    radius: 3.97
    path: { center: [0, 0, 0.4], axis: [-0.07, 0.13, 1], radius: 8.22, period: 6, phase: 0.024 }
  - color: "#59ff85"
    radius: 3.97
    path: { center: [0, 0, 0.43], axis: [-0.13, 0.28, 1], radius: 15.93, period: -6, phase: 0.642 }
  - color: "#bb59ff"
    radius: 3.97
    path: { center: [0, 0, 0.46], axis: [0.02, -0.27, 1], radius: 8.88, period: 12, phase: 0.26 }
  - color: "#ffe259"
    radius: 3.97
    path: { center: [0, 0, 0.49], axis: [0.07, -0.16, 1], radius: 8.7, period: -12, phase: 0.878 }
  - color: "#59fdff"
    radius: 3.97
    path: { center: [0, 0, 0.52], axis: [0.08, 0.07, 1], radius: 4.84, period: 6, phase: 0.496 }
  - color: "#ff59dc"
    radius: 3.97
    path: { center: [0, 0, 0.55], axis: [-0.26, -0.28, 1], radius: 13.05, period: -6, phase: 0.114 }
  - color: "#b3ff59"
    radius: 3.97
    path: { center: [0, 0, 0.59], axis: [0.11, 0.09, 1], radius: 17.96, period: 12, phase: 0.732 }
  - color: "#5979ff"
    radius: 3.97
    path: { center: [0, 0, 0.62], axis: [0.09, 0.1, 1], radius: 19.6, period: -12, phase: 0.35 }
  - color: "#ff8f59"
    radius: 3.97
    path: { center: [0, 0, 0.65], axis: [-0.29, 0.22, 1], radius: 19.21, period: 6, phase: 0.968 }
  - color: "#59ffc1"
    radius: 3.97
    path: { center: [0, 0, 0.68], axis: [-0.28, 0.19, 1], radius: 14.96, period: -6, phase: 0.586 }
  - color: "#e759ff"
    radius: 3.97
    path: { center: [0, 0, 0.71], axis: [0.04, -0.08, 1], radius: 7.56, period: 12, phase: 0.204 }
  - color: "#f8ff59"
    radius: 3.97
    path: { center: [0, 0, 0.74], axis: [-0.25, 0.11, 1], radius: 12.66, period: -12, phase: 0.822 }
  - color: "#59d7ff"
    radius: 3.97
    path: { center: [0, 0, 0.77], axis: [-0.29, 0, 1], radius: 15.08, period: 6, phase: 0.44 }
  - color: "#ff59ac"
    radius: 3.97
    path: { center: [0, 0, 0.8], axis: [0.11, 0.22, 1], radius: 14.38, period: -6, phase: 0.058 }
  - color: "#6cff59"
    radius: 3.97
    path: { center: [0, 0, 0.83], axis: [0.16, -0.26, 1], radius: 13.01, period: 12, phase: 0.676 }
  - color: "#9859ff"
    radius: 3.97
    path: { center: [0, 0, 0.85], axis: [0.14, -0.18, 1], radius: 18.76, period: -12, phase: 0.294 }
  - color: "#ffc859"
    radius: 3.97
    path: { center: [0, 0, 0.88], axis: [0.17, -0.24, 1], radius: 9.3, period: 6, phase: 0.912 }
  - color: "#59ffec"
    radius: 3.97
    path: { center: [0, 0, 0.91], axis: [0.12, -0.28, 1], radius: 18, period: -6, phase: 0.53 }
  - color: "#ff59f3"
    radius: 3.97
    path: { center: [0, 0, 0.94], axis: [0.27, -0.1, 1], radius: 19.12, period: 12, phase: 0.148 }
  - color: "#d1ff59"
    radius: 3.97
    path: { center: [0, 0, 0.97], axis: [0.21, 0.08, 1], radius: 13.99, period: -12, phase: 0.766 }
  - color: "#59a4ff"
    radius: 3.97
    path: { center: [0, 0, 1], axis: [0.06, -0.04, 1], radius: 9.73, period: 6, phase: 0.384 }
  - color: "#ff595e"
    radius: 3.97
    path: { center: [0, 0, 1.03], axis: [-0.21, 0.26, 1], radius: 16.25, period: -6, phase: 0.002 }
  - color: "#59ffa0"
    radius: 3.97
    path: { center: [0, 0, 1.05], axis: [-0.27, 0.06, 1], radius: 15.59, period: 12, phase: 0.62 }
  - color: "#ce59ff"
    radius: 3.97
    path: { center: [0, 0, 1.08], axis: [-0.21, -0.21, 1], radius: 19.56, period: -12, phase: 0.238 }
  - color: "#fff159"
    radius: 3.97
    path: { center: [0, 0, 1.11], axis: [-0.14, -0.29, 1], radius: 14.35, period: 6, phase: 0.856 }
  - color: "#59efff"
    radius: 3.97
    path: { center: [0, 0, 1.14], axis: [-0.1, 0.29, 1], radius: 16.07, period: -6, phase: 0.474 }
  - color: "#ff59cb"
    radius: 3.97
    path: { center: [0, 0, 1.16], axis: [-0.01, -0.3, 1], radius: 16.1, period: 12, phase: 0.092 }
  - color: "#9cff59"
    radius: 3.97
    path: { center: [0, 0, 1.19], axis: [-0.28, 0.17, 1], radius: 19.74, period: -12, phase: 0.71 }
  - color: "#6559ff"
    radius: 3.97
    path: { center: [0, 0, 1.22], axis: [-0.19, 0.09, 1], radius: 18.87, period: 6, phase: 0.328 }
  - color: "#ffa859"
    radius: 3.97
    path: { center: [0, 0, 1.25], axis: [0.05, 0.05, 1], radius: 13.1, period: -6, phase: 0.946 }
  - color: "#59ffd3"
    radius: 3.97
    path: { center: [0, 0, 1.27], axis: [0.07, 0.04, 1], radius: 17.81, period: 12, phase: 0.564 }
  - color: "#f559ff"
    radius: 3.97
    path: { center: [0, 0, 1.3], axis: [0.22, -0.06, 1], radius: 17.54, period: -12, phase: 0.182 }
  - color: "#eaff59"
    radius: 3.97
    path: { center: [0, 0, 1.33], axis: [0.13, -0.15, 1], radius: 8.79, period: 6, phase: 0.8 }
  - color: "#59c5ff"
    radius: 3.97
    path: { center: [0, 0, 1.35], axis: [0.24, -0.07, 1], radius: 19.55, period: -6, phase: 0.418 }
  - color: "#ff5994"
    radius: 3.97
    path: { center: [0, 0, 1.38], axis: [0, 0.09, 1], radius: 13.46, period: 12, phase: 0.036 }
  - color: "#59ff72"
    radius: 3.97
    path: { center: [0, 0, 1.4], axis: [-0.23, 0.16, 1], radius: 16.03, period: -12, phase: 0.654 }
  - color: "#af59ff"
    radius: 3.97
    path: { center: [0, 0, 1.43], axis: [0.16, -0.23, 1], radius: 4.33, period: 6, phase: 0.272 }
  - color: "#ffd959"
    radius: 3.97
    path: { center: [0, 0, 1.46], axis: [0.17, 0.17, 1], radius: 10.05, period: -6, phase: 0.89 }
  - color: "#59fffa"
    radius: 3.97
    path: { center: [0, 0, 1.48], axis: [-0.11, 0.15, 1], radius: 5.39, period: 12, phase: 0.508 }
  - color: "#ff59e5"
    radius: 3.97
    path: { center: [0, 0, 1.51], axis: [-0.16, -0.27, 1], radius: 11.55, period: -12, phase: 0.126 }
  - color: "#beff59"
    radius: 3.97
    path: { center: [0, 0, 1.53], axis: [0.26, -0.11, 1], radius: 13.14, period: 6, phase: 0.744 }
  - color: "#598aff"
    radius: 3.97
    path: { center: [0, 0, 1.56], axis: [0.1, -0.21, 1], radius: 16.23, period: -6, phase: 0.362 }
  - color: "#ff7e59"
    radius: 3.97
    path: { center: [0, 0, 1.58], axis: [0.18, 0.1, 1], radius: 14.02, period: 12, phase: 0.98 }
  - color: "#59ffb7"
    radius: 3.97
    path: { center: [0, 0, 1.61], axis: [-0.24, -0.05, 1], radius: 19.17, period: -12, phase: 0.598 }
  - color: "#de59ff"
    radius: 3.97
    path: { center: [0, 0, 1.63], axis: [-0.02, 0.25, 1], radius: 19.97, period: 6, phase: 0.216 }
  - color: "#ffff59"
    radius: 3.97
    path: { center: [0, 0, 1.66], axis: [0.06, -0.18, 1], radius: 16.16, period: -6, phase: 0.834 }
  - color: "#59dfff"
    radius: 3.97
    path: { center: [0, 0, 1.68], axis: [0.07, 0.06, 1], radius: 19.1, period: 12, phase: 0.452 }
  - color: "#ff59b8"
    radius: 3.97
    path: { center: [0, 0, 1.71], axis: [-0.08, 0.25, 1], radius: 5.87, period: -12, phase: 0.07 }
  - color: "#80ff59"
    radius: 3.97
    path: { center: [0, 0, 1.73], axis: [-0.03, -0.15, 1], radius: 4.61, period: 6, phase: 0.688 }
  - color: "#8859ff"
    radius: 3.97
    path: { center: [0, 0, 1.76], axis: [0, -0.02, 1], radius: 17.93, period: -6, phase: 0.306 }
  - color: "#ffbd59"
    radius: 3.97
    path: { center: [0, 0, 1.78], axis: [-0.12, 0.19, 1], radius: 19.08, period: 12, phase: 0.924 }
  - color: "#59ffe4"
    radius: 3.97
    path: { center: [0, 0, 1.81], axis: [-0.05, -0.19, 1], radius: 15.13, period: -12, phase: 0.542 }
  - color: "#ff59fb"
    radius: 3.97
    path: { center: [0, 0, 1.83], axis: [0.02, -0.08, 1], radius: 19.63, period: 6, phase: 0.16 }
  - color: "#daff59"
    radius: 3.97
    path: { center: [0, 0, 1.86], axis: [0.09, 0.01, 1], radius: 14.21, period: -6, phase: 0.778 }
  - color: "#59b1ff"
    radius: 3.97
    path: { center: [0, 0, 1.88], axis: [-0.28, -0.06, 1], radius: 9.52, period: 12, phase: 0.396 }
  - color: "#ff5974"
    radius: 3.97
    path: { center: [0, 0, 1.9], axis: [0.03, -0.28, 1], radius: 15.17, period: -12, phase: 0.014 }
  - color: "#59ff92"
    radius: 3.97
    path: { center: [0, 0, 1.93], axis: [-0.1, 0.04, 1], radius: 10.16, period: 6, phase: 0.632 }
  - color: "#c459ff"
    radius: 3.97
    path: { center: [0, 0, 1.95], axis: [-0.22, -0.14, 1], radius: 11.56, period: -6, phase: 0.25 }
  - color: "#ffe959"
    radius: 3.97
    path: { center: [0, 0, 1.98], axis: [-0.13, 0.08, 1], radius: 15.52, period: 12, phase: 0.868 }
  - color: "#59f6ff"
    radius: 3.97
    path: { center: [0, 0, 2], axis: [-0.25, -0.07, 1], radius: 9.02, period: -12, phase: 0.486 }
  - color: "#ff59d4"
    radius: 3.97
    path: { center: [0, 0, 2.02], axis: [0.17, 0.02, 1], radius: 9.73, period: 6, phase: 0.104 }
  - color: "#a9ff59"
    radius: 3.97
    path: { center: [0, 0, 2.05], axis: [-0.01, -0.3, 1], radius: 8.48, period: -6, phase: 0.722 }
  - color: "#5967ff"
    radius: 3.97
    path: { center: [0, 0, 2.07], axis: [-0.09, 0.05, 1], radius: 19.8, period: 12, phase: 0.34 }
  - color: "#ff9b59"
    radius: 3.97
    path: { center: [0, 0, 2.09], axis: [-0.07, 0.07, 1], radius: 14.66, period: -12, phase: 0.958 }
  - color: "#59ffca"
    radius: 3.97
    path: { center: [0, 0, 2.12], axis: [-0.06, -0.06, 1], radius: 6.49, period: 6, phase: 0.576 }
  - color: "#ee59ff"
    radius: 3.97
    path: { center: [0, 0, 2.14], axis: [0.06, 0.09, 1], radius: 14.43, period: -6, phase: 0.194 }
  - color: "#f2ff59"
    radius: 3.97
    path: { center: [0, 0, 2.16], axis: [-0.28, -0.11, 1], radius: 6.93, period: 12, phase: 0.812 }
  - color: "#59cfff"
    radius: 3.97
    path: { center: [0, 0, 2.18], axis: [0.08, 0.29, 1], radius: 19.19, period: -12, phase: 0.43 }
  - color: "#ff59a2"
    radius: 3.97
    path: { center: [0, 0, 2.21], axis: [-0.01, 0.18, 1], radius: 14.33, period: 6, phase: 0.048 }
  - color: "#59ff5b"
    radius: 3.97
    path: { center: [0, 0, 2.23], axis: [-0.29, -0.14, 1], radius: 19.3, period: -6, phase: 0.666 }
  - color: "#a359ff"
    radius: 3.97
    path: { center: [0, 0, 2.25], axis: [-0.27, -0.09, 1], radius: 18.39, period: 12, phase: 0.284 }
  - color: "#ffd059"
    radius: 3.97
    path: { center: [0, 0, 2.27], axis: [0.22, -0.06, 1], radius: 17.49, period: -12, phase: 0.902 }
  - color: "#59fff2"
    radius: 3.97
    path: { center: [0, 0, 2.3], axis: [0.19, 0.07, 1], radius: 9.22, period: 6, phase: 0.52 }
  - color: "#ff59ed"
    radius: 3.97
    path: { center: [0, 0, 2.32], axis: [-0.26, -0.19, 1], radius: 16, period: -6, phase: 0.138 }
  - color: "#c9ff59"
    radius: 3.97
    path: { center: [0, 0, 2.34], axis: [-0.01, 0.01, 1], radius: 13.79, period: 12, phase: 0.756 }
  - color: "#5999ff"
    radius: 3.97
    path: { center: [0, 0, 2.36], axis: [-0.1, 0.08, 1], radius: 17.71, period: -12, phase: 0.374 }
  - color: "#ff6a59"
    radius: 3.97
    path: { center: [0, 0, 2.39], axis: [0.19, -0.25, 1], radius: 18.78, period: 6, phase: 0.992 }
  - color: "#59ffab"
    radius: 3.97
    path: { center: [0, 0, 2.41], axis: [0.03, -0.09, 1], radius: 18.76, period: -6, phase: 0.61 }
  - color: "#d559ff"
    radius: 3.97
    path: { center: [0, 0, 2.43], axis: [0.01, -0.09, 1], radius: 12.43, period: 12, phase: 0.228 }
  - color: "#fff759"
    radius: 3.97
    path: { center: [0, 0, 2.45], axis: [0.19, 0.04, 1], radius: 18.49, period: -12, phase: 0.846 }
  - color: "#59e8ff"
    radius: 3.97
    path: { center: [0, 0, 2.47], axis: [-0.17, 0.24, 1], radius: 13.24, period: 6, phase: 0.464 }
  - color: "#ff59c3"
    radius: 3.97
    path: { center: [0, 0, 2.5], axis: [0.15, -0.22, 1], radius: 11.38, period: -6, phase: 0.082 }
  - color: "#90ff59"
    radius: 3.97
    path: { center: [0, 0, 2.52], axis: [-0.11, 0.12, 1], radius: 12.54, period: 12, phase: 0.7 }
  - color: "#7659ff"
    radius: 3.97
    path: { center: [0, 0, 2.54], axis: [0, -0.02, 1], radius: 12.06, period: -12, phase: 0.318 }
  - color: "#ffb259"
    radius: 3.97
    path: { center: [0, 0, 2.56], axis: [0.13, 0.12, 1], radius: 19.82, period: 6, phase: 0.936 }
  - color: "#59ffdb"
    radius: 3.97
    path: { center: [0, 0, 2.58], axis: [-0.26, 0.29, 1], radius: 11.32, period: -6, phase: 0.554 }
  - color: "#fc59ff"
    radius: 3.97
    path: { center: [0, 0, 2.6], axis: [-0.24, -0.07, 1], radius: 16.46, period: 12, phase: 0.172 }
  - color: "#e3ff59"
    radius: 3.97
    path: { center: [0, 0, 2.62], axis: [-0.07, 0.02, 1], radius: 12.49, period: -12, phase: 0.79 }
  - color: "#59bcff"
    radius: 3.97
    path: { center: [0, 0, 2.65], axis: [0.12, 0.25, 1], radius: 17.39, period: 6, phase: 0.408 }
  - color: "#ff5987"
    radius: 3.97
    path: { center: [0, 0, 2.67], axis: [-0.24, -0.1, 1], radius: 11.28, period: -6, phase: 0.026 }
  - color: "#59ff82"
    radius: 3.97
    path: { center: [0, 0, 2.69], axis: [-0.2, 0.02, 1], radius: 6.05, period: 12, phase: 0.644 }
  - color: "#b959ff"
    radius: 3.97
    path: { center: [0, 0, 2.71], axis: [-0.26, -0.1, 1], radius: 13.22, period: -12, phase: 0.262 }
  - color: "#ffe059"
    radius: 3.97
    path: { center: [0, 0, 2.73], axis: [-0.13, 0.1, 1], radius: 10.18, period: 6, phase: 0.88 }
  - color: "#59feff"
    radius: 3.97
    path: { center: [0, 0, 2.75], axis: [-0.27, 0.09, 1], radius: 15.08, period: -6, phase: 0.498 }
  - color: "#ff59dd"
    radius: 3.97
    path: { center: [0, 0, 2.77], axis: [0.29, 0.18, 1], radius: 12.84, period: 12, phase: 0.116 }
  - color: "#b5ff59"
    radius: 3.97
    path: { center: [0, 0, 2.79], axis: [-0.01, 0.05, 1], radius: 16.21, period: -12, phase: 0.734 }
  - color: "#597cff"
    radius: 3.97
    path: { center: [0, 0, 2.81], axis: [-0.26, 0.08, 1], radius: 12.45, period: 6, phase: 0.352 }
  - color: "#ff8c59"
    radius: 3.97
    path: { center: [0, 0, 2.83], axis: [-0.14, 0.15, 1], radius: 18.84, period: -6, phase: 0.97 }
  - color: "#59ffc0"
    radius: 3.97
    path: { center: [0, 0, 2.85], axis: [-0.1, 0.16, 1], radius: 18.92, period: 12, phase: 0.588 }
  - color: "#e659ff"
    radius: 3.97
    path: { center: [0, 0, 2.88], axis: [0.29, 0.21, 1], radius: 18.24, period: -12, phase: 0.206 }
  - color: "#f9ff59"
    radius: 3.97
    path: { center: [0, 0, 2.9], axis: [-0.04, -0.05, 1], radius: 9.98, period: 6, phase: 0.824 }
  - color: "#59d8ff"
    radius: 3.97
    path: { center: [0, 0, 2.92], axis: [0.24, 0.14, 1], radius: 5.88, period: -6, phase: 0.442 }
  - color: "#ff59ae"
    radius: 3.97
    path: { center: [0, 0, 2.94], axis: [-0.15, 0.2, 1], radius: 16.01, period: 12, phase: 0.06 }
  - color: "#70ff59"
    radius: 3.97
    path: { center: [0, 0, 2.96], axis: [0.16, -0.3, 1], radius: 16.19, period: -12, phase: 0.678 }
  - color: "#9559ff"
    radius: 3.97
    path: { center: [0, 0, 2.98], axis: [0.05, -0.27, 1], radius: 10.17, period: 6, phase: 0.296 }
  - color: "#ffc659"
    radius: 3.97
    path: { center: [0, 0, 3], axis: [-0.27, 0.13, 1], radius: 6.65, period: -6, phase: 0.914 }
  - color: "#59ffeb"
    radius: 3.97
    path: { center: [0, 0, 3.02], axis: [0.23, -0.18, 1], radius: 12.78, period: 12, phase: 0.532 }
  - color: "#ff59f5"
    radius: 3.97
    path: { center: [0, 0, 3.04], axis: [-0.27, 0.08, 1], radius: 16.7, period: -12, phase: 0.15 }
  - color: "#d2ff59"
    radius: 3.97
    path: { center: [0, 0, 3.06], axis: [0.22, 0.25, 1], radius: 6.63, period: 6, phase: 0.768 }
  - color: "#59a7ff"
    radius: 3.97
    path: { center: [0, 0, 3.08], axis: [0.25, 0.09, 1], radius: 15.89, period: -6, phase: 0.386 }
  - color: "#ff5962"
    radius: 3.97
    path: { center: [0, 0, 3.1], axis: [-0.11, -0.27, 1], radius: 18.08, period: 12, phase: 0.004 }
  - color: "#59ff9e"
    radius: 3.97
    path: { center: [0, 0, 3.12], axis: [-0.19, 0.11, 1], radius: 18.95, period: -12, phase: 0.622 }
  - color: "#cc59ff"
    radius: 3.97
    path: { center: [0, 0, 3.14], axis: [-0.13, -0.06, 1], radius: 19.54, period: 6, phase: 0.24 }
  - color: "#ffef59"
    radius: 3.97
    path: { center: [0, 0, 3.16], axis: [0.22, -0.22, 1], radius: 17.73, period: -6, phase: 0.858 }
  - color: "#59f0ff"
    radius: 3.97
    path: { center: [0, 0, 3.18], axis: [-0.25, 0.03, 1], radius: 12.42, period: 12, phase: 0.476 }
  - color: "#ff59cd"
    radius: 3.97
    path: { center: [0, 0, 3.2], axis: [-0.2, -0.24, 1], radius: 9.47, period: -12, phase: 0.094 }
  - color: "#9fff59"
    radius: 3.97
    path: { center: [0, 0, 3.22], axis: [-0.06, 0.03, 1], radius: 8.3, period: 6, phase: 0.712 }
  - color: "#6059ff"
    radius: 3.97
    path: { center: [0, 0, 3.24], axis: [0.27, -0.1, 1], radius: 5.95, period: -6, phase: 0.33 }
  - color: "#ffa659"
    radius: 3.97
    path: { center: [0, 0, 3.26], axis: [-0.04, -0.18, 1], radius: 12.17, period: 12, phase: 0.948 }
  - color: "#59ffd2"
    radius: 3.97
    path: { center: [0, 0, 3.27], axis: [-0.3, 0.08, 1], radius: 19.61, period: -12, phase: 0.566 }
  - color: "#f459ff"
    radius: 3.97
    path: { center: [0, 0, 3.29], axis: [0.28, -0.16, 1], radius: 17.85, period: 6, phase: 0.184 }
  - color: "#ebff59"
    radius: 3.97
    path: { center: [0, 0, 3.31], axis: [0.03, -0.15, 1], radius: 18.91, period: -6, phase: 0.802 }
  - color: "#59c7ff"
    radius: 3.97
    path: { center: [0, 0, 3.33], axis: [-0.27, -0.25, 1], radius: 6.32, period: 12, phase: 0.42 }
  - color: "#ff5996"
    radius: 3.97
    path: { center: [0, 0, 3.35], axis: [-0.06, 0.2, 1], radius: 16.43, period: -12, phase: 0.038 }
  - color: "#59ff6f"
    radius: 3.97
    path: { center: [0, 0, 3.37], axis: [-0.12, -0.08, 1], radius: 13.71, period: 6, phase: 0.656 }
  - color: "#ad59ff"
    radius: 3.97
    path: { center: [0, 0, 3.39], axis: [-0.07, 0.06, 1], radius: 14.08, period: -6, phase: 0.274 }
  - color: "#ffd859"
    radius: 3.97
    path: { center: [0, 0, 3.41], axis: [0.15, 0.12, 1], radius: 17.01, period: 12, phase: 0.892 }
  - color: "#59fff9"
    radius: 3.97
    path: { center: [0, 0, 3.43], axis: [-0.27, -0.03, 1], radius: 13.32, period: -12, phase: 0.51 }
  - color: "#ff59e6"
    radius: 3.97
    path: { center: [0, 0, 3.45], axis: [-0.05, 0.21, 1], radius: 16.92, period: 6, phase: 0.128 }
  - color: "#c0ff59"
    radius: 3.97
    path: { center: [0, 0, 3.47], axis: [-0.17, 0.28, 1], radius: 17.08, period: -6, phase: 0.746 }
  - color: "#598dff"
    radius: 3.97
    path: { center: [0, 0, 3.48], axis: [0.25, -0.2, 1], radius: 19.76, period: 12, phase: 0.364 }
  - color: "#ff7b59"
    radius: 3.97
    path: { center: [0, 0, 3.5], axis: [-0.29, -0.02, 1], radius: 8.67, period: -12, phase: 0.982 }
  - color: "#59ffb5"
    radius: 3.97
    path: { center: [0, 0, 3.52], axis: [0.07, -0.26, 1], radius: 15.84, period: 6, phase: 0.6 }
  - color: "#dd59ff"
    radius: 3.97
    path: { center: [0, 0, 3.54], axis: [-0.23, -0.23, 1], radius: 12.11, period: -6, phase: 0.218 }
  - color: "#fffd59"
    radius: 3.97
    path: { center: [0, 0, 3.56], axis: [-0.03, -0.14, 1], radius: 15.97, period: 12, phase: 0.836 }
  - color: "#59e1ff"
    radius: 3.97
    path: { center: [0, 0, 3.58], axis: [-0.24, -0.22, 1], radius: 10.98, period: -12, phase: 0.454 }
  - color: "#ff59ba"
    radius: 3.97
    path: { center: [0, 0, 3.6], axis: [0.11, 0.19, 1], radius: 14.15, period: 6, phase: 0.072 }
  - color: "#83ff59"
    radius: 3.97
    path: { center: [0, 0, 3.62], axis: [-0.01, 0.3, 1], radius: 17.51, period: -6, phase: 0.69 }
  - color: "#8659ff"
    radius: 3.97
    path: { center: [0, 0, 3.63], axis: [-0.26, 0.27, 1], radius: 7.82, period: 12, phase: 0.308 }
  - color: "#ffbb59"
    radius: 3.97
    path: { center: [0, 0, 3.65], axis: [-0.18, 0.02, 1], radius: 15.27, period: -12, phase: 0.926 }
  - color: "#59ffe2"
    radius: 3.97
    path: { center: [0, 0, 3.67], axis: [0.06, -0.24, 1], radius: 12.45, period: 6, phase: 0.544 }
  - color: "#ff59fc"
    radius: 3.97
    path: { center: [0, 0, 3.69], axis: [0.1, 0.11, 1], radius: 12.17, period: -6, phase: 0.162 }
  - color: "#dbff59"
    radius: 3.97
    path: { center: [0, 0, 3.71], axis: [0.01, 0.13, 1], radius: 19.63, period: 12, phase: 0.78 }
  - color: "#59b3ff"
    radius: 3.97
    path: { center: [0, 0, 3.73], axis: [0.09, 0.24, 1], radius: 17.47, period: -12, phase: 0.398 }
  - color: "#ff5978"
    radius: 3.97
    path: { center: [0, 0, 3.74], axis: [0.15, -0.1, 1], radius: 18.81, period: 6, phase: 0.016 }
  - color: "#59ff8f"
    radius: 3.97
    path: { center: [0, 0, 3.76], axis: [0.18, -0, 1], radius: 12, period: -6, phase: 0.634 }
  - color: "#c259ff"
    radius: 3.97
    path: { center: [0, 0, 3.78], axis: [0.18, 0.26, 1], radius: 19.14, period: 12, phase: 0.252 }
  - color: "#ffe759"
    radius: 3.97
    path: { center: [0, 0, 3.8], axis: [-0.26, 0.21, 1], radius: 14.22, period: -12, phase: 0.87 }
  - color: "#59f8ff"
    radius: 3.97
    path: { center: [0, 0, 3.82], axis: [-0.06, -0.22, 1], radius: 13.32, period: 6, phase: 0.488 }
  - color: "#ff59d6"
    radius: 3.97
    path: { center: [0, 0, 3.83], axis: [-0.03, -0.16, 1], radius: 14.54, period: -6, phase: 0.106 }
  - color: "#abff59"
    radius: 3.97
    path: { center: [0, 0, 3.85], axis: [0.29, 0.03, 1], radius: 5.61, period: 12, phase: 0.724 }
  - color: "#596bff"
    radius: 3.97
    path: { center: [0, 0, 3.87], axis: [0.3, 0.02, 1], radius: 16.7, period: -12, phase: 0.342 }
  - color: "#ff9859"
    radius: 3.97
    path: { center: [0, 0, 3.89], axis: [-0.29, 0.17, 1], radius: 18.1, period: 6, phase: 0.96 }
  - color: "#59ffc8"
    radius: 3.97
    path: { center: [0, 0, 3.91], axis: [0.17, 0.26, 1], radius: 19.01, period: -6, phase: 0.578 }
  - color: "#ec59ff"
    radius: 3.97
    path: { center: [0, 0, 3.92], axis: [0.1, -0.28, 1], radius: 16.71, period: 12, phase: 0.196 }
  - color: "#f3ff59"
    radius: 3.97
    path: { center: [0, 0, 3.94], axis: [-0.02, 0.28, 1], radius: 15.16, period: -12, phase: 0.814 }
  - color: "#59d0ff"
    radius: 3.97
    path: { center: [0, 0, 3.96], axis: [0.07, -0.2, 1], radius: 17.4, period: 6, phase: 0.432 }
  - color: "#ff59a4"
    radius: 3.97
    path: { center: [0, 0, 3.98], axis: [-0.19, 0.01, 1], radius: 10.76, period: -6, phase: 0.05 }
  - color: "#5cff59"
    radius: 3.97
    path: { center: [0, 0, 4], axis: [-0.18, -0.07, 1], radius: 7.43, period: 12, phase: 0.668 }
  - color: "#a159ff"
    radius: 3.97
    path: { center: [0, 0, 4.01], axis: [-0.28, -0.06, 1], radius: 6.32, period: -12, phase: 0.286 }
  - color: "#ffce59"
    radius: 3.97
    path: { center: [0, 0, 4.03], axis: [0.08, -0.2, 1], radius: 11.41, period: 6, phase: 0.904 }
  - color: "#59fff1"
    radius: 3.97
    path: { center: [0, 0, 4.05], axis: [-0.03, 0.22, 1], radius: 15.09, period: -6, phase: 0.522 }
  - color: "#ff59ee"
    radius: 3.97
    path: { center: [0, 0, 4.07], axis: [0.28, -0.08, 1], radius: 12.62, period: 12, phase: 0.14 }
  - color: "#caff59"
    radius: 3.97
    path: { center: [0, 0, 4.08], axis: [0, -0.12, 1], radius: 12.79, period: -12, phase: 0.758 }
  - color: "#599cff"
    radius: 3.97
    path: { center: [0, 0, 4.1], axis: [0.05, -0.03, 1], radius: 14.36, period: 6, phase: 0.376 }
  - color: "#ff6659"
    radius: 3.97
    path: { center: [0, 0, 4.12], axis: [-0.23, -0.13, 1], radius: 15.27, period: -6, phase: 0.994 }
  - color: "#59ffa9"
    radius: 3.97
    path: { center: [0, 0, 4.14], axis: [-0.28, -0.21, 1], radius: 10.3, period: 12, phase: 0.612 }
  - color: "#d459ff"
    radius: 3.97
    path: { center: [0, 0, 4.15], axis: [0.07, -0.08, 1], radius: 5.93, period: -12, phase: 0.23 }
  - color: "#fff659"
    radius: 3.97
    path: { center: [0, 0, 4.17], axis: [0.26, -0.27, 1], radius: 7.04, period: 6, phase: 0.848 }
  - color: "#59e9ff"
    radius: 3.97
    path: { center: [0, 0, 4.19], axis: [0.21, -0.19, 1], radius: 8.26, period: -6, phase: 0.466 }
  - color: "#ff59c4"
    radius: 3.97
    path: { center: [0, 0, 4.2], axis: [0.14, 0.05, 1], radius: 17.35, period: 12, phase: 0.084 }
  - color: "#93ff59"
    radius: 3.97
    path: { center: [0, 0, 4.22], axis: [-0.17, 0.11, 1], radius: 12.22, period: -12, phase: 0.702 }
  - color: "#7359ff"
    radius: 3.97
    path: { center: [0, 0, 4.24], axis: [0.27, 0.15, 1], radius: 10.43, period: 6, phase: 0.32 }
  - color: "#ffb059"
    radius: 3.97
    path: { center: [0, 0, 4.26], axis: [-0.15, -0.1, 1], radius: 10.97, period: -6, phase: 0.938 }
  - color: "#59ffda"
    radius: 3.97
    path: { center: [0, 0, 4.27], axis: [0.1, -0.3, 1], radius: 10.66, period: 12, phase: 0.556 }
  - color: "#fb59ff"
    radius: 3.97
    path: { center: [0, 0, 4.29], axis: [0.3, -0.04, 1], radius: 11.52, period: -12, phase: 0.174 }
  - color: "#e4ff59"
    radius: 3.97
    path: { center: [0, 0, 4.31], axis: [0.1, 0.15, 1], radius: 11.5, period: 6, phase: 0.792 }
  - color: "#59beff"
    radius: 3.97
    path: { center: [0, 0, 4.32], axis: [0.12, 0.29, 1], radius: 16.79, period: -6, phase: 0.41 }
  - color: "#ff5989"
    radius: 3.97
    path: { center: [0, 0, 4.34], axis: [-0.25, 0.1, 1], radius: 10.89, period: 12, phase: 0.028 }
  - color: "#59ff7f"
    radius: 3.97
    path: { center: [0, 0, 4.36], axis: [-0.02, -0.07, 1], radius: 19.85, period: -12, phase: 0.646 }
  - color: "#b759ff"
    radius: 3.97
    path: { center: [0, 0, 4.37], axis: [0, -0.05, 1], radius: 19.53, period: 6, phase: 0.264 }
  - color: "#ffdf59"
    radius: 3.97
    path: { center: [0, 0, 4.39], axis: [-0.26, -0.06, 1], radius: 17.99, period: -6, phase: 0.882 }
  - color: "#59ffff"
    radius: 3.97
    path: { center: [0, 0, 4.41], axis: [0.27, -0.24, 1], radius: 16.12, period: 12, phase: 0.5 }
  - color: "#ff59df"
    radius: 3.97
    path: { center: [0, 0, 4.42], axis: [-0.14, 0.27, 1], radius: 8.07, period: -12, phase: 0.118 }
  - color: "#b7ff59"
    radius: 3.97
    path: { center: [0, 0, 4.44], axis: [-0.25, 0.05, 1], radius: 7.86, period: 6, phase: 0.736 }
  - color: "#597fff"
    radius: 3.97
    path: { center: [0, 0, 4.46], axis: [0.1, -0.12, 1], radius: 5.1, period: -6, phase: 0.354 }
  - color: "#ff8959"
    radius: 3.97
    path: { center: [0, 0, 4.48], axis: [-0.09, -0.08, 1], radius: 17.43, period: 12, phase: 0.972 }
  - color: "#59ffbe"
    radius: 3.97
    path: { center: [0, 0, 4.49], axis: [0.16, 0.03, 1], radius: 17.08, period: -12, phase: 0.59 }
  - color: "#e459ff"
    radius: 3.97
    path: { center: [0, 0, 4.51], axis: [0.3, -0.14, 1], radius: 19.59, period: 6, phase: 0.208 }
  - color: "#fbff59"
    radius: 3.97
    path: { center: [0, 0, 4.52], axis: [-0.05, 0.09, 1], radius: 11.3, period: -6, phase: 0.826 }
  - color: "#59daff"
    radius: 3.97
    path: { center: [0, 0, 4.54], axis: [0.18, -0.02, 1], radius: 17.38, period: 12, phase: 0.444 }
  - color: "#ff59b0"
    radius: 3.97
    path: { center: [0, 0, 4.56], axis: [0.07, 0.11, 1], radius: 18.03, period: -12, phase: 0.062 }
  - color: "#73ff59"
    radius: 3.97
    path: { center: [0, 0, 4.57], axis: [-0.14, -0.1, 1], radius: 11.54, period: 6, phase: 0.68 }
  - color: "#9359ff"
    radius: 3.97
    path: { center: [0, 0, 4.59], axis: [0.14, 0.08, 1], radius: 12.68, period: -6, phase: 0.298 }
  - color: "#ffc459"
    radius: 3.97
    path: { center: [0, 0, 4.61], axis: [0.18, 0.11, 1], radius: 4.69, period: 12, phase: 0.916 }
  - color: "#59ffe9"
    radius: 3.97
    path: { center: [0, 0, 4.62], axis: [0.1, 0.29, 1], radius: 17.06, period: -12, phase: 0.534 }
  - color: "#ff59f6"
    radius: 3.97
    path: { center: [0, 0, 4.64], axis: [-0.06, -0.2, 1], radius: 17.66, period: 6, phase: 0.152 }
  - color: "#d4ff59"
    radius: 3.97
    path: { center: [0, 0, 4.66], axis: [-0.09, 0.2, 1], radius: 10.36, period: -6, phase: 0.77 }
  - color: "#59a9ff"
    radius: 3.97
    path: { center: [0, 0, 4.67], axis: [0.16, -0.19, 1], radius: 16.64, period: 12, phase: 0.388 }
  - color: "#ff5966"
    radius: 3.97
    path: { center: [0, 0, 4.69], axis: [-0.29, -0.08, 1], radius: 11.26, period: -12, phase: 0.006 }
  - color: "#59ff9c"
    radius: 3.97
    path: { center: [0, 0, 4.71], axis: [-0.06, 0.12, 1], radius: 7.06, period: 6, phase: 0.624 }
  - color: "#ca59ff"
    radius: 3.97
    path: { center: [0, 0, 4.72], axis: [-0.03, -0.02, 1], radius: 9.83, period: -6, phase: 0.242 }
  - color: "#ffee59"
    radius: 3.97
    path: { center: [0, 0, 4.74], axis: [0.12, -0.17, 1], radius: 19.77, period: 12, phase: 0.86 }
  - color: "#59f1ff"
    radius: 3.97
    path: { center: [0, 0, 4.75], axis: [-0.2, 0.24, 1], radius: 16.26, period: -12, phase: 0.478 }
  - color: "#ff59ce"
    radius: 3.97
    path: { center: [0, 0, 4.77], axis: [0.17, -0.11, 1], radius: 11.82, period: 6, phase: 0.096 }
  - color: "#a1ff59"
    radius: 3.97
    path: { center: [0, 0, 4.79], axis: [-0.22, -0.07, 1], radius: 18.33, period: -6, phase: 0.714 }
  - color: "#5c59ff"
    radius: 3.97
    path: { center: [0, 0, 4.8], axis: [0.09, -0.16, 1], radius: 16.32, period: 12, phase: 0.332 }
  - color: "#ffa459"
    radius: 3.97
    path: { center: [0, 0, 4.82], axis: [0.06, -0.08, 1], radius: 19.93, period: -12, phase: 0.95 }
  - color: "#59ffd0"
    radius: 3.97
    path: { center: [0, 0, 4.83], axis: [-0.04, 0.17, 1], radius: 18.78, period: 6, phase: 0.568 }
  - color: "#f359ff"
    radius: 3.97
    path: { center: [0, 0, 4.85], axis: [0.05, 0.12, 1], radius: 16.32, period: -6, phase: 0.186 }
  - color: "#ecff59"
    radius: 3.97
    path: { center: [0, 0, 4.87], axis: [0.21, 0.24, 1], radius: 19.17, period: 12, phase: 0.804 }
  - color: "#59c8ff"
    radius: 3.97
    path: { center: [0, 0, 4.88], axis: [0.22, 0.1, 1], radius: 13.62, period: -12, phase: 0.422 }
  - color: "#ff5998"
    radius: 3.97
    path: { center: [0, 0, 4.9], axis: [-0.17, -0.17, 1], radius: 18.54, period: 6, phase: 0.04 }
  - color: "#59ff6b"
    radius: 3.97
    path: { center: [0, 0, 4.91], axis: [-0.22, -0.17, 1], radius: 15.44, period: -6, phase: 0.658 }
  - color: "#ab59ff"
    radius: 3.97
    path: { center: [0, 0, 4.93], axis: [-0.29, 0.25, 1], radius: 17.55, period: 12, phase: 0.276 }
  - color: "#ffd659"
    radius: 3.97
    path: { center: [0, 0, 4.94], axis: [0.21, 0.05, 1], radius: 11.29, period: -12, phase: 0.894 }
  - color: "#59fff8"
    radius: 3.97
    path: { center: [0, 0, 4.96], axis: [0.26, -0.19, 1], radius: 16.42, period: 6, phase: 0.512 }
  - color: "#ff59e7"
    radius: 3.97
    path: { center: [0, 0, 4.98], axis: [-0.24, 0.13, 1], radius: 16.88, period: -6, phase: 0.13 }
  - color: "#c2ff59"
    radius: 3.97
    path: { center: [0, 0, 4.99], axis: [-0.14, 0.12, 1], radius: 15.15, period: 12, phase: 0.748 }
  - color: "#598fff"
    radius: 3.97
    path: { center: [0, 0, 5.01], axis: [0.23, -0.13, 1], radius: 11.08, period: -12, phase: 0.366 }
  - color: "#ff7859"
    radius: 3.97
    path: { center: [0, 0, 5.02], axis: [-0.09, 0.15, 1], radius: 16.15, period: 6, phase: 0.984 }
  - color: "#59ffb3"
    radius: 3.97
    path: { center: [0, 0, 5.04], axis: [0.1, -0.29, 1], radius: 19.01, period: -6, phase: 0.602 }
  - color: "#db59ff"
    radius: 3.97
    path: { center: [0, 0, 5.05], axis: [0.19, -0.16, 1], radius: 15.7, period: 12, phase: 0.22 }
  - color: "#fffc59"
    radius: 3.97
    path: { center: [0, 0, 5.07], axis: [-0.18, -0.2, 1], radius: 11.75, period: -12, phase: 0.838 }
  - color: "#59e2ff"
    radius: 3.97
    path: { center: [0, 0, 5.09], axis: [-0.24, -0.2, 1], radius: 15.52, period: 6, phase: 0.456 }
  - color: "#ff59bb"
    radius: 3.97
    path: { center: [0, 0, 5.1], axis: [-0.14, -0.06, 1], radius: 16.53, period: -6, phase: 0.074 }
  - color: "#86ff59"
    radius: 3.97
    path: { center: [0, 0, 5.12], axis: [0.23, -0.11, 1], radius: 19.06, period: 12, phase: 0.692 }
  - color: "#8359ff"
    radius: 3.97
    path: { center: [0, 0, 5.13], axis: [-0.03, -0, 1], radius: 19.76, period: -12, phase: 0.31 }
  - color: "#ffba59"
    radius: 3.97
    path: { center: [0, 0, 5.15], axis: [-0.05, 0.25, 1], radius: 14.83, period: 6, phase: 0.928 }
  - color: "#59ffe1"
    radius: 3.97
    path: { center: [0, 0, 5.16], axis: [-0.05, -0.28, 1], radius: 12.64, period: -6, phase: 0.546 }
  - color: "#ff59fd"
    radius: 3.97
    path: { center: [0, 0, 5.18], axis: [-0.02, -0.11, 1], radius: 14.68, period: 12, phase: 0.164 }
  - color: "#ddff59"
    radius: 3.97
    path: { center: [0, 0, 5.19], axis: [0.07, 0.28, 1], radius: 11.72, period: -12, phase: 0.782 }
  - color: "#59b5ff"
    radius: 3.97
    path: { center: [0, 0, 5.21], axis: [-0.3, 0.12, 1], radius: 5.95, period: 6, phase: 0.4 }
  - color: "#ff597b"
    radius: 3.97
    path: { center: [0, 0, 5.22], axis: [-0.21, 0.22, 1], radius: 18.85, period: -6, phase: 0.018 }
  - color: "#59ff8d"
    radius: 3.97
    path: { center: [0, 0, 5.24], axis: [0.18, 0.1, 1], radius: 19.79, period: 12, phase: 0.636 }
  - color: "#c059ff"
    radius: 3.97
    path: { center: [0, 0, 5.26], axis: [-0.3, 0.14, 1], radius: 5.01, period: -12, phase: 0.254 }
  - color: "#ffe659"
    radius: 3.97
    path: { center: [0, 0, 5.27], axis: [-0.21, 0, 1], radius: 10.2, period: 6, phase: 0.872 }
  - color: "#59f9ff"
    radius: 3.97
    path: { center: [0, 0, 5.29], axis: [0.04, 0.2, 1], radius: 12.4, period: -6, phase: 0.49 }
  - color: "#ff59d8"
    radius: 3.97
    path: { center: [0, 0, 5.3], axis: [0.28, -0.23, 1], radius: 4.68, period: 12, phase: 0.108 }
  - color: "#adff59"
    radius: 3.97
    path: { center: [0, 0, 5.32], axis: [0, 0.09, 1], radius: 16.4, period: -12, phase: 0.726 }
  - color: "#596fff"
    radius: 3.97
    path: { center: [0, 0, 5.33], axis: [-0.1, -0.29, 1], radius: 15.26, period: 6, phase: 0.344 }
  - color: "#ff9659"
    radius: 3.97
    path: { center: [0, 0, 5.35], axis: [0.19, 0.21, 1], radius: 14.15, period: -6, phase: 0.962 }
  - color: "#59ffc7"
    radius: 3.97
    path: { center: [0, 0, 5.36], axis: [-0.23, -0.19, 1], radius: 6.67, period: 12, phase: 0.58 }
  - color: "#eb59ff"
    radius: 3.97
    path: { center: [0, 0, 5.38], axis: [0.01, -0.23, 1], radius: 14.97, period: -12, phase: 0.198 }
  - color: "#f4ff59"
    radius: 3.97
    path: { center: [0, 0, 5.39], axis: [0.01, 0.17, 1], radius: 9.45, period: 6, phase: 0.816 }
  - color: "#59d2ff"
    radius: 3.97
    path: { center: [0, 0, 5.41], axis: [0.18, -0.1, 1], radius: 14.45, period: -6, phase: 0.434 }
  - color: "#ff59a6"
    radius: 3.97
    path: { center: [0, 0, 5.42], axis: [-0.06, -0.07, 1], radius: 19.16, period: 12, phase: 0.052 }
  - color: "#60ff59"
    radius: 3.97
    path: { center: [0, 0, 5.44], axis: [-0.09, -0.04, 1], radius: 14.13, period: -12, phase: 0.67 }
  - color: "#9f59ff"
    radius: 3.97
    path: { center: [0, 0, 5.45], axis: [0.2, 0.2, 1], radius: 17.38, period: 6, phase: 0.288 }
  - color: "#ffcd59"
    radius: 3.97
    path: { center: [0, 0, 5.47], axis: [0.19, -0.12, 1], radius: 18.19, period: -6, phase: 0.906 }
  - color: "#59fff0"
    radius: 3.97
    path: { center: [0, 0, 5.48], axis: [0.21, 0.07, 1], radius: 7.71, period: 12, phase: 0.524 }
  - color: "#ff59ef"
    radius: 3.97
    path: { center: [0, 0, 5.5], axis: [-0.29, 0.2, 1], radius: 15.66, period: -12, phase: 0.142 }
  - color: "#ccff59"
    radius: 3.97
    path: { center: [0, 0, 5.51], axis: [0.19, 0.14, 1], radius: 14.16, period: 6, phase: 0.76 }
  - color: "#599eff"
    radius: 3.97
    path: { center: [0, 0, 5.53], axis: [0.04, 0.24, 1], radius: 12.27, period: -6, phase: 0.378 }
  - color: "#ff6259"
    radius: 3.97
    path: { center: [0, 0, 5.54], axis: [-0.02, -0.19, 1], radius: 13.34, period: 12, phase: 0.996 }
  - color: "#59ffa7"
    radius: 3.97
    path: { center: [0, 0, 5.56], axis: [0.03, 0.01, 1], radius: 9.77, period: -12, phase: 0.614 }
  - color: "#d259ff"
    radius: 3.97
    path: { center: [0, 0, 5.57], axis: [-0.07, -0.03, 1], radius: 19.32, period: 6, phase: 0.232 }
  - color: "#fff559"
    radius: 3.97
    path: { center: [0, 0, 5.58], axis: [-0.11, 0.04, 1], radius: 16.53, period: -6, phase: 0.85 }
  - color: "#59ebff"
    radius: 3.97
    path: { center: [0, 0, 5.6], axis: [-0.26, 0.19, 1], radius: 18.9, period: 12, phase: 0.468 }
  - color: "#ff59c6"
    radius: 3.97
    path: { center: [0, 0, 5.61], axis: [-0, 0.25, 1], radius: 5.88, period: -12, phase: 0.086 }
  - color: "#95ff59"
    radius: 3.97
    path: { center: [0, 0, 5.63], axis: [-0.09, 0.3, 1], radius: 18.26, period: 6, phase: 0.704 }
  - color: "#7059ff"
    radius: 3.97
    path: { center: [0, 0, 5.64], axis: [-0.15, 0.15, 1], radius: 13.65, period: -6, phase: 0.322 }
  - color: "#ffae59"
    radius: 3.97
    path: { center: [0, 0, 5.66], axis: [0.06, -0.23, 1], radius: 16.37, period: 12, phase: 0.94 }
  - color: "#59ffd8"
    radius: 3.97
    path: { center: [0, 0, 5.67], axis: [-0.14, 0.01, 1], radius: 11.16, period: -12, phase: 0.558 }
  - color: "#f959ff"
    radius: 3.97
    path: { center: [0, 0, 5.69], axis: [-0.15, 0.02, 1], radius: 7.97, period: 6, phase: 0.176 }
  - color: "#e6ff59"
    radius: 3.97
    path: { center: [0, 0, 5.7], axis: [-0.16, -0.2, 1], radius: 18.22, period: -6, phase: 0.794 }
  - color: "#59c0ff"
    radius: 3.97
    path: { center: [0, 0, 5.72], axis: [-0.22, 0.17, 1], radius: 17.7, period: 12, phase: 0.412 }
  - color: "#ff598c"
    radius: 3.97
    path: { center: [0, 0, 5.73], axis: [-0.22, -0.17, 1], radius: 19.3, period: -12, phase: 0.03 }
  - color: "#59ff7c"
    radius: 3.97
    path: { center: [0, 0, 5.75], axis: [-0.27, 0.15, 1], radius: 11.79, period: 6, phase: 0.648 }
  - color: "#b559ff"
    radius: 3.97
    path: { center: [0, 0, 5.76], axis: [0.15, -0.12, 1], radius: 15.45, period: -6, phase: 0.266 }
  - color: "#ffdd59"
    radius: 3.97
    path: { center: [0, 0, 5.77], axis: [-0.05, -0.1, 1], radius: 15.2, period: 12, phase: 0.884 }
  - color: "#59fffe"
    radius: 3.97
    path: { center: [0, 0, 5.79], axis: [0.02, -0.03, 1], radius: 8.44, period: -12, phase: 0.502 }
  - color: "#ff59e0"
    radius: 3.97
    path: { center: [0, 0, 5.8], axis: [-0.17, 0.2, 1], radius: 15.26, period: 6, phase: 0.12 }
  - color: "#b9ff59"
    radius: 3.97
    path: { center: [0, 0, 5.82], axis: [0.27, 0.19, 1], radius: 12.31, period: -6, phase: 0.738 }
  - color: "#5982ff"
    radius: 3.97
    path: { center: [0, 0, 5.83], axis: [0.1, -0.21, 1], radius: 18.98, period: 12, phase: 0.356 }
  - color: "#ff8759"
    radius: 3.97
    path: { center: [0, 0, 5.85], axis: [-0.27, -0.23, 1], radius: 5.47, period: -12, phase: 0.974 }
  - color: "#59ffbc"
    radius: 3.97
    path: { center: [0, 0, 5.86], axis: [0.17, -0.06, 1], radius: 19.98, period: 6, phase: 0.592 }
  - color: "#e359ff"
    radius: 3.97
    path: { center: [0, 0, 5.87], axis: [0.07, -0.11, 1], radius: 10.25, period: -6, phase: 0.21 }
  - color: "#fcff59"
    radius: 3.97
    path: { center: [0, 0, 5.89], axis: [0.09, -0.05, 1], radius: 18.16, period: 12, phase: 0.828 }
  - color: "#59dbff"
    radius: 3.97
    path: { center: [0, 0, 5.9], axis: [0.24, 0.19, 1], radius: 17.82, period: -12, phase: 0.446 }
  - color: "#ff59b2"
    radius: 3.97
    path: { center: [0, 0, 5.92], axis: [0.21, 0.12, 1], radius: 4.94, period: 6, phase: 0.064 }
  - color: "#76ff59"
    radius: 3.97
    path: { center: [0, 0, 5.93], axis: [0.28, 0.22, 1], radius: 14.32, period: -6, phase: 0.682 }
  - color: "#9059ff"
    radius: 3.97
    path: { center: [0, 0, 5.95], axis: [-0.06, -0.29, 1], radius: 17.22, period: 12, phase: 0.3 }
  - color: "#ffc359"
    radius: 3.97
    path: { center: [0, 0, 5.96], axis: [-0.28, 0.12, 1], radius: 17.62, period: -12, phase: 0.918 }
  - color: "#59ffe8"
    radius: 3.97
    path: { center: [0, 0, 5.97], axis: [0.18, 0.15, 1], radius: 13.24, period: 6, phase: 0.536 }
  - color: "#ff59f7"
    radius: 3.97
    path: { center: [0, 0, 5.99], axis: [-0.12, 0.21, 1], radius: 19.95, period: -6, phase: 0.154 }
  - color: "#d5ff59"
    radius: 3.97
    path: { center: [0, 0, 6], axis: [0.14, -0.15, 1], radius: 9.7, period: 12, phase: 0.772 }
  - color: "#59abff"
    radius: 3.97
    path: { center: [0, 0, 6.02], axis: [-0.28, -0.27, 1], radius: 19.74, period: -12, phase: 0.39 }
  - color: "#ff596a"
    radius: 3.97
    path: { center: [0, 0, 6.03], axis: [-0.11, -0.1, 1], radius: 9.99, period: 6, phase: 0.008 }
  - color: "#59ff99"
    radius: 3.97
    path: { center: [0, 0, 6.04], axis: [-0.12, -0.21, 1], radius: 18.28, period: -6, phase: 0.626 }
  - color: "#c959ff"
    radius: 3.97
    path: { center: [0, 0, 6.06], axis: [-0.14, 0.17, 1], radius: 19.45, period: 12, phase: 0.244 }
  - color: "#ffed59"
    radius: 3.97
    path: { center: [0, 0, 6.07], axis: [-0.06, 0.16, 1], radius: 8.76, period: -12, phase: 0.862 }
  - color: "#59f2ff"
    radius: 3.97
    path: { center: [0, 0, 6.09], axis: [0.02, 0.04, 1], radius: 19.21, period: 6, phase: 0.48 }
  - color: "#ff59d0"
    radius: 3.97
    path: { center: [0, 0, 6.1], axis: [-0.11, 0.07, 1], radius: 8.65, period: -6, phase: 0.098 }
  - color: "#a3ff59"
    radius: 3.97
    path: { center: [0, 0, 6.11], axis: [0.24, -0.02, 1], radius: 6.55, period: 12, phase: 0.716 }
  - color: "#595bff"
    radius: 3.97
    path: { center: [0, 0, 6.13], axis: [0.28, 0.03, 1], radius: 17.28, period: -12, phase: 0.334 }
  - color: "#ffa259"
    radius: 3.97
    path: { center: [0, 0, 6.14], axis: [0.08, 0.2, 1], radius: 18.66, period: 6, phase: 0.952 }
  - color: "#59ffcf"
    radius: 3.97
    path: { center: [0, 0, 6.16], axis: [0.07, 0.07, 1], radius: 19.43, period: -6, phase: 0.57 }
  - color: "#f259ff"
    radius: 3.97
    path: { center: [0, 0, 6.17], axis: [0.26, -0.15, 1], radius: 8.02, period: 12, phase: 0.188 }
  - color: "#eeff59"
    radius: 3.97
    path: { center: [0, 0, 6.18], axis: [-0.22, 0.29, 1], radius: 18.16, period: -12, phase: 0.806 }
  - color: "#59caff"
    radius: 3.97
    path: { center: [0, 0, 6.2], axis: [0.07, 0.12, 1], radius: 15.57, period: 6, phase: 0.424 }
  - color: "#ff599b"
    radius: 3.97
    path: { center: [0, 0, 6.21], axis: [-0.04, -0.05, 1], radius: 17.53, period: -6, phase: 0.042 }
  - color: "#59ff67"
    radius: 3.97
    path: { center: [0, 0, 6.23], axis: [-0.07, 0.09, 1], radius: 13.13, period: 12, phase: 0.66 }
  - color: "#a959ff"
    radius: 3.97
    path: { center: [0, 0, 6.24], axis: [-0.12, 0.05, 1], radius: 16.08, period: -12, phase: 0.278 }
  - color: "#ffd459"
    radius: 3.97
    path: { center: [0, 0, 6.25], axis: [0.28, 0.09, 1], radius: 18.17, period: 6, phase: 0.896 }
  - color: "#59fff6"
    radius: 3.97
    path: { center: [0, 0, 6.27], axis: [0.15, 0.09, 1], radius: 7.94, period: -6, phase: 0.514 }
  - color: "#ff59e9"
    radius: 3.97
    path: { center: [0, 0, 6.28], axis: [0.23, -0.09, 1], radius: 17.55, period: 12, phase: 0.132 }
  - color: "#c4ff59"
    radius: 3.97
    path: { center: [0, 0, 6.29], axis: [-0.29, 0.17, 1], radius: 9.03, period: -12, phase: 0.75 }
  - color: "#5992ff"
    radius: 3.97
    path: { center: [0, 0, 6.31], axis: [-0.19, 0.01, 1], radius: 15.78, period: 6, phase: 0.368 }
  - color: "#ff7459"
    radius: 3.97
    path: { center: [0, 0, 6.32], axis: [-0.11, 0.14, 1], radius: 15.85, period: -6, phase: 0.986 }
  - color: "#59ffb1"
    radius: 3.97
    path: { center: [0, 0, 6.34], axis: [-0.1, -0.14, 1], radius: 14.36, period: 12, phase: 0.604 }
  - color: "#da59ff"
    radius: 3.97
    path: { center: [0, 0, 6.35], axis: [-0.03, -0.15, 1], radius: 14.92, period: -12, phase: 0.222 }
  - color: "#fffb59"
    radius: 3.97
    path: { center: [0, 0, 6.36], axis: [-0.28, -0.13, 1], radius: 17, period: 6, phase: 0.84 }
  - color: "#59e4ff"
    radius: 3.97
    path: { center: [0, 0, 6.38], axis: [0.02, -0.22, 1], radius: 10.61, period: -6, phase: 0.458 }
  - color: "#ff59bd"
    radius: 3.97
    path: { center: [0, 0, 6.39], axis: [-0.22, 0.15, 1], radius: 17.93, period: 12, phase: 0.076 }
  - color: "#88ff59"
    radius: 3.97
    path: { center: [0, 0, 6.4], axis: [-0.04, -0.2, 1], radius: 19.14, period: -12, phase: 0.694 }
  - color: "#8059ff"
    radius: 3.97
    path: { center: [0, 0, 6.42], axis: [-0.09, 0.08, 1], radius: 17.4, period: 6, phase: 0.312 }
  - color: "#ffb859"
    radius: 3.97
    path: { center: [0, 0, 6.43], axis: [-0.25, -0.12, 1], radius: 8.01, period: -6, phase: 0.93 }
  - color: "#59ffdf"
    radius: 3.97
    path: { center: [0, 0, 6.44], axis: [-0.09, -0.05, 1], radius: 8.64, period: 12, phase: 0.548 }
  - color: "#ff59ff"
    radius: 3.97
    path: { center: [0, 0, 6.46], axis: [-0, -0.08, 1], radius: 10.57, period: -12, phase: 0.166 }
  - color: "#deff59"
    radius: 3.97
    path: { center: [0, 0, 6.47], axis: [-0.22, 0.26, 1], radius: 19.38, period: 6, phase: 0.784 }
  - color: "#59b7ff"
    radius: 3.97
    path: { center: [0, 0, 6.48], axis: [-0.09, 0.26, 1], radius: 13.87, period: -6, phase: 0.402 }
  - color: "#ff597e"
    radius: 3.97
    path: { center: [0, 0, 6.5], axis: [-0.01, 0.25, 1], radius: 13.68, period: 12, phase: 0.02 }
  - color: "#59ff8a"
    radius: 3.97
    path: { center: [0, 0, 6.51], axis: [0.21, 0.04, 1], radius: 16.73, period: -12, phase: 0.638 }
  - color: "#be59ff"
    radius: 3.97
    path: { center: [0, 0, 6.52], axis: [-0.16, 0.06, 1], radius: 19.51, period: 6, phase: 0.256 }
  - color: "#ffe559"
    radius: 3.97
    path: { center: [0, 0, 6.54], axis: [-0.23, 0.06, 1], radius: 10.31, period: -6, phase: 0.874 }
  - color: "#59faff"
    radius: 3.97
    path: { center: [0, 0, 6.55], axis: [-0.23, 0.13, 1], radius: 13.7, period: 12, phase: 0.492 }
  - color: "#ff59d9"
    radius: 3.97
    path: { center: [0, 0, 6.57], axis: [-0.25, 0.14, 1], radius: 12.57, period: -12, phase: 0.11 }
  - color: "#afff59"
    radius: 3.97
    path: { center: [0, 0, 6.58], axis: [-0.12, 0.08, 1], radius: 18.95, period: 6, phase: 0.728 }
  - color: "#5972ff"
    radius: 3.97
    path: { center: [0, 0, 6.59], axis: [-0.23, 0.16, 1], radius: 17.44, period: -6, phase: 0.346 }
  - color: "#ff9459"
    radius: 3.97
    path: { center: [0, 0, 6.61], axis: [-0.13, -0, 1], radius: 13.57, period: 12, phase: 0.964 }
  - color: "#59ffc5"
    radius: 3.97
    path: { center: [0, 0, 6.62], axis: [-0.19, 0.06, 1], radius: 14.28, period: -12, phase: 0.582 }
  - color: "#ea59ff"
    radius: 3.97
    path: { center: [0, 0, 6.63], axis: [0.28, -0.12, 1], radius: 16.97, period: 6, phase: 0.2 }
  - color: "#f5ff59"
    radius: 3.97
    path: { center: [0, 0, 6.64], axis: [-0.09, 0.05, 1], radius: 6.74, period: -6, phase: 0.818 }
  - color: "#59d3ff"
    radius: 3.97
    path: { center: [0, 0, 6.66], axis: [0.24, 0.09, 1], radius: 13.55, period: 12, phase: 0.436 }
  - color: "#ff59a8"
    radius: 3.97
    path: { center: [0, 0, 6.67], axis: [0.08, -0.04, 1], radius: 7.24, period: -12, phase: 0.054 }
  - color: "#65ff59"
    radius: 3.97
    path: { center: [0, 0, 6.68], axis: [0.08, -0.29, 1], radius: 17.63, period: 6, phase: 0.672 }
  - color: "#9c59ff"
    radius: 3.97
    path: { center: [0, 0, 6.7], axis: [-0.21, -0.29, 1], radius: 5.57, period: -6, phase: 0.29 }
  - color: "#ffcb59"
    radius: 3.97
    path: { center: [0, 0, 6.71], axis: [-0.25, 0.09, 1], radius: 7.91, period: 12, phase: 0.908 }
  - color: "#59ffef"
    radius: 3.97
    path: { center: [0, 0, 6.72], axis: [0.05, 0.21, 1], radius: 13.69, period: -12, phase: 0.526 }
  - color: "#ff59f1"
    radius: 3.97
    path: { center: [0, 0, 6.74], axis: [-0.06, 0.15, 1], radius: 8.27, period: 6, phase: 0.144 }
  - color: "#ceff59"
    radius: 3.97
    path: { center: [0, 0, 6.75], axis: [-0.06, 0.24, 1], radius: 19.99, period: -6, phase: 0.762 }
  - color: "#59a0ff"
    radius: 3.97
    path: { center: [0, 0, 6.76], axis: [0.05, 0.09, 1], radius: 17.83, period: 12, phase: 0.38 }
  - color: "#ff5e59"
    radius: 3.97
    path: { center: [0, 0, 6.78], axis: [-0.06, -0.28, 1], radius: 19.59, period: -12, phase: 0.998 }
  - color: "#59ffa4"
    radius: 3.97
    path: { center: [0, 0, 6.79], axis: [0.18, 0.16, 1], radius: 13.42, period: 6, phase: 0.616 }
  - color: "#d159ff"
    radius: 3.97
    path: { center: [0, 0, 6.8], axis: [-0.04, 0.19, 1], radius: 14.19, period: -6, phase: 0.234 }
  - color: "#fff359"
    radius: 3.97
    path: { center: [0, 0, 6.82], axis: [0.23, -0.11, 1], radius: 7.38, period: 12, phase: 0.852 }
  - color: "#59ecff"
    radius: 3.97
    path: { center: [0, 0, 6.83], axis: [-0.3, -0.21, 1], radius: 10.49, period: -12, phase: 0.47 }
  - color: "#ff59c8"
    radius: 3.97
    path: { center: [0, 0, 6.84], axis: [-0.19, 0.23, 1], radius: 13.72, period: 6, phase: 0.088 }
  - color: "#98ff59"
    radius: 3.97
    path: { center: [0, 0, 6.85], axis: [-0.05, 0, 1], radius: 4.31, period: -6, phase: 0.706 }
  - color: "#6c59ff"
    radius: 3.97
    path: { center: [0, 0, 6.87], axis: [-0.06, 0.27, 1], radius: 11.6, period: 12, phase: 0.324 }
  - color: "#ffac59"
    radius: 3.97
    path: { center: [0, 0, 6.88], axis: [0.13, -0.12, 1], radius: 16.96, period: -12, phase: 0.942 }
  - color: "#59ffd7"
    radius: 3.97
    path: { center: [0, 0, 6.89], axis: [-0.01, 0.1, 1], radius: 14.74, period: 6, phase: 0.56 }
  - color: "#f859ff"
    radius: 3.97
    path: { center: [0, 0, 6.91], axis: [-0.21, -0.25, 1], radius: 18.67, period: -6, phase: 0.178 }
  - color: "#e7ff59"
    radius: 3.97
    path: { center: [0, 0, 6.92], axis: [0.14, 0.23, 1], radius: 17.58, period: 12, phase: 0.796 }
  - color: "#59c1ff"
    radius: 3.97
    path: { center: [0, 0, 6.93], axis: [0.29, -0.23, 1], radius: 13.81, period: -12, phase: 0.414 }
  - color: "#ff598f"
    radius: 3.97
    path: { center: [0, 0, 6.95], axis: [-0.27, 0.25, 1], radius: 14.34, period: 6, phase: 0.032 }
  - color: "#59ff79"
    radius: 3.97
    path: { center: [0, 0, 6.96], axis: [-0.25, 0.27, 1], radius: 19.51, period: -6, phase: 0.65 }
  - color: "#b359ff"
    radius: 3.97
    path: { center: [0, 0, 6.97], axis: [-0.09, 0.12, 1], radius: 14.83, period: 12, phase: 0.268 }
  - color: "#ffdc59"
    radius: 3.97
    path: { center: [0, 0, 6.98], axis: [-0.07, -0, 1], radius: 15.13, period: -12, phase: 0.886 }
  - color: "#59fffd"
    radius: 3.97
    path: { center: [0, 0, 7], axis: [0.01, -0.01, 1], radius: 17.24, period: 6, phase: 0.504 }
  - color: "#ff59e2"
    radius: 3.97
    path: { center: [0, 0, 7.01], axis: [0.09, -0.23, 1], radius: 19.33, period: -6, phase: 0.122 }
  - color: "#bbff59"
    radius: 3.97
    path: { center: [0, 0, 7.02], axis: [0.13, -0.07, 1], radius: 8.34, period: 12, phase: 0.74 }
  - color: "#5985ff"
    radius: 3.97
    path: { center: [0, 0, 7.04], axis: [0.28, -0.02, 1], radius: 5.24, period: -12, phase: 0.358 }
  - color: "#ff8459"
    radius: 3.97
    path: { center: [0, 0, 7.05], axis: [-0.06, -0.08, 1], radius: 12.8, period: 6, phase: 0.976 }
  - color: "#59ffba"
    radius: 3.97
    path: { center: [0, 0, 7.06], axis: [-0.21, -0.06, 1], radius: 9.56, period: -6, phase: 0.594 }
  - color: "#e159ff"
    radius: 3.97
    path: { center: [0, 0, 7.07], axis: [0.11, -0.17, 1], radius: 11.81, period: 12, phase: 0.212 }
  - color: "#fdff59"
    radius: 3.97
    path: { center: [0, 0, 7.09], axis: [0.03, 0.27, 1], radius: 16.49, period: -12, phase: 0.83 }
  - color: "#59dcff"
    radius: 3.97
    path: { center: [0, 0, 7.1], axis: [-0.02, 0.16, 1], radius: 12.28, period: 6, phase: 0.448 }
  - color: "#ff59b4"
    radius: 3.97
    path: { center: [0, 0, 7.11], axis: [0.28, 0.18, 1], radius: 14.95, period: -6, phase: 0.066 }
  - color: "#7aff59"
    radius: 3.97
    path: { center: [0, 0, 7.12], axis: [-0.03, -0.05, 1], radius: 17.95, period: 12, phase: 0.684 }
  - color: "#8e59ff"
    radius: 3.97
    path: { center: [0, 0, 7.14], axis: [0.09, -0.1, 1], radius: 17.63, period: -12, phase: 0.302 }
  - color: "#ffc159"
    radius: 3.97
    path: { center: [0, 0, 7.15], axis: [0.09, -0.13, 1], radius: 16.39, period: 6, phase: 0.92 }
  - color: "#59ffe6"
    radius: 3.97
    path: { center: [0, 0, 7.16], axis: [0.07, -0.12, 1], radius: 10.82, period: -6, phase: 0.538 }
  - color: "#ff59f8"
    radius: 3.97
    path: { center: [0, 0, 7.18], axis: [-0.04, 0.22, 1], radius: 6.26, period: 12, phase: 0.156 }
  - color: "#d7ff59"
    radius: 3.97
    path: { center: [0, 0, 7.19], axis: [0.29, 0.21, 1], radius: 9.75, period: -12, phase: 0.774 }
  - color: "#59adff"
    radius: 3.97
    path: { center: [0, 0, 7.2], axis: [-0.06, -0.03, 1], radius: 16.19, period: 6, phase: 0.392 }
  - color: "#ff596d"
    radius: 3.97
    path: { center: [0, 0, 7.21], axis: [0.22, -0.01, 1], radius: 10.21, period: -6, phase: 0.01 }
  - color: "#59ff97"
    radius: 3.97
    path: { center: [0, 0, 7.23], axis: [-0, 0.12, 1], radius: 13.53, period: 12, phase: 0.628 }
  - color: "#c759ff"
    radius: 3.97
    path: { center: [0, 0, 7.24], axis: [0.13, 0.19, 1], radius: 11.79, period: -12, phase: 0.246 }
  - color: "#ffeb59"
    radius: 3.97
    path: { center: [0, 0, 7.25], axis: [0.19, 0.17, 1], radius: 8.9, period: 6, phase: 0.864 }
  - color: "#59f4ff"
    radius: 3.97
    path: { center: [0, 0, 7.26], axis: [0.24, -0.14, 1], radius: 17.23, period: -6, phase: 0.482 }
  - color: "#ff59d1"
    radius: 3.97
    path: { center: [0, 0, 7.28], axis: [-0.08, -0.12, 1], radius: 19.56, period: 12, phase: 0.1 }
  - color: "#a5ff59"
    radius: 3.97
    path: { center: [0, 0, 7.29], axis: [0.18, -0.17, 1], radius: 11.25, period: -12, phase: 0.718 }
  - color: "#595fff"
    radius: 3.97
    path: { center: [0, 0, 7.3], axis: [0.04, -0.11, 1], radius: 13.22, period: 6, phase: 0.336 }
  - color: "#ff9f59"
    radius: 3.97
    path: { center: [0, 0, 7.31], axis: [-0.24, 0.02, 1], radius: 8.09, period: -6, phase: 0.954 }
  - color: "#59ffcd"
    radius: 3.97
    path: { center: [0, 0, 7.33], axis: [-0.25, -0.23, 1], radius: 10.65, period: 12, phase: 0.572 }
  - color: "#f059ff"
    radius: 3.97
    path: { center: [0, 0, 7.34], axis: [0.05, 0.24, 1], radius: 17.16, period: -12, phase: 0.19 }
  - color: "#efff59"
    radius: 3.97
    path: { center: [0, 0, 7.35], axis: [0.26, -0.18, 1], radius: 6.87, period: 6, phase: 0.808 }
  - color: "#59cbff"
    radius: 3.97
    path: { center: [0, 0, 7.36], axis: [-0.03, 0.13, 1], radius: 13.29, period: -6, phase: 0.426 }
  - color: "#ff599d"
    radius: 3.97
    path: { center: [0, 0, 7.38], axis: [-0.13, -0.11, 1], radius: 19.02, period: 12, phase: 0.044 }
  - color: "#59ff63"
    radius: 3.97
    path: { center: [0, 0, 7.39], axis: [-0.3, 0.04, 1], radius: 6.37, period: -12, phase: 0.662 }
  - color: "#a759ff"
    radius: 3.97
    path: { center: [0, 0, 7.4], axis: [-0.08, 0.06, 1], radius: 16.06, period: 6, phase: 0.28 }
  - color: "#ffd359"
    radius: 3.97
    path: { center: [0, 0, 7.41], axis: [0.04, -0.1, 1], radius: 5.48, period: -6, phase: 0.898 }
  - color: "#59fff5"
    radius: 3.97
    path: { center: [0, 0, 7.42], axis: [-0.26, -0.2, 1], radius: 15.94, period: 12, phase: 0.516 }
  - color: "#ff59ea"
    radius: 3.97
    path: { center: [0, 0, 7.44], axis: [0.16, -0.26, 1], radius: 20, period: -12, phase: 0.134 }
  - color: "#c5ff59"
    radius: 3.97
    path: { center: [0, 0, 7.45], axis: [-0.24, -0.18, 1], radius: 12.9, period: 6, phase: 0.752 }
  - color: "#5994ff"
    radius: 3.97
    path: { center: [0, 0, 7.46], axis: [-0.08, 0.05, 1], radius: 12.93, period: -6, phase: 0.37 }
  - color: "#ff7159"
    radius: 3.97
    path: { center: [0, 0, 7.47], axis: [-0.12, -0.09, 1], radius: 18.5, period: 12, phase: 0.988 }
  - color: "#59ffaf"
    radius: 3.97
    path: { center: [0, 0, 7.49], axis: [-0.03, 0.1, 1], radius: 17.29, period: -12, phase: 0.606 }
  - color: "#d959ff"
    radius: 3.97
    path: { center: [0, 0, 7.5], axis: [0.11, -0.05, 1], radius: 16.14, period: 6, phase: 0.224 }
  - color: "#fffa59"
    radius: 3.97
    path: { center: [0, 0, 7.51], axis: [0.07, 0.18, 1], radius: 19.11, period: -6, phase: 0.842 }
  - color: "#59e5ff"
    radius: 3.97
    path: { center: [0, 0, 7.52], axis: [0.16, 0.1, 1], radius: 15.82, period: 12, phase: 0.46 }
  - color: "#ff59bf"
    radius: 3.97
    path: { center: [0, 0, 7.54], axis: [0.15, -0.28, 1], radius: 7.07, period: -12, phase: 0.078 }
  - color: "#8bff59"
    radius: 3.97
    path: { center: [0, 0, 7.55], axis: [0.2, 0.08, 1], radius: 19.17, period: 6, phase: 0.696 }
  - color: "#7d59ff"
    radius: 3.97
    path: { center: [0, 0, 7.56], axis: [-0.28, -0.27, 1], radius: 18.59, period: -6, phase: 0.314 }
  - color: "#ffb659"
    radius: 3.97
    path: { center: [0, 0, 7.57], axis: [0.29, 0.28, 1], radius: 17.98, period: 12, phase: 0.932 }
  - color: "#59ffde"
    radius: 3.97
    path: { center: [0, 0, 7.58], axis: [0.27, -0.16, 1], radius: 15.66, period: -12, phase: 0.55 }
  - color: "#fe59ff"
    radius: 3.97
    path: { center: [0, 0, 7.6], axis: [0.07, -0.08, 1], radius: 18.36, period: 6, phase: 0.168 }
  - color: "#e0ff59"
    radius: 3.97
    path: { center: [0, 0, 7.61], axis: [-0.02, 0.17, 1], radius: 16.24, period: -6, phase: 0.786 }
  - color: "#59b8ff"
    radius: 3.97
    path: { center: [0, 0, 7.62], axis: [-0.25, 0.05, 1], radius: 16.58, period: 12, phase: 0.404 }
  - color: "#ff5981"
    radius: 3.97
    path: { center: [0, 0, 7.63], axis: [0.29, -0.22, 1], radius: 16.01, period: -12, phase: 0.022 }
  - color: "#59ff87"
    radius: 3.97
    path: { center: [0, 0, 7.65], axis: [-0.19, 0.14, 1], radius: 16.51, period: 6, phase: 0.64 }
  - color: "#bd59ff"
    radius: 3.97
    path: { center: [0, 0, 7.66], axis: [0.13, -0, 1], radius: 12.72, period: -6, phase: 0.258 }
  - color: "#ffe359"
    radius: 3.97
    path: { center: [0, 0, 7.67], axis: [0.15, -0.19, 1], radius: 11.88, period: 12, phase: 0.876 }
  - color: "#59fbff"
    radius: 3.97
    path: { center: [0, 0, 7.68], axis: [-0.25, 0.07, 1], radius: 7.69, period: -12, phase: 0.494 }
  - color: "#ff59db"
    radius: 3.97
    path: { center: [0, 0, 7.69], axis: [0.23, -0.18, 1], radius: 15.12, period: 6, phase: 0.112 }
  - color: "#b1ff59"
    radius: 3.97
    path: { center: [0, 0, 7.71], axis: [-0.14, 0.17, 1], radius: 8.93, period: -6, phase: 0.73 }
  - color: "#5975ff"
    radius: 3.97
    path: { center: [0, 0, 7.72], axis: [0, -0.01, 1], radius: 11.86, period: 12, phase: 0.348 }
  - color: "#ff9159"
    radius: 3.97
    path: { center: [0, 0, 7.73], axis: [-0.2, -0.26, 1], radius: 13.58, period: -12, phase: 0.966 }
  - color: "#59ffc3"
    radius: 3.97
    path: { center: [0, 0, 7.74], axis: [-0.05, 0.09, 1], radius: 11.49, period: 6, phase: 0.584 }
  - color: "#e859ff"
    radius: 3.97
    path: { center: [0, 0, 7.75], axis: [-0.07, 0.28, 1], radius: 16.92, period: -6, phase: 0.202 }
  - color: "#f7ff59"
    radius: 3.97
    path: { center: [0, 0, 7.77], axis: [0.18, 0.03, 1], radius: 19.23, period: 12, phase: 0.82 }
  - color: "#59d5ff"
    radius: 3.97
    path: { center: [0, 0, 7.78], axis: [0.09, 0.14, 1], radius: 12.48, period: -12, phase: 0.438 }
  - color: "#ff59aa"
    radius: 3.97
    path: { center: [0, 0, 7.79], axis: [0.28, 0.04, 1], radius: 17.96, period: 6, phase: 0.056 }
  - color: "#68ff59"
    radius: 3.97
    path: { center: [0, 0, 7.8], axis: [0.19, -0.21, 1], radius: 11.35, period: -6, phase: 0.674 }
  - color: "#9a59ff"
    radius: 3.97
    path: { center: [0, 0, 7.81], axis: [0.06, -0.16, 1], radius: 13.7, period: 12, phase: 0.292 }
  - color: "#ffc959"
    radius: 3.97
    path: { center: [0, 0, 7.83], axis: [0.28, 0, 1], radius: 17.16, period: -12, phase: 0.91 }
  - color: "#59ffed"
    radius: 3.97
    path: { center: [0, 0, 7.84], axis: [0.11, 0.11, 1], radius: 10.89, period: 6, phase: 0.528 }
  - color: "#ff59f2"
    radius: 3.97
    path: { center: [0, 0, 7.85], axis: [0, 0.05, 1], radius: 19.21, period: -6, phase: 0.146 }
  - color: "#cfff59"
    radius: 3.97
    path: { center: [0, 0, 7.86], axis: [-0.26, -0.28, 1], radius: 12.33, period: 12, phase: 0.764 }
  - color: "#59a2ff"
    radius: 3.97
    path: { center: [0, 0, 7.87], axis: [0.18, 0.24, 1], radius: 9.75, period: -12, phase: 0.382 }
  - color: "#ff5959"
    radius: 3.97
    path: { center: [0, 0, 7.89], axis: [-0.22, 0.26, 1], radius: 13.76, period: 6, phase: 0 }
  - color: "#59ffa2"
    radius: 3.97
    path: { center: [0, 0, 7.9], axis: [-0.24, -0.12, 1], radius: 14.59, period: -6, phase: 0.618 }
  - color: "#cf59ff"
    radius: 3.97
    path: { center: [0, 0, 7.91], axis: [0.22, -0.11, 1], radius: 17.45, period: 12, phase: 0.236 }
  - color: "#fff259"
    radius: 3.97
    path: { center: [0, 0, 7.92], axis: [-0.24, 0.03, 1], radius: 4.08, period: -12, phase: 0.854 }
  - color: "#59edff"
    radius: 3.97
    path: { center: [0, 0, 7.93], axis: [-0.01, -0.1, 1], radius: 9.13, period: 6, phase: 0.472 }
  - color: "#ff59c9"
    radius: 3.97
    path: { center: [0, 0, 7.94], axis: [-0.18, 0.15, 1], radius: 13.41, period: -6, phase: 0.09 }
  - color: "#9aff59"
    radius: 3.97
    path: { center: [0, 0, 7.96], axis: [-0.2, -0.14, 1], radius: 16.25, period: 12, phase: 0.708 }
  - color: "#6859ff"
    radius: 3.97
    path: { center: [0, 0, 7.97], axis: [-0.1, 0.11, 1], radius: 6.57, period: -12, phase: 0.326 }
  - color: "#ffaa59"
    radius: 3.97
    path: { center: [0, 0, 7.98], axis: [-0.13, -0.17, 1], radius: 18.19, period: 6, phase: 0.944 }
  - color: "#59ffd5"
    radius: 3.97
    path: { center: [0, 0, 7.99], axis: [0.05, 0.12, 1], radius: 16.77, period: -6, phase: 0.562 }
  - color: "#f759ff"
    radius: 3.97
    path: { center: [0, 0, 8], axis: [-0.24, 0.11, 1], radius: 18.71, period: 12, phase: 0.18 }
  - color: "#e8ff59"
    radius: 3.97
    path: { center: [0, 0, 8.01], axis: [0.26, 0.08, 1], radius: 14.18, period: -12, phase: 0.798 }
  - color: "#59c3ff"
    radius: 3.97
    path: { center: [0, 0, 8.03], axis: [-0.1, 0.02, 1], radius: 4.79, period: 6, phase: 0.416 }
  - color: "#ff5991"
    radius: 3.97
    path: { center: [0, 0, 8.04], axis: [0.08, -0.28, 1], radius: 7.18, period: -6, phase: 0.034 }
  - color: "#59ff75"
    radius: 3.97
    path: { center: [0, 0, 8.05], axis: [0.21, 0.11, 1], radius: 10.95, period: 12, phase: 0.652 }
  - color: "#b159ff"
    radius: 3.97
    path: { center: [0, 0, 8.06], axis: [0.16, -0.24, 1], radius: 17.41, period: -12, phase: 0.27 }
  - color: "#ffdb59"
    radius: 3.97
    path: { center: [0, 0, 8.07], axis: [0.27, 0.13, 1], radius: 13.92, period: 6, phase: 0.888 }
  - color: "#59fffb"
    radius: 3.97
    path: { center: [0, 0, 8.09], axis: [0.15, 0.22, 1], radius: 16.46, period: -6, phase: 0.506 }
  - color: "#ff59e3"
    radius: 3.97
    path: { center: [0, 0, 8.1], axis: [0.15, -0.16, 1], radius: 14.21, period: 12, phase: 0.124 }
  - color: "#bdff59"
    radius: 3.97
    path: { center: [0, 0, 8.11], axis: [0.21, 0.07, 1], radius: 11.73, period: -12, phase: 0.742 }
  - color: "#5987ff"
    radius: 3.97
    path: { center: [0, 0, 8.12], axis: [-0.15, -0.05, 1], radius: 11.35, period: 6, phase: 0.36 }
  - color: "#ff8159"
    radius: 3.97
    path: { center: [0, 0, 8.13], axis: [-0.03, 0.21, 1], radius: 18.44, period: -6, phase: 0.978 }
  - color: "#59ffb8"
    radius: 3.97
    path: { center: [0, 0, 8.14], axis: [-0.25, 0.03, 1], radius: 18.38, period: 12, phase: 0.596 }
  - color: "#e059ff"
    radius: 3.97
    path: { center: [0, 0, 8.16], axis: [-0.2, -0.29, 1], radius: 10.68, period: -12, phase: 0.214 }
  - color: "#feff59"
    radius: 3.97
    path: { center: [0, 0, 8.17], axis: [-0, -0.1, 1], radius: 19.39, period: 6, phase: 0.832 }
  - color: "#59deff"
    radius: 3.97
    path: { center: [0, 0, 8.18], axis: [-0.29, 0.25, 1], radius: 9.33, period: -6, phase: 0.45 }
  - color: "#ff59b6"
    radius: 3.97
    path: { center: [0, 0, 8.19], axis: [0.05, 0.22, 1], radius: 16.08, period: 12, phase: 0.068 }
  - color: "#7dff59"
    radius: 3.97
    path: { center: [0, 0, 8.2], axis: [-0.16, 0.18, 1], radius: 18.09, period: -12, phase: 0.686 }
  - color: "#8b59ff"
    radius: 3.97
    path: { center: [0, 0, 8.21], axis: [0.24, -0.25, 1], radius: 14.78, period: 6, phase: 0.304 }
  - color: "#ffbf59"
    radius: 3.97
    path: { center: [0, 0, 8.22], axis: [-0.06, -0.24, 1], radius: 12.53, period: -6, phase: 0.922 }
  - color: "#59ffe5"
    radius: 3.97
    path: { center: [0, 0, 8.24], axis: [0.18, -0.16, 1], radius: 10.09, period: 12, phase: 0.54 }
  - color: "#ff59fa"
    radius: 3.97
    path: { center: [0, 0, 8.25], axis: [-0.19, -0.09, 1], radius: 19.96, period: -12, phase: 0.158 }
  - color: "#d9ff59"
    radius: 3.97
    path: { center: [0, 0, 8.26], axis: [-0.05, 0.03, 1], radius: 14.67, period: 6, phase: 0.776 }
  - color: "#59afff"
    radius: 3.97
    path: { center: [0, 0, 8.27], axis: [0.08, 0.03, 1], radius: 11.45, period: -6, phase: 0.394 }
  - color: "#ff5971"
    radius: 3.97
    path: { center: [0, 0, 8.28], axis: [0.05, -0.1, 1], radius: 5.72, period: 12, phase: 0.012 }
  - color: "#59ff94"
    radius: 3.97
    path: { center: [0, 0, 8.29], axis: [-0.11, -0.16, 1], radius: 11.14, period: -12, phase: 0.63 }
  - color: "#c559ff"
    radius: 3.97
    path: { center: [0, 0, 8.31], axis: [-0.19, 0.02, 1], radius: 18.31, period: 6, phase: 0.248 }
  - color: "#ffea59"
    radius: 3.97
    path: { center: [0, 0, 8.32], axis: [-0.19, 0.03, 1], radius: 14.6, period: -6, phase: 0.866 }
  - color: "#59f5ff"
    radius: 3.97
    path: { center: [0, 0, 8.33], axis: [0.26, 0.26, 1], radius: 15.07, period: 12, phase: 0.484 }
  - color: "#ff59d3"
    radius: 3.97
    path: { center: [0, 0, 8.34], axis: [0.07, -0.29, 1], radius: 17.01, period: -12, phase: 0.102 }
  - color: "#a7ff59"
    radius: 3.97
    path: { center: [0, 0, 8.35], axis: [0.24, 0.1, 1], radius: 19.85, period: 6, phase: 0.72 }
  - color: "#5963ff"
    radius: 3.97
    path: { center: [0, 0, 8.36], axis: [0.2, -0.24, 1], radius: 18.27, period: -6, phase: 0.338 }
  - color: "#ff9d59"
    radius: 3.97
    path: { center: [0, 0, 8.37], axis: [-0.2, 0.07, 1], radius: 17.04, period: 12, phase: 0.956 }
  - color: "#59ffcb"
    radius: 3.97
    path: { center: [0, 0, 8.39], axis: [0, 0.09, 1], radius: 15.87, period: -12, phase: 0.574 }
  - color: "#ef59ff"
    radius: 3.97
    path: { center: [0, 0, 8.4], axis: [0.27, -0.26, 1], radius: 11.81, period: 6, phase: 0.192 }
  - color: "#f0ff59"
    radius: 3.97
    path: { center: [0, 0, 8.41], axis: [-0.24, -0.1, 1], radius: 9.72, period: -6, phase: 0.81 }
  - color: "#59cdff"
    radius: 3.97
    path: { center: [0, 0, 8.42], axis: [-0.04, 0.01, 1], radius: 4.26, period: 12, phase: 0.428 }
  - color: "#ff599f"
    radius: 3.97
    path: { center: [0, 0, 8.43], axis: [-0.23, -0.05, 1], radius: 14.13, period: -12, phase: 0.046 }
  - color: "#59ff5f"
    radius: 3.97
    path: { center: [0, 0, 8.44], axis: [-0.07, 0.03, 1], radius: 15.69, period: 6, phase: 0.664 }
  - color: "#a559ff"
    radius: 3.97
    path: { center: [0, 0, 8.45], axis: [0.21, -0.3, 1], radius: 16.07, period: -6, phase: 0.282 }
  - color: "#ffd159"
    radius: 3.97
    path: { center: [0, 0, 8.46], axis: [-0.26, 0.16, 1], radius: 19.88, period: 12, phase: 0.9 }
  - color: "#59fff4"
    radius: 3.97
    path: { center: [0, 0, 8.48], axis: [-0.09, -0.01, 1], radius: 5.83, period: -12, phase: 0.518 }
  - color: "#ff59eb"
    radius: 3.97
    path: { center: [0, 0, 8.49], axis: [0.04, -0.21, 1], radius: 5.27, period: 6, phase: 0.136 }
  - color: "#c7ff59"
    radius: 3.97
    path: { center: [0, 0, 8.5], axis: [0.27, -0.16, 1], radius: 16.09, period: -6, phase: 0.754 }
  - color: "#5997ff"
    radius: 3.97
    path: { center: [0, 0, 8.51], axis: [0.21, -0.29, 1], radius: 19.92, period: 12, phase: 0.372 }
  - color: "#ff6d59"
    radius: 3.97
    path: { center: [0, 0, 8.52], axis: [-0.1, -0.28, 1], radius: 11.6, period: -12, phase: 0.99 }
  - color: "#59ffad"
    radius: 3.97
    path: { center: [0, 0, 8.53], axis: [-0.22, 0.15, 1], radius: 4.96, period: 6, phase: 0.608 }
  - color: "#d759ff"
    radius: 3.97
    path: { center: [0, 0, 8.54], axis: [0.11, 0.01, 1], radius: 10.96, period: -6, phase: 0.226 }
  - color: "#fff859"
    radius: 3.97
    path: { center: [0, 0, 8.55], axis: [0.2, -0.05, 1], radius: 5.2, period: 12, phase: 0.844 }
  - color: "#59e6ff"
    radius: 3.97
    path: { center: [0, 0, 8.57], axis: [0.03, 0.21, 1], radius: 13.54, period: -12, phase: 0.462 }
  - color: "#ff59c1"
    radius: 3.97
    path: { center: [0, 0, 8.58], axis: [0.01, 0.16, 1], radius: 5.41, period: 6, phase: 0.08 }
  - color: "#8eff59"
    radius: 3.97
    path: { center: [0, 0, 8.59], axis: [0.15, -0.18, 1], radius: 13.89, period: -6, phase: 0.698 }
  - color: "#7a59ff"
    radius: 3.97
    path: { center: [0, 0, 8.6], axis: [-0.07, -0.21, 1], radius: 12.23, period: 12, phase: 0.316 }
  - color: "#ffb459"
    radius: 3.97
    path: { center: [0, 0, 8.61], axis: [0.19, 0.07, 1], radius: 12.95, period: -12, phase: 0.934 }
  - color: "#59ffdc"
    radius: 3.97
    path: { center: [0, 0, 8.62], axis: [-0.07, -0.2, 1], radius: 13.09, period: 6, phase: 0.552 }
  - color: "#fd59ff"
    radius: 3.97
    path: { center: [0, 0, 8.63], axis: [0.2, -0.15, 1], radius: 19.55, period: -6, phase: 0.17 }
  - color: "#e1ff59"
    radius: 3.97
    path: { center: [0, 0, 8.64], axis: [-0.26, 0.22, 1], radius: 16.13, period: 12, phase: 0.788 }
  - color: "#59baff"
    radius: 3.97
    path: { center: [0, 0, 8.66], axis: [-0.19, -0.28, 1], radius: 19.44, period: -12, phase: 0.406 }
  - color: "#ff5984"
    radius: 3.97
    path: { center: [0, 0, 8.67], axis: [-0.29, 0.09, 1], radius: 17.32, period: 6, phase: 0.024 }
  - color: "#59ff85"
    radius: 3.97
    path: { center: [0, 0, 8.68], axis: [0.11, 0.26, 1], radius: 16.29, period: -6, phase: 0.642 }
  - color: "#bb59ff"
    radius: 3.97
    path: { center: [0, 0, 8.69], axis: [-0.26, -0.11, 1], radius: 17.87, period: 12, phase: 0.26 }
  - color: "#ffe259"
    radius: 3.97
    path: { center: [0, 0, 8.7], axis: [0.09, -0.19, 1], radius: 8.86, period: -12, phase: 0.878 }
  - color: "#59fdff"
    radius: 3.97
    path: { center: [0, 0, 8.71], axis: [-0.25, -0.12, 1], radius: 12.02, period: 6, phase: 0.496 }
  - color: "#ff59dc"
    radius: 3.97
    path: { center: [0, 0, 8.72], axis: [-0.09, -0.06, 1], radius: 14.41, period: -6, phase: 0.114 }
  - color: "#b3ff59"
    radius: 3.97
    path: { center: [0, 0, 8.73], axis: [-0.15, -0.12, 1], radius: 17.14, period: 12, phase: 0.732 }
  - color: "#5979ff"
    radius: 3.97
    path: { center: [0, 0, 8.74], axis: [0.13, 0.29, 1], radius: 15.19, period: -12, phase: 0.35 }
  - color: "#ff8f59"
    radius: 3.97
    path: { center: [0, 0, 8.76], axis: [-0.01, 0, 1], radius: 10.41, period: 6, phase: 0.968 }
  - color: "#59ffc1"
    radius: 3.97
    path: { center: [0, 0, 8.77], axis: [-0.16, -0.11, 1], radius: 8.17, period: -6, phase: 0.586 }
  - color: "#e759ff"
    radius: 3.97
    path: { center: [0, 0, 8.78], axis: [0.06, -0.22, 1], radius: 17.21, period: 12, phase: 0.204 }
  - color: "#f8ff59"
    radius: 3.97
    path: { center: [0, 0, 8.79], axis: [0.16, -0.23, 1], radius: 16.32, period: -12, phase: 0.822 }
  - color: "#59d7ff"
    radius: 3.97
    path: { center: [0, 0, 8.8], axis: [0.18, 0.07, 1], radius: 6.49, period: 6, phase: 0.44 }
  - color: "#ff59ac"
    radius: 3.97
    path: { center: [0, 0, 8.81], axis: [0.09, -0.12, 1], radius: 9.9, period: -6, phase: 0.058 }
  - color: "#6cff59"
    radius: 3.97
    path: { center: [0, 0, 8.82], axis: [-0.03, 0.21, 1], radius: 11.9, period: 12, phase: 0.676 }
  - color: "#9859ff"
    radius: 3.97
    path: { center: [0, 0, 8.83], axis: [0.12, -0.06, 1], radius: 12.21, period: -12, phase: 0.294 }
  - color: "#ffc859"
    radius: 3.97
    path: { center: [0, 0, 8.84], axis: [-0.17, -0.27, 1], radius: 14.3, period: 6, phase: 0.912 }
  - color: "#59ffec"
    radius: 3.97
    path: { center: [0, 0, 8.85], axis: [-0.1, -0.23, 1], radius: 19.51, period: -6, phase: 0.53 }
  - color: "#ff59f3"
    radius: 3.97
    path: { center: [0, 0, 8.87], axis: [0.08, 0.26, 1], radius: 11.77, period: 12, phase: 0.148 }
  - color: "#d1ff59"
    radius: 3.97
    path: { center: [0, 0, 8.88], axis: [0.03, 0.12, 1], radius: 16.92, period: -12, phase: 0.766 }
  - color: "#59a4ff"
    radius: 3.97
    path: { center: [0, 0, 8.89], axis: [-0.28, -0.01, 1], radius: 17.12, period: 6, phase: 0.384 }
  - color: "#ff595e"
    radius: 3.97
    path: { center: [0, 0, 8.9], axis: [0.22, -0.19, 1], radius: 17.76, period: -6, phase: 0.002 }
  - color: "#59ffa0"
    radius: 3.97
    path: { center: [0, 0, 8.91], axis: [-0.27, 0.12, 1], radius: 7.99, period: 12, phase: 0.62 }
  - color: "#ce59ff"
    radius: 3.97
    path: { center: [0, 0, 8.92], axis: [-0.11, 0.09, 1], radius: 15.29, period: -12, phase: 0.238 }
  - color: "#fff159"
    radius: 3.97
    path: { center: [0, 0, 8.93], axis: [0.01, 0.18, 1], radius: 19.31, period: 6, phase: 0.856 }
  - color: "#59efff"
    radius: 3.97
    path: { center: [0, 0, 8.94], axis: [-0.11, 0.16, 1], radius: 5.66, period: -6, phase: 0.474 }
  - color: "#ff59cb"
    radius: 3.97
    path: { center: [0, 0, 8.95], axis: [-0.04, 0.28, 1], radius: 9.11, period: 12, phase: 0.092 }
  - color: "#9cff59"
    radius: 3.97
    path: { center: [0, 0, 8.96], axis: [-0.19, -0.18, 1], radius: 13.1, period: -12, phase: 0.71 }
  - color: "#6559ff"
    radius: 3.97
    path: { center: [0, 0, 8.97], axis: [0.1, 0.18, 1], radius: 6.49, period: 6, phase: 0.328 }
  - color: "#ffa859"
    radius: 3.97
    path: { center: [0, 0, 8.99], axis: [-0.12, 0.21, 1], radius: 19.04, period: -6, phase: 0.946 }
  - color: "#59ffd3"
    radius: 3.97
    path: { center: [0, 0, 9], axis: [-0.02, 0.21, 1], radius: 16.52, period: 12, phase: 0.564 }
  - color: "#f559ff"
    radius: 3.97
    path: { center: [0, 0, 9.01], axis: [0.17, -0.17, 1], radius: 19.02, period: -12, phase: 0.182 }
  - color: "#eaff59"
    radius: 3.97
    path: { center: [0, 0, 9.02], axis: [-0.29, 0.17, 1], radius: 15.05, period: 6, phase: 0.8 }
  - color: "#59c5ff"
    radius: 3.97
    path: { center: [0, 0, 9.03], axis: [-0.17, -0.28, 1], radius: 18.88, period: -6, phase: 0.418 }
  - color: "#ff5994"
    radius: 3.97
    path: { center: [0, 0, 9.04], axis: [0.25, 0.01, 1], radius: 9.75, period: 12, phase: 0.036 }
  - color: "#59ff72"
    radius: 3.97
    path: { center: [0, 0, 9.05], axis: [0.02, 0.04, 1], radius: 10.74, period: -12, phase: 0.654 }
  - color: "#af59ff"
    radius: 3.97
    path: { center: [0, 0, 9.06], axis: [0.09, 0.06, 1], radius: 15.04, period: 6, phase: 0.272 }
  - color: "#ffd959"
    radius: 3.97
    path: { center: [0, 0, 9.07], axis: [-0.22, -0.12, 1], radius: 13.21, period: -6, phase: 0.89 }
  - color: "#59fffa"
    radius: 3.97
    path: { center: [0, 0, 9.08], axis: [-0.27, -0.1, 1], radius: 13.83, period: 12, phase: 0.508 }
  - color: "#ff59e5"
    radius: 3.97
    path: { center: [0, 0, 9.09], axis: [-0.2, 0.05, 1], radius: 17.38, period: -12, phase: 0.126 }
  - color: "#beff59"
    radius: 3.97
    path: { center: [0, 0, 9.1], axis: [-0.18, -0.2, 1], radius: 18.14, period: 6, phase: 0.744 }
  - color: "#598aff"
    radius: 3.97
    path: { center: [0, 0, 9.12], axis: [0.21, 0.14, 1], radius: 15.1, period: -6, phase: 0.362 }
  - color: "#ff7e59"
    radius: 3.97
    path: { center: [0, 0, 9.13], axis: [-0.1, -0.29, 1], radius: 18.78, period: 12, phase: 0.98 }
  - color: "#59ffb7"
    radius: 3.97
    path: { center: [0, 0, 9.14], axis: [0.22, -0.14, 1], radius: 16.68, period: -12, phase: 0.598 }
  - color: "#de59ff"
    radius: 3.97
    path: { center: [0, 0, 9.15], axis: [-0.06, -0.09, 1], radius: 18.7, period: 6, phase: 0.216 }
  - color: "#ffff59"
    radius: 3.97
    path: { center: [0, 0, 9.16], axis: [0.26, 0.23, 1], radius: 14.36, period: -6, phase: 0.834 }
  - color: "#59dfff"
    radius: 3.97
    path: { center: [0, 0, 9.17], axis: [-0.05, 0.28, 1], radius: 17.66, period: 12, phase: 0.452 }
  - color: "#ff59b8"
    radius: 3.97
    path: { center: [0, 0, 9.18], axis: [-0.05, -0.2, 1], radius: 6.29, period: -12, phase: 0.07 }
  - color: "#80ff59"
    radius: 3.97
    path: { center: [0, 0, 9.19], axis: [0.26, 0.19, 1], radius: 12.64, period: 6, phase: 0.688 }
  - color: "#8859ff"
    radius: 3.97
    path: { center: [0, 0, 9.2], axis: [0.11, 0.01, 1], radius: 11.82, period: -6, phase: 0.306 }
  - color: "#ffbd59"
    radius: 3.97
    path: { center: [0, 0, 9.21], axis: [0.13, -0.21, 1], radius: 10.75, period: 12, phase: 0.924 }
  - color: "#59ffe4"
    radius: 3.97
    path: { center: [0, 0, 9.22], axis: [0.22, 0.22, 1], radius: 19.54, period: -12, phase: 0.542 }
  - color: "#ff59fb"
    radius: 3.97
    path: { center: [0, 0, 9.23], axis: [0.13, -0.27, 1], radius: 8.66, period: 6, phase: 0.16 }
  - color: "#daff59"
    radius: 3.97
    path: { center: [0, 0, 9.24], axis: [-0.16, -0.18, 1], radius: 19.97, period: -6, phase: 0.778 }
  - color: "#59b1ff"
    radius: 3.97
    path: { center: [0, 0, 9.25], axis: [-0.26, 0.06, 1], radius: 13.43, period: 12, phase: 0.396 }
  - color: "#ff5974"
    radius: 3.97
    path: { center: [0, 0, 9.27], axis: [-0.01, -0, 1], radius: 12, period: -12, phase: 0.014 }
  - color: "#59ff92"
    radius: 3.97
    path: { center: [0, 0, 9.28], axis: [-0.25, -0.27, 1], radius: 16.46, period: 6, phase: 0.632 }
  - color: "#c459ff"
    radius: 3.97
    path: { center: [0, 0, 9.29], axis: [0.13, -0.2, 1], radius: 17.07, period: -6, phase: 0.25 }
  - color: "#ffe959"
    radius: 3.97
    path: { center: [0, 0, 9.3], axis: [0.05, -0.21, 1], radius: 5.58, period: 12, phase: 0.868 }
  - color: "#59f6ff"
    radius: 3.97
    path: { center: [0, 0, 9.31], axis: [-0.06, -0.06, 1], radius: 10.02, period: -12, phase: 0.486 }
  - color: "#ff59d4"
    radius: 3.97
    path: { center: [0, 0, 9.32], axis: [-0.19, 0.12, 1], radius: 12.68, period: 6, phase: 0.104 }
  - color: "#a9ff59"
    radius: 3.97
    path: { center: [0, 0, 9.33], axis: [-0.18, -0.03, 1], radius: 5.45, period: -6, phase: 0.722 }
  - color: "#5967ff"
    radius: 3.97
    path: { center: [0, 0, 9.34], axis: [-0.16, 0.15, 1], radius: 11.06, period: 12, phase: 0.34 }
  - color: "#ff9b59"
    radius: 3.97
    path: { center: [0, 0, 9.35], axis: [0.24, 0.05, 1], radius: 10.55, period: -12, phase: 0.958 }
  - color: "#59ffca"
    radius: 3.97
    path: { center: [0, 0, 9.36], axis: [0.05, 0.13, 1], radius: 8.76, period: 6, phase: 0.576 }
  - color: "#ee59ff"
    radius: 3.97
    path: { center: [0, 0, 9.37], axis: [0.06, 0.25, 1], radius: 17.21, period: -6, phase: 0.194 }
  - color: "#f2ff59"
    radius: 3.97
    path: { center: [0, 0, 9.38], axis: [-0.13, 0.06, 1], radius: 18.66, period: 12, phase: 0.812 }
  - color: "#59cfff"
    radius: 3.97
    path: { center: [0, 0, 9.39], axis: [-0.2, -0.01, 1], radius: 5.81, period: -12, phase: 0.43 }
  - color: "#ff59a2"
    radius: 3.97
    path: { center: [0, 0, 9.4], axis: [0.2, 0.17, 1], radius: 17.37, period: 6, phase: 0.048 }
  - color: "#59ff5b"
    radius: 3.97
    path: { center: [0, 0, 9.41], axis: [-0.11, 0.11, 1], radius: 15.85, period: -6, phase: 0.666 }
  - color: "#a359ff"
    radius: 3.97
    path: { center: [0, 0, 9.42], axis: [0, -0.16, 1], radius: 15.78, period: 12, phase: 0.284 }
  - color: "#ffd059"
    radius: 3.97
    path: { center: [0, 0, 9.43], axis: [0.16, -0.28, 1], radius: 16.78, period: -12, phase: 0.902 }
  - color: "#59fff2"
    radius: 3.97
    path: { center: [0, 0, 9.44], axis: [-0.28, 0.27, 1], radius: 16.85, period: 6, phase: 0.52 }
  - color: "#ff59ed"
    radius: 3.97
    path: { center: [0, 0, 9.46], axis: [0.02, 0.27, 1], radius: 17.28, period: -6, phase: 0.138 }
  - color: "#c9ff59"
    radius: 3.97
    path: { center: [0, 0, 9.47], axis: [0.21, 0, 1], radius: 18.59, period: 12, phase: 0.756 }
  - color: "#5999ff"
    radius: 3.97
    path: { center: [0, 0, 9.48], axis: [-0.01, -0.19, 1], radius: 16.52, period: -12, phase: 0.374 }
  - color: "#ff6a59"
    radius: 3.97
    path: { center: [0, 0, 9.49], axis: [-0.16, 0.26, 1], radius: 4.74, period: 6, phase: 0.992 }
  - color: "#59ffab"
    radius: 3.97
    path: { center: [0, 0, 9.5], axis: [-0.24, -0.17, 1], radius: 16.96, period: -6, phase: 0.61 }
  - color: "#d559ff"
    radius: 3.97
    path: { center: [0, 0, 9.51], axis: [-0.17, 0.25, 1], radius: 10.05, period: 12, phase: 0.228 }
  - color: "#fff759"
    radius: 3.97
    path: { center: [0, 0, 9.52], axis: [-0.18, -0.06, 1], radius: 15.5, period: -12, phase: 0.846 }
  - color: "#59e8ff"
    radius: 3.97
    path: { center: [0, 0, 9.53], axis: [0.23, 0.04, 1], radius: 15.15, period: 6, phase: 0.464 }
  - color: "#ff59c3"
    radius: 3.97
    path: { center: [0, 0, 9.54], axis: [0.11, -0.27, 1], radius: 4.9, period: -6, phase: 0.082 }
  - color: "#90ff59"
    radius: 3.97
    path: { center: [0, 0, 9.55], axis: [0, 0.05, 1], radius: 11.17, period: 12, phase: 0.7 }
  - color: "#7659ff"
    radius: 3.97
    path: { center: [0, 0, 9.56], axis: [-0.08, 0.06, 1], radius: 15.9, period: -12, phase: 0.318 }
  - color: "#ffb259"
    radius: 3.97
    path: { center: [0, 0, 9.57], axis: [-0.17, -0.23, 1], radius: 17.24, period: 6, phase: 0.936 }
  - color: "#59ffdb"
    radius: 3.97
    path: { center: [0, 0, 9.58], axis: [0.13, -0.14, 1], radius: 4.23, period: -6, phase: 0.554 }
  - color: "#fc59ff"
    radius: 3.97
    path: { center: [0, 0, 9.59], axis: [0.27, -0.14, 1], radius: 16.31, period: 12, phase: 0.172 }
  - color: "#e3ff59"
    radius: 3.97
    path: { center: [0, 0, 9.6], axis: [0.19, -0.26, 1], radius: 14.38, period: -12, phase: 0.79 }
  - color: "#59bcff"
    radius: 3.97
    path: { center: [0, 0, 9.61], axis: [0.12, 0.23, 1], radius: 18.21, period: 6, phase: 0.408 }
  - color: "#ff5987"
    radius: 3.97
    path: { center: [0, 0, 9.62], axis: [-0.03, -0.03, 1], radius: 7.51, period: -6, phase: 0.026 }
  - color: "#59ff82"
    radius: 3.97
    path: { center: [0, 0, 9.63], axis: [-0.2, 0.19, 1], radius: 14.26, period: 12, phase: 0.644 }
  - color: "#b959ff"
    radius: 3.97
    path: { center: [0, 0, 9.64], axis: [-0.05, 0.19, 1], radius: 7.84, period: -12, phase: 0.262 }
  - color: "#ffe059"
    radius: 3.97
    path: { center: [0, 0, 9.65], axis: [0.2, -0.04, 1], radius: 17.88, period: 6, phase: 0.88 }
  - color: "#59feff"
    radius: 3.97
    path: { center: [0, 0, 9.66], axis: [0.18, -0.24, 1], radius: 13.1, period: -6, phase: 0.498 }
  - color: "#ff59dd"
    radius: 3.97
    path: { center: [0, 0, 9.67], axis: [-0.29, -0.25, 1], radius: 11.92, period: 12, phase: 0.116 }
  - color: "#b5ff59"
    radius: 3.97
    path: { center: [0, 0, 9.68], axis: [-0.19, 0.07, 1], radius: 18.66, period: -12, phase: 0.734 }
  - color: "#597cff"
    radius: 3.97
    path: { center: [0, 0, 9.69], axis: [0.29, -0.15, 1], radius: 13.14, period: 6, phase: 0.352 }
  - color: "#ff8c59"
    radius: 3.97
    path: { center: [0, 0, 9.7], axis: [0.2, -0.26, 1], radius: 11.05, period: -6, phase: 0.97 }
  - color: "#59ffc0"
    radius: 3.97
    path: { center: [0, 0, 9.72], axis: [0.06, -0.21, 1], radius: 13.77, period: 12, phase: 0.588 }
  - color: "#e659ff"
    radius: 3.97
    path: { center: [0, 0, 9.73], axis: [0, -0.17, 1], radius: 18.16, period: -12, phase: 0.206 }
  - color: "#f9ff59"
    radius: 3.97
    path: { center: [0, 0, 9.74], axis: [0.02, 0.26, 1], radius: 16.28, period: 6, phase: 0.824 }
  - color: "#59d8ff"
    radius: 3.97
    path: { center: [0, 0, 9.75], axis: [-0.02, -0.02, 1], radius: 5.12, period: -6, phase: 0.442 }
  - color: "#ff59ae"
    radius: 3.97
    path: { center: [0, 0, 9.76], axis: [-0.07, -0.21, 1], radius: 19.02, period: 12, phase: 0.06 }
  - color: "#70ff59"
    radius: 3.97
    path: { center: [0, 0, 9.77], axis: [-0.01, -0.16, 1], radius: 16.56, period: -12, phase: 0.678 }
  - color: "#9559ff"
    radius: 3.97
    path: { center: [0, 0, 9.78], axis: [0.04, 0.15, 1], radius: 10.38, period: 6, phase: 0.296 }
  - color: "#ffc659"
    radius: 3.97
    path: { center: [0, 0, 9.79], axis: [-0.11, 0.1, 1], radius: 19.46, period: -6, phase: 0.914 }
  - color: "#59ffeb"
    radius: 3.97
    path: { center: [0, 0, 9.8], axis: [-0.22, 0.27, 1], radius: 17.57, period: 12, phase: 0.532 }
  - color: "#ff59f5"
    radius: 3.97
    path: { center: [0, 0, 9.81], axis: [-0.08, 0.03, 1], radius: 7.25, period: -12, phase: 0.15 }
  - color: "#d2ff59"
    radius: 3.97
    path: { center: [0, 0, 9.82], axis: [0.15, 0.03, 1], radius: 14.34, period: 6, phase: 0.768 }
  - color: "#59a7ff"
    radius: 3.97
    path: { center: [0, 0, 9.83], axis: [0.06, -0.03, 1], radius: 11.46, period: -6, phase: 0.386 }
  - color: "#ff5962"
    radius: 3.97
    path: { center: [0, 0, 9.84], axis: [-0.1, 0.1, 1], radius: 7.17, period: 12, phase: 0.004 }
  - color: "#59ff9e"
    radius: 3.97
    path: { center: [0, 0, 9.85], axis: [-0.26, 0.07, 1], radius: 6.66, period: -12, phase: 0.622 }
  - color: "#cc59ff"
    radius: 3.97
    path: { center: [0, 0, 9.86], axis: [0.15, -0.3, 1], radius: 18.62, period: 6, phase: 0.24 }
  - color: "#ffef59"
    radius: 3.97
    path: { center: [0, 0, 9.87], axis: [-0.13, -0.23, 1], radius: 17.16, period: -6, phase: 0.858 }
  - color: "#59f0ff"
    radius: 3.97
    path: { center: [0, 0, 9.88], axis: [0.16, 0.28, 1], radius: 18.82, period: 12, phase: 0.476 }
  - color: "#ff59cd"
    radius: 3.97
    path: { center: [0, 0, 9.89], axis: [0.09, -0.28, 1], radius: 7.51, period: -12, phase: 0.094 }
  - color: "#9fff59"
    radius: 3.97
    path: { center: [0, 0, 9.9], axis: [-0.3, 0.22, 1], radius: 18.01, period: 6, phase: 0.712 }
  - color: "#6059ff"
    radius: 3.97
    path: { center: [0, 0, 9.91], axis: [0.28, 0.01, 1], radius: 11.89, period: -6, phase: 0.33 }
  - color: "#ffa659"
    radius: 3.97
    path: { center: [0, 0, 9.92], axis: [0.21, -0.08, 1], radius: 10.39, period: 12, phase: 0.948 }
  - color: "#59ffd2"
    radius: 3.97
    path: { center: [0, 0, 9.93], axis: [-0.19, 0.2, 1], radius: 11.29, period: -12, phase: 0.566 }
  - color: "#f459ff"
    radius: 3.97
    path: { center: [0, 0, 9.94], axis: [0.09, 0.19, 1], radius: 6.92, period: 6, phase: 0.184 }
  - color: "#ebff59"
    radius: 3.97
    path: { center: [0, 0, 9.95], axis: [-0.1, 0.27, 1], radius: 18.47, period: -6, phase: 0.802 }
  - color: "#59c7ff"
    radius: 3.97
    path: { center: [0, 0, 9.96], axis: [-0.29, -0.15, 1], radius: 6.76, period: 12, phase: 0.42 }
  - color: "#ff5996"
    radius: 3.97
    path: { center: [0, 0, 9.97], axis: [-0.13, -0.05, 1], radius: 10.84, period: -12, phase: 0.038 }
  - color: "#59ff6f"
    radius: 3.97
    path: { center: [0, 0, 9.98], axis: [-0.15, 0.24, 1], radius: 18.09, period: 6, phase: 0.656 }
  - color: "#ad59ff"
    radius: 3.97
    path: { center: [0, 0, 9.99], axis: [0.24, -0.09, 1], radius: 14.39, period: -6, phase: 0.274 }
  - color: "#ffd859"
    radius: 3.97
    path: { center: [0, 0, 10], axis: [0.01, 0.19, 1], radius: 12.27, period: 12, phase: 0.892 }
  - color: "#59fff9"
    radius: 3.97
    path: { center: [0, 0, 10.01], axis: [0.12, 0.27, 1], radius: 16.53, period: -12, phase: 0.51 }
  - color: "#ff59e6"
    radius: 3.97
    path: { center: [0, 0, 10.02], axis: [0.29, -0.03, 1], radius: 13.74, period: 6, phase: 0.128 }
  - color: "#c0ff59"
    radius: 3.97
    path: { center: [0, 0, 10.03], axis: [-0.24, 0.18, 1], radius: 18.82, period: -6, phase: 0.746 }
  - color: "#598dff"
    radius: 3.97
    path: { center: [0, 0, 10.04], axis: [0.09, -0.23, 1], radius: 7.26, period: 12, phase: 0.364 }
  - color: "#ff7b59"
    radius: 3.97
    path: { center: [0, 0, 10.05], axis: [0.23, -0.01, 1], radius: 18.8, period: -12, phase: 0.982 }
  - color: "#59ffb5"
    radius: 3.97
    path: { center: [0, 0, 10.06], axis: [-0.18, 0.04, 1], radius: 16.45, period: 6, phase: 0.6 }
  - color: "#dd59ff"
    radius: 3.97
    path: { center: [0, 0, 10.07], axis: [0.24, 0.29, 1], radius: 17.04, period: -6, phase: 0.218 }
  - color: "#fffd59"
    radius: 3.97
    path: { center: [0, 0, 10.08], axis: [0.13, -0.04, 1], radius: 14.88, period: 12, phase: 0.836 }
  - color: "#59e1ff"
    radius: 3.97
    path: { center: [0, 0, 10.09], axis: [0, -0.03, 1], radius: 8.99, period: -12, phase: 0.454 }
  - color: "#ff59ba"
    radius: 3.97
    path: { center: [0, 0, 10.1], axis: [-0.1, -0.01, 1], radius: 6.93, period: 6, phase: 0.072 }
  - color: "#83ff59"
    radius: 3.97
    path: { center: [0, 0, 10.11], axis: [-0.2, -0.16, 1], radius: 12.03, period: -6, phase: 0.69 }
  - color: "#8659ff"
    radius: 3.97
    path: { center: [0, 0, 10.12], axis: [0.05, -0.16, 1], radius: 10.49, period: 12, phase: 0.308 }
  - color: "#ffbb59"
    radius: 3.97
    path: { center: [0, 0, 10.13], axis: [-0.05, -0.19, 1], radius: 18.47, period: -12, phase: 0.926 }
  - color: "#59ffe2"
    radius: 3.97
    path: { center: [0, 0, 10.14], axis: [-0.17, -0.3, 1], radius: 19.27, period: 6, phase: 0.544 }
  - color: "#ff59fc"
    radius: 3.97
    path: { center: [0, 0, 10.15], axis: [0.04, -0.1, 1], radius: 8.91, period: -6, phase: 0.162 }
  - color: "#dbff59"
    radius: 3.97
    path: { center: [0, 0, 10.16], axis: [0.02, 0.15, 1], radius: 16.85, period: 12, phase: 0.78 }
  - color: "#59b3ff"
    radius: 3.97
    path: { center: [0, 0, 10.17], axis: [-0.08, -0.27, 1], radius: 18.54, period: -12, phase: 0.398 }
  - color: "#ff5978"
    radius: 3.97
    path: { center: [0, 0, 10.18], axis: [0.21, 0.03, 1], radius: 7.1, period: 6, phase: 0.016 }
  - color: "#59ff8f"
    radius: 3.97
    path: { center: [0, 0, 10.19], axis: [-0.08, 0.15, 1], radius: 16.13, period: -6, phase: 0.634 }
  - color: "#c259ff"
    radius: 3.97
    path: { center: [0, 0, 10.2], axis: [0.08, -0.2, 1], radius: 16.96, period: 12, phase: 0.252 }
  - color: "#ffe759"
    radius: 3.97
    path: { center: [0, 0, 10.21], axis: [-0.15, 0.24, 1], radius: 11.5, period: -12, phase: 0.87 }
  - color: "#59f8ff"
    radius: 3.97
    path: { center: [0, 0, 10.22], axis: [-0.1, -0.19, 1], radius: 10.2, period: 6, phase: 0.488 }
  - color: "#ff59d6"
    radius: 3.97
    path: { center: [0, 0, 10.23], axis: [-0.12, 0.29, 1], radius: 15.08, period: -6, phase: 0.106 }
  - color: "#abff59"
    radius: 3.97
    path: { center: [0, 0, 10.24], axis: [-0.23, -0.03, 1], radius: 16.41, period: 12, phase: 0.724 }
  - color: "#596bff"
    radius: 3.97
    path: { center: [0, 0, 10.25], axis: [0.02, -0.14, 1], radius: 8.59, period: -12, phase: 0.342 }
  - color: "#ff9859"
    radius: 3.97
    path: { center: [0, 0, 10.26], axis: [0.04, 0.05, 1], radius: 19.23, period: 6, phase: 0.96 }
  - color: "#59ffc8"
    radius: 3.97
    path: { center: [0, 0, 10.27], axis: [0.02, 0.09, 1], radius: 9.16, period: -6, phase: 0.578 }
  - color: "#ec59ff"
    radius: 3.97
    path: { center: [0, 0, 10.28], axis: [-0.15, -0.03, 1], radius: 13.91, period: 12, phase: 0.196 }
  - color: "#f3ff59"
    radius: 3.97
    path: { center: [0, 0, 10.29], axis: [-0.25, -0.27, 1], radius: 6.84, period: -12, phase: 0.814 }
  - color: "#59d0ff"
    radius: 3.97
    path: { center: [0, 0, 10.3], axis: [-0.26, -0.21, 1], radius: 17.69, period: 6, phase: 0.432 }
  - color: "#ff59a4"
    radius: 3.97
    path: { center: [0, 0, 10.31], axis: [0.03, 0.06, 1], radius: 19.82, period: -6, phase: 0.05 }
  - color: "#5cff59"
    radius: 3.97
    path: { center: [0, 0, 10.32], axis: [-0.28, 0.01, 1], radius: 18.69, period: 12, phase: 0.668 }
  - color: "#a159ff"
    radius: 3.97
    path: { center: [0, 0, 10.33], axis: [0.27, 0.23, 1], radius: 19.51, period: -12, phase: 0.286 }
  - color: "#ffce59"
    radius: 3.97
    path: { center: [0, 0, 10.34], axis: [-0.09, 0.18, 1], radius: 8, period: 6, phase: 0.904 }
  - color: "#59fff1"
    radius: 3.97
    path: { center: [0, 0, 10.35], axis: [-0.02, 0.11, 1], radius: 8.74, period: -6, phase: 0.522 }
  - color: "#ff59ee"
    radius: 3.97
    path: { center: [0, 0, 10.36], axis: [-0.17, -0.09, 1], radius: 14.85, period: 12, phase: 0.14 }
  - color: "#caff59"
    radius: 3.97
    path: { center: [0, 0, 10.37], axis: [0.09, 0.29, 1], radius: 5.33, period: -12, phase: 0.758 }
  - color: "#599cff"
    radius: 3.97
    path: { center: [0, 0, 10.38], axis: [0.04, -0.1, 1], radius: 17.8, period: 6, phase: 0.376 }
  - color: "#ff6659"
    radius: 3.97
    path: { center: [0, 0, 10.39], axis: [0.07, -0.14, 1], radius: 11.05, period: -6, phase: 0.994 }
  - color: "#59ffa9"
    radius: 3.97
    path: { center: [0, 0, 10.4], axis: [-0.09, -0.07, 1], radius: 17.41, period: 12, phase: 0.612 }
  - color: "#d459ff"
    radius: 3.97
    path: { center: [0, 0, 10.41], axis: [0.14, -0.18, 1], radius: 15.78, period: -12, phase: 0.23 }
  - color: "#fff659"
    radius: 3.97
    path: { center: [0, 0, 10.42], axis: [-0.28, -0.23, 1], radius: 19.64, period: 6, phase: 0.848 }
  - color: "#59e9ff"
    radius: 3.97
    path: { center: [0, 0, 10.43], axis: [0.02, -0.19, 1], radius: 14.05, period: -6, phase: 0.466 }
  - color: "#ff59c4"
    radius: 3.97
    path: { center: [0, 0, 10.44], axis: [-0.08, 0.26, 1], radius: 5.23, period: 12, phase: 0.084 }
  - color: "#93ff59"
    radius: 3.97
    path: { center: [0, 0, 10.45], axis: [0.05, 0.12, 1], radius: 11.25, period: -12, phase: 0.702 }
  - color: "#7359ff"
    radius: 3.97
    path: { center: [0, 0, 10.46], axis: [0, 0.12, 1], radius: 13.96, period: 6, phase: 0.32 }
  - color: "#ffb059"
    radius: 3.97
    path: { center: [0, 0, 10.47], axis: [-0.22, -0.05, 1], radius: 16.49, period: -6, phase: 0.938 }
  - color: "#59ffda"
    radius: 3.97
    path: { center: [0, 0, 10.48], axis: [0.19, -0.09, 1], radius: 14.67, period: 12, phase: 0.556 }
  - color: "#fb59ff"
    radius: 3.97
    path: { center: [0, 0, 10.49], axis: [0.06, 0.21, 1], radius: 16.69, period: -12, phase: 0.174 }
  - color: "#e4ff59"
    radius: 3.97
    path: { center: [0, 0, 10.5], axis: [-0.06, -0.08, 1], radius: 14.57, period: 6, phase: 0.792 }
  - color: "#59beff"
    radius: 3.97
    path: { center: [0, 0, 10.51], axis: [-0.17, 0.24, 1], radius: 15.74, period: -6, phase: 0.41 }
  - color: "#ff5989"
    radius: 3.97
    path: { center: [0, 0, 10.51], axis: [-0.26, -0.28, 1], radius: 4.9, period: 12, phase: 0.028 }
  - color: "#59ff7f"
    radius: 3.97
    path: { center: [0, 0, 10.52], axis: [0.26, 0.17, 1], radius: 11.93, period: -12, phase: 0.646 }
  - color: "#b759ff"
    radius: 3.97
    path: { center: [0, 0, 10.53], axis: [0.2, -0.14, 1], radius: 19.37, period: 6, phase: 0.264 }
  - color: "#ffdf59"
    radius: 3.97
    path: { center: [0, 0, 10.54], axis: [0.19, 0.05, 1], radius: 15.14, period: -6, phase: 0.882 }
  - color: "#59ffff"
    radius: 3.97
    path: { center: [0, 0, 10.55], axis: [-0.17, 0.13, 1], radius: 11.01, period: 12, phase: 0.5 }
  - color: "#ff59df"
    radius: 3.97
    path: { center: [0, 0, 10.56], axis: [-0.13, 0.24, 1], radius: 17.61, period: -12, phase: 0.118 }
  - color: "#b7ff59"
    radius: 3.97
    path: { center: [0, 0, 10.57], axis: [0.05, 0.22, 1], radius: 13.11, period: 6, phase: 0.736 }
  - color: "#597fff"
    radius: 3.97
    path: { center: [0, 0, 10.58], axis: [-0.29, 0.08, 1], radius: 17.05, period: -6, phase: 0.354 }
  - color: "#ff8959"
    radius: 3.97
    path: { center: [0, 0, 10.59], axis: [-0.04, -0.21, 1], radius: 5.48, period: 12, phase: 0.972 }
  - color: "#59ffbe"
    radius: 3.97
    path: { center: [0, 0, 10.6], axis: [-0.08, -0.24, 1], radius: 12.03, period: -12, phase: 0.59 }
  - color: "#e459ff"
    radius: 3.97
    path: { center: [0, 0, 10.61], axis: [-0.05, 0.11, 1], radius: 19.96, period: 6, phase: 0.208 }
  - color: "#fbff59"
    radius: 3.97
    path: { center: [0, 0, 10.62], axis: [0.28, 0, 1], radius: 8.32, period: -6, phase: 0.826 }
  - color: "#59daff"
    radius: 3.97
    path: { center: [0, 0, 10.63], axis: [0.29, 0.21, 1], radius: 16.08, period: 12, phase: 0.444 }
  - color: "#ff59b0"
    radius: 3.97
    path: { center: [0, 0, 10.64], axis: [-0.23, 0.02, 1], radius: 16.45, period: -12, phase: 0.062 }
  - color: "#73ff59"
    radius: 3.97
    path: { center: [0, 0, 10.65], axis: [0.07, 0.09, 1], radius: 17.83, period: 6, phase: 0.68 }
  - color: "#9359ff"
    radius: 3.97
    path: { center: [0, 0, 10.66], axis: [-0.2, -0.07, 1], radius: 16.36, period: -6, phase: 0.298 }
  - color: "#ffc459"
    radius: 3.97
    path: { center: [0, 0, 10.67], axis: [0.06, 0.05, 1], radius: 13.18, period: 12, phase: 0.916 }
  - color: "#59ffe9"
    radius: 3.97
    path: { center: [0, 0, 10.68], axis: [0.26, 0.05, 1], radius: 14.18, period: -12, phase: 0.534 }
  - color: "#ff59f6"
    radius: 3.97
    path: { center: [0, 0, 10.69], axis: [-0.06, 0.29, 1], radius: 8.16, period: 6, phase: 0.152 }
  - color: "#d4ff59"
    radius: 3.97
    path: { center: [0, 0, 10.7], axis: [0.06, -0.18, 1], radius: 7.95, period: -6, phase: 0.77 }
  - color: "#59a9ff"
    radius: 3.97
    path: { center: [0, 0, 10.71], axis: [0.28, -0.29, 1], radius: 13.12, period: 12, phase: 0.388 }
  - color: "#ff5966"
    radius: 3.97
    path: { center: [0, 0, 10.72], axis: [0.21, -0.14, 1], radius: 14.88, period: -12, phase: 0.006 }
  - color: "#59ff9c"
    radius: 3.97
    path: { center: [0, 0, 10.73], axis: [0.25, -0.26, 1], radius: 12.66, period: 6, phase: 0.624 }
  - color: "#ca59ff"
    radius: 3.97
    path: { center: [0, 0, 10.74], axis: [0.3, 0.01, 1], radius: 19.36, period: -6, phase: 0.242 }
  - color: "#ffee59"
    radius: 3.97
    path: { center: [0, 0, 10.75], axis: [-0.21, 0.12, 1], radius: 19.28, period: 12, phase: 0.86 }
  - color: "#59f1ff"
    radius: 3.97
    path: { center: [0, 0, 10.76], axis: [-0.16, -0.04, 1], radius: 12.88, period: -12, phase: 0.478 }
  - color: "#ff59ce"
    radius: 3.97
    path: { center: [0, 0, 10.77], axis: [0.25, -0.02, 1], radius: 10.24, period: 6, phase: 0.096 }
  - color: "#a1ff59"
    radius: 3.97
    path: { center: [0, 0, 10.78], axis: [-0.15, -0.25, 1], radius: 14.4, period: -6, phase: 0.714 }
  - color: "#5c59ff"
    radius: 3.97
    path: { center: [0, 0, 10.78], axis: [-0.1, -0.21, 1], radius: 13.28, period: 12, phase: 0.332 }
  - color: "#ffa459"
    radius: 3.97
    path: { center: [0, 0, 10.79], axis: [-0.24, 0.14, 1], radius: 11.42, period: -12, phase: 0.95 }
  - color: "#59ffd0"
    radius: 3.97
    path: { center: [0, 0, 10.8], axis: [-0, 0.2, 1], radius: 14.31, period: 6, phase: 0.568 }
  - color: "#f359ff"
    radius: 3.97
    path: { center: [0, 0, 10.81], axis: [0.19, 0.3, 1], radius: 11.81, period: -6, phase: 0.186 }
  - color: "#ecff59"
    radius: 3.97
    path: { center: [0, 0, 10.82], axis: [-0.08, 0.29, 1], radius: 9.82, period: 12, phase: 0.804 }
  - color: "#59c8ff"
    radius: 3.97
    path: { center: [0, 0, 10.83], axis: [0.05, -0.02, 1], radius: 7.61, period: -12, phase: 0.422 }
  - color: "#ff5998"
    radius: 3.97
    path: { center: [0, 0, 10.84], axis: [0.29, 0.08, 1], radius: 18.11, period: 6, phase: 0.04 }
  - color: "#59ff6b"
    radius: 3.97
    path: { center: [0, 0, 10.85], axis: [0.1, 0.18, 1], radius: 19.38, period: -6, phase: 0.658 }
  - color: "#ab59ff"
    radius: 3.97
    path: { center: [0, 0, 10.86], axis: [-0.16, -0.22, 1], radius: 8.99, period: 12, phase: 0.276 }
  - color: "#ffd659"
    radius: 3.97
    path: { center: [0, 0, 10.87], axis: [0.14, -0.09, 1], radius: 17.87, period: -12, phase: 0.894 }
  - color: "#59fff8"
    radius: 3.97
    path: { center: [0, 0, 10.88], axis: [-0.05, -0.25, 1], radius: 8.02, period: 6, phase: 0.512 }
  - color: "#ff59e7"
    radius: 3.97
    path: { center: [0, 0, 10.89], axis: [-0.04, -0.15, 1], radius: 17.14, period: -6, phase: 0.13 }
  - color: "#c2ff59"
    radius: 3.97
    path: { center: [0, 0, 10.9], axis: [0.16, -0.25, 1], radius: 5.39, period: 12, phase: 0.748 }
  - color: "#598fff"
    radius: 3.97
    path: { center: [0, 0, 10.91], axis: [0.22, -0.06, 1], radius: 17.78, period: -12, phase: 0.366 }
  - color: "#ff7859"
    radius: 3.97
    path: { center: [0, 0, 10.92], axis: [0.28, 0.11, 1], radius: 7.32, period: 6, phase: 0.984 }
  - color: "#59ffb3"
    radius: 3.97
    path: { center: [0, 0, 10.93], axis: [-0.13, 0.16, 1], radius: 7.93, period: -6, phase: 0.602 }
  - color: "#db59ff"
    radius: 3.97
    path: { center: [0, 0, 10.94], axis: [0.29, 0.14, 1], radius: 15.11, period: 12, phase: 0.22 }
  - color: "#fffc59"
    radius: 3.97
    path: { center: [0, 0, 10.95], axis: [0.27, 0.1, 1], radius: 10.8, period: -12, phase: 0.838 }
  - color: "#59e2ff"
    radius: 3.97
    path: { center: [0, 0, 10.96], axis: [-0.09, -0.19, 1], radius: 17.71, period: 6, phase: 0.456 }
  - color: "#ff59bb"
    radius: 3.97
    path: { center: [0, 0, 10.96], axis: [-0.02, 0.02, 1], radius: 8.96, period: -6, phase: 0.074 }
  - color: "#86ff59"
    radius: 3.97
    path: { center: [0, 0, 10.97], axis: [-0.29, 0.05, 1], radius: 9.74, period: 12, phase: 0.692 }
  - color: "#8359ff"
    radius: 3.97
    path: { center: [0, 0, 10.98], axis: [0.15, -0.15, 1], radius: 15.25, period: -12, phase: 0.31 }
  - color: "#ffba59"
    radius: 3.97
    path: { center: [0, 0, 10.99], axis: [-0.15, -0.1, 1], radius: 18.5, period: 6, phase: 0.928 }
  - color: "#59ffe1"
    radius: 3.97
    path: { center: [0, 0, 11], axis: [0.07, 0, 1], radius: 16.63, period: -6, phase: 0.546 }
  - color: "#ff59fd"
    radius: 3.97
    path: { center: [0, 0, 11.01], axis: [0.2, 0.27, 1], radius: 18.29, period: 12, phase: 0.164 }
  - color: "#ddff59"
    radius: 3.97
    path: { center: [0, 0, 11.02], axis: [0.04, -0.07, 1], radius: 7.94, period: -12, phase: 0.782 }
  - color: "#59b5ff"
    radius: 3.97
    path: { center: [0, 0, 11.03], axis: [0.17, -0.05, 1], radius: 16.04, period: 6, phase: 0.4 }
  - color: "#ff597b"
    radius: 3.97
    path: { center: [0, 0, 11.04], axis: [0.12, 0.12, 1], radius: 17.45, period: -6, phase: 0.018 }
  - color: "#59ff8d"
    radius: 3.97
    path: { center: [0, 0, 11.05], axis: [0.17, 0.08, 1], radius: 10.2, period: 12, phase: 0.636 }
  - color: "#c059ff"
    radius: 3.97
    path: { center: [0, 0, 11.06], axis: [-0.28, -0.27, 1], radius: 11.65, period: -12, phase: 0.254 }
  - color: "#ffe659"
    radius: 3.97
    path: { center: [0, 0, 11.07], axis: [-0.11, -0.05, 1], radius: 6.74, period: 6, phase: 0.872 }
  - color: "#59f9ff"
    radius: 3.97
    path: { center: [0, 0, 11.08], axis: [-0.2, 0.06, 1], radius: 18.77, period: -6, phase: 0.49 }
  - color: "#ff59d8"
    radius: 3.97
    path: { center: [0, 0, 11.09], axis: [0.04, -0.16, 1], radius: 19.11, period: 12, phase: 0.108 }
  - color: "#adff59"
    radius: 3.97
    path: { center: [0, 0, 11.1], axis: [-0.09, -0.08, 1], radius: 12.52, period: -12, phase: 0.726 }
  - color: "#596fff"
    radius: 3.97
    path: { center: [0, 0, 11.11], axis: [-0.04, -0.21, 1], radius: 12.47, period: 6, phase: 0.344 }
  - color: "#ff9659"
    radius: 3.97
    path: { center: [0, 0, 11.11], axis: [0.05, -0.11, 1], radius: 12.6, period: -6, phase: 0.962 }
  - color: "#59ffc7"
    radius: 3.97
    path: { center: [0, 0, 11.12], axis: [0.17, 0.17, 1], radius: 6.16, period: 12, phase: 0.58 }
  - color: "#eb59ff"
    radius: 3.97
    path: { center: [0, 0, 11.13], axis: [-0.24, -0.24, 1], radius: 15.47, period: -12, phase: 0.198 }
  - color: "#f4ff59"
    radius: 3.97
    path: { center: [0, 0, 11.14], axis: [-0.1, 0.28, 1], radius: 14.12, period: 6, phase: 0.816 }
  - color: "#59d2ff"
    radius: 3.97
    path: { center: [0, 0, 11.15], axis: [0.03, 0.13, 1], radius: 6.56, period: -6, phase: 0.434 }
  - color: "#ff59a6"
    radius: 3.97
    path: { center: [0, 0, 11.16], axis: [-0.07, -0.07, 1], radius: 7.87, period: 12, phase: 0.052 }
  - color: "#60ff59"
    radius: 3.97
    path: { center: [0, 0, 11.17], axis: [-0.25, -0.07, 1], radius: 7.39, period: -12, phase: 0.67 }
  - color: "#9f59ff"
    radius: 3.97
    path: { center: [0, 0, 11.18], axis: [0.2, -0.23, 1], radius: 9.75, period: 6, phase: 0.288 }
  - color: "#ffcd59"
    radius: 3.97
    path: { center: [0, 0, 11.19], axis: [0.27, 0.17, 1], radius: 16.43, period: -6, phase: 0.906 }
  - color: "#59fff0"
    radius: 3.97
    path: { center: [0, 0, 11.2], axis: [0.22, 0.3, 1], radius: 16.88, period: 12, phase: 0.524 }
  - color: "#ff59ef"
    radius: 3.97
    path: { center: [0, 0, 11.21], axis: [0.11, 0.09, 1], radius: 19.41, period: -12, phase: 0.142 }
  - color: "#ccff59"
    radius: 3.97
    path: { center: [0, 0, 11.22], axis: [0.07, -0.15, 1], radius: 18.37, period: 6, phase: 0.76 }
  - color: "#599eff"
    radius: 3.97
    path: { center: [0, 0, 11.23], axis: [-0.26, 0.23, 1], radius: 17.28, period: -6, phase: 0.378 }
  - color: "#ff6259"
    radius: 3.97
    path: { center: [0, 0, 11.24], axis: [-0.13, 0.18, 1], radius: 12.07, period: 12, phase: 0.996 }
  - color: "#59ffa7"
    radius: 3.97
    path: { center: [0, 0, 11.25], axis: [-0.02, 0.07, 1], radius: 16.03, period: -12, phase: 0.614 }
  - color: "#d259ff"
    radius: 3.97
    path: { center: [0, 0, 11.25], axis: [-0.29, -0.18, 1], radius: 16.88, period: 6, phase: 0.232 }
  - color: "#fff559"
    radius: 3.97
    path: { center: [0, 0, 11.26], axis: [-0.05, 0.11, 1], radius: 16.88, period: -6, phase: 0.85 }
  - color: "#59ebff"
    radius: 3.97
    path: { center: [0, 0, 11.27], axis: [0.23, 0.03, 1], radius: 13.92, period: 12, phase: 0.468 }
  - color: "#ff59c6"
    radius: 3.97
    path: { center: [0, 0, 11.28], axis: [-0, -0.07, 1], radius: 10.59, period: -12, phase: 0.086 }
  - color: "#95ff59"
    radius: 3.97
    path: { center: [0, 0, 11.29], axis: [-0.05, 0.17, 1], radius: 17.54, period: 6, phase: 0.704 }
  - color: "#7059ff"
    radius: 3.97
    path: { center: [0, 0, 11.3], axis: [-0.2, 0.03, 1], radius: 16.33, period: -6, phase: 0.322 }
  - color: "#ffae59"
    radius: 3.97
    path: { center: [0, 0, 11.31], axis: [-0.23, 0.05, 1], radius: 4.57, period: 12, phase: 0.94 }
  - color: "#59ffd8"
    radius: 3.97
    path: { center: [0, 0, 11.32], axis: [-0.23, -0.09, 1], radius: 10.96, period: -12, phase: 0.558 }
  - color: "#f959ff"
    radius: 3.97
    path: { center: [0, 0, 11.33], axis: [0.05, 0.1, 1], radius: 9.57, period: 6, phase: 0.176 }
  - color: "#e6ff59"
    radius: 3.97
    path: { center: [0, 0, 11.34], axis: [-0.04, 0.22, 1], radius: 10.97, period: -6, phase: 0.794 }
  - color: "#59c0ff"
    radius: 3.97
    path: { center: [0, 0, 11.35], axis: [0.02, 0.22, 1], radius: 16.25, period: 12, phase: 0.412 }
  - color: "#ff598c"
    radius: 3.97
    path: { center: [0, 0, 11.36], axis: [-0.27, 0.04, 1], radius: 18.26, period: -12, phase: 0.03 }
  - color: "#59ff7c"
    radius: 3.97
    path: { center: [0, 0, 11.36], axis: [-0.1, -0.22, 1], radius: 6.64, period: 6, phase: 0.648 }
  - color: "#b559ff"
    radius: 3.97
    path: { center: [0, 0, 11.37], axis: [0.04, -0.21, 1], radius: 18.08, period: -6, phase: 0.266 }
  - color: "#ffdd59"
    radius: 3.97
    path: { center: [0, 0, 11.38], axis: [0.15, 0.24, 1], radius: 19.33, period: 12, phase: 0.884 }
  - color: "#59fffe"
    radius: 3.97
    path: { center: [0, 0, 11.39], axis: [0.26, 0.03, 1], radius: 19.03, period: -12, phase: 0.502 }
  - color: "#ff59e0"
    radius: 3.97
    path: { center: [0, 0, 11.4], axis: [-0.04, 0.11, 1], radius: 18.91, period: 6, phase: 0.12 }
  - color: "#b9ff59"
    radius: 3.97
    path: { center: [0, 0, 11.41], axis: [-0.2, -0.19, 1], radius: 18.6, period: -6, phase: 0.738 }
  - color: "#5982ff"
    radius: 3.97
    path: { center: [0, 0, 11.42], axis: [-0.12, -0.2, 1], radius: 5.93, period: 12, phase: 0.356 }
  - color: "#ff8759"
    radius: 3.97
    path: { center: [0, 0, 11.43], axis: [-0.07, -0.23, 1], radius: 18.12, period: -12, phase: 0.974 }
  - color: "#59ffbc"
    radius: 3.97
    path: { center: [0, 0, 11.44], axis: [0.09, 0.24, 1], radius: 5.94, period: 6, phase: 0.592 }
  - color: "#e359ff"
    radius: 3.97
    path: { center: [0, 0, 11.45], axis: [0.02, 0.14, 1], radius: 12.93, period: -6, phase: 0.21 }
  - color: "#fcff59"
    radius: 3.97
    path: { center: [0, 0, 11.46], axis: [0.16, -0.24, 1], radius: 10.43, period: 12, phase: 0.828 }
  - color: "#59dbff"
    radius: 3.97
    path: { center: [0, 0, 11.47], axis: [0, -0.15, 1], radius: 19.02, period: -12, phase: 0.446 }
  - color: "#ff59b2"
    radius: 3.97
    path: { center: [0, 0, 11.47], axis: [0.23, -0.16, 1], radius: 5.66, period: 6, phase: 0.064 }
  - color: "#76ff59"
    radius: 3.97
    path: { center: [0, 0, 11.48], axis: [-0.1, 0.05, 1], radius: 17.03, period: -6, phase: 0.682 }
  - color: "#9059ff"
    radius: 3.97
    path: { center: [0, 0, 11.49], axis: [-0.06, -0.18, 1], radius: 17.62, period: 12, phase: 0.3 }
  - color: "#ffc359"
    radius: 3.97
    path: { center: [0, 0, 11.5], axis: [-0.17, 0.04, 1], radius: 14.75, period: -12, phase: 0.918 }
  - color: "#59ffe8"
    radius: 3.97
    path: { center: [0, 0, 11.51], axis: [-0.26, 0.2, 1], radius: 13.85, period: 6, phase: 0.536 }
  - color: "#ff59f7"
    radius: 3.97
    path: { center: [0, 0, 11.52], axis: [0.09, -0.03, 1], radius: 19.17, period: -6, phase: 0.154 }
  - color: "#d5ff59"
    radius: 3.97
    path: { center: [0, 0, 11.53], axis: [0.11, -0.23, 1], radius: 18.17, period: 12, phase: 0.772 }
  - color: "#59abff"
    radius: 3.97
    path: { center: [0, 0, 11.54], axis: [0.2, 0.1, 1], radius: 15.87, period: -12, phase: 0.39 }
  - color: "#ff596a"
    radius: 3.97
    path: { center: [0, 0, 11.55], axis: [-0.17, 0.16, 1], radius: 16.45, period: 6, phase: 0.008 }
  - color: "#59ff99"
    radius: 3.97
    path: { center: [0, 0, 11.56], axis: [-0.12, -0.25, 1], radius: 18.79, period: -6, phase: 0.626 }
  - color: "#c959ff"
    radius: 3.97
    path: { center: [0, 0, 11.57], axis: [0.3, 0.21, 1], radius: 19.26, period: 12, phase: 0.244 }
  - color: "#ffed59"
    radius: 3.97
    path: { center: [0, 0, 11.57], axis: [-0.03, 0.27, 1], radius: 15.36, period: -12, phase: 0.862 }
  - color: "#59f2ff"
    radius: 3.97
    path: { center: [0, 0, 11.58], axis: [0.05, 0.02, 1], radius: 18.07, period: 6, phase: 0.48 }
  - color: "#ff59d0"
    radius: 3.97
    path: { center: [0, 0, 11.59], axis: [-0.05, -0.01, 1], radius: 11.79, period: -6, phase: 0.098 }
  - color: "#a3ff59"
    radius: 3.97
    path: { center: [0, 0, 11.6], axis: [-0.01, -0.22, 1], radius: 15.98, period: 12, phase: 0.716 }
  - color: "#595bff"
    radius: 3.97
    path: { center: [0, 0, 11.61], axis: [-0.23, 0.2, 1], radius: 19.51, period: -12, phase: 0.334 }
  - color: "#ffa259"
    radius: 3.97
    path: { center: [0, 0, 11.62], axis: [0.21, -0.14, 1], radius: 11.73, period: 6, phase: 0.952 }
  - color: "#59ffcf"
    radius: 3.97
    path: { center: [0, 0, 11.63], axis: [-0.07, -0.19, 1], radius: 17.57, period: -6, phase: 0.57 }
  - color: "#f259ff"
    radius: 3.97
    path: { center: [0, 0, 11.64], axis: [0.18, -0.26, 1], radius: 13.76, period: 12, phase: 0.188 }
  - color: "#eeff59"
    radius: 3.97
    path: { center: [0, 0, 11.65], axis: [0.19, 0.17, 1], radius: 16.4, period: -12, phase: 0.806 }
  - color: "#59caff"
    radius: 3.97
    path: { center: [0, 0, 11.66], axis: [0.04, -0.03, 1], radius: 19.73, period: 6, phase: 0.424 }
  - color: "#ff599b"
    radius: 3.97
    path: { center: [0, 0, 11.67], axis: [0.02, -0.14, 1], radius: 5.48, period: -6, phase: 0.042 }
  - color: "#59ff67"
    radius: 3.97
    path: { center: [0, 0, 11.67], axis: [-0.06, 0.04, 1], radius: 8.39, period: 12, phase: 0.66 }
  - color: "#a959ff"
    radius: 3.97
    path: { center: [0, 0, 11.68], axis: [0.13, 0.14, 1], radius: 18.43, period: -12, phase: 0.278 }
  - color: "#ffd459"
    radius: 3.97
    path: { center: [0, 0, 11.69], axis: [-0, -0.22, 1], radius: 10.09, period: 6, phase: 0.896 }
  - color: "#59fff6"
    radius: 3.97
    path: { center: [0, 0, 11.7], axis: [-0.21, -0.26, 1], radius: 13.06, period: -6, phase: 0.514 }
  - color: "#ff59e9"
    radius: 3.97
    path: { center: [0, 0, 11.71], axis: [0.23, -0.26, 1], radius: 18.63, period: 12, phase: 0.132 }
  - color: "#c4ff59"
    radius: 3.97
    path: { center: [0, 0, 11.72], axis: [0.23, -0.3, 1], radius: 16.8, period: -12, phase: 0.75 }
  - color: "#5992ff"
    radius: 3.97
    path: { center: [0, 0, 11.73], axis: [-0.08, 0.22, 1], radius: 13.99, period: 6, phase: 0.368 }
  - color: "#ff7459"
    radius: 3.97
    path: { center: [0, 0, 11.74], axis: [0.21, 0.08, 1], radius: 8.85, period: -6, phase: 0.986 }
  - color: "#59ffb1"
    radius: 3.97
    path: { center: [0, 0, 11.75], axis: [-0.07, 0.06, 1], radius: 4.07, period: 12, phase: 0.604 }
  - color: "#da59ff"
    radius: 3.97
    path: { center: [0, 0, 11.75], axis: [-0.28, -0.11, 1], radius: 10.08, period: -12, phase: 0.222 }
  - color: "#fffb59"
    radius: 3.97
    path: { center: [0, 0, 11.76], axis: [0.17, -0.22, 1], radius: 11.8, period: 6, phase: 0.84 }
  - color: "#59e4ff"
    radius: 3.97
    path: { center: [0, 0, 11.77], axis: [0.14, -0.15, 1], radius: 7.6, period: -6, phase: 0.458 }
  - color: "#ff59bd"
    radius: 3.97
    path: { center: [0, 0, 11.78], axis: [-0.18, -0.29, 1], radius: 17.72, period: 12, phase: 0.076 }
  - color: "#88ff59"
    radius: 3.97
    path: { center: [0, 0, 11.79], axis: [0.19, -0.2, 1], radius: 17.37, period: -12, phase: 0.694 }
  - color: "#8059ff"
    radius: 3.97
    path: { center: [0, 0, 11.8], axis: [-0.18, 0.11, 1], radius: 8.81, period: 6, phase: 0.312 }
  - color: "#ffb859"
    radius: 3.97
    path: { center: [0, 0, 11.81], axis: [-0.26, -0.3, 1], radius: 18.89, period: -6, phase: 0.93 }
  - color: "#59ffdf"
    radius: 3.97
    path: { center: [0, 0, 11.82], axis: [-0.27, 0.25, 1], radius: 12.46, period: 12, phase: 0.548 }
  - color: "#ff59ff"
    radius: 3.97
    path: { center: [0, 0, 11.83], axis: [0.14, -0.02, 1], radius: 20, period: -12, phase: 0.166 }
  - color: "#deff59"
    radius: 3.97
    path: { center: [0, 0, 11.84], axis: [-0.1, 0.13, 1], radius: 7.81, period: 6, phase: 0.784 }
  - color: "#59b7ff"
    radius: 3.97
    path: { center: [0, 0, 11.84], axis: [-0.17, 0.08, 1], radius: 19.45, period: -6, phase: 0.402 }
  - color: "#ff597e"
    radius: 3.97
    path: { center: [0, 0, 11.85], axis: [-0.12, 0.07, 1], radius: 12.1, period: 12, phase: 0.02 }
  - color: "#59ff8a"
    radius: 3.97
    path: { center: [0, 0, 11.86], axis: [0.02, 0.19, 1], radius: 17.23, period: -12, phase: 0.638 }
  - color: "#be59ff"
    radius: 3.97
    path: { center: [0, 0, 11.87], axis: [0.22, -0.04, 1], radius: 17.15, period: 6, phase: 0.256 }
  - color: "#ffe559"
    radius: 3.97
    path: { center: [0, 0, 11.88], axis: [-0.16, 0.26, 1], radius: 11.32, period: -6, phase: 0.874 }
  - color: "#59faff"
    radius: 3.97
    path: { center: [0, 0, 11.89], axis: [0.11, -0.05, 1], radius: 15.64, period: 12, phase: 0.492 }
  - color: "#ff59d9"
    radius: 3.97
    path: { center: [0, 0, 11.9], axis: [0.26, 0.21, 1], radius: 14.2, period: -12, phase: 0.11 }
  - color: "#afff59"
    radius: 3.97
    path: { center: [0, 0, 11.91], axis: [-0.11, 0.17, 1], radius: 11.45, period: 6, phase: 0.728 }
  - color: "#5972ff"
    radius: 3.97
    path: { center: [0, 0, 11.92], axis: [0.12, -0.01, 1], radius: 7.14, period: -6, phase: 0.346 }
  - color: "#ff9459"
    radius: 3.97
    path: { center: [0, 0, 11.92], axis: [-0.15, -0.17, 1], radius: 12.83, period: 12, phase: 0.964 }
  - color: "#59ffc5"
    radius: 3.97
    path: { center: [0, 0, 11.93], axis: [-0.06, -0.25, 1], radius: 13.99, period: -12, phase: 0.582 }
  - color: "#ea59ff"
    radius: 3.97
    path: { center: [0, 0, 11.94], axis: [0.04, 0.11, 1], radius: 15.18, period: 6, phase: 0.2 }
  - color: "#f5ff59"
    radius: 3.97
    path: { center: [0, 0, 11.95], axis: [-0.18, 0.2, 1], radius: 10.21, period: -6, phase: 0.818 }
  - color: "#59d3ff"
    radius: 3.97
    path: { center: [0, 0, 11.96], axis: [0.14, -0.24, 1], radius: 12.11, period: 12, phase: 0.436 }
  - color: "#ff59a8"
    radius: 3.97
    path: { center: [0, 0, 11.97], axis: [0.23, -0.1, 1], radius: 17.29, period: -12, phase: 0.054 }
  - color: "#65ff59"
    radius: 3.97
    path: { center: [0, 0, 11.98], axis: [-0.12, -0.14, 1], radius: 14.56, period: 6, phase: 0.672 }
  - color: "#9c59ff"
    radius: 3.97
    path: { center: [0, 0, 11.99], axis: [-0.14, -0.17, 1], radius: 4.93, period: -6, phase: 0.29 }
  - color: "#ffcb59"
    radius: 3.97
    path: { center: [0, 0, 11.99], axis: [0.27, -0.02, 1], radius: 19.41, period: 12, phase: 0.908 }
  - color: "#59ffef"
    radius: 3.97
    path: { center: [0, 0, 12], axis: [-0.11, -0.11, 1], radius: 14.3, period: -12, phase: 0.526 }
  - color: "#ff59f1"
    radius: 3.97
    path: { center: [0, 0, 12.01], axis: [0.26, 0.04, 1], radius: 16.16, period: 6, phase: 0.144 }
  - color: "#ceff59"
    radius: 3.97
    path: { center: [0, 0, 12.02], axis: [-0.11, 0.02, 1], radius: 19.86, period: -6, phase: 0.762 }
  - color: "#59a0ff"
    radius: 3.97
    path: { center: [0, 0, 12.03], axis: [0.18, -0.12, 1], radius: 18.39, period: 12, phase: 0.38 }
  - color: "#ff5e59"
    radius: 3.97
    path: { center: [0, 0, 12.04], axis: [-0.16, 0.09, 1], radius: 18.63, period: -12, phase: 0.998 }
  - color: "#59ffa4"
    radius: 3.97
    path: { center: [0, 0, 12.05], axis: [0.14, 0.28, 1], radius: 4.04, period: 6, phase: 0.616 }
  - color: "#d159ff"
    radius: 3.97
    path: { center: [0, 0, 12.06], axis: [0.27, -0.09, 1], radius: 19.9, period: -6, phase: 0.234 }
  - color: "#fff359"
    radius: 3.97
    path: { center: [0, 0, 12.07], axis: [0.22, -0.13, 1], radius: 13.45, period: 12, phase: 0.852 }
  - color: "#59ecff"
    radius: 3.97
    path: { center: [0, 0, 12.07], axis: [0.16, -0.29, 1], radius: 17.53, period: -12, phase: 0.47 }
  - color: "#ff59c8"
    radius: 3.97
    path: { center: [0, 0, 12.08], axis: [-0.02, -0.11, 1], radius: 9.79, period: 6, phase: 0.088 }
  - color: "#98ff59"
    radius: 3.97
    path: { center: [0, 0, 12.09], axis: [0.18, 0.2, 1], radius: 7.45, period: -6, phase: 0.706 }
  - color: "#6c59ff"
    radius: 3.97
    path: { center: [0, 0, 12.1], axis: [-0.14, -0.03, 1], radius: 18.6, period: 12, phase: 0.324 }
  - color: "#ffac59"
    radius: 3.97
    path: { center: [0, 0, 12.11], axis: [0, -0.01, 1], radius: 19.52, period: -12, phase: 0.942 }
  - color: "#59ffd7"
    radius: 3.97
    path: { center: [0, 0, 12.12], axis: [-0.03, 0.26, 1], radius: 17.47, period: 6, phase: 0.56 }
  - color: "#f859ff"
    radius: 3.97
    path: { center: [0, 0, 12.13], axis: [0.12, 0.04, 1], radius: 9.9, period: -6, phase: 0.178 }
  - color: "#e7ff59"
    radius: 3.97
    path: { center: [0, 0, 12.14], axis: [-0.13, -0.29, 1], radius: 5.44, period: 12, phase: 0.796 }
  - color: "#59c1ff"
    radius: 3.97
    path: { center: [0, 0, 12.14], axis: [0.28, -0.09, 1], radius: 15.11, period: -12, phase: 0.414 }
  - color: "#ff598f"
    radius: 3.97
    path: { center: [0, 0, 12.15], axis: [-0.27, 0.16, 1], radius: 16, period: 6, phase: 0.032 }
  - color: "#59ff79"
    radius: 3.97
    path: { center: [0, 0, 12.16], axis: [0.13, -0.23, 1], radius: 17.65, period: -6, phase: 0.65 }
  - color: "#b359ff"
    radius: 3.97
    path: { center: [0, 0, 12.17], axis: [0.22, -0.19, 1], radius: 17.58, period: 12, phase: 0.268 }
  - color: "#ffdc59"
    radius: 3.97
    path: { center: [0, 0, 12.18], axis: [0.24, -0.09, 1], radius: 15.07, period: -12, phase: 0.886 }
  - color: "#59fffd"
    radius: 3.97
    path: { center: [0, 0, 12.19], axis: [0, -0.09, 1], radius: 13.85, period: 6, phase: 0.504 }
  - color: "#ff59e2"
    radius: 3.97
    path: { center: [0, 0, 12.2], axis: [-0.28, -0.01, 1], radius: 12.27, period: -6, phase: 0.122 }
  - color: "#bbff59"
    radius: 3.97
    path: { center: [0, 0, 12.21], axis: [-0.29, -0.1, 1], radius: 12.81, period: 12, phase: 0.74 }
  - color: "#5985ff"
    radius: 3.97
    path: { center: [0, 0, 12.21], axis: [0.16, -0.08, 1], radius: 16.86, period: -12, phase: 0.358 }
  - color: "#ff8459"
    radius: 3.97
    path: { center: [0, 0, 12.22], axis: [0.09, -0.24, 1], radius: 16.73, period: 6, phase: 0.976 }
  - color: "#59ffba"
    radius: 3.97
    path: { center: [0, 0, 12.23], axis: [-0.21, -0.07, 1], radius: 18.13, period: -6, phase: 0.594 }
  - color: "#e159ff"
    radius: 3.97
    path: { center: [0, 0, 12.24], axis: [0.23, -0.21, 1], radius: 15.28, period: 12, phase: 0.212 }
  - color: "#fdff59"
    radius: 3.97
    path: { center: [0, 0, 12.25], axis: [0.02, 0.15, 1], radius: 6.41, period: -12, phase: 0.83 }
  - color: "#59dcff"
    radius: 3.97
    path: { center: [0, 0, 12.26], axis: [0.16, -0.14, 1], radius: 10.6, period: 6, phase: 0.448 }
  - color: "#ff59b4"
    radius: 3.97
    path: { center: [0, 0, 12.27], axis: [0.16, 0.28, 1], radius: 10.22, period: -6, phase: 0.066 }
  - color: "#7aff59"
    radius: 3.97
    path: { center: [0, 0, 12.27], axis: [-0.03, -0.14, 1], radius: 18.41, period: 12, phase: 0.684 }
  - color: "#8e59ff"
    radius: 3.97
    path: { center: [0, 0, 12.28], axis: [-0.12, 0.27, 1], radius: 15.06, period: -12, phase: 0.302 }
  - color: "#ffc159"
    radius: 3.97
    path: { center: [0, 0, 12.29], axis: [0.04, 0.17, 1], radius: 8.41, period: 6, phase: 0.92 }
  - color: "#59ffe6"
    radius: 3.97
    path: { center: [0, 0, 12.3], axis: [-0.04, 0.23, 1], radius: 12.81, period: -6, phase: 0.538 }
  - color: "#ff59f8"
    radius: 3.97
    path: { center: [0, 0, 12.31], axis: [0.27, 0.28, 1], radius: 12.18, period: 12, phase: 0.156 }
  - color: "#d7ff59"
    radius: 3.97
    path: { center: [0, 0, 12.32], axis: [-0.26, 0.21, 1], radius: 15.82, period: -12, phase: 0.774 }
  - color: "#59adff"
    radius: 3.97
    path: { center: [0, 0, 12.33], axis: [-0.1, 0.15, 1], radius: 15.5, period: 6, phase: 0.392 }
  - color: "#ff596d"
    radius: 3.97
    path: { center: [0, 0, 12.34], axis: [-0.28, -0.21, 1], radius: 8.38, period: -6, phase: 0.01 }
  - color: "#59ff97"
    radius: 3.97
    path: { center: [0, 0, 12.34], axis: [0.2, -0.05, 1], radius: 18.85, period: 12, phase: 0.628 }
  - color: "#c759ff"
    radius: 3.97
    path: { center: [0, 0, 12.35], axis: [0.01, 0.28, 1], radius: 11.34, period: -12, phase: 0.246 }
  - color: "#ffeb59"
    radius: 3.97
    path: { center: [0, 0, 12.36], axis: [0.05, 0.04, 1], radius: 14, period: 6, phase: 0.864 }
  - color: "#59f4ff"
    radius: 3.97
    path: { center: [0, 0, 12.37], axis: [-0.19, 0.17, 1], radius: 12.75, period: -6, phase: 0.482 }
  - color: "#ff59d1"
    radius: 3.97
    path: { center: [0, 0, 12.38], axis: [0.28, -0.09, 1], radius: 17.56, period: 12, phase: 0.1 }
  - color: "#a5ff59"
    radius: 3.97
    path: { center: [0, 0, 12.39], axis: [-0.19, -0.24, 1], radius: 11.52, period: -12, phase: 0.718 }
  - color: "#595fff"
    radius: 3.97
    path: { center: [0, 0, 12.4], axis: [-0.22, -0.18, 1], radius: 19.03, period: 6, phase: 0.336 }
  - color: "#ff9f59"
    radius: 3.97
    path: { center: [0, 0, 12.4], axis: [0.14, 0.3, 1], radius: 17.06, period: -6, phase: 0.954 }
  - color: "#59ffcd"
    radius: 3.97
    path: { center: [0, 0, 12.41], axis: [-0.18, -0.12, 1], radius: 10.72, period: 12, phase: 0.572 }
  - color: "#f059ff"
    radius: 3.97
    path: { center: [0, 0, 12.42], axis: [0.14, 0.24, 1], radius: 6.76, period: -12, phase: 0.19 }
  - color: "#efff59"
    radius: 3.97
    path: { center: [0, 0, 12.43], axis: [0.29, 0.19, 1], radius: 14.96, period: 6, phase: 0.808 }
  - color: "#59cbff"
    radius: 3.97
    path: { center: [0, 0, 12.44], axis: [-0.21, 0.01, 1], radius: 19.35, period: -6, phase: 0.426 }
  - color: "#ff599d"
    radius: 3.97
    path: { center: [0, 0, 12.45], axis: [-0.09, 0.13, 1], radius: 18.61, period: 12, phase: 0.044 }
  - color: "#59ff63"
    radius: 3.97
    path: { center: [0, 0, 12.46], axis: [-0.23, -0.12, 1], radius: 15.97, period: -12, phase: 0.662 }
  - color: "#a759ff"
    radius: 3.97
    path: { center: [0, 0, 12.46], axis: [-0.02, -0.13, 1], radius: 19.87, period: 6, phase: 0.28 }
  - color: "#ffd359"
    radius: 3.97
    path: { center: [0, 0, 12.47], axis: [-0.25, -0.22, 1], radius: 4.86, period: -6, phase: 0.898 }
  - color: "#59fff5"
    radius: 3.97
    path: { center: [0, 0, 12.48], axis: [-0.13, -0.05, 1], radius: 16.39, period: 12, phase: 0.516 }
  - color: "#ff59ea"
    radius: 3.97
    path: { center: [0, 0, 12.49], axis: [0.19, 0.22, 1], radius: 12.38, period: -12, phase: 0.134 }
  - color: "#c5ff59"
    radius: 3.97
    path: { center: [0, 0, 12.5], axis: [-0.23, -0.29, 1], radius: 18.82, period: 6, phase: 0.752 }
  - color: "#5994ff"
    radius: 3.97
    path: { center: [0, 0, 12.51], axis: [0.16, -0.08, 1], radius: 13.5, period: -6, phase: 0.37 }
  - color: "#ff7159"
    radius: 3.97
    path: { center: [0, 0, 12.52], axis: [-0.02, -0.26, 1], radius: 11.98, period: 12, phase: 0.988 }
  - color: "#59ffaf"
    radius: 3.97
    path: { center: [0, 0, 12.52], axis: [0.03, 0.22, 1], radius: 18.55, period: -12, phase: 0.606 }
  - color: "#d959ff"
    radius: 3.97
    path: { center: [0, 0, 12.53], axis: [0.04, -0.3, 1], radius: 13.39, period: 6, phase: 0.224 }
  - color: "#fffa59"
    radius: 3.97
    path: { center: [0, 0, 12.54], axis: [-0.03, -0.25, 1], radius: 17.77, period: -6, phase: 0.842 }
  - color: "#59e5ff"
    radius: 3.97
    path: { center: [0, 0, 12.55], axis: [-0.22, 0.2, 1], radius: 18.79, period: 12, phase: 0.46 }
  - color: "#ff59bf"
    radius: 3.97
    path: { center: [0, 0, 12.56], axis: [-0.14, 0.27, 1], radius: 16.52, period: -12, phase: 0.078 }
  - color: "#8bff59"
    radius: 3.97
    path: { center: [0, 0, 12.57], axis: [-0.08, 0.02, 1], radius: 13.84, period: 6, phase: 0.696 }
  - color: "#7d59ff"
    radius: 3.97
    path: { center: [0, 0, 12.58], axis: [0.26, 0.05, 1], radius: 16.44, period: -6, phase: 0.314 }
  - color: "#ffb659"
    radius: 3.97
    path: { center: [0, 0, 12.58], axis: [-0.06, 0.15, 1], radius: 11.5, period: 12, phase: 0.932 }
  - color: "#59ffde"
    radius: 3.97
    path: { center: [0, 0, 12.59], axis: [0.08, 0.2, 1], radius: 5.99, period: -12, phase: 0.55 }
  - color: "#fe59ff"
    radius: 3.97
    path: { center: [0, 0, 12.6], axis: [0.26, -0.07, 1], radius: 18.58, period: 6, phase: 0.168 }
  - color: "#e0ff59"
    radius: 3.97
    path: { center: [0, 0, 12.61], axis: [-0.16, -0.12, 1], radius: 16, period: -6, phase: 0.786 }
  - color: "#59b8ff"
    radius: 3.97
    path: { center: [0, 0, 12.62], axis: [0.01, 0.29, 1], radius: 19.11, period: 12, phase: 0.404 }
  - color: "#ff5981"
    radius: 3.97
    path: { center: [0, 0, 12.63], axis: [-0.03, -0.26, 1], radius: 14.62, period: -12, phase: 0.022 }
  - color: "#59ff87"
    radius: 3.97
    path: { center: [0, 0, 12.63], axis: [0.18, 0.06, 1], radius: 16.51, period: 6, phase: 0.64 }
  - color: "#bd59ff"
    radius: 3.97
    path: { center: [0, 0, 12.64], axis: [0.04, -0, 1], radius: 9.17, period: -6, phase: 0.258 }
  - color: "#ffe359"
    radius: 3.97
    path: { center: [0, 0, 12.65], axis: [-0.06, 0.29, 1], radius: 16.97, period: 12, phase: 0.876 }
  - color: "#59fbff"
    radius: 3.97
    path: { center: [0, 0, 12.66], axis: [0.18, 0.02, 1], radius: 15.48, period: -12, phase: 0.494 }
  - color: "#ff59db"
    radius: 3.97
    path: { center: [0, 0, 12.67], axis: [0, 0.11, 1], radius: 17.02, period: 6, phase: 0.112 }
  - color: "#b1ff59"
    radius: 3.97
    path: { center: [0, 0, 12.68], axis: [-0.16, 0.16, 1], radius: 19.69, period: -6, phase: 0.73 }
  - color: "#5975ff"
    radius: 3.97
    path: { center: [0, 0, 12.69], axis: [0.06, -0.03, 1], radius: 17.03, period: 12, phase: 0.348 }
  - color: "#ff9159"
    radius: 3.97
    path: { center: [0, 0, 12.69], axis: [-0.09, -0.26, 1], radius: 13.3, period: -12, phase: 0.966 }
  - color: "#59ffc3"
    radius: 3.97
    path: { center: [0, 0, 12.7], axis: [-0.01, 0.24, 1], radius: 15.33, period: 6, phase: 0.584 }
  - color: "#e859ff"
    radius: 3.97
    path: { center: [0, 0, 12.71], axis: [0.04, -0.23, 1], radius: 16.21, period: -6, phase: 0.202 }
  - color: "#f7ff59"
    radius: 3.97
    path: { center: [0, 0, 12.72], axis: [-0.27, 0.29, 1], radius: 12.44, period: 12, phase: 0.82 }
  - color: "#59d5ff"
    radius: 3.97
    path: { center: [0, 0, 12.73], axis: [-0.17, 0.13, 1], radius: 9.62, period: -12, phase: 0.438 }
  - color: "#ff59aa"
    radius: 3.97
    path: { center: [0, 0, 12.74], axis: [-0.08, 0.27, 1], radius: 11.44, period: 6, phase: 0.056 }
  - color: "#68ff59"
    radius: 3.97
    path: { center: [0, 0, 12.74], axis: [0.08, -0.27, 1], radius: 14.93, period: -6, phase: 0.674 }
  - color: "#9a59ff"
    radius: 3.97
    path: { center: [0, 0, 12.75], axis: [0.21, 0.3, 1], radius: 14.79, period: 12, phase: 0.292 }
  - color: "#ffc959"
    radius: 3.97
    path: { center: [0, 0, 12.76], axis: [-0.25, 0.04, 1], radius: 16.8, period: -12, phase: 0.91 }
  - color: "#59ffed"
    radius: 3.97
    path: { center: [0, 0, 12.77], axis: [0.14, -0.15, 1], radius: 14.63, period: 6, phase: 0.528 }
  - color: "#ff59f2"
    radius: 3.97
    path: { center: [0, 0, 12.78], axis: [-0.09, -0.01, 1], radius: 15.6, period: -6, phase: 0.146 }
  - color: "#cfff59"
    radius: 3.97
    path: { center: [0, 0, 12.79], axis: [-0.22, 0.04, 1], radius: 16.21, period: 12, phase: 0.764 }
  - color: "#59a2ff"
    radius: 3.97
    path: { center: [0, 0, 12.8], axis: [0.19, 0.08, 1], radius: 17.22, period: -12, phase: 0.382 }
  - color: "#ff5959"
    radius: 3.97
    path: { center: [0, 0, 12.8], axis: [0.25, 0.16, 1], radius: 18.78, period: 6, phase: 0 }
  - color: "#59ffa2"
    radius: 3.97
    path: { center: [0, 0, 12.81], axis: [0.23, -0.07, 1], radius: 16.6, period: -6, phase: 0.618 }
  - color: "#cf59ff"
    radius: 3.97
    path: { center: [0, 0, 12.82], axis: [0.25, -0.19, 1], radius: 19.7, period: 12, phase: 0.236 }
  - color: "#fff259"
    radius: 3.97
    path: { center: [0, 0, 12.83], axis: [0.28, 0.2, 1], radius: 8.41, period: -12, phase: 0.854 }
  - color: "#59edff"
    radius: 3.97
    path: { center: [0, 0, 12.84], axis: [0.25, -0.27, 1], radius: 10.72, period: 6, phase: 0.472 }
  - color: "#ff59c9"
    radius: 3.97
    path: { center: [0, 0, 12.85], axis: [-0.06, 0.13, 1], radius: 8.98, period: -6, phase: 0.09 }
  - color: "#9aff59"
    radius: 3.97
    path: { center: [0, 0, 12.85], axis: [-0.29, -0.21, 1], radius: 8.3, period: 12, phase: 0.708 }
  - color: "#6859ff"
    radius: 3.97
    path: { center: [0, 0, 12.86], axis: [0.12, -0.29, 1], radius: 10.74, period: -12, phase: 0.326 }
  - color: "#ffaa59"
    radius: 3.97
    path: { center: [0, 0, 12.87], axis: [-0.02, 0.28, 1], radius: 4.16, period: 6, phase: 0.944 }
  - color: "#59ffd5"
    radius: 3.97
    path: { center: [0, 0, 12.88], axis: [0.1, 0.25, 1], radius: 17.65, period: -6, phase: 0.562 }
  - color: "#f759ff"
    radius: 3.97
    path: { center: [0, 0, 12.89], axis: [-0.03, -0.25, 1], radius: 8.71, period: 12, phase: 0.18 }
  - color: "#e8ff59"
    radius: 3.97
    path: { center: [0, 0, 12.9], axis: [-0.13, 0.06, 1], radius: 12.2, period: -12, phase: 0.798 }
  - color: "#59c3ff"
    radius: 3.97
    path: { center: [0, 0, 12.9], axis: [-0.12, -0.22, 1], radius: 13.75, period: 6, phase: 0.416 }
  - color: "#ff5991"
    radius: 3.97
    path: { center: [0, 0, 12.91], axis: [0.18, 0, 1], radius: 18.71, period: -6, phase: 0.034 }
  - color: "#59ff75"
    radius: 3.97
    path: { center: [0, 0, 12.92], axis: [-0.26, 0.02, 1], radius: 13.12, period: 12, phase: 0.652 }
  - color: "#b159ff"
    radius: 3.97
    path: { center: [0, 0, 12.93], axis: [-0.19, 0.12, 1], radius: 8.76, period: -12, phase: 0.27 }
  - color: "#ffdb59"
    radius: 3.97
    path: { center: [0, 0, 12.94], axis: [-0.28, -0.12, 1], radius: 11.23, period: 6, phase: 0.888 }
  - color: "#59fffb"
    radius: 3.97
    path: { center: [0, 0, 12.95], axis: [-0.29, 0.2, 1], radius: 12.85, period: -6, phase: 0.506 }
  - color: "#ff59e3"
    radius: 3.97
    path: { center: [0, 0, 12.95], axis: [-0.2, 0.15, 1], radius: 16, period: 12, phase: 0.124 }
  - color: "#bdff59"
    radius: 3.97
    path: { center: [0, 0, 12.96], axis: [0.02, 0.04, 1], radius: 7.75, period: -12, phase: 0.742 }
  - color: "#5987ff"
    radius: 3.97
    path: { center: [0, 0, 12.97], axis: [0.04, 0.27, 1], radius: 16.85, period: 6, phase: 0.36 }
  - color: "#ff8159"
    radius: 3.97
    path: { center: [0, 0, 12.98], axis: [-0.07, 0.02, 1], radius: 7.88, period: -6, phase: 0.978 }
  - color: "#59ffb8"
    radius: 3.97
    path: { center: [0, 0, 12.99], axis: [0.08, -0.01, 1], radius: 6.85, period: 12, phase: 0.596 }
  - color: "#e059ff"
    radius: 3.97
    path: { center: [0, 0, 13], axis: [-0.03, 0.23, 1], radius: 16.69, period: -12, phase: 0.214 }
