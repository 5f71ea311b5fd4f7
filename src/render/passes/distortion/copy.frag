uniform sampler2D inkBent;
out vec4 color;

void main() {
  color = texelFetch(inkBent, ivec2(gl_FragCoord.xy), 0);
}
