in vec3 position;
// The part of the viewport that this tile fills, as lower left and upper right corners: in clip space, and in
// pixels from the tile's corner.
uniform vec4 inkClipBox;
uniform vec4 inkTileBoxPx;
out vec2 tilePx;

void main() {
  vec2 corner = position.xy * 0.5 + 0.5;
  tilePx = mix(inkTileBoxPx.xy, inkTileBoxPx.zw, corner);
  gl_Position = vec4(mix(inkClipBox.xy, inkClipBox.zw, corner), 0.0, 1.0);
}
