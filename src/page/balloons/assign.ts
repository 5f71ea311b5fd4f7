/**
 * Gives each row a column of its own so that the sum of their costs is least: the Hungarian method, with shortest
 * augmenting paths. There must be at least as many columns as rows.
 */
export function cheapestAssignment(costs: number[][]): number[] {
  const columnCount = costs[0]?.length ?? 0;
  const rowPrices = new Float64Array(costs.length);
  const columnPrices = new Float64Array(columnCount + 1);
  // One further column holds the row that is being placed.
  const entry = columnCount;
  const rowIn = new Int32Array(columnCount + 1).fill(-1);
  for (let newRow = 0; newRow < costs.length; newRow++) {
    const slack = new Float64Array(columnCount).fill(Infinity);
    const cameFrom = new Int32Array(columnCount);
    const reached = new Uint8Array(columnCount + 1);
    rowIn[entry] = newRow;
    let column = entry;
    while (rowIn[column] >= 0) {
      reached[column] = 1;
      const row = rowIn[column];
      let nearest = -1;
      for (let other = 0; other < columnCount; other++) {
        if (reached[other]) continue;
        const reduced = costs[row][other] - rowPrices[row] - columnPrices[other];
        if (reduced < slack[other]) {
          slack[other] = reduced;
          cameFrom[other] = column;
        }
        if (nearest < 0 || slack[other] < slack[nearest]) nearest = other;
      }
      const step = slack[nearest];
      for (let other = 0; other <= columnCount; other++) {
        if (reached[other]) {
          rowPrices[rowIn[other]] += step;
          columnPrices[other] -= step;
        } else slack[other] -= step;
      }
      column = nearest;
    }
    for (; column !== entry; column = cameFrom[column]) rowIn[column] = rowIn[cameFrom[column]];
  }
  return costs.map((_, row) => rowIn.indexOf(row));
}
