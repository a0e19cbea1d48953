// Work-item queries and math from compiler builtins, so that no device library is needed.
#pragma once

#define GROUP_SIZE 256
#define KERNEL __kernel __attribute__((reqd_work_group_size(GROUP_SIZE, 1, 1))) void
#define INLINE static inline __attribute__((always_inline))
#define UNROLL _Pragma("unroll")
#define NO_UNROLL _Pragma("nounroll")

INLINE uint thread_id(void) { return __builtin_amdgcn_workitem_id_x(); }
INLINE uint group_x(void) { return __builtin_amdgcn_workgroup_id_x(); }
INLINE uint group_y(void) { return __builtin_amdgcn_workgroup_id_y(); }
INLINE uint item_id(void) { return group_x() * GROUP_SIZE + thread_id(); }

INLINE void sync_group(void) {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
  __builtin_amdgcn_s_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
}

INLINE float fused(float a, float b, float c) { return __builtin_fmaf(a, b, c); }
INLINE float larger(float a, float b) { return __builtin_fmaxf(a, b); }
INLINE float smaller(float a, float b) { return __builtin_fminf(a, b); }
INLINE float reciprocal(float x) { return __builtin_amdgcn_rcpf(x); }
INLINE float inverse_root(float x) { return __builtin_amdgcn_rsqf(x); }
INLINE float exponential(float x) { return __builtin_amdgcn_exp2f(x * 1.44269504f); }
INLINE float logarithm(float x) { return __builtin_amdgcn_logf(x) * 0.69314718f; }
INLINE int within(int x, int low, int high) { return x < low ? low : x > high ? high : x; }

// Combines one value from each work-item of the group, and gives every one the result.
#define GROUP_REDUCTION(name, combined)                      \
  INLINE float name(__local float *shared, float a) {        \
    UNROLL for (uint step = GROUP_SIZE / 2; step; step /= 4) { \
      shared[thread_id()] = a;                               \
      sync_group();                                          \
      UNROLL for (uint other = 1; other < 4; other++) {      \
        float b = shared[thread_id() ^ (other * (step / 2))]; \
        a = combined;                                        \
      }                                                      \
      sync_group();                                          \
    }                                                        \
    return a;                                                \
  }
GROUP_REDUCTION(group_sum, a + b)
GROUP_REDUCTION(group_max, larger(a, b))
