void main() {
  inkUnderlayMain();
  inkResult = inkHostColor(inkResult);
}
