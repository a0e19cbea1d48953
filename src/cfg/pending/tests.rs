use super::{Counter, in_flight_at_entries, waits_of};
use crate::cfg::Cfg;
use crate::finish::tests::function;
use crate::isa::RegSet;

/// The registers that are loading and being read before the program's last instruction.
fn busy(chip: &str, program: &str) -> (String, String) {
    let function = function(chip, &format!("{program}; s_endpgm"));
    let mut state = in_flight_at_entries(&function, &Cfg::new(&function)).pop().unwrap();
    function.blocks.last().unwrap().insts.iter().for_each(|inst| state.step(inst));
    let names = |set: &RegSet| match *set == RegSet::ALL {
        true => "all".into(),
        false => set.iter().map(|reg| reg.to_string()).collect::<Vec<_>>().join(" "),
    };
    (names(state.loading()), names(state.reading()))
}

fn loading(chip: &str, program: &str) -> String {
    busy(chip, program).0
}

fn reading(chip: &str, program: &str) -> String {
    busy(chip, program).1
}

const LOADS: &str = "global_load_dword v0, v[8:9], off; global_load_dword v1, v[8:9], off";
const STORE: &str = "global_store_dword v[8:9], v7, off";

#[test]
fn waits_are_read_by_name_and_by_number() {
    let waits = |chip, text| {
        let function = function(chip, text);
        waits_of(&function.blocks[0].insts[0], function.target).to_vec()
    };
    let expected = [(Counter::Load, 17), (Counter::Ds, 2)];
    assert_eq!(waits("gfx900", "s_waitcnt vmcnt(17) & lgkmcnt(2)"), expected);
    assert_eq!(waits("gfx900", "s_waitcnt 0x4271"), expected);
    assert_eq!(waits("gfx1100", "s_waitcnt 0x4427"), expected);
    assert_eq!(waits("gfx1200", "s_wait_loadcnt_dscnt 0x1102"), expected);
    assert_eq!(waits("gfx1030", "s_waitcnt_vscnt null, 0x1"), [(Counter::Store, 1)]);
    assert_eq!(waits("gfx1030", "s_waitcnt_vmcnt s0, 0x0"), []);
    assert_eq!(waits("gfx1100", "v_interp_p10_f32 v0, v1, v2, v3 wait_exp:7"), []);
}

#[test]
fn a_count_leaves_the_newest_in_flight() {
    assert_eq!(loading("gfx1030", LOADS), "v0 v1");
    assert_eq!(loading("gfx1030", &format!("{LOADS}; s_waitcnt vmcnt(1)")), "v1");
    assert_eq!(loading("gfx1030", &format!("{LOADS}; s_waitcnt lgkmcnt(0)")), "v0 v1");
    assert_eq!(loading("gfx1030", &format!("{LOADS}; {STORE}; s_waitcnt vmcnt(1)")), "v1");
    assert_eq!(loading("gfx900", &format!("{LOADS}; {STORE}; s_waitcnt vmcnt(1)")), "");
}

#[test]
fn work_that_overtakes_needs_zero() {
    let lds = "ds_read_b32 v0, v8; ds_read_b32 v1, v8";
    assert_eq!(loading("gfx1030", &format!("{lds}; s_waitcnt lgkmcnt(1)")), "v1");
    let mixed = format!("s_load_dword s0, s[2:3], 0x0; {lds}");
    assert_eq!(loading("gfx1030", &format!("{mixed}; s_waitcnt lgkmcnt(1)")), "s0 v0 v1");
    assert_eq!(loading("gfx1200", &format!("{mixed}; s_wait_dscnt 0x1")), "s0 v1");
    let flat = "flat_load_dword v0, v[8:9]; flat_load_dword v1, v[8:9]";
    assert_eq!(loading("gfx900", &format!("{flat}; s_waitcnt vmcnt(1) lgkmcnt(1)")), "v0 v1");
    assert_eq!(loading("gfx1030", &format!("{flat}; s_waitcnt vmcnt(1) lgkmcnt(1)")), "v1");
    assert_eq!(loading("gfx1030", &format!("{flat}; s_waitcnt vmcnt(0)")), "v0 v1");
}

#[test]
fn the_worst_path_counts() {
    let skipped =
        "global_load_dword v0, v[8:9], off; s_cbranch_scc0 .L; global_load_dword v1, v[8:9], off; .L:";
    assert_eq!(loading("gfx1030", &format!("{skipped}; s_waitcnt vmcnt(1)")), "v0 v1");
    let looped = "s_waitcnt vmcnt(0); .L:; s_waitcnt vmcnt(1); s_cbranch_scc0 .Lout";
    assert_eq!(loading("gfx1030", &format!("{looped}; {LOADS}; s_branch .L; .Lout:")), "v1");
}

#[test]
fn exports_read_late() {
    let (color, position) = ("exp mrt0 v0, off, off, off", "exp pos0 v1, off, off, off");
    assert_eq!(reading("gfx1100", color), "exec_lo v0");
    assert_eq!(
        reading("gfx1100", &format!("{color}; exp mrt1 v1, off, off, off; s_waitcnt expcnt(1)")),
        "exec_lo v1"
    );
    assert_eq!(reading("gfx1100", &format!("{color}; {position}; s_waitcnt expcnt(1)")), "exec_lo v0 v1");
    assert_eq!(reading("gfx1030", "ds_write_b32 v0, v1 gds"), "exec_lo v0 v1");
    assert_eq!(reading("gfx1030", "ds_write_b32 v0, v1"), "");
    let params = "lds_param_load v0, attr0.x; lds_param_load v1, attr0.y";
    assert_eq!(loading("gfx1100", &format!("{params}; v_interp_p10_f32 v2, v0, v3, v0 wait_exp:1")), "v1");
}

#[test]
fn gfx1250_holds_addresses_until_they_are_translated() {
    let (load, store) = ("global_load_b32 v0, v[2:3], off", "global_store_b32 v[4:5], v6, off");
    assert_eq!(reading("gfx1250", load), "exec_lo v2 v3");
    assert_eq!(reading("gfx1200", load), "");
    assert_eq!(reading("gfx1250", &format!("{load}; {store}; s_wait_xcnt 0x1")), "exec_lo v4 v5 v6");
    assert_eq!(reading("gfx1250", &format!("s_wait_storecnt 0x0; {load}; s_wait_loadcnt 0x0")), "");
    assert_eq!(reading("gfx1250", &format!("{store}; {load}; s_wait_loadcnt 0x0")), "exec_lo v2 v3 v4 v5 v6");
    assert_eq!(reading("gfx1250", &format!("{store}; s_load_b32 s0, s[2:3], 0x0")), "s2 s3");
    assert_eq!(reading("gfx1250", "s_load_b32 s0, s[2:3], 0x0; s_wait_kmcnt 0x0"), "");
    assert_eq!(
        reading("gfx1250", &format!("{store}; global_load_b32 v4, v[2:3], off")),
        "exec_lo v2 v3 v5 v6"
    );
    let own_address =
        format!("{store}; s_wait_xcnt 0x0; global_load_b32 v2, v[2:3], off; s_wait_loadcnt 0x0");
    assert_eq!(reading("gfx1250", &own_address), "exec_lo v2 v3");
}

#[test]
fn code_that_cannot_be_seen_holds_everything_until_the_waits() {
    assert_eq!(loading("gfx1030", &format!("{LOADS}; s_swappc_b64 s[30:31], s[0:1]")), "");
    assert_eq!(loading("gfx1030", "s_waitcnt vmcnt(1)"), "all");
    assert_eq!(loading("gfx1030", "s_waitcnt vmcnt(0)"), "");
    assert_eq!(loading("gfx1030", &format!("{LOADS}; s_waitcnt vmcnt(0); future_load v2")), "all");
    assert_eq!(loading("gfx1030", &format!("{LOADS}; future_load v2; s_waitcnt vmcnt(0)")), "");
}

#[test]
fn a_call_frees_the_address_of_a_load_but_not_of_a_store() {
    let after_call = |access| reading("gfx1250", &format!("{access}; s_swap_pc_i64 s[30:31], s[0:1]"));
    assert_eq!(after_call("s_wait_storecnt 0x0; global_load_b32 v0, v[8:9], off"), "");
    assert!(after_call("global_store_b32 v[8:9], v7, off").contains("v7 v8 v9"));
}

#[test]
fn loads_of_one_path_may_share_a_result_before_gfx12() {
    let conflicts = |chip, program: &str| {
        let function = function(chip, program);
        let mut state = in_flight_at_entries(&function, &Cfg::new(&function)).remove(0.into());
        function.insts().filter_map(|inst| state.check_step(inst)).count()
    };
    let halves = "global_load_d16_b16 v0, v[2:3], off; global_load_d16_hi_b16 v0, v[2:3], off";
    assert_eq!(conflicts("gfx1100", halves), 0);
    assert_eq!(conflicts("gfx1200", halves), 1);
    assert_eq!(conflicts("gfx1250", "global_load_b32 v0, v1, s[0:1]; s_load_b32 s0, s[2:3], 0x0"), 1);
    assert_eq!(conflicts("gfx1100", "global_load_b32 v0, v[2:3], off; ds_load_b32 v0, v1"), 1);
    assert_eq!(conflicts("gfx1100", "global_load_b32 v0, v[2:3], off; global_load_b32 v0, v[0:1], off"), 1);
}
