// CUDA's copies to and from arrays, which may be in software.
#ifndef HIPIFY_COMPAT_IMAGE_COPIES_H
#define HIPIFY_COMPAT_IMAGE_COPIES_H

#include "image_arrays.h"

namespace hipify {
namespace image {

inline const level& place_of(hipArray_const_t handle) { return target_of<array>(handle)->place; }

// Where a rectangle of bytes starts, or null if it does not fit.
inline char* rectangle_in(hipArray_const_t handle, size_t x, size_t y, size_t width, size_t height) {
  const level& place = place_of(handle);
  return x + width <= place.pitch && y + height <= size_t(place.height) ? place.texels + y * place.pitch + x : nullptr;
}

// The same for a run of bytes, which goes on in the next row.
inline char* run_in(hipArray_const_t handle, size_t x, size_t y, size_t bytes) {
  const level& place = place_of(handle);
  const size_t start = y * place.pitch + x;
  return start + bytes <= place.pitch * place.height * place.depth ? place.texels + start : nullptr;
}

// CUDA does not look at the pitch of a single row, and HIP does.
inline size_t pitch_for(size_t pitch, size_t width, size_t height) { return height == 1 ? width : pitch; }

// HIP copies a run in one of its own arrays only to or from memory, and on no stream. So this calls
// `copy(x, y, bytes_before, width)` for the part of the run that lies in each row.
template <class Copy>
hipError_t by_rows(hipArray_const_t handle, size_t x, size_t y, size_t bytes, Copy copy) {
  hipChannelFormatDesc format;
  hipExtent extent;
  unsigned flags;
  hipError_t status = array_info(&format, &extent, &flags, (hipArray_t)handle);
  if (status != hipSuccess) return status;
  const size_t pitch = extent.width * texel_bytes(format), start = y * pitch + x;
  if (start + bytes > pitch * at_least_one(extent.height)) return hipErrorInvalidValue;
  for (size_t done = 0, width; done < bytes && status == hipSuccess; done += width) {
    const size_t column = (start + done) % pitch;
    width = bytes - done < pitch - column ? bytes - done : pitch - column;
    status = copy(column, (start + done) / pitch, done, width);
  }
  return status;
}

// Turns one end of a copy into plain memory. Returns the size of its texels, or 0 if the box does not fit.
inline size_t make_plain(hipArray_t& handle, hipPitchedPtr& memory, hipPos& corner, const hipExtent& box) {
  const array& own = *target_of<array>(handle);
  const size_t bytes = texel_bytes(own.format), height = own.place.height;
  const bool fits = corner.x + box.width <= own.extent.width && corner.y + box.height <= height &&
                    corner.z + box.depth <= size_t(own.place.depth);
  handle = nullptr, memory = {own.place.texels, own.place.pitch, own.extent.width, height}, corner.x *= bytes;
  return fits ? bytes : 0;
}

inline char* slice_of(const hipPitchedPtr& memory, const hipPos& corner, size_t z) {
  return static_cast<char*>(memory.ptr) + ((corner.z + z) * memory.ysize + corner.y) * memory.pitch + corner.x;
}

inline hipError_t copy_3d(const hipMemcpy3DParms* given, const hipStream_t* stream) {
  if (!given) return hipErrorInvalidValue;
  hipMemcpy3DParms copy = *given;
  size_t bytes = 1;
  if (is_software(copy.srcArray)) bytes = make_plain(copy.srcArray, copy.srcPtr, copy.srcPos, copy.extent);
  if (is_software(copy.dstArray) && bytes) bytes = make_plain(copy.dstArray, copy.dstPtr, copy.dstPos, copy.extent);
  if (!bytes) return hipErrorInvalidValue;
  if (copy.srcArray || copy.dstArray || !(given->srcArray || given->dstArray))
    return stream ? hipMemcpy3DAsync(&copy, *stream) : hipMemcpy3D(&copy);
  hipError_t status = hipSuccess;
  for (size_t z = 0; z < copy.extent.depth && status == hipSuccess; ++z) {
    char *const to = slice_of(copy.dstPtr, copy.dstPos, z), *const from = slice_of(copy.srcPtr, copy.srcPos, z);
    const size_t width = copy.extent.width * bytes, height = copy.extent.height;
    status = stream ? hipMemcpy2DAsync(to, copy.dstPtr.pitch, from, copy.srcPtr.pitch, width, height, copy.kind, *stream)
                    : hipMemcpy2D(to, copy.dstPtr.pitch, from, copy.srcPtr.pitch, width, height, copy.kind);
  }
  return status;
}

}  // namespace image

inline hipError_t copy_3d(const hipMemcpy3DParms* copy) { return image::copy_3d(copy, nullptr); }
inline hipError_t copy_3d_async(const hipMemcpy3DParms* copy, hipStream_t stream = nullptr) { return image::copy_3d(copy, &stream); }

#define HIPIFY_DEFINE_COPIES(suffix, Suffix, stream_parameter, stream_argument)                                          \
  inline hipError_t copy_2d_to_array##suffix(hipArray_t to, size_t x, size_t y, const void* from, size_t pitch,          \
                                             size_t width, size_t height, hipMemcpyKind kind stream_parameter) {         \
    pitch = image::pitch_for(pitch, width, height);                                                                      \
    if (!image::is_software(to)) return hipMemcpy2DToArray##Suffix(to, x, y, from, pitch, width, height, kind stream_argument); \
    char* const start = image::rectangle_in(to, x, y, width, height);                                                    \
    if (!start) return hipErrorInvalidValue;                                                                             \
    return hipMemcpy2D##Suffix(start, image::place_of(to).pitch, from, pitch, width, height, kind stream_argument);      \
  }                                                                                                                      \
  inline hipError_t copy_2d_from_array##suffix(void* to, size_t pitch, hipArray_const_t from, size_t x, size_t y,        \
                                               size_t width, size_t height, hipMemcpyKind kind stream_parameter) {       \
    pitch = image::pitch_for(pitch, width, height);                                                                      \
    if (!image::is_software(from)) return hipMemcpy2DFromArray##Suffix(to, pitch, from, x, y, width, height, kind stream_argument); \
    const char* const start = image::rectangle_in(from, x, y, width, height);                                            \
    if (!start) return hipErrorInvalidValue;                                                                             \
    return hipMemcpy2D##Suffix(to, pitch, start, image::place_of(from).pitch, width, height, kind stream_argument);      \
  }
#define HIPIFY_STREAM_PARAMETER , hipStream_t stream = nullptr
#define HIPIFY_STREAM_ARGUMENT , stream
HIPIFY_DEFINE_COPIES(, , , )
HIPIFY_DEFINE_COPIES(_async, Async, HIPIFY_STREAM_PARAMETER, HIPIFY_STREAM_ARGUMENT)
#undef HIPIFY_STREAM_ARGUMENT
#undef HIPIFY_STREAM_PARAMETER
#undef HIPIFY_DEFINE_COPIES

inline hipError_t copy_2d_between_arrays(hipArray_t to, size_t to_x, size_t to_y, hipArray_const_t from, size_t from_x,
                                         size_t from_y, size_t width, size_t height,
                                         hipMemcpyKind kind = hipMemcpyDeviceToDevice) {
  if (image::is_software(from)) {
    const char* const start = image::rectangle_in(from, from_x, from_y, width, height);
    return start ? copy_2d_to_array(to, to_x, to_y, start, image::place_of(from).pitch, width, height, kind) : hipErrorInvalidValue;
  }
  if (!image::is_software(to)) return hipMemcpy2DArrayToArray(to, to_x, to_y, from, from_x, from_y, width, height, kind);
  char* const start = image::rectangle_in(to, to_x, to_y, width, height);
  return start ? copy_2d_from_array(start, image::place_of(to).pitch, from, from_x, from_y, width, height, kind) : hipErrorInvalidValue;
}

// HIP has deprecated these two, as CUDA has.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
inline hipError_t copy_to_array(hipArray_t to, size_t x, size_t y, const void* from, size_t bytes, hipMemcpyKind kind) {
  if (!image::is_software(to)) return hipMemcpyToArray(to, x, y, from, bytes, kind);
  char* const start = image::run_in(to, x, y, bytes);
  return start ? hipMemcpy(start, from, bytes, kind) : hipErrorInvalidValue;
}

inline hipError_t copy_from_array(void* to, hipArray_const_t from, size_t x, size_t y, size_t bytes, hipMemcpyKind kind) {
  if (!image::is_software(from)) return hipMemcpyFromArray(to, from, x, y, bytes, kind);
  const char* const start = image::run_in(from, x, y, bytes);
  return start ? hipMemcpy(to, start, bytes, kind) : hipErrorInvalidValue;
}
#pragma GCC diagnostic pop

inline hipError_t copy_to_array_async(hipArray_t to, size_t x, size_t y, const void* from, size_t bytes, hipMemcpyKind kind,
                                      hipStream_t stream = nullptr) {
  if (!image::is_software(to))
    return image::by_rows(to, x, y, bytes, [=](size_t column, size_t row, size_t done, size_t width) {
      return copy_2d_to_array_async(to, column, row, static_cast<const char*>(from) + done, width, width, 1, kind, stream);
    });
  char* const start = image::run_in(to, x, y, bytes);
  return start ? hipMemcpyAsync(start, from, bytes, kind, stream) : hipErrorInvalidValue;
}

inline hipError_t copy_from_array_async(void* to, hipArray_const_t from, size_t x, size_t y, size_t bytes, hipMemcpyKind kind,
                                        hipStream_t stream = nullptr) {
  if (!image::is_software(from))
    return image::by_rows(from, x, y, bytes, [=](size_t column, size_t row, size_t done, size_t width) {
      return copy_2d_from_array_async(static_cast<char*>(to) + done, width, from, column, row, width, 1, kind, stream);
    });
  const char* const start = image::run_in(from, x, y, bytes);
  return start ? hipMemcpyAsync(to, start, bytes, kind, stream) : hipErrorInvalidValue;
}

inline hipError_t copy_between_arrays(hipArray_t to, size_t to_x, size_t to_y, hipArray_const_t from, size_t from_x,
                                      size_t from_y, size_t bytes, hipMemcpyKind kind = hipMemcpyDeviceToDevice) {
  if (!image::is_software(from) || !image::is_software(to))
    return image::by_rows(from, from_x, from_y, bytes, [=](size_t column, size_t row, size_t done, size_t length) {
      return image::by_rows(to, to_x + done, to_y, length, [=](size_t to_column, size_t to_row, size_t skipped, size_t width) {
        return copy_2d_between_arrays(to, to_column, to_row, from, column + skipped, row, width, 1, kind);
      });
    });
  const char* const start = image::run_in(from, from_x, from_y, bytes);
  return start ? copy_to_array(to, to_x, to_y, start, bytes, kind) : hipErrorInvalidValue;
}

}  // namespace hipify

#endif
