#include <uv_pars_fragment>
#include <color_pars_fragment>
#include <map_pars_fragment>
#include <alphamap_pars_fragment>

// Linear, with the material's opacity.
uniform vec4 inkDiffuse;
uniform vec3 inkDiffuseSrgb;
// A fragment belongs to this layer when its alpha is at least x and less than y.
uniform vec2 inkAlphaRange;

void main() {
  vec4 diffuseColor = inkDiffuse;
#include <map_fragment>
#include <color_fragment>
#include <alphamap_fragment>
#if defined(USE_MAP) || defined(USE_COLOR) || defined(USE_COLOR_ALPHA)
  vec3 color = inkToSrgb(diffuseColor.rgb);
#else
  vec3 color = inkDiffuseSrgb;
#endif
#ifdef INK_GLASS
  inkWriteSurface(vec4(color, diffuseColor.a));
#else
  inkWriteSurface(vec4(color, 1.0));
#endif
#ifdef INK_ALPHA_RANGE
  if (diffuseColor.a < inkAlphaRange.x || diffuseColor.a >= inkAlphaRange.y) discard;
#endif
}
