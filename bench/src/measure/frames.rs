//! Rows of frames.

use interface::{Contender, Event};

use super::{Bench, events, timed};
use crate::ours;
use crate::report::{Group, Outcome};
use crate::scenes::Game;

/// Long enough for every library to notice what rests.
const WARM_UP: usize = 40;
const FRAMES: usize = 300;
/// A peer's pass ends early after this many seconds, or a tenth of that if it is so many times slower than another.
const PEER_BUDGET: f64 = 0.6;
const FRAMES_FAR_BEHIND: f64 = 2.0;

/// One contender's way through a game.
#[derive(Default)]
pub struct Pass {
    /// For each frame, the warm-up included.
    pub events: Vec<Vec<Event>>,
    /// The seconds for each frame after the warm-up.
    times: Vec<f64>,
    first_timed: usize,
}

impl Pass {
    pub fn mean(&self) -> f64 {
        self.times.iter().sum::<f64>() / self.times.len() as f64
    }

    fn percentile_99(&self) -> f64 {
        let mut times = self.times.clone();
        times.sort_by(f64::total_cmp);
        times[(times.len() * 99).div_ceil(100) - 1]
    }

    /// Keeps each frame's best time. A spike of the library's own comes in the same frame again; the machine's does not.
    fn improve(&mut self, again: &Self) {
        let skipped = self.first_timed.saturating_sub(again.first_timed);
        let times = self.times.iter_mut().skip(again.first_timed.saturating_sub(self.first_timed));
        times.zip(again.times.iter().skip(skipped)).for_each(|(best, time)| *best = best.min(*time));
    }
}

impl Bench<'_> {
    /// Plays up to `frames` frames. A peer is given `to_beat`, the best mean of the peers before it.
    pub(super) fn pass(
        &self,
        game: &Game,
        mut contender: Box<dyn Contender>,
        frames: usize,
        to_beat: Option<f64>,
    ) -> Pass {
        let (warm_up, frames) = if self.options.quick { (1, WARM_UP) } else { (WARM_UP, frames) };
        let clock = (0..100).map(|_| timed(|| ()).1).fold(f64::INFINITY, f64::min);
        let (mut play, mut pass, mut spent) = (game.play(), Pass::default(), 0.0);
        while pass.times.len() < frames {
            let frame = play.next_frame();
            let (events, time) = timed(|| contender.frame(frame));
            pass.events.push(events.to_vec());
            spent += time;
            let is_hurried = |best: f64| self.options.quick || time > best * FRAMES_FAR_BEHIND;
            let budget = to_beat.map_or(f64::INFINITY, |best| PEER_BUDGET * if is_hurried(best) { 0.1 } else { 1.0 });
            let is_warm = pass.events.len() > warm_up || (pass.events.len() > 1 && spent > budget / 2.0);
            if !is_warm && pass.times.is_empty() {
                pass.first_timed = pass.events.len();
                continue;
            }
            pass.times.push(time - clock);
            if pass.times.iter().sum::<f64>() > budget {
                break;
            }
        }
        pass
    }

    /// The time to move every mover, update, and read the enters and exits.
    pub fn frames(&mut self, name: &str, group: Group, make: impl FnOnce() -> Game) {
        self.row(name, group, |bench, outcome| bench.play_all(&make(), outcome));
    }

    fn play_all(&self, game: &Game, outcome: &mut Outcome) {
        let our_pass = || self.pass(game, ours::load(&game.scene), FRAMES, None);
        let (mut ours, mut spent) = timed(our_pass);
        let mut to_beat = f64::INFINITY;
        let mut theirs = Vec::new();
        for peer in self.peers {
            let Some(contender) = peer.load(&game.scene) else { continue };
            let pass = self.pass(game, contender, FRAMES, Some(to_beat));
            events::compare(game, &ours.events, peer, &pass.events, outcome);
            to_beat = to_beat.min(pass.mean());
            theirs.push((peer, pass));
        }
        for turn in 1..if self.options.quick { 1 } else { 9 } {
            if turn > 1 && spent > if turn == 2 { 3.0 } else { 0.7 } {
                break;
            }
            let ((), time) = timed(|| {
                ours.improve(&our_pass());
                for (peer, pass) in theirs.iter_mut().filter(|(_, pass)| pass.mean() <= to_beat * 1.5) {
                    let contender = peer.load(&game.scene).expect("it was loaded before");
                    pass.improve(&self.pass(game, contender, pass.times.len(), Some(f64::INFINITY)));
                }
            });
            spent += time;
        }
        outcome.record(None, ours.mean());
        outcome.percentile_99 = Some(ours.percentile_99());
        theirs.iter().for_each(|(peer, pass)| outcome.record(Some(peer.name), pass.mean()));
    }

    /// A frame of the large game beside fifteen of the small one.
    pub fn growth(&mut self, name: &str, make: impl FnOnce() -> [Game; 2]) {
        self.row(name, Group::Growth, |bench, outcome| {
            let [small, large] = make().map(|game| {
                let [mut first, second] = [(); 2].map(|()| bench.pass(&game, ours::load(&game.scene), 20, None));
                first.improve(&second);
                first.mean()
            });
            outcome.record(None, large);
            outcome.record(Some("15 of a tenth"), 15.0 * small);
        });
    }
}
