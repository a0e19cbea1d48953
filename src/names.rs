//! The names of C++ functions as their authors wrote them.

use cpp_demangle::{DemangleOptions, Symbol};

/// Such as `void ns::scale<float>(float*, int)`; `None` for a name that is not mangled.
pub fn demangled(symbol: &str) -> Option<String> {
    demangle(symbol, &DemangleOptions::new())
}

/// Such as `ns::scale<float>`.
pub fn without_signature(symbol: &str) -> Option<String> {
    demangle(symbol, &DemangleOptions::new().no_params().no_return_type())
}

fn demangle(symbol: &str, options: &DemangleOptions) -> Option<String> {
    // Otherwise `f` would be read as the type `float`.
    let symbol = Symbol::new(symbol.starts_with("_Z").then_some(symbol)?).ok()?;
    let mut name = Bounded(String::new());
    symbol.structured_demangle(&mut name, options).ok()?;
    Some(name.0)
}

/// Back references let a short symbol stand for a name of any length.
struct Bounded(String);

const LONGEST_NAME: usize = 64 << 10;

impl std::fmt::Write for Bounded {
    fn write_str(&mut self, text: &str) -> std::fmt::Result {
        self.0 += text;
        if self.0.len() > LONGEST_NAME { Err(std::fmt::Error) } else { Ok(()) }
    }
}
