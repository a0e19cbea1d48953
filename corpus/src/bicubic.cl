// Resamples an RGBA8 texture with a Catmull-Rom filter, clamping at the edges.
#include "device.h"

INLINE float4 weights(float t) {
  return (float4)(t * (-0.5f + t * (1 - 0.5f * t)), 1 + t * t * (-2.5f + 1.5f * t),
                  t * (0.5f + t * (2 - 1.5f * t)), t * t * (-0.5f + 0.5f * t));
}

KERNEL bicubic(__global const uchar4 *restrict texture, __global uchar4 *restrict out, int width, int height,
               uint out_width, float scale) {
  if (item_id() >= out_width) return;
  float u = (item_id() + 0.5f) * scale - 0.5f, v = (group_y() + 0.5f) * scale - 0.5f;
  float left = __builtin_floorf(u), top = __builtin_floorf(v);
  float4 across = weights(u - left), down = weights(v - top), colour = 0.5f;
  UNROLL for (int j = 0; j < 4; j++) {
    uint row = within((int)top + j - 1, 0, height - 1) * width;
    float4 sum = 0;
    UNROLL for (int i = 0; i < 4; i++) {
      uchar4 texel = texture[row + within((int)left + i - 1, 0, width - 1)];
      sum += across[i] * __builtin_convertvector(texel, float4);
    }
    colour += down[j] * sum;
  }
  UNROLL for (int i = 0; i < 4; i++) colour[i] = smaller(larger(colour[i], 0), 255);
  out[group_y() * out_width + item_id()] = __builtin_convertvector(colour, uchar4);
}
