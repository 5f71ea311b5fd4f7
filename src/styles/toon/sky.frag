void main() {
  vec4 sky = inkSky();
  inkFragColor = vec4(inkHaloed(inBands(sky.rgb), inRings(inkHalo())), sky.a);
}
