//! Adds a read-only segment at the end of a linked file.
//!
//! That takes one more program header. Loaders and `strip` expect their table to stay where it is, so the
//! sections in its way move to the new segment too. Linkers put only the loader's own tables there, which
//! no code points to.

use std::ops::Range;

use object::elf::{self, Dyn64, FileHeader64, ProgramHeader64, Sym64};
use object::read::elf::{FileHeader, ProgramHeader, SectionHeader};
use object::{LittleEndian as LE, pod};

use super::host::{BUNDLE_ALIGNMENT, Headers, Section, faulty, records};
use super::within;
use crate::container::toolchain::failure;
use crate::diagnostic::Diagnostic;

type Segment = ProgramHeader64<LE>;

/// No linker aligns segments to more.
const LARGEST_PAGE: u64 = 2 << 20;
/// The kinds of section that can move, each with the entries of `.dynamic` that may point to one.
const MOVABLE: [(elf::SectionType, &[elf::DynamicTag]); 9] = [
    (elf::SHT_NOTE, &[]),
    (elf::SHT_HASH, &[elf::DT_HASH]),
    (elf::SHT_GNU_HASH, &[elf::DT_GNU_HASH]),
    (elf::SHT_DYNSYM, &[elf::DT_SYMTAB]),
    (elf::SHT_STRTAB, &[elf::DT_STRTAB]),
    (elf::SHT_GNU_VERSYM, &[elf::DT_VERSYM]),
    (elf::SHT_GNU_VERNEED, &[elf::DT_VERNEED]),
    (elf::SHT_GNU_VERDEF, &[elf::DT_VERDEF]),
    (elf::SHT_RELA, &[elf::DT_RELA, elf::DT_JMPREL]),
];

fn no_room(why: &str) -> Diagnostic {
    failure(format!("the new bundles are larger, and there is no room for another segment: {why}"))
}

fn in_file(segment: &Segment) -> Range<usize> {
    let start = segment.p_offset(LE) as usize;
    start..start.saturating_add(segment.p_filesz(LE) as usize)
}

fn overlap(a: &Range<usize>, b: &Range<usize>) -> bool {
    a.start.max(b.start) < a.end.min(b.end)
}

/// Makes room for `size` bytes, and gives their offset and address.
pub fn add(file: &mut Vec<u8>, headers: &Headers, size: usize) -> Result<(usize, u64), Diagnostic> {
    let mut segments = headers.file.program_headers(LE, &file[..]).map_err(faulty)?.to_vec();
    let is_load = |segment: &Segment| segment.p_type(LE) == elf::PT_LOAD;
    let last = segments.iter().rposition(is_load).ok_or_else(|| faulty("it loads nothing"))?;
    let table_bytes = ((segments.len() + 1) * size_of::<Segment>()) as u64;
    let table = within(headers.file.e_phoff(LE), table_bytes, file.len());
    let table = table.ok_or_else(|| no_room("the program headers end the file"))?;
    let home = segments.iter().filter(|segment| is_load(segment)).find(|segment| {
        let mapped = in_file(segment);
        mapped.start <= table.start && table.end <= mapped.end
    });
    let home = *home.ok_or_else(|| no_room("the program headers end their segment"))?;
    let displaced = displaced(&table, headers, &segments)?;
    if displaced.end > in_file(&home).end.min(file.len()) {
        return Err(no_room("what follows the program headers leaves their segment"));
    }

    let loads = || segments.iter().filter(|segment| is_load(segment));
    let page = loads().map(|segment| segment.p_align(LE)).fold(BUNDLE_ALIGNMENT, u64::max);
    let end =
        loads().map(|segment| segment.p_vaddr(LE).saturating_add(segment.p_memsz(LE))).fold(0, u64::max);
    if page > LARGEST_PAGE || !page.is_power_of_two() || end >> 56 != 0 {
        return Err(faulty("its segments have impossible sizes"));
    }
    let (start, address) = (file.len().next_multiple_of(page as usize), end.next_multiple_of(page));
    // At the same place in a page, each section is as aligned as it was.
    let copy = start + if displaced.is_empty() { 0 } else { displaced.start % BUNDLE_ALIGNMENT as usize };
    let room = (copy + displaced.len()).next_multiple_of(BUNDLE_ALIGNMENT as usize);
    let address_of = |offset: usize| address + (offset - start) as u64;

    for (index, section) in headers.sections.iter().enumerate() {
        if overlap(&section.range, &displaced) {
            let offset = copy + (section.range.start - displaced.start);
            move_section(file, headers, index, offset, address_of(offset))?;
        }
    }
    file.resize(room + size, 0);
    file.copy_within(displaced.clone(), copy);
    file[displaced.clone()].fill(0);
    for segment in segments.iter_mut().filter(|segment| !is_load(segment)) {
        let old = in_file(segment);
        if segment.p_type(LE) == elf::PT_PHDR {
            place(segment, old.start, segment.p_vaddr(LE), table.len());
        } else if overlap(&old, &displaced) {
            let offset = copy + (old.start - displaced.start);
            place(segment, offset, address_of(offset), old.len());
        }
    }
    // A segment must start with a section, or `strip` shifts it.
    let first = if displaced.is_empty() { room } else { copy };
    let mut added = home;
    place(&mut added, first, address_of(first), room + size - first);
    added.p_flags.set(LE, elf::PF_R);
    added.p_align.set(LE, page);
    segments.insert(last + 1, added);
    file[table].copy_from_slice(pod::bytes_of_slice(&segments));
    records::<FileHeader64<LE>>(file, &(0..size_of::<FileHeader64<LE>>()))?[0]
        .e_phnum
        .set(LE, segments.len() as u16);
    Ok((room, address_of(room)))
}

/// The bytes that must make way for `table`: whole sections, and whole segments such as the notes.
fn displaced(
    table: &Range<usize>,
    headers: &Headers,
    segments: &[Segment],
) -> Result<Range<usize>, Diagnostic> {
    let is_whole = |segment: &&Segment| ![elf::PT_LOAD, elf::PT_PHDR].contains(&segment.p_type(LE));
    let sections = headers.sections.iter().map(|section| section.range.clone());
    let mut units: Vec<Range<usize>> =
        sections.chain(segments.iter().filter(is_whole).map(in_file)).collect();
    units.sort_by_key(|unit| unit.start);
    let mut displaced: Option<Range<usize>> = None;
    for unit in units {
        if overlap(&unit, table) || displaced.as_ref().is_some_and(|so_far| overlap(&unit, so_far)) {
            let so_far = displaced.get_or_insert(unit.clone());
            so_far.end = so_far.end.max(unit.end);
        }
    }
    let displaced = displaced.unwrap_or(table.end..table.end);
    let is_movable = |section: &Section| {
        section.name == b".interp" || MOVABLE.iter().any(|(kind, _)| *kind == section.header.sh_type(LE))
    };
    match headers.sections.iter().find(|section| overlap(&section.range, &displaced) && !is_movable(section))
    {
        Some(fixed) => Err(no_room(&format!("`{}` cannot move", String::from_utf8_lossy(&fixed.name)))),
        None if displaced.start < table.end - size_of::<Segment>() => {
            Err(faulty("its headers overlap its contents"))
        }
        None => Ok(displaced),
    }
}

fn place(segment: &mut Segment, offset: usize, address: u64, size: usize) {
    segment.p_offset.set(LE, offset as u64);
    segment.p_vaddr.set(LE, address);
    segment.p_paddr.set(LE, address);
    segment.p_filesz.set(LE, size as u64);
    segment.p_memsz.set(LE, size as u64);
}

/// Points a section's header, its symbols and `.dynamic` to its new place.
fn move_section(
    file: &mut [u8],
    headers: &Headers,
    index: usize,
    offset: usize,
    address: u64,
) -> Result<(), Diagnostic> {
    let section = &headers.sections[index];
    let header = headers.header_in(file, index)?;
    header.sh_offset.set(LE, offset as u64);
    header.sh_addr.set(LE, address);
    let tags =
        MOVABLE.iter().filter(|(kind, _)| *kind == section.header.sh_type(LE)).flat_map(|(_, tags)| *tags);
    for dynamic in headers.of_type(&[elf::SHT_DYNAMIC]) {
        for entry in records::<Dyn64<LE>>(file, &dynamic.range)? {
            if tags.clone().any(|&tag| tag == entry.d_tag.get(LE)) && entry.d_val.get(LE) == section.address()
            {
                entry.d_val.set(LE, address);
            }
        }
    }
    for table in headers.of_type(&[elf::SHT_SYMTAB, elf::SHT_DYNSYM]) {
        for symbol in records::<Sym64<LE>>(file, &table.range)? {
            if usize::from(symbol.st_shndx.get(LE).0) == index {
                symbol
                    .st_value
                    .set(LE, symbol.st_value.get(LE).wrapping_sub(section.address()).wrapping_add(address));
            }
        }
    }
    Ok(())
}
