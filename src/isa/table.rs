//! Reads the instruction tables, each operation when it is first needed.
//!
//! `scripts/tables/generate.py` writes the first two files; the third is written by hand.
//!
//! - `opcodes.txt`: a line that names the columns as `chip/lanes`, then a line for each operation: its name,
//!   and `mnemonic=shape:columns,...` for each spelling. `shape` is a line of `shapes.txt`, counted from 0,
//!   and `columns` a bit mask in hexadecimal.
//! - `shapes.txt`: `encoding unit bytes flags operands reads writes`. The last four are lists with commas,
//!   or `-`. An operand is `access:takes:dwords:data:constant:msb_field`, with the letters of [`TAKES`].
//! - `pseudo.txt`: a name and a shape for each pseudo-op. `MASK` and `EXEC` follow the wave size.

use std::sync::{LazyLock, OnceLock};

use rustc_hash::FxHashMap;

use super::kinds::Kinds;
use super::{
    Access, Constant, DataType, Encoding, Flags, Form, Op, OperandSpec, Reg, Regs, Takes, Target, Unit, Wave,
    split_suffix,
};

const OPCODES: &str = include_str!("tables/opcodes.txt");
const SHAPES: &str = include_str!("tables/shapes.txt");
const PSEUDO: &str = include_str!("tables/pseudo.txt");

const TAKES: [(char, Takes); 17] = [
    ('v', Takes::VGPR),
    ('a', Takes::AGPR),
    ('s', Takes::SGPR),
    ('c', Takes::VCC_ONLY),
    ('i', Takes::INLINE),
    ('l', Takes::LITERAL),
    ('b', Takes::NEG_ABS),
    ('n', Takes::NEG),
    ('e', Takes::EXEC),
    ('m', Takes::M0),
    ('0', Takes::NULL),
    ('o', Takes::OFF),
    ('t', Takes::IMMEDIATE),
    ('x', Takes::HEX),
    ('h', Takes::HALF),
    ('7', Takes::LOW_128),
    ('u', Takes::UNALIGNED),
];

/// What all targets share.
struct Catalog {
    /// Each operation's name, and the rest of its line. Those of `pseudo.txt` come first.
    ops: Vec<(&'static str, &'static str)>,
    pseudo_ops: usize,
    by_name: FxHashMap<&'static str, Op>,
    shapes: Vec<&'static str>,
    /// The forms of each operation, by column.
    forms: Vec<OnceLock<Vec<OnceLock<Vec<&'static Form>>>>>,
}

static CATALOG: LazyLock<Catalog> = LazyLock::new(|| {
    let lines = PSEUDO.lines().chain(OPCODES.lines().skip(1));
    let ops: Vec<_> = lines.filter_map(|line| line.split_once(' ')).collect();
    let mut by_name = FxHashMap::with_capacity_and_hasher(2 * ops.len(), Default::default());
    for (op, &(name, rest)) in (0..).map(Op).zip(&ops).skip(1) {
        by_name.insert(name, op);
        by_name.extend(spellings(rest).map(|(mnemonic, _)| (split_suffix(mnemonic).0, op)));
    }
    Catalog {
        ops,
        pseudo_ops: PSEUDO.lines().count(),
        by_name,
        shapes: SHAPES.lines().collect(),
        forms: columns().map(|_| OnceLock::new()).collect(),
    }
});

fn columns() -> impl Iterator<Item = &'static str> {
    OPCODES.lines().take(1).flat_map(|header| header.split(' '))
}

fn spellings(line: &'static str) -> impl Iterator<Item = (&'static str, &'static str)> {
    line.split(' ').filter_map(|spelling| spelling.split_once('='))
}

pub fn column(chip: &str, wave: Wave) -> Option<u8> {
    let wanted = format!("{chip}/{}", wave.lanes());
    (0..).zip(columns()).find_map(|(at, name)| (name == wanted).then_some(at))
}

pub fn op_count() -> u16 {
    CATALOG.ops.len() as u16
}

pub fn op_named(name: &str) -> Option<Op> {
    CATALOG.by_name.get(name).copied()
}

pub fn op_name(op: Op) -> &'static str {
    CATALOG.ops[op.index()].0
}

pub fn unknown() -> &'static Form {
    static UNKNOWN: LazyLock<Form> = LazyLock::new(|| form(Op(0), CATALOG.ops[0].0, CATALOG.ops[0].1));
    &UNKNOWN
}

pub fn forms(op: Op, target: Target) -> &'static [&'static Form] {
    let catalog = &*CATALOG;
    let by_op = catalog.forms[usize::from(target.column)]
        .get_or_init(|| catalog.ops.iter().map(|_| OnceLock::new()).collect());
    by_op[op.index()].get_or_init(|| {
        let mut forms = load(op, target);
        forms.sort_by_key(|form| (form.bytes, form.encoding));
        forms.leak().iter().collect()
    })
}

fn load(op: Op, target: Target) -> Vec<Form> {
    let (name, line) = CATALOG.ops[op.index()];
    if op == Op(0) {
        return Vec::new();
    }
    if op.index() < CATALOG.pseudo_ops {
        let shape = line.replace("MASK", &target.wave.dwords().to_string());
        return vec![form(op, name, &shape.replace("EXEC", &target.exec().to_string()))];
    }
    let entries = spellings(line).flat_map(|(mnemonic, list)| list.split(',').map(move |at| (mnemonic, at)));
    let present = entries.filter_map(|(mnemonic, entry)| {
        let (shape, columns) = entry.split_once(':')?;
        let is_here = u32::from_str_radix(columns, 16).ok()? >> target.column & 1 == 1;
        is_here.then_some((mnemonic, *CATALOG.shapes.get(shape.parse::<usize>().ok()?)?))
    });
    present.map(|(mnemonic, shape)| form(op, mnemonic, shape)).collect()
}

fn form(op: Op, mnemonic: &'static str, shape: &str) -> Form {
    read_shape(op, mnemonic, shape).expect("a test reads every shape of the embedded tables")
}

fn read_shape(op: Op, mnemonic: &'static str, shape: &str) -> Option<Form> {
    fn list(column: &str) -> impl Iterator<Item = &str> {
        column.split(',').filter(|item| *item != "-")
    }
    let mut columns = shape.split(' ');
    Some(Form {
        op,
        mnemonic,
        encoding: match columns.next()? {
            "E32" => Encoding::E32,
            "E64" => Encoding::E64,
            "Packed" => Encoding::Packed,
            "Dpp" => Encoding::Dpp,
            "Sdwa" => Encoding::Sdwa,
            "Other" => Encoding::Other,
            _ => return None,
        },
        unit: read_unit(columns.next()?)?,
        bytes: columns.next()?.parse().ok()?,
        flags: list(columns.next()?).map(Flags::from_name).collect::<Option<_>>()?,
        operands: list(columns.next()?).map(read_operand).collect::<Option<_>>()?,
        implicit_reads: list(columns.next()?).map(read_registers).collect::<Option<_>>()?,
        implicit_writes: list(columns.next()?).map(read_registers).collect::<Option<_>>()?,
        kinds: Kinds::of([op.name(), split_suffix(mnemonic).0]),
        with_hidden_input: OnceLock::new(),
    })
}

fn read_unit(name: &str) -> Option<Unit> {
    Some(match name {
        "Valu" => Unit::Valu,
        "Salu" => Unit::Salu,
        "Control" => Unit::Control,
        "Smem" => Unit::Smem,
        "Vmem" => Unit::Vmem,
        "Flat" => Unit::Flat,
        "Ds" => Unit::Ds,
        "LdsDirect" => Unit::LdsDirect,
        "Export" => Unit::Export,
        "Pseudo" => Unit::Pseudo,
        "Unknown" => Unit::Unknown,
        _ => return None,
    })
}

fn read_registers(name: &str) -> Option<Regs> {
    let mut known = Regs::NAMED.into_iter().chain([("s[0:1]", Regs::new(Reg::sgpr(0), 2))]);
    known.find_map(|(spelling, regs)| (spelling == name).then_some(regs))
}

fn read_operand(text: &str) -> Option<OperandSpec> {
    let mut fields = text.split(':');
    let takes = |letter| TAKES.iter().find_map(|&(known, takes)| (known == letter).then_some(takes));
    Some(OperandSpec {
        access: match fields.next()? {
            "r" => Access::Read,
            "w" => Access::Write,
            "rw" => Access::ReadWrite,
            _ => return None,
        },
        takes: fields.next()?.chars().map(takes).collect::<Option<_>>()?,
        dwords: fields.next()?.parse().ok()?,
        data: match fields.next()? {
            "B32" => DataType::B32,
            "F32" => DataType::F32,
            "B64" => DataType::B64,
            "F64" => DataType::F64,
            "Mask" => DataType::LaneMask,
            "-" => DataType::Other,
            _ => return None,
        },
        constant: match fields.next()? {
            "B32" | "F32" | "Packed32" => Some(Constant::B32),
            "B64" => Some(Constant::B64),
            "F64" => Some(Constant::F64),
            "I16" => Some(Constant::I16),
            "F16" => Some(Constant::F16),
            "Bf16" => Some(Constant::Bf16),
            "PackedI16" => Some(Constant::PackedI16),
            "PackedF16" => Some(Constant::PackedF16),
            "PackedBf16" => Some(Constant::PackedBf16),
            "-" => None,
            _ => return None,
        },
        msb_field: Some(fields.next()?.parse().ok()?).filter(|&field| field < 4),
    })
}
