//! The `serde` feature.

use impinge::d2::D2;
use impinge::d3::{self, D3};
use impinge::generic::{Character, Collider, Pose, Shape, Vector, World};
use impinge::{Events, ExitReason, Layer, LayerMatrix};
use serde_json::{Value, json};

use super::MESH;
use super::rollback::replay_from;
use super::script::Stage;
use crate::kit::in_both;

const A: Layer = Layer::new(0);
const B: Layer = Layer::new(63);
/// Where the character's collider is in [`between_updates`].
const WALKER_SLOT: usize = 9;

type Game<D> = (World<D>, Character<D>);

/// Every shape, and every kind of change that waits for an update. The sample files were made from it.
fn between_updates<D: Stage>() -> Game<D> {
    let (mut world, mut events) = (World::new(LayerMatrix::none().with(A, B)), Events::new());
    let x = |x: f32| D::Vector::unit(0) * x;
    let mut add = |collider: Collider<D>, at: f32| world.insert(collider.with_position(x(at))).unwrap();
    let cube = |layer| Collider::new(D::block(D::Vector::ONE), layer);
    let [_, removed, relabelled, _] = [A, B, B, B].map(|layer| add(cube(layer).with_user_data(7), 0.0));
    let [crossed, bullet, freed] = [(); 3].map(|()| add(cube(B).swept(), 5.0));
    let [_, walker] =
        [cube(A), cube(Layer::new(1)).with_offset(Pose::at(D::Vector::unit(1)))].map(|one| add(one, 10.0));
    for kind in 0..D::KINDS {
        let collider = Collider::new(D::shape(kind, &mut || 1.0).unwrap(), A).with_scale(D::Vector::splat(-2.0));
        add(collider.with_rotation(D::turn(&mut || 0.5)).with_owner(3).trigger().one_way(x(1.0)), 100.0);
    }
    world.remove(freed);
    world.shift_origin(x(1.0)).unwrap();
    world.update(&mut events);
    world.set_position(crossed, x(14.0)).unwrap();
    let mut character = Character::new(D::Vector::unit(1), A).unwrap().with_step_height(0.25);
    character.move_and_slide(&mut world, walker, -D::Vector::unit(1)).unwrap();
    world.update(&mut events);

    world.remove(removed);
    world.set_layer(relabelled, A).unwrap();
    world.set_position(bullet, x(14.0)).unwrap();
    (world, character)
}

fn assert_goes_on_as_it_was<D: Stage>((mut world, character): Game<D>) {
    let (mut original, mut events) = (between_updates::<D>().0, [Events::new(), Events::new()]);
    let describe = |world: &World<D>| {
        let scenery = world.iter().filter(|(id, _)| id.index() != WALKER_SLOT);
        let describe = |(id, mut collider): (_, Collider<D>)| {
            let (placed, mut lines) = (world.placed(id).unwrap(), 0);
            placed.outline(|_, _| lines += 1);
            collider.shape = D::block(D::Vector::ONE);
            format!("{:?}", (id, placed.bounds(), lines, collider))
        };
        scenery.map(describe).collect::<Vec<_>>()
    };
    assert_eq!(describe(&world), describe(&original));
    assert!(world.stayed().eq(original.stayed()) && world.stayed().count() == 3);
    let walker = world.iter().find(|(id, _)| id.index() == WALKER_SLOT).unwrap().0;
    assert!(character.compute(&world, walker, D::Vector::ZERO).unwrap().ground.is_some());
    assert_eq!((character.step_height, character.blocked_by), (Some(0.25), A.mask()));

    for (world, events) in [&mut world, &mut original].into_iter().zip(&mut events) {
        world.update(events);
        let mut insert = || world.insert(Collider::new(D::block(D::Vector::ONE), A)).unwrap().to_string();
        assert_eq!([insert(), insert(), insert()], ["2v1", "7v1", "19v0"]);
    }
    assert!(events[0].iter().eq(events[1].iter()));
    let reasons = events[0].exited().map(|exit| exit.reason.unwrap());
    assert!(reasons.eq([ExitReason::Removed, ExitReason::LayerChanged, ExitReason::Parted]));
    assert!(events[0].entered().map(|pair| pair.impact.map(|impact| impact.fraction)).eq([None, Some(0.4)]));
}

fn file(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/all/trust/saved/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// JSON holds the names to account, and postcard the order. Never make these files again.
#[test]
fn files_of_version_1_open() {
    let from_json: (Game<D2>, Game<D3>) = serde_json::from_slice(&file("version-1.json")).unwrap();
    for (flat, deep) in [from_json, postcard::from_bytes(&file("version-1.postcard")).unwrap()] {
        assert_goes_on_as_it_was(flat);
        assert_goes_on_as_it_was(deep);
    }
}

/// A wall has just jumped over the character. The last two games in the files of version 2 were made from it.
fn after_a_leap<D: Stage>() -> Game<D> {
    let (mut world, x) = (World::new(LayerMatrix::none()), D::Vector::unit(0));
    let walker = world.insert(Collider::new(D::block(D::Vector::ONE), B)).unwrap();
    let wall = world.insert(Collider::new(D::block(D::Vector::splat(2.0)), A).with_position(x * -3.0)).unwrap();
    let mut character = Character::new(D::Vector::unit(1), A).unwrap();
    character.move_and_slide(&mut world, walker, D::Vector::ZERO).unwrap();
    world.set_position(wall, x * 6.0).unwrap();
    (world, character)
}

fn assert_pushed_ahead<D: Stage>((world, character): Game<D>) {
    let walker = world.iter().next().unwrap().0;
    let position = character.compute(&world, walker, D::Vector::ZERO).unwrap().position;
    assert!((position[0] - 7.5).abs() < 0.01, "{position:?}");
}

#[test]
fn files_of_version_2_open() {
    let fresh = (between_updates::<D2>(), between_updates::<D3>(), after_a_leap::<D2>(), after_a_leap::<D3>());
    let from_json = serde_json::from_slice(&file("version-2.json")).unwrap();
    for games in [fresh, from_json, postcard::from_bytes(&file("version-2.postcard")).unwrap()] {
        assert_goes_on_as_it_was(games.0);
        assert_goes_on_as_it_was(games.1);
        assert_pushed_ahead(games.2);
        assert_pushed_ahead(games.3);
    }
}

in_both! {
    fn bytes_replay_with_the_same_results<D: Stage>() {
        let mut unseen = vec!["crossed", "appeared", "moved_from", "moved_earlier_from", "ground\":{"];
        replay_from::<D>(|original, copy| {
            let game = (&original.world, &original.characters);
            let bytes = postcard::to_allocvec(&game).unwrap();
            *copy = original.clone();
            (copy.world, copy.characters) = postcard::from_bytes(&bytes).unwrap();
            assert!(copy.characters == original.characters);
            assert!(postcard::to_allocvec(&(&copy.world, &copy.characters)).unwrap() == bytes);
            if !unseen.is_empty() {
                let text = serde_json::to_string(&game).unwrap();
                unseen.retain(|state| !text.contains(state));
            }
        });
        assert!(unseen.is_empty(), "no snapshot held {unseen:?}");
    }
}

#[test]
fn a_shared_mesh_is_saved_once() {
    let shape = D3::shape(MESH, &mut || 1.0).unwrap();
    let d3::ShapeKind::Mesh(mesh) = shape.kind() else { unreachable!() };
    let mut world = World::new(LayerMatrix::none());
    for shape in [shape.clone(), Shape::mesh(mesh.clone()), Shape::compound([(shape.clone(), [0.0; 3])]).unwrap()] {
        world.insert(Collider::new(shape, A)).unwrap();
    }
    assert_eq!(serde_json::to_string(&world).unwrap().matches("\"mesh\"").count(), 1);
}

#[test]
fn an_unsound_world_is_refused_with_the_cause() {
    let sound = serde_json::to_value(between_updates::<D2>().0).unwrap();
    let refusal = |value: Value| serde_json::from_value::<World<D2>>(value).unwrap_err().to_string();
    for (path, value, cause) in [
        ("matrix/5", json!(1), "symmetric"),
        ("origin/0", json!(1e300), "origin"),
        ("shapes", json!([]), "missing from the table"),
        ("shapes/0", json!({"compound": [[{"table": 0}, Pose::<D2>::IDENTITY]]}), "missing from the table"),
        ("shapes/2/concave/tiles/counts", json!([30_000, 30_000]), "one bit a tile"),
        ("slots/0/generation", json!(2), "generation"),
        ("slots/0/tenant/collider/layer", json!(64), "layer 64"),
        ("slots/0/tenant/collider/position/0", json!(2e9), "position is 2000000000"),
        ("slots/0/tenant/collider/shape", json!({"ball": {"radius": -1.0}}), "radius is -1"),
        ("slots/0/tenant/collider/shape", json!({"cylinder": {"height": 1.0, "radius": 1.0}}), "2D"),
        ("slots/0/tenant/motion", json!({"moved_from": [0.0, 1e30]}), "earlier position"),
        ("slots/0/tenant/is_new", json!(true), "pair names"),
        ("free", json!([7, 7]), "free slots"),
        ("free", json!([1]), "free slots"),
        ("formers/0/0", json!(1), "no slot"),
        ("formers/0/0", json!(3_u64 << 32 | 1), "does not fit"),
        ("pairs/0/0", json!([1, 4]), "out of order"),
        ("pairs/3/0", json!([5, 99]), "pair names"),
    ] {
        let mut world = sound.clone();
        *world.pointer_mut(&format!("/version_2/contents/{path}")).expect(path) = value;
        let message = refusal(world);
        assert!(message.contains(cause), "{path}: {message}");
    }
    for (path, value, cause) in [
        ("moves", json!(u64::MAX), "moves"),
        ("least_girth", json!(-1.0), "girth"),
        ("last_moves/0/0", json!(99), "no slot"),
        ("leaps", json!([{"slot": 7, "pose": Pose::<D2>::IDENTITY, "moves": 0, "is_old": false}]), "leap names"),
    ] {
        let mut world = sound.clone();
        *world.pointer_mut(&format!("/version_2/characters/{path}")).expect(path) = value;
        assert!(refusal(world).contains(cause), "{path}");
    }
    assert!(refusal(json!({"version_3": {}})).contains("version_3"));
    let text = serde_json::to_string(&between_updates::<D3>().0).unwrap();
    assert!(serde_json::from_str::<World<D2>>(&text).unwrap_err().to_string().contains("saved in 3D"));
}
