//! A kernel's descriptor and its metadata, in binary (AMDGPUUsage, "Kernel Descriptor" and "Code Object
//! Metadata").

use std::fmt::Write;

use object::read::elf::SectionHeader;
use object::{LittleEndian, Object, ObjectSection, ObjectSymbol};
use rmpv::ValueRef;
use rustc_hash::FxHashMap;

use super::elf::Elf;
use crate::asm::{Counts, Function, vgpr_block};
use crate::isa::{Reg, Target, Wave};

const DESCRIPTOR_BYTES: usize = 64;
const NT_AMDGPU_METADATA: u32 = 32;
/// Real metadata nests five deep.
const METADATA_DEPTH: usize = 32;

/// Some bits of the descriptor: the byte offset of their word, their first bit, and how many they are.
type Field = (usize, u32, u32);
const ACCUM_OFFSET: Field = (44, 0, 6);
const SHARED_VGPRS: Field = (44, 0, 4);
const VGPR_BLOCKS: Field = (48, 0, 6);
const SGPR_BLOCKS: Field = (48, 6, 4);
const WORK_ITEM_IDS: Field = (52, 11, 2);
const IS_WAVE32: Field = (56, 10, 1);
const PRELOADED_SGPRS: Field = (56, 16, 7);

pub struct Kernel {
    /// Where the descriptor is in the file.
    offset: usize,
    descriptor: [u8; DESCRIPTOR_BYTES],
    vgpr_count: Option<Count>,
    sgpr_count: Option<Count>,
}

/// A number in the metadata.
#[derive(Clone, Copy)]
struct Count {
    /// Where its lowest byte is in the file.
    offset: usize,
    value: u16,
    /// The most that this byte can hold without a change of format.
    most: u16,
}

/// Each kernel, by name.
pub fn all(elf: &Elf, file: &[u8]) -> FxHashMap<String, Kernel> {
    let mut kernels = FxHashMap::default();
    for symbol in elf.symbols().chain(elf.dynamic_symbols()) {
        let found = || {
            let name = symbol.name().ok()?.strip_suffix(".kd")?;
            let section = elf.section_by_index(symbol.section_index()?).ok()?;
            let offset =
                section.file_range()?.0.checked_add(symbol.address().checked_sub(section.address())?)?
                    as usize;
            let descriptor = *file.get(offset..)?.first_chunk()?;
            Some((name.to_owned(), Kernel { offset, descriptor, vgpr_count: None, sgpr_count: None }))
        };
        kernels.extend(found());
    }
    for section in elf.sections() {
        let Ok(Some(mut notes)) = section.elf_section_header().notes(LittleEndian, file) else { continue };
        while let Ok(Some(note)) = notes.next() {
            if note.n_type(LittleEndian).0 == NT_AMDGPU_METADATA
                && let Ok(root) =
                    rmpv::decode::read_value_ref_with_max_depth(&mut note.desc(), METADATA_DEPTH)
                && let Some((_, ValueRef::Array(list))) = entry(&root, "amdhsa.kernels")
            {
                for described in list {
                    if let Some((_, ValueRef::String(symbol))) = entry(described, ".symbol")
                        && let Some(kernel) =
                            symbol.as_str().and_then(|name| kernels.get_mut(name.strip_suffix(".kd")?))
                    {
                        kernel.vgpr_count = count(described, ".vgpr_count", file);
                        kernel.sgpr_count = count(described, ".sgpr_count", file);
                    }
                }
            }
        }
    }
    kernels
}

/// The key as the file holds it, and its value.
fn entry<'a>(map: &'a ValueRef<'a>, name: &str) -> Option<(&'a [u8], &'a ValueRef<'a>)> {
    let ValueRef::Map(entries) = map else { return None };
    entries.iter().find_map(|(key, value)| match key {
        ValueRef::String(key) if key.as_bytes() == name.as_bytes() => Some((key.as_bytes(), value)),
        _ => None,
    })
}

fn count(map: &ValueRef, name: &str, file: &[u8]) -> Option<Count> {
    let (key, value) = entry(map, name)?;
    let start = key.as_ptr_range().end as usize - file.as_ptr() as usize;
    let value = u16::try_from(value.as_u64()?).ok()?;
    // In MessagePack a number below 128 is its own first byte, and 0xcc announces one byte more.
    Some(match file[start] {
        0..0x80 => Count { offset: start, value, most: 0x7f },
        0xcc => Count { offset: start + 1, value, most: 0xff },
        _ => Count { offset: start, value, most: value },
    })
}

impl Kernel {
    fn field(&self, (offset, first, bits): Field) -> u16 {
        let word = self.descriptor[offset..].first_chunk().map_or(0, |&bytes| u32::from_le_bytes(bytes));
        (word >> first & ((1 << bits) - 1)) as u16
    }

    pub fn wave(&self) -> Wave {
        if self.field(IS_WAVE32) == 1 { Wave::W32 } else { Wave::W64 }
    }

    /// Whether firmware may enter the kernel past its first instructions.
    pub fn preloads(&self, target: Target) -> bool {
        target.has_unified_agprs() && self.field(PRELOADED_SGPRS) > 0
    }

    /// The part of the descriptor that bears on registers, as directives.
    pub fn directives(&self, name: &str, target: Target) -> String {
        let generation = target.generation();
        let sgprs = if generation == 9 { (self.field(SGPR_BLOCKS) + 1) * 8 } else { Reg::SGPRS };
        let fields = [
            (true, "next_free_vgpr", (self.field(VGPR_BLOCKS) + 1) * vgpr_block(target)),
            (true, "next_free_sgpr", sgprs.min(target.sgprs())),
            (true, "system_vgpr_workitem_id", self.field(WORK_ITEM_IDS)),
            (generation > 9, "wavefront_size32", u16::from(target.wave == Wave::W32)),
            (matches!(generation, 10 | 11), "shared_vgpr_count", self.field(SHARED_VGPRS)),
            (target.has_unified_agprs(), "accum_offset", (self.field(ACCUM_OFFSET) + 1) * 4),
            (target.has_unified_agprs(), "user_sgpr_kernarg_preload_length", self.field(PRELOADED_SGPRS)),
        ];
        let mut text = format!(".amdhsa_kernel {name}\n");
        for (_, field, value) in fields.iter().filter(|(applies, ..)| *applies) {
            _ = writeln!(text, "\t.amdhsa_{field} {value}");
        }
        text + ".end_amdhsa_kernel\n"
    }

    /// Takes from the budget what [`Kernel::update`] could not record in place.
    pub fn restrict(&self, function: &mut Function) {
        let used = Counts::used_by(function);
        let can_grow = function.target.generation() > 9;
        let most_vgprs = self.vgpr_count.map_or(u16::MAX, |count| count.most);
        let is_kept = |reg: &Reg| match *reg {
            reg if reg.is_vgpr() => reg.number() < used.vgprs || (can_grow && reg.number() < most_vgprs),
            reg if reg.is_sgpr() => reg.number() < used.sgprs || can_grow,
            reg if reg.is_vcc() => used.vcc || can_grow,
            _ => true,
        };
        function.budget.writable = function.budget.writable.iter().filter(is_kept).collect();
    }

    /// Zeroes in `file` what [`Kernel::update`] may change.
    pub fn erase_counts(&self, file: &mut [u8]) {
        file[self.offset + VGPR_BLOCKS.0] &= u8::MAX << VGPR_BLOCKS.2;
        for count in [self.vgpr_count, self.sgpr_count].into_iter().flatten() {
            file[count.offset] = 0;
        }
    }

    /// Raises the counts in `file` to cover the kernel's new code.
    pub fn update(&self, file: &mut [u8], old: &Function, new: &Function) {
        let (before, after) = (Counts::used_by(old), Counts::used_by(new));
        let mut raise = |count: Option<Count>, to: u16| {
            if let Some(count) = count.filter(|count| (count.value + 1..=count.most).contains(&to)) {
                file[count.offset] = to as u8;
            }
        };
        if after.sgprs > before.sgprs || (after.vcc && !before.vcc) {
            raise(self.sgpr_count, after.sgprs + if after.vcc { 2 } else { 0 });
        }
        if after.vgprs > before.vgprs {
            raise(self.vgpr_count, after.vgprs);
            let blocks = after.vgprs.div_ceil(vgpr_block(new.target)) - 1;
            let at = VGPR_BLOCKS.0;
            file[self.offset + at] =
                self.descriptor[at] + blocks.saturating_sub(self.field(VGPR_BLOCKS)) as u8;
        }
    }
}
