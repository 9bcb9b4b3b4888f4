//! broccoli, which builds its tree afresh in each frame and knows only upright rects.

use broccoli::aabb::BBox;
use interface::{Contender, Event, Frame, Purpose, Query, Run, Scene, Task};

use crate::pair_list::PairList;

struct Rects {
    scene: &'static Scene,
    /// Half sizes, positions of still bodies, and layers.
    bodies: Vec<([f32; 2], [f32; 3], u32)>,
    /// In the order that the last tree left them in, which is nearly sorted.
    rects: Vec<BBox<f32, u32>>,
    pairs: PairList,
}

pub fn load(scene: &'static Scene) -> Option<crate::Loaded> {
    if scene.purpose != Purpose::Frames || !scene.is_upright_rects() {
        return None;
    }
    let bodies = scene.bodies.iter().map(|body| {
        let [x, y, _] = scene.shapes[body.shape as usize].half;
        ([x, y], body.pose.position, body.layer)
    });
    let rects = (0..scene.bodies.len() as u32).map(|body| broccoli::bbox(broccoli::rect(0.0, 0.0, 0.0, 0.0), body));
    Some(Box::new(Rects { scene, bodies: bodies.collect(), rects: rects.collect(), pairs: PairList::default() }))
}

impl Contender for Rects {
    fn frame(&mut self, frame: &Frame) -> &[Event] {
        for rect in &mut self.rects {
            let ([half_x, half_y], still, _) = self.bodies[rect.inner as usize];
            let [x, y, _] = *frame.positions.get(rect.inner as usize).unwrap_or(&still);
            rect.rect = broccoli::rect(x - half_x, x + half_x, y - half_y, y + half_y);
        }
        broccoli::Tree::new(&mut self.rects).find_colliding_pairs(|a, b| {
            let [a, b] = [*a.unpack_inner(), *b.unpack_inner()];
            let [layer_a, layer_b] = [a, b].map(|body| self.bodies[body as usize].2);
            if a.min(b) < self.scene.movers && self.scene.meets[layer_a as usize] >> layer_b & 1 != 0 {
                self.pairs.add(a, b);
            }
        });
        self.pairs.changes(&frame.respawned)
    }

    fn prepare<'a>(&'a mut self, _: Task, _: &'a [Query]) -> Option<Run<'a>> {
        None
    }
}
