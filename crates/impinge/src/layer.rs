//! Layers, sets of them, and the matrix that says which meet.

use std::ops::{BitAnd, BitOr, Not};

use crate::{Error, Result};

/// One of 64 kinds of collider, such as bullets or scenery.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Layer(u8);

impl Layer {
    /// How many layers there are.
    pub const COUNT: usize = 64;

    /// The layer with this index.
    ///
    /// # Panics
    /// If `index` is 64 or more; in a constant, that is a compile error.
    pub const fn new(index: u32) -> Self {
        assert!(index < Self::COUNT as u32, "layers are 0 to 63");
        Self(index as u8)
    }

    /// The layer with this index, or an error if it is 64 or more.
    pub const fn try_new(index: u32) -> Result<Self> {
        if index < Self::COUNT as u32 { Ok(Self(index as u8)) } else { Err(Error::BadLayer(index)) }
    }

    /// The index, from 0 to 63.
    #[inline]
    pub const fn index(self) -> usize {
        // The remainder spares a bounds check in tables of layers.
        self.0 as usize % Self::COUNT
    }

    /// The set that holds only this layer.
    #[inline]
    pub const fn mask(self) -> LayerMask {
        LayerMask(1 << self.index())
    }
}

/// A set of layers, written `WALLS | MONSTERS`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct LayerMask(u64);

impl LayerMask {
    /// No layer.
    pub const NONE: Self = Self(0);
    /// Every layer.
    pub const ALL: Self = Self(u64::MAX);

    /// The set in which bit `i` stands for layer `i`.
    pub const fn from_bits(bits: u64) -> Self {
        Self(bits)
    }

    /// Bit `i` stands for layer `i`.
    pub const fn bits(self) -> u64 {
        self.0
    }

    /// This set and one more layer. Unlike `|`, it works in a constant.
    #[must_use]
    pub const fn with(self, layer: Layer) -> Self {
        Self(self.0 | layer.mask().0)
    }

    /// This set less one layer.
    #[must_use]
    pub const fn without(self, layer: Layer) -> Self {
        Self(self.0 & !layer.mask().0)
    }

    /// Whether the layer is in the set.
    #[inline]
    pub const fn contains(self, layer: Layer) -> bool {
        self.intersects(layer.mask())
    }

    /// Whether the two sets share a layer.
    #[inline]
    pub const fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// The layers in the set, in rising order.
    pub fn iter(self) -> impl Iterator<Item = Layer> {
        crate::lanes::set_bits(self.0).map(|index| Layer(index as u8))
    }
}

impl From<Layer> for LayerMask {
    #[inline]
    fn from(layer: Layer) -> Self {
        layer.mask()
    }
}

impl FromIterator<Layer> for LayerMask {
    fn from_iter<I: IntoIterator<Item = Layer>>(layers: I) -> Self {
        layers.into_iter().fold(Self::NONE, Self::with)
    }
}

impl<T: Into<LayerMask>> BitOr<T> for Layer {
    type Output = LayerMask;
    #[inline]
    fn bitor(self, other: T) -> LayerMask {
        self.mask() | other
    }
}

impl<T: Into<LayerMask>> BitOr<T> for LayerMask {
    type Output = Self;
    #[inline]
    fn bitor(self, other: T) -> Self {
        Self(self.0 | other.into().0)
    }
}

impl<T: Into<LayerMask>> BitAnd<T> for LayerMask {
    type Output = Self;
    #[inline]
    fn bitand(self, other: T) -> Self {
        Self(self.0 & other.into().0)
    }
}

impl Not for LayerMask {
    type Output = Self;
    #[inline]
    fn not(self) -> Self {
        Self(!self.0)
    }
}

/// Which layers make events with which. It is symmetric, and a layer may meet itself.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct LayerMatrix {
    rows: [LayerMask; Layer::COUNT],
}

impl LayerMatrix {
    /// No layer meets any.
    pub const fn none() -> Self {
        Self { rows: [LayerMask::NONE; Layer::COUNT] }
    }

    /// Every layer meets every layer, itself included.
    pub const fn all() -> Self {
        Self { rows: [LayerMask::ALL; Layer::COUNT] }
    }

    /// This matrix, with `a` meeting `b`.
    #[must_use]
    pub const fn with(mut self, a: Layer, b: Layer) -> Self {
        self.set(a, b, true);
        self
    }

    /// This matrix, with `a` not meeting `b`.
    #[must_use]
    pub const fn without(mut self, a: Layer, b: Layer) -> Self {
        self.set(a, b, false);
        self
    }

    /// Says whether `a` and `b` meet.
    pub const fn set(&mut self, a: Layer, b: Layer, on: bool) {
        if self.collides(a, b) != on {
            self.toggle(a, b);
        }
    }

    /// Switches the pair on if it is off, and off if it is on.
    pub const fn toggle(&mut self, a: Layer, b: Layer) {
        self.rows[a.index()].0 ^= b.mask().0;
        if a.0 != b.0 {
            self.rows[b.index()].0 ^= a.mask().0;
        }
    }

    /// Switches every pair off.
    pub const fn clear(&mut self) {
        *self = Self::none();
    }

    /// Whether `a` and `b` meet.
    #[inline]
    pub const fn collides(&self, a: Layer, b: Layer) -> bool {
        self.row(a).contains(b)
    }

    /// Whether some layer of `a` meets some layer of `b`.
    #[inline]
    pub(crate) fn any_meet(&self, a: LayerMask, b: LayerMask) -> bool {
        a.iter().any(|layer| self.row(layer).intersects(b))
    }

    /// Whether every layer of `a` meets every layer of `b`.
    pub(crate) fn all_meet(&self, a: LayerMask, b: LayerMask) -> bool {
        a.iter().all(|layer| self.row(layer) & b == b)
    }

    /// The layers that `layer` meets.
    #[inline]
    pub const fn row(&self, layer: Layer) -> LayerMask {
        self.rows[layer.index()]
    }
}
