// three's own steps from a stored vertex to a posed one, for every vertex shader that draws meshes.
#ifndef INK_NATIVE
#include <batching_pars_vertex>
#include <morphtarget_pars_vertex>
#include <skinning_pars_vertex>
#include <clipping_planes_pars_vertex>
#endif

uniform vec2 inkIdentity;
#ifdef INK_CAD_FACE
in INK_CAD_FACE cadFace;
#endif
#ifdef INK_CAP
in float inkCap;
#endif

// The z and w of the surface texel.
flat out vec2 inkVaryingIdentity;
out vec3 inkVaryingPosition;
out vec3 inkVaryingNormal;

// In the mesh's own space, after morphs, skinning and instancing.
vec3 inkPosedPosition;
vec3 inkPosedNormal;

vec3 inkTransformNormal(mat3 transform, vec3 direction) {
  mat3 cofactors = mat3(cross(transform[1], transform[2]), cross(transform[2], transform[0]), cross(transform[0], transform[1]));
  return cofactors * direction / dot(transform[0], cofactors[0]);
}

// Zero stays zero, and the length of a very small or large model's normal does not overflow.
vec3 inkUnit(vec3 direction) {
  float longest = max(abs(direction.x), max(abs(direction.y), abs(direction.z)));
  return longest > 0.0 ? normalize(direction / longest) : vec3(0.0);
}

void inkIdentify() {
  float instance = 0.0;
#ifdef USE_BATCHING
  instance = getIndirectIndex(gl_DrawID);
#endif
#ifdef USE_INSTANCING
  instance = float(gl_InstanceID);
#endif
  inkVaryingIdentity = inkIdentity + vec2(16.0 * instance, 0.0);
#ifdef INK_CAD_FACE
  inkVaryingIdentity.y += float(int(cadFace) % 1023 + 1);
#endif
#ifdef INK_CAP
  // A section's cap counts as another of the part's 16 materials, so that a line bounds it.
  if (inkCap > 0.0) inkVaryingIdentity.x += mod(inkIdentity.x, 16.0) < 8.0 ? 8.0 : -8.0;
#endif
}

void inkPose() {
#include <morphinstance_vertex>
#include <batching_vertex>
#include <beginnormal_vertex>
#include <morphnormal_vertex>
#include <skinbase_vertex>
#include <skinnormal_vertex>
#include <begin_vertex>
#include <morphtarget_vertex>
#include <skinning_vertex>
#ifdef USE_BATCHING
  transformed = (batchingMatrix * vec4(transformed, 1.0)).xyz;
  objectNormal = inkTransformNormal(mat3(batchingMatrix), objectNormal);
#endif
#ifdef USE_INSTANCING
  transformed = (instanceMatrix * vec4(transformed, 1.0)).xyz;
  objectNormal = inkTransformNormal(mat3(instanceMatrix), objectNormal);
#endif
  inkPosedPosition = transformed;
  inkPosedNormal = inkUnit(objectNormal);
  inkVaryingNormal = inkUnit(normalMatrix * inkPosedNormal);
  inkIdentify();
}

void inkPlace(vec4 mvPosition) {
  inkVaryingPosition = mvPosition.xyz;
#ifndef INK_NATIVE
#include <clipping_planes_vertex>
#endif
}
