//! A kernel's descriptor and its metadata, in binary (AMDGPUUsage, "Kernel Descriptor" and "Code Object
//! Metadata").

use std::fmt::Write;

use object::read::elf::SectionHeader;
use object::{LittleEndian, Object, ObjectSection, ObjectSymbol, SymbolSection};
use rmpv::ValueRef;
use rustc_hash::FxHashMap;

use super::Rewritten;
use super::elf::{Elf, value_at};
use crate::asm::{Counts, Function, Prefetch, vgpr_block};
use crate::isa::{Family, Reg, Target, Wave};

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
/// Each word of the descriptor that is not reserved.
const WORDS: [(usize, &str); 9] = [
    (0, "group_segment_fixed_size"),
    (4, "private_segment_fixed_size"),
    (8, "kernarg_size"),
    (16, "kernel_code_entry_byte_offset"),
    (20, "kernel_code_entry_byte_offset"),
    (44, "compute_pgm_rsrc3"),
    (48, "compute_pgm_rsrc1"),
    (52, "compute_pgm_rsrc2"),
    (56, "kernel_code_properties and kernarg_preload"),
];
/// VCC, XNACK_MASK and FLAT_SCRATCH, which gfx9 allocates after the numbered SGPRs.
const GFX9_EXTRA_SGPRS: u16 = 6;

fn inst_pref_size(target: Target) -> Option<Field> {
    match target.generation() {
        ..=10 => None,
        11 => Some((44, 4, 6)),
        _ => Some((44, 4, 8)),
    }
}

fn has_dynamic_vgprs(target: Target) -> Option<Field> {
    match target.family {
        Family::Gfx120x => Some((52, 6, 1)),
        Family::Gfx125x => Some((44, 17, 1)),
        _ => None,
    }
}

type Descriptor = [u8; DESCRIPTOR_BYTES];

fn word(descriptor: &Descriptor, offset: usize) -> u32 {
    u32::from_le_bytes(descriptor.as_chunks().0[offset / 4])
}

fn set(descriptor: &mut Descriptor, (offset, first, bits): Field, value: u16) {
    let rest = word(descriptor, offset) & !(((1 << bits) - 1) << first);
    descriptor[offset..][..4].copy_from_slice(&(rest | u32::from(value) << first).to_le_bytes());
}

pub struct Kernel {
    /// Where the descriptor is in the file.
    offset: usize,
    descriptor: Descriptor,
    counts: Vec<Count>,
}

#[derive(Clone, Copy, PartialEq)]
enum Quantity {
    /// The metadata's, which take in AGPRs and special SGPRs.
    AllVgprs,
    AllSgprs,
    /// Those of LLVM's absolute symbols.
    Vgprs,
    Sgprs,
    UsesVcc,
}

const KEYS: [(&str, Quantity); 2] =
    [(".vgpr_count", Quantity::AllVgprs), (".sgpr_count", Quantity::AllSgprs)];
const SYMBOLS: [(&str, Quantity); 3] =
    [(".num_vgpr", Quantity::Vgprs), (".numbered_sgpr", Quantity::Sgprs), (".uses_vcc", Quantity::UsesVcc)];

/// A number in the metadata or the symbol table.
#[derive(Clone, Copy)]
struct Count {
    name: &'static str,
    quantity: Quantity,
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
            Some((name.to_owned(), Kernel { offset, descriptor, counts: Vec::new() }))
        };
        kernels.extend(found());
    }
    for symbol in elf.symbols().filter(|symbol| symbol.section() == SymbolSection::Absolute) {
        for (name, quantity) in SYMBOLS {
            if let Some(kernel) = symbol.name().ok().and_then(|own| kernels.get_mut(own.strip_suffix(name)?))
                && let Ok(value) = u8::try_from(symbol.address())
            {
                let offset = value_at(symbol.elf_symbol(), file);
                kernel.counts.push(Count { name, quantity, offset, value: value.into(), most: 0xff });
            }
        }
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
                        kernel.counts.extend(KEYS.into_iter().filter_map(|key| count(described, key, file)));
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

fn count(map: &ValueRef, (name, quantity): (&'static str, Quantity), file: &[u8]) -> Option<Count> {
    let (key, value) = entry(map, name)?;
    let start = key.as_ptr_range().end as usize - file.as_ptr() as usize;
    let value = u16::try_from(value.as_u64()?).ok()?;
    // In MessagePack a number below 128 is its own first byte, and 0xcc announces one byte more.
    Some(match file[start] {
        0..0x80 => Count { name, quantity, offset: start, value, most: 0x7f },
        0xcc => Count { name, quantity, offset: start + 1, value, most: 0xff },
        _ => Count { name, quantity, offset: start, value, most: value },
    })
}

/// What a descriptor says of a kernel's registers.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Allocation {
    vgprs: u16,
    /// With the special ones, on gfx9.
    sgprs: u16,
    work_item_ids: u16,
    shared_vgprs: Option<u16>,
    accum_offset: Option<u16>,
    preloaded_sgprs: Option<u16>,
    /// The most that [`Kernel::update`] can record in place.
    most_vgprs: u16,
}

impl Allocation {
    /// Whether firmware may enter the kernel past its first instructions.
    pub fn preloads(&self) -> bool {
        self.preloaded_sgprs.is_some_and(|count| count > 0)
    }

    pub fn directives(&self, name: &str, target: Target) -> String {
        let fields = [
            ("next_free_vgpr", Some(self.vgprs)),
            ("next_free_sgpr", Some(self.sgprs.min(target.sgprs()))),
            ("system_vgpr_workitem_id", Some(self.work_item_ids)),
            ("wavefront_size32", (target.generation() > 9).then_some(u16::from(target.wave == Wave::W32))),
            ("shared_vgpr_count", self.shared_vgprs),
            ("accum_offset", self.accum_offset),
            ("user_sgpr_kernarg_preload_length", self.preloaded_sgprs),
        ];
        let mut text = format!(".amdhsa_kernel {name}\n");
        for (field, value) in fields {
            value.iter().for_each(|value| _ = writeln!(text, "\t.amdhsa_{field} {value}"));
        }
        text + ".end_amdhsa_kernel\n"
    }

    /// Takes from the budget what [`Kernel::update`] could not record in place.
    pub fn restrict(&self, function: &mut Function) {
        let used = Counts::used_by(function);
        let has_all_sgprs = function.target.generation() > 9;
        let most_sgprs = if has_all_sgprs { u16::MAX } else { self.sgprs.saturating_sub(GFX9_EXTRA_SGPRS) };
        let is_kept = |reg: &Reg| match *reg {
            reg if reg.is_vgpr() => reg.number() < used.vgprs.max(self.most_vgprs),
            reg if reg.is_sgpr() => reg.number() < used.sgprs.max(most_sgprs),
            reg if reg.is_vcc() => used.vcc || has_all_sgprs,
            _ => true,
        };
        function.budget.writable = function.budget.writable.iter().filter(is_kept).collect();
    }
}

impl Kernel {
    fn field(&self, (offset, first, bits): Field) -> u16 {
        (word(&self.descriptor, offset) >> first & ((1 << bits) - 1)) as u16
    }

    pub fn wave(&self) -> Wave {
        if self.field(IS_WAVE32) == 1 { Wave::W32 } else { Wave::W64 }
    }

    pub(super) fn allocation(&self, target: Target) -> Allocation {
        let generation = target.generation();
        let vgprs = (self.field(VGPR_BLOCKS) + 1) * vgpr_block(target);
        let accum_offset = target.has_unified_agprs().then(|| (self.field(ACCUM_OFFSET) + 1) * 4);
        let is_dynamic = has_dynamic_vgprs(target).is_some_and(|field| self.field(field) == 1);
        let of_vgprs =
            self.counts.iter().filter(|count| matches!(count.quantity, Quantity::AllVgprs | Quantity::Vgprs));
        let most_vgprs = accum_offset.unwrap_or(if is_dynamic { 0 } else { u16::MAX });
        Allocation {
            vgprs,
            sgprs: if generation == 9 { (self.field(SGPR_BLOCKS) + 1) * 8 } else { Reg::SGPRS },
            work_item_ids: self.field(WORK_ITEM_IDS),
            shared_vgprs: matches!(generation, 10 | 11).then(|| self.field(SHARED_VGPRS)),
            accum_offset,
            preloaded_sgprs: target.has_unified_agprs().then(|| self.field(PRELOADED_SGPRS)),
            most_vgprs: of_vgprs.map(|count| count.most).fold(most_vgprs, u16::min),
        }
    }

    /// `inst_pref_size` and `bytes_present`, if the first reaches past the second.
    pub(super) fn overreach(&self, target: Target, bytes_present: u64) -> Option<(u64, u64)> {
        let cache_lines = self.field(inst_pref_size(target)?).into();
        (cache_lines > Prefetch::lines_in(bytes_present)).then_some((cache_lines, bytes_present))
    }

    /// What a count must be at least, now that the kernel uses `after`.
    fn needed(count: &Count, target: Target, before: Counts, after: Counts) -> u16 {
        let gains_vcc = after.vcc && !before.vcc;
        let needed = match count.quantity {
            Quantity::AllVgprs | Quantity::Vgprs if after.vgprs > before.vgprs => after.vgprs,
            Quantity::Sgprs if after.sgprs > before.sgprs => after.sgprs,
            Quantity::AllSgprs if after.sgprs > before.sgprs || gains_vcc => {
                let most = if target.generation() == 9 { GFX9_EXTRA_SGPRS } else { 0 };
                let extras = count.value.saturating_sub(before.sgprs).min(most);
                after.sgprs + extras.max(if after.vcc { 2 } else { 0 })
            }
            Quantity::UsesVcc => gains_vcc.into(),
            _ => 0,
        };
        needed.max(count.value)
    }

    /// Makes the counts and sizes in `file` true of the kernel's new code.
    pub(super) fn update(&self, file: &mut [u8], target: Target, new: &Rewritten) {
        let (before, after) = (new.used_before, new.used_after);
        for count in &self.counts {
            let needed = Kernel::needed(count, target, before, after).min(count.most);
            if needed > count.value {
                file[count.offset] = needed as u8;
            }
        }
        let mut descriptor = self.descriptor;
        if after.vgprs > before.vgprs {
            let blocks = after.vgprs.div_ceil(vgpr_block(target)) - 1;
            set(&mut descriptor, VGPR_BLOCKS, blocks.max(self.field(VGPR_BLOCKS)));
        }
        if let Some(field) = inst_pref_size(target) {
            let filled = Prefetch::lines_in(size_of_val(&new.words[..]) as u64);
            set(&mut descriptor, field, filled.min(self.field(field).into()) as u16);
        }
        file[self.offset..][..DESCRIPTOR_BYTES].copy_from_slice(&descriptor);
    }

    /// Zeroes in `file` what [`Kernel::difference`] compares.
    pub(super) fn erase(&self, file: &mut [u8]) {
        file[self.offset..][..DESCRIPTOR_BYTES].fill(0);
        self.counts.iter().for_each(|count| file[count.offset] = 0);
    }

    /// How `after`, which describes `bytes` of code, differs in more than a rewrite may change.
    pub fn difference(
        &self,
        after: &Kernel,
        target: Target,
        used: [Counts; 2],
        bytes: u64,
    ) -> Option<String> {
        let mut expected = self.descriptor;
        set(&mut expected, VGPR_BLOCKS, self.field(VGPR_BLOCKS).max(after.field(VGPR_BLOCKS)));
        if let Some(field) = inst_pref_size(target) {
            let most = Prefetch::lines_in(bytes).max(self.field(field).into());
            if u64::from(after.field(field)) > most {
                return Some("its `inst_pref_size` has grown past its code".into());
            }
            set(&mut expected, field, after.field(field));
        }
        let mut offsets = (0..DESCRIPTOR_BYTES).step_by(4);
        if let Some(offset) = offsets.find(|&at| word(&expected, at) != word(&after.descriptor, at)) {
            let name = WORDS.iter().find(|(at, _)| *at == offset).map_or("reserved word", |(_, name)| name);
            let [old, new] = [self, after].map(|kernel| word(&kernel.descriptor, offset));
            return Some(format!("its descriptor's {name} went from {old:#x} to {new:#x}"));
        }
        let [before, now] = used;
        self.counts.iter().zip(&after.counts).find_map(|(old, new)| {
            let least = match old.quantity {
                Quantity::AllVgprs | Quantity::Vgprs if now.vgprs > before.vgprs => now.vgprs,
                Quantity::AllSgprs | Quantity::Sgprs if now.sgprs > before.sgprs => now.sgprs,
                _ => 0,
            };
            (new.value < old.value.max(least).min(old.most)).then(|| {
                format!("its `{}` is {}, but must be at least {}", new.name, new.value, old.value.max(least))
            })
        })
    }
}
