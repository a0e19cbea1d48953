//! What a file states about each kernel and shader: for HSA, PAL and Mesa.

use rustc_hash::FxHashMap;

use super::extents::Extent;
use super::lines::{Kind, Lines};
use super::metadata::{self, Mapping};
use super::outline::{HsaKernel, Outline, Stated};
use crate::asm::Stage;
use crate::asm::expression;
use crate::isa::Wave;

/// A hardware register's byte address, and a bit of it.
type Switch = (i64, u8);

/// Each hardware stage's PAL name, the byte address of its PGM_RSRC1, and the address and bit of its
/// wave32 switch (LLVM's SIDefines.h and AMDGPUPALMetadata.cpp).
const STAGES: [(&str, i64, Option<Switch>); 7] = [
    (".ps", 0xb028, Some((0x286d8, 15))),
    (".vs", 0xb128, Some((0x28b54, 23))),
    (".gs", 0xb228, Some((0x28b54, 22))),
    (".es", 0xb328, None),
    (".hs", 0xb428, Some((0x28b54, 21))),
    (".ls", 0xb528, None),
    (".cs", 0xb848, Some((0xb800, 15))),
];
const SPI_PS_INPUT_ADDR: i64 = 0x286d0;
/// How many VGPRs each bit of SPI_PS_INPUT_ADDR stands for.
const PIXEL_INPUT_SIZES: [u16; 16] = [2, 2, 2, 3, 2, 2, 2, 1, 1, 1, 1, 1, 1, 1, 1, 1];
const WORK_ITEM_IDS: u16 = 3;

/// What a stated number counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quantity {
    Vgprs,
    /// With the AGPRs that follow them.
    AllVgprs,
    AccumOffset,
    /// Numbered SGPRs.
    Sgprs,
    /// With VCC and the other extras.
    AllSgprs,
    UsesVcc,
    VgprBlocks,
    SgprBlocks,
    /// The PGM_RSRC1 word, which holds both block counts.
    Rsrc1,
}

#[derive(Clone, Debug, Default)]
pub struct Descriptor {
    /// It is an HSA kernel, not a shader.
    pub is_kernel: bool,
    /// `None` for a vertex or other geometry shader.
    pub stage: Option<Stage>,
    /// The wave size, and the line that states it.
    pub wave: Option<(Wave, u32)>,
    /// The counts that the hardware or the loader goes by.
    pub counts: Vec<(Quantity, Stated)>,
    /// The counts that only repeat those.
    pub echoes: Vec<(Quantity, Stated)>,
    /// Its counts must not grow.
    pub is_fixed: bool,
    pub vgpr_limit: Option<u16>,
    pub sgpr_limit: Option<u16>,
    /// How many VGPRs the hardware fills, at most.
    pub input_vgprs: Option<u16>,
    pub preloads_arguments: bool,
    /// `inst_pref_size`.
    pub prefetch: Option<Stated>,
}

impl Descriptor {
    pub fn count(&self, quantity: Quantity) -> Option<i64> {
        self.counts.iter().find(|(of, _)| *of == quantity).and_then(|(_, stated)| stated.value)
    }
}

/// Finds the descriptors of a file's functions.
pub struct Descriptors<'a> {
    lines: &'a Lines,
    outline: &'a Outline,
    mappings: Vec<Mapping<'a>>,
    /// The mapping that describes each kernel or shader.
    described: FxHashMap<&'a str, usize>,
}

impl<'a> Descriptors<'a> {
    pub fn new(lines: &'a Lines, outline: &'a Outline) -> Self {
        let mappings = metadata::mappings(lines);
        let described = mappings.iter().enumerate().filter_map(|(at, mapping)| {
            let kernel = mapping.text(".symbol").and_then(|symbol| symbol.strip_suffix(".kd"));
            Some((kernel.or(mapping.text(".entry_point_symbol")).or(mapping.text(".entry_point"))?, at))
        });
        Descriptors { lines, outline, described: described.collect(), mappings }
    }

    /// `after` is where the code of the function before it ends.
    pub fn of(&self, extent: &Extent, after: u32) -> Option<Descriptor> {
        let mapping = self.described.get(&*extent.name).map(|&at| &self.mappings[at]);
        let mut descriptor = match (self.outline.kernels.get(&*extent.name), mapping) {
            (Some(kernel), _) => self.hsa(kernel, mapping),
            (None, Some(mapping)) => self.pal(mapping)?,
            (None, None) => self.mesa(after, extent.code.start).or_else(|| self.header_alone(extent))?,
        };
        self.add_header(&mut descriptor, extent);
        descriptor.is_fixed |=
            extent.is_shared || descriptor.counts.iter().any(|(_, stated)| stated.value.is_none());
        descriptor.echoes = self.echoes(extent);
        Some(descriptor)
    }

    fn hsa(&self, kernel: &HsaKernel, mapping: Option<&Mapping>) -> Descriptor {
        let field = |name: &str| kernel.fields.get(name);
        let is_set = |name| field(name).is_some_and(|stated| stated.value != Some(0));
        let fields = [
            (Quantity::AllVgprs, "next_free_vgpr"),
            (Quantity::Sgprs, "next_free_sgpr"),
            (Quantity::AccumOffset, "accum_offset"),
            (Quantity::UsesVcc, "reserve_vcc"),
        ];
        let mut descriptor = Descriptor {
            is_kernel: true,
            stage: Some(Stage::Compute),
            wave: field("wavefront_size32").and_then(|stated| {
                Some((if stated.value? == 0 { Wave::W64 } else { Wave::W32 }, stated.line))
            }),
            counts: fields.into_iter().filter_map(|(of, name)| Some((of, field(name)?.clone()))).collect(),
            // Metadata that does not yield this kernel's counts could not follow them.
            is_fixed: is_set("shared_vgpr_count") || (mapping.is_none() && !self.mappings.is_empty()),
            input_vgprs: Some(if is_set("system_vgpr_workitem_id") { WORK_ITEM_IDS } else { 1 }),
            preloads_arguments: is_set("user_sgpr_kernarg_preload_length"),
            prefetch: field("inst_pref_size").cloned(),
            ..Descriptor::default()
        };
        if let Some(mapping) = mapping {
            self.add_metadata(&mut descriptor, mapping);
        }
        descriptor
    }

    fn pal(&self, mapping: &Mapping) -> Option<Descriptor> {
        let registers = self.mappings.iter().find(|mapping| mapping.key == ".registers");
        let register = |address: i64| {
            registers?.number(self.lines, |key| {
                key.split(' ').next().and_then(expression::integer) == Some(address / 4)
            })
        };
        let &(name, rsrc1, wave32) = STAGES.iter().find(|stage| stage.0 == mapping.key)?;
        let mut descriptor = shader(name, register(rsrc1), register(SPI_PS_INPUT_ADDR));
        descriptor.wave = wave32.and_then(|(address, bit)| {
            let switch = register(address)?;
            (switch.value? >> bit & 1 == 1).then_some((Wave::W32, switch.line))
        });
        self.add_metadata(&mut descriptor, mapping);
        let limit =
            |name| mapping.text(name).and_then(expression::integer).and_then(|limit| limit.try_into().ok());
        (descriptor.vgpr_limit, descriptor.sgpr_limit) = (limit(".vgpr_limit"), limit(".sgpr_limit"));
        descriptor.is_fixed = limit(".shared_vgpr_cnt").is_some_and(|count| count != 0)
            || self.mappings.iter().any(|mapping| mapping.text(".dynamic_vgpr_en") == Some("true"));
        Some(descriptor)
    }

    /// LLVM writes a shader's `.AMDGPU.config`, pairs of address and value, just before its code.
    fn mesa(&self, from: u32, to: u32) -> Option<Descriptor> {
        let below = |limit| self.outline.config.partition_point(|word| word.line < limit);
        let words = &self.outline.config[below(from)..below(to)];
        let register = |address| {
            words.chunks_exact(2).rfind(|pair| pair[0].value == Some(address)).map(|pair| pair[1].clone())
        };
        let (name, rsrc1) = STAGES.iter().find_map(|stage| Some((stage.0, register(stage.1)?)))?;
        Some(shader(name, Some(rsrc1), register(SPI_PS_INPUT_ADDR)))
    }

    /// The metadata of old HSA kernels repeats the counts of their header in a form that is not read.
    fn header_alone(&self, extent: &Extent) -> Option<Descriptor> {
        let has_header = extent.code.clone().any(|line| self.lines.written(line) == ".amd_kernel_code_t");
        has_header.then(|| Descriptor {
            stage: Some(Stage::Compute),
            is_fixed: true,
            ..Descriptor::default()
        })
    }

    /// Mesa's kernels state their counts once more, in an `.amd_kernel_code_t` before their code.
    fn add_header(&self, descriptor: &mut Descriptor, extent: &Extent) {
        let lines = self.lines;
        let fields = extent.code.clone().filter(|&line| lines.kind(line) == Kind::Embedded);
        let mut has_header = false;
        for line in fields {
            let Some((name, value)) = lines.written(line).split_once('=') else { continue };
            has_header = true;
            let value = value.split([';', '/']).next().unwrap_or(value).trim();
            let start = lines.offset_of(value);
            let stated =
                Stated { line, span: start..start + value.len(), value: self.outline.symbols.settled(value) };
            let quantity = match name.trim() {
                "granulated_workitem_vgpr_count" | "compute_pgm_rsrc1_vgprs" => Quantity::VgprBlocks,
                "granulated_wavefront_sgpr_count" | "compute_pgm_rsrc1_sgprs" => Quantity::SgprBlocks,
                "workitem_vgpr_count" => Quantity::AllVgprs,
                "wavefront_sgpr_count" => Quantity::AllSgprs,
                "wavefront_size" if stated.value == Some(5) => {
                    descriptor.wave.get_or_insert((Wave::W32, line));
                    continue;
                }
                "wavefront_size" if stated.value == Some(6) => {
                    descriptor.wave.get_or_insert((Wave::W64, line));
                    continue;
                }
                _ => continue,
            };
            descriptor.counts.push((quantity, stated));
        }
        // A field that is left out is 0, and there is no place to raise it.
        let lacks = |quantity| descriptor.count(quantity).is_none();
        descriptor.is_fixed |= has_header && (lacks(Quantity::VgprBlocks) || lacks(Quantity::SgprBlocks));
    }

    fn add_metadata(&self, descriptor: &mut Descriptor, mapping: &Mapping) {
        let number = |name: &str| mapping.number(self.lines, |key| key == name);
        for (quantity, key) in [(Quantity::AllVgprs, ".vgpr_count"), (Quantity::AllSgprs, ".sgpr_count")] {
            descriptor.counts.extend(number(key).map(|stated| (quantity, stated)));
        }
        descriptor.wave = descriptor.wave.or_else(|| match number(".wavefront_size")? {
            Stated { value: Some(32), line, .. } => Some((Wave::W32, line)),
            Stated { value: Some(64), line, .. } => Some((Wave::W64, line)),
            _ => None,
        });
    }

    /// The symbols and the summary comments that LLVM writes after a function.
    fn echoes(&self, extent: &Extent) -> Vec<(Quantity, Stated)> {
        let lines = self.lines;
        let stated = |line, text: &str| {
            let start = lines.offset_of(text);
            Stated { line, span: start..start + text.len(), value: self.outline.symbols.settled(text) }
        };
        let symbols = [
            (Quantity::Vgprs, "num_vgpr"),
            (Quantity::Sgprs, "numbered_sgpr"),
            (Quantity::UsesVcc, "uses_vcc"),
        ];
        let symbols = symbols.into_iter().filter_map(|(quantity, suffix)| {
            let line_of = |prefix| self.outline.symbols.line(&format!("{prefix}{}.{suffix}", extent.name));
            let line = line_of("").or_else(|| line_of(".L")).filter(|&line| line > 0)?;
            Some((quantity, stated(line, lines.written(line).split_once([',', '='])?.1.trim_start())))
        });
        let comments = (extent.code.end..extent.limit).filter(|&line| lines.kind(line) == Kind::Empty);
        let comments = comments.filter_map(|line| {
            let (name, value) = lines.after_code(line).strip_prefix("; ")?.split_once(": ")?;
            let quantity = match name {
                "NumVgprs" => Quantity::Vgprs,
                "TotalNumVgprs" | "NumVGPRsForWavesPerEU" => Quantity::AllVgprs,
                "AccumOffset" => Quantity::AccumOffset,
                "NumSgprs" | "TotalNumSgprs" | "NumSGPRsForWavesPerEU" => Quantity::AllSgprs,
                "VGPRBlocks" => Quantity::VgprBlocks,
                "SGPRBlocks" => Quantity::SgprBlocks,
                _ => return None,
            };
            expression::integer(value).map(|_| (quantity, stated(line, value)))
        });
        symbols.chain(comments).collect()
    }
}

fn shader(stage: &str, rsrc1: Option<Stated>, pixel_inputs: Option<Stated>) -> Descriptor {
    let pixel_inputs = pixel_inputs.and_then(|stated| stated.value).map(|enabled| {
        PIXEL_INPUT_SIZES
            .iter()
            .enumerate()
            .filter(|(bit, _)| enabled >> bit & 1 == 1)
            .map(|(_, size)| size)
            .sum()
    });
    let (stage, input_vgprs) = match stage {
        ".ps" => (Some(Stage::Pixel), pixel_inputs),
        ".cs" => (Some(Stage::Compute), Some(WORK_ITEM_IDS)),
        _ => (None, None),
    };
    let counts = rsrc1.map(|stated| (Quantity::Rsrc1, stated)).into_iter().collect();
    Descriptor { stage, input_vgprs, counts, ..Descriptor::default() }
}
