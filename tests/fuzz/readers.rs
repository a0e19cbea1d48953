//! What must hold for any input, for the fuzz target and its short seeded run. Each function says whether
//! its reader accepted it.

use std::sync::LazyLock;

use wavesat::{CostTable, Diagnostic, OptimizedFile, Optimizer};

/// A refusal has a cause, which is not a caught panic, and points into the text.
fn assert_clear(message: &Diagnostic, text: &str) {
    assert!(!message.message.is_empty() && !message.message.contains("internal error"), "{message}");
    assert!(message.line as usize <= text.split(['\n', '\r']).count(), "past the end: {message}");
}

fn is_accepted<T>(result: Result<T, Diagnostic>, text: &str) -> bool {
    result.inspect_err(|refusal| assert_clear(refusal, text)).is_ok()
}

/// Optimizes the text for the first of a few targets that it names, and reads the result back.
pub fn assembly(text: &str) -> bool {
    const CHIPS: [&str; 6] = ["gfx1100", "gfx1200", "gfx1250", "gfx1010", "gfx1030", "gfx900"];
    static OPTIMIZERS: LazyLock<[Optimizer; 6]> =
        LazyLock::new(|| CHIPS.map(|chip| Optimizer::builder().mcpu(chip).expect("it is known").build()));
    let optimizer = &OPTIMIZERS[CHIPS.iter().position(|chip| text.contains(chip)).unwrap_or(0)];
    let result = optimizer.optimize(text).inspect(|optimized| {
        optimized.warnings().iter().for_each(|warning| assert_clear(warning, text));
        if let Err(refusal) = optimizer.optimize(optimized.text()) {
            panic!("the output is refused: {refusal}\n{}", optimized.text());
        }
    });
    is_accepted(result, text)
}

pub fn rules(text: &str) -> bool {
    is_accepted(Optimizer::builder().rules("fuzz.rules", text), text)
}

pub fn cost(text: &str) -> bool {
    is_accepted(CostTable::from_toml(text), text)
}

/// Optimizes a code object, bundle, host file or archive, and checks the result.
pub fn binary(file: &[u8]) -> bool {
    static OPTIMIZER: LazyLock<Optimizer> = LazyLock::new(Optimizer::default);
    let is_binary = [&b"\x7fELF"[..], b"__CLANG_OFFLOAD_BUNDLE__", b"CCOB", b"!<arch>"]
        .iter()
        .any(|magic| file.starts_with(magic));
    let check = |result: &OptimizedFile| {
        if result.bytes() != file {
            let comparison = OPTIMIZER.check(file, result.bytes()).expect("the output can be read");
            assert!(comparison.is_equivalent(), "{:?}", comparison.findings());
        }
    };
    is_binary && is_accepted(OPTIMIZER.optimize_bytes(file).inspect(check), &String::from_utf8_lossy(file))
}
