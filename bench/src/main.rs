//! Impinge beside its peers: one table of ratios, with the answers compared.

mod measure;
mod oracle;
mod ours;
mod peers;
mod report;
mod rows;
mod scenes;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::{Parser, ValueEnum};
use impinge::InstructionSet;

use measure::Bench;

/// Times Impinge and its peers on the same scenes. Fails if their answers differ.
#[derive(Parser)]
pub struct Options {
    /// Runs only the rows whose names hold one of these. `*` stands for any text, and a final `$` for the name's end
    rows: Vec<String>,
    /// Prints the rows' names, and runs none
    #[arg(long)]
    list: bool,
    /// Makes other scenes
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Checks the answers on few frames and queries, without the largest scenes. The times mean little
    #[arg(long)]
    quick: bool,
    /// Neither builds nor runs any peer
    #[arg(long, conflicts_with = "peers")]
    only_impinge: bool,
    /// Builds and runs only these peers
    #[arg(long, value_delimiter = ',', value_parser = peers::names())]
    peers: Vec<String>,
    /// Keeps Impinge to these instructions. The peers still use all that the processor has
    #[arg(long)]
    isa: Option<Isa>,
    /// Prints the tables as Markdown
    #[arg(long)]
    markdown: bool,
    /// Draws the ratios in this SVG file
    #[arg(long, value_name = "FILE")]
    chart: Option<PathBuf>,
    /// A folder with model files in `levels` and `fences`. Without it, meshes are generated
    #[arg(long, env = "IMPINGE_MODELS", value_name = "FOLDER")]
    models: Option<PathBuf>,
    /// Where the compiled peers are kept
    #[arg(long, env = "IMPINGE_PEER_CACHE", value_name = "FOLDER")]
    #[arg(default_value = concat!(env!("CARGO_MANIFEST_DIR"), "/target/peers"), hide_default_value = true)]
    peer_cache: PathBuf,
    /// A folder with Embree 4's `include` and `lib`, if it is not installed for the whole system
    #[arg(long, env = "IMPINGE_EMBREE", value_name = "FOLDER")]
    embree: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Isa {
    Baseline,
    Avx2,
    Avx512,
}

fn main() -> Result<ExitCode> {
    // SAFETY: no other thread runs yet. With this, a closed pipe ends the run quietly.
    unsafe { libc::signal(libc::SIGPIPE, libc::SIG_DFL) };
    let options = Options::parse();
    ensure!(options.list || !cfg!(debug_assertions), "only a release build can be timed: use `cargo run --release`");
    rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global()?;
    match options.isa {
        Some(Isa::Baseline) => InstructionSet::Baseline.select()?,
        Some(Isa::Avx2) => InstructionSet::Avx2.select()?,
        Some(Isa::Avx512) => InstructionSet::Avx512.select()?,
        None => {}
    }

    let models = scenes::models::find(&options)?;
    let peers = peers::open(&options)?;
    if !options.list {
        report::print_header(&options, &peers);
    }
    let mut bench = Bench { options: &options, peers: &peers, outcomes: Vec::new() };
    rows::run(&mut bench, &models);
    if options.list {
        return Ok(ExitCode::SUCCESS);
    }

    ensure!(!bench.outcomes.is_empty(), "no row has such a name: see --list");
    report::print_summary(&options, &bench.outcomes);
    if let Some(file) = &options.chart {
        std::fs::write(file, report::chart(&bench.outcomes))?;
    }
    Ok(if bench.outcomes.iter().all(|row| row.faults.is_empty()) { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
