/** Input past one of these is refused before the work starts. */
export const LIMITS = {
  fileBytes: 2 ** 30,
  /** Of one scene, style or shader file. */
  sceneTextBytes: 2 ** 23,
  /** Of YAML aliases in one such file. */
  aliasUses: 50_000,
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
  /** In a scene file, either side of 0. Products of larger ones overflow. */
  coordinate: 1e15,
  /** The largest that PDF allows. */
  pageSideMm: 5080,
  /** Of a page to its model, or the other way round. */
  scale: 1e9,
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
