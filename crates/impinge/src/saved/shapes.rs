//! Shapes and colliders. Large shapes go into a table, once each, however many use them.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Fault, require, versioned};
use crate::pose::Pose;
use crate::shape::{Concave, Form, Geometry, Shape, checked_points};
use crate::world::Collider;
use crate::{Layer, limits};

/// A small shape, or the place of a large one in the table.
#[derive(Serialize, Deserialize)]
#[serde(bound = "", rename_all = "snake_case")]
pub enum Reference<D: Geometry> {
    Box { size: D::Vector },
    Ball { radius: f32 },
    Capsule { height: f32, radius: f32 },
    Cylinder { height: f32, radius: f32 },
    Table(u32),
}

#[derive(Serialize, Deserialize)]
#[serde(bound = "", rename_all = "snake_case")]
enum Entry<D: Geometry> {
    Convex(Vec<D::Vector>),
    Concave(D::Concave),
    /// Its children come earlier in the table.
    Compound(Vec<(Reference<D>, Pose<D>)>),
}

#[derive(Default, Serialize, Deserialize)]
#[serde(bound = "", transparent)]
pub struct Table<D: Geometry> {
    entries: Vec<Entry<D>>,
    /// By the address of a shape's data, and whether it is a solid mesh.
    #[serde(skip)]
    places: BTreeMap<(usize, bool), u32>,
    #[serde(skip)]
    nested: Nested,
}

/// Counts the shapes that compounds take over from compounds within them. A few bytes can ask for a million.
#[derive(Default)]
struct Nested(usize);

impl Nested {
    fn add<D: Geometry>(&mut self, child: &Shape<D>) -> crate::Result<()> {
        if let Form::Compound(inner) = &child.0 {
            self.0 += inner.members.len();
        }
        limits::count("shapes in compounds within compounds", self.0, limits::MAX_SAVED_NESTED_CHILDREN)
    }
}

impl<D: Geometry> Table<D> {
    pub fn save(&mut self, shape: &Shape<D>) -> Result<Reference<D>, Fault> {
        match &shape.0 {
            &Form::Box { half } => Ok(Reference::Box { size: half * 2.0 }),
            &Form::Ball { radius } => Ok(Reference::Ball { radius }),
            &Form::Capsule { half_height, radius } => Ok(Reference::Capsule { height: half_height * 2.0, radius }),
            &Form::Cylinder { half_height, radius } => Ok(Reference::Cylinder { height: half_height * 2.0, radius }),
            Form::Hull(hull) => {
                self.once((Arc::as_ptr(hull).addr(), false), |_| Ok(Entry::Convex(hull.vertices.clone())))
            }
            Form::Concave(figure) => {
                let address =
                    figure.triangles().map_or(Arc::as_ptr(figure).addr(), |mesh| std::ptr::from_ref(mesh).addr());
                self.once((address, figure.is_shell()), |_| Ok(Entry::Concave(D::Concave::clone(figure))))
            }
            Form::Compound(compound) => self.once((Arc::as_ptr(compound).addr(), false), |table| {
                let children = compound.children.iter().map(|(child, pose)| {
                    table.nested.add(child)?;
                    Ok((table.save(child)?, *pose))
                });
                children.collect::<Result<_, Fault>>().map(Entry::Compound)
            }),
        }
    }

    fn once(
        &mut self,
        identity: (usize, bool),
        entry: impl FnOnce(&mut Self) -> Result<Entry<D>, Fault>,
    ) -> Result<Reference<D>, Fault> {
        if !self.places.contains_key(&identity) {
            let entry = entry(self)?;
            self.places.insert(identity, self.entries.len() as u32);
            self.entries.push(entry);
        }
        Ok(Reference::Table(self.places[&identity]))
    }

    pub fn load(mut self) -> Result<Loaded<D>, Fault> {
        let mut loaded = Loaded(Vec::new());
        for entry in self.entries {
            loaded.0.push(match entry {
                Entry::Convex(points) => Shape::of_hull(checked_points(points)?)?,
                Entry::Concave(figure) => Shape::of_concave(figure),
                Entry::Compound(children) => {
                    let children = children.into_iter().map(|(child, pose)| {
                        let child = loaded.shape(child)?;
                        self.nested.add(&child)?;
                        Ok((child, pose))
                    });
                    Shape::compound(children.collect::<Result<Vec<_>, Fault>>()?)?
                }
            });
        }
        Ok(loaded)
    }
}

/// The shapes of a table.
pub struct Loaded<D: Geometry>(Vec<Shape<D>>);

impl<D: Geometry> Loaded<D> {
    fn shape(&self, reference: Reference<D>) -> Result<Shape<D>, Fault> {
        Ok(match reference {
            Reference::Box { size } => Shape::of_box(size)?,
            Reference::Ball { radius } => Shape::of_ball(radius)?,
            Reference::Capsule { height, radius } => Shape::capsule(height, radius)?,
            Reference::Cylinder { height, radius } => {
                require(D::AXES == 3, "there are no cylinders in 2D")?;
                Shape::of_cylinder(height, radius)?
            }
            Reference::Table(place) => self.0.get(place as usize).ok_or("a shape is missing from the table")?.clone(),
        })
    }
}

/// A [`Collider`] whose shape is a reference.
#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Placement<D: Geometry> {
    shape: Reference<D>,
    layer: Layer,
    position: D::Vector,
    rotation: D::Rotation,
    scale: D::Vector,
    offset: Pose<D>,
    user_data: u64,
    owner: Option<u64>,
    is_trigger: bool,
    is_swept: bool,
    is_enabled: bool,
    one_way: Option<D::Vector>,
}

/// Moves the fields that the two types share from one to the other.
macro_rules! with_shape {
    ($to:ident, $from:expr, $shape:expr) => {
        with_shape!($to, $from, $shape, layer position rotation scale offset user_data owner is_trigger is_swept is_enabled one_way)
    };
    ($to:ident, $from:expr, $shape:expr, $($field:ident)*) => {
        $to { shape: $shape, $($field: $from.$field),* }
    };
}

impl<D: Geometry> Placement<D> {
    pub fn of(collider: &Collider<D>, table: &mut Table<D>) -> Result<Self, Fault> {
        Ok(with_shape!(Self, collider, table.save(&collider.shape)?))
    }

    pub fn collider(self, shapes: &Loaded<D>) -> Result<Collider<D>, Fault> {
        Ok(with_shape!(Collider, self, shapes.shape(self.shape)?))
    }
}

versioned!(Shape<D: Geometry>);

impl<D: Geometry> Shape<D> {
    fn save(&self) -> Result<(Table<D>, Reference<D>), Fault> {
        let mut table = Table::default();
        table.save(self).map(|reference| (table, reference))
    }

    fn load((table, reference): (Table<D>, Reference<D>)) -> Result<Self, Fault> {
        table.load()?.shape(reference)
    }
}

versioned!(Collider<D: Geometry>);

impl<D: Geometry> Collider<D> {
    fn save(&self) -> Result<(Table<D>, Placement<D>), Fault> {
        let mut table = Table::default();
        Placement::of(self, &mut table).map(|placement| (table, placement))
    }

    fn load((table, placement): (Table<D>, Placement<D>)) -> Result<Self, Fault> {
        placement.collider(&table.load()?)
    }
}
