uniform sampler2D inkSource;
out vec4 straight;

void main() {
  vec4 color = texelFetch(inkSource, ivec2(gl_FragCoord.xy), 0);
  straight = vec4(color.rgb / max(color.a, 1e-6), color.a);
}
