// A shader that is not ours may have moved the vertex, so its place in view space is taken back from gl_Position.
void inkPlaceFromClip() {
  mat4 clipFromView = projectionMatrix;
  float depth = isOrthographic ? (clipFromView[3].z - gl_Position.z / gl_Position.w) / clipFromView[2].z : gl_Position.w;
  vec2 across = (gl_Position.xy + clipFromView[2].xy * depth - clipFromView[3].xy) / vec2(clipFromView[0].x, clipFromView[1].y);
  inkPlace(vec4(across, -depth, 1.0));
}
