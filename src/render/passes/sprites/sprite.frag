#ifdef INK_GLASS
uniform sampler2D inkGlassColors;
uniform sampler2D inkGlassSurfaces;
#endif

flat in vec4 middleDepthRadius;
flat in vec3 spriteColor;
out vec4 pixel;

// The radius of the bright bulb, as a share of the glow's.
const float BULB = 0.2;

void main() {
  inkLoadSurface();
  float depth = middleDepthRadius.z;
  float radius = middleDepthRadius.w;
  float outward = distance(gl_FragCoord.xy, middleDepthRadius.xy) / radius;
  float bulb = 1.0 - smoothstep(0.6 * BULB - 0.5 / radius, BULB + 0.5 / radius, outward);
  float rest = max(1.0 - outward, 0.0);
  float halo = rest * rest * (0.35 + 0.9 * rest * rest);

  // The glow thins out just in front of a surface, so that it meets it with no seam.
  float clearance = (inkDepth() - depth) / (radius * abs(inkSampleSize(depth)));
  float seen = inkPart() > 0.0 ? smoothstep(0.0, 0.02 + 0.4 * outward, clearance) : 1.0;
#ifdef INK_GLASS
  vec4 glass = inkRead(inkGlassSurfaces, vec2(0.0));
  if (glass.z > 0.0 && glass.y < depth) seen *= 1.0 - inkRead(inkGlassColors, vec2(0.0)).a;
#endif
  float alpha = seen * mix(min(halo, 1.0), 1.0, bulb);
  pixel = vec4(inkFogged(mix(spriteColor, vec3(1.0), 0.85 * bulb), depth) * alpha, alpha);
}
