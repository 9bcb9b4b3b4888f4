//! `impinge export`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Args;
use impinge::d3::MeshData;
use impinge_import::printable;

use crate::failure::Result;
use crate::flags::ModelFlags;
use crate::input::{Input, announce};
use crate::output::Output;
use crate::progress;

#[derive(Args)]
pub struct Export {
    /// The model
    file: PathBuf,
    /// The file to write
    #[arg(short, long, value_name = "OUT.obj")]
    output: PathBuf,
    #[command(flatten)]
    model: ModelFlags,
}

impl Export {
    pub fn run(self, console: &mut dyn Write) -> Result<ExitCode> {
        let output = Output::new(&self.output, "obj", &self.file)?;
        let progress = progress::spinner();
        let data = Input::load_data(&self.file, &self.model, &progress)?;
        announce("writing", &self.output, &progress);
        output.write(|writer| write_obj(&data, writer))?;
        drop(progress);
        let line = format!("{} -> {}: {} triangles", self.file.display(), self.output.display(), data.indices.len());
        writeln!(console, "{}", printable(&line))?;
        Ok(ExitCode::SUCCESS)
    }
}

fn write_obj(data: &MeshData, writer: &mut dyn Write) -> io::Result<()> {
    for [x, y, z] in &data.vertices {
        writeln!(writer, "v {x} {y} {z}")?;
    }
    // Both statements hold until the next, so once one part has a name, all need one.
    let named = data.parts.iter().any(|part| !part.name.is_empty());
    let with_materials = data.parts.iter().any(|part| !part.material.is_empty());
    let mut object = None;
    for part in &data.parts {
        if named && object.replace(&part.name) != Some(&part.name) {
            writeln!(writer, "o {}", obj_name(&part.name))?;
        }
        if with_materials {
            writeln!(writer, "usemtl {}", obj_name(&part.material))?;
        }
        for [a, b, c] in &data.indices[part.triangles.start as usize..part.triangles.end as usize] {
            writeln!(writer, "f {} {} {}", a + 1, b + 1, c + 1)?;
        }
    }
    Ok(())
}

/// OBJ has no escapes, so whatever would end a line, continue it or start a comment is replaced.
fn obj_name(name: &str) -> String {
    let name = printable(name.trim()).replace(['\\', '#'], "_");
    if name.is_empty() { "unnamed".into() } else { name }
}
