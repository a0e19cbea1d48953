//! The branches, the waits, and the operations on lane masks.

use std::sync::LazyLock;

use super::idioms::known;
use super::{Op, Wave};

/// What a conditional branch compares with zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BranchTest {
    Scc,
    Vcc,
    Exec,
}

/// An operation on lane masks, of a first and a second source.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Logic {
    Move,
    Not,
    WholeQuads,
    /// One of the two, by SCC.
    Select,
    And,
    /// The lanes of the first that the second lacks.
    AndNot,
    Or,
    Xor,
}

/// Where a [`Logic`] instruction puts its result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MaskWrite {
    Result,
    /// In EXEC, which is also its second source. Its first operand gets the old EXEC.
    SavesExec,
    /// The same, but its first operand gets the new EXEC.
    CopiesExec,
}

static JUMP: LazyLock<Op> = LazyLock::new(|| known("s_branch"));
/// By [`BranchTest`]: the branch on anything but zero, and the one on zero.
static BRANCHES: LazyLock<[[Op; 2]; 3]> = LazyLock::new(|| {
    [["scc1", "scc0"], ["vccnz", "vccz"], ["execnz", "execz"]]
        .map(|senses| senses.map(|sense| known(&format!("s_cbranch_{sense}"))))
});
/// By [`Op::index`].
static MASK_LOGIC: LazyLock<Vec<Option<(Wave, Logic, MaskWrite)>>> = LazyLock::new(|| {
    use Logic::{And, AndNot, Move, Not, Or, Select, WholeQuads, Xor};
    let mut table = vec![None; Op::all().len()];
    let binary = [("and", And), ("and_not1", AndNot), ("or", Or), ("xor", Xor)];
    let others = [("mov", Move), ("not", Not), ("wqm", WholeQuads), ("cselect", Select)];
    let writes =
        [("", MaskWrite::Result), ("_saveexec", MaskWrite::SavesExec), ("_wrexec", MaskWrite::CopiesExec)];
    for (stem, logic) in binary.into_iter().chain(others) {
        for (wave, (suffix, write)) in
            [Wave::W32, Wave::W64].into_iter().flat_map(|wave| writes.map(|it| (wave, it)))
        {
            if let Some(op) = Op::named(&format!("s_{stem}{suffix}_b{}", wave.lanes())) {
                table[op.index()] = Some((wave, logic, write));
            }
        }
    }
    table
});

impl Op {
    /// The branch that is always taken.
    pub fn jump() -> Op {
        *JUMP
    }

    pub fn is_jump(self) -> bool {
        self == *JUMP
    }

    pub fn branch_on(test: BranchTest, on_zero: bool) -> Op {
        BRANCHES[test as usize][usize::from(on_zero)]
    }

    /// What a conditional branch tests, and whether it is taken on zero.
    pub fn branch_test(self) -> Option<(BranchTest, bool)> {
        let tests = [BranchTest::Scc, BranchTest::Vcc, BranchTest::Exec].into_iter();
        tests
            .flat_map(|test| [(test, true), (test, false)])
            .find(|&(test, on_zero)| Op::branch_on(test, on_zero) == self)
    }

    /// The name of the one counter that it waits for: `vscnt` for `s_waitcnt_vscnt`.
    pub fn awaited_counter(self) -> Option<&'static str> {
        self.name().strip_prefix("s_waitcnt_").or_else(|| self.name().strip_prefix("s_wait_"))
    }

    /// What it does to masks, if its operands have the size of one in `wave`.
    pub fn mask_logic(self, wave: Wave) -> Option<(Logic, MaskWrite)> {
        let (own, logic, write) = MASK_LOGIC.get(self.index()).copied().flatten()?;
        (own == wave).then_some((logic, write))
    }

    pub fn of_mask_logic(logic: Logic, write: MaskWrite, wave: Wave) -> Option<Op> {
        Op::all().nth(MASK_LOGIC.iter().position(|&known| known == Some((wave, logic, write)))?)
    }

    /// The compare that holds where this one does not. For floats that is `nlt` for `lt`, as `ge` fails on a NaN too.
    pub fn inverse_compare(self) -> Option<Op> {
        const FLOATS: [[&str; 2]; 7] = [
            ["lt", "nlt"],
            ["le", "nle"],
            ["gt", "ngt"],
            ["ge", "nge"],
            ["eq", "neq"],
            ["lg", "nlg"],
            ["o", "u"],
        ];
        const INTEGERS: [[&str; 2]; 3] = [["lt", "ge"], ["le", "gt"], ["eq", "ne"]];
        let (relation, data) = self.name().strip_prefix("v_cmp_")?.split_once('_')?;
        let pairs = if data.starts_with('f') { &FLOATS[..] } else { &INTEGERS };
        let pair = pairs.iter().find(|pair| pair.contains(&relation))?;
        Op::named(&format!("v_cmp_{}_{data}", pair[usize::from(pair[0] == relation)]))
    }
}

/// The scalar operations on lane masks, which rules name without a width.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MaskOp {
    And,
    Or,
    Xor,
    AndN2,
    OrN2,
    Not,
    Wqm,
}

impl MaskOp {
    pub const ALL: [MaskOp; 7] =
        [MaskOp::And, MaskOp::Or, MaskOp::Xor, MaskOp::AndN2, MaskOp::OrN2, MaskOp::Not, MaskOp::Wqm];

    pub fn name(self) -> &'static str {
        ["and", "or", "xor", "andn2", "orn2", "not", "wqm"][self as usize]
    }

    pub fn op(self, wave: Wave) -> Op {
        Op::named(&format!("s_{}_b{}", self.name(), wave.lanes()))
            .expect("every chip has the mask operations")
    }
}
