#include "tile.h"

template __global__ void tile<3>(float *, const float *, const float *);

extern "C" int two() { return 2; }
