//! The bundles in a host's program, shared library or object file.
//!
//! They lie one after another in `.hip_fatbin`. For each, `.hipFatBinSegment` has a wrapper that points to
//! it, which a constructor hands to `__hipRegisterFatBinary`. ROCm's tools read the section instead.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use object::elf::{self, FileHeader64, Rela64, SectionHeader64, Sym64};
use object::read::elf::{FileHeader, SectionHeader};
use object::{LittleEndian as LE, Pod, ReadRef, pod};

use super::{Contents, Part, Replacements, bundle, damaged, placed, segment, within};
use crate::container::toolchain::failure;
use crate::diagnostic::Diagnostic;

const BUNDLES: &[u8] = b".hip_fatbin";
const WRAPPERS: &[u8] = b".hipFatBinSegment";
/// How the sections start that hold device code for a later link, in the old driver and in the new.
const UNLINKED: [&[u8]; 2] = [b"__CLANG_OFFLOAD_BUNDLE__hip", b".llvm.offloading"];
/// Clang aligns a bundle to this.
pub const BUNDLE_ALIGNMENT: u64 = 4096;

/// A copy of a file's headers, so that the file can be changed beside it.
pub struct Headers {
    pub file: FileHeader64<LE>,
    pub sections: Vec<Section>,
}

pub struct Section {
    pub name: Vec<u8>,
    pub header: SectionHeader64<LE>,
    /// Where its contents are in the file.
    pub range: Range<usize>,
}

pub fn faulty(cause: impl std::fmt::Display) -> Diagnostic {
    damaged("the ELF file", cause)
}

/// The records that lie at `range`.
pub fn records<'a, T: Pod>(file: &'a mut [u8], range: &Range<usize>) -> Result<&'a mut [T], Diagnostic> {
    let table = file.get_mut(range.clone()).and_then(|bytes| pod::slice_from_all_bytes_mut(bytes).ok());
    table.ok_or_else(|| faulty("one of its tables is incomplete"))
}

/// HIP runs only on 64-bit little-endian hosts.
fn is_for_hip_host(head: &[u8]) -> bool {
    head.get(4..6) == Some(&[2, 1])
}

impl Headers {
    fn read<'a>(file: impl ReadRef<'a>) -> Result<Headers, Diagnostic> {
        let header = FileHeader64::<LE>::parse(file).map_err(faulty)?;
        let table = header.sections(LE, file).map_err(faulty)?;
        let length = file.len().unwrap_or_default() as usize;
        let mut sections = Vec::new();
        for section in table.iter() {
            let (offset, size) = section.file_range(LE).unwrap_or_default();
            let range =
                within(offset, size, length).ok_or_else(|| faulty("a section lies beyond its end"))?;
            let name = table.section_name(LE, section).unwrap_or_default();
            sections.push(Section { name: name[..name.len().min(64)].to_vec(), header: *section, range });
        }
        Ok(Headers { file: *header, sections })
    }

    fn is_linked(&self) -> bool {
        self.file.e_type(LE) != elf::ET_REL
    }

    pub fn of_type(&self, kinds: &[elf::SectionType]) -> impl Iterator<Item = &Section> {
        self.sections.iter().filter(|section| kinds.contains(&section.header.sh_type(LE)))
    }

    /// The section's header in `file`.
    pub fn header_in<'a>(
        &self,
        file: &'a mut [u8],
        index: usize,
    ) -> Result<&'a mut SectionHeader64<LE>, Diagnostic> {
        let size = size_of::<SectionHeader64<LE>>();
        let start = self.file.e_shoff(LE) as usize + index * size;
        Ok(&mut records(file, &(start..start + size))?[0])
    }
}

impl Section {
    fn is_unlinked_code(&self) -> bool {
        UNLINKED.iter().any(|start| self.name.starts_with(start))
    }

    pub fn address(&self) -> u64 {
        self.header.sh_addr(LE)
    }
}

pub fn may_hold_code<'a>(file: impl ReadRef<'a>) -> bool {
    let has_code = |headers: Headers| {
        headers.sections.iter().any(|section| section.name == BUNDLES || section.is_unlinked_code())
    };
    file.read_bytes_at(0, 6).is_ok_and(is_for_hip_host) && Headers::read(file).map_or(true, has_code)
}

pub fn contents(file: &[u8]) -> Result<Contents, Diagnostic> {
    let mut contents = Contents::default();
    if !is_for_hip_host(file) {
        return Ok(contents);
    }
    let headers = Headers::read(file)?;
    let mut ranges = Vec::new();
    for section in headers.sections.iter().filter(|section| section.name == BUNDLES) {
        ranges.extend(bundles(file, section)?);
    }
    ranges.sort_by_key(|range| range.start);
    if ranges.windows(2).any(|pair| pair[0].end > pair[1].start)
        || ranges.first().is_some_and(|first| first.start == 0)
    {
        return Err(faulty("its sections overlap"));
    }
    let is_alone = ranges.len() == 1;
    for (number, range) in (1..).zip(ranges) {
        let place = if is_alone { String::new() } else { format!("bundle {number}: ") };
        contents.parts.push(Part { place, range });
    }
    if headers.sections.iter().any(Section::is_unlinked_code) {
        contents
            .notes
            .push("device code that is not linked yet stays as it is: optimize the linked file".into());
    }
    Ok(contents)
}

/// Where the bundles of a section are in the file.
fn bundles(file: &[u8], section: &Section) -> Result<Vec<Range<usize>>, Diagnostic> {
    let (mut ranges, mut at) = (Vec::new(), section.range.start);
    while let Some(padding) = file[at..section.range.end].iter().position(|&byte| byte != 0) {
        let start = at + padding;
        let place = |error| placed(&format!("bundle {}: ", ranges.len() + 1), error);
        at = start + bundle::size(&file[start..section.range.end]).map_err(place)?;
        ranges.push(start..at);
    }
    Ok(ranges)
}

pub fn replace(file: &[u8], parts: &Replacements) -> Result<Vec<u8>, Diagnostic> {
    let mut out = file.to_vec();
    for (index, section) in Headers::read(file)?.sections.iter().enumerate() {
        if section.name != BUNDLES || parts.range(section.range.clone()).next().is_none() {
            continue;
        }
        // Tools expect each bundle at the first aligned place after the one before.
        let alignment = section.header.sh_addralign(LE).clamp(1, BUNDLE_ALIGNMENT) as usize;
        let (mut packed, mut moves) = (Vec::new(), BTreeMap::new());
        for range in bundles(file, section)? {
            packed.resize(packed.len().next_multiple_of(alignment), 0);
            let bytes = parts.get(&range.start).copied().unwrap_or(&file[range.clone()]);
            let offset = (range.start - section.range.start) as u64;
            moves.insert(offset, packed.len() as u64..(packed.len() + bytes.len()) as u64);
            packed.extend(bytes);
        }
        refill(&mut out, index, &packed, &moves)?;
    }
    Ok(out)
}

/// Gives a section new contents. `moves` has the new place of the bundle at each old offset.
fn refill(
    file: &mut Vec<u8>,
    index: usize,
    contents: &[u8],
    moves: &BTreeMap<u64, Range<u64>>,
) -> Result<(), Diagnostic> {
    let headers = Headers::read(&file[..])?;
    let section = &headers.sections[index];
    file[section.range.clone()].fill(0);
    let (offset, address) = if contents.len() <= section.range.len() {
        (section.range.start, section.address())
    } else if headers.is_linked() {
        segment::add(file, &headers, contents.len())?
    } else {
        let offset = file.len().next_multiple_of(BUNDLE_ALIGNMENT as usize);
        file.resize(offset + contents.len(), 0);
        (offset, section.address())
    };
    file[offset..][..contents.len()].copy_from_slice(contents);
    let header = headers.header_in(file, index)?;
    header.sh_offset.set(LE, offset as u64);
    header.sh_addr.set(LE, address);
    header.sh_size.set(LE, contents.len() as u64);

    let rebased = |(old, new): (&u64, &Range<u64>)| {
        (section.address().wrapping_add(*old), address.wrapping_add(new.start)..address.wrapping_add(new.end))
    };
    let moves = moves.iter().map(rebased).collect();
    let headers = Headers::read(&file[..])?;
    let mut pointers = Pointers { headers: &headers, index, moves: &moves, followed: BTreeSet::new() };
    pointers.follow(file)?;
    // Else the program would register whatever now lies at the old place.
    let is_lost = |(old, new): (&u64, &Range<u64>)| *old != new.start && !pointers.followed.contains(old);
    if headers.sections.iter().any(|section| section.name == WRAPPERS) && moves.iter().any(is_lost) {
        return Err(failure("a bundle must move, but wavesat cannot find the pointer to it"));
    }
    Ok(())
}

/// Whatever leads to the bundles of one section.
struct Pointers<'a> {
    headers: &'a Headers,
    index: usize,
    /// The new addresses of the bundle at each old one.
    moves: &'a BTreeMap<u64, Range<u64>>,
    /// The old addresses that some wrapper led to.
    followed: BTreeSet<u64>,
}

impl Pointers<'_> {
    fn follow(&mut self, file: &mut [u8]) -> Result<(), Diagnostic> {
        // Relocations come first, since they need the old values of symbols.
        for section in self.headers.of_type(&[elf::SHT_RELA]) {
            self.follow_relocations(file, section)?;
        }
        for section in self.headers.of_type(&[elf::SHT_SYMTAB, elf::SHT_DYNSYM]) {
            for symbol in records::<Sym64<LE>>(file, &section.range)? {
                if let Some(new) = self.moves.get(&symbol.st_value.get(LE)).filter(|_| self.holds(symbol)) {
                    symbol.st_value.set(LE, new.start);
                    if symbol.st_size.get(LE) > 0 {
                        symbol.st_size.set(LE, new.end.wrapping_sub(new.start));
                    }
                }
            }
        }
        // Without position independence, or with packed relocations, the address is in the wrapper itself.
        let wrappers = self.headers.sections.iter().filter(|section| section.name == WRAPPERS);
        for section in wrappers.filter(|_| self.headers.is_linked()) {
            for field in file[section.range.clone()].as_chunks_mut().0 {
                let old = u64::from_le_bytes(*field);
                if let Some(new) = self.moves.get(&old) {
                    *field = new.start.to_le_bytes();
                    self.followed.insert(old);
                }
            }
        }
        Ok(())
    }

    fn holds(&self, symbol: &Sym64<LE>) -> bool {
        usize::from(symbol.st_shndx.get(LE).0) == self.index
    }

    fn follow_relocations(&mut self, file: &mut [u8], section: &Section) -> Result<(), Diagnostic> {
        let table = self.headers.sections.get(section.header.sh_link(LE) as usize);
        let symbols: &[Sym64<LE>] = records(file, &table.map_or(0..0, |table| table.range.clone()))?;
        let ours = (0..).zip(symbols).filter(|(_, symbol)| self.holds(symbol));
        let mut bases: BTreeMap<u32, u64> = ours.map(|(at, symbol)| (at, symbol.st_value.get(LE))).collect();
        if self.headers.is_linked() {
            // A relative relocation has no symbol.
            bases.insert(0, 0);
        }
        for relocation in records::<Rela64<LE>>(file, &section.range)? {
            let Some(&base) = bases.get(&relocation.r_sym(LE, false)) else { continue };
            let old = base.wrapping_add_signed(relocation.r_addend.get(LE));
            if let Some(new) = self.moves.get(&old) {
                let base = self.moves.get(&base).map_or(base, |moved| moved.start);
                relocation.r_addend.set(LE, new.start.wrapping_sub(base).cast_signed());
                self.followed.insert(old);
            }
        }
        Ok(())
    }
}
