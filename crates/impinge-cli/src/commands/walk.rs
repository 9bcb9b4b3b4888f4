//! `impinge walk`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Args;
use impinge::d3::Part;
use serde_json::{Value, json};

use crate::console::{json_part, part_label, print_json};
use crate::failure::Result;
use crate::flags::{ModelFlags, ReportFlags, parse_number, picture_help};
use crate::input::{Input, announce};
use crate::picture::{self, Camera, Colour, Picture, Stroke};
use crate::progress;
use crate::trials::{Arena, Fate, Player, PlayerFlags, Walk, besiege};

/// Each fate's key in JSON, its words, and the colour of its paths, in the order in which they are drawn.
const FATES: [(Fate, &str, &str, Colour); 4] = [
    (Fate::Unhindered, "unhindered", "met only openings and low steps", [150, 205, 160]),
    (Fate::SlidOff, "slid_off", "stopped, then slid round an end", [240, 200, 150]),
    (Fate::Held, "held", "stopped and held", [165, 175, 195]),
    (Fate::GotThrough, "got_through", "got through", [230, 20, 30]),
];

/// Where a walker was held.
const REST: Stroke = Stroke { colour: [30, 40, 70], width: 4.0, shows_through: true };

const PICTURE_HELP: &str = "Draw the model and their paths from above";

#[derive(Args)]
#[command(mut_arg("picture", picture_help(PICTURE_HELP)))]
pub struct WalkAt {
    /// The model
    file: PathBuf,
    /// How many players walk at it
    #[arg(long, value_name = "N", default_value_t = 300, value_parser = clap::value_parser!(u32).range(1..=20_000))]
    walkers: u32,
    /// The height of the floor that they walk on [default: the model's lowest point]
    #[arg(long, value_name = "HEIGHT", allow_negative_numbers = true, value_parser = parse_number)]
    floor_height: Option<f32>,
    #[command(flatten)]
    report: ReportFlags,
    #[command(flatten)]
    player: PlayerFlags,
    #[command(flatten)]
    model: ModelFlags,
}

impl WalkAt {
    pub fn run(self, console: &mut dyn Write) -> Result<ExitCode> {
        let output = self.report.picture_output(&self.file)?;
        let (player, progress) = (Player::new(&self.player, &self.model)?, progress::bar(self.walkers.into()));
        let input = Input::load(&self.file, &self.model, &progress)?;
        let mut arena = Arena::new(&input, player)?;
        arena.add_floor(self.floor_height)?;
        announce("walking at", &self.file, &progress);
        let walks = besiege(&mut arena, &input.data, self.walkers, &progress)?;
        if let Some(output) = output {
            announce("drawing", output.path(), &progress);
            self.draw(&input, &arena, &walks)?.save(&output)?;
        }
        drop(progress);

        let mut stops: Vec<_> = input.data.parts.iter().map(|part| (part, 0)).collect();
        walks.iter().filter_map(|walk| walk.stopped_by).for_each(|part| stops[part as usize].1 += 1);
        if self.report.json {
            print_json(console, &to_json(&stops, &walks))?;
        } else {
            print_text(console, &stops, &walks)?;
        }
        Ok(ExitCode::from(u8::from(count(&walks, Fate::GotThrough) > 0)))
    }

    fn draw(&self, input: &Input, arena: &Arena, walks: &[Walk]) -> Result<Picture> {
        let paths = walks.iter().flat_map(|walk| walk.path.iter().copied());
        let camera = Camera::fit(&input.data, paths, -self.model.up(), &self.model, picture::SIZE);
        let mut picture = Picture::render(camera, &input.cooked.shape()?)?;
        for (fate, _, _, colour) in FATES {
            let stroke = Stroke { colour, width: 0.8, shows_through: fate == Fate::GotThrough };
            for pair in walks.iter().filter(|walk| walk.fate == fate).flat_map(|walk| walk.path.windows(2)) {
                picture.line(pair[0] - 0.9 * arena.player.half(), pair[1] - 0.9 * arena.player.half(), stroke);
            }
        }
        for rest in walks.iter().filter(|walk| walk.fate == Fate::Held).filter_map(|walk| walk.path.last()) {
            picture.line(*rest, *rest, REST);
        }
        Ok(picture)
    }
}

fn count(walks: &[Walk], fate: Fate) -> usize {
    walks.iter().filter(|walk| walk.fate == fate).count()
}

fn to_json(stops: &[(&Part, usize)], walks: &[Walk]) -> Value {
    let parts = stops.iter().map(|(part, stopped)| json_part(part, "stopped", *stopped));
    let mut all = json!({"walkers": walks.len(), "parts": parts.collect::<Value>()});
    FATES.into_iter().for_each(|(fate, key, ..)| all[key] = count(walks, fate).into());
    all
}

fn print_text(console: &mut dyn Write, stops: &[(&Part, usize)], walks: &[Walk]) -> io::Result<()> {
    writeln!(console, " part  stopped  name [material]")?;
    for (place, (part, stopped)) in stops.iter().enumerate() {
        writeln!(console, "{place:>5}  {stopped:>7}  {}", part_label(part))?;
    }
    writeln!(console, "\n{:<33}{:>5}", "walkers", walks.len())?;
    FATES.into_iter().try_for_each(|(fate, _, words, _)| writeln!(console, "{words:<33}{:>5}", count(walks, fate)))
}
