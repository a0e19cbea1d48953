//! Static libraries.

use std::collections::BTreeMap;
use std::ops::Range;

use object::read::archive::{ArchiveFile, ArchiveKind};
use object::{ReadRef, archive};

use super::{Contents, Part, Replacements, contents_of_member, damaged, placed, within};
use crate::container::toolchain::failure;
use crate::diagnostic::Diagnostic;

const HEADER_BYTES: usize = size_of::<archive::Header>();
/// Where a header gives its member's size, in decimal.
const SIZE_FIELD: Range<usize> = 48..58;

struct Member {
    name: String,
    range: Range<usize>,
}

fn members(file: &[u8]) -> Result<(ArchiveKind, Vec<Member>), Diagnostic> {
    let faulty = |error: object::Error| damaged("the archive", error);
    let archive = ArchiveFile::parse(file).map_err(faulty)?;
    if archive.is_thin() {
        return Err(failure("this thin archive only names its members: give wavesat the members themselves"));
    }
    let mut members = Vec::new();
    for member in archive.members() {
        let member = member.map_err(faulty)?;
        let name = String::from_utf8_lossy(member.name()).into_owned();
        let (offset, size) = member.file_range();
        let range = within(offset, size, file.len());
        let range = range.ok_or_else(|| damaged("the archive", format!("`{name}` claims {size} bytes")))?;
        members.push(Member { name, range });
    }
    Ok((archive.kind(), members))
}

pub fn contents(file: &[u8]) -> Result<Contents, Diagnostic> {
    let mut all = Contents::default();
    for Member { name, range } in members(file)?.1 {
        let (start, place) = (range.start, format!("{name}: "));
        let Contents { parts, notes } =
            contents_of_member(&file[range]).map_err(|error| placed(&place, error))?;
        all.parts.extend(parts.into_iter().map(|part| Part {
            place: format!("{place}{}", part.place),
            range: start + part.range.start..start + part.range.end,
        }));
        all.notes.extend(notes.iter().map(|note| format!("{place}{note}")));
    }
    Ok(all)
}

pub fn may_hold_code<'a>(file: impl ReadRef<'a>) -> bool {
    let Ok(archive) = ArchiveFile::parse(file) else { return true };
    let holds_code = |member: &[u8]| {
        contents_of_member(member).map_or(true, |found| !found.parts.is_empty() || !found.notes.is_empty())
    };
    archive.members().any(|member| member.and_then(|member| member.data(file)).map_or(true, holds_code))
}

/// Everything else stays as it is, but the index of symbols follows the members that move.
pub fn replace(file: &[u8], parts: &Replacements) -> Result<Vec<u8>, Diagnostic> {
    let (kind, members) = members(file)?;
    if !matches!(kind, ArchiveKind::Gnu | ArchiveKind::Gnu64 | ArchiveKind::Unknown) {
        return Err(failure("a member must grow, which wavesat can do only in an archive of GNU's format"));
    }
    let (mut out, mut copied) = (Vec::with_capacity(file.len()), 0);
    let mut moved = BTreeMap::new();
    for Member { name, range } in members {
        let header = range.start - HEADER_BYTES;
        out.extend(&file[copied..range.start]);
        moved.insert(header as u64, (out.len() - HEADER_BYTES) as u64);
        let own: Replacements =
            parts.range(range.clone()).map(|(at, &new)| (at - range.start, new)).collect();
        if own.is_empty() {
            copied = range.start;
            continue;
        }
        let new = super::replace(&file[range.clone()], &own)
            .map_err(|error| placed(&format!("{name}: "), error))?;
        let header = out.len() - HEADER_BYTES;
        let size = format!("{:<1$}", new.len(), SIZE_FIELD.len());
        out[header..][SIZE_FIELD].copy_from_slice(&size.as_bytes()[..SIZE_FIELD.len()]);
        out.extend(&new);
        out.resize(out.len().next_multiple_of(2), b'\n');
        copied = range.end.next_multiple_of(2).min(file.len());
    }
    out.extend(&file[copied..]);
    update_index(&mut out, &moved)
        .ok_or_else(|| damaged("the archive", "its index does not fit its members"))?;
    Ok(out)
}

/// The index is the first member: a count, then that many offsets of headers, all big-endian.
fn update_index(file: &mut [u8], moved: &BTreeMap<u64, u64>) -> Option<()> {
    let (header, index) = file[archive::MAGIC.len()..].split_at_mut_checked(HEADER_BYTES)?;
    let width = match header[..16].trim_ascii_end() {
        b"/" => 4,
        b"/SYM64/" => 8,
        _ => return Some(()),
    };
    let number = |field: &[u8]| field.iter().fold(0, |value, &byte| value << 8 | u64::from(byte));
    let mut fields = index.chunks_exact_mut(width);
    for _ in 0..number(fields.next()?) {
        let field = fields.next()?;
        let offset = moved.get(&number(field))?.to_be_bytes();
        let (beyond, fitting) = offset.split_at(8 - width);
        field.copy_from_slice((number(beyond) == 0).then_some(fitting)?);
    }
    Some(())
}
