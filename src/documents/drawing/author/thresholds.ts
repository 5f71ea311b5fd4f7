// Shares are of the model's diagonal.

/** A point written by hand snaps to what lies within this share. */
export const SNAP_REACH = 0.05;
/** It finds a hole, or another feature that it names, within this share or within twice the feature's size. */
export const FEATURE_REACH = 0.1;
/** Of how much wider a counterbore is than its hole: a point this near its wall means that wall. */
export const COUNTERBORE_REACH = 0.2;
/** Of the way along a dimension: what the way across it counts for, since that does not change the number. */
export const SIDEWAYS_WEIGHT = 0.3;
/** A feature that both moved and changed its size is still the same one if it moved by less than this share. */
export const FOLLOW_REACH = 0.15;
/** Of its size: one that changed by less, as for another fit, is the same one however far it moved. */
export const SLIGHT_RESIZING = 0.1;
/** In matching features, halving or doubling a size weighs as much as a move by this share. */
export const CHANGE_COST = 0.1;
/** Of the cost of a plane that moved: that of one that came or went. Above 1, so that moves are the likelier. */
export const GAP_COST = 1.1;
/** Landmarks list no more than so many planes for each axis, or features of one group, to keep the file short. */
export const MOST_LISTED = 64;
