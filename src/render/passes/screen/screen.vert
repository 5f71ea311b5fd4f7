in vec3 position;
out vec2 inkUv;

// At the far plane, a depth test picks out the samples where anything was drawn.
void main() {
  inkUv = position.xy * 0.5 + 0.5;
#ifdef INK_MARKS
  gl_Position = vec4(position.xy, 0.0, 1.0);
#else
  gl_Position = vec4(position.xy, 1.0, 1.0);
#endif
}
