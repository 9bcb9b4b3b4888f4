//! A glTF mesh's primitives, as triangles.

use std::collections::HashMap;

use draco_gltf::{Import, JsonRef, KHR_DRACO_MESH_COMPRESSION, MeshIndex, PrimitiveIndex};

use super::accessor::Elements;
use super::json::{items, name_of, optional_index};
use super::{cause, declared_count};
use crate::builder::{Builder, Material};
use crate::choice::Verdict;
use crate::error::malformed;
use crate::model::Geometry;
use crate::{Cause, Limit, Limits};

/// The primitives of one mesh that share their positions.
pub(super) struct Piece {
    positions: Positions,
    /// How many the file declares.
    pub(super) vertices: u64,
    groups: Vec<Group>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Positions {
    Accessor(usize),
    /// A Draco stream holds one primitive's positions and triangles together.
    Draco {
        mesh: usize,
        primitive: usize,
    },
}

struct Group {
    material: Material,
    indices: Option<usize>,
    topology: Topology,
    /// How many the file declares.
    triangles: u64,
}

#[derive(Clone, Copy)]
enum Topology {
    List,
    Strip,
    Fan,
}

pub(super) fn pieces_of_meshes(root: JsonRef, builder: &Builder) -> Result<Vec<Vec<Piece>>, Cause> {
    let mut materials: Vec<_> = items(root, "materials").map(|material| builder.material(name_of(material))).collect();
    materials.push(builder.material(""));
    let meshes = items(root, "meshes").enumerate();
    meshes.map(|(index, mesh)| pieces(root, index, mesh, &materials)).collect()
}

/// The last of `materials` stands for none.
fn pieces(root: JsonRef, mesh: usize, json: JsonRef, materials: &[Material]) -> Result<Vec<Piece>, Cause> {
    let mut pieces: Vec<Piece> = Vec::new();
    let mut places = HashMap::new();
    for (primitive, json) in items(json, "primitives").enumerate() {
        let topology = match json.get("mode").map_or(Some(4), JsonRef::as_u64) {
            Some(0..=3) => continue,
            Some(4) => Topology::List,
            Some(5) => Topology::Strip,
            Some(6) => Topology::Fan,
            _ => return Err(malformed!("mesh {mesh} has a primitive of an unknown mode")),
        };
        let Some((accessor, vertices)) = declared_count(root, json.at("attributes"), "POSITION")? else { continue };
        let indices = declared_count(root, json, "indices")?;
        let corners = indices.map_or(vertices, |(_, count)| count);
        let triangles = if matches!(topology, Topology::List) { corners / 3 } else { corners.saturating_sub(2) };
        let material = optional_index(root, "materials", json, "material")?.map_or(materials.len() - 1, |(at, _)| at);
        let is_draco = json.at("extensions").get(KHR_DRACO_MESH_COMPRESSION).is_some();
        let positions = if is_draco { Positions::Draco { mesh, primitive } } else { Positions::Accessor(accessor) };

        let place = *places.entry(positions).or_insert_with(|| {
            pieces.push(Piece { positions, vertices, groups: Vec::new() });
            pieces.len() - 1
        });
        let (material, indices) = (materials[material].clone(), indices.map(|(accessor, _)| accessor));
        pieces[place].groups.push(Group { material, indices, topology, triangles });
    }
    Ok(pieces)
}

impl Piece {
    pub(super) fn materials(&self) -> impl Iterator<Item = &Material> {
        self.groups.iter().map(|group| &group.material)
    }

    /// The material and declared triangles of each group that the patterns keep under a node with this `verdict`.
    pub(super) fn kept_groups(&self, verdict: Verdict) -> impl Iterator<Item = (&str, u64)> {
        let kept = self.groups.iter().filter(move |group| verdict.and(group.material.verdict).keeps());
        kept.map(|group| (&*group.material.name, group.triangles))
    }

    pub(super) fn read(&self, import: &Import, limits: &Limits) -> Result<Geometry, Cause> {
        match self.positions {
            Positions::Accessor(accessor) => self.read_accessors(import, accessor, limits),
            Positions::Draco { mesh, primitive } => {
                read_draco(import, PrimitiveIndex::new(MeshIndex(mesh), primitive), limits)
            }
        }
    }

    fn read_accessors(&self, import: &Import, positions: usize, limits: &Limits) -> Result<Geometry, Cause> {
        // Groups that the patterns leave out are read too, so they count here.
        let declared = self.groups.iter().map(|group| group.triangles).fold(0, u64::saturating_add);
        limits.check(Limit::Triangles, declared)?;
        let vertices = Elements::read(import, positions, limits)?.vectors()?;
        let slots = self.groups.iter().map(|group| match group.indices {
            Some(accessor) => group.topology.triangles(&Elements::read(import, accessor, limits)?.indices()?),
            None => group.topology.triangles(&(0..vertices.len() as u32).collect::<Vec<_>>()),
        });
        Ok(Geometry { slots: slots.collect::<Result<_, _>>()?, vertices })
    }
}

fn read_draco(import: &Import, primitive: PrimitiveIndex, limits: &Limits) -> Result<Geometry, Cause> {
    let decoded = import.read_primitive(primitive).map_err(|error| cause(error, limits))?;
    let positions = decoded.attributes().iter().find(|attribute| attribute.semantic() == "POSITION");
    let (positions, indices) = positions.zip(decoded.indices()).ok_or_else(|| malformed!("Draco data has no mesh"))?;
    let triangles = Topology::List.triangles(&Elements::of_indices(indices).indices()?)?;
    Ok(Geometry { vertices: Elements::of_attribute(positions).vectors()?, slots: vec![triangles] })
}

impl Topology {
    fn triangles(self, corners: &[u32]) -> Result<Vec<[u32; 3]>, Cause> {
        let windows = corners.windows(3);
        Ok(match (self, corners.as_chunks()) {
            (Self::List, (triangles, [])) => triangles.to_vec(),
            (Self::List, _) => return Err(malformed!("{} corners are not a whole number of triangles", corners.len())),
            (Self::Strip, _) => {
                windows.enumerate().map(|(at, run)| [run[0], run[1 + at % 2], run[2 - at % 2]]).collect()
            }
            (Self::Fan, _) => windows.map(|run| [run[1], run[2], corners[0]]).collect(),
        })
    }
}
