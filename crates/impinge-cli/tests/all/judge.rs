//! Where a capsule may be among triangles, in `f64`, by code that shares nothing with the library.

use std::collections::HashMap;

use impinge::d3::{MeshData, Vec3};
use impinge::glam::DVec3;

/// The capsule's.
pub const RADIUS: f32 = 0.3;
/// From the centre to an end of the capsule's axis.
const AXIS: DVec3 = DVec3::new(0.0, 0.6, 0.0);

/// Triangles in the cells of a grid.
pub struct Judge {
    pub triangles: Vec<[DVec3; 3]>,
    /// Each triangle comes with its bounds.
    cells: HashMap<[i32; 3], Vec<([Vec3; 2], u32)>>,
    side: f64,
}

impl Judge {
    pub fn new(data: &MeshData) -> Self {
        let triangles = data.triangles().map(|corners| corners.map(|corner| Vec3::from(corner).as_dvec3())).collect();
        let side = f64::from(data.bounds().size().max_element() / 100.0).max(0.5);
        let mut judge = Self { triangles, cells: HashMap::new(), side };
        for (index, [a, b, c]) in (0..).zip(judge.triangles.clone()) {
            let bounds = [a.min(b).min(c), a.max(b).max(c)];
            for cell in judge.cells_of(bounds[0], bounds[1]) {
                judge.cells.entry(cell).or_default().push((bounds.map(DVec3::as_vec3), index));
            }
        }
        judge
    }

    fn cells_of(&self, low: DVec3, high: DVec3) -> impl Iterator<Item = [i32; 3]> + use<> {
        let [low, high] = [low, high].map(|corner| (corner / self.side).floor().to_array().map(|cell| cell as i32));
        (low[0]..=high[0])
            .flat_map(move |x| (low[1]..=high[1]).flat_map(move |y| (low[2]..=high[2]).map(move |z| [x, y, z])))
    }

    /// Whether a segment comes within a distance of any triangle.
    pub fn is_within(&self, from: DVec3, to: DVec3, distance: f64) -> bool {
        let (low, high) = (from.min(to), from.max(to));
        let is_near = |[min, max]: [Vec3; 2]| {
            (min.as_dvec3() - high).max(low - max.as_dvec3()).max(DVec3::ZERO).length_squared() <= distance * distance
        };
        let mut entries =
            self.cells_of(low - distance, high + distance).filter_map(|cell| self.cells.get(&cell)).flatten();
        entries.any(|&(bounds, index)| is_near(bounds) && gap(from, to, self.triangles[index as usize]) <= distance)
    }

    pub fn overlaps(&self, centre: Vec3) -> bool {
        self.is_within(centre.as_dvec3() - AXIS, centre.as_dvec3() + AXIS, f64::from(RADIUS))
    }

    pub fn is_crossed(&self, from: Vec3, to: Vec3) -> bool {
        self.is_within(from.as_dvec3(), to.as_dvec3(), 0.0)
    }

    /// Whether a move went less than half its way, though that way was open.
    pub fn is_stuck(&self, centre: Vec3, wanted: Vec3, made: Vec3) -> bool {
        let lift = Vec3::Y * 0.01;
        let went = made.dot(wanted) > 0.5 * wanted.length_squared();
        !went && self.is_open(centre + lift, wanted) && self.is_open(centre, wanted + lift)
    }

    /// Whether the capsule could go a short way in a straight line, clear of everything.
    fn is_open(&self, centre: Vec3, way: Vec3) -> bool {
        let is_clear =
            |centre: DVec3, margin| !self.is_within(centre - AXIS, centre + AXIS, f64::from(RADIUS) + margin);
        [0.01, 0.1, 0.5, 1.0]
            .into_iter()
            .all(|share| is_clear(centre.as_dvec3() + way.as_dvec3() * share, 0.003 + 0.005 * share))
    }
}

/// The distance from a segment to a triangle.
fn gap(from: DVec3, to: DVec3, [a, b, c]: [DVec3; 3]) -> f64 {
    let (normal, edges) = ((b - a).cross(c - a).normalize(), [(a, b), (b, c), (c, a)]);
    let is_over = |point: DVec3| edges.iter().all(|(p, q)| (*q - *p).cross(point - *p).dot(normal) >= 0.0);
    let heights = [from, to].map(|end| (end - a).dot(normal));
    if heights[0] * heights[1] < 0.0 && is_over(from.lerp(to, heights[0] / (heights[0] - heights[1]))) {
        return 0.0;
    }
    let to_face = [from, to].into_iter().zip(heights).filter(|(end, _)| is_over(*end)).map(|(_, height)| height.abs());
    let to_edges = edges.map(|(p, q)| {
        let share = |over: f64, under: f64| if under > 0.0 { (over / under).clamp(0.0, 1.0) } else { 0.0 };
        let nearest =
            |point: DVec3, p: DVec3, q: DVec3| p.lerp(q, share((point - p).dot(q - p), p.distance_squared(q)));
        let across = (to - from).cross(q - p);
        let guess = from.lerp(to, share((p - from).cross(q - p).dot(across), across.length_squared()));
        let on_edge = nearest(guess, p, q);
        on_edge.distance(nearest(on_edge, from, to))
    });
    to_face.chain(to_edges).fold(f64::INFINITY, f64::min)
}
