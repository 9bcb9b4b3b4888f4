//! Shapes of both dimensions, and queries with no world.

use impinge::generic::{PlacedShape, Shape};

use super::answers::{BoundsN, ContactN, HitN, LineN, RayN, SeparationN};
use super::collider::PoseN;
use super::{D, VecN, Vector};
use crate::common::Info;
use crate::pointer::{In, Out};
use crate::scratch::scratch;
use crate::status::{Result, Status, guard};

/// A shape around its own origin. Colliders and compounds keep their own share of it, so it may be freed at any time.
pub struct ShapeN(pub(crate) Shape<D>);

/// One shape of a compound.
#[repr(C)]
pub struct ChildN {
    /// What it looks like.
    pub shape: In<ShapeN>,
    /// Where it stands in the compound.
    pub pose: PoseN,
}

/// A shape where it stands, for queries with no world.
#[repr(C)]
pub struct PlacedN {
    /// What it looks like.
    pub shape: In<ShapeN>,
    /// Where it stands.
    pub pose: PoseN,
    /// How it is stretched.
    pub scale: VecN,
}

impl PlacedN {
    fn checked(&self) -> Result<PlacedShape<'_, D>> {
        Ok(self.shape.handle("shape")?.0.at(self.pose)?.with_scale(self.scale)?)
    }
}

/// A capsule along Y. Its height runs from tip to tip.
#[unsafe(export_name = symbol!(shape_capsule))]
pub extern "C" fn shape_capsule(height: f32, radius: f32, result: Out<Option<Box<ShapeN>>>) -> Status {
    guard(|| result.create(|| Ok(ShapeN(Shape::capsule(height, radius)?))))
}

/// The convex hull of points that are stride bytes apart, or packed if that is 0.
#[unsafe(export_name = symbol!(shape_convex))]
pub extern "C" fn shape_convex(
    points: In<VecN>,
    count: usize,
    stride: usize,
    result: Out<Option<Box<ShapeN>>>,
) -> Status {
    guard(|| result.create(|| Ok(ShapeN(Shape::<D>::convex(points.strided(count, stride, "points")?)?))))
}

/// Several shapes that move as one and make one event. A hit's part is the child's index.
#[unsafe(export_name = symbol!(shape_compound))]
pub extern "C" fn shape_compound(children: In<ChildN>, count: usize, result: Out<Option<Box<ShapeN>>>) -> Status {
    guard(|| {
        result.create(|| {
            let share = |child: ChildN| Ok((child.shape.handle("a child's shape")?.0.clone(), child.pose));
            let children = children.items(count, "children")?.map(share).collect::<Result<Vec<_>>>()?;
            Ok(ShapeN(Shape::compound(children)?))
        })
    })
}

/// Frees a shape. Null is ignored.
#[unsafe(export_name = symbol!(shape_free))]
pub extern "C" fn shape_free(shape: Option<Box<ShapeN>>) {
    drop(shape);
}

/// A shape at a pose, unscaled.
#[unsafe(export_name = symbol!(placed))]
pub extern "C" fn placed(shape: In<ShapeN>, pose: PoseN) -> PlacedN {
    PlacedN { shape, pose, scale: Vector::ONE.into() }
}

/// The box around a shape.
#[unsafe(export_name = symbol!(placed_bounds))]
pub extern "C" fn placed_bounds(shape: PlacedN, bounds: Out<BoundsN>) -> Status {
    guard(|| bounds.put("bounds", shape.checked()?.bounds().into()))
}

/// Whether two shapes are in each other. Touching is not overlapping.
#[unsafe(export_name = symbol!(placed_overlaps))]
pub extern "C" fn placed_overlaps(a: PlacedN, b: PlacedN, answer: Out<bool>) -> Status {
    guard(|| answer.put("answer", a.checked()?.overlaps(&b.checked()?)))
}

/// How two shapes overlap.
#[unsafe(export_name = symbol!(placed_contact))]
pub extern "C" fn placed_contact(a: PlacedN, b: PlacedN, contact: Out<ContactN>) -> Status {
    guard(|| contact.put("contact", ContactN::new(a.checked()?.contact(&b.checked()?))))
}

/// The gap between two shapes, if it is within max_distance.
#[unsafe(export_name = symbol!(placed_distance))]
pub extern "C" fn placed_distance(a: PlacedN, b: PlacedN, max_distance: f32, gap: Out<SeparationN>) -> Status {
    guard(|| gap.put("gap", SeparationN::new(a.checked()?.distance(&b.checked()?, max_distance)?)))
}

/// Where a moving shape first runs into a target.
#[unsafe(export_name = symbol!(placed_cast))]
pub extern "C" fn placed_cast(shape: PlacedN, motion: VecN, target: PlacedN, hit: Out<HitN>) -> Status {
    guard(|| hit.put("hit", HitN::on_shape(shape.checked()?.cast(motion, &target.checked()?)?)))
}

/// Where a ray first meets a shape.
#[unsafe(export_name = symbol!(placed_cast_ray))]
pub extern "C" fn placed_cast_ray(shape: PlacedN, ray: RayN, hit: Out<HitN>) -> Status {
    guard(|| hit.put("hit", HitN::on_shape(shape.checked()?.cast_ray(ray.checked()?))))
}

/// The point of a shape that is nearest to a point. If the shape holds the point, the hit has started_inside.
#[unsafe(export_name = symbol!(placed_closest_point))]
pub extern "C" fn placed_closest_point(shape: PlacedN, point: VecN, max_distance: f32, hit: Out<HitN>) -> Status {
    guard(|| hit.put("hit", HitN::on_shape(shape.checked()?.closest_point(point, max_distance)?)))
}

/// Lists the lines of a wireframe of a shape.
#[unsafe(export_name = symbol!(placed_outline))]
pub extern "C" fn placed_outline(shape: PlacedN, lines: Out<LineN>, capacity: usize, count: Out<usize>) -> Status {
    guard(|| {
        let (mut all, collider) = (scratch!(LineN), Info::default());
        shape.checked()?.outline(|from, to| all.list.push(LineN { collider, from: from.into(), to: to.into() }));
        lines.put_list(capacity, &count, all.list.drain(..))
    })
}
