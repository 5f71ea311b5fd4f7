// For draws of many rectangles with no attributes. Instancing would do, but software GL runs each instance apart.
int inkQuadIndex() {
  return gl_VertexID / 6;
}

// 0 or 1 each way.
vec2 inkQuadCorner() {
  int vertex = gl_VertexID % 6;
  return vec2(ivec2(50, 44) >> vertex & 1);
}
