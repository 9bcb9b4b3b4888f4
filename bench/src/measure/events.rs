//! Compares two contenders' events, frame by frame.

use std::collections::{BTreeSet, HashSet};

use impinge::glam::DVec3;
use interface::{Body, Event};

use super::OUR_SLACK;
use crate::oracle::{Oracle, wide};
use crate::peers::Peer;
use crate::report::Outcome;
use crate::scenes::Game;

/// How many disputed pairs of one frame go before the oracle.
const DISPUTES: usize = 20;
/// The share of a peer's events that may be wrong.
const ALLOWANCE: f64 = 0.01;

type Pair = [u32; 2];

/// The pairs that one contender says overlap.
#[derive(Default)]
struct Live {
    pairs: HashSet<Pair>,
    changed: HashSet<Pair>,
}

impl Live {
    /// Whether every enter was of a new pair, and every exit of a known one.
    fn apply(&mut self, events: &[Event], movers: u32, respawned: &[u32]) -> bool {
        let is_respawned = |pair: &Pair| pair.iter().any(|body| respawned.binary_search(body).is_ok());
        self.changed.clear();
        if !respawned.is_empty() {
            self.changed.extend(self.pairs.extract_if(is_respawned));
        }
        let mut is_consistent = true;
        for &Event { bodies: [a, b], entered } in events {
            let pair = [a.min(b), a.max(b)];
            if pair[0] < movers && (entered || !is_respawned(&pair)) {
                is_consistent &= if entered { self.pairs.insert(pair) } else { self.pairs.remove(&pair) };
                self.changed.insert(pair);
            }
        }
        is_consistent
    }
}

pub fn compare(game: &Game, ours: &[Vec<Event>], peer: &Peer, theirs: &[Vec<Event>], outcome: &mut Outcome) {
    let (scene, oracle, mut play) = (&game.scene, Oracle::new(&game.scene), game.play());
    let mut sides = [Live::default(), Live::default()];
    let mut disputed = BTreeSet::new();
    let (mut wrong, mut all) = (0.0, 1.0);
    let mut bodies = scene.bodies.to_vec();
    for (number, (ours, theirs)) in ours.iter().zip(theirs).enumerate() {
        let before: Vec<_> = bodies[..scene.movers as usize].iter().map(|body| body.pose.position).collect();
        let frame = play.next_frame();
        bodies.iter_mut().zip(frame.positions.iter()).for_each(|(body, position)| body.pose.position = *position);
        bodies.iter_mut().zip(frame.rotations.iter()).for_each(|(body, rotation)| body.pose.rotation = *rotation);
        if !sides[0].apply(ours, scene.movers, &frame.respawned) {
            return outcome.faults.push(format!("in frame {number}, Impinge repeats an enter or an exit"));
        }
        sides[1].apply(theirs, scene.movers, &frame.respawned);
        disputed.extend(sides.iter().flat_map(|side| &side.changed));
        disputed.retain(|pair: &Pair| sides[0].pairs.contains(pair) != sides[1].pairs.contains(pair));

        let motion = |body: u32| match before.get(body as usize) {
            Some(&from) if frame.respawned.binary_search(&body).is_err() => {
                wide(from) - wide(bodies[body as usize].pose.position)
            }
            _ => DVec3::ZERO,
        };
        let accepts = |side: &Live, pair: &Pair, slack: f64| {
            let [a, b]: [&Body; 2] = pair.map(|body| &bodies[body as usize]);
            let overlap = side.pairs.contains(pair);
            // Only a pair that was apart in the last frame is swept.
            let sweeps = (a.swept || b.swept) && overlap == side.changed.contains(pair);
            let path = if sweeps { motion(pair[0]) - motion(pair[1]) } else { DVec3::ZERO };
            let may_meet = scene.meets[a.layer as usize] >> b.layer & 1 != 0;
            if may_meet { oracle.accepts_overlap([a, b], path, overlap, slack) } else { !overlap }
        };
        let judged: Vec<_> = disputed.iter().step_by(disputed.len().div_ceil(DISPUTES).max(1)).collect();
        if let Some(pair) = judged.iter().find(|pair| !accepts(&sides[0], pair, OUR_SLACK)) {
            let [a, b] = pair.map(|body| &bodies[body as usize].pose);
            let claim = if sides[0].pairs.contains(*pair) { "overlap" } else { "are apart" };
            let fault = format!("in frame {number}, the oracle rejects that {pair:?} {claim}, at {a:?} and {b:?}");
            return outcome.faults.push(fault);
        }
        let rejected = judged.iter().filter(|pair| !accepts(&sides[1], pair, peer.slack)).count();
        wrong += (rejected * disputed.len()) as f64 / judged.len().max(1) as f64;
        all += ours.len() as f64;
    }
    outcome.record_wrong(peer.name, wrong, all, ALLOWANCE);
}
