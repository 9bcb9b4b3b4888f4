//! Compiles a peer into a shared library. Libraries and objects are named by a hash of what they are made from
//! and by, so nothing is compiled twice, and checkouts can share a cache.

use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;
use std::{env, thread};

use anyhow::{Context, Result, ensure};

use super::recipes::{self, Recipe};
use crate::Options;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const FLAGS: [&str; 7] = ["-O3", "-march=native", "-DNDEBUG", "-fPIC", "-ffunction-sections", "-w", "-c"];
/// Embree may bring a newer C++ library than the system's, so no other peer loads one.
const LINK_FLAGS: [&str; 3] = ["-shared", "-static-libstdc++", "-Wl,--gc-sections,-z,defs"];

/// The library's file, or `None` for Embree where it is not installed.
pub fn library(name: &str, options: &Options) -> Result<Option<PathBuf>> {
    let embree = options.embree.as_deref().unwrap_or(Path::new("/usr"));
    if name == "embree" && options.embree.is_none() && !embree.join("include/embree4").exists() {
        return Ok(None);
    }
    let cache = &std::path::absolute(&options.peer_cache)?;
    let texts: Vec<_> = sources(name).flat_map(|source| recipes::walk(&source)).flat_map(fs::read).collect();
    let compiler = run(Command::new(if name == "rust" { "rustc" } else { "clang" }).arg("--version"))?;
    let tools = (&compiler, FLAGS, LINK_FLAGS, (name == "embree").then_some(embree));
    let file = cache.join(format!("{name}-{}.so", hash((texts, tools))));
    if file.exists() {
        return Ok(Some(file));
    }

    fs::create_dir_all(cache)?;
    let lock = File::create(cache.join("lock"))?;
    lock.lock()?;
    eprintln!("Compiling {name} into {}, once.", cache.display());
    let from = |recipe| native(name, &recipe, &compiler, cache);
    let built = match name {
        "rust" => rust(cache),
        "physx" => from(recipes::physx(&package("physx-sys")?)),
        "jolt" => from(recipes::jolt(&package("oxijolt-sys")?)),
        "box2d" => from(recipes::box2d(&package("boxdd-sys")?)),
        "box3d" => from(recipes::box3d(&package("boxddd-sys")?)),
        _ => from(recipes::embree(embree)),
    }?;
    fs::rename(built, &file)?;
    Ok(Some(file))
}

/// Our files and folders that a library is made from. The Rust peers' manifest pins every peer's version.
fn sources(name: &str) -> impl Iterator<Item = PathBuf> {
    let adapter = format!("peers/{}", if name.starts_with("box") { "box" } else { name });
    let shared: &[&str] = if name == "rust" {
        &["interface", "Cargo.lock"]
    } else {
        &["peers/peer.h", "peers/rust/Cargo.toml", "src/peers/recipes.rs"]
    };
    shared.iter().map(PathBuf::from).chain([adapter.into()]).map(|source| Path::new(ROOT).join(source))
}

fn rust(cache: &Path) -> Result<PathBuf> {
    let target = cache.join("cargo");
    // Cargo goes by the times of files, so it could take another checkout's build for this one's.
    for command in ["clean", "build"] {
        let mut cargo = cargo(&[command, "--profile=peers", "-p=impinge-bench-peers", "-p=impinge-bench-interface"]);
        run(cargo.arg("--target-dir").arg(&target).env("RUSTFLAGS", "-Ctarget-cpu=native"))?;
    }
    let built = cache.join("unfinished.so");
    fs::copy(target.join("peers").join(libloading::library_filename("impinge_bench_peers")), &built)?;
    Ok(built)
}

fn native(name: &str, recipe: &Recipe, compiler: &[u8], cache: &Path) -> Result<PathBuf> {
    // A peer's paths hold its version, so equal text, flags and compiler give an equal object.
    let mut objects = Vec::new();
    let mut missing = Vec::new();
    for files in &recipe.units {
        let text: String = files.iter().map(|file| format!("#include \"{}\"\n", file.display())).collect();
        let object = cache.join(format!("{name}-{}.o", hash((&text, &recipe.flags, compiler))));
        if !object.exists() {
            let source = object.with_extension(files[0].extension().unwrap_or_default());
            fs::write(&source, text)?;
            missing.push((source, object.clone()));
        }
        objects.push(object);
    }
    objects.push(cache.join("adapter.o"));
    missing.push((Path::new(ROOT).join("peers").join(recipe.adapter).join("main.cpp"), cache.join("adapter.o")));

    let missing = Mutex::new(missing);
    let next = || missing.lock().ok()?.pop();
    let work = || std::iter::from_fn(next).try_for_each(|(source, object)| compile(recipe, &source, &object));
    thread::scope(|scope| {
        let workers: Vec<_> = (0..thread::available_parallelism()?.get()).map(|_| scope.spawn(work)).collect();
        workers.into_iter().try_for_each(|worker| worker.join().expect("a worker does not panic"))
    })?;

    // With all else hidden, a peer's calls to itself are as direct as in a static build.
    let (exports, built) = (cache.join("exports"), cache.join("unfinished.so"));
    fs::write(&exports, "{ global: peer_*; local: *; };")?;
    let mut link = Command::new("clang++");
    link.args(LINK_FLAGS).arg(format!("-Wl,--version-script={}", exports.display()));
    run(link.args(objects).args(&recipe.link_flags).arg("-o").arg(&built))?;
    Ok(built)
}

fn compile(recipe: &Recipe, source: &Path, object: &Path) -> Result<()> {
    let is_c = source.extension().is_some_and(|extension| extension == "c");
    let unfinished = object.with_extension("part");
    let mut clang = Command::new(if is_c { "clang" } else { "clang++" });
    clang.arg(if is_c { "-std=gnu17" } else { "-std=c++17" }).args(FLAGS).args(&recipe.flags);
    clang.args(recipe.includes.iter().map(|folder| format!("-I{}", folder.display())));
    run(clang.arg(source).arg("-o").arg(&unfinished))?;
    Ok(fs::rename(unfinished, object)?)
}

/// Where cargo has unpacked a package, after fetching it if need be.
fn package(name: &str) -> Result<PathBuf> {
    let metadata: serde_json::Value = serde_json::from_slice(&run(&mut cargo(&["metadata", "--format-version=1"]))?)?;
    let mut packages = metadata["packages"].as_array().into_iter().flatten();
    let manifest = packages.find(|package| package["name"] == name).and_then(|found| found["manifest_path"].as_str());
    Ok(manifest.and_then(|file| Path::new(file).parent()).with_context(|| format!("cargo lacks {name}"))?.into())
}

fn cargo(arguments: &[&str]) -> Command {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.current_dir(ROOT).args(arguments);
    cargo
}

fn run(command: &mut Command) -> Result<Vec<u8>> {
    let program = command.get_program().display().to_string();
    let output = command.output().with_context(|| format!("the peers need {program}"))?;
    ensure!(output.status.success(), "{program} failed:\n{}", String::from_utf8_lossy(&output.stderr));
    Ok(output.stdout)
}

fn hash(value: impl Hash) -> String {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    format!("{:016x}", hasher.finish())
}
