//! The manual's pages, so that their Rust blocks are compiled and run as doctests.

macro_rules! pages {
    ($($name:ident: $path:literal,)*) => {$(
        #[doc = include_str!(concat!("../../../", $path))]
        mod $name {}
    )*};
}

pages! {
    readme: "README.md",
    importing: "docs/importing.md",
    queries: "docs/queries.md",
    shapes: "docs/shapes.md",
    contacts: "docs/contacts.md",
    meshes: "docs/meshes.md",
    cooked_format: "docs/cooked-format.md",
    characters: "docs/characters.md",
    determinism: "docs/determinism.md",
    frames: "docs/frames.md",
}
