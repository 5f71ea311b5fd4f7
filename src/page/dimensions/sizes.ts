/** In millimetres of paper, after ISO 129-1. */
export const SIZES = {
  /** Of capitals and digits. */
  text: 3.5,
  /** From the middle of one line of a note to that of the next. */
  lineSpacing: 5.4,
  /** Between a number and its dimension line, whose arrows a bracket must not reach. */
  textLift: 1.65,
  /** Kept clear around all text.  */
  clearance: 0.9,
  arrowLength: 3,
  arrowWidth: 1,
  /** The line behind an arrow that stands outside its extension line, the arrow included. */
  arrowTail: 5,
  /** From the view to the first dimension line, and from one to the next. */
  firstRow: 10,
  rowSpacing: 8,
  /** An extension line starts this far from its feature, and runs this far past its dimension line. */
  extensionGap: 1,
  extensionOvershoot: 1.5,
  /** The level end of a leader. */
  shoulder: 3,
  balloonRadius: 4.5,
  dotRadius: 0.55,
};

/** Two coordinates that differ by less are the same. */
export const SAME_MM = 0.02;
