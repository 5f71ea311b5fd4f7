in vec2 inkUv;
layout(location = 0) out vec4 inkResult;
uniform int inkLook;
vec4 inkFragColor;
