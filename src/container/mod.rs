//! The binary files that hold device code: code objects, offload bundles, host files and archives.
//!
//! An archive holds host files, a host file holds bundles, and a bundle holds a code object for each chip.

mod archive;
mod bundle;
mod compressed;
mod host;
pub mod object;
mod segment;
pub mod toolchain;

use std::collections::BTreeMap;
use std::ops::Range;

use ::object::ReadRef;

pub use bundle::{Bundle, Entry};

use crate::container::toolchain::failure;
use crate::diagnostic::Diagnostic;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    CodeObject,
    Bundle,
    /// A program, shared library or object file for the host.
    Host,
    Archive,
}

impl Kind {
    /// How many bytes of a file [`Kind::of`] looks at.
    pub const HEAD: usize = 24;

    pub fn of(file: &[u8]) -> Option<Kind> {
        if file.starts_with(b"\x7fELF") {
            let is_for_gpu = file.get(18..20).is_none_or(|machine| machine == object::MACHINE);
            Some(if is_for_gpu { Kind::CodeObject } else { Kind::Host })
        } else if file.starts_with(bundle::MAGIC) || file.starts_with(compressed::MAGIC) {
            Some(Kind::Bundle)
        } else if file.starts_with(&::object::archive::MAGIC)
            || file.starts_with(&::object::archive::THIN_MAGIC)
        {
            Some(Kind::Archive)
        } else {
            None
        }
    }
}

/// A bundle, or a code object that is in none.
pub struct Part {
    /// How messages name it, such as `a.o: bundle 2: `; empty if it is the only one.
    pub place: String,
    pub range: Range<usize>,
}

#[derive(Default)]
pub struct Contents {
    /// In the order of the file.
    pub parts: Vec<Part>,
    /// About device code that is in no part.
    pub notes: Vec<String>,
}

/// New bytes for the parts that start at these offsets.
pub type Replacements<'a> = BTreeMap<usize, &'a [u8]>;

pub fn contents(file: &[u8]) -> Result<Contents, Diagnostic> {
    match Kind::of(file) {
        Some(Kind::Archive) => archive::contents(file),
        _ => contents_of_member(file),
    }
}

fn contents_of_member(file: &[u8]) -> Result<Contents, Diagnostic> {
    match Kind::of(file) {
        Some(Kind::CodeObject | Kind::Bundle) => Ok(Contents {
            parts: vec![Part { place: String::new(), range: 0..file.len() }],
            notes: Vec::new(),
        }),
        Some(Kind::Host) => host::contents(file),
        Some(Kind::Archive) | None => Ok(Contents::default()),
    }
}

/// The file with parts of other sizes.
pub fn replace(file: &[u8], parts: &Replacements) -> Result<Vec<u8>, Diagnostic> {
    match (Kind::of(file), parts.get(&0)) {
        (_, Some(whole)) => Ok(whole.to_vec()),
        (Some(Kind::Archive), None) => archive::replace(file, parts),
        _ => host::replace(file, parts),
    }
}

/// Whether a file is worth reading whole. It reads only headers, and says yes to a file that is damaged.
pub fn may_hold_code<'a>(file: impl ReadRef<'a>) -> bool {
    match file.read_bytes_at(0, Kind::HEAD as u64).ok().and_then(Kind::of) {
        Some(Kind::CodeObject | Kind::Bundle) => true,
        Some(Kind::Host) => host::may_hold_code(file),
        Some(Kind::Archive) => archive::may_hold_code(file),
        None => false,
    }
}

/// `what` is such as `the bundle`.
fn damaged(what: &str, cause: impl std::fmt::Display) -> Diagnostic {
    failure(format!("{what} is damaged or cut short: {cause}"))
}

/// The message with a part's place in front.
pub fn placed(place: &str, diagnostic: Diagnostic) -> Diagnostic {
    failure(format!("{place}{}", diagnostic.message))
}

/// The bytes from `offset` on, if `size` of them lie within `limit`.
fn within(offset: u64, size: u64, limit: usize) -> Option<Range<usize>> {
    let end = offset.checked_add(size).filter(|&end| end <= limit as u64)?;
    Some(offset as usize..end as usize)
}
