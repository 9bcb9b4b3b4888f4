//! Characters, in both dimensions. Y is up and the rate is 60 Hz unless a test says otherwise.

mod bad_input;
mod crowds;
mod kept;
mod leaps;
mod movers;
mod one_way;
mod slopes;
mod steps;
mod walls;
mod wandering;

use impinge::d3::{Mesh, MeshData};
use impinge::generic::{Character, Collider, Movement, Shape, Vector, World};
use impinge::{ColliderId, Events, Layer, LayerMatrix, d2, d3};

use crate::world::Kit;

pub const SCENERY: Layer = Layer::new(0);
pub const PLAYER: Layer = Layer::new(1);

/// The default skin of a character 1.8 tall, and a little for rounding.
pub const SKIN: f32 = 0.0042;
/// The fall of one frame, for tests that keep no velocity.
pub const FALL: f32 = -0.05;

pub trait Terrain: Kit {
    /// A line through points in X and Y. In space it is a mesh, 40 wide.
    fn strip(points: &[[f32; 2]]) -> Shape<Self>;
    /// A turn from +X towards +Y.
    fn tilt(angle: f32) -> Self::Rotation;

    fn xy(x: f32, y: f32) -> Self::Vector {
        Self::Vector::from_fn(|axis| [x, y, 0.0][axis])
    }

    /// A box between two corners in X and Y. In space it is 40 wide.
    fn slab([left, bottom]: [f32; 2], [right, top]: [f32; 2]) -> Collider<Self> {
        let size = Self::Vector::from_fn(|axis| [right - left, top - bottom, 40.0][axis]);
        Collider::new(Self::block(size), SCENERY).with_position(Self::xy((left + right) / 2.0, (bottom + top) / 2.0))
    }

    fn ground(points: &[[f32; 2]]) -> Collider<Self> {
        Collider::new(Self::strip(points), SCENERY)
    }

    fn capsule() -> Shape<Self> {
        Shape::capsule(1.8, 0.3).unwrap()
    }

    /// A capsule, a box and a hull, each 1.8 tall and 0.6 wide.
    fn figures() -> [Shape<Self>; 3] {
        let size = Self::Vector::from_fn(|axis| [0.6, 1.8, 0.6][axis]);
        let corner = |bits: usize| Self::Vector::from_fn(|axis| size[axis] * ((bits >> axis & 1) as f32 - 0.5));
        [Self::capsule(), Self::block(size), Self::hull((0..1 << Self::AXES).map(corner).collect())]
    }
}

impl Terrain for d2::D2 {
    fn strip(points: &[[f32; 2]]) -> d2::Shape {
        Shape::polyline(points.iter().copied()).unwrap()
    }

    fn tilt(angle: f32) -> f32 {
        angle
    }
}

impl Terrain for d3::D3 {
    fn strip(points: &[[f32; 2]]) -> d3::Shape {
        mesh_of_quads(points.windows(2).map(|ends| {
            let ([x, y], [u, v]) = (ends[0], ends[1]);
            [[x, y, -20.0], [x, y, 20.0], [u, v, 20.0], [u, v, -20.0]]
        }))
    }

    fn tilt(angle: f32) -> d3::Quat {
        d3::Quat::from_rotation_z(angle)
    }
}

pub fn mesh_of_quads(quads: impl IntoIterator<Item = [[f32; 3]; 4]>) -> d3::Shape {
    let vertices: Vec<_> = quads.into_iter().flatten().collect();
    let indices: Vec<_> =
        (0..vertices.len() as u32).step_by(4).flat_map(|a| [[a, a + 1, a + 2], [a, a + 2, a + 3]]).collect();
    Shape::mesh(Mesh::new(&MeshData::new(vertices, indices).unwrap()).unwrap())
}

/// A world with one character in it.
#[derive(Clone)]
pub struct Rig<D: Terrain> {
    pub world: World<D>,
    pub character: Character<D>,
    pub id: ColliderId,
}

impl<D: Terrain> Rig<D> {
    pub fn new(shape: Shape<D>, position: D::Vector, scenery: impl IntoIterator<Item = Collider<D>>) -> Self {
        let mut world = World::new(LayerMatrix::none());
        let id = world.insert(Collider::new(shape, PLAYER).with_position(position)).unwrap();
        let mut rig = Self { world, character: Character::new(D::xy(0.0, 1.0), SCENERY).unwrap(), id };
        scenery.into_iter().for_each(|collider| _ = rig.add(collider));
        rig
    }

    /// A character 1.8 tall, with its feet at `x` and `y`, after one frame.
    pub fn standing(shape: Shape<D>, [x, y]: [f32; 2], scenery: impl IntoIterator<Item = Collider<D>>) -> Self {
        let mut rig = Self::new(shape, D::xy(x, y + 0.9), scenery);
        rig.walk(0.0, FALL);
        rig
    }

    pub fn add(&mut self, collider: Collider<D>) -> ColliderId {
        self.world.insert(collider).unwrap()
    }

    pub fn shift(&mut self, id: ColliderId, motion: D::Vector) {
        self.world.set_position(id, self.world.position(id).unwrap() + motion).unwrap();
    }

    /// One frame: the move, and the update.
    pub fn go(&mut self, motion: D::Vector) -> Movement<D> {
        let movement = self.character.move_and_slide(&mut self.world, self.id, motion).unwrap();
        self.world.update(&mut Events::new());
        movement
    }

    pub fn walk(&mut self, x: f32, y: f32) -> Movement<D> {
        self.go(D::xy(x, y))
    }

    pub fn walk_for(&mut self, frames: usize, x: f32, y: f32) -> Movement<D> {
        (0..frames).map(|_| self.walk(x, y)).last().unwrap()
    }

    pub fn position(&self) -> D::Vector {
        self.world.position(self.id).unwrap()
    }

    /// The height of the feet of a character 1.8 tall.
    pub fn feet(&self) -> f32 {
        self.position()[1] - 0.9
    }

    pub fn overlaps_scenery(&self) -> bool {
        let own = self.world.get(self.id).unwrap();
        self.world.overlaps_any(&own.shape, self.world.pose(self.id).unwrap(), SCENERY).unwrap()
    }
}

macro_rules! assert_near {
    ($found:expr, $expected:expr, $within:expr $(, $($context:tt)+)?) => {{
        let (found, expected): (f32, f32) = ($found, $expected);
        assert!((found - expected).abs() <= $within, "{found} against {expected} {}", String::new() $(+ &format!($($context)+))?);
    }};
}
pub(crate) use assert_near;

/// Declares tests that run a generic function of the same name in each dimension.
macro_rules! on_both {
    ($(fn $name:ident<D>() $body:block)*) => {$(
        #[test]
        fn $name() {
            fn run<D: $crate::character::Terrain>() $body
            println!("in 2D");
            run::<impinge::d2::D2>();
            println!("in 3D");
            run::<impinge::d3::D3>();
        }
    )*};
}
pub(crate) use on_both;
