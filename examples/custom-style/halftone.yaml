name: halftone
description: Newsprint dots over each part's colour.
extends: line
shaded: true
background: "#f6f1e4"
parameters:
  dotColor: { type: color, default: "#23304d", description: The colour of the dots. }
  dotPitch: { type: width, default: 11, description: The distance between dots. }
passes:
  - fragment: halftone.frag
    reads: [color, light]
