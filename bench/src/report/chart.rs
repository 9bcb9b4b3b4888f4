//! The ratios as an SVG picture: a line for each target, a dot for each row, on a logarithmic scale.

use super::{Outcome, summaries};

const LINE: usize = 28;

fn x(ratio: f64) -> f64 {
    (450.0 + 70.0 * ratio.clamp(0.125, 32.0).log2()).round()
}

pub fn chart(outcomes: &[Outcome]) -> String {
    let lines: Vec<_> = summaries(outcomes).filter(|summary| summary.target.group.has_peers()).collect();
    let bottom = 50 + LINE * lines.len();
    let mut parts = vec![
        format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 880 {}" font-family="sans-serif" font-size="14">"#, bottom + 36),
        r#"<rect width="100%" height="100%" fill="white"/>"#.into(),
        r#"<text x="16" y="26" font-weight="bold">Impinge's speed over the fastest peer's: a dot for each row, a bar at their geometric mean</text>"#.into(),
    ];
    for ratio in (-3..=5).map(|power| 2f64.powi(power)) {
        let (x, colour) = (x(ratio), if ratio == 1.0 { "#555" } else { "#ddd" });
        parts.push(format!(r#"<path d="M{x} 44V{bottom}" stroke="{colour}"/>"#));
        parts.push(format!(r#"<text x="{x}" y="{}" text-anchor="middle">{ratio}×</text>"#, bottom + 20));
    }
    for (line, summary) in lines.iter().enumerate() {
        let y = 62 + LINE * line;
        parts.push(format!(r#"<text x="16" y="{}">{}</text>"#, y + 5, summary.target.label));
        for &(_, ratio) in &summary.rows {
            let colour = if ratio < 1.0 { "#d55e00" } else { "#0072b2" };
            parts.push(format!(r#"<circle cx="{}" cy="{y}" r="4" fill="{colour}" opacity="0.45"/>"#, x(ratio)));
        }
        parts.push(format!(r#"<path d="M{} {}v20" stroke="black" stroke-width="3"/>"#, x(summary.mean), y - 10));
        parts.push(format!(
            r#"<text x="864" y="{}" text-anchor="end" font-weight="bold">{:.1}×</text>"#,
            y + 5,
            summary.mean
        ));
    }
    parts.join("\n") + "\n</svg>\n"
}
