//! Plain loads and stores. Memory that nothing wrote holds seeded data.

use rustc_hash::FxHashMap;

use super::seed::mix;
use super::state::{State, lanes_of, number};
use crate::asm::{Inst, Operand, Value};
use crate::isa::Regs;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Space {
    Global,
    Lds,
    /// Private to a lane.
    Scratch,
}

/// A load or store of consecutive bytes, whose address is the sum of its other operands and its offset.
pub struct Transfer<'a> {
    space: Space,
    is_store: bool,
    is_signed: bool,
    bytes: u64,
    offset: u64,
    pub data: &'a Operand,
    address: Vec<&'a Operand>,
}

impl<'a> Transfer<'a> {
    pub fn decode(inst: &'a Inst) -> Option<Transfer<'a>> {
        let words: Vec<_> = inst.op().name().split('_').collect();
        let [space, direction @ ("load" | "store"), size] = words[..] else { return None };
        let space = match space {
            "global" | "flat" | "s" => Space::Global,
            "ds" if inst.modifier("gds").is_none() => Space::Lds,
            "scratch" => Space::Scratch,
            _ => return None,
        };
        let is_store = direction == "store";
        let data_at = usize::from(is_store && words[0] != "s");
        let data = inst.operands.get(data_at).filter(|data| data.regs().is_some())?;
        let others = inst.operands.iter().enumerate().filter(|&(at, _)| at != data_at);
        Some(Transfer {
            space,
            is_store,
            is_signed: size.starts_with('i'),
            bytes: size.strip_prefix(['b', 'u', 'i'])?.parse::<u64>().ok()? / 8,
            offset: inst.modifier("offset").and_then(number).unwrap_or(0),
            data,
            address: others
                .map(|(_, operand)| operand)
                .filter(|it| !matches!(&it.value, Value::Text(text) if &**text == "off"))
                .collect(),
        })
    }

    /// The bits of each data register that reach memory.
    pub fn data_bits(&self) -> u32 {
        u32::MAX >> (32 - 8 * self.bytes.min(4))
    }
}

/// The bytes that were stored, by space, owning lane and address.
#[derive(Default)]
pub struct Memory(FxHashMap<(Space, usize, u64), u8>);

impl Memory {
    pub fn transfer(&mut self, transfer: &Transfer, state: &mut State) {
        let Some(regs) = transfer.data.regs() else { return };
        let (part, size) = (transfer.data.part, transfer.bytes.min(4));
        for lane in lanes_of(if regs.first.is_vector() { state.exec() } else { 1 }) {
            let parts = transfer.address.iter().map(|operand| state.read(operand, lane));
            let mut address = parts.fold(transfer.offset, u64::wrapping_add);
            let owner = if transfer.space == Space::Scratch { lane } else { 0 };
            for reg in regs.iter() {
                let key = |byte: u64| (transfer.space, owner, address.wrapping_add(byte));
                if transfer.is_store {
                    let value = state.read(&Operand { part, ..Operand::from(Regs::from(reg)) }, lane);
                    self.0.extend((0..size).map(|byte| (key(byte), (value >> (8 * byte)) as u8)));
                } else {
                    let word = mix(address, owner as u64);
                    let unwritten =
                        if reg.is_vector() { state.seed.data(word) } else { state.seed.argument(word) };
                    let mut bytes = unwritten.to_le_bytes();
                    for byte in 0..size {
                        bytes[byte as usize] = *self.0.get(&key(byte)).unwrap_or(&bytes[byte as usize]);
                    }
                    let value = u32::from_le_bytes(bytes) & transfer.data_bits();
                    let is_negative = transfer.is_signed && value >> (8 * size - 1) == 1;
                    let value = if is_negative { value | !transfer.data_bits() } else { value };
                    state.write(reg.into(), part, lane, value.into());
                }
                address = address.wrapping_add(4);
            }
        }
    }
}
