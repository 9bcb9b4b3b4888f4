//! Prints the hash of the scripted games, on one line for each instruction set.

#[path = "../../crates/impinge/tests/all/trust/script/mod.rs"]
#[allow(unused_imports, reason = "the tests use more of it")]
mod script;

/// WebAssembly has nowhere to print, so its host calls this.
#[unsafe(no_mangle)]
extern "C" fn golden_hash() -> u64 {
    script::golden_hash()
}

fn main() {
    for instructions in impinge::InstructionSet::available() {
        instructions.select().unwrap();
        println!("{:016x} {instructions}", golden_hash());
    }
}
