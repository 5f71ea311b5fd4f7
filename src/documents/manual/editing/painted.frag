void main() {
  inkFragColor = vec4(inkColor().rgb, 1.0);
}
