import { Vector3 } from 'three';
import type { CameraSpec, View } from '../../spec/scene.js';
import type { UpAxis } from '../../spec/views.js';
import { type Part, shownMesh } from '../instances.js';
import type { Section } from '../section/section.js';
import { bestView } from './best-view.js';
import { viewBasis } from './views.js';

/** Settles the views that depend on what is shown: `best`, and the default view of a section. */
export class ViewChooser {
  private best?: View;

  constructor(
    private readonly parts: readonly Part[],
    private readonly up: UpAxis,
    private readonly section?: Section,
  ) {}

  /** `best` is judged when it is first asked for, and holds from then on, however the parts move. */
  of(camera: CameraSpec): View {
    const { view } = camera.view === 'best' ? camera : (this.section?.facingView(camera, this.up) ?? camera);
    if (view !== 'best') return view;
    this.section?.place();
    this.best ??= bestView(this.parts.map(shownMesh), this.up, {
      facing: this.section?.planes.map(({ axis, sign }) => new Vector3().setComponent(axis, sign)),
    });
    return this.best;
  }

  /** The unit vector from the middle of the model to the camera. */
  toViewer(camera: CameraSpec, middle: Vector3): Vector3 {
    const { position, target } = camera;
    return position
      ? new Vector3(...position).sub(target ? new Vector3(...target) : middle).normalize()
      : viewBasis(this.of(camera), this.up).back;
  }
}
