//! The section of a cooked file that saves cooking: what was found about the edges, and the tree's shape.

use bytemuck::cast;
use fearless_simd::u32x8;
use glam::Vec3;

use super::CookedFault;
use super::lasting::Lasting;
use super::words::{Reader, Writer, require};
use crate::d3::D3;
use crate::d3::mesh::cook::Verdict;
use crate::d3::mesh::patch::write_marks;
use crate::d3::mesh::report::{Findings, Leak};
use crate::d3::mesh::{Contents, Edge};
use crate::lanes::*;
use crate::tree::{Child, Link, Tree};

/// Raise it whenever the tree or the marks of hidden edges change, in form or in meaning. Older files are then cooked
/// again as they load. What [`read_verdict`] reads must stay as it is in every layout.
pub const LAYOUT: u32 = 1;
/// The layout of a file with no cache.
pub const NO_LAYOUT: u32 = 0;
/// The words that hold a group's marks.
const MARK_WORDS: usize = LANES / 2;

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
        out.words((0..MARK_WORDS).map(|lane| marks(lane) | marks(lane + MARK_WORDS) << 16));
    }
}

/// Bounds are not stored but worked out, so no file can hide a triangle from a query.
pub fn read(mut words: Reader<'_>, lasting: Lasting) -> Result<Contents, CookedFault> {
    let Lasting { parts, welded_vertices, mut patches, names } = lasting;
    let findings = read_findings(&mut words, welded_vertices)?;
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

/// From a cache of any layout: the findings at its start, and the marks at its end.
pub fn read_verdict(mut words: Reader<'_>, lasting: &Lasting) -> Result<Verdict, CookedFault> {
    let findings = read_findings(&mut words, lasting.welded_vertices)?;
    let tree_words = words.0.len().saturating_sub(lasting.names.len() * MARK_WORDS);
    words.take(tree_words)?;

    let mut marks = vec![0; lasting.parts.last().map_or(0, |part| part.triangles.end as usize)];
    for &name in &lasting.names {
        let (patch, pairs) = (lasting.patches.get(name), words.array::<MARK_WORDS>()?);
        for lane in set_bits(patch.lanes) {
            marks[patch.number(lane) as usize] = (pairs[lane % MARK_WORDS] >> (lane / MARK_WORDS * 16)) as u16;
        }
    }
    Ok(Verdict { findings, marks })
}

fn read_findings(words: &mut Reader<'_>, welded_vertices: u32) -> Result<Findings, CookedFault> {
    let [vertices, open_edges, non_manifold_edges, is_oriented, edges, ends @ ..] = words.array::<11>()?;
    let leak = (edges != 0).then_some(Leak { edges, edge: cast(ends) });
    Ok(Findings { vertices, welded_vertices, open_edges, non_manifold_edges, is_oriented: is_oriented != 0, leak })
}
