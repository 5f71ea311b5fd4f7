const int INK_OUTLINE = 0;
const int INK_SILHOUETTE = 1;
const int INK_BORDER = 2;
const int INK_SHARP = 3;
const int INK_CREASE = 4;
const int INK_INTERSECTION = 5;
const int INK_MATERIAL = 6;
const int INK_TANGENT = 7;
