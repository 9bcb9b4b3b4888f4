//! The arithmetic of two and three dimensions, behind traits, so that everything above it is written once.
//!
//! Only IEEE operations in a fixed order are used. glam's quaternion products and `normalize` are not: their bits
//! change with its cargo features.

use std::fmt::Debug;
use std::ops::{Add, AddAssign, Div, Index, IndexMut, Mul, Neg, Sub, SubAssign};

use glam::{Quat, Vec2, Vec3};

use crate::{IntoRotation, Result, limits, tolerance};

/// Plain data that can sit in any container.
pub trait Plain: Copy + Debug + Send + Sync + 'static {}
impl<T: Copy + Debug + Send + Sync + 'static> Plain for T {}

/// What the `serde` feature can save. Without it, anything.
#[cfg(feature = "serde")]
pub trait Savable: serde::Serialize + serde::de::DeserializeOwned {}
#[cfg(feature = "serde")]
impl<T: serde::Serialize + serde::de::DeserializeOwned> Savable for T {}
#[cfg(not(feature = "serde"))]
pub trait Savable {}
#[cfg(not(feature = "serde"))]
impl<T> Savable for T {}

/// `Vec2` or `Vec3`.
pub trait Vector:
    Plain
    + PartialEq
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Mul<f32, Output = Self>
    + Div<f32, Output = Self>
    + Neg<Output = Self>
    + AddAssign
    + SubAssign
    + IndexMut<usize, Output = f32>
{
    /// 2 or 3.
    const AXES: usize;
    /// All zeros.
    const ZERO: Self;
    /// All ones.
    const ONE: Self;

    /// The vector with `component(axis)` on each axis.
    fn from_fn(component: impl FnMut(usize) -> f32) -> Self;

    /// The same number on every axis.
    #[inline(always)]
    fn splat(value: f32) -> Self {
        Self::from_fn(|_| value)
    }

    /// The unit vector along an axis.
    #[inline(always)]
    fn unit(axis: usize) -> Self {
        Self::from_fn(|other| f32::from(other == axis))
    }

    /// The components, combined from first to last.
    #[inline(always)]
    fn fold(self, combine: impl Fn(f32, f32) -> f32) -> f32 {
        let first_two = combine(self[0], self[1]);
        if Self::AXES == 2 { first_two } else { combine(first_two, self[2]) }
    }

    /// The dot product.
    #[inline(always)]
    fn dot(self, other: Self) -> f32 {
        (self * other).fold(|a, b| a + b)
    }

    /// The length.
    #[inline(always)]
    fn length(self) -> f32 {
        self.dot(self).sqrt()
    }

    /// Each component's magnitude.
    #[inline(always)]
    fn abs(self) -> Self {
        Self::from_fn(|axis| self[axis].abs())
    }

    /// The smaller component on each axis.
    #[inline(always)]
    fn min(self, other: Self) -> Self {
        Self::from_fn(|axis| least(self[axis], other[axis]))
    }

    /// The larger component on each axis.
    #[inline(always)]
    fn max(self, other: Self) -> Self {
        Self::from_fn(|axis| most(self[axis], other[axis]))
    }

    /// The smallest component.
    #[inline(always)]
    fn min_element(self) -> f32 {
        self.fold(least)
    }

    /// The largest component.
    #[inline(always)]
    fn max_element(self) -> f32 {
        self.fold(most)
    }

    /// The unit vector and the length, however short or long the vector is. `None` for zero.
    #[inline]
    fn direction_and_length(self) -> Option<(Self, f32)> {
        let length = self.length();
        if (1e-15..1e15).contains(&length) {
            return Some((self / length, length));
        }
        let square = (0..Self::AXES).fold(0.0, |sum, axis| sum + f64::from(self[axis]) * f64::from(self[axis]));
        let length = square.sqrt();
        let inverse = 1.0 / length;
        (length > 0.0).then(|| (Self::from_fn(|axis| (f64::from(self[axis]) * inverse) as f32), length as f32))
    }
}

/// The smaller number. Unlike `f32::min`, it picks the same zero on every platform.
#[inline(always)]
pub fn least<T: PartialOrd>(a: T, b: T) -> T {
    if a < b { a } else { b }
}

/// The larger number. Unlike `f32::max`, it picks the same zero on every platform.
#[inline(always)]
pub fn most<T: PartialOrd>(a: T, b: T) -> T {
    if a > b { a } else { b }
}

impl Vector for Vec2 {
    const AXES: usize = 2;
    const ZERO: Self = Self::ZERO;
    const ONE: Self = Self::ONE;

    #[inline(always)]
    fn from_fn(component: impl FnMut(usize) -> f32) -> Self {
        Self::from_array(D2::axes(component))
    }
}

impl Vector for Vec3 {
    const AXES: usize = 3;
    const ZERO: Self = Self::ZERO;
    const ONE: Self = Self::ONE;

    #[inline(always)]
    fn from_fn(component: impl FnMut(usize) -> f32) -> Self {
        Self::from_array(D3::axes(component))
    }
}

/// A number with the four operations: `f32`, or a wide vector of them.
pub trait Arithmetic:
    Plain + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> + Div<Output = Self> + Neg<Output = Self>
{
}
impl<T: Plain + Add<Output = T> + Sub<Output = T> + Mul<Output = T> + Div<Output = T> + Neg<Output = T>> Arithmetic
    for T
{
}

/// A checked rotation: a quaternion's x, y, z and w, or an angle's cosine and sine, the angle itself and zero.
pub type Rotor = [f32; 4];

/// The vectors and rotations of one dimension.
pub trait Space: Plain + PartialEq + Default {
    /// `Vec2` or `Vec3`.
    type Vector: Vector + Savable;
    /// An angle in radians, or a `Quat`.
    type Rotation: Plain + PartialEq + Savable + IntoRotation<Self>;
    /// An array with one item an axis.
    #[doc(hidden)]
    type Axes<T: Plain>: Plain + Index<usize, Output = T> + IndexMut<usize> + AsRef<[T]> + AsMut<[T]>;

    /// 2 or 3.
    const AXES: usize = <Self::Vector as Vector>::AXES;
    /// The rotation that changes nothing.
    const NO_ROTATION: Self::Rotation;
    #[doc(hidden)]
    const NO_ROTOR: Rotor;

    #[doc(hidden)]
    fn axes<T: Plain>(item: impl FnMut(usize) -> T) -> Self::Axes<T>;
    /// All the components, end to end.
    #[doc(hidden)]
    fn numbers(vectors: &[Self::Vector]) -> &[f32];
    /// Checks a user's rotation.
    #[doc(hidden)]
    fn rotor(rotation: Self::Rotation) -> Result<Rotor>;
    #[doc(hidden)]
    fn rotation(rotor: Rotor) -> Self::Rotation;
    /// A `share` of the shorter turn from one rotor to another.
    #[doc(hidden)]
    fn blend_rotors(from: Rotor, to: Rotor, share: f32) -> Rotor;
    /// Where a rotor takes each axis.
    #[doc(hidden)]
    fn basis<T: Arithmetic>(rotor: [T; 4], one: T) -> Self::Axes<Self::Axes<T>>;
}

/// Two dimensions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct D2;

/// Three dimensions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct D3;

impl Space for D2 {
    type Vector = Vec2;
    type Rotation = f32;
    type Axes<T: Plain> = [T; 2];

    const NO_ROTATION: f32 = 0.0;
    const NO_ROTOR: Rotor = [1.0, 0.0, 0.0, 0.0];

    #[inline(always)]
    fn axes<T: Plain>(mut item: impl FnMut(usize) -> T) -> [T; 2] {
        [item(0), item(1)]
    }

    #[inline(always)]
    fn numbers(vectors: &[Vec2]) -> &[f32] {
        bytemuck::cast_slice(vectors)
    }

    #[inline(always)]
    fn rotor(angle: f32) -> Result<Rotor> {
        let angle = limits::require(angle.is_finite(), "rotation", angle, "finite")?;
        let (sin, cos) = if angle == 0.0 { (0.0, 1.0) } else { crate::angle::sin_cos(angle) };
        Ok([cos, sin, angle + 0.0, 0.0])
    }

    #[inline]
    fn rotation(rotor: Rotor) -> f32 {
        rotor[2]
    }

    fn blend_rotors(from: Rotor, to: Rotor, share: f32) -> Rotor {
        let turn = libm::atan2f(from[0] * to[1] - from[1] * to[0], from[0] * to[0] + from[1] * to[1]);
        Self::rotor(from[2] + turn * share).unwrap_or(from)
    }

    #[inline(always)]
    fn basis<T: Arithmetic>([cos, sin, _, zero]: [T; 4], _: T) -> [[T; 2]; 2] {
        // With no rotation, this gives the unit axes to the bit.
        [[cos, sin], [zero - sin, cos]]
    }
}

impl Space for D3 {
    type Vector = Vec3;
    type Rotation = Quat;
    type Axes<T: Plain> = [T; 3];

    const NO_ROTATION: Quat = Quat::IDENTITY;
    const NO_ROTOR: Rotor = [0.0, 0.0, 0.0, 1.0];

    #[inline(always)]
    fn axes<T: Plain>(mut item: impl FnMut(usize) -> T) -> [T; 3] {
        [item(0), item(1), item(2)]
    }

    #[inline(always)]
    fn numbers(vectors: &[Vec3]) -> &[f32] {
        bytemuck::cast_slice(vectors)
    }

    #[inline]
    fn rotor(rotation: Quat) -> Result<Rotor> {
        let [x, y, z, w] = rotation.to_array();
        let square = (x * x + y * y) + (z * z + w * w);
        if (square - 1.0).abs() <= tolerance::UNIT_QUATERNION {
            return Ok([x, y, z, w]);
        }
        let length = square.sqrt();
        limits::require((1e-6..=1e6).contains(&length), "the rotation's length", length, "between 1e-6 and 1e6")?;
        Ok([x / length, y / length, z / length, w / length])
    }

    #[inline]
    fn rotation(rotor: Rotor) -> Quat {
        Quat::from_array(rotor)
    }

    fn blend_rotors(from: Rotor, to: Rotor, share: f32) -> Rotor {
        let cosine = (from[0] * to[0] + from[1] * to[1]) + (from[2] * to[2] + from[3] * to[3]);
        // The floor keeps the weights from vanishing. At so small an angle they are a straight blend.
        let angle = most(libm::acosf(least(cosine.abs(), 1.0)), 1e-3);
        let [own, other] = [1.0 - share, share].map(|weight| libm::sinf(weight * angle) / libm::sinf(angle));
        let blend = std::array::from_fn(|index| from[index] * own + to[index] * other.copysign(cosine));
        Self::rotor(Quat::from_array(blend)).unwrap_or(from)
    }

    #[inline(always)]
    fn basis<T: Arithmetic>([x, y, z, w]: [T; 4], one: T) -> [[T; 3]; 3] {
        let twice = (one + one) / ((x * x + y * y) + (z * z + w * w));
        let (x2, y2, z2) = (x * twice, y * twice, z * twice);
        [
            [one - (y * y2 + z * z2), x * y2 + w * z2, x * z2 - w * y2],
            [x * y2 - w * z2, one - (x * x2 + z * z2), y * z2 + w * x2],
            [x * z2 + w * y2, y * z2 - w * x2, one - (x * x2 + y * y2)],
        ]
    }
}
