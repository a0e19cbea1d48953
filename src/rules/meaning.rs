//! What integer instructions compute, read from `meanings.sexp`.

use std::sync::{Arc, LazyLock};

use rustc_hash::FxHashMap;

use super::formula::{Formula, Primitive};
use super::sexp::{self, Expr};
use super::term::{Output, op_and_output};
use crate::diagnostic::Diagnostic;
use crate::isa::{Op, spelling};

#[derive(Default)]
struct Meanings {
    ops: FxHashMap<(Op, Output), Arc<Formula>>,
    /// Helpers, and the `#` functions of rules.
    functions: FxHashMap<String, Arc<Formula>>,
}

static MEANINGS: LazyLock<Meanings> = LazyLock::new(|| {
    Meanings::read(include_str!("meanings.sexp")).unwrap_or_else(|error| panic!("meanings.sexp:{error}"))
});

/// One lane of a result, before it is cut to its width. A lane mask goes in and comes out as that
/// lane's bit. `None` for float operations and others that are not described.
pub fn of(op: Op, output: Output) -> Option<&'static Formula> {
    MEANINGS.ops.get(&(op, output)).map(Arc::as_ref)
}

/// A function that rules may fold, such as `#sub`.
pub fn function(name: &str) -> Option<Arc<Formula>> {
    MEANINGS.functions.get(name).cloned()
}

/// Every result that has a formula.
#[cfg(test)]
pub fn described() -> Vec<(Op, Output)> {
    let mut results: Vec<_> = MEANINGS.ops.keys().copied().collect();
    results.sort();
    results
}

impl Meanings {
    fn read(text: &str) -> Result<Meanings, Diagnostic> {
        let mut meanings = Meanings::default();
        for entry in sexp::read(text)? {
            for items in sexp::expand(entry.items())? {
                let [names @ .., _equals, formula] = &items[..] else {
                    return Err(entry.error("expected `(NAME... = FORMULA)`"));
                };
                let formula = Arc::new(meanings.formula(formula)?);
                for name in names.iter().filter_map(Expr::atom) {
                    if spelling::is_vector(name) || spelling::is_scalar(name) {
                        let result = op_and_output(name).map_err(|message| entry.error(message))?;
                        meanings.ops.insert(result, formula.clone());
                    } else {
                        meanings.functions.insert(name.to_owned(), formula.clone());
                    }
                }
            }
        }
        Ok(meanings)
    }

    fn formula(&self, expr: &Expr) -> Result<Formula, Diagnostic> {
        let Some((name, args)) = expr.call() else {
            let atom = expr.atom().unwrap_or_default();
            let input = ["a", "b", "c", "d"].iter().position(|&name| name == atom).map(Formula::Input);
            let number = || sexp::integer(atom).map(|value| Formula::Number(value as u64));
            return input.or_else(number).ok_or_else(|| expr.error("expected an input or a number"));
        };
        let args = args.iter().map(|arg| self.formula(arg)).collect::<Result<Vec<_>, _>>()?;
        let formula = match (Primitive::named(name), self.functions.get(name)) {
            (Some(primitive), _) => args.try_into().ok().map(|args| Formula::Primitive(primitive, args)),
            (_, Some(callee)) if callee.arity() == args.len() => Some(Formula::Call(callee.clone(), args)),
            _ if name == "if" => args.try_into().ok().map(Formula::Select),
            _ => None,
        };
        formula.ok_or_else(|| expr.error("no such function takes these arguments"))
    }
}
