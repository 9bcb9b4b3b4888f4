//! Any sequence of calls with any numbers, read from a tape of bytes and checked against the double loop.
//! The fuzzer compiles this too.

use std::collections::BTreeSet;

use impinge::generic::{Character, Collider, Hit, PlacedShape, Pose, Ray, Shape, Vector, World};
use impinge::{ColliderId, Events, Filter, Layer, LayerMask, LayerMatrix, Result};

use super::script::Stage;

/// The first four are past the limits, and the others at their edges.
pub const ODD_NUMBERS: [f32; 16] =
    [f32::NAN, f32::INFINITY, f32::MAX, 2e9, 1e9, 5e8, 1e6, 1e4, 1e-3, 1e-6, 1e-12, 1e-20, 1e-30, 1e-38, 1e-45, 0.0];
const MOST_COLLIDERS: usize = 40;

struct Tape<'a>(&'a [u8]);

impl Tape<'_> {
    fn below(&mut self, count: usize) -> usize {
        usize::from(*self.0.split_off_first().unwrap_or(&0)) % count
    }

    /// Bytes from 224 up stand for odd numbers, and the others for sixteenths, so that many shapes are flush.
    fn number(&mut self) -> f32 {
        match self.below(256) {
            byte @ 224.. => ODD_NUMBERS[byte % 16] * if byte < 240 { 1.0 } else { -1.0 },
            byte => (byte % 56) as f32 / 16.0 - if byte % 56 < 48 { -0.0625 } else { 4.0 },
        }
    }

    fn vector<V: Vector>(&mut self) -> V {
        V::from_fn(|_| self.number())
    }

    fn layer(&mut self) -> Layer {
        Layer::new([0, 1, 63][self.below(3)])
    }

    fn pose<D: Stage>(&mut self) -> Pose<D> {
        let pose = Pose::at(self.vector::<D::Vector>());
        if self.below(2) == 0 { pose } else { pose.with_rotation(D::turn(&mut || self.number())) }
    }

    fn shape<D: Stage>(&mut self) -> Result<Shape<D>> {
        D::shape(self.below(D::KINDS + 3) % D::KINDS, &mut || self.number())
    }
}

type Pairs = BTreeSet<[ColliderId; 2]>;

struct Trial<'a, D: Stage> {
    tape: Tape<'a>,
    world: World<D>,
    character: Character<D>,
    /// Stale ones too.
    ids: Vec<ColliderId>,
    pairs: Pairs,
}

/// Plays a tape on a world, and returns how many calls were refused.
pub fn play<D: Stage>(world: World<D>, tape: &[u8]) -> usize {
    let mut trial = Trial {
        tape: Tape(tape),
        character: Character::new(D::Vector::unit(1), LayerMask::ALL).unwrap(),
        ids: world.iter().map(|(id, _)| id).chain(ColliderId::from_bits(u64::MAX)).collect(),
        pairs: Pairs::new(),
        world,
    };
    // Only an update tells which pairs a used world has.
    let mut events = Events::new();
    trial.world.update(&mut events);
    trial.pairs = trial.world.stayed().chain(events.entered()).map(|pair| [pair.a.id, pair.b.id]).collect();

    let mut refusals = 0;
    while !trial.tape.0.is_empty() {
        let before = trial.state();
        if trial.call().is_err() {
            assert!(trial.state() == before, "a refused call changed the world");
            refusals += 1;
        }
    }
    trial.update();
    refusals
}

/// A world in which all layers meet.
pub fn empty_world<D: Stage>() -> World<D> {
    World::new(LayerMatrix::all())
}

fn is_finite<V: Vector>(vector: V) -> bool {
    (0..V::AXES).all(|axis| vector[axis].is_finite())
}

fn is_unit<V: Vector>(vector: V) -> bool {
    (vector.length() - 1.0).abs() < 1e-2
}

/// A hit's distance, after checking that its numbers make sense.
#[track_caller]
fn sound_distance<D: Stage, C: std::fmt::Debug>(hit: Option<Hit<D, C>>) -> Option<f32> {
    let hit = hit?;
    assert!((0.0..f32::INFINITY).contains(&hit.distance) && is_finite(hit.point) && is_unit(hit.normal), "{hit:?}");
    Some(hit.distance)
}

impl<'a, D: Stage> Trial<'a, D> {
    fn state(&self) -> Vec<impl PartialEq + use<'a, D>> {
        let describe = |(id, collider): (_, Collider<D>)| {
            let Collider { position, rotation, scale, offset, one_way, .. } = collider;
            (id, position, rotation, scale, offset, one_way, self.world.placed(id).unwrap().bounds())
        };
        self.world.iter().map(describe).collect()
    }

    fn call(&mut self) -> Result<()> {
        let Self { tape, world, ids, .. } = self;
        let [id, other] = [(); 2].map(|()| ids[tape.below(ids.len())]);
        match tape.below(40) {
            0..6 if world.len() < MOST_COLLIDERS => {
                let mut collider = Collider::new(tape.shape()?, tape.layer()).with_pose(tape.pose());
                match tape.below(8) {
                    0 => collider.is_swept = true,
                    1 => collider.one_way = Some(tape.vector()),
                    2 => collider.scale = D::Vector::splat(tape.number()),
                    _ => {}
                }
                ids.push(world.insert(collider)?);
            }
            0..7 => assert_eq!(world.contains(id), world.remove(id).is_some()),
            7 => world.set_position(id, tape.vector::<D::Vector>())?,
            8 => world.set_positions([id, other].map(|id| (id, tape.vector::<D::Vector>())))?,
            9 => world.set_pose(id, tape.pose::<D>())?,
            10 => world.set_poses([id, other].map(|id| (id, tape.pose::<D>())))?,
            11 => world.set_rotation(id, tape.pose::<D>().rotation)?,
            12 => world.teleport(id, tape.pose::<D>())?,
            13 => world.set_shape(id, tape.shape()?)?,
            14 => world.set_scale(id, tape.vector::<D::Vector>())?,
            15 => world.set_offset(id, tape.pose::<D>())?,
            16 => world.set_layer(id, tape.layer())?,
            17 => world.set_enabled(id, tape.below(3) > 0)?,
            18 => world.set_owner(id, [None, Some(0), Some(1)][tape.below(3)])?,
            19 => world.set_trigger(id, tape.below(2) == 0).and(world.set_user_data(id, 1))?,
            20 => world.matrix_mut().toggle(tape.layer(), tape.layer()),
            21 => world.shift_origin(tape.vector::<D::Vector>())?,
            22 => D::deform(world, id, tape.below(48) as u32, &mut || tape.number())?,
            23 if tape.below(8) == 0 => world.clear(),
            23 => {
                let mut next = world.clone();
                next.set_pose(id, tape.pose::<D>())?;
                *world = world.interpolated(&next, tape.number() * 0.25)?;
            }
            // Long enough for everything to rest.
            24 if tape.below(4) == 0 => (0..48).for_each(|frame| self.update_checking(frame % 47 == 0)),
            24..28 => self.update(),
            28..30 => self.cast_ray()?,
            30..32 => self.ask_about_point()?,
            32..35 => self.ask_about_shape()?,
            35..37 => self.ask_about_pair(id, other)?,
            _ => self.walk(id)?,
        }
        Ok(())
    }

    fn update(&mut self) {
        self.update_checking(true);
    }

    fn update_checking(&mut self, runs_double_loop: bool) {
        let (world, mut events) = (&mut self.world, Events::new());
        world.update(&mut events);
        events.exited().for_each(|pair| assert!(self.pairs.remove(&[pair.a.id, pair.b.id]), "no enter for {pair:?}"));
        assert!(world.stayed().map(|pair| [pair.a.id, pair.b.id]).eq(self.pairs.iter().copied()));
        let mut swept = Pairs::new();
        for pair in events.entered() {
            assert!(self.pairs.insert([pair.a.id, pair.b.id]), "a second enter: {pair:?}");
            if let Some(impact) = pair.impact {
                assert!((0.0..=1.0).contains(&impact.fraction) && is_finite(impact.point), "{pair:?}");
                swept.insert([pair.a.id, pair.b.id]);
            }
        }
        let colliders: Vec<_> = world.iter().filter(|(_, collider)| collider.is_enabled && runs_double_loop).collect();
        for (place, (a, first)) in colliders.iter().enumerate() {
            for (b, second) in &colliders[place + 1..] {
                let overlaps = world.matrix().collides(first.layer, second.layer)
                    && (first.owner.is_none() || first.owner != second.owner)
                    && world.placed(*a).unwrap().overlaps(&world.placed(*b).unwrap());
                let is_right = self.pairs.contains(&[*a, *b]) == overlaps || swept.contains(&[*a, *b]);
                assert!(is_right, "overlapping should be {overlaps}: {first:?} {second:?}");
            }
        }
    }

    fn targets(&self) -> impl Iterator<Item = PlacedShape<'_, D>> {
        self.world.iter().filter(|(_, collider)| collider.is_enabled).map(|(id, _)| self.world.placed(id).unwrap())
    }

    /// The world's nearest hit must be the nearest of those on each collider alone.
    #[track_caller]
    fn check_nearest(&self, found: Option<f32>, each: impl Fn(&PlacedShape<D>) -> Option<f32>) {
        let nearest =
            self.targets().filter_map(|target| Some((each(&target)?, target))).min_by(|a, b| a.0.total_cmp(&b.0));
        assert_eq!(found, nearest.map(|(distance, _)| distance), "{nearest:?}");
    }

    fn cast_ray(&mut self) -> Result<()> {
        let (from, to) = (self.tape.vector::<D::Vector>(), self.tape.vector::<D::Vector>());
        let ray =
            if self.tape.below(2) == 0 { Ray::between(from, to) } else { Ray::new(from, to, self.tape.number()) }?;
        let (world, mut hits, mut firsts) = (&self.world, Vec::new(), Vec::new());
        let first = world.cast_ray(ray, everything());
        self.check_nearest(sound_distance(first), |target| sound_distance(target.cast_ray(ray)));
        world.cast_ray_all(ray, everything(), &mut hits);
        world.cast_rays(&[ray; 20], everything(), &mut firsts);
        assert!(hits.into_iter().map(|hit| sound_distance(Some(hit))).is_sorted());
        assert_eq!((firsts[19], world.cast_ray_any(ray, everything())), (first, first.is_some()), "{ray:?}");
        Ok(())
    }

    fn ask_about_point(&mut self) -> Result<()> {
        let (point, reach, mut found) = (self.tape.vector::<D::Vector>(), self.tape.number(), Vec::new());
        let nearest = self.world.closest_point(point, reach, everything())?;
        self.check_nearest(sound_distance(nearest), |target| {
            sound_distance(target.closest_point(point, reach).unwrap())
        });
        self.world.containing_each(&[point], everything(), &mut found)?;
        assert_eq!(found.len(), self.targets().filter(|target| target.contains(point).unwrap()).count(), "{point:?}");
        Ok(())
    }

    fn ask_about_shape(&mut self) -> Result<()> {
        let (shape, pose, motion) = (self.tape.shape::<D>()?, self.tape.pose(), self.tape.vector::<D::Vector>());
        let (placed, mut found) = (shape.at(pose)?, Vec::new());
        self.world.overlaps(&shape, pose, everything(), &mut found)?;
        assert_eq!(found.len(), self.targets().filter(|target| placed.overlaps(target)).count(), "{placed:?}");
        let first = self.world.cast_shape(&shape, pose, motion, everything())?;
        self.check_nearest(sound_distance(first), |target| sound_distance(placed.cast(motion, target).unwrap()));
        sound_distance(self.world.closest_to_shape(&shape, pose, self.tape.number(), everything())?);
        placed.with_scale(motion)?.outline(|from, to| assert!(is_finite(from) && is_finite(to)));
        Ok(())
    }

    fn ask_about_pair(&mut self, a: ColliderId, b: ColliderId) -> Result<()> {
        let context = || [a, b].map(|id| self.world.get(id));
        if let Some(contact) = self.world.contact(a, b) {
            let is_sound =
                contact.points().iter().all(|at| is_finite(at.point) && is_unit(at.normal) && at.depth.is_finite());
            assert!(is_sound, "{contact:?} {:?}", context());
        }
        if let Some(gap) = self.world.distance(a, b, self.tape.number())? {
            let is_sound = gap.distance >= 0.0 && is_finite(gap.point_a - gap.point_b) && is_unit(gap.normal);
            assert!(is_sound, "{gap:?} {:?}", context());
        }
        Ok(())
    }

    fn walk(&mut self, id: ColliderId) -> Result<()> {
        let Self { tape, world, .. } = self;
        let mut character = self.character.clone();
        match tape.below(12) {
            0 => character.up = tape.vector(),
            1 => character.max_slope = tape.number(),
            2 => character.step_height = Some(tape.number()),
            3 => character.snap_distance = Some(tape.number()),
            4 => character.skin = Some(tape.number()),
            5 => character.is_floating ^= true,
            6 => character.drop_through(),
            7 => return character.try_set_shape(world, id, &tape.shape()?).map(drop),
            _ => {}
        }
        let motion = tape.vector::<D::Vector>() - D::Vector::unit(1);
        let movement = character.move_and_slide(world, id, motion)?;
        assert!(is_finite(movement.carried) && is_finite(movement.clip_velocity(motion)), "{movement:?}");
        movement.hits().iter().for_each(|&hit| assert!(sound_distance(Some(hit)).is_some()));
        self.character = character;
        Ok(())
    }
}

fn everything() -> Filter<'static> {
    Filter::new(LayerMask::ALL).with_triggers()
}
