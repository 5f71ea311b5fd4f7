void main() {
  inkNativeMain();
  inkWriteMaterial(inkNativeColor, max(inkNativeEmission, 0.0), inkNativeBaked);
}
