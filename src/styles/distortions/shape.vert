vec3 vertexPosition;
vec3 vertexNormal;
uniform mat4 modelView;
uniform mat4 projectionMatrix;
uniform mat3 modelViewNormal;
out vec3 viewNormal;

void main() {
  viewNormal = inkUnit(modelViewNormal * vertexNormal);
  gl_Position = projectionMatrix * (modelView * vec4(vertexPosition, 1.0));
}
