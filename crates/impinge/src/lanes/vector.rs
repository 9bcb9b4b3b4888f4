//! Many vectors at a time.

use std::ops::{Add, Index, IndexMut, Mul, Neg, Sub};

use super::*;
use crate::space::{D3, Space, Vector};

/// One vector a lane, stored as one wide number an axis.
#[derive(Clone, Copy, Debug)]
pub struct WideOf<F: Lanes, D: Space>(pub D::Axes<F>);

/// Sixteen vectors.
pub type Wide<S, D> = WideOf<Floats<S>, D>;

/// `each_axis!(axis => number)` makes a wide vector.
macro_rules! each_axis {
    ($axis:ident => $number:expr) => {
        $crate::lanes::WideOf::from_fn(
            #[inline(always)]
            |$axis| $number,
        )
    };
}
pub(crate) use each_axis;

impl<F: Lanes, D: Space> WideOf<F, D> {
    #[inline(always)]
    pub fn from_fn(component: impl FnMut(usize) -> F) -> Self {
        Self(D::axes(component))
    }

    #[inline(always)]
    pub fn splat(simd: F::Simd, vector: D::Vector) -> Self {
        each_axis!(axis => F::splat(simd, vector[axis]))
    }

    #[inline(always)]
    pub fn lane(&self, lane: usize) -> D::Vector {
        D::Vector::from_fn(|axis| self[axis][lane])
    }

    /// `self` in the lanes of `mask`, and `other` in the rest.
    #[inline(always)]
    pub fn or_else(self, mask: F::Mask, other: Self) -> Self {
        each_axis!(axis => mask.select(self[axis], other[axis]))
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> F {
        let first_two = self[0] * other[0] + self[1] * other[1];
        if D::AXES == 2 { first_two } else { first_two + self[2] * other[2] }
    }

    #[inline(always)]
    pub fn length_squared(self) -> F {
        self.dot(self)
    }

    /// At unit length, or NaN if it is too short for its square to be accurate.
    #[inline(always)]
    pub fn unit(self) -> Self {
        let square = self.length_squared();
        self * square.simd_ge(f32::MIN_POSITIVE).select(square, F::splat(square.token(), f32::NAN)).sqrt().recip()
    }

    #[inline(always)]
    pub fn abs(self) -> Self {
        each_axis!(axis => self[axis].abs())
    }

    #[inline(always)]
    pub fn max_element(self) -> F {
        let first_two = self[0].most(self[1]);
        if D::AXES == 2 { first_two } else { first_two.most(self[2]) }
    }

    #[inline(always)]
    pub fn min_element(self) -> F {
        let first_two = self[0].least(self[1]);
        if D::AXES == 2 { first_two } else { first_two.least(self[2]) }
    }
}

impl<S: Simd, D: Space> Wide<S, D> {
    #[inline(always)]
    pub fn load(simd: S, rows: &D::Axes<Row>) -> Self {
        each_axis!(axis => rows[axis].load(simd))
    }

    #[inline(always)]
    pub fn store(self) -> D::Axes<Row> {
        D::axes(
            #[inline(always)]
            |axis| Row(self[axis].to_array()),
        )
    }
}

impl<F: Lanes> WideOf<F, D3> {
    #[inline(always)]
    pub fn cross(self, other: Self) -> Self {
        let ([ax, ay, az], [bx, by, bz]) = (self.0, other.0);
        Self([ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx])
    }
}

impl<F: Lanes, D: Space> Ordered for WideOf<F, D> {
    #[inline(always)]
    fn least(self, other: Self) -> Self {
        each_axis!(axis => self[axis].least(other[axis]))
    }

    #[inline(always)]
    fn most(self, other: Self) -> Self {
        each_axis!(axis => self[axis].most(other[axis]))
    }
}

impl<F: Lanes, D: Space> Index<usize> for WideOf<F, D> {
    type Output = F;
    #[inline(always)]
    fn index(&self, axis: usize) -> &F {
        &self.0[axis]
    }
}

impl<F: Lanes, D: Space> IndexMut<usize> for WideOf<F, D> {
    #[inline(always)]
    fn index_mut(&mut self, axis: usize) -> &mut F {
        &mut self.0[axis]
    }
}

impl<F: Lanes, D: Space> Neg for WideOf<F, D> {
    type Output = Self;
    #[inline(always)]
    fn neg(self) -> Self {
        each_axis!(axis => -self[axis])
    }
}

impl<F: Lanes, D: Space> Mul<F> for WideOf<F, D> {
    type Output = Self;
    #[inline(always)]
    fn mul(self, factor: F) -> Self {
        each_axis!(axis => self[axis] * factor)
    }
}

macro_rules! by_component {
    ($($operator:ident $method:ident),*) => {$(
        impl<F: Lanes, D: Space> $operator for WideOf<F, D> {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                each_axis!(axis => self[axis].$method(other[axis]))
            }
        }
    )*};
}
by_component!(Add add, Sub sub, Mul mul);
