in vec2 inkUv;
layout(location = 0) out vec4 inkResult;
uniform int inkLook;
// Whether any surface in view has an image for its colour.
uniform bool inkHasMaps;
vec4 inkFragColor;
