//! The straight-line pieces that generated programs are made of, in gfx11's spelling.
//!
//! `;` separates lines, and `a|b` is a choice of words. A letter in braces is one operand throughout
//! its snippet:
//!
//! | Letters | Operand |
//! |---|---|
//! | `a b c`, and `d e` for results | a VGPR |
//! | `s t`, and `u` for a result | an SGPR |
//! | `A B C D`; `S T U` | a pair of VGPRs; of SGPRs. `{A0}` and `{A1}` are its halves |
//! | `Q` | four VGPRs |
//! | `m n` | a lane mask that may be overwritten |
//! | `p` | a mask that an enclosing region saved |
//! | `k l`; `i` | any constant; a small one |
//! | `x y` | a VGPR, an SGPR or a constant |
//! | `z` | an SGPR or a constant |
//!
//! `{exec}` and `{vcc}` have the wave's size, and `#` is 32 or 64 to match.

/// Arithmetic that has a dual form, and copies: most of what the optimizer acts on.
pub const COMMON: &[&str] = &[
    "v_add_f32|v_sub_f32|v_subrev_f32|v_mul_f32|v_max_f32|v_min_f32 {d}, {x}, {b}",
    "v_add_f32|v_sub_f32|v_mul_f32|v_mul_dx9_zero_f32 {d}, {a}, {y}",
    "v_fmac_f32|v_mac_f32 {d}, {x}, {b}",
    "v_fma_f32 {d}, {x}, {b}, {c}|{d}|{k}",
    "v_fma_f32 {d}, {a}|-{a}, {k}|{b}, {c}|-{c}|abs({c})",
    "v_fmaak_f32 {d}, {a}, {b}, {k}",
    "v_fmamk_f32 {d}, {a}, {k}, {c}",
    "v_add_nc_u32|v_sub_nc_u32|v_and_b32|v_or_b32|v_xor_b32|v_min_i32|v_max_u32 {d}, {x}, {b}",
    "v_lshlrev_b32|v_lshrrev_b32|v_ashrrev_i32 {d}, {i}|{x}, {b}",
    "v_mov_b32 {d}, {a}",
    "v_mov_b32 {d}, {x}",
    "v_mov_b32 {d}, {k}",
    "v_mov_b32 {d}, {x}; v_add_f32|v_add_nc_u32|v_mul_f32 {e}, {d}, {b}",
    "v_mov_b32 {d}, {a}; v_mov_b32 {a}, {b}; v_mov_b32 {b}, {d}",
    "v_cndmask_b32 {d}, {x}, {b}, {m}|{vcc}",
    "v_cmp_lt_f32|v_cmp_nge_f32|v_cmp_gt_i32|v_cmp_ne_u32|v_cmp_le_u32 {m}, {x}, {b}",
    "v_cmp_lt_i32|v_cmp_gt_f32 {m}, {x}, {b}; v_cndmask_b32 {d}, {x}|{c}, {b}, {m}",
    "s_mov_b32 {u}, {z}",
    "v_dual_mov_b32 {d}, {a} :: v_dual_mov_b32 {e}, {x}|{d}",
    "v_dual_mul_f32|v_dual_fmac_f32 {d}, {x}, {b} :: v_dual_add_f32|v_dual_add_nc_u32 {e}, {a}|{d}, {c}",
];

pub const VECTOR: &[&str] = &[
    "v_add3_u32|v_lshl_add_u32|v_add_lshl_u32|v_and_or_b32|v_or3_b32|v_xor3_b32|v_xad_u32 {d}, {x}, \
     {b}|{i}, {y}",
    "v_bfe_u32|v_bfe_i32|v_alignbit_b32|v_bfi_b32|v_perm_b32|v_med3_i32 {d}, {a}, {x}|{i}, {y}|{i}",
    "v_mul_lo_u32|v_mul_hi_u32|v_mul_u32_u24|v_ldexp_f32 {d}, {x}, {b}",
    "v_mad_u32_u24|v_med3_f32|v_max3_f32|v_min3_u32|v_mad_f32 {d}, {x}, {b}, {c}",
    "v_not_b32|v_bfrev_b32|v_cvt_f32_i32|v_cvt_u32_f32|v_floor_f32|v_fract_f32|v_rcp_f32|v_exp_f32 {d}, {x}",
    "v_add_nc_u32|v_or_b32|v_xor_b32 {d}, {x}, {b}; v_add_nc_u32|v_or_b32|v_xor_b32 {d}|{e}, {y}, {d}",
    "v_lshlrev_b32|v_lshrrev_b32|v_and_b32 {d}, {i}, {b}; v_add_nc_u32|v_or_b32|v_and_b32 {d}|{e}, {y}, {d}",
    "v_max_f32|v_min_f32 {d}, {x}, {b}; v_max_f32|v_min_f32 {d}|{e}, {d}, {c}|{d}",
    "v_xor_b32|v_and_b32 {d}, 0x80000000|0x7fffffff, {a}; v_mul_f32|v_add_f32 {e}, {d}, {b}",
    "v_add_f32|v_mul_f32 {d}, {a}|abs({a}), -{b} clamp|mul:2|",
    "v_cndmask_b32 {d}, 0, 1, {m}; v_cmp_ne_u32|v_cmp_eq_u32 {n}, 0|1, {d}",
    "v_cndmask_b32 {d}, -{a}, {b}|abs({b}), {m}",
    "v_div_scale_f32 {d}, {vcc}, {a}, {b}, {a}; v_div_fmas_f32 {e}, {d}, {b}, {c}",
    "v_mbcnt_lo_u32_b32 {d}, {s}|-1, 0|{b}",
    "v_dot2acc_f32_f16 {d}, {a}, {b}",
    "v_bitop3_b32 {d}, {a}, {b}, 0|{c} bitop3:0x14|bitop3:0x40|bitop3:0x96",
    "v_swap_b32 {d}, {e}",
    // 64-bit values and address chains.
    "v_add_co_u32 {D0}, {m}, {A0}|{s}, {B0}; v_add_co_ci_u32 {D1}, {n}|null, {A1}|0, {B1}, {m}",
    "v_sub_co_u32 {d}, {m}, {x}, {b}",
    "v_ashrrev_i32 {A1}, 31, {A0}; v_lshlrev_b64 {D}, {i}, {A}",
    "v_mov_b32 {A1}, 0; v_lshlrev_b64|v_lshrrev_b64 {D}, {i}|32, {A}",
    "v_mad_u64_u32 {D}, {m}|null, {x}, {b}, {B}|0",
    "v_mov_b32 {D0}, {A0}|0; v_mov_b32 {D1}, {A1}|0",
    "v_mov_b64 {D}, {A}|{S}|{i}",
    "v_lshl_add_u64 {D}, {A}, 0|2, {B}|{S}",
    "v_add_nc_u64|v_add_f64|v_mul_f64 {D}, {A}|{S}, {B}",
    "v_fma_f64 {D}, {A}|-{A}, {B}, {D}|{S}",
    "v_pk_add_f32|v_pk_mul_f32 {D}, {A}, {B}",
    "v_cmp_lt_u64|v_cmp_eq_u64 {m}, {A}|{i}, {B}",
    "s_set_vgpr_msb 0x40; v_add_f32|v_mul_f32 {d}, {x}, {b}; s_set_vgpr_msb 0x4001; \
     v_add_f32|v_sub_f32 {e}, {d}, {c}; v_mov_b32 {b}, {d}|{x}; s_set_vgpr_msb 0x100",
    // 16-bit halves.
    "v_mov_b16|v_rcp_f16 {d}.l|{d}.h, {a}.l|{a}.h",
    "v_add_f16|v_mul_f16|v_and_b16 {d}.l|{d}.h, {a}.l|{a}.h, {b}.l",
    "v_add_f16|v_mul_lo_u16|v_lshlrev_b16|v_pk_add_f16 {d}, {a}, {b}",
    "v_cvt_f16_f32|v_cvt_f32_f16 {d}, {a}",
    "v_fma_mixhi_f16|v_fma_f16 {d}, {a}, {b}, {c}",
    "v_mov_b32_sdwa {d}, {a} dst_sel:WORD_1 dst_unused:UNUSED_PRESERVE src0_sel:BYTE_0",
    // Other lanes.
    "v_mov_b32_dpp {d}, {a} quad_perm:[1,0,3,2]|row_shr:1|row_mirror row_mask:0xf|row_mask:0x5 \
     bank_mask:0xf bound_ctrl:1|",
    "v_or_b32_dpp|v_max_f32_dpp {d}, {a}, {b} row_ror:4|row_shl:2 row_mask:0xf bank_mask:0xf|bank_mask:0x3 \
     fi:1|",
    "v_mov_b32 {d}, 0; v_mov_b32_dpp {d}, {a} row_shr:1|row_xmask:2 row_mask:0xf bank_mask:0xf; \
     v_add_nc_u32 {e}, {d}, {b}",
    "v_permlanex16_b32|v_permlane16_b32 {d}, {a}, {s}, {s}|-1 op_sel:[1,0]|",
    "v_readfirstlane_b32 {u}, {a}",
    "v_wmma_f32_16x16x16_f16 v[0:7], {Q}, v[12:15], v[0:7]",
    "v_mov_b32 {d}, {z}; v_readfirstlane_b32 {u}, {d}",
    "v_readlane_b32 {u}, {a}, {i}|{s}",
    "v_writelane_b32 {d}, {s}, {i}",
];

/// Sequences that peephole rules look for.
pub const IDIOMS: &[&str] = &[
    "v_mov_b32_dpp {d}, {a} quad_perm:[1,0,3,2]|row_shr:1|row_mirror row_mask:0xf bank_mask:0xf|bank_mask:0xf|bank_mask:0x3 \
     bound_ctrl:1|bound_ctrl:1|; v_add_f32|v_sub_f32|v_xor_b32|v_lshlrev_b32 {d}|{e}, {b}|{d}, {d}|{c}",
    "v_mul_f32 {d}, {b}, {c}; v_add3_u32|v_lshl_add_u32|v_add_lshl_u32 {e}, {a}|{i}, {b}, {c}|{s}; \
     v_mul_f32 {d}, {d}, {d}; v_add_f32 {d}, {d}, {c}",
    "v_ashrrev_i32 {A1}, 31, {A0}; v_lshlrev_b64 {B}, 2|4, {A}; \
     v_add_co_u32 {D0}, {m}, {S0}|{c}, {B0}; v_add_co_ci_u32 {D1}, {m}|{n}|null, {c}|{S1}, {B1}, {m}",
    "v_mov_b32 {A1}, 0; v_lshlrev_b64 {B}, 2|4, {A}; \
     v_add_co_u32 {D0}, {m}, {C0}, {B0}; v_add_co_ci_u32 {D1}, {m}, {C1}, {B1}, {m}",
    "v_ashrrev_i32 {A1}, 31, {A0}; v_lshl_add_u64 {D}, {A}, 2, {S}|{B}",
    "v_lshlrev_b64 {D}, 2, {A}; v_add_nc_u64 {D}|{C}, {S}|{B}, {D}",
    "v_cndmask_b32 {d}, 0, 1, {m}; v_add_nc_u32|v_sub_nc_u32 {e}, {b}, {d}",
    "v_add_nc_u32 {d}, 1|-1, {a}; v_cndmask_b32 {e}, {a}, {d}, {m}",
    "v_sub_nc_u32 {d}, {a}, {b}; v_cmp_ge_u32 {m}, {a}, {b}; v_cndmask_b32 {e}, {a}, {d}, {m}",
    "v_cmp_lt_i32|v_cmp_le_u32 {m}, {a}, {b}; v_cndmask_b32 {d}, {a}, {b}, {m}",
    "s_not_b# {m}, {n}; v_cndmask_b32 {d}, {a}, {b}, {m}",
    "v_cndmask_b32 {d}, {a}, {b}, {m}; v_cndmask_b32 {e}, {d}, {c}, {m}",
    "v_not_b32 {d}, {a}; v_and_b32|v_or_b32|v_xor_b32 {e}, {d}, {b}",
    "v_lshrrev_b32 {d}, 8|24, {a}; v_and_b32 {e}, 0xff, {d}; v_mul_lo_u32 {d}, {e}, {e}|8",
    "v_bfe_u32|v_bfe_i32 {d}, {a}, 0|8|16|24, 8|16; v_ashrrev_i32|v_lshrrev_b32 {e}, 16|24, {b}; \
     v_sub_nc_u32|v_max_i32|v_mul_i32_i24|v_lshlrev_b32|v_xor_b32 {d}, {d}|{s}, {e}; v_cvt_f32_i32 {e}, {e}",
    "v_and_b32 {d}, 0xff|0xffff, {a}; v_cmp_lt_i32|v_cmp_eq_u32 {m}, {x}, {d}; v_add_co_u32 {d}, {vcc}, {d}, {b}",
    "v_or_b32_sdwa {d}, sext({a})|{a}, {b} dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:BYTE_1|src0_sel:WORD_0 \
     src1_sel:DWORD|src1_sel:BYTE_3; v_and_b32 {e}, 0xffff, {d}",
    "v_mul_lo_u32 {d}, {a}, 5|31|0x84|{s}; v_add_nc_u32 {e}, {d}, {b}",
    "v_mad_u64_u32 {D}, {m}, {a}, {s}|0x84|{b}, {B}; v_mad_u64_u32 {C}, {n}, {a}, {s}, {A}; \
     v_mov_b32 {D1}, 0; v_mov_b32 {C1}, {x}",
    "v_mov_b32 {d}, {s}; v_mul_lo_u32|v_mul_hi_u32|v_mul_hi_i32 {e}, {d}, {t}",
    "v_mov_b32 {A1}, 0|{x}; v_mul_u64 {D}, {A}, {B}|{S}",
    "v_and_b32 {d}, 31|63|15, {a}; v_ashrrev_i32|v_lshlrev_b32 {e}, {d}, {b}; v_lshrrev_b64 {D}, {d}, {B}",
    "v_xor_b32|v_or_b32|v_and_b32 {d}, 0x80000000|0x7fffffff, {a}; v_cndmask_b32 {e}, {d}, {b}, {m}",
    "v_cndmask_b32 {d}, {a}, {b}, {m}; v_xor_b32|v_or_b32|v_and_b32 {d}, 0x80000000|0x7fffffff, {d}",
    "v_add_co_u32 {D0}, {m}, {A0}, {B0}; v_add_co_ci_u32 {D1}, {m}, {A1}, {B1}, {m}; \
     v_cmp_lt_u64|v_cmp_gt_u64 {n}, {D}, {A}|{B}",
    "v_and_b32|v_xor_b32 {d}, {a}, {b}; v_or_b32|v_xor_b32 {d}, {d}, {c}; v_and_b32|v_xor_b32 {e}, {d}, {a}|{x}",
    "v_add_f32 {D0}, {A0}|{s}|1.0, {B0}; v_add_f32 {D1}, {A1}|{A0}|{s}|1.0, {B1}|{B0}",
    "v_mul_f32 {D0}, {A1}|-{A0}, {B0}; v_mul_f32 {D1}, {A0}|{k}, {B1}",
    "v_fma_f32 {D0}, {A0}, {b}|{s}, {C0}; v_fma_f32 {D1}, {A1}|-{A1}, {b}|{s}, {C1}",
    "v_mov_b32 {A0}, {x}; v_mov_b32 {A1}, {x}; v_pk_mul_f32|v_pk_add_f32 {D}, {A}, {B} op_sel:[0,1]|op_sel_hi:[1,0]|",
    "v_pk_mov_b32 {D}, {A}, {B} op_sel:[1,0]|op_sel:[0,1]",
    "v_lshrrev_b32 {d}, 16, {a}; v_cvt_f32_f16 {d}, {d}|{a}; v_add_f32|v_fmac_f32|v_mul_f32 {e}, {d}, {b}",
    "v_fma_mix_f32 {d}, {a}, {b}|-{b}, {c} op_sel:[1,0,0]| op_sel_hi:[1,0,0]|op_sel_hi:[1,1,0]",
    "v_accvgpr_write_b32 a1, {a}; v_accvgpr_mov_b32 a2, a1; v_accvgpr_read_b32 {d}, a2|a1",
    "v_mov_b32 {d}, 0|-1; v_mov_b32_dpp {d}, {a} row_shr:1|row_shl:2 row_mask:0xf|row_mask:0xa bank_mask:0xf; \
     v_or_b32|v_and_b32|v_min_u32|v_max_u32 {e}, {d}, {b}|{e}",
    "v_and_b32 {A0}, 0xffff|-1, {a}; v_mov_b32 {A1}, 0; v_lshlrev_b64 {A}, 2, {A}; v_mov_b32 {B1}, {S1}; \
     v_add_co_u32 {A0}, {m}, {S0}, {A0}; v_add_co_ci_u32 {A1}, {m}, {B1}, {A1}, {m}; \
     global_store_b32 {A}, {c}, off; v_mov_b32 {A0}, 0; v_mov_b32 {A1}, 0",
    "s_cselect_b# {m}, -1, 0; s_and_b# {n}, {m}, {exec}; s_cselect_b32 {u}, {z}, {t}",
    "s_and_b32 {u}, {s}, 1|4; s_cmp_eq_u32|s_cmp_lg_u32 {u}, 0; s_cselect_b32 {t}, {z}, {s}",
    "v_cmp_gt_i32 {m}, {x}, {b}; s_and_saveexec_b# {n}, {m}; v_mov_b32 {d}, {x}; s_or_b# {exec}, {exec}, {n}",
    "v_set_inactive_b32 {d}, {a}, {k}|{b}; s_or_saveexec_b# {m}, -1; v_add_nc_u32 {e}, {d}, {c}; \
     s_mov_b# {exec}, {m}",
];

pub const SCALAR: &[&str] = &[
    "s_add_i32|s_add_u32|s_sub_i32|s_mul_i32|s_min_u32|s_addc_u32 {u}, {s}, {z}",
    "s_and_b32|s_or_b32|s_xor_b32|s_lshl_b32|s_lshr_b32|s_ashr_i32|s_bfe_u32 {u}, {s}, {z}|{i}",
    "s_and_b32|s_add_i32|s_lshr_b32 {u}, {s}, {z}; s_cmp_lg_u32|s_cmp_eq_u32 {u}, 0",
    "s_lshl_b32 {u}, {s}, {i}; s_add_i32|s_add_u32 {u}, {u}, {z}",
    "s_add_u32 {U0}, {S0}, {T0}|{k}; s_addc_u32 {U1}, {S1}, {T1}|0",
    "s_add_nc_u64|s_and_b64|s_or_b64 {U}, {S}, {T}|{i}",
    "s_lshl_b64|s_ashr_i64 {U}, {S}, {i}|32",
    "s_mov_b64 {U}, {S}|{i}|-1",
    "s_mov_b32 {U0}, {S0}|0; s_mov_b32 {U1}, {S1}|0",
    "s_movk_i32|s_addk_i32|s_mulk_i32|s_cmpk_lt_i32 {u}, 0x7b|0xfff0",
    "s_cmov_b32|s_not_b32|s_brev_b32|s_bitset1_b32|s_abs_i32 {u}, {z}",
    "s_add_f32|s_mul_f32|s_fmac_f32 {u}, {s}, {z}",
    "s_mov_b32 m0, {z}; v_mov_b32 {d}, m0",
    // SCC stays live from one of these to a later one.
    "s_cmp_lt_i32|s_cmp_eq_u32|s_cmp_gt_u32|s_bitcmp1_b32 {s}, {z}",
    "s_cselect_b32 {u}, {z}, {t}|0",
    "s_cselect_b# {m}, -1, 0",
    "s_cselect_b# {m}, -1, 0; s_and_b#|s_and_not1_b# {vcc}, {exec}, {m}",
];

/// Mask arithmetic, and writes of EXEC that follow no structure.
pub const MASKS: &[&str] = &[
    "s_and_b#|s_or_b#|s_xor_b#|s_and_not1_b#|s_or_not1_b# {m}, {n}|{exec}|{p}, {m}|{exec}|{p}",
    "s_mov_b#|s_not_b#|s_wqm_b# {m}, {n}|{exec}|{p}|0|-1",
    "v_cmp_gt_i32 {m}, {x}, {b}; s_and_b# {n}, {m}, {exec}|{p}",
    "v_cndmask_b32 {d}, {a}, {b}, {p}",
    "s_mov_b#|s_not_b#|s_wqm_b# {exec}, {exec}|{p}|{m}|-1",
    "s_wqm_b# {exec}, {exec}",
    "s_mov_b32|s_not_b32 {m0}|{m1}|exec_lo, {z}|{n0}|{n1}|exec_lo",
    "v_mov_b32 {d}, {m0}|{m1}|exec_lo",
    "v_cmpx_lt_i32|v_cmpx_neq_f32 {x}, {b}",
    "s_and_b#|s_or_b#|s_xor_b#|s_and_not1_b# {exec}, {exec}, {p}|{m}",
    "s_and_saveexec_b#|s_or_saveexec_b#|s_xor_saveexec_b#|s_and_not1_saveexec_b# {m}, {n}|{p}|-1",
    "s_not_b# {exec}, {exec}; v_mov_b32 {d}, {x}; s_not_b# {exec}, {exec}",
    "v_set_inactive_b32 {d}, {a}|{d}, {b}|{d}|{k}|undef",
    "v_set_inactive_b32 {d}, {a}, 0; v_set_inactive_b32 {e}, {b}|{d}, {k}|{a}",
    "v_set_inactive_b64 {D}, {A}, {B}|0",
];

/// Instructions with an effect. `{load}` and `{lds}` wait for those.
pub const EFFECTS: &[&str] = &[
    "global_store_b32 {A}, {b}, off offset:16|",
    "global_store_b32 {a}, {b}, {S}",
    "global_store_b64 {A}, {B}, off",
    "global_store_b128 {a}, {Q}, {S}",
    "ds_store_b32|ds_store_b16 {a}, {b}",
    "global_load_d16_hi_b16 {d}, {A}, off; {load}",
    "ds_swizzle_b32 {d}, {a} offset:swizzle(SWAP,1); {lds}",
    "ds_bpermute_b32 {d}, {a}, {b}; {lds}",
    "exp mrt0 {a}, {b}, off, off; {export}",
    "image_sample {d}, {a}, s[48:55], s[56:59] dmask:0x1 {dim}; {sample}",
    "global_atomic_add_u32 {A}, {b}, off",
    "s_sleep 1",
    "lds_param_load {d}, attr0.x; {export}; v_interp_p10_f32 {e}, {d}, {a}, {d}",
    "s_swappc_b64 s[60:61], s[62:63]",
    "s_denorm_mode|s_round_mode 0x0|0x3|0xc",
];

/// Loads, each with the wait that retires it.
pub const LOADS: &[[&str; 2]] = &[
    ["global_load_b32|global_load_u8 {d}, {A}, off", "{load}"],
    ["global_load_b64 {D}, {a}, {S} offset:8|", "{load}"],
    ["global_load_b128 {Q}, {A}, off", "{load}"],
    ["ds_load_b32 {d}, {a}", "{lds}"],
    ["s_load_b32 {u}, {S}, 0x10", "{scalar}"],
    ["s_load_b64 {U}, {S}, 0x0", "{scalar}"],
];

pub const ALL: &[&[&str]] = &[COMMON, VECTOR, IDIOMS, SCALAR, MASKS, EFFECTS];

pub const CONSTANTS: &[&str] =
    &["0", "1", "-1", "2", "31", "1.0", "0.5", "0xff", "0xffff", "0x40490fdb", "0x41200000", "0x80000000"];
