//! `impinge inspect`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Args;
use impinge::d3::Vec3;
use serde_json::{Value, json};

use crate::console::{self, json_part, json_point, part_label, print_json, rounded, rounded_point};
use crate::failure::Result;
use crate::flags::{ModelFlags, ReportFlags, parse_direction, picture_help, shape_name};
use crate::input::{Input, announce};
use crate::picture::{self, Camera, Picture, Stroke};
use crate::progress;

const OPEN_EDGE: Stroke = Stroke { colour: [230, 20, 30], width: 1.5, shows_through: false };

const PICTURE_HELP: &str = "Draw the collider as rays see it, with parts in colour and open edges in red";

#[derive(Args)]
#[command(mut_arg("picture", picture_help(PICTURE_HELP)))]
pub struct Inspect {
    /// The model
    file: PathBuf,
    #[command(flatten)]
    report: ReportFlags,
    /// The direction that the picture looks in [default: down at a slant, from the front right]
    #[arg(long, value_name = "X,Y,Z", requires = "picture", allow_hyphen_values = true, value_parser = parse_direction)]
    look: Option<Vec3>,
    /// The picture's longer side
    #[arg(long, value_name = "PIXELS", default_value_t = picture::SIZE, value_parser = clap::value_parser!(u32).range(16..=4096))]
    picture_size: u32,
    #[command(flatten)]
    model: ModelFlags,
}

impl Inspect {
    pub fn run(self, console: &mut dyn Write) -> Result<ExitCode> {
        let output = self.report.picture_output(&self.file)?;
        let progress = progress::spinner();
        let input = Input::load(&self.file, &self.model, &progress)?;
        if let Some(output) = output {
            announce("drawing", output.path(), &progress);
            self.draw(&input)?.save(&output)?;
        }
        drop(progress);
        if self.report.json {
            print_json(console, &to_json(&input))?;
        } else {
            print_text(console, &input)?;
        }
        Ok(ExitCode::SUCCESS)
    }

    fn draw(&self, input: &Input) -> Result<Picture> {
        let look = self.look.unwrap_or_else(|| Camera::slanted_look(&self.model));
        let camera = Camera::fit(&input.data, [], look, &self.model, self.picture_size);
        let mut picture = Picture::render(camera, &input.cooked.shape()?)?;
        for [from, to] in input.cooked.mesh().open_edges() {
            picture.line(from, to, OPEN_EDGE);
        }
        Ok(picture)
    }
}

fn to_json(Input { data, cooked }: &Input) -> Value {
    let (bounds, report) = (data.bounds(), cooked.mesh().report());
    let parts = data.parts.iter().map(|part| json_part(part, "triangles", part.triangles.len()));
    json!({
        "shape": shape_name(cooked.kind()),
        "triangles": data.indices.len(),
        "area": data.area(),
        "bounds": {"min": json_point(bounds.min), "max": json_point(bounds.max)},
        "parts": parts.collect::<Value>(),
        "cooked": {
            "triangles": report.triangles,
            "vertices": report.vertices,
            "welded_vertices": report.welded_vertices,
            "dropped_triangles": report.dropped_triangles,
            "open_edges": report.open_edges,
            "non_manifold_edges": report.non_manifold_edges,
            "memory_bytes": report.memory,
        },
    })
}

/// The summary comes last, where a long list of parts cannot scroll it away.
fn print_text(console: &mut dyn Write, Input { data, cooked }: &Input) -> io::Result<()> {
    writeln!(console, " part  triangles  name [material]")?;
    for (place, part) in data.parts.iter().enumerate() {
        writeln!(console, "{place:>5}  {:>9}  {}", part.triangles.len(), part_label(part))?;
    }
    writeln!(console)?;

    let (bounds, report) = (data.bounds(), cooked.mesh().report());
    let rows = [
        ("shape", shape_name(cooked.kind()).to_owned()),
        ("triangles", data.indices.len().to_string()),
        ("area", rounded(data.area())),
        ("size", bounds.size().to_array().map(rounded).join(" x ")),
        ("bounds", format!("{} to {}", rounded_point(bounds.min), rounded_point(bounds.max))),
        ("vertices", report.vertices.to_string()),
        ("welded vertices", report.welded_vertices.to_string()),
        ("dropped triangles", report.dropped_triangles.to_string()),
        ("open edges", report.open_edges.to_string()),
        ("non-manifold edges", report.non_manifold_edges.to_string()),
        ("memory", console::bytes(report.memory)),
    ];
    rows.iter().try_for_each(|(label, value)| writeln!(console, "{label:<20}{value}"))
}
