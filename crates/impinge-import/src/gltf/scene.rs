//! The nodes of a glTF scene, and where they put their meshes.

use std::sync::Arc;

use draco_gltf::{EXT_MESH_GPU_INSTANCING, Import, JsonRef};
use impinge::glam::{DMat4, DQuat};

use super::accessor::Elements;
use super::declared_count;
use super::json::{entry, items, name_of, numbers, optional_index};
use crate::builder::Builder;
use crate::choice::Verdict;
use crate::error::malformed;
use crate::{Cause, Limit, Limits};

const NO_MOVE: [f64; 3] = [0.0; 3];
const NO_TURN: [f64; 4] = [0.0, 0.0, 0.0, 1.0];
const NO_SCALE: [f64; 3] = [1.0; 3];

pub(super) struct MeshNode {
    pub(super) name: Arc<str>,
    pub(super) verdict: Verdict,
    pub(super) mesh: usize,
    /// More than one with GPU instancing.
    pub(super) copies: u64,
    to_world: DMat4,
    /// The accessors of the copies' translations, rotations and scales.
    instancing: [Option<usize>; 3],
}

/// The nodes with meshes in the default scene, else the first, else the whole file. Parents come first.
pub(super) fn mesh_nodes(root: JsonRef, builder: &Builder) -> Result<Vec<MeshNode>, Cause> {
    let scene = optional_index(root, "scenes", root, "scene")?.map(|(_, scene)| scene);
    let scene = scene.or_else(|| items(root, "scenes").next());
    let mut reached = vec![false; items(root, "nodes").count()];
    let tops = match scene {
        Some(scene) => items(scene, "nodes").map(|node| entry(root, "nodes", node)).collect::<Result<_, _>>()?,
        None => parentless_nodes(root, reached.len())?,
    };

    // Shared, since any number of unnamed nodes may borrow one long name.
    let mesh_names: Vec<Arc<str>> = items(root, "meshes").map(|mesh| name_of(mesh).into()).collect();
    let start = (DMat4::IDENTITY, builder.patterns.judge(""), 1);
    let mut pending: Vec<_> = tops.into_iter().rev().map(|top| (top, start)).collect();
    let mut found = Vec::new();
    while let Some(((index, node), (parent_to_world, above, depth))) = pending.pop() {
        if std::mem::replace(&mut reached[index], true) {
            return Err(not_a_tree(index));
        }
        builder.limits.check(Limit::NodeDepth, depth)?;
        let local = local_transform(node).map_err(|cause| malformed!("node {index}: {cause}"))?;
        let to_world = parent_to_world * local;
        let verdict = above.and(builder.patterns.judge(name_of(node)));
        found.extend(MeshNode::new(root, node, to_world, verdict, &mesh_names, builder)?);
        for child in items(node, "children").rev() {
            pending.push((entry(root, "nodes", child)?, (to_world, verdict, depth + 1)));
        }
    }
    match reached.iter().position(|reached| !reached) {
        Some(index) if scene.is_none() => Err(not_a_tree(index)),
        _ => Ok(found),
    }
}

fn not_a_tree(node: usize) -> Cause {
    malformed!("the nodes must form a tree, but node {node} is in a cycle or has two parents")
}

fn parentless_nodes(root: JsonRef<'_>, count: usize) -> Result<Vec<(usize, JsonRef<'_>)>, Cause> {
    let mut is_child = vec![false; count];
    for child in items(root, "nodes").flat_map(|node| items(node, "children")) {
        is_child[entry(root, "nodes", child)?.0] = true;
    }
    Ok(items(root, "nodes").enumerate().filter(|(index, _)| !is_child[*index]).collect())
}

fn local_transform(node: JsonRef) -> Result<DMat4, Cause> {
    if let Some(matrix) = numbers(node, "matrix")? {
        return Ok(DMat4::from_cols_array(&matrix));
    }
    let (translation, rotation) = (numbers(node, "translation")?, numbers(node, "rotation")?);
    Ok(compose(
        translation.unwrap_or(NO_MOVE),
        rotation.unwrap_or(NO_TURN),
        numbers(node, "scale")?.unwrap_or(NO_SCALE),
    ))
}

/// Rounding in the file leaves a rotation a little off unit length.
fn compose(translation: [f64; 3], rotation: [f64; 4], scale: [f64; 3]) -> DMat4 {
    let rotation = if rotation == [0.0; 4] { DQuat::IDENTITY } else { DQuat::from_array(rotation).normalize() };
    DMat4::from_scale_rotation_translation(scale.into(), rotation, translation.into())
}

impl MeshNode {
    fn new(
        root: JsonRef,
        node: JsonRef,
        to_world: DMat4,
        verdict: Verdict,
        mesh_names: &[Arc<str>],
        builder: &Builder,
    ) -> Result<Option<Self>, Cause> {
        let Some((mesh, _)) = optional_index(root, "meshes", node, "mesh")? else { return Ok(None) };
        let name = if name_of(node).is_empty() { mesh_names[mesh].clone() } else { name_of(node).into() };
        let attributes = node.at("extensions").at(EXT_MESH_GPU_INSTANCING).at("attributes");
        let [translations, rotations, scales] =
            ["TRANSLATION", "ROTATION", "SCALE"].map(|attribute| declared_count(root, attributes, attribute));
        let accessors = [translations?, rotations?, scales?];
        let mut counts = accessors.iter().flatten().map(|&(_, count)| count);
        let copies = counts.next().unwrap_or(1);
        if counts.any(|count| count != copies) {
            return Err(malformed!("node {name:?}: the attributes of its instances differ in length"));
        }
        let instancing = accessors.map(|accessor| accessor.map(|(index, _)| index));
        let verdict = verdict.and(builder.patterns.judge(&name));
        Ok(Some(Self { name, verdict, mesh, copies, to_world, instancing }))
    }

    /// Where each copy goes.
    pub(super) fn transforms(&self, import: &Import, limits: &Limits) -> Result<Vec<DMat4>, Cause> {
        let [translations, rotations, scales] =
            self.instancing.map(|accessor| accessor.map(|index| Elements::read(import, index, limits)).transpose());
        let (translation, rotation) = (column(translations?, NO_MOVE)?, column(rotations?, NO_TURN)?);
        let scale = column(scales?, NO_SCALE)?;
        let copies = 0..self.copies as usize;
        Ok(copies.map(|copy| self.to_world * compose(translation(copy), rotation(copy), scale(copy))).collect())
    }

    pub(super) fn blame(&self, cause: Cause) -> Cause {
        match cause {
            Cause::Malformed(what) => malformed!("mesh {} of node {:?}: {what}", self.mesh, self.name),
            other => other,
        }
    }
}

/// One attribute of every copy, by the copy's number.
fn column<const N: usize>(elements: Option<Elements>, absent: [f64; N]) -> Result<impl Fn(usize) -> [f64; N], Cause> {
    let values = elements.map_or(Ok(Vec::new()), |elements| elements.vectors::<N>())?;
    Ok(move |copy: usize| values.get(copy).map_or(absent, |value| value.map(f64::from)))
}
