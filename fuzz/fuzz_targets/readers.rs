//! Gives each input to the readers of assembly, rules, costs, code objects, bundles, host files and archives.
//! Put a few small binary files into `fuzz/corpus` to start from. From the root of the repository:
//!
//! ```text
//! cargo install cargo-fuzz
//! mkdir -p fuzz/corpus
//! cargo fuzz run --sanitizer none readers fuzz/corpus tests/cases rewrites costs
//! ```
#![no_main]

#[path = "../../tests/fuzz/readers.rs"]
mod readers;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    readers::binary(bytes);
    let text = String::from_utf8_lossy(bytes);
    readers::assembly(&text);
    readers::rules(&text);
    readers::cost(&text);
});
