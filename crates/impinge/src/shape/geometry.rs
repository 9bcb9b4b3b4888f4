//! The way into the queries for each dimension.

use std::sync::Arc;

use super::entries::{self, Two};
use super::{Compound, Concave, Placed, Polytope, Shape};
use crate::compiled_here::compiled_here;
use crate::convex::Hull;
use crate::hit::Hit;
use crate::pose::Pose;
use crate::query::{self, Contact, Separation};
use crate::ray::Ray;
use crate::space::{D2, D3, Space};
use crate::{Result, d2, d3};

compiled_here! {
    /// A dimension that has shapes: [`D2`] or [`D3`].
    pub trait Geometry: Space {
        #[doc(hidden)]
        type Concave: Concave<Self> + crate::space::Savable;
        #[doc(hidden)]
        fn polytope(points: Vec<Self::Vector>) -> Result<Arc<Polytope<Self>>>;
    }
    impl for D2 {
        type Concave = d2::Figure;
        fn polytope(points: Vec<Self::Vector>) -> Result<Arc<Polytope<Self>>> { Polytope::new(points, Hull::of_polygon) }
    }
    impl for D3 {
        type Concave = d3::Figure;
        fn polytope(points: Vec<Self::Vector>) -> Result<Arc<Polytope<Self>>> { Polytope::new(points, Hull::of_polyhedron) }
    }

    fn compound(children: Vec<(Shape<Self>, Pose<Self>)>) -> Result<Compound<Self>> = Compound::new;
    fn check_scale(shape: &Placed<Self>) -> Result<()> = Placed::check_scale;
    fn overlaps(a: &Placed<Self>, b: &Placed<Self>) -> bool = entries::overlaps;
    fn contact(a: &Placed<Self>, b: &Placed<Self>) -> Option<Contact<Self>> = entries::contact;
    fn distance(a: &Placed<Self>, b: &Placed<Self>, reach: f32) -> Option<Separation<Self>> = entries::distance;
    fn sweep(a: &Placed<Self>, b: &Placed<Self>, along: Two, z: f32, length: f32) -> Option<Hit<Self>> = entries::sweep;
    fn cast_ray(shape: &Placed<Self>, origin: Two, direction: Two, rest: Two, length: f32) -> Option<Hit<Self>> = entries::cast_ray;
    fn cast_ray_any(shape: &Placed<Self>, ray: &Ray<Self>) -> bool = query::cast_ray_any;
    fn each_ray_hit(shape: &Placed<Self>, ray: &Ray<Self>, visit: &mut dyn FnMut(Hit<Self>)) = query::each_ray_hit;
    fn contains(shape: &Placed<Self>, point: Self::Vector) -> bool = query::contains;
    fn closest_point(shape: &Placed<Self>, point: Two, z: f32, reach: f32) -> Option<Hit<Self>> = entries::closest_point;
    fn outline(shape: &Placed<Self>, line: &mut dyn FnMut(Self::Vector, Self::Vector)) = query::outline;
}
