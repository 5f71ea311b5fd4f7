/** How a mesh runs on across an edge. The last three are the continuities of a border between faces. */
export const Joint = { none: 0, smooth: 1, tangent: 2, sharp: 3 } as const;

export type Joint = (typeof Joint)[keyof typeof Joint];
