attribute vec3 vertexPosition;
attribute vec3 vertexNormal;

uniform mat4 mvp;
uniform mat4 modelMatrix;
uniform mat3 modelNormalMatrix;

varying vec3 worldPosition;
varying vec3 worldNormal;

void main() {
  worldPosition = (modelMatrix * vec4(vertexPosition, 1.0)).xyz;
  worldNormal = modelNormalMatrix * vertexNormal;
  gl_Position = mvp * vec4(vertexPosition, 1.0);
}
