// One rectangle around each segment. `position` is a corner: x picks the end and y the side.
in vec3 position;
// In pixels from the picture's bottom left corner.
in vec4 ends;
// The depth at each end, how far along its stroke the segment starts, and 1 if it is yet to be hidden.
in vec4 facts;
// Half the width, the dash and the gap, in pixels, and a rank that settles ties.
in vec4 pen;
in vec4 color;

uniform vec2 inkTileOriginPx;
uniform ivec2 inkLastTexel;
uniform float inkSamplesPerPx;

flat out vec4 segmentEnds;
flat out vec4 segmentFacts;
flat out vec4 segmentPen;
flat out vec4 segmentColor;

void main() {
  segmentEnds = (ends - inkTileOriginPx.xyxy) * inkSamplesPerPx;
  segmentFacts = vec4(facts.xy, facts.z * inkSamplesPerPx, facts.w);
  segmentPen = vec4(pen.xyz * inkSamplesPerPx, pen.w);
  segmentColor = color;

  vec2 span = segmentEnds.zw - segmentEnds.xy;
  vec2 along = dot(span, span) > 0.0 ? normalize(span) : vec2(1.0, 0.0);
  vec2 corner = (position.x < 0.0 ? segmentEnds.xy : segmentEnds.zw)
    + (along * position.x + vec2(-along.y, along.x) * position.y) * (segmentPen.x + 0.75);
  gl_Position = vec4(corner / vec2(inkLastTexel + 1) * 2.0 - 1.0, 0.0, 1.0);
}
