// Layer normalization of half-precision rows, followed by GELU.
#include "device.h"
#pragma OPENCL EXTENSION cl_khr_fp16 : enable

INLINE float gelu(float x) {
  return x * reciprocal(1 + exponential(-1.5957691f * x * fused(0.044715f * x, x, 1)));
}

KERNEL layernorm(__global const half4 *restrict in, __global half4 *restrict out,
                 __global const half4 *restrict gain, __global const half4 *restrict bias, uint quads) {
  __local float shared[GROUP_SIZE];
  in += group_x() * quads;
  out += group_x() * quads;
  float sum = 0, squares = 0;
  for (uint at = thread_id(); at < quads; at += GROUP_SIZE) {
    float4 x = __builtin_convertvector(in[at], float4);
    sum += (x.x + x.y) + (x.z + x.w);
    squares += (x.x * x.x + x.y * x.y) + (x.z * x.z + x.w * x.w);
  }
  float share = reciprocal(4.0f * quads), mean = group_sum(shared, sum) * share;
  float scale = inverse_root(group_sum(shared, squares) * share - mean * mean + 1e-5f);
  for (uint at = thread_id(); at < quads; at += GROUP_SIZE) {
    float4 x = (__builtin_convertvector(in[at], float4) - mean) * scale;
    half4 y = __builtin_convertvector(x, half4) * gain[at] + bias[at];
    UNROLL for (uint i = 0; i < 4; i++) y[i] = gelu(y[i]);
    out[at] = y;
  }
}
