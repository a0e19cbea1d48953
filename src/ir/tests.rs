use super::*;
use crate::asm::{Module, ReadOptions};
use crate::isa::Wave;

/// Runs `test` on bare gfx1030 code, whose lines are parted by `|` and of which only v0 is live afterwards.
fn with_ir(code: &str, test: impl FnOnce(Function)) {
    let options =
        ReadOptions { mcpu: Some("gfx1030".into()), wave: Some(Wave::W32), ..ReadOptions::default() };
    let text = format!("; wavesat: live-out v0\n{}\n", code.replace('|', "\n"));
    let code = Module::read(&text, &options).unwrap().functions.remove(0);
    test(Function::new(code.clone(), &Cfg::new(&code), false));
}

fn result_of(function: &Function, block: BlockId, index: usize) -> VarId {
    function.blocks[block].footprints[index].var_at(0).unwrap()
}

#[test]
fn unrelated_values_of_one_register_become_two_variables() {
    with_ir("v_not_b32 v2, v1 | v_not_b32 v2, v2 | v_not_b32 v0, v2", |mut function| {
        let text = function.show_code();
        function.split(Freedom::Vectors);
        assert_eq!(function.verify(), Ok(()));
        let [first, second, last] = [0, 1, 2].map(|index| result_of(&function, 0.into(), index));
        assert!(first != second && !first.is_pinned() && !second.is_pinned());
        assert_eq!(last, VarId::of(Reg::vgpr(0)));
        let names: Vec<_> =
            (0..function.variables.count()).map(|it| function.variables.reg(it.into())).collect();
        function.pin(|var| names[var.index()]);
        assert_eq!((function.verify(), function.show_code()), (Ok(()), text));
    });
}

#[test]
fn a_masked_write_keeps_the_old_value_only_where_that_is_read() {
    let narrowed = "v_not_b32 v2, v1 | s_and_saveexec_b32 s0, s1 | v_not_b32 v2, v3 | v_not_b32 v4, v2";
    with_ir(&format!("{narrowed} | s_mov_b32 exec_lo, s0 | v_not_b32 v0, v2"), |mut function| {
        let ssa = Ssa::new(&mut function);
        let code: Vec<_> = ssa.insts.iter().filter(|inst| matches!(inst.origin, Origin::Code(_))).collect();
        let keeps_old = |index: usize| ssa.values[code[index].results.start].keeps_old;
        assert_eq!([0, 2, 3].map(keeps_old), [false, true, false]);
        let layers = |index: usize| code[index].reads.iter().filter(|read| read.operand == Some(1)).count();
        assert_eq!([3, 5].map(layers), [1, 2]);
    });
}

#[test]
fn a_loop_gets_phis_only_for_what_it_writes() {
    let code = "v_not_b32 v2, v1 | .Lloop: | v_xor_b32 v0, v0, v2 | s_cbranch_scc0 .Lloop";
    with_ir(code, |mut function| {
        let ssa = Ssa::new(&mut function);
        let phis = ssa
            .insts_of(1.into())
            .map(|id| &ssa.insts[id])
            .filter(|it| matches!(it.origin, Origin::Phi { .. }));
        let phis: Vec<_> = phis.map(|phi| (ssa.values[phi.results.start].reg, phi.reads.len())).collect();
        // The back edge brings two layers: the active lanes, and the others.
        assert_eq!(phis, [(Reg::vgpr(0), 3)]);
    });
}

#[test]
fn the_verifier_finds_planted_faults() {
    let fault_after = |spoil: fn(&mut Function)| {
        let mut fault = String::new();
        with_ir("v_not_b32 v2, v1 | v_not_b32 v3, v2 | v_not_b32 v0, v3", |mut function| {
            function.split(Freedom::Vectors);
            spoil(&mut function);
            fault = function.verify().unwrap_err();
        });
        fault
    };
    assert!(
        fault_after(|function| function.reorder(0.into(), &[1, 0, 2])).contains("read before it is written")
    );
    assert!(
        fault_after(|function| function.code.blocks[0].insts.swap(0, 1)).contains("differs from its text")
    );
    assert!(fault_after(|function| function.code.blocks[0].insts[0].frozen = true).contains("must stay"));
}
