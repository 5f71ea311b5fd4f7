void main() {
  inkFragColor = vec4(inkPaperColor, 1.0);
}
