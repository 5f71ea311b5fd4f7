// Grain that rides on a patch and still looks flat. Mapped like a texture, it would swell and be foreshortened. So the patch
// is cut into cells, and each carries a swatch of paper that is pinned at the cell's middle but lies flat on the picture,
// at its usual size (as the kernels do in Bénard et al. 2010). Cells halve and double, to stay about as large on the picture.
// Red is the tooth. Green is the height: a half, plus an eighth for each standard deviation. Blue is the brightness less a half.
uniform sampler2D inkGrainStock;
uniform float inkGrainStockPx;
uniform float inkGrainCellPx;

struct InkGrainGrid {
  // Cells are 2 to this power wide, in the patch's units.
  int octave;
  // From 0 to 1, as the camera recedes and cells of the next octave fall due.
  float age;
  // In cells.
  vec2 place;
  mat2 stockFromCells;
};

InkGrainGrid inkGrainGrid(InkPatch sheet) {
  float area = sheet.alongSlope.x * sheet.acrossSlope.y - sheet.alongSlope.y * sheet.acrossSlope.x + 1e-30;
  // A float's bits are close to its logarithm, in fixed point.
  int level = floatBitsToInt(area * inkGrainCellPx * inkGrainCellPx) - (127 << 23) >> 1;
  int octave = level >> 23;
  float side = intBitsToFloat(127 + octave << 23);
  mat2 adjugate = mat2(sheet.acrossSlope.y, -sheet.acrossSlope.x, -sheet.alongSlope.y, sheet.alongSlope.x);
  return InkGrainGrid(octave, float(level & 0x7fffff) * (1.0 / 8388608.0), sheet.place / side, adjugate * (side / (area * inkGrainStockPx)));
}

uint inkCellHash(ivec2 cell, int octave) {
  uint bits = uint(cell.x) * 0x9e3779b1u + uint(cell.y) * 0x85ebca77u + uint(octave) * 0xc2b2ae3du;
  return (bits ^ bits >> 15) * 0x846ca68bu;
}

// The swatch of a cell that is so many octaves larger than the grid's.
vec3 inkSwatch(InkGrainGrid grid, ivec2 cell, int larger) {
  uint hash = inkCellHash(cell, grid.octave + larger);
  vec2 fromPin = grid.stockFromCells * (grid.place - (vec2(cell) + 0.5) * float(1 + larger));
  return textureLod(inkGrainStock, fromPin + vec2(ivec2(hash >> 20, hash >> 8 & 4095u)) * (1.0 / 4093.0), 0.0).rgb;
}

// The tooth and the brightness of the paper on a patch.
#ifdef INK_INTERACTIVE
// One read. Each cell gives way to the larger one at a moment of its own, so that a zoom changes a few at a time.
vec2 inkGrainOn(InkPatch sheet) {
  InkGrainGrid grid = inkGrainGrid(sheet);
  ivec2 cell = ivec2(floor(grid.place));
  int larger = int(grid.age * 16777216.0 > float(int(inkCellHash(cell, grid.octave) >> 8)));
  return inkSwatch(grid, cell >> larger, larger).rb + vec2(0.0, 0.5);
}
#else
// Swatches fade into their neighbours, and one octave into the next. They add like any normal variates.
vec2 inkGrainOn(InkPatch sheet) {
  InkGrainGrid grid = inkGrainGrid(sheet);
  vec2 sum = vec2(0.0);
  float variance = 0.0;
  for (int larger = 0; larger < 2; larger++) {
    vec2 place = grid.place / float(1 + larger) - 0.5;
    ivec2 first = ivec2(floor(place));
    vec2 ease = smoothstep(0.2, 0.8, fract(place));
    vec4 weights = vec4(1.0 - ease.x, ease.x, 1.0 - ease.x, ease.x) * vec4(1.0 - ease.yy, ease.yy);
    weights *= larger == 0 ? 1.0 - grid.age : grid.age;
    mat4x2 swatches = mat4x2(
      inkSwatch(grid, first, larger).gb,
      inkSwatch(grid, first + ivec2(1, 0), larger).gb,
      inkSwatch(grid, first + ivec2(0, 1), larger).gb,
      inkSwatch(grid, first + 1, larger).gb
    );
    sum += (swatches - 0.5) * weights;
    variance += dot(weights, weights);
  }
  sum *= inversesqrt(variance);
  return vec2(inkToothAt(8.0 * sum.x), 1.0 + sum.y);
}
#endif
