(fires index-as-product (v_lshlrev_b64 2 (pair ?i (v_ashrrev_i32 31 ?i))) => (v_mad_i64_i32 ?i 4 0))
(stays index-as-product (v_lshlrev_b64 31 (pair ?i (v_ashrrev_i32 31 ?i))) => (v_mad_i64_i32 ?i 0x80000000 0))
(fires product-plus-base
  (pair (v_add_co_u32 ?lo (lo (v_lshlrev_b64 4 (pair ?i 0))))
        (v_add_co_ci_u32 (v_mov_b32 ?hi) (hi (v_lshlrev_b64 4 (pair ?i 0)))
                         (v_add_co_u32.carry ?lo (lo (v_lshlrev_b64 4 (pair ?i 0))))))
  => (v_mad_u64_u32 ?i 16 (pair ?lo ?hi)) (on gfx900))
; The carry comes from another sum.
(stays product-plus-base
  (v_add_co_ci_u32 ?hi (hi (v_mad_u64_u32 ?i 16 0)) (v_add_co_u32.carry ?lo ?other))
  => (hi (v_mad_u64_u32 ?i 16 (pair ?lo ?hi))))
(fires index-plus-base
  (v_lshl_add_u64 (pair ?i (v_ashrrev_i32 31 ?i)) 2 ?base) => (v_mad_i64_i32 ?i 4 ?base) (on gfx942))
(stays index-plus-base
  (v_lshl_add_u64 (pair ?i (v_ashrrev_i32 31 ?j)) 2 ?base) => (v_mad_i64_i32 ?i 4 ?base) (on gfx942))
(fires wide-sum (v_add_nc_u64 ?c (v_mad_u64_u32 ?a ?b 0)) => (v_mad_u64_u32 ?a ?b ?c) (on gfx1250))
(stays wide-sum (v_lshl_add_u64 (v_mad_u64_u32 ?a ?b 0) 1 ?c) => (v_mad_u64_u32 ?a ?b ?c) (on gfx942))
(fires wide-shift-add (v_add_nc_u64 ?c (v_lshlrev_b64 4 ?x)) => (v_lshl_add_u64 ?x 4 ?c) (on gfx1250))
(stays wide-shift-add (v_add_nc_u64 ?c (v_lshlrev_b64 5 ?x)) => (v_lshl_add_u64 ?x 5 ?c) (on gfx1250))
(fires sum-without-carry (v_add_co_ci_u32 ?a ?b (v_add_co_u32.carry 0 ?c)) => (v_add_nc_u32 ?a ?b))
(stays sum-without-carry (v_add_co_ci_u32 ?a ?b (v_add_co_u32.carry 1 ?c)) => (v_add_nc_u32 ?a ?b))
(fires index-shift-twice (v_lshlrev_b64 2 (v_lshlrev_b64 31 ?x)) => (v_lshlrev_b64 33 ?x))
(stays index-shift-twice (v_lshlrev_b64 2 (v_lshlrev_b64 63 ?x)) => (v_lshlrev_b64 65 ?x))
(fires base-plus-offset
  (pair (v_add_co_u32 ?lo ?i) (v_add_co_ci_u32 ?hi 0 (v_add_co_u32.carry ?lo ?i)))
  => (v_mad_u64_u32 ?i 1 (pair ?lo ?hi)) (if (uniform ?lo) (uniform ?hi)))
(stays base-plus-offset
  (pair (v_add_co_u32 ?lo ?i) (v_add_co_ci_u32 ?hi -1 (v_add_co_u32.carry ?lo ?i)))
  => (v_mad_u64_u32 ?i 1 (pair ?lo ?hi)) (if (uniform ?lo) (uniform ?hi)))
(fires bounded-offset
  (v_mad_i64_i32 (v_lshrrev_b32 2 ?i) 4 ?base) => (v_mad_u64_u32 (v_lshlrev_b32 2 (v_lshrrev_b32 2 ?i)) 1 ?base)
  (if (uniform ?base)))
(stays bounded-offset
  (v_mad_i64_i32 (v_lshrrev_b32 1 ?i) 4 ?base) => (v_mad_u64_u32 (v_lshlrev_b32 2 (v_lshrrev_b32 1 ?i)) 1 ?base)
  (if (uniform ?base)))
(fires base-plus-step
  (pair (v_add_co_u32 ?k (lo (v_mad_u64_u32 ?i 1 ?base)))
        (v_add_co_ci_u32 0 (hi (v_mad_u64_u32 ?i 1 ?base)) (v_add_co_u32.carry ?k (lo (v_mad_u64_u32 ?i 1 ?base)))))
  => (v_mad_u64_u32 ?i 1 (pair (s_add_u32 (lo ?base) ?k) (s_addc_u32 (hi ?base) 0 (s_add_u32.scc (lo ?base) ?k))))
  (if (uniform ?base) (uniform ?k)))
(stays base-plus-step
  (pair (v_add_co_u32 ?k (lo (v_mad_u64_u32 ?i 1 ?base)))
        (v_add_co_ci_u32 -1 (hi (v_mad_u64_u32 ?i 1 ?base)) (v_add_co_u32.carry ?k (lo (v_mad_u64_u32 ?i 1 ?base)))))
  => (v_mad_u64_u32 ?i 1 (pair (s_add_u32 (lo ?base) ?k) (s_addc_u32 (hi ?base) 0 (s_add_u32.scc (lo ?base) ?k))))
  (if (uniform ?base) (uniform ?k)))
