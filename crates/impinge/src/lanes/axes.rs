//! One vector's axes, one to a lane, for formulas that are too short to pay for choosing an instruction set.

use fearless_simd::f32x4;

use super::*;
use crate::space::{Space, Vector};

/// `narrow!(simd => kernel(simd, ..))` runs a kernel in place, on the instructions that every processor has.
macro_rules! narrow {
    ($simd:ident => $kernel:expr) => {
        cfg_select! {
            target_arch = "x86_64" => {{
                let $simd = fearless_simd::Level::baseline().as_sse2().expect("x86-64 has SSE2");
                $kernel
            }}
            _ => fearless_simd::dispatch!(fearless_simd::Level::baseline(), $simd => $kernel),
        }
    };
}
pub(crate) use narrow;

/// A vector's components, and then the first ones again.
#[inline(always)]
pub fn by_axis<S: Simd, V: Vector>(simd: S, vector: V) -> f32x4<S> {
    f32x4::load_array(simd, [vector[0], vector[1], vector[2 % V::AXES], vector[3 % V::AXES]])
}

/// Each lane takes the number of the axis that is so many `steps` on from its own.
#[inline(always)]
pub fn later_axis<S: Simd, D: Space>(numbers: f32x4<S>, steps: usize) -> f32x4<S> {
    let (all, from) = (numbers.to_array(), |lane: usize| (lane + steps) % D::AXES);
    f32x4::load_array(numbers.token(), [all[from(0)], all[from(1)], all[from(2)], all[from(3)]])
}

/// One of the vectors to a lane, as [`by_axis`] lays them out.
#[inline(always)]
pub fn across_lanes<S: Simd, D: Space>(simd: S, vectors: &D::Axes<D::Vector>) -> WideOf<f32x4<S>, D> {
    each_axis!(axis => by_axis(simd, D::Vector::from_fn(#[inline(always)] |which| vectors[which][axis])))
}
