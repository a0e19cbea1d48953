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
