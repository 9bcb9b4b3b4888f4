//! Shapes, and the bodies that use them.

use crate::List;

/// As many as every peer can filter.
pub const LAYERS: usize = 32;

/// One rotation, in the forms that libraries take.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct Rotation {
    /// x, y, z, w. In two dimensions it turns about z.
    pub quaternion: [f32; 4],
    /// In two dimensions, the angle.
    pub angle: f32,
}

impl Default for Rotation {
    fn default() -> Self {
        Self { quaternion: [0.0, 0.0, 0.0, 1.0], angle: 0.0 }
    }
}

/// A position and a rotation.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct Pose {
    /// Where the shape's own origin is.
    pub position: [f32; 3],
    /// How it is turned.
    pub rotation: Rotation,
}

/// What a [`Shape`] is, and which of its fields say more.
#[repr(u32)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Kind {
    /// Of `half`.
    #[default]
    Box,
    /// Of `radius`.
    Ball,
    /// `radius` around the segment from `-half` to `half`, which runs along y.
    Capsule,
    /// Of `radius`, from `-half` to `half` along y.
    Cylinder,
    /// Around `points`.
    Hull,
    /// Of `points` and `triangles`.
    Mesh,
    /// A mesh whose points are a grid of `side` by `side`, a unit apart, in rows along x from the origin.
    /// Its cells are flat, so it does not matter which way a library splits them.
    HeightField,
    /// Through `points`.
    Polyline,
    /// A compound of unit squares in a grid of `side` by `side` from the origin.
    Tiles,
    /// Of `children`.
    Compound,
}

impl Kind {
    /// Whether every shape of the kind is.
    pub fn is_convex(self) -> bool {
        matches!(self, Self::Box | Self::Ball | Self::Capsule | Self::Cylinder | Self::Hull)
    }
}

/// A shape around its own origin.
#[repr(C)]
#[derive(Clone, Default)]
pub struct Shape {
    /// Which of the other fields count.
    pub kind: Kind,
    /// Half of its size along each axis, without the radius.
    pub half: [f32; 3],
    /// Of a round shape.
    pub radius: f32,
    /// The points or tiles along each side of a grid.
    pub side: u32,
    /// Its vertices.
    pub points: List<[f32; 3]>,
    /// Places in `points`.
    pub triangles: List<[u32; 3]>,
    /// Convex, and earlier in the scene's list. A body with children stands unrotated at the origin.
    pub children: List<Body>,
}

/// A shape where it stands.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Body {
    /// Where it stands before the first frame.
    pub pose: Pose,
    /// Only meshes are scaled.
    pub scale: f32,
    /// A place in the scene's list of shapes.
    pub shape: u32,
    /// Below [`LAYERS`].
    pub layer: u32,
    /// Whether its path between two frames counts.
    pub swept: bool,
}

/// What a contender has to build.
#[repr(u32)]
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Purpose {
    /// A world that reports events.
    #[default]
    Frames,
    /// A world that answers queries.
    World,
    /// Only the shapes, for the quickest queries.
    Shapes,
    /// Only the shapes, as quickly and as small as the library makes them.
    Cook,
    /// Only the shapes, which are meshes whose vertices will be replaced.
    Deform,
}

/// All that a contender loads.
#[repr(C)]
#[derive(Clone, Default)]
pub struct Scene {
    /// 2 or 3.
    pub dimensions: u32,
    /// What to build from it.
    pub purpose: Purpose,
    /// The first so many bodies move.
    pub movers: u32,
    /// Whether they turn too.
    pub turning: bool,
    /// For each layer, the layers that it meets.
    pub meets: [u32; LAYERS],
    /// Those of the bodies, and those that only queries use.
    pub shapes: List<Shape>,
    /// The movers, and then the still ones.
    pub bodies: List<Body>,
}

impl Scene {
    /// Whether every body is its own bounding rectangle.
    pub fn is_upright_rects(&self) -> bool {
        let is_upright_rect = |body: &Body| {
            self.shapes[body.shape as usize].kind == Kind::Box && body.pose.rotation.angle == 0.0 && !body.swept
        };
        self.dimensions == 2 && !self.turning && self.bodies.iter().all(is_upright_rect)
    }
}
