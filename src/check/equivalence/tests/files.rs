//! The verdicts on whole files.

use super::SHIPPED;
use crate::asm::{Module, ReadOptions};
use crate::pipeline::compare::{Verdict, compare};

const KERNEL: &str = "\
.amdgcn_target \"amdgcn-amd-amdhsa--gfx1100\"
.text
.globl scale
.type scale,@function
scale:
  v_lshlrev_b32 v1, 2, v0
  v_sub_nc_u32 v2, s2, v0
  global_store_b32 v1, v2, s[0:1]
  s_endpgm
.rodata
table:
  .long 1, 2
.amdhsa_kernel scale
  .amdhsa_group_segment_fixed_size 16
  .amdhsa_wavefront_size32 1
  .amdhsa_next_free_vgpr 3
  .amdhsa_next_free_sgpr 3
.end_amdhsa_kernel
";

/// The verdicts on the kernel and on the rest of the file, after these replacements.
fn verdicts(edits: &[(&str, &str)]) -> Vec<&'static str> {
    let edit = |text: String, (old, new): &(&str, &str)| {
        assert!(text.contains(old), "`{old}` is not in the file");
        text.replace(old, new)
    };
    let texts = [KERNEL.to_owned(), edits.iter().fold(KERNEL.to_owned(), edit)];
    let [before, after] = texts.map(|text| Module::read(&text, &ReadOptions::default()).unwrap());
    let findings =
        compare(&before, &after, |target| crate::rules::Engine::new(&SHIPPED, target).into(), false).unwrap();
    let name = |verdict| match verdict {
        Verdict::Equivalent => "equivalent",
        Verdict::Different(_) => "different",
        Verdict::NotShown(_) => "not shown",
    };
    findings.into_iter().map(|finding| name(finding.verdict)).collect()
}

#[test]
fn a_new_register_must_be_declared() {
    assert_eq!(verdicts(&[("v2", "v9"), ("free_vgpr 3", "free_vgpr 10 ; grown")]), ["equivalent"; 2]);
    assert_eq!(verdicts(&[("v2", "v9")]), ["not shown", "equivalent"]);
    assert_eq!(verdicts(&[("free_vgpr 3", "free_vgpr 2")]), ["not shown", "not shown"]);
}

#[test]
fn different_takes_a_witness() {
    assert_eq!(verdicts(&[("v2, s2, v0", "v2, v0, s2")]), ["different", "equivalent"]);
    let longhand = "v_not_b32 v2, v0\n v_add_nc_u32 v2, s2, v2\n v_add_nc_u32 v2, 1, v2";
    assert_eq!(verdicts(&[("v_sub_nc_u32 v2, s2, v0", longhand)]), ["not shown", "equivalent"]);
    assert_eq!(verdicts(&[("scale", "other")]), ["different", "different", "not shown"]);
}

#[test]
fn data_and_descriptors_must_stay() {
    for edit in
        [(".long 1, 2", ".long 1, 3"), ("size 16", "size 8"), ("table:\n  .long 1, 2", ".long 1, 2\ntable:")]
    {
        assert_eq!(verdicts(&[edit]), ["equivalent", "not shown"], "{edit:?}");
    }
}

#[test]
fn two_undefined_registers_are_not_one() {
    let [before, after] = ["v2, v2, v2", "v2, v2, v3"].map(|operands| {
        let text = KERNEL.replace("v_sub_nc_u32 v2, s2, v0", &format!("v_xor_b32 {operands}"));
        Module::read(&text.replace("free_vgpr 3", "free_vgpr 4"), &ReadOptions::default()).unwrap()
    });
    assert_ne!(
        compare(&before, &after, |target| crate::rules::Engine::new(&SHIPPED, target).into(), false).unwrap()
            [0]
        .verdict,
        Verdict::Equivalent
    );
}
