export const VIEW_NAMES = ['iso', 'front', 'back', 'left', 'right', 'top', 'bottom'] as const;

/** Azimuth 0 is `front` and 90 is `right`; elevation 90 is `top`. */
export type View = (typeof VIEW_NAMES)[number] | { azimuthDeg: number; elevationDeg: number };

export type Axis = 'x' | 'y' | 'z';

export const UP_AXES = ['y', 'z', '-y', '-z', 'x', '-x'] as const;

export type UpAxis = (typeof UP_AXES)[number];

export interface SectionPlane {
  axis: Axis;
  /** Unset, the middle of the model. */
  at?: number;
  removes: 'greater' | 'lesser';
}
