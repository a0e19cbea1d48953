//! Compares all that two code objects hold besides their instructions.

use object::LittleEndian as LE;
use object::read::elf::{FileHeader, ProgramHeader, SectionHeader};
use object::{Object, ObjectSection};

use super::CodeObject;
use super::elf::{Elf, is_debug};

impl CodeObject<'_> {
    /// The first difference from `after` that is not one of code, of register counts or of debug data.
    pub fn difference_around_code(&self, after: &CodeObject) -> Option<String> {
        let (old, new) = (Elf::parse(self.bytes).ok()?, Elf::parse(after.bytes).ok()?);
        let mut fields = header_fields(&old).into_iter().zip(header_fields(&new));
        if let Some(((name, old), (_, new))) = fields.find(|(old, new)| old != new) {
            return Some(format!("the ELF header's {name} went from {old:#x} to {new:#x}"));
        }
        if !segments(&old).eq(segments(&new)) {
            return Some("the files load different segments".into());
        }
        let (before, after) = (self.without_code(), after.without_code());
        let (old, new) = (sections(&old, &before), sections(&new, &after));
        let differing = (0..old.len().max(new.len())).find(|&at| old.get(at) != new.get(at))?;
        let (name, ..) = old.get(differing).or(new.get(differing))?;
        Some(format!("the files differ outside their instructions, in `{name}`"))
    }

    /// Zeroes what a rewrite may change, and the descriptors, which are compared field by field.
    fn without_code(&self) -> Vec<u8> {
        let mut rest = self.bytes.to_vec();
        for symbol in &self.functions {
            rest[symbol.bytes()].fill(0);
            symbol.labels.iter().for_each(|label| rest[label.value_at..][..8].fill(0));
            symbol.kernel.iter().for_each(|kernel| kernel.erase(&mut rest));
        }
        rest
    }
}

fn header_fields(elf: &Elf) -> [(&'static str, u64); 5] {
    let header = elf.elf_header();
    [
        ("flags (chip, xnack and sramecc)", header.e_flags(LE).0.into()),
        ("OS ABI", header.e_ident().os_abi.0.into()),
        ("ABI version", header.e_ident().abi_version.into()),
        ("file type", header.e_type(LE).0.into()),
        ("entry point", header.e_entry(LE)),
    ]
}

fn segments<'a>(elf: &'a Elf) -> impl Iterator<Item = [u64; 6]> + 'a {
    elf.elf_program_headers().iter().map(|segment| {
        let (kind, flags) = (segment.p_type(LE).0.into(), segment.p_flags(LE).0.into());
        [kind, flags, segment.p_offset(LE), segment.p_vaddr(LE), segment.p_filesz(LE), segment.p_memsz(LE)]
    })
}

/// Each section's name, header and contents, which are taken from `bytes`.
fn sections<'a>(elf: &Elf<'a>, bytes: &'a [u8]) -> Vec<(&'a str, [u64; 4], &'a [u8])> {
    let mut all = Vec::new();
    for section in elf.sections() {
        let (name, header) = (section.name().unwrap_or_default(), section.elf_section_header());
        if section.address() != 0 || !is_debug(name) {
            let fields =
                [header.sh_type(LE).0.into(), header.sh_flags(LE).0, section.address(), section.size()];
            all.push((name, fields, header.data(LE, bytes).unwrap_or_default()));
        }
    }
    all
}
