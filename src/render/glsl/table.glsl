vec4 inkTableTexel(sampler2D table, int index) {
  return texelFetch(table, ivec2(index & 1023, index >> 10), 0);
}
