#include <clipping_planes_pars_fragment>

flat in vec2 inkVaryingIdentity;
in vec3 inkVaryingPosition;
in vec3 inkVaryingNormal;

#ifdef INK_PATCHES_ALONE
vec4 inkOutColor;
vec4 inkOutSurface;
#else
layout(location = 0) out vec4 inkOutColor;
#ifndef INK_OVERLAY
layout(location = 1) out vec4 inkOutSurface;
#endif
#endif
#ifdef INK_GLASS
uniform sampler2D inkOpaqueSurfaces;
#endif
#ifdef USE_LOGARITHMIC_DEPTH_BUFFER
uniform float logDepthBufFC;
#endif

// On the side that is seen, whatever the winding, the mirroring or the sign of the file's normals.
vec3 inkFacingNormal() {
  vec3 facet = cross(normalize(dFdx(inkVaryingPosition)), normalize(dFdy(inkVaryingPosition)));
#ifdef INK_FLAT
  return facet;
#else
  float agreement = dot(inkVaryingNormal, facet);
  // Only a real normal passes this test: not zero, and not NaN.
  vec3 normal = dot(inkVaryingNormal, inkVaryingNormal) > 1e-6 ? inkVaryingNormal : facet;
  return agreement < 0.0 ? -normal : normal;
#endif
}

void inkWriteSurface(vec4 color) {
  float depth = -inkVaryingPosition.z;
#ifndef INK_OVERLAY
  inkOutSurface = vec4(inkPackNormal(inkFacingNormal()), depth, inkVaryingIdentity);
#endif
#ifdef INK_PATCHES
  inkWritePatches();
#endif
  inkOutColor = color;
#include <clipping_planes_fragment>
#ifdef INK_GLASS
  vec4 opaque = texelFetch(inkOpaqueSurfaces, ivec2(gl_FragCoord.xy), 0);
  if (opaque.z > 0.0 && opaque.y < depth - 2e-6 * abs(depth)) discard;
#endif
#ifdef USE_LOGARITHMIC_DEPTH_BUFFER
  gl_FragDepth = isOrthographic ? gl_FragCoord.z : log2(1.0 + depth) * logDepthBufFC * 0.5;
#endif
}
