/** What an edge is from every view. A `smooth` one is drawn only where the surface turns away. */
export const Edge = { smooth: 0, border: 1, sharp: 2, crease: 3, tangent: 4 } as const;
