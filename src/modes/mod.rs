//! Pseudo-ops: mode placement, set_inactive and early termination.
//!
//! Each step replaces some pseudo-ops, and sees the result of the steps before it as ordinary code. So a
//! kill clears the masks that mode placement saved, and set_inactive inverts the mask of its mode.

mod code;
mod inactive;
mod kill;
mod marks;
mod overwrites;
mod place;
mod pseudo;
mod regions;
mod rename;
mod restores;
mod survey;
#[cfg(test)]
mod tests;
mod waits;

use self::code::Code;
use crate::asm::Function;
use crate::diagnostic::Diagnostic;
use crate::isa::{Logic, Mode, Pseudo};

/// The function with real instructions for its pseudo-ops, as `-O0` prints it; `None` if it has none.
///
/// The result has the counter waits that the new instructions need, but not yet their hazard waits.
pub fn lower(function: &Function) -> Result<Option<Function>, Diagnostic> {
    if function.insts().all(|inst| Pseudo::of(inst.form).is_none()) {
        return Ok(None);
    }
    function.insts().try_for_each(|inst| pseudo::validate(function, inst))?;
    let mut lowered = function.clone();
    lower_explicit_regions(&mut lowered);
    place::lower_markers(&mut lowered, pseudo::wqm_use(function))?;
    kill::lower(&mut lowered)?;
    inactive::lower(&mut lowered)?;
    waits::add(function, &mut lowered);
    Ok(Some(lowered))
}

fn lower_explicit_regions(function: &mut Function) {
    let target = function.target;
    for block in &mut function.blocks {
        for inst in std::mem::take(&mut block.insts) {
            let mut code = Code::new(target, inst.origin.line, &mut block.insts);
            match (Pseudo::of(inst.form), inst.operands.first().and_then(|first| first.regs())) {
                (Some(Pseudo::Enter(Mode::Wwm)), Some(saved)) => code.saveexec(Logic::Or, saved, &-1),
                (Some(Pseudo::Enter(_)), Some(saved)) => {
                    code.mask(Logic::Move, &[&saved, &target.exec()]);
                    code.mask(Logic::WholeQuads, &[&target.exec(), &target.exec()]);
                }
                (Some(Pseudo::Exit), Some(saved)) => code.mask(Logic::Move, &[&target.exec(), &saved]),
                _ => code.push(inst),
            }
        }
    }
}
