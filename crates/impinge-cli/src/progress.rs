//! Progress on standard error. It shows only on a terminal, and clears itself when dropped.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

const TICK: Duration = Duration::from_millis(100);

/// For work of unknown length. `set_message` says what is going on.
pub fn spinner() -> ProgressBar {
    start(ProgressBar::new_spinner(), "{spinner} {elapsed:>3} {wide_msg}")
}

/// For work of so many steps, counted with `inc`.
pub fn bar(steps: u64) -> ProgressBar {
    start(ProgressBar::new(steps), "{spinner} {elapsed:>3} {bar:24} {pos}/{len} {wide_msg}")
}

fn start(bar: ProgressBar, template: &str) -> ProgressBar {
    bar.set_style(ProgressStyle::with_template(template).expect("the template is valid"));
    if !bar.is_hidden() {
        bar.enable_steady_tick(TICK);
    }
    bar
}
