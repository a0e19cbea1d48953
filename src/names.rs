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

/// Profilers may list a kernel by its descriptor.
pub fn without_descriptor_suffix(name: &str) -> &str {
    let name = name.trim();
    [" [clone .kd]", " (.kd)", ".kd"].into_iter().find_map(|suffix| name.strip_suffix(suffix)).unwrap_or(name)
}

/// Equal for a symbol and for what a profiler shows of it. Demanglers differ in their blanks.
pub fn comparable(name: &str) -> String {
    let name = without_descriptor_suffix(name);
    demangled(name).as_deref().unwrap_or(name).split_whitespace().collect()
}

fn demangle(symbol: &str, options: &DemangleOptions) -> Option<String> {
    // Otherwise `f` would be read as the type `float`.
    let symbol = Symbol::new(symbol.starts_with("_Z").then_some(symbol)?).ok()?;
    let mut name = Bounded(String::new());
    symbol.structured_demangle(&mut name, options).ok()?;
    Some(as_llvm_spells_it(name.0))
}

/// ROCm's tools demangle with LLVM, and people copy names from them.
fn as_llvm_spells_it(mut name: String) -> String {
    let is_digit = |letter: char| letter.is_ascii_digit() || letter == '-';
    let literals = [
        ("unsigned int", "u"),
        ("long", "l"),
        ("unsigned long", "ul"),
        ("long long", "ll"),
        ("unsigned long long", "ull"),
    ];
    for (cast, suffix) in literals {
        name = respelled(&name, &format!("({cast})"), is_digit, |digits| format!("{digits}{suffix}"));
    }
    name = respelled(
        &name,
        "__vector(",
        |letter| is_digit(letter) || letter == ')',
        |size| size.split_once(')').map_or(size.to_owned(), |(size, rest)| format!("vector[{size}]{rest}")),
    );
    // cpp_demangle puts the star of `typename T::type*` behind the `T`.
    respelled(
        &name,
        "*::",
        |letter| letter.is_alphanumeric() || "_:".contains(letter),
        |member| format!("::{member}*"),
    )
}

/// Replaces each `start` and the word behind it, if there is one.
fn respelled(
    name: &str,
    start: &str,
    is_word: impl Fn(char) -> bool,
    new: impl Fn(&str) -> String,
) -> String {
    let mut parts = name.split(start);
    let mut text = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let (word, rest) = part.split_at(part.find(|letter| !is_word(letter)).unwrap_or(part.len()));
        text += &if word.is_empty() { start.to_owned() } else { new(word) };
        text += rest;
    }
    text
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_reads_as_llvm_cxxfilt_prints_it() {
        let names = [
            (
                "_Z1kILj16ELm7ELin3ELxn5ELs2EEvPDv4_f",
                "void k<16u, 7ul, -3, -5ll, (short)2>(float vector[4]*)",
            ),
            ("_Z1kI1SIfEEvPNT_4typeE", "void k<S<float>>(S<float>::type*)"),
            ("_Z1kPFvjEj.kd", "k(void (*)(unsigned int), unsigned int) [clone .kd]"),
        ];
        for (symbol, name) in names {
            assert_eq!(comparable(symbol), comparable(name));
        }
    }
}
