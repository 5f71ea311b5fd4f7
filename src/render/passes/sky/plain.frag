void main() {
  inkFragColor = inkSky();
}
