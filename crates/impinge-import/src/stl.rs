//! STL, binary and text. Each solid is a sub-mesh. Stored normals are ignored: the order of the corners decides.

use crate::builder::Builder;
use crate::error::malformed;
use crate::model::Geometry;
use crate::text::{self, quoted};
use crate::{Cause, Limit};

const HEADER_SIZE: usize = 84;
const FACET_SIZE: usize = 50;

pub(crate) fn read(bytes: &[u8], builder: &mut Builder) -> Result<(), Cause> {
    let binary = bytes.split_first_chunk::<HEADER_SIZE>().map(|([.., a, b, c, d], body)| {
        (u64::from(u32::from_le_bytes([*a, *b, *c, *d])), body.as_chunks::<FACET_SIZE>().0)
    });
    // A binary header may begin with "solid" too, so the size decides first.
    if let Some((_, facets)) = binary.filter(|(promised, facets)| *promised == facets.len() as u64) {
        return read_binary(facets, builder);
    }
    let text = text::with_line_feeds(text::decode(bytes));
    let text = text.trim_end_matches(['\0', '\x1a']);
    let is_binary = memchr::memchr(0, text.as_bytes()).is_some();
    match binary {
        Some((promised, facets)) if is_binary => Err(malformed!(
            "the file is cut off or damaged: its header promises {promised} triangles, but it holds {}",
            facets.len()
        )),
        None if is_binary => Err(malformed!("the file is cut off in its header")),
        _ => read_text(text, builder),
    }
}

fn read_binary(facets: &[[u8; FACET_SIZE]], builder: &mut Builder) -> Result<(), Cause> {
    builder.limits.check(Limit::Triangles, facets.len() as u64)?;
    let mut corners = Vec::with_capacity(3 * facets.len());
    for facet in facets {
        let numbers = facet.as_chunks::<4>().0;
        corners.extend([3, 6, 9].map(|at| [0, 1, 2].map(|axis| f32::from_le_bytes(numbers[at + axis]))));
    }
    add_solid("", corners, builder)
}

fn add_solid(name: &str, corners: Vec<[f32; 3]>, builder: &mut Builder) -> Result<(), Cause> {
    let triangles = (0..corners.len() / 3).map(|triangle| [0, 1, 2].map(|corner| (3 * triangle + corner) as u32));
    builder.add(name, "", Geometry { slots: vec![triangles.collect()], vertices: corners })
}

fn read_text(text: &str, builder: &mut Builder) -> Result<(), Cause> {
    let mut words = Words { text, at: 0 };
    while !text[words.at..].trim_ascii_start().is_empty() {
        words.expect("solid")?;
        let name = words.rest_of_line();
        let mut corners = Vec::new();
        while !words.accept("endsolid") {
            corners.extend(read_facet(&mut words)?);
            builder.limits.check(Limit::Triangles, corners.len() as u64 / 3)?;
        }
        words.rest_of_line();
        add_solid(name, corners, builder)?;
    }
    Ok(())
}

fn read_facet(words: &mut Words) -> Result<[[f32; 3]; 3], Cause> {
    words.expect("facet")?;
    // Exporters write anything for a sliver's normal, such as `-1.#IND00`.
    if words.accept("normal") {
        (0..3).for_each(|_| _ = words.next());
    }
    words.expect("outer")?;
    words.expect("loop")?;
    let mut corners = [[0.0; 3]; 3];
    for corner in &mut corners {
        words.expect("vertex")?;
        *corner = [words.number()?, words.number()?, words.number()?];
    }
    words.expect("endloop")?;
    words.expect("endfacet")?;
    Ok(corners)
}

struct Words<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Words<'a> {
    /// Empty at the end of the text.
    fn next(&mut self) -> &'a str {
        let rest = self.text[self.at..].trim_ascii_start();
        let length = rest.bytes().position(|byte| byte.is_ascii_whitespace()).unwrap_or(rest.len());
        self.at = self.text.len() - rest.len() + length;
        &rest[..length]
    }

    fn rest_of_line(&mut self) -> &'a str {
        let line = self.text[self.at..].lines().next().unwrap_or_default();
        self.at += line.len();
        line.trim_ascii()
    }

    /// Inlined, so that each keyword is compared as a constant.
    #[inline(always)]
    fn accept(&mut self, keyword: &str) -> bool {
        let rest = self.text.as_bytes()[self.at..].trim_ascii_start();
        let Some((word, after)) = rest.split_at_checked(keyword.len()) else { return false };
        let matches = word == keyword.as_bytes() || word.eq_ignore_ascii_case(keyword.as_bytes());
        let found = matches && after.first().is_none_or(u8::is_ascii_whitespace);
        if found {
            self.at = self.text.len() - after.len();
        }
        found
    }

    #[inline(always)]
    fn expect(&mut self, keyword: &str) -> Result<(), Cause> {
        if self.accept(keyword) {
            return Ok(());
        }
        let word = self.next();
        Err(self.unexpected(&format!("`{keyword}`"), word))
    }

    fn number(&mut self) -> Result<f32, Cause> {
        let word = self.next();
        word.parse().map_err(|_| self.unexpected("a number with a decimal point", word))
    }

    #[cold]
    fn unexpected(&self, expected: &str, found: &str) -> Cause {
        let line = self.text[..self.at].lines().count();
        if self.at == self.text.len() {
            return malformed!("the file is cut off in line {line}, before {expected}");
        }
        malformed!("line {line}: expected {expected}, but found {}", quoted(found))
    }
}
