use super::estimate::Estimate;
use super::*;
use crate::asm::{Inst, Module, ReadOptions};
use crate::isa::Wave;

const PAIR: &str = "v_dual_mul_f32 v0, v4, v9 :: v_dual_mul_f32 v1, v5, v6";
const SINGLES: &str = "v_mul_f32 v0, v4, v9\nv_mul_f32 v1, v5, v6";

fn target(chip: &str) -> Target {
    Target::parse(chip, None).unwrap()
}

fn estimate_with(model: &dyn CostModel, chip: &str, code: &str) -> Estimate {
    let wave = (!chip.starts_with("gfx9")).then_some(Wave::W32);
    let options = ReadOptions { mcpu: Some(chip.to_owned()), wave, ..ReadOptions::default() };
    estimate(&Module::read(code, &options).unwrap().functions[0], model)
}

fn cycles(code: &str) -> u64 {
    estimate_with(&CostTable::default(), "gfx1100", code).cycles
}

fn score(code: &str) -> u64 {
    estimate_with(&CostTable::default(), "gfx1100", code).score
}

fn extending(body: &str) -> Result<CostTable, String> {
    let text = format!("format = 1\nname = 'mine'\nextends = 'throughput'\n{body}");
    CostTable::from_toml(&text).map_err(|error| error.to_string())
}

#[test]
fn instructions_fall_into_their_classes() {
    let cases = [
        (PAIR, Work::Valu),
        ("v_lshlrev_b64 v[0:1], 2, v[0:1]", Work::HalfRate),
        ("v_cmp_lt_u64 vcc_lo, v[0:1], v[2:3]", Work::HalfRate),
        ("v_mul_lo_u32 v0, v1, v2", Work::QuarterRate),
        ("v_mad_u64_u32 v[0:1], null, v2, v3, v[4:5]", Work::QuarterRate),
        ("v_rcp_f32 v0, v1", Work::Trans),
        ("v_fma_f64 v[0:1], v[2:3], v[4:5], v[6:7]", Work::F64),
        ("v_wmma_f32_16x16x16_f16 v[0:7], v[8:15], v[16:23], v[0:7]", Work::Matrix),
        ("s_mov_b32 s0, exec_lo", Work::Salu),
        ("s_and_saveexec_b32 s0, vcc_lo", Work::ExecWrite),
        ("s_load_b32 s0, s[0:1], 0", Work::Smem),
        ("ds_load_b32 v0, v1", Work::Lds),
        ("global_load_b32 v0, v[0:1], off", Work::Vmem),
        ("s_endpgm", Work::Control),
        ("s_waitcnt vmcnt(0)", Work::Wait),
        ("s_nop 3", Work::Wait),
        ("s_clause 1", Work::Hint),
    ];
    for (text, work) in cases {
        assert_eq!(
            Work::of(&Inst::parse(target("gfx1100"), text, 1).unwrap(), target("gfx1100")),
            work,
            "{text}"
        );
    }
}

#[test]
fn a_reader_stalls_and_results_drain_at_the_end() {
    assert_eq!(cycles(SINGLES), 1 + 5);
    assert_eq!(cycles("v_mul_f32 v0, v4, v9\nv_mul_f32 v1, v0, v6"), 5 + 5);
    assert_eq!(cycles("v_rcp_f32 v0, v4\nv_mul_f32 v1, v5, v6"), 10);
    assert_eq!(cycles("v_mul_f32 v0, v4, v9\ns_waitcnt_depctr 0xfff\nv_mul_f32 v1, v5, v6"), 5 + 1 + 5);
    assert_eq!(cycles("s_nop 6"), 7);
}

#[test]
fn memory_stalls_only_at_the_wait_that_retires_it() {
    let loads = "global_load_b32 v0, v[2:3], off\ns_nop 8\nglobal_load_b32 v1, v[2:3], off\n";
    assert_eq!(cycles(loads), 11);
    assert_eq!(cycles(&format!("{loads}s_waitcnt lgkmcnt(0)")), 12);
    assert_eq!(cycles(&format!("{loads}s_waitcnt vmcnt(1)")), 321);
    assert_eq!(cycles(&format!("{loads}s_waitcnt vmcnt(0)")), 331);
    assert_eq!(cycles(&format!("{loads}s_cbranch_scc0 .Lnext\n.Lnext:\ns_waitcnt vmcnt(0)")), 331);
}

#[test]
fn loops_weigh_eight_per_level_up_to_three() {
    assert_eq!(cycles(".Lloop:\ns_nop 6\ns_cbranch_scc0 .Lloop"), 8 * (7 + 3));
    assert_eq!([0, 1, 3, 9].map(|depth| CostTable::default().loop_weight(depth)), [1, 8, 512, 512]);
}

#[test]
fn one_scalar_move_buys_a_pair_and_two_do_not() {
    let with_moves = |count| format!("{}{PAIR}", "s_mov_b32 s0, 0x1234\n".repeat(count));
    assert!(score(&with_moves(1)) < score(SINGLES));
    assert!(score(&with_moves(2)) > score(SINGLES));
}

#[test]
fn a_wide_multiply_add_lies_between_two_plain_instructions_and_an_address_chain() {
    let multiply_add = score("v_mad_i64_i32 v[4:5], null, v0, 4, s[0:1]");
    let chain = "v_ashrrev_i32 v1, 31, v0\nv_lshlrev_b64 v[0:1], 2, v[0:1]\n\
        v_add_co_u32 v4, vcc_lo, s0, v0\nv_add_co_ci_u32 v5, vcc_lo, s1, v1, vcc_lo";
    assert!(score(SINGLES) < multiply_add && multiply_add < score(chain));
}

#[test]
fn every_shipped_model_names_its_sources_and_prices_exec_writes_highest() {
    for name in CostTable::shipped_names() {
        let model = CostTable::shipped(name).unwrap();
        assert_eq!(model.name(), name);
        assert_eq!(model.entries().find(|(_, _, source)| source.is_empty()), None);
        let price = |work| model.price(work, target("gfx1100"));
        assert!(price(Work::ExecWrite) > price(Work::Salu).max(price(Work::Wait)));
    }
}

#[test]
fn size_prefers_fewer_bytes_to_fewer_slots() {
    let size = CostTable::shipped("size").unwrap();
    let score = |code: &str| estimate_with(&size, "gfx1100", code).score;
    assert!(score(SINGLES) < score(&format!("s_mov_b32 s0, 0\n{PAIR}")));
    assert!(!size.delay_hints());
}

#[test]
fn only_a_model_without_hints_pays_for_their_bytes() {
    let hinted = format!("s_delay_alu instid0(VALU_DEP_1)\n{SINGLES}");
    assert_eq!(score(&hinted), score(SINGLES));
    let size = CostTable::shipped("size").unwrap();
    let score = |code: &str| estimate_with(&size, "gfx1100", code).score;
    assert_eq!(score(&hinted) - score(SINGLES), 4 * u64::from(size.byte_price()));
}

#[test]
fn narrower_tables_win_within_a_file_and_later_files_win_everywhere() {
    let model =
        extending("[latency.gfx115x]\nf64 = 3\n[latency.gfx11]\nf64 = 2\n[latency]\nf64 = 1").unwrap();
    let latencies = ["gfx1250", "gfx1100", "gfx1151"].map(|chip| model.latency(Work::F64, target(chip)));
    assert_eq!(latencies, [1, 2, 3]);
    assert!(model.entries().all(|(key, ..)| key != "latency.gfx125x.f64"));
    assert_eq!(model.latency(Work::Trans, target("gfx1250")), 7);
}

#[test]
fn mistakes_in_a_cost_file_are_located() {
    let cases = [
        ("[price]\nvlau = 3", "5:8: unknown key `price.vlau`"),
        ("latency.gfx7.valu = 3", "4:21: unknown key `latency.gfx7.valu`; expected one of the chip groups"),
        ("price.valu = -1", "4:14: `price.valu` must be a whole number"),
        ("price.valu = 1.5", "4:14: `price.valu` must be a whole number"),
        ("loops.depth = 64", "4:15: `loops.depth` must be a whole number from 0 to 4"),
        ("delay_hints = 1", "4:15: expected true or false"),
        ("price = [", "4:10: "),
    ];
    for (body, start) in cases {
        let message = extending(body).unwrap_err();
        assert!(message.starts_with(start), "{body}: {message}");
    }
    let refusal = |text| CostTable::from_toml(text).unwrap_err().to_string();
    assert_eq!(refusal("format = 2"), "1:10: this wavesat reads cost files of format 1");
    assert_eq!(refusal("format = 1"), "1:1: missing `name`");
    assert!(refusal("format = 1\nname = 'a'\nextends = 'b'").starts_with("3:11: no model `b`"));
}
