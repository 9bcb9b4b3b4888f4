//! The section of a cooked file that holds the mesh itself, which every later version can read.

use super::CookedFault;
use super::words::{Reader, Word, Writer, require};
use crate::d3::Part;
use crate::d3::mesh::Contents;
use crate::d3::mesh::patch::{Patches, TABLE, write_places};
use crate::lanes::*;
use crate::limits::{MAX_TRIANGLES, is_coordinate};

/// The mesh, checked, with no edge marked yet.
pub struct Lasting {
    pub parts: Vec<Part>,
    pub welded_vertices: u32,
    pub patches: Patches,
    pub names: Vec<u32>,
}

pub fn write(contents: &Contents, names: &[u32], out: &mut Writer) {
    out.words([contents.findings.welded_vertices, contents.parts.len() as u32]);
    for part in &contents.parts {
        out.words([part.triangles.end - part.triangles.start]);
        out.text(&part.name);
        out.text(&part.material);
    }

    let mut is_dropped = vec![true; contents.input_triangles()];
    out.words([names.len() as u32]);
    for patch in names.iter().map(|&name| contents.patches().get(name)) {
        let lanes = 0..patch.lanes.count_ones() as usize;
        out.words([lanes.len() as u32 | (patch.vertices as u32) << 16]);
        out.words(patch.table().iter().copied());
        out.words(lanes.clone().map(|lane| patch.number(lane)));
        out.0.extend(lanes.clone().map(|lane| patch.places(lane)).map(|[a, b, c]| [a as u8, b as u8, c as u8, 0]));
        lanes.for_each(|lane| is_dropped[patch.number(lane) as usize] = false);
    }
    out.words((0..).zip(is_dropped).filter_map(|(number, is_dropped)| is_dropped.then_some(number)));
}

pub fn read(mut words: Reader<'_>) -> Result<Lasting, CookedFault> {
    let (welded_vertices, mut parts, mut triangles) = (words.word()?, Vec::new(), 0_u32);
    for _ in 0..words.count(3)? {
        let start = triangles;
        triangles = triangles.saturating_add(words.word()?);
        parts.push(Part::new(words.text()?, words.text()?, start..triangles));
    }
    let (triangles, count) = (triangles as usize, words.count(1 + 3 * 3 + 2)?);
    require(triangles <= MAX_TRIANGLES.min(words.0.len()), "the parts have more triangles than the file")?;
    require((1..=triangles).contains(&count), "the number of groups does not fit the number of triangles")?;

    let mut patches = Patches::with_capacity(words.0.len() + count * Patches::size(0, 0));
    let (mut names, mut numbers) = (Vec::with_capacity(count), Numbers { seen: vec![false; triangles], count: 0 });
    wide!(simd => {
        for _ in 0..count {
            names.push(read_patch(simd, &mut words, &mut numbers, &mut patches)?);
        }
        Ok(())
    })?;
    numbers.add(words.0)?;
    require(numbers.count == triangles && !numbers.seen.contains(&false), "a triangle is missing, or there twice")?;
    Ok(Lasting { parts, welded_vertices, patches, names })
}

/// The triangles' numbers that have come up.
struct Numbers {
    seen: Vec<bool>,
    count: usize,
}

impl Numbers {
    #[inline(always)]
    fn add(&mut self, numbers: &[Word]) -> Result<(), CookedFault> {
        let (mut least, mut rise) = (0, true);
        for number in numbers.iter().map(|&word| u32::from_le_bytes(word) as usize) {
            *self.seen.get_mut(number).ok_or(CookedFault::Invalid("a triangle belongs to no part"))? = true;
            (rise, least) = (rise & (number >= least), number + 1);
        }
        self.count += numbers.len();
        require(rise, "triangles are out of order")
    }
}

#[inline(always)]
fn read_patch<S: Simd>(
    simd: S,
    words: &mut Reader<'_>,
    numbers: &mut Numbers,
    patches: &mut Patches,
) -> Result<u32, CookedFault> {
    let header = words.word()? as usize;
    let (triangles, vertices) = (header & 0xFFFF, header >> 16);
    require((1..=LANES).contains(&triangles) && (3..=MAX_TABLE).contains(&vertices), "a group has an impossible size")?;
    let body = words.take(3 * vertices + triangles)?;
    numbers.add(&body[3 * vertices..])?;

    let (name, patch) = patches.push(triangles, vertices);
    for (word, bytes) in patch[TABLE..].iter_mut().zip(body) {
        *word = u32::from_le_bytes(*bytes);
    }
    let in_range = body[..3 * vertices].iter().fold(true, |all, &word| all & is_coordinate(f32::from_le_bytes(word)));
    require(in_range, "a coordinate is not between -1e9 and 1e9")?;

    let [a, b, c, padding] = words.rows(simd, triangles)?;
    let is_sound = a.max(b).max(c).simd_lt(vertices as u8) & padding.simd_eq(0);
    require(is_sound.all_true(), "a triangle names a vertex that its group lacks")?;
    write_places(patch, &[a.to_array(), b.to_array(), c.to_array()]);
    Ok(name)
}
