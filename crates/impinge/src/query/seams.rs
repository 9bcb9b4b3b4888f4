//! Internal edges. Where two pieces join, each alone has an edge that the shape does not have.

use super::{Leaf, Piece, Scope};
use crate::convex::{Convex, Core, DVec3, across, gap, larger, unit};
use crate::shape::{Concave, Geometry};
use crate::tolerance;
use crate::tree::STOP;

/// How a piece joins its neighbours.
#[derive(Clone, Copy, Debug)]
pub enum Seams {
    /// It has none: every normal of the piece is one of the shape.
    None,
    /// A triangle or a segment. Bit k of `flat` says that the surface goes on level from corner k to the next.
    Sheet { flat: u8 },
    /// A triangle that is known to be met on one.
    Met,
    /// Bits 0 to 3 say that the tile towards -X, +X, -Y and +Y is solid.
    Tile { covered: u8 },
}

impl Piece<'_> {
    /// A triangle's or a segment's unit normal on the side of a point, and a point of it.
    pub fn face_towards(&self, point: DVec3) -> (DVec3, DVec3) {
        let normal = match self.convex.core {
            Core::Triangle([a, b, c]) => unit((b - a).cross(c - a)),
            Core::Segment { end } => across(end),
            _ => DVec3::ZERO,
        };
        let normal = if normal == DVec3::ZERO { DVec3::Y } else { normal };
        (normal * 1f64.copysign(normal.dot(point - self.convex.centre)), self.convex.centre)
    }
}

impl<D: Geometry> Leaf<'_, D> {
    /// Whether a unit normal out of a piece, at a point of it, belongs to a seam and not to the shape.
    pub fn is_seam(&self, piece: &Piece, point: DVec3, normal: DVec3, slack: f64) -> bool {
        match (piece.seams, &piece.convex.core) {
            (Seams::Met, _) => true,
            (Seams::Tile { covered }, Core::Box { axes, .. }) => (0..2).any(|axis| {
                let along = axes.0[axis].dot(normal);
                along.abs() > tolerance::SAME_NORMAL && covered >> (2 * axis + usize::from(along > 0.0)) & 1 == 1
            }),
            (Seams::Sheet { flat }, core) => {
                if piece.face_towards(point).0.cross(normal).length() <= tolerance::SAME_NORMAL {
                    // A solid mesh has no back faces.
                    let shell = self.concave().filter(|concave| concave.is_shell());
                    return shell.is_some_and(|it| {
                        it.face_under(&self.placed.frame, piece, &piece.convex.moved(normal)).0.dot(normal) < 0.0
                    });
                }
                if let Core::Triangle(corners) = core {
                    let heights = corners.map(|corner| corner.dot(normal));
                    let level = heights.into_iter().fold(0.0, larger) - tolerance::SEARCH_NOISE * piece.convex.size;
                    if (0..3).any(|k| flat >> k & 1 == 1 && heights[k] >= level && heights[(k + 1) % 3] >= level) {
                        return true;
                    }
                }
                self.rises_beyond(&piece.convex, point, normal, slack)
            }
            _ => false,
        }
    }

    /// The normal of a triangle's or a segment's face, if a convex shape meets its seam along nearly that.
    ///
    /// The shape then lies on the face, and is only deeper over a neighbour. It needs holding up on both.
    pub fn face_beside(&self, piece: &Piece, other: &Piece, normal: DVec3) -> Option<DVec3> {
        let is_sheet = matches!(piece.seams, Seams::Met | Seams::Sheet { .. });
        if !is_sheet || !matches!(other.seams, Seams::None) || matches!(other.convex.core, Core::Point) {
            return None;
        }
        let is_near = |face: &DVec3| face.dot(normal) > 1.0 - 0.5 * tolerance::ALONGSIDE * tolerance::ALONGSIDE;
        let face = Some(piece.face_towards(other.convex.centre).0).filter(is_near)?;
        let shell = self.concave().filter(|concave| concave.is_shell());
        shell.map_or(Some(face), |it| Some(it.face_under(&self.placed.frame, piece, &other.convex).0).filter(is_near))
    }

    /// Whether another piece meets this one at a point, and goes on from there further along `normal`.
    fn rises_beyond(&self, piece: &Convex, point: DVec3, normal: DVec3, slack: f64) -> bool {
        // Between parallel edges, a gap's point can be off the piece.
        let spot = Convex::point(point, piece.planar);
        let spot = gap(piece, &spot, f64::INFINITY).map_or(spot, |gap| Convex::point(gap.point_a, piece.planar));
        let top = piece.extreme(normal);
        self.each_piece(&spot, Scope::Touching, 0.0, &mut |other, limit| {
            let rises = (other.convex.extreme(normal) - top).dot(normal) > tolerance::SAME_NORMAL * other.convex.size;
            if rises && gap(&spot, &other.convex, slack).is_some_and(|gap| gap.distance <= slack) {
                STOP
            } else {
                limit
            }
        }) < 0.0
    }
}
