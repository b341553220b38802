// CUDA's surface functions, on an object in software or on one of HIP's. HIP's take no boundary mode:
// an AMD GPU reads zero outside a surface and writes nothing there.
#ifndef HIPIFY_COMPAT_SURFACE_H
#define HIPIFY_COMPAT_SURFACE_H

#include "image.h"

#ifdef HIPIFY_GPU
namespace hipify {

#ifdef HIPIFY_NVIDIA
#define HIPIFY_SURFACE_ACCESS(read, write, ...) \
  using ::read;                                 \
  using ::write;
#else
namespace image {

// `x` counts bytes. Null stands for a place outside, where nothing is read or written.
template <class Texel>
HIPIFY_DEVICE char* surface_place(hipSurfaceObject_t surface, hipSurfaceBoundaryMode boundary, int x, int y, int z) {
  const level& place = object_of(surface).levels[0];
  const int last_x = int(place.pitch / sizeof(Texel) * sizeof(Texel)) - int(sizeof(Texel));
  if (x < 0 || x > last_x || y < 0 || y >= place.height || z < 0 || z >= place.depth) {
    if (boundary == hipBoundaryModeTrap) __builtin_trap();
    if (boundary == hipBoundaryModeZero) return nullptr;
  }
  return row_of(place, clamped(y, place.height), clamped(z, place.depth)) + clamped(x, last_x + 1);
}

}  // namespace image

#define HIPIFY_LIST(...) __VA_ARGS__
#define HIPIFY_BOUNDARY hipSurfaceBoundaryMode boundary = hipBoundaryModeTrap
#define HIPIFY_IN_HIP(...) HIPIFY_UNLESS_SOFTWARE(surface, __VA_ARGS__)
#define HIPIFY_NOT_IN_HIP(...) if (!image::is_software(surface)) __builtin_trap()
#define HIPIFY_SURFACE_ACCESS(read, write, where, parameters, arguments, ...)                                    \
  template <class Texel>                                                                                         \
  HIPIFY_DEVICE void read(Texel* texel, hipSurfaceObject_t surface, HIPIFY_LIST parameters, HIPIFY_BOUNDARY) {   \
    HIPIFY_##where(::read(texel, surface, HIPIFY_LIST arguments));                                               \
    const char* const at = image::surface_place<Texel>(surface, boundary, __VA_ARGS__);                          \
    if (at) __builtin_memcpy(static_cast<void*>(texel), __builtin_assume_aligned(at, alignof(Texel)), sizeof(Texel)); \
    else __builtin_memset(static_cast<void*>(texel), 0, sizeof(Texel));                                          \
  }                                                                                                              \
  template <class Texel>                                                                                         \
  HIPIFY_DEVICE Texel read(hipSurfaceObject_t surface, HIPIFY_LIST parameters, HIPIFY_BOUNDARY) {                \
    Texel texel;                                                                                                 \
    hipify::read(&texel, surface, HIPIFY_LIST arguments, boundary);                                              \
    return texel;                                                                                                \
  }                                                                                                              \
  template <class Texel>                                                                                         \
  HIPIFY_DEVICE void write(Texel texel, hipSurfaceObject_t surface, HIPIFY_LIST parameters, HIPIFY_BOUNDARY) {   \
    HIPIFY_##where(::write(texel, surface, HIPIFY_LIST arguments));                                              \
    char* const at = image::surface_place<Texel>(surface, boundary, __VA_ARGS__);                                \
    if (at) __builtin_memcpy(__builtin_assume_aligned(at, alignof(Texel)), static_cast<void*>(&texel), sizeof(Texel)); \
  }
#endif

HIPIFY_SURFACE_ACCESS(surf1Dread, surf1Dwrite, IN_HIP, (int x), (x), x, 0, 0)
HIPIFY_SURFACE_ACCESS(surf2Dread, surf2Dwrite, IN_HIP, (int x, int y), (x, y), x, y, 0)
HIPIFY_SURFACE_ACCESS(surf3Dread, surf3Dwrite, IN_HIP, (int x, int y, int z), (x, y, z), x, y, z)
HIPIFY_SURFACE_ACCESS(surf1DLayeredread, surf1DLayeredwrite, IN_HIP, (int x, int layer), (x, layer), x, 0, layer)
HIPIFY_SURFACE_ACCESS(surf2DLayeredread, surf2DLayeredwrite, IN_HIP, (int x, int y, int layer), (x, y, layer), x, y, layer)
HIPIFY_SURFACE_ACCESS(surfCubemapread, surfCubemapwrite, IN_HIP, (int x, int y, int face), (x, y, face), x, y, face)
HIPIFY_SURFACE_ACCESS(surfCubemapLayeredread, surfCubemapLayeredwrite, NOT_IN_HIP, (int x, int y, int face), (x, y, face), x, y, face)
#undef HIPIFY_SURFACE_ACCESS
#undef HIPIFY_NOT_IN_HIP
#undef HIPIFY_IN_HIP
#undef HIPIFY_BOUNDARY
#undef HIPIFY_LIST

}  // namespace hipify
#endif

#endif
