// CUDA's surface functions take a boundary mode, and can return what they read. An AMD GPU reads
// zero outside a surface and writes nothing there, which is one of the modes and covers the
// accesses that the trapping mode allows. Clamping gets a finding.
#ifndef HIPIFY_COMPAT_SURFACE_H
#define HIPIFY_COMPAT_SURFACE_H

#include "base.h"

#ifdef HIPIFY_GPU
#ifdef HIPIFY_NVIDIA
#define HIPIFY_SURFACE cudaSurfaceObject_t surface
#define HIPIFY_BOUNDARY cudaSurfaceBoundaryMode boundary = cudaBoundaryModeTrap
#define HIPIFY_AND_BOUNDARY , boundary
#else
#define HIPIFY_SURFACE hipSurfaceObject_t surface
#define HIPIFY_BOUNDARY hipSurfaceBoundaryMode = hipBoundaryModeTrap
#define HIPIFY_AND_BOUNDARY
#endif

#define HIPIFY_LIST(...) __VA_ARGS__
#define HIPIFY_SURFACE_ACCESS(read, write, parameters, place)                                     \
  template <class Texel>                                                                          \
  HIPIFY_DEVICE void read(Texel* texel, HIPIFY_SURFACE, HIPIFY_LIST parameters, HIPIFY_BOUNDARY) { \
    ::read(texel, surface, HIPIFY_LIST place HIPIFY_AND_BOUNDARY);                                \
  }                                                                                               \
  template <class Texel>                                                                          \
  HIPIFY_DEVICE Texel read(HIPIFY_SURFACE, HIPIFY_LIST parameters, HIPIFY_BOUNDARY) {             \
    Texel texel;                                                                                  \
    ::read(&texel, surface, HIPIFY_LIST place HIPIFY_AND_BOUNDARY);                               \
    return texel;                                                                                 \
  }                                                                                               \
  template <class Texel>                                                                          \
  HIPIFY_DEVICE void write(Texel texel, HIPIFY_SURFACE, HIPIFY_LIST parameters, HIPIFY_BOUNDARY) { \
    ::write(texel, surface, HIPIFY_LIST place HIPIFY_AND_BOUNDARY);                               \
  }

namespace hipify {
HIPIFY_SURFACE_ACCESS(surf1Dread, surf1Dwrite, (int x), (x))
HIPIFY_SURFACE_ACCESS(surf2Dread, surf2Dwrite, (int x, int y), (x, y))
HIPIFY_SURFACE_ACCESS(surf3Dread, surf3Dwrite, (int x, int y, int z), (x, y, z))
HIPIFY_SURFACE_ACCESS(surf1DLayeredread, surf1DLayeredwrite, (int x, int layer), (x, layer))
HIPIFY_SURFACE_ACCESS(surf2DLayeredread, surf2DLayeredwrite, (int x, int y, int layer), (x, y, layer))
HIPIFY_SURFACE_ACCESS(surfCubemapread, surfCubemapwrite, (int x, int y, int face), (x, y, face))
}  // namespace hipify

#undef HIPIFY_SURFACE_ACCESS
#undef HIPIFY_LIST
#undef HIPIFY_AND_BOUNDARY
#undef HIPIFY_BOUNDARY
#undef HIPIFY_SURFACE
#endif

#endif
