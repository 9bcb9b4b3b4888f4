//! The manual's links lead somewhere, and none of its examples is left uncompiled.

use std::fs;
use std::path::{Path, PathBuf};

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// Each page's path from the root, and its text.
fn pages() -> Vec<(String, String)> {
    let in_folder = |folder: &'static str| {
        let names = fs::read_dir(root().join(folder)).unwrap().map(|entry| entry.unwrap().file_name());
        names.map(move |name| format!("{folder}{}", name.display()))
    };
    let paths = ["", "docs/", "bench/", "demos/", "fuzz/"].into_iter().flat_map(in_folder);
    let read = |path: String| (path.clone(), fs::read_to_string(root().join(path)).unwrap());
    paths.filter(|path| path.ends_with(".md")).map(read).collect()
}

/// The lines outside code blocks.
fn prose(text: &str) -> impl Iterator<Item = &str> {
    text.split("\n```").step_by(2).flat_map(str::lines)
}

/// The targets of `[text](target)` and of `[label]: target`.
fn links(line: &str) -> impl Iterator<Item = &str> {
    let inline = line.split("](").skip(1).filter_map(|rest| rest.split(')').next());
    inline.chain(line.strip_prefix('[').and_then(|rest| Some(rest.split_once("]: ")?.1)))
}

fn anchor(heading: &str) -> String {
    let words = heading.trim_start_matches(['#', ' ']).to_lowercase().replace(' ', "-");
    words.replace(|c: char| !c.is_alphanumeric() && !matches!(c, '-' | '_'), "")
}

#[test]
fn every_link_resolves() {
    for (page, text) in pages() {
        for link in prose(&text).flat_map(links).filter(|link| !link.contains("://")) {
            let (file, section) = link.split_once('#').unwrap_or((link, ""));
            let own = root().join(&page);
            let target = if file.is_empty() { own } else { own.with_file_name(file) };
            assert!(target.exists(), "{page}: {link}");
            let has_section = |text: &str| prose(text).any(|line| line.starts_with('#') && anchor(line) == section);
            assert!(section.is_empty() || has_section(&fs::read_to_string(target).unwrap()), "{page}: {link}");
        }
    }
}

#[test]
fn every_page_with_rust_is_a_doctest() {
    for (page, _) in pages().iter().filter(|(_, text)| text.contains("```rust")) {
        assert!(include_str!("../../src/manual.rs").contains(&format!("\"{page}\"")), "add {page} to src/manual.rs");
    }
}

/// Doctests and `.ci/code-blocks` find examples by these tags, so one that is misspelt or indented would be passed over.
#[test]
fn every_code_block_has_a_known_tag() {
    const TAGS: [&str; 8] = ["rust", "rust,no_run", "c", "cpp", "cmake", "sh", "text", "toml"];
    for (page, text) in pages() {
        for opening in text.lines().filter(|line| line.trim_start().starts_with("```")).step_by(2) {
            assert!(opening.strip_prefix("```").is_some_and(|tag| TAGS.contains(&tag)), "{page}: {opening}");
        }
    }
}
