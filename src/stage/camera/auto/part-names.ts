import { Box3, type Object3D, Vector3 } from 'three';

/** Whole words, in English, German, French, Spanish and Italian, and the Chinese and Japanese for a base and a lid. */
const LOW =
  /\b(base|baseplate|bottom|foot|feet|stand(?! off)|chassis|pedestal|sockel|boden|grundplatte|fuss|socle|pied|basamento)\b|底/;
const HIGH = /\b(top|lid|roof|deckel|dach|couvercle|toit|tapa|coperchio)\b|[顶蓋]/;

/**
 * Which way the parts' names say is up: from those named as a base to those named as a top. Along each axis it is 1 if
 * they lie at the very end of the model, and it is zero if there are none.
 */
export function upByNames(root: Object3D): Vector3 {
  const [low, high] = [new Box3(), new Box3()];
  root.traverseVisible((object) => {
    // The root may be named after the file.
    if (object === root) return;
    const words = object.name
      .replace(/([a-z])([A-Z])/g, '$1 $2')
      .replace(/[\d_-]+/g, ' ')
      .toLowerCase();
    if (LOW.test(words) !== HIGH.test(words)) (LOW.test(words) ? low : high).expandByObject(object);
  });
  const upward = new Vector3();
  if (low.isEmpty() && high.isEmpty()) return upward;
  const whole = new Box3().setFromObject(root);
  const middle = whole.getCenter(new Vector3());
  if (!high.isEmpty()) upward.add(high.getCenter(new Vector3()).sub(middle));
  if (!low.isEmpty()) upward.sub(low.getCenter(new Vector3()).sub(middle));
  return upward.divide(whole.max.sub(middle).max(new Vector3().setScalar(Number.MIN_VALUE))).clampScalar(-1, 1);
}
