//! The concave shapes of space: surfaces of triangles.

use super::mesh::kernels::{Cylinder, Polyhedron, Solid, is_normal};
use super::mesh::{Body, Feature, Press, Sieve, Surface, ToBody, Triangle};
use super::{Aabb, D3, HeightField, Hit, Mesh, PlacedShape, Ray, Vec3};
use crate::convex::{Convex, DVec3, Gap, gap, lift, lower, magnitude, overlap};
use crate::frame::Frame;
use crate::query::{Label, LocalSearch, Piece, Scope, Seams, axes_of, to_world};
use crate::shape::{Concave, Form, Gaps, VisitGap, VisitHits, VisitPair, VisitPiece};
use crate::tolerance;

#[derive(Clone, Debug)]
pub enum Figure {
    Mesh(Mesh),
    Solid(Mesh),
    HeightField(HeightField),
}

impl Figure {
    #[inline]
    pub fn surface(&self) -> &Surface {
        match self {
            Self::Mesh(mesh) | Self::Solid(mesh) => mesh.surface(),
            Self::HeightField(field) => field.surface(),
        }
    }

    #[inline(always)]
    fn piece(&self, frame: &Frame<D3>, triangle: &Triangle) -> Piece<'static> {
        let flat = (0..3).fold(0, |bits, edge| bits | u8::from(is_flat(triangle, edge)) << edge);
        Piece {
            convex: in_world(frame, triangle.corners),
            label: self.surface().label_of(triangle.index),
            seams: Seams::Sheet { flat },
        }
    }

    /// The hit of a ray that starts inside a solid.
    #[inline]
    fn inside(&self, frame: &Frame<D3>, ray: Ray) -> Option<Hit> {
        self.contains(frame, ray.origin).then(|| Hit::from_inside(&ray))
    }
}

impl Surface {
    /// What a hit says about the triangle of this number.
    #[inline(always)]
    pub fn label_of(&self, triangle: u32) -> Label {
        Label::of(&self.label(Hit::new(0.0, Vec3::ZERO, Vec3::ZERO), triangle))
    }
}

#[inline(always)]
fn in_world(frame: &Frame<D3>, [a, b, c]: [Vec3; 3]) -> Convex<'static> {
    Convex::triangle([to_world(frame, lift(a)), to_world(frame, lift(b)), to_world(frame, lift(c))])
}

impl<'a> PlacedShape<'a> {
    /// A sphere, a capsule or a box, as the wide kernels take it.
    #[inline(always)]
    pub(crate) fn body(&self) -> Option<Body> {
        let ((half, radius), Frame { origin, basis, scale }) = (self.shape.rounded_box()?, self.frame);
        Some(Body { centre: origin, basis, half: half * scale, radius: radius * scale.x })
    }

    /// Any convex shape that has a kernel. A cylinder or a hull comes with the box around it.
    #[inline]
    fn solid(&self) -> Option<(Body, Solid<'a>)> {
        let Frame { origin, basis, scale } = self.frame;
        let (centre, half, solid) = match &self.shape.0 {
            Form::Cylinder { half_height, radius } => {
                let (half_height, radius) = (half_height * scale.y, radius * scale.x);
                (origin, Vec3::new(radius, half_height, radius), Solid::Cylinder(Cylinder { half_height, radius }))
            }
            Form::Hull(polytope) => {
                let hull = Polyhedron::new(&polytope.hull, scale)?;
                (lower(to_world(&self.frame, polytope.hull.centre)), hull.half, Solid::Hull(hull))
            }
            _ => return Some((self.body()?, Solid::Core)),
        };
        Some((Body { centre, basis, half, radius: 0.0 }, solid))
    }
}

impl ToBody for PlacedShape<'_> {
    #[inline(always)]
    fn to_body(&self) -> Body {
        self.body().expect("the caller has checked the shape")
    }
}

/// Whether the surface goes on level across an edge.
fn is_flat(triangle: &Triangle, edge: usize) -> bool {
    !triangle.edges[edge].is_exposed(true) && !triangle.edges[edge].is_exposed(false)
}

impl Concave<D3> for Figure {
    #[inline]
    fn bounds(&self) -> Aabb {
        self.surface().bounds()
    }

    #[inline]
    fn grain(&self) -> Vec3 {
        self.surface().grain * 0.5
    }

    fn each_piece(&self, frame: &Frame<D3>, search: &LocalSearch<D3>, limit: f32, visit: &mut VisitPiece<'_, 'static>) {
        let (surface, sieve) = (self.surface(), &Sieve::around(frame, search));
        let visit = &mut |triangle: &Triangle, limit| visit(&self.piece(frame, triangle), limit);
        match search.scope {
            Scope::Touching => surface.each_triangle(&search.region(), sieve, limit, visit),
            Scope::Along(direction) => surface.each_triangle(&search.path(direction), sieve, limit, visit),
            Scope::Near => surface.each_triangle(&search.vicinity(), sieve, limit, visit),
        }
    }

    fn wide_pairs(&self, frame: &Frame<D3>, other: &Self, other_frame: &Frame<D3>, visit: &mut VisitPair<'_>) -> bool {
        // Each leaf of the first is looked up in the second, so the first is the smaller.
        let size = |figure: &Self, frame: &Frame<D3>| (figure.bounds().size() * frame.scale).max_element();
        if size(self, frame) > size(other, other_frame) {
            return other.wide_pairs(other_frame, self, frame, &mut |b, a| visit(a, b));
        }
        self.surface().each_touching_pair(frame, (other.surface(), other_frame), &mut |a, b| {
            visit(&self.piece(frame, a), &other.piece(other_frame, b))
        });
        true
    }

    #[inline]
    fn cast_ray(&self, frame: &Frame<D3>, ray: Ray) -> Option<Hit> {
        self.inside(frame, ray).or_else(|| self.surface().cast_ray(frame, ray))
    }

    #[inline]
    fn cast_ray_any(&self, frame: &Frame<D3>, ray: Ray) -> bool {
        self.surface().cast_ray_any(frame, ray) || self.contains(frame, ray.origin)
    }

    #[inline]
    fn gains_from_batches(&self) -> bool {
        !self.is_shell()
    }

    fn cast_rays(&self, frame: &Frame<D3>, rays: &[Ray], any_will_do: bool, visit: &mut VisitHits<'_, D3>) {
        self.surface().cast_rays(frame, rays, any_will_do, visit);
    }

    fn each_ray_hit(&self, frame: &Frame<D3>, ray: Ray, visit: &mut dyn FnMut(Hit)) {
        self.inside(frame, ray).into_iter().for_each(&mut *visit);
        self.surface().each_ray_hit(frame, ray, visit);
    }

    #[inline]
    fn contains(&self, frame: &Frame<D3>, point: Vec3) -> bool {
        self.is_shell() && self.surface().contains(frame, point)
    }

    #[inline]
    fn triangles(&self) -> Option<&Surface> {
        Some(self.surface())
    }

    #[inline]
    fn is_shell(&self) -> bool {
        matches!(self, Self::Solid(_))
    }

    fn face_under(&self, frame: &Frame<D3>, piece: &Piece, other: &Convex) -> (DVec3, DVec3) {
        let (normal, middle) = piece.face_towards(other.centre);
        let step = normal
            * (tolerance::SAME_POINT * piece.convex.size + f64::from(tolerance::BOUNDS_SLACK) * magnitude(middle));
        let leads_in = self.contains(frame, lower(middle + step)) && !self.contains(frame, lower(middle - step));
        (if leads_in { -normal } else { normal }, middle)
    }

    fn outline(&self, frame: &Frame<D3>, line: &mut dyn FnMut(Vec3, Vec3)) {
        let surface = self.surface();
        surface.all_triangles(&mut |triangle| {
            for edge in (0..3).filter(|edge| !is_flat(triangle, *edge)) {
                let (from, to, marks) =
                    (triangle.corners[edge], triangle.corners[(edge + 1) % 3], triangle.edges[edge]);
                // The neighbour has the same edge the other way round, unless there is none.
                let is_shared = surface.is_oriented && marks.is_exposed(true) != marks.is_exposed(false);
                if !is_shared || from.to_array() < to.to_array() {
                    line(frame.point_to_world(from), frame.point_to_world(to));
                }
            }
        });
    }

    #[inline]
    fn wide_overlap(&self, frame: &Frame<D3>, other: &PlacedShape<'_>) -> Option<bool> {
        other.shape.rounded_box().map(|_| self.surface().overlaps(frame, other))
    }

    fn wide_overlap_by(&self, frame: &Frame<D3>, other: &PlacedShape<'_>, slack: f64) -> Option<bool> {
        self.wide_overlap(frame, other).or_else(|| {
            let decide = |corners| overlap(&in_world(frame, corners), &other.envelope(), slack);
            Some(self.surface().overlaps_solid(frame, &other.solid()?, slack as f32, &decide))
        })
    }

    fn wide_gaps(&self, frame: &Frame<D3>, other: &PlacedShape<'_>, wanted: Gaps, visit: &mut VisitGap<'_>) -> bool {
        let Some(solid) = other.solid() else { return false };
        let (axes, centre) = (axes_of(&other.frame), lift(solid.0.centre));
        let place = |point: Vec3| centre + axes.to_world(lift(point));
        self.surface().each_press(frame, &solid, wanted.limit as f32, wanted.finds_seams, &mut |press| {
            let Press { corners: [a, b, c], normal, .. } = *press;
            let (convex, label) =
                (Convex::triangle([place(a), place(b), place(c)]), self.surface().label_of(press.triangle));
            if !is_normal(normal) {
                let piece = Piece { convex, label, seams: Seams::Sheet { flat: 0 } };
                return gap(&convex, &other.envelope(), wanted.limit).iter().for_each(|gap| visit(&piece, gap));
            }
            let seams = match press.feature {
                Feature::Face if self.is_shell() => Seams::Sheet { flat: 0 },
                Feature::Face | Feature::Ridge => Seams::None,
                Feature::Seam => Seams::Met,
            };
            let gap =
                Gap { distance: press.gap.into(), normal: axes.to_world(lift(normal)), point_a: place(press.point) };
            visit(&Piece { convex, label, seams }, &gap);
        });
        true
    }

    #[inline]
    fn has_wide_sweep(&self, mover: &PlacedShape<'_>) -> bool {
        // A box with no thickness can lie in a triangle's plane, where the kernel cannot tell which way is out.
        mover.body().is_some_and(|body| body.radius > 0.0 || body.half.min_element() > 0.0)
    }

    #[inline]
    fn wide_sweep(&self, frame: &Frame<D3>, mover: &PlacedShape<'_>, along: Vec3, length: f32) -> Option<Hit> {
        self.surface().sweep(frame, mover, along, length)
    }

    #[inline]
    fn wide_closest_point(&self, frame: &Frame<D3>, point: Vec3, reach: f32) -> Option<Option<Hit>> {
        Some(self.surface().closest_point(frame, point, reach))
    }
}
