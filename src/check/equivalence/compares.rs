//! What the lanes of one compare tell of another's.
//!
//! The inverse of a compare holds in just the lanes where it does not. For floats that is the negated relation,
//! as `nlt` is for `lt`: with a NaN, neither `lt` nor `ge` holds.

use std::sync::LazyLock;

use super::diagram::Diagram;
use super::machine::Machine;
use super::terms::{Application, Kind, Term};
use super::{Effort, Pass, Side};
use crate::isa::Op;
use crate::rules::{Head, Output};

/// A relation, its inverse, and that inverse with the operands swapped.
const FLOATS: &str = "lt nlt ngt, le nle nge, gt ngt nlt, ge nge nle, eq neq neq, lg nlg nlg, o u u, \
    nlt lt gt, nle le ge, ngt gt lt, nge ge le, neq eq eq, nlg lg lg, u o o";
const INTEGERS: &str = "lt ge le, le gt lt, gt le ge, ge lt gt, eq ne ne, ne eq eq";

/// Each case of a compare adds a variable to the masks that come from it.
const MOST_CASES: usize = 4;

/// The inverse of a compare, and the same for swapped operands.
pub fn inverses(op: Op) -> Option<[Op; 2]> {
    static BY_OP: LazyLock<Vec<Option<[Op; 2]>>> = LazyLock::new(|| {
        let mut table = vec![None; Op::all().len()];
        for (rows, types) in [(FLOATS, "f16 f32 f64"), (INTEGERS, "i16 u16 i32 u32 i64 u64")] {
            for (row, data) in rows.split(',').flat_map(|row| types.split(' ').map(move |data| (row, data))) {
                let ops = row.split_whitespace().filter_map(|it| Op::named(&format!("v_cmp_{it}_{data}")));
                if let [op, inverse, swapped] = ops.collect::<Vec<_>>()[..] {
                    table[op.index()] = Some([inverse, swapped]);
                }
            }
        }
        table
    });
    BY_OP.get(op.index()).copied().flatten()
}

/// The scalar compare that sets SCC just when `op` clears it.
pub fn scalar_inverse(op: Op) -> Option<Op> {
    const OPPOSITES: [[&str; 2]; 3] = [["eq", "lg"], ["lt", "ge"], ["gt", "le"]];
    let (relation, data) = op.name().strip_prefix("s_cmp_")?.split_once('_')?;
    let pair = OPPOSITES.iter().find(|pair| pair.contains(&relation) && !data.starts_with('f'))?;
    Op::named(&format!("s_cmp_{}_{data}", pair[usize::from(pair[0] == relation)]))
}

/// Both spellings of the inverse of `application`.
fn inverted(application: &Application) -> Option<[Application; 2]> {
    let (Head::Op(op, Output::Value), &[a, b]) = (application.head, &application.args[..]) else {
        return None;
    };
    let [inverse, swapped] = inverses(op)?;
    Some([(inverse, [a, b]), (swapped, [b, a])].map(|(op, args)| Application {
        mode: application.mode,
        ..Application::new(Head::Op(op, Output::Value), args)
    }))
}

impl Pass<'_> {
    /// The lanes of a compare whose inverse already has some.
    pub(super) fn lanes_of_inverse(&mut self, compare: Term) -> Option<Diagram> {
        let spellings =
            self.terms.application(compare).into_iter().chain(self.terms.other_spellings(compare));
        let inverses: smallvec::SmallVec<[Application; 2]> =
            spellings.filter_map(inverted).flatten().collect();
        let lanes = inverses.iter().find_map(|inverse| self.masks.known_lanes(self.terms.find(inverse)?))?;
        Some(self.diagrams.not(lanes))
    }

    /// The values of SCC so far that are set just when `scc` is clear.
    pub(super) fn opposite_tests(&mut self, scc: Term) -> Vec<Term> {
        let spellings = self.terms.application(scc).into_iter().chain(self.terms.other_spellings(scc));
        let inverse = |test: &Application| {
            let Head::Op(op, output) = test.head else { return None };
            Some(Application { head: Head::Op(scalar_inverse(op)?, output), ..test.clone() })
        };
        let inverses: Vec<Application> = spellings.filter_map(inverse).collect();
        inverses.iter().filter_map(|inverse| self.terms.find(inverse)).collect()
    }

    /// The lanes of a compare whose source has different terms in different lanes, from a compare of each.
    /// In a chain of `v_cmpx` it runs in fewer lanes than it did, and so may see fewer of them.
    pub(super) fn lanes_by_cases(&mut self, compare: Term) -> Option<Diagram> {
        let whole = self.terms.application(compare).filter(|_| self.effort == Effort::Thorough)?.clone();
        inverted(&whole)?;
        let at = whole.args.iter().position(|&arg| matches!(self.terms[arg].kind, Kind::Choice(_)))?;
        let cases = self.cases_of(self.terms.diagram(whole.args[at]), Diagram::ALL);
        if cases.len() > MOST_CASES {
            return None;
        }
        let mut lanes = Diagram::NONE;
        for (case, own_lanes) in cases {
            let mut part = whole.clone();
            part.args[at] = case;
            let part = self.apply(part);
            let holds = self.lanes_of(part);
            let holds = self.diagrams.and(holds, own_lanes);
            lanes = self.diagrams.or(lanes, holds);
        }
        Some(lanes)
    }

    /// A `v_cmpx` of `after` may stand for the inverse of a compare that the rules had rewritten. So that
    /// `before` can find that compare, `after` computes it too.
    pub(super) fn offer_inverse(&mut self, application: &Application, machine: &Machine, line: u32) {
        if let Some([inverse, _]) = inverted(application).filter(|_| machine.side == Side::After) {
            self.compute(inverse, machine, machine.exec, line, true);
        }
    }
}
