//! The header and the two tables, as plain text or Markdown.

use impinge::InstructionSet;

use super::{Outcome, Summary, Unit, summaries};
use crate::Options;
use crate::peers::Peer;

/// A column's title and width. A negative width aligns it left.
type Column = (&'static str, isize);

const ROWS: [Column; 6] = [("Row", -52), ("Impinge", 9), ("99%", 9), ("Ratio", 7), ("To", -11), ("Peers", -1)];
const TARGETS: [Column; 7] =
    [("Work", -42), ("Rows", 4), ("Mean", 6), ("Target", 6), ("Lowest", 6), ("Target", 6), ("Verdict", -1)];

fn print_cells<const N: usize>(options: &Options, columns: [Column; N], cells: [&str; N]) {
    if options.markdown {
        return println!("| {} |", cells.join(" | "));
    }
    let pad = |(cell, (_, width)): (&str, Column)| match width.unsigned_abs() {
        room if width < 0 => format!("{cell:<room$}"),
        room => format!("{cell:>room$}"),
    };
    println!("{}", Vec::from_iter(cells.into_iter().zip(columns).map(pad)).join("  ").trim_end());
}

fn print_titles<const N: usize>(options: &Options, columns: [Column; N]) {
    println!();
    print_cells(options, columns, columns.map(|(title, _)| title));
    if options.markdown {
        print_cells(options, columns, columns.map(|(_, width)| if width < 0 { "---" } else { "---:" }));
    }
}

/// To three figures.
fn figure(value: f64, unit: Unit) -> String {
    let (value, unit) = match unit {
        Unit::Bytes => (value, "B"),
        Unit::Seconds if value < 1e-6 => (value * 1e9, "ns"),
        Unit::Seconds if value < 1e-3 => (value * 1e6, "us"),
        Unit::Seconds => (value * 1e3, "ms"),
    };
    format!("{value:.*} {unit}", usize::from(value < 100.0) + usize::from(value < 10.0))
}

pub fn print_header(options: &Options, peers: &[Peer]) {
    let cpu = std::fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let model = cpu.lines().find_map(|line| Some(line.strip_prefix("model name")?.split_once(": ")?.1));
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let (model, instructions) = (model.unwrap_or(std::env::consts::ARCH), InstructionSet::current());
    println!("{model}, {cores} cores. Impinge on {instructions}. Seed {}.", options.seed);
    let versions: Vec<_> = peers.iter().filter_map(|peer| Some(format!("{} {}", peer.name, peer.version()?))).collect();
    if !versions.is_empty() {
        println!("Peers: {}.", versions.join(", "));
    }
    print_titles(options, ROWS);
}

pub fn print_row(options: &Options, row: &Outcome) {
    let (ratio, rival) = row
        .target()
        .and_then(|target| Some((target, row.ratio(target)?, row.rival(target)?.0)))
        .map_or(Default::default(), |(target, ratio, rival)| {
            (format!("{ratio:.2}{}", if ratio < target.each { "!" } else { " " }), rival)
        });
    let slow = row.percentile_99.map(|slow| figure(slow, row.unit) + if row.spikes() { "!" } else { " " });
    let peers = row.rivals.iter().map(|&(name, value)| {
        let wrong = row.wrong.iter().find(|(peer, _)| *peer == name);
        let wrong = wrong.map(|(_, share)| format!(" ({:.2}% wrong)", share * 100.0)).unwrap_or_default();
        format!("{name} {}{wrong}", figure(value, row.unit))
    });
    let notes = peers.chain(row.faults.iter().map(|fault| format!("FAILED: {fault}"))).collect::<Vec<_>>().join(", ");
    print_cells(
        options,
        ROWS,
        [&row.name, &figure(row.ours, row.unit), &slow.unwrap_or_default(), &ratio, rival, &notes],
    );
}

pub fn print_summary(options: &Options, outcomes: &[Outcome]) {
    if summaries(outcomes).next().is_some() {
        print_titles(options, TARGETS);
    }
    for Summary { target, rows, mean } in summaries(outcomes) {
        let lowest = rows.iter().map(|(_, ratio)| *ratio).fold(f64::INFINITY, f64::min);
        let low = rows.iter().filter(|(_, ratio)| *ratio < target.each).count();
        let spiking = rows.iter().filter(|(row, _)| row.spikes()).count();
        let misses = [
            (mean < target.mean).then(|| "mean too low".to_owned()),
            (low > 0).then(|| format!("{low} too low")),
            (spiking > 0).then(|| format!("{spiking} with slow frames")),
        ];
        let misses: Vec<_> = misses.into_iter().flatten().collect();
        let verdict = if misses.is_empty() { "met".into() } else { misses.join(", ") };
        let each = if target.each > 0.0 { target.each.to_string() } else { String::new() };
        let (count, mean, lowest) = (rows.len().to_string(), format!("{mean:.2}"), format!("{lowest:.2}"));
        print_cells(
            options,
            TARGETS,
            [target.label, &count, &mean, &target.mean.to_string(), &lowest, &each, &verdict],
        );
    }
    let failed: Vec<_> = outcomes.iter().filter(|row| !row.faults.is_empty()).map(|row| row.name.as_str()).collect();
    if !failed.is_empty() {
        println!("\nAnswers differ in: {}.", failed.join(", "));
    }
}
