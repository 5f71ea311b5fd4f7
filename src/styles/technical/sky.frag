void main() {
  vec4 sky = inkSky();
  inkFragColor = vec4(inkHaloed(sky.rgb, inkHalo()), sky.a);
}
