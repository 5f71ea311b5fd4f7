/** Input past one of these is refused before the work starts. */
export const LIMITS = {
  fileBytes: 2 ** 30,
  /** Of one scene, style or shader file. */
  sceneTextBytes: 2 ** 23,
  unpackedBytes: 2 ** 31,
  /** Stored once each. */
  triangles: 20_000_000,
  /** With every instance counted. */
  drawnTriangles: 50_000_000,
  instances: 1_000_000,
  /** Instances and shells that become meshes of their own, to be cut or exploded. */
  separateParts: 100_000,
  nesting: 256,
  lights: 16_384,
  textureSidePx: 16_384,
  outputSidePx: 32_768,
  frames: 100_000,
  /** Balloons in one figure. */
  callouts: 500,
  /** In one manual. Each step draws all that is built so far, so the work grows with their product. */
  manualParts: 5000,
  manualSteps: 400,
  /** Magnified insets in one figure, each of which takes a letter. */
  details: 24,
  /** Characters in a title or a caption. */
  textLength: 10_000,
} as const;
