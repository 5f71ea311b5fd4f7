#include <uv_pars_vertex>
#include <color_pars_vertex>

void main() {
#include <uv_vertex>
#include <color_vertex>
#include <morphinstance_vertex>
#include <morphcolor_vertex>
  inkPose();
#ifdef INK_PATCHES
  inkPlaceStrokes();
#endif
  vec4 viewPosition = modelViewMatrix * vec4(inkPosedPosition, 1.0);
  inkPlace(viewPosition);
  gl_Position = projectionMatrix * viewPosition;
}
