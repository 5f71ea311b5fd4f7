import {
  BufferGeometry,
  Color,
  DirectionalLight,
  Fog,
  Group,
  HemisphereLight,
  Mesh,
  MeshBasicMaterial,
  Points,
  PointsMaterial,
  SphereGeometry,
  Vector3,
} from 'three';
import { Sky } from 'three/addons/objects/Sky.js';
import { random } from './scatter.js';

const SHADOW_REACH = 30;
const TIMES = {
  day: { toSun: [-5, 7, 5], sun: ['#fff4e0', 2.6], ambient: ['#cfe6ff', '#9ab07a', 1.3], haze: '#cfe4f5' },
  dusk: { toSun: [-7, 0.9, -9], sun: ['#ffa860', 1.7], ambient: ['#c8a8e0', '#705848', 0.75], haze: '#e8b898' },
  night: { toSun: [4, 6, -6], sun: ['#9db8ff', 0.35], ambient: ['#7084e0', '#303858', 0.45], haze: '#101838' },
};

function nightSky() {
  const places = Array.from({ length: 500 }, () =>
    new Vector3().setFromSphericalCoords(300, Math.acos(random(0.05, 1)), random(0, 2 * Math.PI)),
  );
  const stars = new Points(
    new BufferGeometry().setFromPoints(places),
    new PointsMaterial({ color: '#fff6d8', size: 2, sizeAttenuation: false, fog: false }),
  );
  const moon = new Mesh(new SphereGeometry(9, 24, 16), new MeshBasicMaterial({ color: '#fff3c4', fog: false }));
  moon.position.set(70, 52, -260);
  return new Group().add(stars, moon);
}

/** Gives a scene its sky, sun and haze. */
export function createDaylight(scene) {
  const sky = new Sky();
  sky.scale.setScalar(600);
  const night = nightSky();
  const ambient = new HemisphereLight();
  const sun = new DirectionalLight();
  sun.castShadow = true;
  sun.shadow.mapSize.setScalar(2048);
  sun.shadow.normalBias = 0.04;
  Object.assign(sun.shadow.camera, {
    left: -SHADOW_REACH,
    right: SHADOW_REACH,
    bottom: -SHADOW_REACH,
    top: SHADOW_REACH,
    far: 140,
  });
  scene.add(sky, night, ambient, sun, sun.target);
  const toSun = new Vector3();

  return {
    /** `day`, `dusk` or `night`. */
    set(name) {
      const time = TIMES[name];
      const isNight = name === 'night';
      toSun.fromArray(time.toSun).setLength(70);
      sky.material.uniforms.sunPosition.value.copy(toSun);
      sky.visible = !isNight;
      night.visible = isNight;
      scene.background = isNight ? new Color(time.haze) : null;
      scene.fog = new Fog(time.haze, 35, 220);
      sun.color.set(time.sun[0]);
      sun.intensity = time.sun[1];
      ambient.color.set(time.ambient[0]);
      ambient.groundColor.set(time.ambient[1]);
      ambient.intensity = time.ambient[2];
      scene.traverse((object) => {
        if (object.isPointLight) object.visible = name !== 'day';
        if (object.userData.isLamp) object.material.emissiveIntensity = name === 'day' ? 0 : 2;
      });
    },
    /** Keeps the sun's shadows round a place. */
    follow(place) {
      sun.target.position.copy(place);
      sun.position.copy(place).add(toSun);
    },
  };
}
