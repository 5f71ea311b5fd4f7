/** The result of work that is written in steps, all done at once. */
export function finished<T>(steps: Iterator<unknown, T>): T {
  for (let step = steps.next(); ; step = steps.next()) if (step.done) return step.value;
}
