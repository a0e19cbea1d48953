"""Maps the operands that LLVM printed back to its description of them."""

import re
from dataclasses import dataclass, field

from effects import Effects, origin
from llvm import Chip, Opcode, Operand

TOKEN = re.compile(r"(?:[^\s,(\[]|\([^)]*\)|\[(?:[^\[\]]|\[[^\]]*\])*\])+")
REGISTER = re.compile(r"\[?([vsa])\[?(\d+)")
MODIFIER = re.compile(r"\w+:|(idxen|offen|glc|sc0|tfe|gds|lds|done|row_en|unorm|r128|a16)$")

# How constants are read, by LLVM 22's OperandType (SIDefines.h).
CONSTANTS = {
    "B32": (13, 28, 37, 41),
    "F32": (16, 32, 38, 42),
    "B64": (14, 29),
    "F64": (17, 33, 40, 43),
    "I16": (15, 27),
    "F16": (19, 31, 39),
    "Bf16": (18, 30),
    "PackedI16": (23, 34),
    "PackedF16": (21, 22, 24, 36),
    "PackedBf16": (20, 35),
    "Packed32": (25, 26),
}
CONSTANT_OF = {number: kind for kind, numbers in CONSTANTS.items() for number in numbers}
MAY_BE_LITERAL = (13, 14)
ALWAYS_LITERAL = (38, 39, 40)
NO_MSB_FIELD = 4

FILES = {"VGPR0": "v", "AGPR0": "a", "SGPR0": "s", "EXEC": "e", "M0": "m", "SGPR": "0"}
TYPE_IN_NAME = re.compile(r"_((?:[biuf]|bf|fp)(?:4|6|8|16|24|32|64))(?=_|$)")

# Results of which some bits or lanes may survive, although LLVM ties no source to them.
KEEPS_OLD = (
    r"s_cmov|v_(pk_)?f?mac_|v_dot\d(c|acc)_|v_cvt_pkaccum|v_movrel|v_swap|v_permlane.*_swap|.*_d16|"
    r".*load_block|v_interp_p2_f32$"
)
# Results named after a narrow type that nevertheless fill their register.
FILLS_REGISTER = (
    r"v_(pk_|s_|m?sad_|lerp_|cvt_pk_u8_f32|cvt_(scalef32_)?pk\w*?_(f16|bf16|i16|u16)_|mul_u?i?32|"
    r"mfma|smfmac|s?wmma)"
)


@dataclass
class Slot:
    """A written operand. `takes` holds the letters that src/isa/table.rs decodes."""

    token: str
    access: str = "r"
    takes: set[str] = field(default_factory=set)
    dwords: int = 0
    constant: str = ""
    data: str = ""
    msb_field: int = NO_MSB_FIELD

    def __str__(self) -> str:
        takes = "".join(sorted(self.takes))
        columns = [
            self.access,
            takes,
            self.dwords,
            self.data or "-",
            self.constant or "-",
            self.msb_field,
        ]
        return ":".join(map(str, columns))


def dummy_behind(token: str, operands: list[Operand]) -> int | None:
    if not (match := REGISTER.match(token)):
        return None
    name = f"{match[1].upper()}GPR{match[2]}"
    return next(at for at, operand in enumerate(operands) if operand["register"].split("_")[0] == name)


def register_slot(token: str, at: int, opcode: Opcode, printed: set[int | None]) -> Slot:
    mnemonic, operands = opcode["text"].split()[0], opcode["operands"]
    operand = operands[at]
    slot = Slot(token, dwords=max(operand["bits"] // 32, 1), msb_field=operand["msb_field"])
    slot.takes = {FILES[member] for member in operand["holds"] if member in FILES}
    slot.constant = CONSTANT_OF.get(operand["type"], "")
    if operand["is_result"]:
        hidden = any(other["tied_to"] == at and n not in printed for n, other in enumerate(operands))
        slot.access = "rw" if hidden else "w"
    elif operand["tied_to"] >= 0 and operand["tied_to"] not in printed:
        slot.access = "rw"
    if slot.constant:
        slot.takes.add("i")
    if operand["type"] in MAY_BE_LITERAL and mnemonic.startswith("s_"):
        slot.takes.add("l")
    if operand["bits"] == 16:
        slot.takes.add("h")
    if "v" in slot.takes and "VGPR128" not in operand["holds"]:
        slot.takes.add("7")
    if "v" in slot.takes and slot.dwords > 1 and not operand["by_mode"] and "_tr" in mnemonic:
        slot.takes.add("u")
    if operand["by_mode"] and not slot.takes & {"v", "a"}:
        slot.data = "Mask"
    return slot


def other_slot(token: str, is_result: bool, opcode: Opcode, effects: Effects) -> Slot:
    if token in ("vcc", "vcc_lo"):
        (effects.writes if is_result else effects.reads).discard(token)
        return Slot(
            token,
            "w" if is_result else "r",
            {"c"},
            2 if token == "vcc" else 1,
            data="Mask",
        )
    if token == "m0":
        effects.reads.discard(token)
        return Slot(token, takes={"m"}, dwords=1)
    if token == "off":
        return Slot(token, takes={"o"})
    for operand in opcode["operands"]:
        if operand["type"] in ALWAYS_LITERAL:
            kind = CONSTANT_OF[operand["type"]]
            return Slot(token, takes={"l"}, dwords=2 if kind == "F64" else 1, constant=kind)
    return Slot(token, takes={"t", "x"} if token.startswith(("0x", "depctr")) else {"t"})


def slots_of(opcode: Opcode, effects: Effects) -> list[Slot]:
    """The written operands. A spelled-out `vcc` or `m0` leaves the implicit registers of `effects`."""
    tokens = [token for token in TOKEN.findall(opcode["text"])[1:] if not MODIFIER.match(token)]
    if effects.unit == "Control" and all(token.endswith(")") for token in tokens):
        tokens = tokens[:1]  # a list of counters is one operand
    dummies = [dummy_behind(token, opcode["operands"]) for token in tokens]
    slots = []
    for place, (token, at) in enumerate(zip(tokens, dummies, strict=True)):
        if at is None:
            slots.append(other_slot(token, place <= 1, opcode, effects))
        else:
            slots.append(register_slot(token, at, opcode, set(dummies)))
    # Some real opcodes lack their pseudo's tie. That of a matrix instruction is only the compiler's choice.
    if origin(opcode)["keeps_result"] and "MATRIX" not in effects.flags and slots[0].access == "w":
        slots[0].access = "rw"
    return slots


def keeps_other_half(name: str, chip: Chip, has_e32: bool) -> bool:
    """Whether a VALU result is narrower than its register, and the rest of the register survives."""
    types = TYPE_IN_NAME.findall(name)
    if not types or types[0].endswith(("24", "32", "64")) or re.match(FILLS_REGISTER, name):
        return False
    # GCNSubtarget::zeroesHigh16BitsOfDest
    return not (chip.generation == 9 and has_e32 and not re.match("v_(ma[cd]|fma|sat_|cvt_norm)", name))


def refine(slots: list[Slot], effects: Effects, chip: Chip, name: str, partial: bool) -> None:
    """Adds what LLVM's operand list does not say. `partial` is the verdict of `keeps_other_half`."""
    for slot in slots:
        is_vector = bool(slot.takes & {"v", "a"})
        narrow = effects.unit == "Valu" and partial and slot.dwords == 1
        kept = is_vector and (narrow or effects.encoding == "Dpp" or "h" in slot.takes)
        # The `v_interp_p2_f32` of gfx11 has its accumulator as a source.
        is_explicit = name.startswith("v_interp_") and chip.generation >= 11
        if slot.access == "w" and (kept or (re.match(KEEPS_OLD, name) and not is_explicit)):
            slot.access = "rw"
        if effects.unit == "Export" and is_vector:
            slot.takes.add("o")
        if effects.encoding in ("Dpp", "Sdwa") and slot.access == "r" and is_vector:
            slot.takes |= {"n", "b"}
        if is_vector and (name.startswith("image_") or ("f8f6f4" in name and slot.dwords in (6, 8, 12, 16))):
            slot.dwords = 0
    # gfx11 writes one half of each result register (RDNA3 ISA guide, 7.9).
    if chip.generation == 11 and re.match("v_wmma_b?f16_", name):
        slots[0].access = "rw"
    # LLVM describes an aligned pair on CDNA only to get an even register, and prints the first half.
    if name.startswith("ds_gws_") and slots:
        slots[0].dwords = 1
    if re.match("v_swap|v_permlane.*_swap", name):
        slots[1].access = "rw"
    if re.match("image_bvh(8|_dual)", name):
        slots[1].access = "rw"  # the ray comes back transformed
    # The assembler takes AGPRs as the data of these, although no opcode's example shows it.
    if re.match("ds_.*_rtn", name) and len(slots) == 4 and chip.has_unified_agprs():
        for slot in (slots[0], *slots[2:]):
            slot.takes.add("a")
    # Modifiers decide whether these return a value; the parser looks at them.
    if re.match("(s_)?(buffer_|image_)?atomic", name):
        slots[0].access = "r"
    if re.match("image_", name) and len(slots) > 2 and not slots[0].takes & {"v"}:
        slots[0].takes = {"o"}


def assign_data(slots: list[Slot], effects: Effects, name: str, wide: list[Slot] | None) -> None:
    """Gives ALU operands their data type. `wide` is the VOP3 form, whose sources are all typed."""
    if effects.unit not in ("Valu", "Salu") or "MATRIX" in effects.flags:
        return
    types = TYPE_IN_NAME.findall(name) or [""]
    for place, slot in enumerate(slots):
        if slot.data or not slot.dwords or "h" in slot.takes:
            continue
        kind = slot.constant or (wide[place].constant if wide and len(wide) == len(slots) else "")
        if not kind:
            named = types[-1] if slot.access == "r" else types[0]
            is_whole = named.endswith(("32", "64")) and "_pk" not in name
            kind = ("F" if named[0] == "f" else "B") + str(32 * slot.dwords) if is_whole else ""
        if kind in ("B32", "F32", "B64", "F64") and kind[1:] == str(32 * slot.dwords):
            slot.data = kind


def probes(opcode: Opcode, slots: list[Slot], effects: Effects) -> list[tuple[Slot, str, str]]:
    """Lines whose acceptance shows that a slot takes a letter."""
    if effects.unit not in ("Valu", "Salu") or effects.encoding in ("Dpp", "Sdwa"):
        return []
    found = []
    for slot in slots:
        if slot.access != "r" or not REGISTER.match(slot.token):
            continue
        trials = {"i": "1", "l": "0x1234"} if slot.constant else {}
        # Beside the K of fmaak, which the example has as 0, a literal can only repeat K.
        text = re.sub(r"\b0x0\b", "0x1234", opcode["text"])
        if effects.unit == "Valu" and effects.encoding != "E32":
            trials |= {"n": f"-{slot.token}", "b": f"|{slot.token}|"}
        if slot.takes >= {"s", "v"}:
            trials["s"] = "s40" if slot.dwords == 1 else f"s[40:{39 + slot.dwords}]"
        whole_token = rf"(?<= ){re.escape(slot.token)}(?=,| |$)"
        found += [(slot, letter, re.sub(whole_token, new, text)) for letter, new in trials.items()]
    return found
