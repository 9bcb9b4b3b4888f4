//! Each C or C++ peer's sources and settings: what its makers ship games with, for this machine's processor.

use std::path::{Path, PathBuf};

use walkdir::WalkDir;

#[derive(Default)]
pub struct Recipe {
    /// Our side, under `peers/`.
    pub adapter: &'static str,
    /// Each entry becomes one object. The files of an entry are optimised together.
    pub units: Vec<Vec<PathBuf>>,
    pub includes: Vec<PathBuf>,
    pub flags: Vec<&'static str>,
    pub link_flags: Vec<String>,
}

pub fn physx(package: &Path) -> Recipe {
    let root = package.join("physx/physx");
    let source = root.join("source");
    let unused = ["windows", "device", "gpu/", "pvd/", "physxvehicle", "physxmetadata", "physxextensions", "fastxml"];
    let needed = ["ExtDefaultCpuDispatcher", "ExtCpuWorkerThread", "ExtTriangleMeshExt", "ExtRigidBodyExt"];
    let files = used(&source, &unused, &needed);
    let folders = walk(&source).filter(|path| path.is_dir() && !path.ends_with("windows"));
    Recipe {
        adapter: "physx",
        units: files.into_iter().map(|file| vec![file]).collect(),
        includes: [root.join("include"), package.join("physx/pxshared/include")].into_iter().chain(folders).collect(),
        flags: vec![
            "-DPX_PHYSX_STATIC_LIB",
            "-DDISABLE_CUDA_PHYSX",
            "-DPX_SUPPORT_PVD=0",
            "-fno-strict-aliasing",
            "-fno-exceptions",
            "-fno-rtti",
            "-ffp-contract=off",
        ],
        ..Recipe::default()
    }
}

/// Jolt's Distribution configuration: no profiler, debug renderer or assertions.
pub fn jolt(package: &Path) -> Recipe {
    let root = package.join("vendor/JoltPhysics");
    let folders = ["Compute/", "Hair/", "ObjectStream/", "Ragdoll/", "Renderer/", "Shaders/", "Skeleton/", "Vehicle/"];
    let unused = [&folders[..], &["Constraints/", "RegisterTypes", "PhysicsScene"]].concat();
    let needed = ["ConstraintManager", "Constraints/Constraint.", "SerializableObject"];
    Recipe {
        adapter: "jolt",
        units: used(&root.join("Jolt"), &unused, &needed).chunks(24).map(<[_]>::to_vec).collect(),
        includes: vec![root],
        flags: vec!["-fno-exceptions", "-fno-rtti", "-ffp-contract=fast"],
        ..Recipe::default()
    }
}

pub fn box2d(package: &Path) -> Recipe {
    let mut recipe = box_recipe(&package.join("third-party/box2d"));
    #[cfg(target_arch = "x86_64")]
    recipe.flags.extend(is_x86_feature_detected!("avx2").then_some("-DBOX2D_AVX2"));
    recipe
}

pub fn box3d(package: &Path) -> Recipe {
    box_recipe(&package.join("third-party/box3d"))
}

fn box_recipe(root: &Path) -> Recipe {
    Recipe {
        adapter: "box",
        units: sources(&root.join("src"), "c").map(|file| vec![file]).collect(),
        includes: vec![root.join("include"), root.join("src")],
        flags: vec!["-ffp-contract=off"],
        ..Recipe::default()
    }
}

/// Embree comes compiled, and picks its instructions as it starts.
pub fn embree(folder: &Path) -> Recipe {
    let lib = folder.join("lib").display().to_string();
    Recipe {
        adapter: "embree",
        includes: vec![folder.join("include")],
        link_flags: vec![format!("-L{lib}"), format!("-Wl,-rpath,{lib}"), "-lembree4".into()],
        ..Recipe::default()
    }
}

pub fn walk(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    WalkDir::new(folder).sort_by_file_name().into_iter().flatten().map(walkdir::DirEntry::into_path)
}

fn sources(folder: &Path, extension: &str) -> impl Iterator<Item = PathBuf> {
    walk(folder).filter(move |path| path.extension().is_some_and(|found| found == extension))
}

/// The C++ files whose paths hold nothing of `unused`, or something of `exceptions`.
fn used(folder: &Path, unused: &[&str], exceptions: &[&str]) -> Vec<PathBuf> {
    let is_used = |file: &PathBuf| {
        let name = file.strip_prefix(folder).unwrap_or(file).to_string_lossy();
        exceptions.iter().any(|part| name.contains(part)) || !unused.iter().any(|part| name.contains(part))
    };
    sources(folder, "cpp").filter(is_used).collect()
}
