import {
  Bone,
  BoxGeometry,
  BufferGeometry,
  CylinderGeometry,
  DataTexture,
  DoubleSide,
  Float32BufferAttribute,
  IcosahedronGeometry,
  InstancedMesh,
  LinearFilter,
  Matrix4,
  MeshStandardMaterial,
  PerspectiveCamera,
  Plane,
  PlaneGeometry,
  Skeleton,
  SkinnedMesh,
  SphereGeometry,
  Uint16BufferAttribute,
  Vector3,
} from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { describe, expect, it } from 'vitest';
import { CAD_FACE } from '../../src/mesh/attributes.js';
import { cameraFrom, draw, meshOf, sceneOf, sharedInk } from '../support/pixels.js';

const FRONT = [0, 0, 1];
const SLANT = [1, 0.7, 1.3];

function geometryOf(positions) {
  return new BufferGeometry().setAttribute('position', new Float32BufferAttribute(positions, 3));
}

/** The same surface as it is now posed, as plain triangles. */
function baked(mesh) {
  const { count } = mesh.geometry.attributes.position;
  const positions = Array.from({ length: count }, (_, vertex) =>
    mesh.getVertexPosition(vertex, new Vector3()).toArray(),
  );
  return meshOf(geometryOf(positions.flat()).setIndex(mesh.geometry.index), { flatShading: true });
}

describe.each(['interactive', 'final'] as const)('at %s quality', (quality) => {
  const line = { quality, style: 'line', parameters: { lineWidth: 2, outlineWidth: 2 } };
  const shaded = { ...line, style: 'technical' };

  it('draws only the rim of a sheet with a T-junction', () => {
    const corners = [
      [-1, -1],
      [0, -1],
      [0, 1],
      [-1, -1],
      [0, 1],
      [-1, 1],
      [0, -1],
      [1, -1],
      [0, 0.2],
      [0, 0.2],
      [1, -1],
      [1, 1],
      [0, 0.2],
      [1, 1],
      [0, 1],
    ];
    const picture = draw(
      sceneOf(meshOf(geometryOf(corners.flatMap((corner) => [...corner, 0])))),
      cameraFrom(FRONT),
      line,
    );
    expect(picture.inkIn(54, 54, 146, 146)).toBe(0);
    expect(picture.inkIn() / 800).toBeCloseTo(1, 1);
  });

  it.each(['missing', 'zero'])('draws an untidy cube with %s normals like a clean one', (normals) => {
    const clean = new BoxGeometry(2, 2, 2);
    const soup = [...clean.toNonIndexed().attributes.position.array];
    const triangles = Array.from({ length: 12 }, (_, at) =>
      [0, 3, 6].map((corner) => soup.slice(9 * at + corner, 9 * at + corner + 3)),
    );
    const flipped = triangles.map((corners, at) => (at % 3 === 0 ? corners.toReversed() : corners));
    const untidy = geometryOf(
      [
        ...flipped,
        triangles[0],
        triangles[9],
        [
          [1, 1, 1],
          [1, 0, 0],
          [1, 0, 0],
        ],
      ].flat(2),
    );
    if (normals === 'zero') untidy.setAttribute('normal', new Float32BufferAttribute(15 * 9, 3));
    const [picture, reference] = [untidy, clean].map((geometry) =>
      draw(sceneOf(meshOf(geometry, { side: DoubleSide })), cameraFrom(SLANT), shaded),
    );
    expect(picture.shareDiffering(reference)).toBeLessThan(0.001);
  });

  it('leaves no specks on the vertices of a faceted ball', () => {
    const ball = meshOf(new IcosahedronGeometry(1.8, 1), { flatShading: true });
    expect(draw(sceneOf(ball), cameraFrom(SLANT), line).inkIn(50, 50, 150, 150)).toBe(0);
  });

  it('keeps the outline closed at the corners of a cube with split normals', () => {
    const camera = cameraFrom(SLANT);
    const picture = draw(sceneOf(meshOf(new BoxGeometry(2, 2, 2))), camera, { ...line, parameters: { lineWidth: 3 } });
    const rim = [
      [1, 1, -1],
      [-1, 1, -1],
      [-1, 1, 1],
      [-1, -1, 1],
      [1, -1, 1],
      [1, -1, -1],
    ].map((corner) => new Vector3(...corner));
    for (const [index, corner] of rim.entries()) {
      for (let share = 0; share < 1; share += 0.01) {
        const { x, y, z } = corner.clone().lerp(rim[(index + 1) % 6], share);
        expect(picture.ink(...picture.place(camera, x, y, z))).toBeGreaterThan(0.95);
      }
    }
  });

  it('shades and lines a mirrored part like its twin', () => {
    const [twin, mirrored] = [1, -1].map((sign) => {
      const part = meshOf(new CylinderGeometry(0.6, 1.2, 2, 48).rotateZ(0.4 * sign));
      part.scale.x = sign;
      return draw(sceneOf(part), cameraFrom(SLANT), shaded);
    });
    expect(mirrored.shareDiffering(twin, 6)).toBeLessThan(0.003);
  });

  it('follows a bent skin beside a rigid cube', () => {
    const geometry = new CylinderGeometry(0.3, 0.3, 2.4, 32, 24);
    const heights = Array.from({ length: geometry.attributes.position.count }, (_, at) =>
      geometry.attributes.position.getY(at),
    );
    const upper = heights.map((y) => Math.min(Math.max(y / 1.2 + 0.5, 0), 1));
    geometry.setAttribute(
      'skinIndex',
      new Uint16BufferAttribute(
        upper.flatMap(() => [0, 1, 0, 0]),
        4,
      ),
    );
    geometry.setAttribute(
      'skinWeight',
      new Float32BufferAttribute(
        upper.flatMap((share) => [1 - share, share, 0, 0]),
        4,
      ),
    );
    const bones = [new Bone(), new Bone()];
    const arm = new SkinnedMesh(geometry, new MeshStandardMaterial()).add(bones[0].add(bones[1]));
    arm.bind(new Skeleton(bones));
    bones[1].rotation.z = 1;
    const cube = () => meshOf(new BoxGeometry(), {}, [1.2, 0, 0]);
    const camera = cameraFrom(FRONT);
    const picture = draw(sceneOf(arm, cube()), camera, line);
    expect(picture.inkNear(picture.place(camera, -1.2 * Math.sin(1), 1.2 * Math.cos(1), 0))).toBeGreaterThan(0.9);
    expect(picture.inkNear(picture.place(camera, 0, 1.2, 0), 4)).toBe(0);
    expect(picture.shareDiffering(draw(sceneOf(baked(arm), cube()), camera, line), 100)).toBeLessThan(0.006);
  });

  it('follows a morph', () => {
    const geometry = new BoxGeometry();
    geometry.morphAttributes.position = [new BoxGeometry(3, 1, 1).attributes.position];
    const box = meshOf(geometry);
    box.morphTargetInfluences[0] = 0.5;
    const reference = draw(sceneOf(meshOf(new BoxGeometry(2, 1, 1))), cameraFrom(SLANT), shaded);
    expect(draw(sceneOf(box), cameraFrom(SLANT), shaded).shareDiffering(reference)).toBe(0);
  });

  it('outlines each instance where it stands, even flush against another', () => {
    const places = [
      [-1, 0, 0],
      [0, 0, 0],
      [0.4, 1.2, -0.3],
    ];
    const instances = new InstancedMesh(new BoxGeometry(), new MeshStandardMaterial(), 3);
    for (const [index, place] of places.entries()) instances.setMatrixAt(index, new Matrix4().setPosition(...place));
    const plain = () => meshOf(new BoxGeometry(), {}, [1, 0, 0]);
    const reference = draw(
      sceneOf(...places.map((place) => meshOf(new BoxGeometry(), {}, place)), plain()),
      cameraFrom(SLANT),
      shaded,
    );
    expect(draw(sceneOf(instances, plain()), cameraFrom(SLANT), shaded).shareDiffering(reference, 4)).toBeLessThan(
      0.001,
    );
  });

  it.each([{ alphaTest: 0.5 }, { transparent: true }])(
    'follows a leaf cut out with %o, which hides what is behind it',
    (mask) => {
      const texels = Array.from({ length: 256 * 256 }, (_, at) => [
        255,
        255,
        255,
        Math.hypot((at % 256) - 127.5, Math.floor(at / 256) - 127.5) < 64 ? 255 : 0,
      ]);
      const map = Object.assign(new DataTexture(new Uint8Array(texels.flat()), 256, 256), {
        magFilter: LinearFilter,
        needsUpdate: true,
      });
      const twig = meshOf(new PlaneGeometry(3.6, 0.2), {}, [0, 0, -1]);
      const picture = draw(sceneOf(meshOf(new PlaneGeometry(3, 3), { map, ...mask }), twig), cameraFrom(FRONT), line);
      expect(picture.inkNear([100, 62.5])).toBeGreaterThan(0.9);
      expect(picture.inkIn(0, 0, 200, 55)).toBe(0);
      expect(picture.inkIn(75, 85, 125, 115)).toBe(0);
      expect(picture.inkNear([40, 95])).toBeGreaterThan(0.9);
    },
  );

  it('shows a part and its lines through glass, which is tinted and outlined', () => {
    const part = () => meshOf(new BoxGeometry(), { color: 'white' });
    const cover = meshOf(new BoxGeometry(3, 3, 0.1), { color: 'blue', transparent: true, opacity: 0.3 }, [0, 0, 1]);
    const bare = draw(sceneOf(part()), cameraFrom(FRONT), shaded);
    const picture = draw(sceneOf(part(), cover), cameraFrom(FRONT), shaded);
    expect(picture.inkNear([75, 100]) - picture.ink(100, 100)).toBeGreaterThan(0.4);
    expect(bare.at(100, 100)[0] - picture.at(100, 100)[0]).toBeGreaterThan(25);
    expect(picture.inkNear([25, 100]) - picture.ink(40, 100)).toBeGreaterThan(0.25);
    cover.position.z = -1;
    expect(draw(sceneOf(part(), cover), cameraFrom(FRONT), shaded).at(100, 100)).toEqual(bare.at(100, 100));
  });

  it.each(['orthographic', 'perspective'])('draws no line on a floor seen almost edge on, %s', (projection) => {
    const floor = meshOf(new PlaneGeometry(400, 400, 7, 7).rotateX(-Math.PI / 2).rotateY(0.3));
    const camera = projection === 'perspective' ? new PerspectiveCamera(40, 1, 0.05, 1000) : cameraFrom([0, 0.01, 1]);
    if (projection === 'perspective') camera.position.set(0, 0.5, 0);
    else Object.assign(camera, { near: -500, far: 500 }).updateProjectionMatrix();
    const picture = draw(sceneOf(floor), camera, line);
    expect(picture.inkIn(0, projection === 'perspective' ? 105 : 15, 200, 185)).toBe(0);
    expect(draw(sceneOf(floor), camera, shaded).ink(100, 150)).toBeGreaterThan(0.02);
  });

  it('keeps alpha on a transparent background, with no fringe', () => {
    const scene = sceneOf(meshOf(new SphereGeometry(1.5, 64, 32), { color: 'orange' }));
    const over = (background) => draw(scene, cameraFrom(SLANT), { ...shaded, background });
    const clear = over('transparent');
    expect([clear.at(2, 2), clear.at(100, 100)[3]]).toEqual([[0, 0, 0, 0], 255]);
    expect(clear.data.filter((value, at) => at % 4 === 3 && value > 20 && value < 235).length).toBeGreaterThan(200);
    for (const [background, level] of [
      ['black', 0],
      ['white', 255],
    ]) {
      const laid = clear.data.map((value, at) =>
        at % 4 === 3 ? 255 : Math.round(value + level * (1 - clear.data[at | 3] / 255)),
      );
      expect(over(background).shareDiffering({ data: laid })).toBe(0);
    }
  });

  it.each(['the renderer', 'the material'])('cuts lines with a clipping plane of %s', (holder) => {
    const { renderer } = sharedInk();
    const clippingPlanes = [new Plane(new Vector3(-1, 0, 0), 0)];
    const cube = meshOf(new BoxGeometry(2, 2, 2), holder === 'the material' ? { clippingPlanes } : {});
    Object.assign(renderer, holder === 'the renderer' ? { clippingPlanes } : { localClippingEnabled: true });
    const picture = draw(sceneOf(cube), cameraFrom(FRONT), line);
    Object.assign(renderer, { clippingPlanes: [], localClippingEnabled: false });
    expect(picture.inkIn(103, 0, 200, 200)).toBe(0);
    expect(picture.inkNear([75, 50])).toBeGreaterThan(0.9);
  });

  it('keeps the lines of a bar that runs through the near plane', () => {
    const camera = new PerspectiveCamera(60, 1, 0.5, 100);
    const picture = draw(sceneOf(meshOf(new BoxGeometry(0.4, 0.4, 20), {}, [0.6, -0.6, 0])), camera, line);
    for (const z of [-1, -2, -6]) expect(picture.inkNear(picture.place(camera, 0.4, -0.4, z))).toBeGreaterThan(0.9);
  });

  it('draws the tangent edges of a rounded bend thin, and can leave them out', () => {
    const arc = Array.from({ length: 17 }, (_, step) => (step / 16) * 0.9);
    const [endX, endZ] = [Math.sin(0.9), Math.cos(0.9) - 1];
    const faces = [
      [
        [-1.5, 0, 0],
        [0, 0, 0],
      ],
      arc.map((angle) => [Math.sin(angle), Math.cos(angle) - 1, angle]),
      [
        [endX, endZ, 0.9],
        [endX + Math.cos(0.9), endZ - Math.sin(0.9), 0.9],
      ],
    ];
    const corners = faces.flatMap((profile, face) =>
      profile.slice(1).flatMap((to, at) =>
        [
          [profile[at], -1],
          [to, -1],
          [to, 1],
          [profile[at], -1],
          [to, 1],
          [profile[at], 1],
        ].map(([[x, z, angle], y]) => ({ position: [x, y, z], normal: [Math.sin(angle), 0, Math.cos(angle)], face })),
      ),
    );
    const sheet = geometryOf(corners.flatMap(({ position }) => position))
      .setAttribute(
        'normal',
        new Float32BufferAttribute(
          corners.flatMap(({ normal }) => normal),
          3,
        ),
      )
      .setAttribute(
        CAD_FACE,
        new Float32BufferAttribute(
          corners.map(({ face }) => face),
          1,
        ),
      );
    const across = (parameters) =>
      draw(sceneOf(meshOf(sheet)), cameraFrom(FRONT), { ...line, parameters }).inkIn(40, 100, 160, 101);
    expect(across({ lineWidth: 2 })).toBeCloseTo(2 * 1.1, 1);
    expect(across({ lineWidth: 2, tangentWidth: 0 })).toBe(0);
  });
});

it('dashes hidden lines in a shaded style', () => {
  const camera = cameraFrom([1, 0.7, 1.3]);
  const options = {
    quality: 'final',
    style: 'technical',
    size: [400, 400],
    parameters: { lineWidth: 2, hiddenWidth: 2 },
  };
  const [plain, dashed] = ['none', 'dashed'].map((hiddenLines) =>
    draw(sceneOf(meshOf(new BoxGeometry(2, 2, 2))), camera, { ...options, hiddenLines }),
  );
  const inkedShare = (picture) => {
    const inked = Array.from(
      { length: 200 },
      (_, step) => picture.ink(...picture.place(camera, -1, -0.95 + step * 0.0072, -1)) > 0.7,
    );
    return inked.filter(Boolean).length / inked.length;
  };
  expect(inkedShare(plain)).toBeLessThan(0.05);
  expect(inkedShare(dashed)).toBeCloseTo(12 / 15, 1);
});

it('shows no specks through a hairline crack, but does not close a real slit', () => {
  const picture = (gap) => {
    const halves = [-1, 1].map((side) => new PlaneGeometry(1, 2).translate(side * (0.5 + gap / 2), 0, 0).rotateZ(0.3));
    const scene = sceneOf(meshOf(mergeGeometries(halves), { color: 'gray' }));
    return draw(scene, cameraFrom(FRONT), { quality: 'final', parameters: { lineWidth: 0 } });
  };
  expect(picture(0.002).inkIn(70, 70, 130, 130)).toBeCloseTo(picture(0).inkIn(70, 70, 130, 130), 1);
  expect(picture(0.06).at(100, 100)).toEqual([255, 255, 255, 255]);
});

it('shows no speck where a sliver stands out of a cracked surface', () => {
  const picture = (...slivers) => {
    const scene = sceneOf(meshOf(mergeGeometries([new PlaneGeometry(2, 2), ...slivers]), { color: 'gray' }));
    return draw(scene, cameraFrom(FRONT), { quality: 'final', parameters: { lineWidth: 0, occlusion: 0 } });
  };
  // One sample wide, over the middle of a sample, and turned from the light.
  const sliver = new PlaneGeometry(0.016, 0.008).rotateY(1).translate(0.005, 0.005, 0.02);
  expect(picture(sliver).at(100, 99)).toEqual(picture().at(100, 99));
});
