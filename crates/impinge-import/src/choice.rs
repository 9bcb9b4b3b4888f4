//! Choosing parts by name.

use wildmatch::WildMatch;

use crate::Options;

/// The include and exclude patterns.
pub(crate) struct Patterns {
    include: Vec<WildMatch>,
    exclude: Vec<WildMatch>,
}

/// What the patterns say of some names: a node's and those above it, and perhaps a material's.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Verdict {
    included: bool,
    excluded: bool,
}

impl Patterns {
    pub(crate) fn new(options: &Options) -> Self {
        let compile = |patterns: &[String]| patterns.iter().map(|text| WildMatch::new_case_insensitive(text)).collect();
        Self { include: compile(&options.include), exclude: compile(&options.exclude) }
    }

    /// A missing name matches no pattern.
    pub(crate) fn judge(&self, name: &str) -> Verdict {
        let matches = |patterns: &[WildMatch]| !name.is_empty() && patterns.iter().any(|pattern| pattern.matches(name));
        Verdict { included: self.include.is_empty() || matches(&self.include), excluded: matches(&self.exclude) }
    }
}

impl Verdict {
    pub(crate) fn and(self, other: Self) -> Self {
        Self { included: self.included || other.included, excluded: self.excluded || other.excluded }
    }

    pub(crate) fn keeps(self) -> bool {
        self.included && !self.excluded
    }
}
