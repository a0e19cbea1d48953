//! What an ELF file says about its target and its functions.

use std::collections::BTreeSet;
use std::ops::Range;

use object::elf::{EM_AMDGPU, FileHeader64, Sym64};
use object::read::elf::{ElfFile64, FileHeader};
use object::{
    LittleEndian, Object, ObjectKind, ObjectSection, ObjectSymbol, RelocationTarget, SectionIndex,
    SectionKind, SymbolKind,
};
use rustc_hash::FxHashMap;

use super::kernel::{self, Kernel};
use crate::diagnostic::Diagnostic;
use crate::isa::Target;

pub type Elf<'a> = ElfFile64<'a, LittleEndian>;

/// `e_machine`, as the file has it.
pub const MACHINE: [u8; 2] = EM_AMDGPU.0.to_le_bytes();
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
    pub target: Target,
    pub addresses: Range<u64>,
    /// Where its bytes start in the file.
    pub(super) offset: usize,
    /// From its start to the end of its section.
    pub(super) bytes_present: u64,
    /// The file gives its size; otherwise it reaches to the next function.
    pub(super) is_sized: bool,
    pub kernel: Option<Kernel>,
    pub(super) labels: Vec<Label>,
    /// Why its bytes must stay.
    pub(super) fixed: Option<String>,
}

/// A local symbol inside a function.
pub struct Label {
    /// From the function's start.
    pub offset: u32,
    /// Where the file has its address.
    pub value_at: usize,
}

impl Symbol {
    /// Where it is in the file.
    pub fn bytes(&self) -> Range<usize> {
        self.offset..self.offset + (self.addresses.end - self.addresses.start) as usize
    }

    /// The first reason is the one that is told.
    pub fn leave_alone(&mut self, reason: &str) {
        self.fixed.get_or_insert_with(|| reason.to_owned());
    }
}

fn damaged(error: impl std::fmt::Display) -> Diagnostic {
    crate::container::damaged("the code object", error)
}

/// Where the file has the value of one of its symbols.
pub fn value_at(symbol: &Sym64<LittleEndian>, file: &[u8]) -> usize {
    (&raw const symbol.st_value).addr() - file.as_ptr().addr()
}

/// In order of section and address, and whether there is code at all.
pub fn functions(bytes: &[u8], target: Target) -> Result<(Vec<Symbol>, bool), Diagnostic> {
    let elf = Elf::parse(bytes).map_err(damaged)?;
    let mut functions = Vec::new();
    let mut kernels = kernel::all(&elf, bytes);
    let mut by_section: FxHashMap<_, Vec<_>> = FxHashMap::default();
    for symbol in elf.symbols().chain(elf.dynamic_symbols()) {
        let named = Named {
            address: symbol.address(),
            name: symbol.name().unwrap_or_default(),
            size: symbol.size(),
            is_function: symbol.kind() == SymbolKind::Text,
            is_global: symbol.is_global(),
            value_at: value_at(symbol.elf_symbol(), bytes),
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
        // A local symbol with a size stands for data.
        let globals = names.iter().filter(|named| named.is_global || named.size > 0);
        pins.reached
            .extend(globals.map(|named| (pins.space(section.index()), named.address)).collect::<Vec<_>>());
        let (mut names, mut labels): (Vec<Named>, Vec<Named>) =
            names.into_iter().partition(|named| named.is_function || kernels.contains_key(named.name));
        labels.sort_by_key(|label| label.address);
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
            let inside = labels[labels.partition_point(|label| label.address <= start)..].iter();
            let inside = inside.take_while(|label| label.address < end.min(next));
            let label =
                |named: &Named| Label { offset: (named.address - start) as u32, value_at: named.value_at };
            functions.push(Symbol {
                name: name.to_owned(),
                target,
                addresses: start..end.min(next),
                offset: (offset + start - addresses.start) as usize,
                bytes_present: addresses.end - start,
                is_sized: size > 0,
                kernel: kernels.remove(name),
                labels: inside.map(label).collect(),
                fixed: fixed.map(str::to_owned),
            });
        }
    }
    let has_code = elf.sections().any(|section| section.kind() == SectionKind::Text && section.size() > 0);
    Ok((functions, has_code))
}

/// An entry of a symbol table.
#[derive(Clone, Copy)]
struct Named<'a> {
    address: u64,
    name: &'a str,
    size: u64,
    is_function: bool,
    is_global: bool,
    value_at: usize,
}

pub fn is_debug(section: &str) -> bool {
    section.starts_with(".debug") || matches!(section, ".eh_frame" | ".comment")
}

/// The chip, such as `gfx900:xnack-`, or else why wavesat does not know it.
pub fn chip(bytes: &[u8]) -> Result<Result<String, String>, Diagnostic> {
    let header = FileHeader64::<LittleEndian>::parse(bytes).map_err(damaged)?;
    let flags: u32 = header.e_flags(LittleEndian).0;
    let Some((_, name)) = MACHINES.iter().find(|(number, _)| *number == flags & 0xff) else {
        let known = Target::names().collect::<Vec<_>>().join(", ");
        return Ok(Err(format!(
            "unknown target (ELF machine {:#x}); the known ones are {known}",
            flags & 0xff
        )));
    };
    // Before code object version 4, that bit was about ECC.
    let is_xnack_off = header.e_ident().abi_version >= 2 && flags & XNACK_MASK == XNACK_OFF;
    let chip = format!("{name}{}", if is_xnack_off { ":xnack-" } else { "" });
    Ok(Target::parse(&chip, None).map(|_| chip))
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
    use crate::container::toolchain::Toolchain;

    #[test]
    fn every_target_is_known_by_its_elf_flags() {
        for name in Target::names().chain(["gfx900:xnack-"]) {
            let object = Toolchain::default().object_of("s_endpgm", name);
            assert_eq!(chip(&object), Ok(Ok(name.to_owned())));
        }
    }
}
