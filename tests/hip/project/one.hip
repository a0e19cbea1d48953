#include "tile.h"

template __global__ void tile<4>(float *, const float *, const float *);

extern "C" int one() { return 1; }
