//! The command line.

use std::error::Error;
use std::path::PathBuf;
use std::process;

use impinge::d3::Vec3;

const FENCE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../assets/fence.fbx");
const HELP: &str = "\
Usage: walk [FILE] [--scale FACTOR] [--from X,Y,Z]

  FILE            An FBX, OBJ, glTF, GLB, STL or .impinge file. The default is a fence.
  --scale FACTOR  Multiplies the model's size. The player is 1.8 m tall.
  --from X,Y,Z    Where the player's feet start, in metres, after scaling.";

pub struct Arguments {
    pub file: PathBuf,
    pub scale: f64,
    pub from: Option<Vec3>,
}

impl Arguments {
    pub fn parse() -> Result<Self, Box<dyn Error>> {
        let mut arguments = pico_args::Arguments::from_env();
        if arguments.contains(["-h", "--help"]) {
            println!("{HELP}");
            process::exit(0);
        }
        let scale = arguments.opt_value_from_fn("--scale", |text| text.parse().or(Err("--scale takes a number")))?;
        let from = arguments.opt_value_from_fn("--from", |text| point(text).ok_or("--from takes X,Y,Z"))?;
        let file = match &arguments.finish()[..] {
            [] => FENCE.into(),
            [file] if !file.as_encoded_bytes().starts_with(b"-") => file.into(),
            rest => return Err(format!("expected one file, but found {rest:?}\n\n{HELP}").into()),
        };
        Ok(Self { file, scale: scale.unwrap_or(1.0), from })
    }
}

fn point(text: &str) -> Option<Vec3> {
    let numbers: Vec<f32> = text.split(',').map(|number| number.trim().parse().ok()).collect::<Option<_>>()?;
    Some(Vec3::from_array(numbers.try_into().ok()?))
}
