//! Rollback: a peer's input arrives late, so the game guesses it, and plays the frames again when it guessed wrong.

use impinge::d2::{Character, Collider, Events, Shape, World};
use impinge::{ColliderId, Layer, LayerMatrix, Result};

const FLOOR: Layer = Layer::new(0);
const PLAYER: Layer = Layer::new(1);
const COIN: Layer = Layer::new(2);

/// How many frames late each input is.
const LAG: usize = 8;
const FRAMES: usize = 240;

/// All that a frame changes.
#[derive(Clone)]
struct State {
    world: World,
    character: Character,
    player: ColliderId,
    coins: u32,
}

impl State {
    fn new() -> Result<Self> {
        let mut world = World::new(LayerMatrix::none().with(PLAYER, COIN));
        world.insert(Collider::new(Shape::rect([100.0, 1.0])?, FLOOR).with_position([0.0, -0.5]))?;
        for coin in -10..10 {
            world.insert(Collider::new(Shape::circle(0.2)?, COIN).with_position([coin as f32 + 0.5, 1.0]))?;
        }
        let player = world.insert(Collider::new(Shape::capsule(1.8, 0.25)?, PLAYER).with_position([0.0, 1.0]))?;
        Ok(Self { world, character: Character::new([0.0, 1.0], FLOOR)?, player, coins: 0 })
    }

    /// Saves or restores. `World::clone_from` reuses memory, which a derived `clone_from` around it would not.
    fn copy_from(&mut self, other: &Self) {
        self.world.clone_from(&other.world);
        (self.character, self.coins) = (other.character.clone(), other.coins);
    }

    fn advance(&mut self, stick: f32, events: &mut Events) -> Result<()> {
        self.character.move_and_slide(&mut self.world, self.player, [stick * 0.1, -0.1])?;
        self.world.update(events);
        for touch in events.entered().between(COIN, PLAYER) {
            self.world.remove(touch.a.id);
            self.coins += 1;
        }
        Ok(())
    }
}

/// What the peer really pressed.
fn stick_at(frame: usize) -> f32 {
    [1.0, -1.0, -1.0, 0.0, 1.0, 0.0][frame / 40]
}

fn main() -> Result<()> {
    let (mut state, mut events) = (State::new()?, Events::new());
    // The state before each of the last frames.
    let mut history = vec![state.clone(); LAG + 1];
    let (mut guess, mut rollbacks) = (0.0, 0);
    for frame in 0..FRAMES {
        let mut first = frame;
        if let Some(arrived) = frame.checked_sub(LAG)
            && stick_at(arrived) != guess
        {
            (guess, first, rollbacks) = (stick_at(arrived), arrived, rollbacks + 1);
            state.copy_from(&history[arrived % (LAG + 1)]);
        }
        for frame in first..=frame {
            history[frame % (LAG + 1)].copy_from(&state);
            state.advance(guess, &mut events)?;
        }
    }

    let mut peer = State::new()?;
    (0..FRAMES).try_for_each(|frame| peer.advance(stick_at(frame), &mut events))?;
    assert_eq!((state.coins, state.world.position(state.player)), (peer.coins, peer.world.position(peer.player)));
    println!("After {rollbacks} rollbacks, both sides have {} coins and the same position.", state.coins);
    Ok(())
}
