//! A hash of results, bit for bit.

use impinge::generic::{Contact, Hit, Movement, Separation, Vector};
use impinge::{ColliderInfo, Dim, Pair};

/// The hash of all that has been added.
#[derive(Debug, Default, PartialEq)]
pub struct Digest(pub u64);

impl Digest {
    /// Adds a number.
    pub fn word(&mut self, word: impl Into<u64>) {
        self.0 = (self.0.rotate_left(23) ^ word.into()).wrapping_add(1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    }

    fn geometry<V: Vector>(&mut self, number: f32, vectors: &[V]) {
        self.word(number.to_bits());
        vectors.iter().for_each(|vector| (0..V::AXES).for_each(|axis| self.word(vector[axis].to_bits())));
    }

    /// Adds a collider's id, layer and user data.
    pub fn info(&mut self, info: ColliderInfo) {
        [info.id.to_bits(), info.layer.index() as u64, info.user_data].into_iter().for_each(|word| self.word(word));
    }

    /// Adds an event.
    pub fn pair<D: Dim>(&mut self, pair: Pair<D>) {
        self.info(pair.a);
        self.info(pair.b);
        self.word(pair.reason.map_or(u64::MAX, |reason| reason as u64));
        pair.impact.inspect(|impact| self.geometry(impact.fraction, &[impact.point, impact.normal]));
    }

    /// Adds a hit or a miss.
    pub fn hit<D: Dim>(&mut self, hit: Option<Hit<D, ColliderInfo>>) {
        let Some(hit) = hit else { return self.word(false) };
        self.info(hit.collider);
        self.geometry(hit.distance, &[hit.point, hit.normal]);
        self.word(hit.started_inside);
        for label in [hit.triangle, hit.part, hit.cell.map(|[column, row]| column << 16 | row)] {
            self.word(label.unwrap_or(u32::MAX));
        }
    }

    /// Adds a contact, with its points.
    pub fn contact<D: Dim>(&mut self, contact: Contact<D>) {
        self.geometry(contact.depth, &[contact.normal]);
        contact.points().iter().for_each(|point| self.geometry(point.depth, &[point.point, point.normal]));
    }

    /// Adds a gap.
    pub fn separation<D: Dim>(&mut self, gap: Separation<D>) {
        self.geometry(gap.distance, &[gap.point_a, gap.point_b, gap.normal]);
    }

    /// Adds what a character's move did.
    pub fn movement<D: Dim>(&mut self, movement: &Movement<D>) {
        self.geometry(movement.turned, &[movement.position, movement.carried]);
        [movement.wall, movement.ceiling, movement.crushed].into_iter().for_each(|flag| self.word(flag));
        movement.hits().iter().for_each(|&hit| self.hit(Some(hit)));
        if let Some(ground) = movement.ground {
            self.info(ground.collider);
            self.geometry(0.0, &[ground.point, ground.normal]);
        }
    }
}
