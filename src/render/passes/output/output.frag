void main() {
  pixel = glowing(inkHostColor(average(inkPicture)));
  gl_FragDepth = inkHostDepth(inkSurfaceAt(middleTexel()));
}
