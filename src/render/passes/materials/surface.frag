#include <uv_pars_fragment>
#include <color_pars_fragment>
#include <map_pars_fragment>
#include <alphamap_pars_fragment>

// Linear, with the material's opacity.
uniform vec4 inkDiffuse;
uniform vec3 inkDiffuseSrgb;
uniform vec3 inkEmissive;

void main() {
  vec4 diffuseColor = inkDiffuse;
#include <map_fragment>
#include <color_fragment>
#include <alphamap_fragment>
#if defined(USE_MAP) || defined(USE_COLOR) || defined(USE_COLOR_ALPHA)
  vec3 color = inkToSrgb(diffuseColor.rgb + inkEmissive);
#else
  vec3 color = inkDiffuseSrgb;
#endif
  inkWriteMaterial(vec4(color, diffuseColor.a), inkEmissive, vec4(0.0));
}
