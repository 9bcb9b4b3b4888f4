//! A model can make us read only files in its own folder tree.

use std::assert_matches;
use std::fs;
use std::path::PathBuf;

use impinge_import::{Cause, Options, load, load_bytes, load_bytes_with};
use serde_json::json;
use tempfile::TempDir;

use crate::samples::{gltf_buffer, gltf_with};

/// A folder "models", with good buffers inside it and beside it.
struct Project(TempDir);

impl Project {
    fn new() -> Self {
        let project = Self(TempDir::new().unwrap());
        for file in ["models/버퍼 폴더/data.bin", "models-old/data.bin", "data.bin"].map(|file| project.path(file))
        {
            fs::create_dir_all(file.parent().unwrap()).unwrap();
            fs::write(file, gltf_buffer()).unwrap();
        }
        project
    }

    fn path(&self, file: &str) -> PathBuf {
        self.0.path().join(file)
    }

    /// Why a model with this link is refused, if it is.
    fn refusal(&self, uri: &str, options: &Options) -> Option<String> {
        let model = self.path("models/울타리.GLTF");
        fs::write(&model, linking_to(uri)).unwrap();
        load(model, options).err().map(|error| error.to_string())
    }

    #[track_caller]
    fn assert_refused(&self, uri: &str, cause: &str) {
        let message = self.refusal(uri, &Options::default()).unwrap();
        assert!(message.contains("울타리.GLTF: ") && message.contains(cause), "{message}");
    }
}

fn linking_to(uri: &str) -> String {
    gltf_with(|gltf| gltf["buffers"][0]["uri"] = json!(uri))
}

#[test]
fn links_inside_the_folder_are_read_however_they_are_spelled() {
    let project = Project::new();
    let encoded = "%EB%B2%84%ED%8D%BC%20%ED%8F%B4%EB%8D%94/data.bin";
    for uri in ["버퍼 폴더/data.bin", ".\\버퍼 폴더\\data.bin", "../models/버퍼 폴더/data.bin", encoded] {
        assert_eq!(project.refusal(uri, &Options::default()), None);
    }
}

#[test]
fn links_out_of_the_folder_need_leave() {
    let project = Project::new();
    let absolute = project.path("data.bin");
    for uri in
        ["../data.bin", "..\\data.bin", "%2e%2E%2fdata.bin", "../models-old/data.bin", absolute.to_str().unwrap()]
    {
        project.assert_refused(uri, "outside the model's folder");
        assert_eq!(project.refusal(uri, &Options::default().allowing_folder(project.path(""))), None);
    }
}

#[cfg(unix)]
#[test]
fn symbolic_links_do_not_lead_out() {
    let project = Project::new();
    std::os::unix::fs::symlink("../data.bin", project.path("models/file.bin")).unwrap();
    std::os::unix::fs::symlink("..", project.path("models/folder")).unwrap();
    project.assert_refused("file.bin", "outside the model's folder");
    project.assert_refused("folder/data.bin", "outside the model's folder");
}

#[test]
fn a_buffer_that_is_not_all_there_is_named() {
    let project = Project::new();
    fs::write(project.path("models/short.bin"), &gltf_buffer()[..50]).unwrap();
    fs::write(project.path("models/pointer.bin"), "version https://git-lfs.github.com/spec/v1\n").unwrap();
    project.assert_refused("missing.bin", "linked file \"missing.bin\": cannot be read");
    project.assert_refused("short.bin", "linked file \"short.bin\": the file is cut off");
    project.assert_refused("pointer.bin", "linked file \"pointer.bin\": is a Git LFS pointer");
    project.assert_refused("버퍼 폴더", "not a regular file");
}

/// The mock is the only reader here, so nothing could be fetched even if the guard failed.
#[test]
fn urls_and_network_paths_never_reach_a_reader() {
    for uri in
        ["https://mock.invalid/a.bin", "file:a.bin", "//mock.invalid/a", "\\\\mock.invalid\\a", "%2F%2Fmock.invalid"]
    {
        let model = load_bytes_with("a.gltf", linking_to(uri).as_bytes(), &Options::default(), |_| Ok(gltf_buffer()));
        assert_matches!(model.unwrap_err().cause(), Cause::Linked { cause, .. } if matches!(**cause, Cause::Remote));
    }
}

#[test]
fn bytes_alone_open_no_file() {
    let project = Project::new();
    let model = load_bytes(project.path("a.gltf"), linking_to("data.bin").as_bytes(), &Options::default());
    assert_matches!(model.unwrap_err().cause(), Cause::Linked { .. });
}
