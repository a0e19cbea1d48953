//! A rule's case as it reads on one target: names resolved, and widths and variables checked.

use smallvec::{SmallVec, smallvec};

use super::formula::{Formula, Primitive};
use super::rule::Case;
use super::sexp::{self, Expr};
use super::signature::{Scc, Signature, Sort};
use super::{Head, Output, meaning};
use crate::diagnostic::Diagnostic;
use crate::isa::{MaskOp, Target};

/// The most operations on a left side, which bounds the cost of matching it.
const MAX_LEFT_NODES: usize = 16;

#[derive(Clone, Debug)]
pub enum Pattern {
    /// An index into [`Rewrite::variables`].
    Variable(usize),
    Number(u64, Sort),
    /// A 32-bit constant, computed from variables that are constants.
    Fold(Formula),
    Node(Head, Vec<Pattern>),
}

impl Pattern {
    pub fn args(&self) -> &[Pattern] {
        match self {
            Pattern::Node(_, args) => args,
            _ => &[],
        }
    }

    pub fn head(&self) -> Option<Head> {
        if let Pattern::Node(head, _) = self { Some(*head) } else { None }
    }

    /// Itself, and then every pattern within it.
    pub fn parts(&self) -> impl Iterator<Item = &Pattern> {
        let mut pending = vec![self];
        std::iter::from_fn(move || pending.pop().inspect(|pattern| pending.extend(pattern.args())))
    }
}

#[derive(Clone, Debug)]
pub struct Variable {
    pub name: String,
    pub sort: Sort,
    /// It is the same in all lanes.
    pub scalar: bool,
    /// It matches only a known constant.
    pub constant: bool,
}

/// A side condition on variables. The inputs of a formula are the variables.
#[derive(Clone, Debug)]
pub enum Guard {
    Holds(Formula),
    /// Not known to be a constant. This only limits where a rule fires; a proof learns nothing from it.
    NotConstant(usize),
    /// Known to be the same in all lanes. A proof learns that from [`Variable::scalar`].
    Uniform(usize),
    ZeroBits(usize, Formula),
    AtMost(usize, Formula),
    Disjoint(usize, usize),
    Subset(usize, usize),
    WholeQuads(usize),
}

#[derive(Clone, Debug)]
pub struct Rewrite {
    pub left: Pattern,
    pub right: Pattern,
    pub sort: Sort,
    /// The left side is a `pair` that was written `halves`: it is found from its high half alone.
    pub by_halves: bool,
    pub variables: Vec<Variable>,
    pub guards: Vec<Guard>,
    /// The two sides as written, with templates filled in.
    pub text: [String; 2],
}

/// Why a case does not apply on a target.
pub(super) enum Misfit {
    /// The target lacks an operation.
    Absent(Diagnostic),
    Mistake(Diagnostic),
}

fn mistake<T>(expr: &Expr, message: impl Into<String>) -> Result<T, Misfit> {
    Err(Misfit::Mistake(expr.error(message)))
}

impl Rewrite {
    pub(super) fn new(case: &Case, target: Target) -> Result<Rewrite, Misfit> {
        let mut reader = Reader { target, variables: Vec::new(), on_left: true, left_nodes: 0 };
        if case.left.call().is_none() {
            return mistake(&case.left, "the left side must be an operation, such as `(v_mov_b32 ?x)`");
        }
        let (left, sort) = match case.left.call() {
            Some(("halves", halves)) => (reader.halves(&case.left, halves)?, Sort::Wide),
            _ => reader.pattern(&case.left, Slot { sort: None, scalar: false })?,
        };
        let by_halves = matches!(case.left.call(), Some(("halves", _)));
        reader.on_left = false;
        let guards = case.guards.iter().map(|guard| reader.guard(guard)).collect::<Result<Vec<_>, _>>()?;
        let (right, _) = reader.pattern(&case.right, Slot::any_lanes(sort))?;
        let guards = guards.into_iter().flatten().collect();
        let text = [case.left.to_string(), case.right.to_string()];
        Ok(Rewrite { left, right, sort, by_halves, variables: reader.variables, guards, text })
    }

    /// The part of the left side that is searched for.
    pub(super) fn sought(&self) -> &Pattern {
        if self.by_halves { &self.left.args()[1] } else { &self.left }
    }

    /// Both sides, and every pattern within them.
    pub fn patterns(&self) -> impl Iterator<Item = &Pattern> {
        self.left.parts().chain(self.right.parts())
    }
}

/// What a place in a pattern takes.
#[derive(Clone, Copy)]
struct Slot {
    /// `None` where the pattern decides.
    sort: Option<Sort>,
    scalar: bool,
}

impl Slot {
    fn any_lanes(sort: Sort) -> Slot {
        Slot { sort: Some(sort), scalar: false }
    }
}

struct Reader {
    target: Target,
    variables: Vec<Variable>,
    on_left: bool,
    left_nodes: usize,
}

impl Reader {
    fn mask(&self) -> Sort {
        Sort::of_mask(self.target.wave)
    }

    fn pattern(&mut self, expr: &Expr, slot: Slot) -> Result<(Pattern, Sort), Misfit> {
        let (pattern, sort) = match (expr.atom(), expr.call()) {
            (Some(name), _) if name.starts_with('?') => self.variable(expr, name, slot)?,
            (Some("all-lanes"), _) => (Pattern::Number(self.mask().ones(), self.mask()), self.mask()),
            (Some("no-lanes"), _) => (Pattern::Number(0, self.mask()), self.mask()),
            (Some("undef"), _) => self.node(expr, "undef", &[], slot)?,
            (Some(_), _) => {
                let sort = slot.sort.unwrap_or(Sort::Word);
                (Pattern::Number(number(expr, sort)?, sort), sort)
            }
            (_, Some((name, _))) if name.starts_with('#') && self.on_left => {
                return mistake(expr, "the left side cannot compute; bind a variable and test it with `if`");
            }
            (_, Some((name, _))) if name.starts_with('#') => (Pattern::Fold(self.formula(expr)?), Sort::Word),
            (_, Some((name, args))) => self.node(expr, name, args, slot)?,
            _ => return mistake(expr, "expected `(OPERATION ARGUMENT...)`"),
        };
        match slot.sort {
            Some(wanted) if wanted != sort => mistake(expr, format!("this is {sort}, but must be {wanted}")),
            _ => Ok((pattern, sort)),
        }
    }

    /// `(halves LOW HIGH)`. The low half is built, not matched, so it binds nothing.
    fn halves(&mut self, expr: &Expr, halves: &[Expr]) -> Result<Pattern, Misfit> {
        let (low, high) = match halves {
            [low, high] if high.call().is_some() => (low, high),
            _ => return mistake(expr, "expected `(halves LOW HIGH)`, where HIGH is an operation"),
        };
        let (high, _) = self.pattern(high, Slot::any_lanes(Sort::Word))?;
        self.on_left = false;
        let (low, _) = self.pattern(low, Slot::any_lanes(Sort::Word))?;
        Ok(Pattern::Node(Head::Pair, vec![low, high]))
    }

    fn variable(&mut self, expr: &Expr, name: &str, slot: Slot) -> Result<(Pattern, Sort), Misfit> {
        if self.on_left && self.variables.iter().all(|variable| variable.name != name) {
            let Some(sort) = slot.sort else {
                return mistake(expr, format!("nothing before this says how wide `{name}` is"));
            };
            self.variables.push(Variable { name: name.to_owned(), sort, scalar: false, constant: false });
        }
        let index = self.bound(expr, None)?;
        let variable = &mut self.variables[index];
        if slot.scalar && !variable.scalar && !self.on_left {
            return mistake(
                expr,
                format!("`{name}` may differ between lanes, but only a scalar can stand here"),
            );
        }
        variable.scalar |= slot.scalar;
        Ok((Pattern::Variable(index), variable.sort))
    }

    /// The variable that `expr` names.
    fn bound(&self, expr: &Expr, sort: Option<Sort>) -> Result<usize, Misfit> {
        let Some(name) = expr.atom().filter(|name| name.starts_with('?')) else {
            return mistake(expr, "expected a variable");
        };
        let Some(index) = self.variables.iter().position(|variable| variable.name == name) else {
            return mistake(expr, format!("the left side does not bind `{name}`"));
        };
        match (sort, self.variables[index].sort) {
            (Some(wanted), sort) if wanted != sort => {
                mistake(expr, format!("this is {sort}, but must be {wanted}"))
            }
            _ => Ok(index),
        }
    }

    fn node(
        &mut self,
        expr: &Expr,
        name: &str,
        args: &[Expr],
        slot: Slot,
    ) -> Result<(Pattern, Sort), Misfit> {
        let place = &expr.items()[0];
        self.left_nodes += usize::from(self.on_left);
        if self.left_nodes > MAX_LEFT_NODES {
            return mistake(place, format!("a left side may have at most {MAX_LEFT_NODES} operations"));
        }
        let head = match MaskOp::ALL.iter().find(|op| op.name() == name) {
            Some(op) => Head::Op(op.op(self.target.wave), Output::Value),
            None => Head::named(name).or_else(|message| mistake(place, message))?,
        };
        let (slots, sort) = self.slots(place, head, slot.scalar)?;
        if slots.len() != args.len() {
            let plural = if slots.len() == 1 { "" } else { "s" };
            return mistake(
                place,
                format!("`{name}` takes {} argument{plural}, not {}", slots.len(), args.len()),
            );
        }
        let args = args.iter().zip(slots).map(|(arg, slot)| Ok(self.pattern(arg, slot)?.0));
        Ok((Pattern::Node(head, args.collect::<Result<_, Misfit>>()?), sort))
    }

    /// What `head` takes and gives, where it stands in a place that may need a scalar.
    fn slots(&self, place: &Expr, head: Head, scalar: bool) -> Result<(SmallVec<[Slot; 4]>, Sort), Misfit> {
        // On the right, scalar arguments make a scalar result. On the left we reason backwards, which
        // holds only for the heads that lose no bits.
        let needed = scalar && !self.on_left;
        let word = |scalar| Slot { sort: Some(Sort::Word), scalar };
        let mask = Slot { sort: Some(self.mask()), scalar: true };
        Ok(match head {
            Head::Neg => (smallvec![word(scalar)], Sort::Word),
            Head::Pair => (smallvec![word(scalar); 2], Sort::Wide),
            Head::Abs => (smallvec![word(needed)], Sort::Word),
            Head::Lo | Head::Hi => (smallvec![Slot { sort: Some(Sort::Wide), scalar: needed }], Sort::Word),
            Head::NonZero => (smallvec![Slot { sort: None, scalar: true }], Sort::Bit),
            Head::Write | Head::SetInactive | Head::Undef if needed => {
                return mistake(place, "this may differ between lanes, but only a scalar can stand here");
            }
            Head::Write | Head::SetInactive => (smallvec![mask, word(false), word(false)], Sort::Word),
            Head::Undef | Head::Const(_) | Head::Opaque(_) => (smallvec![], Sort::Word),
            Head::Op(op, output) => {
                let name = op.name();
                if op.forms(self.target).is_empty() {
                    let message =
                        format!("no chip that this rule is for has `{name}` and its other operations");
                    return Err(Misfit::Absent(place.error(message)));
                }
                let Some(signature) = Signature::of(op, self.target) else {
                    let only = "only pure, lanewise ALU instructions on 32 or 64 bits are";
                    return mistake(place, format!("`{name}` is no term: {only}"));
                };
                let sort = match signature.sort(output, self.target.wave) {
                    _ if signature.op != op => {
                        return mistake(
                            place,
                            format!("write `{}`: it is the same term", signature.op.name()),
                        );
                    }
                    Some(sort) => sort,
                    None if output == Output::Scc && signature.scc == Some(Scc::NonZero) => {
                        return mistake(place, format!("write this SCC as `(nonzero ({name} ...))`"));
                    }
                    None => return mistake(place, format!("`{name}` has no such result")),
                };
                let needed = needed && !signature.is_mask(output);
                if needed && signature.args.iter().any(|arg| arg.lane_mask) {
                    return mistake(place, "this may differ between lanes, but only a scalar can stand here");
                }
                let slot = |arg: &super::Arg| Slot { sort: Some(arg.sort), scalar: arg.scalar || needed };
                (signature.args.iter().map(slot).collect(), sort)
            }
        })
    }

    /// Arithmetic on 32-bit constants. A variable in it must match a constant.
    fn formula(&mut self, expr: &Expr) -> Result<Formula, Misfit> {
        let Some((name, args)) = expr.call() else {
            if expr.atom().is_some_and(|atom| atom.starts_with('?')) {
                return Ok(Formula::Input(self.constant(expr, Some(Sort::Word))?));
            }
            return Ok(Formula::Number(number(expr, Sort::Word)?));
        };
        let Some(function) = meaning::function(name).filter(|_| name.starts_with('#')) else {
            return mistake(
                &expr.items()[0],
                format!("`{name}` is no function of constants, such as `#add`"),
            );
        };
        if function.arity() != args.len() {
            return mistake(
                &expr.items()[0],
                format!("`{name}` takes {}, not {}", function.arity(), args.len()),
            );
        }
        let args = args.iter().map(|arg| self.formula(arg)).collect::<Result<_, _>>()?;
        Ok(low_word(Formula::Call(function, args)))
    }

    fn constant(&mut self, expr: &Expr, sort: Option<Sort>) -> Result<usize, Misfit> {
        let index = self.bound(expr, sort)?;
        self.variables[index].constant = true;
        self.variables[index].scalar = true;
        Ok(index)
    }

    fn lane_mask(&self, expr: &Expr) -> Result<usize, Misfit> {
        let index = self.bound(expr, Some(self.mask()))?;
        if self.variables[index].scalar { Ok(index) } else { mistake(expr, "this must be a lane mask") }
    }

    /// `None` for `const`, which only marks its variable.
    fn guard(&mut self, expr: &Expr) -> Result<Option<Guard>, Misfit> {
        let word = Some(Sort::Word);
        Ok(Some(match expr.call() {
            Some(("const", [x])) => return self.constant(x, None).map(|_| None),
            Some(("not-const", [x])) => Guard::NotConstant(self.bound(x, None)?),
            Some(("uniform", [x])) => {
                let index = self.bound(x, None)?;
                self.variables[index].scalar = true;
                Guard::Uniform(index)
            }
            Some(("range", [x, least, most])) => {
                let least = self.formula(least)?;
                let above = |value| low_word(Formula::primitive(Primitive::Sub, value, least.clone()));
                let outside =
                    Formula::primitive(Primitive::Less, above(self.formula(most)?), above(self.formula(x)?));
                Guard::Holds(Formula::primitive(Primitive::Xor, outside, Formula::Number(1)))
            }
            Some(("zero-bits", [x, mask])) => Guard::ZeroBits(self.bound(x, word)?, self.formula(mask)?),
            Some(("at-most", [x, most])) => Guard::AtMost(self.bound(x, word)?, self.formula(most)?),
            Some(("disjoint", [a, b])) => {
                let a = self.bound(a, None)?;
                Guard::Disjoint(a, self.bound(b, Some(self.variables[a].sort))?)
            }
            Some(("subset", [inner, outer])) => Guard::Subset(self.lane_mask(inner)?, self.lane_mask(outer)?),
            Some(("whole-quads", [mask])) => Guard::WholeQuads(self.lane_mask(mask)?),
            Some((name, _)) if name.starts_with('#') => Guard::Holds(self.formula(expr)?),
            _ => {
                let guards = "(const ?k), (not-const ?x), (uniform ?x), (range ?k LEAST MOST), \
                              (zero-bits ?x MASK), \
                              (at-most ?x MOST), (disjoint ?a ?b), (subset ?m ?n), (whole-quads ?m) \
                              or a test of constants such as (#lt ?j ?k)";
                return mistake(expr, format!("expected a guard: {guards}"));
            }
        }))
    }
}

fn low_word(value: Formula) -> Formula {
    Formula::primitive(Primitive::And, value, Formula::Number(Sort::Word.ones()))
}

/// An integer that fits `sort`, signed or not, or the bits of an f32.
fn number(expr: &Expr, sort: Sort) -> Result<u64, Misfit> {
    let text = expr.atom().unwrap_or_default();
    let ones = i128::from(sort.ones());
    let is_float =
        text.trim_start_matches('-').starts_with(|c: char| c.is_ascii_digit()) && text.contains('.');
    match (sexp::integer(text), text.parse::<f32>()) {
        (Some(value), _) if (-(ones + 1) / 2..=ones).contains(&value) => Ok((value & ones) as u64),
        (Some(_), _) => mistake(expr, format!("`{text}` does not fit: this place is {sort}")),
        (_, Ok(value)) if is_float && sort == Sort::Word => Ok(value.to_bits().into()),
        (_, Ok(_)) if is_float => mistake(expr, format!("a float is 32 bits wide, but this place is {sort}")),
        _ => mistake(expr, format!("expected a variable such as `?x`, a number or a list, not `{text}`")),
    }
}
