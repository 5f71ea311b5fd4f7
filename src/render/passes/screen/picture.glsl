uniform sampler2D inkPictureSoFar;

// What has been drawn so far, in sRGB with straight alpha.
vec4 inkPicture(vec2 offsetPx) {
  return inkRead(inkPictureSoFar, offsetPx);
}

vec4 inkPicture() {
  return inkPicture(vec2(0.0));
}
