//! Running the command in a folder of its own.

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

use crate::samples::asset;

pub const BINARY: &str = env!("CARGO_BIN_EXE_impinge");

/// A working folder that starts with fence.fbx, fence.glb and fence.obj.
pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        let folder = Self(TempDir::new().unwrap());
        for name in ["fence.fbx", "fence.glb", "fence.obj"] {
            fs::copy(asset(name), folder.path(name)).unwrap();
        }
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn file_count(&self) -> usize {
        fs::read_dir(self.0.path()).unwrap().count()
    }

    /// The command, with `line` split at spaces.
    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(BINARY);
        command.args(line.split(' ')).current_dir(self.0.path()).env("RUST_BACKTRACE", "1");
        command
    }

    /// Runs the command after a shell's `setup`, such as a `ulimit`.
    #[cfg(target_os = "linux")]
    pub fn run_after(&self, setup: &str, line: &str) -> Output {
        let script = format!("{setup}; exec \"$0\" {line}");
        Command::new("sh").args(["-c", &script, BINARY]).current_dir(self.0.path()).output().unwrap()
    }

    /// What a run that must succeed prints.
    #[track_caller]
    pub fn run(&self, line: &str) -> String {
        stdout_of(self.command(line).output().unwrap())
    }

    /// `inspect --json`, with these arguments.
    #[track_caller]
    pub fn inspect(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.run(&format!("inspect --json {arguments}"))).unwrap()
    }

    #[track_caller]
    pub fn assert_fails(&self, line: &str, words: &[&str]) {
        assert_failed(&self.command(line).output().unwrap(), words);
    }
}

#[track_caller]
pub fn stdout_of(output: Output) -> String {
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

/// Asserts status 2, and one line of error that holds all of `words`.
#[track_caller]
pub fn assert_failed(output: &Output, words: &[&str]) {
    let message = String::from_utf8_lossy(&output.stderr);
    assert_eq!((output.status.code(), message.lines().count()), (Some(2), 1), "{message}");
    assert!(message.starts_with("error: ") && words.iter().all(|word| message.contains(word)), "{message}");
}
