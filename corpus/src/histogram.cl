// A luminance histogram. The compiler turns the atomics on one address into whole-wave scans.
#include "device.h"

#define ADD(place, amount, scope) __scoped_atomic_fetch_add(place, amount, __ATOMIC_RELAXED, scope)

KERNEL histogram(__global const uint4 *restrict pixels, __global uint *restrict bins,
                 __global uint *restrict totals, uint quads, uint stride) {
  __local uint counts[GROUP_SIZE];
  counts[thread_id()] = 0;
  sync_group();
  uint brightness = 0, clipped = 0;
  for (uint at = item_id(); at < quads; at += stride) {
    UNROLL for (uint i = 0; i < 4; i++) {
      uint pixel = pixels[at][i];
      uint luma = (54 * (pixel & 255) + 183 * (pixel >> 8 & 255) + 19 * (pixel >> 16 & 255)) >> 8;
      ADD(&counts[luma], 1, __MEMORY_SCOPE_WRKGRP);
      brightness += luma;
      clipped += luma == 0 || luma == 255;
    }
  }
  sync_group();
  if (counts[thread_id()]) ADD(&bins[thread_id()], counts[thread_id()], __MEMORY_SCOPE_DEVICE);
  ADD(&totals[0], brightness, __MEMORY_SCOPE_DEVICE);
  ADD(&totals[1], clipped, __MEMORY_SCOPE_DEVICE);
}
