//! Every tolerance in the library. Lengths scale with the shapes and with the spacing of floats where they stand.

use std::ops::{Add, Mul};

/// How deep two shapes must be in each other to overlap rather than touch.
///
/// `size` is the sum of their largest half extents, and `coordinate` the largest magnitude in their positions.
/// Takes `f32` or a wide vector of them.
#[inline(always)]
pub fn overlap<T: Add<Output = T> + Mul<f32, Output = T>>(size: T, coordinate: T) -> T {
    size * (4.0 * f32::EPSILON) + coordinate * f32::EPSILON
}

/// How clearly a wide pair test must see an overlap, or a gap, to be sure that the general test would agree. It takes
/// what [`overlap`] does. The last term keeps squares from underflowing.
#[inline(always)]
pub fn beyond_doubt<T: Add<Output = T> + Add<f32, Output = T> + Mul<f32, Output = T>>(size: T, coordinate: T) -> T {
    size * 2e-5 + coordinate * (4.0 * f32::EPSILON) + 1e-15
}

/// So many times [`beyond_doubt`], for the way between two shapes that are near enough to touch.
#[inline(always)]
pub fn beyond_doubt_nearby(size: f32, times: f32) -> f32 {
    size * (2.1e-5 * times) + 1e-15 * times
}

/// The sine below which a wide pair test takes two edges as parallel. [`beyond_doubt`] covers the error.
pub const PARALLEL_EDGES: f32 = 4e-6;

/// The share by which a query looks past its best hit so far, so that rounding never hides an equal one.
pub const TIE: f32 = 1e-4;

/// The share of a magnitude by which bounds grow, so that rounding never leaves part of a shape outside them.
pub const BOUNDS_SLACK: f32 = 4.0 * f32::EPSILON;

/// The same for a tree's boxes and probes, which also cover the rounding in a query's path.
pub const TREE_SLACK: f32 = 2.0 * BOUNDS_SLACK;

/// The slope, from one triangle of a mesh to the next, up to which their edge counts as flat.
pub const FLAT_EDGE: f32 = 1e-3;

/// How far a quaternion's squared length may be from 1 before it is normalised. Bases are exact for any length.
pub const UNIT_QUATERNION: f32 = 1e-3;

/// The cosine between two scaled axes above which they count as sheared, and the share by which two scale factors
/// may differ and still count as equal.
pub const DISTORTION: f32 = 1e-5;

/// The share of two shapes' sizes below which a length in their `f64` searches is rounding.
pub const SEARCH_NOISE: f64 = 1e-10;

/// The share of a distance between two shapes that their `f64` searches lose to rounding.
pub const SEARCH_SPACING: f64 = 1e-14;

/// The share of a radius to which searches follow a curved surface.
pub const CURVE_ACCURACY: f64 = 1e-7;

/// The sine of the angle below which a motion slides along a surface and does not close on it.
pub const SLIDING: f64 = 2.0 * f32::EPSILON as f64;

/// The sine of the angle within which a contact's normal is a face's normal.
pub const SAME_NORMAL: f64 = 1e-5;

/// The sine of the angle within which two edges in space lie along each other and touch at two points.
pub const ALONGSIDE: f64 = 0.05;

/// The sine of the angle to a contact's normal within which a face is seen edge-on.
pub const EDGE_ON: f64 = 0.05;

/// How many times [`overlap`] two ways of finding one depth may differ by.
pub const DOUBT: f64 = 8.0;

/// The share of a contact's extent within which two of its points are one.
pub const SAME_POINT: f64 = 1e-3;

/// The share of a hull's extent within which its triangles are one face.
pub const COPLANAR: f64 = 4.0 * f32::EPSILON as f64;

/// The share of its length below which a hull's width leaves its tips too sharp for its faces to place them.
pub const NEEDLE: f64 = 0.03;

/// The angle, around a cylinder's rim, to which a wide kernel finds where it meets an edge. Depths err by its square.
pub const RIM_ANGLE: f32 = 3e-4;

/// The share of a hull's extent that its faces must be from its centre, for `f32` to find the axes at its edges.
pub const STOUT_HULL: f32 = 0.05;

/// The share of an edge, from one end, within which a touch is at that corner.
pub const CORNER_SHARE: f32 = 0.05;

/// The share of its largest half extent by which `f32` may find a vertex below its own face: that, and rounding.
pub const IN_FACE: f32 = 24.0 * f32::EPSILON;

/// The cosine between two triangles of a hull above which they may be one face.
pub const LEVEL_FACES: f64 = 0.999;

/// How many times [`beyond_doubt`] a gap must be for `f32` to give its direction well.
pub const SURE_DIRECTION: f32 = 200.0;

/// The share of [`beyond_doubt`] by which a point that `f32` found may miss a surface.
pub const SURE_POINT: f32 = 0.05;

/// How many times [`beyond_doubt`] a point that `f32` has put on a plane must be outside a hull to be off its face.
pub const OFF_FACE: f32 = 4.0;

/// How far from 1 a squared length may be for one step of Newton's method to make it a unit.
pub const NEARLY_UNIT: f32 = 4e-4;

/// A speed along a unit direction, or a squared sine, that kernels take as none.
pub const STANDSTILL: f32 = 1e-15;

/// The cosine between two faces of a hull below which their edge is too sharp for them to place it.
pub const SHARP_EDGE: f64 = -0.8;

/// The least share of its speed at which a ray counts as closing on a hull's face, when it seems to miss by rounding.
pub const GRAZING: f32 = 1e-3;

/// How far a transform's last row may be from 0, 0, 0, 1. One that went through a general inverse is not exact.
pub const AFFINE: f64 = 1e-5;

/// Those of characters.
pub mod character {
    /// The share of the skin by which a gap may differ from it and still be a touch.
    pub const BAND: f64 = 0.125;

    /// The share of that band by which the end of a leg may be moved, to where an `f32` position can be.
    pub const ROUNDING: f64 = 1.0 / 16.0;

    /// The least skin, as a share of the character's coordinates, so that rounding its position stays in the band.
    pub const SKIN_PER_COORDINATE: f64 = 8.0 * f32::EPSILON as f64;

    /// The least skin, as a share of the character's size.
    pub const SKIN_PER_SIZE: f64 = 1e-4;

    /// The skin of a point at the origin, well above the noise in the searches.
    pub const LEAST_SKIN: f64 = 1e-6;

    /// How many skins away a triangle's corner may be before `f32` is too coarse to measure its gap.
    pub const WIDE_REACH: f64 = 1.0 / (64.0 * f32::EPSILON as f64);

    /// The share of the distance that it was measured from by which a triangle's parting plane may be off.
    pub const PLANE_SLACK: f32 = 32.0 * f32::EPSILON;

    /// How many skins a radius must be for the wide kernel's normals to be good.
    pub const WIDE_RADIUS: f64 = 8.0;

    /// The sine of the angle below which a motion runs along a surface, and the share of a motion that is only drift.
    pub const DRIFT: f64 = 1e-4;

    /// The sine of the angle below which two planes have no line in common.
    pub const PARALLEL_PLANES: f64 = 1e-10;

    /// How far below 1 the cosine between two normals may be for them to be one surface's.
    pub const SAME_SURFACE: f64 = 1e-6;

    /// The least upward part of the normal on an edge that can be stood on.
    pub const LEDGE: f64 = 1e-3;

    /// The share of its way by which a step must beat sliding.
    pub const STEP_GAIN: f64 = 1e-3;
}
