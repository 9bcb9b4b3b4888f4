//! What every format's reader fills in. It applies the options, so that no reader has to.

use std::path::Path;
use std::sync::Arc;

use impinge::glam::DMat4;

use crate::choice::{Patterns, Verdict};
use crate::limits::Tally;
use crate::model::{Geometry, Node};
use crate::{Cause, Format, Limits, Model, Options};

pub(crate) struct Builder {
    pub(crate) limits: Limits,
    pub(crate) patterns: Patterns,
    /// Whether the patterns have turned down some triangles.
    pub(crate) left_out: bool,
    conversion: DMat4,
    tally: Tally,
    nodes: Vec<Node>,
}

/// A material's name, and what the patterns say of it.
#[derive(Clone)]
pub(crate) struct Material {
    pub(crate) name: Arc<str>,
    pub(crate) verdict: Verdict,
}

impl Builder {
    pub(crate) fn new(options: &Options, format: Format) -> Result<Self, Cause> {
        Ok(Self {
            limits: options.limits,
            patterns: Patterns::new(options),
            left_out: false,
            conversion: options.conversion(format)?,
            tally: Tally::default(),
            nodes: Vec::new(),
        })
    }

    pub(crate) fn material(&self, name: &str) -> Material {
        Material { name: name.into(), verdict: self.patterns.judge(name) }
    }

    /// Puts `geometry` at each of `transforms`. `verdict` is the node's, and `materials` has one for each slot.
    pub(crate) fn place<'a>(
        &mut self,
        name: &Arc<str>,
        verdict: Verdict,
        geometry: &Arc<Geometry>,
        materials: impl IntoIterator<Item = &'a Material>,
        transforms: &[DMat4],
    ) -> Result<(), Cause> {
        let mut groups = Vec::new();
        for (slot, (triangles, material)) in geometry.slots.iter().zip(materials).enumerate() {
            if !verdict.and(material.verdict).keeps() {
                self.left_out |= !triangles.is_empty();
            } else if !triangles.is_empty() {
                groups.push((slot, material.name.clone()));
            }
        }
        if groups.is_empty() || transforms.is_empty() {
            return Ok(());
        }
        let sizes = groups.iter().map(|(slot, material)| (&**material, geometry.slots[*slot].len() as u64));
        self.tally.add(&self.limits, transforms.len() as u64, name, geometry.vertices.len() as u64, sizes)?;
        let transforms = transforms.iter().map(|transform| self.conversion * *transform).collect();
        self.nodes.push(Node { name: name.clone(), geometry: geometry.clone(), groups, transforms });
        Ok(())
    }

    /// Adds a mesh of one material, from a format without nodes.
    pub(crate) fn add(&mut self, name: &str, material: &str, geometry: Geometry) -> Result<(), Cause> {
        let geometry = Arc::new(geometry);
        self.place(&name.into(), self.patterns.judge(name), &geometry, [&self.material(material)], &[DMat4::IDENTITY])
    }

    pub(crate) fn finish(self, file: &Path) -> Result<Model, Cause> {
        match (self.nodes.is_empty(), self.left_out) {
            (false, _) => Ok(Model { file: file.to_owned(), nodes: self.nodes }),
            (true, true) => Err(Cause::NothingChosen),
            (true, false) => Err(Cause::NoMesh),
        }
    }
}
