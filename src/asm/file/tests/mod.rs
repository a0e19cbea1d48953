//! Reading and printing whole files.

mod budgets;
mod positions;
mod printing;
mod reading;

use super::{Module, ReadOptions};
use crate::asm::{Function, Inst};
use crate::diagnostic::Diagnostic;

fn options(chip: &str) -> ReadOptions {
    ReadOptions { mcpu: Some(chip.into()), ..ReadOptions::default() }
}

#[track_caller]
fn read(chip: &str, text: &str) -> Module {
    Module::read(text, &options(chip)).unwrap()
}

#[track_caller]
fn only(chip: &str, text: &str) -> Function {
    let mut functions = read(chip, text).functions;
    assert_eq!(functions.len(), 1);
    functions.remove(0)
}

#[track_caller]
fn refusal(options: &ReadOptions, text: &str) -> Diagnostic {
    Module::read(text, options).err().expect("the text is refused")
}

/// The source lines of the frozen instructions.
fn frozen(function: &Function) -> Vec<u32> {
    function.insts().filter(|inst| inst.frozen).map(|inst| inst.origin.line).collect()
}

fn texts(function: &Function) -> Vec<String> {
    function.insts().map(|inst| inst.print(function.target)).collect()
}

/// An instruction that stands for no source line.
fn new_inst(function: &Function, text: &str) -> Inst {
    Inst::parse(function.target, text, 0).unwrap()
}

/// The file after `change` to its first function.
fn rewritten(chip: &str, text: &str, change: impl FnOnce(&mut Function)) -> String {
    let module = read(chip, text);
    let mut functions = module.functions.clone();
    change(&mut functions[0]);
    module.print(&functions)
}
