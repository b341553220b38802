// What host and device share of textures and surfaces in software.
//
// The handle of an array or an object in software has its lowest bit set. Any other is HIP's own, as
// one from OpenGL or the driver API is, and goes to HIP's functions.
#ifndef HIPIFY_COMPAT_IMAGE_H
#define HIPIFY_COMPAT_IMAGE_H

#include <hip/hip_runtime.h>

#include "base.h"

namespace hipify {
namespace image {

// Enough for CUDA's widest mipmapped array.
constexpr int most_levels = 17;

// Layers and the faces of cubes count as depth. Each length is at least 1.
struct level {
  char* texels;
  size_t pitch;
  int width, height, depth;
};

// A texture or surface object, as it lies in the device's memory.
struct object {
  hipResourceDesc resource;
  hipTextureDesc sampler;
  hipChannelFormatKind kind;
  int channels, channel_bytes, level_count;
  // The level for a fetch that names none.
  int base_level;
  level levels[most_levels];
};

template <class Handle>
HIPIFY_HOST_DEVICE bool is_software(Handle handle) { return (size_t)handle & 1; }
template <class Target, class Handle>
HIPIFY_HOST_DEVICE Target* target_of(Handle handle) { return (Target*)((size_t)handle - 1); }
template <class Handle>
Handle handle_of(const void* target) { return (Handle)((size_t)target + 1); }

// Once set, arrays and objects are made in software on every GPU.
inline bool& is_always_software() {
  static bool is_set = false;
  return is_set;
}

// The type and number of a texel's channels.
template <class Texel, class = void>
struct channels_of {
  using type = Texel;
  static constexpr int count = 1;
};
template <class Texel>
struct channels_of<Texel, decltype(void(static_cast<Texel*>(nullptr)->x))> {
  using type = decltype(Texel::x);
  static constexpr int count = sizeof(Texel) / sizeof(type);
};

#ifdef HIPIFY_AMD
// An object never changes while a kernel runs, which lets many fetches share the loads of its fields.
template <class Handle>
HIPIFY_DEVICE const object& object_of(Handle handle) {
  return *(const object*)(const __attribute__((address_space(4))) object*)((size_t)handle - 1);
}

HIPIFY_DEVICE char* row_of(const level& from, int y, int z) {
  return (char*)(__attribute__((address_space(1))) char*)size_t(from.texels) + (size_t(z) * from.height + y) * from.pitch;
}

HIPIFY_DEVICE int clamped(int index, int length) { return index < 0 ? 0 : index < length ? index : length - 1; }

// Stands in a function for what it does with one of HIP's own objects.
#if __HIP_NO_IMAGE_SUPPORT || defined(__gfx950__)
#define HIPIFY_UNLESS_SOFTWARE(handle, ...) if (!image::is_software(handle)) __builtin_trap()
#else
#define HIPIFY_UNLESS_SOFTWARE(handle, ...) if (!image::is_software(handle)) return __VA_ARGS__
#endif
#endif

}  // namespace image
}  // namespace hipify

#endif
