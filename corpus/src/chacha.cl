// Encrypts one 64-byte block per work-item with the ChaCha20 stream cipher.
#include "device.h"

INLINE void stir(uint *x, uint a, uint b, uint d, uint bits) {
  x[a] += x[b];
  x[d] = __builtin_rotateleft32(x[d] ^ x[a], bits);
}

INLINE void quarter_round(uint *x, uint a, uint b, uint c, uint d) {
  stir(x, a, b, d, 16);
  stir(x, c, d, b, 12);
  stir(x, a, b, d, 8);
  stir(x, c, d, b, 7);
}

KERNEL chacha20(__global uint16 *restrict blocks, __constant uint *restrict state) {
  uint x[16];
  UNROLL for (uint i = 0; i < 16; i++) x[i] = state[i] + (i == 12 ? item_id() : 0);
  NO_UNROLL for (uint round = 0; round < 10; round++) {
    UNROLL for (uint i = 0; i < 4; i++) quarter_round(x, i, 4 + i, 8 + i, 12 + i);
    UNROLL for (uint i = 0; i < 4; i++) quarter_round(x, i, 4 + (i + 1) % 4, 8 + (i + 2) % 4, 12 + (i + 3) % 4);
  }
  uint16 block = blocks[item_id()];
  UNROLL for (uint i = 0; i < 16; i++) block[i] ^= x[i] + state[i] + (i == 12 ? item_id() : 0);
  blocks[item_id()] = block;
}
