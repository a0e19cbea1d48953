//! What an ELF file says about its target and its functions.

use std::collections::BTreeSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::ops::Range;

use object::elf::{EM_AMDGPU, FileHeader64};
use object::read::elf::{ElfFile64, ElfSection64, FileHeader};
use object::{
    LittleEndian, Object, ObjectKind, ObjectSection, ObjectSymbol, RelocationTarget, SectionIndex,
    SectionKind, SymbolKind,
};
use rustc_hash::FxHashMap;

use super::kernel::{self, Kernel};
use crate::diagnostic::Diagnostic;
use crate::toolchain::program::failure;

pub type Elf<'a> = ElfFile64<'a, LittleEndian>;

/// `EF_AMDGPU_MACH` (AMDGPUUsage, "AMDGPU EF_AMDGPU_MACH Values").
#[rustfmt::skip]
const MACHINES: [(u32, &str); 40] = [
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

impl Symbol {
    /// Where it is in the file.
    pub fn bytes(&self) -> Range<usize> {
        self.offset..self.offset + (self.addresses.end - self.addresses.start) as usize
    }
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
    /// Each loaded section's name, and a hash of what it holds besides functions and register counts. They
    /// let two objects be compared.
    pub digests: Vec<(String, u64)>,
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
    let mut contents =
        Contents { chip: chip(&elf)?, sections: Vec::new(), symbols: Vec::new(), digests: Vec::new() };
    let mut kernels = kernel::all(&elf, bytes);
    let mut by_section: FxHashMap<_, Vec<_>> = FxHashMap::default();
    for symbol in elf.symbols().chain(elf.dynamic_symbols()) {
        let named = Named {
            address: symbol.address(),
            name: symbol.name().unwrap_or_default(),
            size: symbol.size(),
            is_function: symbol.kind() == SymbolKind::Text,
            is_global: symbol.is_global(),
        };
        by_section.entry(symbol.section_index()).or_default().push(named);
    }
    let mut pins = Pins::new(&elf);
    for section in elf.sections().filter(|section| section.kind() == SectionKind::Text) {
        let size = section.data().map_err(damaged)?.len() as u64;
        let Some((offset, _)) = section.file_range().filter(|_| size > 0) else { continue };
        let end = section.address().checked_add(size).filter(|end| end >> 48 == 0);
        let addresses = section.address()..end.ok_or_else(|| damaged("a section lies beyond all memory"))?;
        let mut names = by_section.remove(&Some(section.index())).unwrap_or_default();
        names.retain(|named| addresses.contains(&named.address) && !named.name.is_empty());
        let globals = names.iter().filter(|named| named.is_global);
        pins.reached
            .extend(globals.map(|named| (pins.space(section.index()), named.address)).collect::<Vec<_>>());
        names.retain(|named| named.is_function || kernels.contains_key(named.name));
        names.sort_by_key(|named| (named.address, !kernels.contains_key(named.name), named.name));
        names.dedup_by_key(|named| (named.address, named.name));

        let groups: Vec<&[Named]> = names.chunk_by(|a, b| a.address == b.address).collect();
        let mut claimed = 0;
        for (at, group) in groups.iter().enumerate() {
            let Named { address: start, name, size, .. } = group[0];
            let next = groups.get(at + 1).map_or(addresses.end, |next| next[0].address);
            let end = if size == 0 { next } else { start.saturating_add(size) };
            let fixed = match () {
                () if group[1..].iter().any(|alias| kernels.contains_key(alias.name)) => {
                    Some("two kernels share its code")
                }
                () if claimed > start || end > next => Some("it overlaps another function"),
                () => pins.reason(section.index(), start..end),
            };
            claimed = end.max(claimed);
            contents.symbols.push(Symbol {
                name: name.to_owned(),
                section: contents.sections.len(),
                addresses: start..end.min(next),
                offset: (offset + start - addresses.start) as usize,
                is_sized: size > 0,
                kernel: kernels.remove(name),
                fixed: fixed.map(str::to_owned),
            });
        }
        contents.sections.push(Section { name: section.name().map_err(damaged)?.to_owned(), addresses });
    }
    contents.digests = digests(&elf, bytes, &contents.symbols);
    Ok(contents)
}

/// An entry of a symbol table.
#[derive(Clone, Copy)]
struct Named<'a> {
    address: u64,
    name: &'a str,
    size: u64,
    is_function: bool,
    is_global: bool,
}

fn digests(elf: &Elf, bytes: &[u8], symbols: &[Symbol]) -> Vec<(String, u64)> {
    let mut rest = bytes.to_vec();
    for symbol in symbols {
        rest[symbol.bytes()].fill(0);
        if let Some(kernel) = &symbol.kernel {
            kernel.erase_counts(&mut rest);
        }
    }
    let counts = |section: &ElfSection64<LittleEndian>| {
        section.address() != 0 || !is_debug(section.name().unwrap_or_default())
    };
    let digest = |section: ElfSection64<LittleEndian>| {
        let (offset, size) = section.file_range()?;
        let data = rest.get(offset as usize..)?.get(..size as usize)?;
        Some((section.name().ok()?.to_owned(), BuildHasherDefault::<DefaultHasher>::default().hash_one(data)))
    };
    elf.sections().filter(counts).filter_map(digest).collect()
}

fn is_debug(section: &str) -> bool {
    section.starts_with(".debug") || matches!(section, ".eh_frame" | ".comment")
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

/// The places that the linker or the loader knows of. Debug data does not count.
struct Pins {
    is_linked: bool,
    /// Where relocations write, and where they and symbols lead: each an address space and an address.
    relocated: BTreeSet<(usize, u64)>,
    reached: BTreeSet<(usize, u64)>,
}

impl Pins {
    fn new(elf: &Elf) -> Pins {
        let is_linked = elf.kind() != ObjectKind::Relocatable;
        let mut pins = Pins { is_linked, relocated: BTreeSet::new(), reached: BTreeSet::new() };
        for section in elf.sections().filter(|section| !section.name().is_ok_and(is_debug)) {
            for (offset, relocation) in section.relocations() {
                pins.relocated.insert((pins.space(section.index()), offset));
                if let RelocationTarget::Symbol(index) = relocation.target()
                    && let Ok(symbol) = elf.symbol_by_index(index)
                    && let Some(section) = symbol.section_index()
                {
                    // After a function's own name, the addend only makes up for the place of the relocation.
                    let addend = if symbol.kind() == SymbolKind::Text { 0 } else { relocation.addend() };
                    pins.reached.insert((pins.space(section), symbol.address().wrapping_add_signed(addend)));
                }
            }
        }
        for (address, relocation) in elf.dynamic_relocations().into_iter().flatten() {
            pins.relocated.insert((0, address));
            if relocation.target() == RelocationTarget::Absolute {
                pins.reached.insert((0, relocation.addend().cast_unsigned()));
            }
        }
        pins
    }

    /// Until it is linked, each section counts its addresses from zero.
    fn space(&self, section: SectionIndex) -> usize {
        if self.is_linked { 0 } else { section.0 }
    }

    fn reason(&self, section: SectionIndex, code: Range<u64>) -> Option<&'static str> {
        let space = self.space(section);
        let any =
            |places: &BTreeSet<_>, from| places.range((space, from)..(space, code.end)).next().is_some();
        match () {
            () if any(&self.relocated, code.start) => Some("it has relocations; link the object first"),
            () => any(&self.reached, code.start + 1).then_some("a symbol or a relocation points into it"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::isa::Target;
    use crate::toolchain::Toolchain;
    use crate::toolchain::assembler::Machine;
    use crate::toolchain::program::run;

    #[test]
    fn every_target_is_known_by_its_elf_flags() {
        for name in Target::names().chain(["gfx900:xnack-"]) {
            let wave = Target::parse(name, None).unwrap().wave;
            let machine = Machine { triple: Machine::HSA, chip: name.into(), wave, names_halves: false };
            let mut command = machine.assembler(&Toolchain::default(), "this test").unwrap();
            let object = run(command.arg("--filetype=obj"), b"s_endpgm", super::super::ALLOWANCE).unwrap();
            assert_eq!(read(&object.output).unwrap().chip, name);
        }
    }
}
