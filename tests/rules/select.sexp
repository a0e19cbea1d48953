(fires flag-as-carry (v_cndmask_b32 ?q (v_add_nc_u32 1 ?q) ?m) => (v_add_co_ci_u32 0 ?q ?m))
(stays flag-as-carry (v_cndmask_b32 (v_add_nc_u32 1 ?q) ?q ?m) => (v_add_co_ci_u32 0 ?q ?m))
(fires reduce-as-min
  (v_cndmask_b32 ?r (v_subrev_nc_u32 ?d ?r) (v_cmp_le_u32 ?d ?r)) => (v_min_u32 ?r (v_sub_nc_u32 ?r ?d)))
(stays reduce-as-min
  (v_cndmask_b32 ?r (v_sub_nc_u32 ?r ?d) (v_cmp_ge_i32 ?r ?d)) => (v_min_u32 ?r (v_sub_nc_u32 ?r ?d)))
(fires select-as-extreme (v_cndmask_b32 ?b ?a (v_cmp_gt_i32 ?a ?b)) => (v_max_i32 ?b ?a))
(stays select-as-extreme (v_cndmask_b32 ?b ?a (v_cmp_lt_f32 ?a ?b)) => (v_min_f32 ?a ?b))
(fires flag-test (v_cmp_ne_u32 1 (v_cndmask_b32 0 1 ?m)) => (not ?m) (on gfx900))
(stays flag-test (v_cmp_ne_u32 1 (v_cndmask_b32 0 -1 ?m)) => (not ?m))
(fires settled-select (v_cndmask_b32 (v_cndmask_b32 ?a ?b ?m) ?c ?m) => (v_cndmask_b32 ?a ?c ?m))
(stays settled-select (v_cndmask_b32 (v_cndmask_b32 ?a ?b ?n) ?c ?m) => (v_cndmask_b32 ?a ?c ?m))
(fires inverted-select (v_cndmask_b32 ?a ?b (not ?m)) => (v_cndmask_b32 ?b ?a ?m))
(stays inverted-select (v_cndmask_b32 ?a ?b (xor ?m ?n)) => (v_cndmask_b32 ?b ?a ?m))
(fires flag-as-min (v_cndmask_b32 0 1 (v_cmp_ne_u32 ?x 0)) => (v_min_u32 1 ?x))
(stays flag-as-min (v_cndmask_b32 0 -1 (v_cmp_ne_u32 0 ?x)) => (v_min_u32 1 ?x))
(fires sign-as-modifier (v_cndmask_b32 (v_xor_b32 0x80000000 ?a) ?b ?m) => (v_cndmask_b32 (neg ?a) ?b ?m))
(stays sign-as-modifier (v_cndmask_b32 (v_xor_b32 0x8000 ?a) ?b ?m) => (v_cndmask_b32 (neg ?a) ?b ?m))
(fires sign-into-select
  (v_and_b32 0x7fffffff (v_cndmask_b32 ?a ?b ?m)) => (v_cndmask_b32 (abs ?a) (abs ?b) ?m))
(stays sign-into-select (v_and_b32 0x7fffffff (v_cndmask_b32 ?a ?b ?m)) => (v_cndmask_b32 (abs ?a) ?b ?m))
(fires wrapped-as-carry (v_cmp_lt_u32 (v_add_co_u32 ?a ?b) ?b) => (v_add_co_u32.carry ?a ?b))
(stays wrapped-as-carry (v_cmp_le_u32 (v_add_co_u32 ?a ?b) ?b) => (v_add_co_u32.carry ?a ?b))
(fires wide-wrapped-as-carry
  (v_cmp_lt_u64 (pair (v_add_co_u32 ?a ?b) (v_add_co_ci_u32 ?c ?d (v_add_co_u32.carry ?a ?b))) (pair ?a ?c))
  => (v_add_co_ci_u32.carry ?c ?d (v_add_co_u32.carry ?a ?b)))
(stays wide-wrapped-as-carry
  (v_cmp_lt_i64 (pair (v_add_co_u32 ?a ?b) (v_add_co_ci_u32 ?c ?d (v_add_co_u32.carry ?a ?b))) (pair ?a ?c))
  => (v_add_co_ci_u32.carry ?c ?d (v_add_co_u32.carry ?a ?b)))
(fires wide-borrow
  (v_sub_co_ci_u32.carry ?c ?d (v_sub_co_u32.carry ?a ?b)) => (v_cmp_lt_u64 (pair ?a ?c) (pair ?b ?d)))
(stays wide-borrow
  (v_sub_co_ci_u32.carry ?c ?d (v_sub_co_u32.carry ?b ?a)) => (v_cmp_lt_u64 (pair ?a ?c) (pair ?b ?d)))
