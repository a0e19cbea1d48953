//! Products that `after` steps by a sum, where `before` multiplies in each turn.
//!
//! `before` computes `counter * scale + addend`, and `after` carries a value round the loop. The two are taken
//! for equal if they are so on entry. That holds in every turn if each back edge adds `step * scale` to the
//! value where it adds `step` to the counter, since products modulo 2^32 distribute over sums.

use super::outline::Base;
use super::{Cell, Place, Ring};
use crate::check::equivalence::contents::Content;
use crate::check::equivalence::terms::{Application, Kind, Term};
use crate::check::equivalence::{Pass, Side};
use crate::isa::Op;
use crate::rules::{Head, Output};

/// How many values of `after` the rules are asked about.
const CANDIDATES: usize = 8;

/// The guess that a cell holds a product.
#[derive(Clone, Copy)]
pub struct Stepped {
    cell: usize,
    value: Term,
    counter_cell: usize,
    counter: Term,
    scale: Term,
}

impl Pass<'_> {
    /// What `after` has for `product`, which `before` has just computed, if it steps it along.
    pub(in crate::check::equivalence) fn stepped_product(&mut self, product: Term) -> Option<Term> {
        let Application { head: Head::Op(op, Output::Value), args, .. } =
            self.terms.application(product)?.clone()
        else {
            return None;
        };
        if !op.is_product() {
            return None;
        }
        let is_wide = op == Op::wide_product();
        let low = if is_wide { self.terms.unary(Head::Lo, product) } else { product };
        if self.is_wanted(low) {
            return None;
        }
        let (counter, scale, symbol) =
            [(args[0], args[1]), (args[1], args[0])].into_iter().find_map(|(counter, scale)| {
                let Kind::Carried(symbol) = self.terms[counter].kind else { return None };
                self.is_invariant(scale, self.heads.symbols[symbol].of_loop)
                    .then_some((counter, scale, symbol))
            })?;
        let (of_loop, first) = (self.heads.symbols[symbol].of_loop, self.heads.symbols[symbol].entry);
        let addend =
            args.get(2).map_or(Term::ZERO, |&it| if is_wide { self.terms.unary(Head::Lo, it) } else { it });
        let is_here = |cell: &Cell, side| {
            cell.ring == Ring::Active && (cell.place.of_loop, cell.place.side) == (of_loop, side)
        };
        let holds_counter =
            |cell: &Cell| cell.ring == Ring::Active && cell.content == Some(Content::Value(counter));
        // All the cells of one symbol come back equal, and `after` spells its step the more plainly.
        let counter_cell = self.heads.cells.iter().rposition(holds_counter)?;
        let is_shift = self.terms.as_constant(scale).is_some_and(u32::is_power_of_two);
        if is_shift || !self.is_invariant(addend, of_loop) || self.context.loops[of_loop].base != Base::Entry
        {
            return None;
        }
        let expected = self.product_plus(first, scale, addend);
        let visit = self.heads.visit(of_loop);
        let (entry, mut tries) = (&visit.entry.machines[Side::After as usize], 0);
        for cell in 0..self.heads.cells.len() {
            let place = self.heads.cells[cell].place;
            if !is_here(&self.heads.cells[cell], Side::After) || self.guesses.unstepped.contains(&place) {
                continue;
            }
            let on_entry = self.read(entry.contents[place.slot], entry.exec);
            let is_new = !self.terms.is_computed_by(on_entry, Side::Before)
                && self.terms.application(on_entry).is_some();
            tries += usize::from(is_new);
            if on_entry == expected
                || (is_new && tries <= CANDIDATES && self.seem_equal([on_entry, expected], entry.exec))
            {
                let Content::Value(value) = self.content_of_cell(cell as u32) else { continue };
                self.heads.stepped.push(Stepped { cell, value, counter_cell, counter, scale });
                return Some(if is_wide {
                    let high = self.terms.unary(Head::Hi, product);
                    self.terms.pair(value, high)
                } else {
                    value
                });
            }
        }
        None
    }

    /// A term that is older than the loop is the same in each of its turns.
    fn is_invariant(&self, term: Term, of_loop: usize) -> bool {
        term < self.heads.visit(of_loop).first_term || self.terms.is_constant(term)
    }

    fn product_plus(&mut self, a: Term, b: Term, addend: Term) -> Term {
        let product = match (self.terms.as_constant(a), self.terms.as_constant(b)) {
            (Some(a), Some(b)) => self.terms.constant(a.wrapping_mul(b)),
            (Some(1), _) => b,
            (Some(0), _) => a,
            _ => self.terms.apply(Application::new(Head::Op(Op::product(), Output::Value), [a, b])),
        };
        self.terms.apply(Application::new(Head::Op(Op::sum(), Output::Value), [product, addend]))
    }

    /// The places that were taken for a product and do not come back as one.
    pub(super) fn refuted_products(&mut self) -> Vec<Place> {
        let guesses = self.heads.stepped.clone();
        let refuted: Vec<_> = guesses.into_iter().filter(|guess| !self.steps_along(guess)).collect();
        refuted.into_iter().map(|guess| self.heads.cells[guess.cell].place).collect()
    }

    fn steps_along(&mut self, guess: &Stepped) -> bool {
        self.back_edges(guess.cell).iter().all(|state| {
            let (_, counter) = self.on_edge(guess.counter_cell, state);
            let step = match self.terms.args_of(counter, Head::Op(Op::sum(), Output::Value)) {
                Some(&[a, b]) if a == guess.counter => b,
                Some(&[a, b]) if b == guess.counter => a,
                _ => return false,
            };
            let ((lanes, value), expected) =
                (self.on_edge(guess.cell, state), self.product_plus(step, guess.scale, guess.value));
            self.are_equal_in([value, expected], lanes, None)
        })
    }
}
