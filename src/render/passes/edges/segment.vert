// One rectangle around each segment, which has four texels:
//   its ends, in pixels from the picture's bottom left corner
//   the depth at each end, how far along its stroke it starts, and which surfaces may still hide it
//   half its width, its dash and its gap, in pixels, and a rank that settles ties
//   its colour, or, with a negative alpha, the factor by which it darkens its surface's
uniform sampler2D inkSegments;
uniform vec2 inkTileOriginPx;
uniform ivec2 inkLastTexel;
uniform float inkSamplesPerPx;

flat out vec4 segmentEnds;
flat out vec4 segmentFacts;
flat out vec4 segmentPen;
flat out vec4 segmentColor;

void main() {
  int first = 4 * inkQuadIndex();
  vec4 facts = inkTableTexel(inkSegments, first + 1);
  vec4 pen = inkTableTexel(inkSegments, first + 2);
  segmentEnds = (inkTableTexel(inkSegments, first) - inkTileOriginPx.xyxy) * inkSamplesPerPx;
  segmentFacts = vec4(facts.xy, facts.z * inkSamplesPerPx, facts.w);
  segmentPen = vec4(pen.xyz * inkSamplesPerPx, pen.w);
  segmentColor = inkTableTexel(inkSegments, first + 3);

  vec2 span = segmentEnds.zw - segmentEnds.xy;
  vec2 along = dot(span, span) > 0.0 ? normalize(span) : vec2(1.0, 0.0);
  vec2 side = inkQuadCorner() * 2.0 - 1.0;
  vec2 corner = (side.x < 0.0 ? segmentEnds.xy : segmentEnds.zw)
    + (along * side.x + vec2(-along.y, along.x) * side.y) * (segmentPen.x + 0.75);
  gl_Position = vec4(corner / vec2(inkLastTexel + 1) * 2.0 - 1.0, 0.0, 1.0);
}
