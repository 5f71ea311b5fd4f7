/** Signs that stand in for each other, the best likeness first. */
const LOOK_ALIKES = [
  '\u2300\u00d8\u2205', // Diameter, O with a stroke, empty set
  '\u00b5\u03bc', // Micro, mu
  '\u2126\u03a9', // Ohm, omega
  '\u2206\u0394', // Increment, delta
  '\u00b7\u2219\u22c5\u30fb', // Middle dots
];

/** Signs that a plainer one stands in for. */
const PLAIN_FORMS: [RegExp, string][] = [
  [/\p{Zs}/u, ' '],
  [/[\u2010-\u2015\u2212]/, '-'],
  [/[\u2018\u2019\u2032]/, "'"],
  [/[\u201c\u201d\u2033]/, '"'],
  [/[\u2044\u2215]/, '/'],
  [/[\u2715\u2a2f]/, '\u00d7'],
  [/[\u00d7\u2715\u2a2f]/, 'x'],
  [/\u2217/, '*'],
  [/[\u223c\u301c]/, '~'],
];

/** Set on the baseline, these would read as another number: 10² as 102, and 1½ as 11/2. */
const RAISED_OR_LOWERED = /[\p{No}\p{Lm}\u2070-\u209f]/u;

/** What can be drawn for a character with no loss of meaning, the best first. */
export function standInsFor(character: string): string[] {
  return [
    ...(LOOK_ALIKES.find((signs) => signs.includes(character)) ?? ''),
    ...PLAIN_FORMS.flatMap(([signs, plain]) => (signs.test(character) ? plain : [])),
    // Full-width forms, ligatures, and units such as ℃ and ㎜.
    ...(RAISED_OR_LOWERED.test(character) ? [] : [character.normalize('NFKC')]),
  ];
}
