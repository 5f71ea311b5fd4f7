// One of three's own shaders sees to clipping and logarithmic depth itself.
#ifndef INK_NATIVE
#include <clipping_planes_pars_fragment>
#endif
#if defined(USE_LOGARITHMIC_DEPTH_BUFFER) && !defined(INK_NATIVE)
#define INK_WRITES_DEPTH
uniform float logDepthBufFC;
#endif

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
// x and y are the polygon offset's factor and units. z is 1 to hide what lies behind the opaque surfaces, -1 to hide
// what lies before them, and 0 to hide nothing.
uniform vec3 inkDepthTest;
#endif

#ifdef INK_NATIVE_NORMAL
#define INK_NORMAL inkNativeNormal
#elif !defined(INK_FLAT)
#define INK_NORMAL inkVaryingNormal
#endif

// On the side that is seen, whatever the winding, the mirroring or the sign of the file's normals.
vec3 inkFacingNormal() {
  vec3 facet = cross(normalize(dFdx(inkVaryingPosition)), normalize(dFdy(inkVaryingPosition)));
#ifndef INK_NORMAL
  return facet;
#else
  float agreement = dot(INK_NORMAL, facet);
  // Only a real normal passes this test: not zero, and not NaN.
  vec3 normal = dot(INK_NORMAL, INK_NORMAL) > 1e-6 ? INK_NORMAL : facet;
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
#ifdef INK_GLASS
  float tested = depth + inkDepthTest.x * fwidth(depth) + (inkDepthTest.y - 1.0) * 2e-6 * abs(depth);
  vec4 opaque = texelFetch(inkOpaqueSurfaces, ivec2(gl_FragCoord.xy), 0);
  bool isBehind = opaque.z > 0.0 && opaque.y < tested;
  if (inkDepthTest.z == (isBehind ? 1.0 : -1.0)) discard;
#endif
#ifndef INK_NATIVE
#include <clipping_planes_fragment>
#endif
#ifdef INK_WRITES_DEPTH
  gl_FragDepth = isOrthographic ? gl_FragCoord.z : log2(1.0 + depth) * logDepthBufFC * 0.5;
#endif
}
