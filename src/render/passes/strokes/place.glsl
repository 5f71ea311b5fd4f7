// Hands the rest pose and the charts' fits to write-patches.glsl.
uniform sampler2D inkChartFits;
// The centre, and one over the radius.
uniform vec4 inkRestBounds;
out vec3 inkVaryingRest;
out vec4 inkVaryingEvenFits;
out vec4 inkVaryingOddFits;

// A box that is stretched into a wall should not stretch its strokes.
vec3 inkStretch() {
  mat3 transform = mat3(modelViewMatrix);
#ifdef USE_BATCHING
  transform *= mat3(getBatchingMatrix(getIndirectIndex(gl_DrawID)));
#endif
#ifdef USE_INSTANCING
  transform *= mat3(instanceMatrix);
#endif
  vec3 scales = vec3(length(transform[0]), length(transform[1]), length(transform[2]));
  return scales / max(scales.x, max(scales.y, scales.z));
}

void inkPlaceStrokes() {
  inkVaryingRest = (position - inkRestBounds.xyz) * inkRestBounds.w * inkStretch();
  vec4 pairs = inkTableTexel(inkChartFits, gl_VertexID);
  inkVaryingOddFits = floor(pairs * (1.0 / 4096.0));
  inkVaryingEvenFits = pairs - 4096.0 * inkVaryingOddFits;
}
