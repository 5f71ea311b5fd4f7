/** The names that each channel brings to a shader, and that a compiler misses when the channel is not read. */
const NAMES_BY_CHANNEL = {
  picture: /^inkPicture$/,
  light: /^([iI]nkLight|inkNocturne|inkGlow)$/,
  shadow: /^inkShadow$/,
  occlusion: /^inkOcclusion$/,
  lines:
    /^([iI]nkLine(Run)?|inkTaper|inkTowardOwner|inkCoverage|INK_(OUTLINE|SILHOUETTE|BORDER|SHARP|CREASE|INTERSECTION|MATERIAL|TANGENT|LINE_SHADE))$/,
  strokes: /^([iI]nk(Second|Sky)?Patch|inkTurned|inkStrokeDirection|ink(Speckled)?Scribble(On)?)$/,
  paper: /^([iI]nkPaper|inkCatch)$/,
};

/** A compiler's message about an unknown name, reworded if a channel has that name. */
export function missingReadOf(message: string): string | undefined {
  const name = /^'(\w+)' : (undeclared identifier|no matching overloaded function|syntax error)/.exec(message)?.[1];
  const channel = name && Object.entries(NAMES_BY_CHANNEL).find(([, names]) => names.test(name))?.[0];
  return channel && `${name} needs "${channel}" in the pass's \`reads\``;
}
