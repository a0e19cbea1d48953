//! What an ELF file says about its target and its functions.

use std::ops::Range;

use object::elf::{EM_AMDGPU, FileHeader64};
use object::read::elf::{ElfFile64, FileHeader};
use object::{
    LittleEndian, Object, ObjectSection, ObjectSymbol, RelocationTarget, SectionIndex, SectionKind,
    SymbolKind,
};
use rustc_hash::FxHashMap;

use super::kernel::{self, Kernel};
use crate::diagnostic::Diagnostic;
use crate::toolchain::program::failure;

pub type Elf<'a> = ElfFile64<'a, LittleEndian>;

/// `EF_AMDGPU_MACH` (AMDGPUUsage, "AMDGPU EF_AMDGPU_MACH Values").
#[rustfmt::skip]
pub const MACHINES: [(u32, &str); 40] = [
    (0x2a, "gfx803"), (0x2c, "gfx900"), (0x2d, "gfx902"), (0x2e, "gfx904"), (0x2f, "gfx906"),
    (0x30, "gfx908"), (0x31, "gfx909"), (0x32, "gfx90c"), (0x33, "gfx1010"), (0x34, "gfx1011"),
    (0x35, "gfx1012"), (0x36, "gfx1030"), (0x37, "gfx1031"), (0x38, "gfx1032"), (0x39, "gfx1033"),
    (0x3d, "gfx1035"), (0x3e, "gfx1034"), (0x3f, "gfx90a"), (0x41, "gfx1100"), (0x42, "gfx1013"),
    (0x43, "gfx1150"), (0x44, "gfx1103"), (0x45, "gfx1036"), (0x46, "gfx1101"), (0x47, "gfx1102"),
    (0x48, "gfx1200"), (0x49, "gfx1250"), (0x4a, "gfx1151"), (0x4c, "gfx942"), (0x4e, "gfx1201"),
    (0x4f, "gfx950"), (0x51, "gfx9-generic"), (0x52, "gfx10-1-generic"), (0x53, "gfx10-3-generic"),
    (0x54, "gfx11-generic"), (0x55, "gfx1152"), (0x58, "gfx1153"), (0x59, "gfx12-generic"),
    (0x5a, "gfx1251"), (0x5f, "gfx9-4-generic"),
];
const XNACK_MASK: u32 = 0x300;
const XNACK_OFF: u32 = 0x200;

/// A function, where the file has it.
pub struct Symbol {
    pub name: String,
    /// Its section's place among those with code.
    pub section: usize,
    pub addresses: Range<u64>,
    /// Where its bytes start in the file.
    pub offset: usize,
    /// The file gives its size; otherwise it reaches to the next function.
    pub is_sized: bool,
    pub kernel: Option<Kernel>,
    /// Why its bytes must stay.
    pub fixed: Option<String>,
}

pub struct Section {
    pub name: String,
    pub addresses: Range<u64>,
}

pub struct Contents {
    pub chip: String,
    pub sections: Vec<Section>,
    /// In order of section and address.
    pub symbols: Vec<Symbol>,
}

pub fn damaged(error: impl std::fmt::Display) -> Diagnostic {
    failure(format!("the code object is damaged or cut short: {error}"))
}

pub fn read(bytes: &[u8]) -> Result<Contents, Diagnostic> {
    let header = FileHeader64::<LittleEndian>::parse(bytes);
    if header.is_ok_and(|header| header.e_machine(LittleEndian) != EM_AMDGPU) || bytes.get(4) == Some(&1) {
        return Err(failure(
            "this ELF file is not for an AMD GPU; take the code object out of a host program first",
        ));
    }
    let elf = Elf::parse(bytes).map_err(damaged)?;
    let mut contents = Contents { chip: chip(&elf)?, sections: Vec::new(), symbols: Vec::new() };
    let mut kernels = kernel::all(&elf, bytes);
    let mut by_section: FxHashMap<SectionIndex, Vec<_>> = FxHashMap::default();
    for symbol in elf.symbols().chain(elf.dynamic_symbols()) {
        by_section.entry(symbol.section_index().unwrap_or(SectionIndex(0))).or_default().push(symbol);
    }
    let mut reached = reached_places(&elf);
    for section in elf.sections().filter(|section| section.kind() == SectionKind::Text) {
        let size = section.data().map_err(damaged)?.len() as u64;
        let Some((offset, _)) = section.file_range().filter(|_| size > 0) else { continue };
        let end = section.address().checked_add(size).filter(|end| end >> 48 == 0);
        let addresses = section.address()..end.ok_or_else(|| damaged("a section lies beyond all memory"))?;
        let mut symbols = by_section.remove(&section.index()).unwrap_or_default();
        symbols.retain(|symbol| {
            addresses.contains(&symbol.address()) && symbol.name().is_ok_and(|name| !name.is_empty())
        });
        let mut reached = reached
            .remove(&Some(section.index()))
            .unwrap_or_default()
            .into_iter()
            .chain(reached.get(&None).into_iter().flatten().copied())
            .collect::<Vec<_>>();
        reached.extend(symbols.iter().filter(|symbol| symbol.is_global()).map(ObjectSymbol::address));
        reached.sort_unstable();
        let mut relocated: Vec<u64> = section.relocations().map(|(offset, _)| offset).collect();
        relocated.extend(elf.dynamic_relocations().into_iter().flatten().map(|(address, _)| address));
        relocated.sort_unstable();

        let name_of = |symbol: &object::read::elf::ElfSymbol64<LittleEndian>| {
            symbol.name().unwrap_or_default().to_owned()
        };
        symbols.retain(|symbol| symbol.kind() == SymbolKind::Text || kernels.contains_key(&name_of(symbol)));
        symbols.sort_by_cached_key(|symbol| {
            (symbol.address(), !kernels.contains_key(&name_of(symbol)), name_of(symbol))
        });
        symbols.dedup_by_key(|symbol| (symbol.address(), name_of(symbol)));
        let groups: Vec<_> = symbols.chunk_by(|a, b| a.address() == b.address()).collect();
        for (at, group) in groups.iter().enumerate() {
            let (start, size) = (group[0].address(), group[0].size());
            let next = groups.get(at + 1).map_or(addresses.end, |next| next[0].address());
            let end = if size == 0 { next } else { start.saturating_add(size).min(next) };
            let any_in = |places: &[u64], from| {
                places.get(places.partition_point(|&place| place < from)).is_some_and(|&place| place < end)
            };
            let previous = at.checked_sub(1).map(|at| &groups[at][0]);
            let fixed = match () {
                () if group.iter().skip(1).any(|alias| kernels.contains_key(&name_of(alias))) => {
                    Some("two kernels share its code")
                }
                () if start.saturating_add(size) > next
                    || previous.is_some_and(|previous| {
                        previous.address().saturating_add(previous.size()) > start
                    }) =>
                {
                    Some("it overlaps another function")
                }
                () if any_in(&relocated, start) => Some("it has relocations; link the object first"),
                () if any_in(&reached, start + 1) => Some("a symbol or a relocation points into it"),
                () => None,
            };
            let name = name_of(&group[0]);
            contents.symbols.push(Symbol {
                section: contents.sections.len(),
                addresses: start..end,
                offset: (offset + start - addresses.start) as usize,
                is_sized: size > 0,
                kernel: kernels.remove(&name),
                fixed: fixed.map(str::to_owned),
                name,
            });
        }
        contents.sections.push(Section { name: section.name().map_err(damaged)?.to_owned(), addresses });
    }
    Ok(contents)
}

fn chip(elf: &Elf) -> Result<String, Diagnostic> {
    let header = elf.elf_header();
    let flags: u32 = header.e_flags(LittleEndian).0;
    let (_, name) = MACHINES.iter().find(|(number, _)| *number == flags & 0xff).ok_or_else(|| {
        let known = crate::isa::Target::names().collect::<Vec<_>>().join(", ");
        failure(format!("unknown target (ELF machine {:#x}); the known ones are {known}", flags & 0xff))
    })?;
    // Before code object version 4, that bit was about ECC.
    let is_xnack_off = header.e_ident().abi_version >= 2 && flags & XNACK_MASK == XNACK_OFF;
    Ok(format!("{name}{}", if is_xnack_off { ":xnack-" } else { "" }))
}

/// The addresses that relocations lead to, by section; those of a loaded file under `None`. Debug data does
/// not count.
fn reached_places(elf: &Elf) -> FxHashMap<Option<SectionIndex>, Vec<u64>> {
    let mut places: FxHashMap<_, Vec<u64>> = FxHashMap::default();
    let is_debug = |name: &str| name.starts_with(".debug") || name == ".eh_frame";
    for section in elf.sections().filter(|section| !section.name().is_ok_and(is_debug)) {
        for (_, relocation) in section.relocations() {
            if let RelocationTarget::Symbol(index) = relocation.target()
                && let Ok(symbol) = elf.symbol_by_index(index)
            {
                // After a function's own name, the addend only makes up for the place of the relocation.
                let addend = if symbol.kind() == SymbolKind::Text { 0 } else { relocation.addend() };
                let place = symbol.address().wrapping_add_signed(addend);
                places
                    .entry(Some(symbol.section_index().unwrap_or(SectionIndex(0))))
                    .or_default()
                    .push(place);
            }
        }
    }
    let loaded = elf.dynamic_relocations().into_iter().flatten();
    let relative = loaded.filter(|(_, relocation)| relocation.target() == RelocationTarget::Absolute);
    places
        .entry(None)
        .or_default()
        .extend(relative.map(|(_, relocation)| relocation.addend().cast_unsigned()));
    places
}
