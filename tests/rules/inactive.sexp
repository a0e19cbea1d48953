(fires set-inactive (write (not ?m) ?rest (write ?m ?active ?old)) => (set-inactive ?m ?active ?rest))
(stays set-inactive (write (not ?m) ?rest (write ?n ?active ?old)) => (set-inactive ?m ?active ?rest))
(fires set-inactive-select (set-inactive ?m ?active 0) => (v_cndmask_b32 0 ?active ?m))
(stays set-inactive-select (write ?m ?active 0) => (v_cndmask_b32 ?active 0 ?m))
