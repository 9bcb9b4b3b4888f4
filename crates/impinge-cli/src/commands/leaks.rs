//! `impinge leaks`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Args;
use impinge::d3::{Part, Vec3};
use serde_json::{Value, json};

use crate::console::{json_part, json_point, part_label, print_json, rounded, rounded_point};
use crate::failure::{Failure, Result};
use crate::flags::{ModelFlags, ReportFlags, parse_length, parse_number, parse_vector, picture_help};
use crate::input::{Input, announce};
use crate::picture::{self, Camera, Picture, Stroke};
use crate::progress;
use crate::trials::{Arena, Exploration, Gap, Limits, Player, PlayerFlags, Stage, explore};

const PLACE: Stroke = Stroke { colour: [70, 160, 90], width: 2.5, shows_through: true };
const ROUTE: Stroke = Stroke { colour: [230, 20, 30], width: 3.0, shows_through: true };
const JUMP: Stroke = Stroke { colour: [200, 0, 200], ..ROUTE };
const START: Stroke = Stroke { colour: [30, 40, 70], width: 12.0, shows_through: true };

const PICTURE_HELP: &str = "Draw the model from above, with the places reached and the way out";

#[derive(Args)]
#[command(mut_arg("picture", picture_help(PICTURE_HELP)))]
pub struct Leaks {
    /// The model
    file: PathBuf,
    /// Where the player's feet start, after --scale; it falls to the ground from there
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = parse_vector)]
    from: Vec3,
    /// Put a floor under the model's lowest point
    #[arg(long)]
    floor: bool,
    /// Put a floor at this height
    #[arg(long, value_name = "HEIGHT", allow_negative_numbers = true, value_parser = parse_number)]
    floor_height: Option<f32>,
    /// How far apart the places that it tries are; halving it takes up to eight times as long [default: the radius]
    #[arg(long, value_name = "LENGTH", allow_negative_numbers = true, value_parser = parse_length)]
    resolution: Option<f32>,
    #[command(flatten)]
    report: ReportFlags,
    #[command(flatten)]
    player: PlayerFlags,
    /// How high it jumps [default: 1 m]
    #[arg(long, value_name = "LENGTH", allow_negative_numbers = true, value_parser = parse_length)]
    jump: Option<f32>,
    /// How far it goes in a second while it jumps [default: 5 m]
    #[arg(long, value_name = "LENGTH", allow_negative_numbers = true, value_parser = parse_length)]
    speed: Option<f32>,
    #[command(flatten)]
    model: ModelFlags,
    /// The most places to try
    #[arg(long, value_name = "N", help_heading = "Limits", default_value_t = 20_000_000)]
    max_places: u32,
}

/// A way out, for printing.
struct Leak {
    /// Each turn of the route: how the player's feet get there, and where.
    waypoints: Vec<(&'static str, Vec3)>,
    gap: Gap,
}

impl Leaks {
    pub fn run(self, console: &mut dyn Write) -> Result<ExitCode> {
        let output = self.report.picture_output(&self.file)?;
        let player = Player::new(&self.player, &self.model)?;
        let (limits, progress) = (self.limits(&player)?, progress::bar(1));
        let input = Input::load(&self.file, &self.model, &progress)?;
        let mut arena = Arena::new(&input, player)?;
        if self.floor || self.floor_height.is_some() {
            arena.add_floor(self.floor_height)?;
        }
        announce("exploring", &self.file, &progress);
        let found = explore(&mut arena, self.from, limits, &progress)?;
        let leak = found.route.as_deref().map(|route| Leak::new(&arena, route)).transpose()?;
        if let Some(output) = output {
            announce("drawing", output.path(), &progress);
            self.draw(&input, &arena.player, &found, leak.as_ref())?.save(&output)?;
        }
        drop(progress);

        let report =
            Report { player: &arena.player, limits, places: found.places.len(), parts: &input.data.parts, leak };
        if self.report.json {
            print_json(console, &report.to_json())?;
        } else {
            report.print(console)?;
        }
        Ok(ExitCode::from(u8::from(report.leak.is_some())))
    }

    fn limits(&self, player: &Player) -> Result<Limits> {
        let resolution = self.resolution.unwrap_or(player.radius);
        // In a wider cell, a place on one side of a wall could hide one on the other.
        if !(0.1 * player.radius..=1.4 * player.radius).contains(&resolution) {
            return Err(Failure::new(format!(
                "--resolution is {resolution}, but must be from 0.1 to 1.4 times the radius"
            )));
        }
        let (jump, speed) = (self.jump.unwrap_or(player.metre), self.speed.unwrap_or(5.0 * player.metre));
        Ok(Limits { resolution, jump, speed, places: self.max_places as usize })
    }

    fn draw(&self, input: &Input, player: &Player, found: &Exploration, leak: Option<&Leak>) -> Result<Picture> {
        let route = || found.route.iter().flatten();
        let paths = route().flat_map(|stage| stage.path.iter().copied());
        let camera = Camera::fit(&input.data, paths, -player.up, &self.model, picture::SIZE);
        let mut picture = Picture::render(camera, &input.cooked.shape()?)?;
        found.places.iter().for_each(|place| picture.line(*place, *place, PLACE));
        for stage in route() {
            stage
                .path
                .windows(2)
                .for_each(|pair| picture.line(pair[0], pair[1], if stage.is_jump { JUMP } else { ROUTE }));
        }
        picture.line(found.places[0], found.places[0], START);
        if let Some(Leak { gap, .. }) = leak {
            let around = |corner: u8| gap.centre + player.heading(f32::from(corner) / 32.0) * (3.0 * player.radius);
            (0..32).for_each(|corner| picture.line(around(corner), around(corner + 1), Stroke { width: 2.0, ..ROUTE }));
        }
        Ok(picture)
    }
}

impl Leak {
    fn new(arena: &Arena, route: &[Stage]) -> Result<Self> {
        let (player, mut straight) = (&arena.player, vec![route[0].path[0]]);
        let mut waypoints = vec![("start", route[0].path[0] - player.half())];
        for stage in route {
            let (from, to) = (straight[0], stage.path[stage.path.len() - 1]);
            let is_on_the_way = |point: &Vec3| (*point - from).reject_from(to - from).length() <= 0.5 * player.radius;
            // A walk that carries on in the same line replaces the last.
            if straight.len() > 1 && !stage.is_jump && straight.iter().all(is_on_the_way) {
                waypoints.pop();
            } else {
                straight = if stage.is_jump { Vec::new() } else { vec![stage.path[0]] };
            }
            straight.push(to);
            waypoints.push((if stage.is_jump { "jump" } else { "walk" }, to - player.half()));
        }
        Ok(Self { waypoints, gap: Gap::find(arena, route)? })
    }
}

struct Report<'a> {
    player: &'a Player,
    limits: Limits,
    places: usize,
    parts: &'a [Part],
    leak: Option<Leak>,
}

impl Report<'_> {
    fn measures(&self) -> [(&'static str, f32); 5] {
        let (Player { radius, height, step, .. }, Limits { jump, speed, .. }) = (self.player, self.limits);
        [("radius", *radius), ("height", *height), ("step", *step), ("jump", jump), ("speed", speed)]
    }

    fn to_json(&self) -> Value {
        let number = |value: f32| rounded(value).parse::<f64>().ok();
        let route = self.leak.iter().flat_map(|leak| &leak.waypoints);
        let gap = self.leak.as_ref().map(|Leak { gap, .. }| {
            let parts = gap.parts.iter().map(|&place| json_part(&self.parts[place as usize], "part", place as usize));
            json!({"how": gap.how, "position": json_point(gap.centre - self.player.half()), "parts": parts.collect::<Value>()})
        });
        json!({
            "enclosed": self.leak.is_none(),
            "resolution": number(self.limits.resolution),
            "places": self.places,
            "player": self.measures().into_iter().map(|(name, value)| (name, number(value))).collect::<Value>(),
            "route": route.map(|(by, feet)| json!({"by": by, "position": json_point(*feet)})).collect::<Value>(),
            "gap": gap,
        })
    }

    /// The verdict comes last, where a long route cannot scroll it away.
    fn print(&self, console: &mut dyn Write) -> io::Result<()> {
        let measures = self.measures().map(|(name, value)| format!("{name} {}", rounded(value)));
        writeln!(console, "player: {}", measures.join(", "))?;
        writeln!(console, "tried {} places, at a resolution of {}", self.places, rounded(self.limits.resolution))?;
        let Some(Leak { waypoints, gap }) = &self.leak else {
            return writeln!(console, "enclosed: the player found no way out");
        };
        writeln!(console, "route:")?;
        waypoints.iter().try_for_each(|(by, feet)| writeln!(console, "  {by:<6}{}", rounded_point(*feet)))?;
        writeln!(console, "leak: the player {} at {}", gap.how, rounded_point(gap.centre - self.player.half()))?;
        gap.parts
            .iter()
            .try_for_each(|part| writeln!(console, "  beside part {part}: {}", part_label(&self.parts[*part as usize])))
    }
}
