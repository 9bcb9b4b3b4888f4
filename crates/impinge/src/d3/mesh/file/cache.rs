//! The section of a cooked file that only saves time: the tree's shape, and what is known about edges.

use bytemuck::cast;
use fearless_simd::u32x8;
use glam::Vec3;

use super::CookedFault;
use super::lasting::Lasting;
use super::words::{Reader, Writer, require};
use crate::d3::D3;
use crate::d3::mesh::patch::write_marks;
use crate::d3::mesh::report::{Findings, Leak};
use crate::d3::mesh::{Contents, Edge};
use crate::lanes::*;
use crate::tree::{Child, Link, Tree};

/// Raise it whenever this section changes, in form or in meaning. Older files are then cooked again as they load,
/// without their dropped triangles: a mesh that one of those sealed is then no longer closed.
pub const LAYOUT: u32 = 1;

pub fn write(contents: &Contents, names: &[u32], out: &mut Writer) {
    let Findings { vertices, open_edges, non_manifold_edges, is_oriented, leak, .. } = contents.findings;
    let Leak { edges, edge } = leak.unwrap_or(Leak { edges: 0, edge: [Vec3::ZERO; 2] });
    out.words([vertices, open_edges, non_manifold_edges, is_oriented.into(), edges]);
    out.words(cast::<_, [u32; 6]>(edge));

    let links = contents.surface.tree.links();
    out.words([links.len() as u32]);
    out.words(links.flatten().map(|&link| match link.child() {
        Child::Leaf(name) if link != Link::NONE => {
            cast(Link::to(Child::Leaf(names.partition_point(|&other| other < name) as u32)))
        }
        _ => cast(link),
    }));

    for &name in names {
        let lanes = contents.patches().get(name).lanes;
        let marks = |lane: usize| {
            if lanes >> lane & 1 == 0 { 0 } else { Edge::marks(contents.surface.triangle(name, lane).edges) }
        };
        out.words((0..LANES / 2).map(|lane| marks(lane) | marks(lane + LANES / 2) << 16));
    }
}

/// Bounds are not stored but worked out, so no file can hide a triangle from a query.
pub fn read(mut words: Reader<'_>, lasting: Lasting) -> Result<Contents, CookedFault> {
    let Lasting { parts, welded_vertices, mut patches, names } = lasting;
    let [vertices, open_edges, non_manifold_edges, is_oriented, edges, ends @ ..] = words.array::<11>()?;
    let leak = (edges != 0).then_some(Leak { edges, edge: cast(ends) });
    let findings =
        Findings { vertices, welded_vertices, open_edges, non_manifold_edges, is_oriented: is_oriented != 0, leak };

    let links = (0..words.count(LANES)?).map(|_| words.array::<LANES>().map(cast)).collect::<Result<Vec<_>, _>>()?;
    require(Tree::<D3>::is_sound(&links, names.len()), "the tree does not hold each group once")?;

    wide!(simd => {
        for &name in &names {
            let pairs = u32x8::load_array(simd, words.array()?);
            write_marks(simd, patches.words_mut(name), pairs.combine(pairs >> 16));
        }
        Ok(())
    })?;
    words.finish()?;
    Ok(Contents::new(&links, patches, &names, parts, findings))
}
