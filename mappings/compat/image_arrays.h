// CUDA's arrays, in plain memory where the GPU has no texture units.
#ifndef HIPIFY_COMPAT_IMAGE_ARRAYS_H
#define HIPIFY_COMPAT_IMAGE_ARRAYS_H

#include "image.h"

#include <string.h>
#include <type_traits>

namespace hipify {
namespace image {

// Its rows follow each other with no gap.
struct array {
  level place;
  hipChannelFormatDesc format;
  hipExtent extent;
  unsigned flags;
};

struct mipmapped_array {
  unsigned level_count;
  array levels[most_levels];
};

// Of the GPUs for data centres, some have no texture units and the others only a part of one.
inline bool wants_software() {
#ifdef __HIP_PLATFORM_NVIDIA__
  return false;
#else
  int device;
  hipDeviceProp_t gpu;
  if (hipGetDevice(&device) != hipSuccess || hipGetDeviceProperties(&gpu, device) != hipSuccess) return false;
  const auto is = [&](const char* family) { return strncmp(gpu.gcnArchName, family, strlen(family)) == 0; };
  return is_always_software() || !(is("gfx10") || is("gfx11") || is("gfx120"));
#endif
}

inline int channel_count(const hipChannelFormatDesc& format) { return !!format.x + !!format.y + !!format.z + !!format.w; }
inline size_t texel_bytes(const hipChannelFormatDesc& format) { return channel_count(format) * format.x / 8; }

inline bool is_valid(const hipChannelFormatDesc& format) {
  const int bits = format.x, count = channel_count(format);
  const bool is_whole = format.f == hipChannelFormatKindSigned || format.f == hipChannelFormatKindUnsigned;
  return (is_whole || format.f == hipChannelFormatKindFloat) && (bits == 32 || bits == 16 || (bits == 8 && is_whole)) &&
         format.y == (count > 1 ? bits : 0) && format.z == (count > 2 ? bits : 0) && format.w == format.z;
}

inline size_t at_least_one(size_t length) { return length ? length : 1; }

inline hipError_t allocate(array& made, const hipChannelFormatDesc* format, hipExtent extent, unsigned flags) {
  if (!format || extent.width == 0) return hipErrorInvalidValue;
  if (!is_valid(*format)) return hipErrorInvalidChannelDescriptor;
  const size_t pitch = extent.width * texel_bytes(*format), height = at_least_one(extent.height), depth = at_least_one(extent.depth);
  made = {{nullptr, pitch, int(extent.width), int(height), int(depth)}, *format, extent, flags};
  return hipMalloc((void**)&made.place.texels, pitch * height * depth);
}

}  // namespace image

inline hipChannelFormatDesc channel_desc(int x, int y, int z, int w, hipChannelFormatKind kind) { return {x, y, z, w, kind}; }

// As in CUDA, a type that no texel has gives an empty format.
template <class Texel>
hipChannelFormatDesc channel_desc() {
  using channel = typename image::channels_of<Texel>::type;
  const int count = image::channels_of<Texel>::count, bits = 8 * sizeof(channel);
  if (!std::is_arithmetic<channel>::value || bits > 32 || count == 3 || count > 4) return {0, 0, 0, 0, hipChannelFormatKindNone};
  return {bits, count > 1 ? bits : 0, count > 2 ? bits : 0, count > 2 ? bits : 0,
          std::is_floating_point<channel>::value ? hipChannelFormatKindFloat
          : std::is_signed<channel>::value       ? hipChannelFormatKindSigned
                                                 : hipChannelFormatKindUnsigned};
}
inline hipChannelFormatDesc channel_desc_half() { return {16, 0, 0, 0, hipChannelFormatKindFloat}; }
inline hipChannelFormatDesc channel_desc_half2() { return {16, 16, 0, 0, hipChannelFormatKindFloat}; }
inline hipChannelFormatDesc channel_desc_half4() { return {16, 16, 16, 16, hipChannelFormatKindFloat}; }

inline hipError_t allocate_3d_array(hipArray_t* made, const hipChannelFormatDesc* format, hipExtent extent, unsigned flags = 0) {
  if (!image::wants_software()) return hipMalloc3DArray(made, format, extent, flags);
  image::array own;
  const hipError_t status = made ? image::allocate(own, format, extent, flags) : hipErrorInvalidValue;
  if (status == hipSuccess) *made = image::handle_of<hipArray_t>(new image::array(own));
  return status;
}

inline hipError_t allocate_array(hipArray_t* made, const hipChannelFormatDesc* format, size_t width, size_t height = 0,
                                 unsigned flags = 0) {
  if (!image::wants_software()) return hipMallocArray(made, format, width, height, flags);
  return allocate_3d_array(made, format, hipExtent{width, height, 0}, flags);
}

inline hipError_t free_array(hipArray_t freed) {
  if (!freed) return hipSuccess;
  if (!image::is_software(freed)) return hipFreeArray(freed);
  image::array* const own = image::target_of<image::array>(freed);
  const hipError_t status = hipFree(own->place.texels);
  delete own;
  return status;
}

inline hipError_t array_info(hipChannelFormatDesc* format, hipExtent* extent, unsigned* flags, hipArray_t asked) {
  if (!image::is_software(asked)) return hipArrayGetInfo(format, extent, flags, asked);
  const image::array& own = *image::target_of<image::array>(asked);
  if (format) *format = own.format;
  if (extent) *extent = own.extent;
  if (flags) *flags = own.flags;
  return hipSuccess;
}

inline hipError_t array_channel_desc(hipChannelFormatDesc* format, hipArray_const_t asked) {
  return image::is_software(asked) ? array_info(format, nullptr, nullptr, (hipArray_t)asked) : hipGetChannelDesc(format, asked);
}

inline hipError_t free_mipmapped_array(hipMipmappedArray_t freed) {
  if (!freed) return hipSuccess;
  if (!image::is_software(freed)) return hipFreeMipmappedArray(freed);
  image::mipmapped_array* const own = image::target_of<image::mipmapped_array>(freed);
  hipError_t status = hipSuccess;
  while (own->level_count && status == hipSuccess) status = hipFree(own->levels[--own->level_count].place.texels);
  delete own;
  return status;
}

inline hipError_t allocate_mipmapped_array(hipMipmappedArray_t* made, const hipChannelFormatDesc* format, hipExtent extent,
                                           unsigned level_count, unsigned flags = 0) {
  if (!image::wants_software()) return hipMallocMipmappedArray(made, format, extent, level_count, flags);
  if (!made) return hipErrorInvalidValue;
  const bool has_layers = flags & (hipArrayLayered | hipArrayCubemap);
  image::mipmapped_array* const own = new image::mipmapped_array();
  const hipMipmappedArray_t handle = image::handle_of<hipMipmappedArray_t>(own);
  const auto halve = [](size_t& length) { return length > 1 ? (length /= 2) != 0 : false; };
  for (bool has_next = true; has_next;) {
    const hipError_t status = image::allocate(own->levels[own->level_count], format, extent, flags);
    if (status != hipSuccess) return (void)free_mipmapped_array(handle), status;
    const int shrunk = halve(extent.width) + halve(extent.height) + (!has_layers && halve(extent.depth));
    has_next = ++own->level_count < level_count && shrunk && own->level_count < unsigned(image::most_levels);
  }
  *made = handle;
  return hipSuccess;
}

inline hipError_t mipmapped_array_level(hipArray_t* found, hipMipmappedArray_const_t asked, unsigned level) {
  if (!image::is_software(asked)) return hipGetMipmappedArrayLevel(found, asked, level);
  const image::mipmapped_array& own = *image::target_of<image::mipmapped_array>(asked);
  if (!found || level >= own.level_count) return hipErrorInvalidValue;
  *found = image::handle_of<hipArray_t>(&own.levels[level]);
  return hipSuccess;
}

}  // namespace hipify

#endif
