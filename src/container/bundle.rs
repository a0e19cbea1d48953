//! Offload bundles (clang's "Clang Offload Bundler", section "Bundled Binary File Layout").

use std::borrow::Cow;
use std::ops::Range;

use object::{Bytes, LittleEndian, U64};

use super::compressed::{self, Compression};
use super::{Kind, damaged, within};
use crate::diagnostic::Diagnostic;

pub const MAGIC: &[u8] = b"__CLANG_OFFLOAD_BUNDLE__";
/// Real bundles have one entry for each chip, and IDs of some 50 bytes.
const MOST_ENTRIES: u64 = 4096;

pub struct Entry {
    /// Such as `hipv4-amdgcn-amd-amdhsa--gfx90a:xnack-`; empty for a code object that stands alone.
    pub id: String,
    pub range: Range<usize>,
}

impl Entry {
    /// Such as `gfx90a:xnack-`, or the whole ID if it names no chip.
    pub fn target(&self) -> &str {
        self.id.find("-gfx").map_or(&self.id, |at| &self.id[at + 1..])
    }
}

/// A part of a file, opened. A code object that stands alone counts as a bundle of itself.
pub struct Bundle<'a> {
    /// Without compression.
    pub bytes: Cow<'a, [u8]>,
    pub entries: Vec<Entry>,
    compression: Option<Compression>,
}

impl<'a> Bundle<'a> {
    pub fn open(part: &'a [u8]) -> Result<Bundle<'a>, Diagnostic> {
        if Kind::of(part) == Some(Kind::CodeObject) {
            let entries = vec![Entry { id: String::new(), range: 0..part.len() }];
            return Ok(Bundle { bytes: part.into(), entries, compression: None });
        }
        let (bytes, compression, end) = if part.starts_with(compressed::MAGIC) {
            let (bytes, compression) = compressed::unpack(part)?;
            (Cow::Owned(bytes), Some(compression), compressed::size(part)?)
        } else {
            (Cow::Borrowed(part), None, size(part)?)
        };
        if part[end..].iter().any(|&byte| byte != 0) {
            return Err(damaged("the bundle", format!("other data follows its {end} bytes")));
        }
        Ok(Bundle { entries: table(&bytes)?.0, bytes, compression })
    }

    /// The part with new bytes, each of the old size, for the entries at these places in `entries`.
    pub fn with(self, objects: Vec<(usize, Vec<u8>)>) -> Result<Vec<u8>, Diagnostic> {
        let mut bytes = self.bytes.into_owned();
        for (at, object) in objects {
            bytes[self.entries[at].range.clone()].copy_from_slice(&object);
        }
        match self.compression {
            Some(compression) => compressed::pack(&bytes, compression),
            None => Ok(bytes),
        }
    }
}

/// The size of the bundle, plain or compressed, that `bytes` start with.
pub fn size(bytes: &[u8]) -> Result<usize, Diagnostic> {
    if bytes.starts_with(compressed::MAGIC) { compressed::size(bytes) } else { Ok(table(bytes)?.1) }
}

/// The entries of a plain bundle, and where the last of them ends.
fn table(bundle: &[u8]) -> Result<(Vec<Entry>, usize), Diagnostic> {
    let faulty = |cause: String| damaged("the bundle", cause);
    let cut = |()| faulty("its table of entries is incomplete".into());
    let mut rest =
        Bytes(bundle.strip_prefix(MAGIC).ok_or_else(|| faulty("it does not start as one".into()))?);
    let number = |rest: &mut Bytes| rest.read::<U64<LittleEndian>>().map(|read| read.get(LittleEndian));
    let count = number(&mut rest).map_err(cut)?;
    if count > MOST_ENTRIES {
        return Err(faulty(format!("it claims {count} entries, over the limit of {MOST_ENTRIES}")));
    }
    let mut entries = Vec::new();
    for _ in 0..count {
        let (offset, size) = (number(&mut rest).map_err(cut)?, number(&mut rest).map_err(cut)?);
        let length = number(&mut rest).map_err(cut)?;
        let id = rest.read_bytes(length.try_into().unwrap_or(usize::MAX)).map_err(cut)?;
        let id: String = String::from_utf8_lossy(id.0).chars().take(200).collect();
        let Some(range) = within(offset, size, bundle.len()) else {
            return Err(faulty(format!(
                "`{id}` claims {size} bytes at {offset}, of {} in all",
                bundle.len()
            )));
        };
        entries.push(Entry { id, range });
    }
    let mut end = bundle.len() - rest.len();
    let mut in_order: Vec<&Entry> = entries.iter().collect();
    in_order.sort_by_key(|entry| entry.range.start);
    for entry in in_order.iter().filter(|entry| !entry.range.is_empty()) {
        if entry.range.start < end {
            return Err(faulty(format!("`{}` overlaps what comes before it", entry.id)));
        }
        end = entry.range.end;
    }
    // Padding leads up to an empty entry too.
    let end = in_order.last().map_or(end, |last| end.max(last.range.end));
    Ok((entries, end))
}
