//! Says whether an answer is right, by brute force in f64. An answer is right if moving the shapes by no more than a
//! given slack would make it exact, so a grazing hit and a grazing miss both pass.

mod convex;
mod pieces;

use std::cell::OnceCell;

use impinge::glam::DVec3;
use interface::{Body, Purpose, Query, Scene, Task};

use convex::Convex;
use pieces::Balls;
pub use pieces::wide;

pub struct Oracle<'a> {
    scene: &'a Scene,
    balls: Vec<OnceCell<Balls>>,
    /// To the neighbours in a grid.
    directions: Vec<DVec3>,
}

/// The pairs of pieces that may matter between something and one body.
type Pairs = Vec<(Convex, Convex)>;

impl<'a> Oracle<'a> {
    pub fn new(scene: &'a Scene) -> Self {
        let step = |at: i32| DVec3::from([at % 3, at / 3 % 3, at / 9].map(|digit| f64::from(digit - 1)));
        let steps = (0..27).map(step).filter(|step| scene.dimensions == 3 || step.z == 0.0);
        let balls = scene.shapes.iter().map(|_| OnceCell::new()).collect();
        Self { scene, balls, directions: steps.filter_map(DVec3::try_normalize).collect() }
    }

    /// Whether two bodies may be said to overlap, or not to, somewhere on the first one's `path`.
    pub fn accepts_overlap(&self, [mover, other]: [&Body; 2], path: DVec3, overlap: bool, slack: f64) -> bool {
        let pairs = self.pairs(&pieces::all(self.scene, mover), path, other, slack);
        if overlap { within(&pairs, slack) } else { !self.overlap_surely(&pairs, slack) }
    }

    pub fn accepts(&self, task: Task, query: &Query, answer: f32, slack: f64) -> bool {
        let (answer, length, direction) = (f64::from(answer), f64::from(query.length), wide(query.direction));
        let limit = if answer < 0.0 { length } else { answer };
        let around = |from: f64, to: f64, reach: f64| {
            self.pairs_by_body(task, query, direction * from, direction * (to - from), reach)
        };
        let counts = |bodies: Vec<Pairs>, most: usize| {
            let sure = bodies.iter().filter(|pairs| self.overlap_surely(pairs, slack)).count().min(most);
            let possible = bodies.iter().filter(|pairs| within(pairs, slack)).count().min(most);
            (sure as f64..=possible as f64).contains(&answer)
        };
        match task {
            _ if !answer.is_finite() => false,
            Task::Ray | Task::RayBatch | Task::Refit | Task::Cast | Task::CastBatch => {
                let touches = || within(&around(answer, answer, slack).concat(), slack);
                let is_clear_before = limit == 0.0 || !self.overlap_surely(&around(0.0, limit, 0.0).concat(), slack);
                is_clear_before && (answer < 0.0 || touches())
            }
            Task::RayAny => counts(around(0.0, length, slack), 1),
            Task::RayAll => counts(around(0.0, length, slack), usize::MAX),
            Task::Overlap => counts(around(0.0, 0.0, slack), 1),
            Task::OverlapAll | Task::Contain => counts(around(0.0, 0.0, slack), usize::MAX),
            Task::Distance | Task::Closest => {
                let pairs = around(0.0, 0.0, limit + slack).concat();
                (limit <= slack || !within(&pairs, limit - slack)) && (answer < 0.0 || within(&pairs, answer + slack))
            }
            Task::Contact => {
                let pairs = around(0.0, 0.0, slack).concat();
                match &pairs[..] {
                    _ if answer < 0.0 => !self.overlap_surely(&pairs, slack),
                    // The search for the depth may end a little off the best direction.
                    [(a, b)] if self.has_one_depth(query) => {
                        (a.depth(b, &self.directions) - answer).abs() <= slack + 0.03 * answer
                    }
                    _ => within(&pairs, slack),
                }
            }
            Task::Walk | Task::Snapshot => true,
        }
    }

    /// Whether both shapes are convex. Libraries mean different things by the depth in a shape of many pieces.
    pub fn has_one_depth(&self, query: &Query) -> bool {
        let shapes =
            [query.shape, self.scene.bodies[query.target as usize].shape].map(|at| &self.scene.shapes[at as usize]);
        shapes.iter().all(|shape| shape.kind.is_convex())
    }

    fn overlap_surely(&self, pairs: &Pairs, slack: f64) -> bool {
        pairs.iter().any(|(a, b)| a.overlaps_surely(b, slack, &self.directions))
    }

    /// For the query's point or shape, moved by `shift` and drawn out along `path`.
    fn pairs_by_body(&self, task: Task, query: &Query, shift: DVec3, path: DVec3, reach: f64) -> Vec<Pairs> {
        use Task::{Cast, CastBatch, Contact, Distance, Overlap, OverlapAll};
        let mut moved = if matches!(task, Cast | CastBatch | Overlap | OverlapAll | Distance | Contact) {
            pieces::all(self.scene, &Body { pose: query.pose, scale: 1.0, shape: query.shape, layer: 0, swept: false })
        } else {
            vec![Convex { points: vec![wide(query.pose.position)], ..Convex::default() }]
        };
        moved.iter_mut().flat_map(|piece| &mut piece.points).for_each(|point| *point += shift);
        let is_asked = |index: usize, body: &Body| match self.scene.purpose {
            Purpose::World => query.layers >> body.layer & 1 != 0,
            _ => index == query.target as usize,
        };
        let bodies = self.scene.bodies.iter().enumerate().filter(|(index, body)| is_asked(*index, body));
        bodies.map(|(_, body)| self.pairs(&moved, path, body, reach)).filter(|pairs| !pairs.is_empty()).collect()
    }

    fn pairs(&self, moved: &[Convex], path: DVec3, body: &Body, reach: f64) -> Pairs {
        let shape = body.shape as usize;
        let balls = self.balls[shape].get_or_init(|| Balls::new(self.scene, &self.scene.shapes[shape]));
        let near = moved.iter().flat_map(|piece| {
            let (centre, radius) = piece.ball();
            let others = balls.near(self.scene, body, centre, path, radius + reach);
            others.into_iter().map(move |other| (Convex { path, ..piece.clone() }, other))
        });
        near.collect()
    }
}

fn within(pairs: &Pairs, reach: f64) -> bool {
    pairs.iter().any(|(a, b)| a.gap(b) <= reach)
}

#[cfg(test)]
mod tests;
