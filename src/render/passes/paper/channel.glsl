uniform usampler2D inkPaperSheet;
// Samples for each of its texels.
uniform float inkPaperCell;

struct InkPaper {
  // The bare paper, with the light and shade of its surface.
  vec3 color;
  // From 0 in the pits to 1 on the peaks. All heights are about equally common.
  float tooth;
};

// The sheet itself, which lies still on the picture.
InkPaper inkStillPaper() {
  uint bits = texelFetch(inkPaperSheet, ivec2(gl_FragCoord.xy / inkPaperCell), 0).r;
  vec4 bytes = vec4(ivec4(uvec4(bits) >> uvec4(0u, 8u, 16u, 24u) & 255u));
  return InkPaper(inkPaperColor * bytes.rgb * (1.0 / 224.0), bytes.a * (1.0 / 255.0));
}

#ifdef INK_GRAIN_RIDES
// Paper that moves with this patch.
InkPaper inkPaper(InkPatch sheet) {
  if (sheet.share <= 0.0) return inkStillPaper();
  vec2 grain = inkGrainOn(sheet);
  return InkPaper(inkPaperColor * grain.y, grain.x);
}

// Paper that moves with the surface, and under a line with the surface that owns the line.
InkPaper inkPaper() {
#ifdef INK_READS_LINES
  return inkPaper(inkPatch(inkTowardOwner(inkLine(), 3.0 * inkScale, vec2(0.0))));
#else
  return inkPaper(inkPatch());
#endif
}
#else
#ifdef INK_PATCHES
InkPaper inkPaper(InkPatch sheet) {
  return inkStillPaper();
}
#endif

InkPaper inkPaper() {
  return inkStillPaper();
}
#endif

// How much pigment a dry tip leaves: none at a pressure of 0, on the peaks alone at a light one, everywhere at 1.
// A softness near 0 gives hard specks, as of wax, and one near 1 an even smear.
float inkCatch(InkPaper paper, float pressure, float softness) {
  return clamp((pressure * (1.0 + softness) - (1.0 - paper.tooth)) / softness, 0.0, 1.0);
}
