// One radix-8 pass of a Stockham FFT; `span` is the length of the transforms finished so far.
#include "device.h"

INLINE float2 times(float2 a, float2 b) { return (float2)(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x); }

INLINE float2 turned(float2 a, uint eighths) {
  if (eighths & 1) a = (float2)(a.x + a.y, a.y - a.x) * 0.70710678f;
  return eighths & 2 ? (float2)(a.y, -a.x) : a;
}

KERNEL fft_pass(__global const float2 *restrict in, __global float2 *restrict out, uint eighth, uint span) {
  uint id = item_id(), phase = id & (span - 1);
  float turns = -0.125f * phase * reciprocal(span);
  float2 root = (float2)(__builtin_amdgcn_cosf(turns), __builtin_amdgcn_sinf(turns)), twiddle = root, x[8];
  x[0] = in[id];
  UNROLL for (uint i = 1; i < 8; i++, twiddle = times(twiddle, root)) x[i] = times(in[id + i * eighth], twiddle);
  UNROLL for (uint gap = 4; gap; gap /= 2) {
    UNROLL for (uint i = 0; i < 8; i++) {
      if (i & gap) continue;
      float2 difference = x[i] - x[i + gap];
      x[i] += x[i + gap];
      x[i + gap] = turned(difference, i % gap * (4 / gap));
    }
  }
  UNROLL for (uint i = 0; i < 8; i++) out[(id - phase) * 8 + phase + i * span] = x[__builtin_bitreverse32(i) >> 29];
}
