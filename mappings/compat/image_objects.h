// CUDA's calls that make, describe and destroy texture and surface objects, which may be in software.
#ifndef HIPIFY_COMPAT_IMAGE_OBJECTS_H
#define HIPIFY_COMPAT_IMAGE_OBJECTS_H

#include "image_arrays.h"

namespace hipify {
namespace image {

inline bool is_for_software(const hipResourceDesc* resource) {
  if (!resource) return false;
  if (resource->resType == hipResourceTypeArray) return is_software(resource->res.array.array);
  if (resource->resType == hipResourceTypeMipmappedArray) return is_software(resource->res.mipmap.mipmap);
  return wants_software();
}

// Fills in the levels of an object from its resource, and returns their format.
inline hipChannelFormatDesc find_levels(object& made) {
  const auto& given = made.resource.res;
  made.level_count = 1;
  if (made.resource.resType == hipResourceTypeArray) {
    made.levels[0] = target_of<array>(given.array.array)->place;
    return target_of<array>(given.array.array)->format;
  } else if (made.resource.resType == hipResourceTypeMipmappedArray) {
    const mipmapped_array& all = *target_of<mipmapped_array>(given.mipmap.mipmap);
    made.level_count = all.level_count;
    for (int nth = 0; nth < made.level_count; ++nth) made.levels[nth] = all.levels[nth].place;
    return all.levels[0].format;
  } else if (made.resource.resType == hipResourceTypeLinear) {
    const size_t bytes = given.linear.sizeInBytes;
    made.levels[0] = {static_cast<char*>(given.linear.devPtr), bytes, int(bytes / at_least_one(texel_bytes(given.linear.desc))), 1, 1};
    return given.linear.desc;
  }
  made.levels[0] = {static_cast<char*>(given.pitch2D.devPtr), given.pitch2D.pitchInBytes, int(given.pitch2D.width),
                    int(given.pitch2D.height), 1};
  return given.pitch2D.desc;
}

// The formats of views come in threes, for one, two and four channels.
inline int view_format_of(const hipChannelFormatDesc& format) {
  const auto by_size = [&](int of_8, int of_16, int of_32) { return format.x == 8 ? of_8 : format.x == 16 ? of_16 : of_32; };
  const int first = format.f == hipChannelFormatKindFloat ? by_size(0, hipResViewFormatHalf1, hipResViewFormatFloat1)
                    : format.f == hipChannelFormatKindSigned
                        ? by_size(hipResViewFormatSignedChar1, hipResViewFormatSignedShort1, hipResViewFormatSignedInt1)
                        : by_size(hipResViewFormatUnsignedChar1, hipResViewFormatUnsignedShort1, hipResViewFormatUnsignedInt1);
  return first + channel_count(format) / 2;
}

// Whether a view shows all of an array, in the array's own format.
inline bool changes_nothing(const hipResourceViewDesc& view, const array& top, unsigned level_count) {
  const size_t layer_count = top.flags & hipArrayLayered ? top.place.depth / (top.flags & hipArrayCubemap ? 6 : 1) : 1;
  return (view.format == hipResViewFormatNone || int(view.format) == view_format_of(top.format)) &&
         view.width == top.extent.width && at_least_one(view.height) == size_t(top.place.height) &&
         at_least_one(view.depth) == size_t(top.place.depth) && view.firstMipmapLevel == 0 &&
         view.lastMipmapLevel >= level_count - 1 && view.firstLayer == 0 && view.lastLayer >= layer_count - 1;
}

// Only hardware gives the texels another format, or shows a part of them.
inline hipError_t check_view(const hipResourceViewDesc& view, const hipResourceDesc& resource) {
  if (resource.resType == hipResourceTypeArray)
    return changes_nothing(view, *target_of<array>(resource.res.array.array), 1) ? hipSuccess : hipErrorNotSupported;
  if (resource.resType != hipResourceTypeMipmappedArray) return hipErrorInvalidValue;
  const mipmapped_array& all = *target_of<mipmapped_array>(resource.res.mipmap.mipmap);
  return changes_nothing(view, all.levels[0], all.level_count) ? hipSuccess : hipErrorNotSupported;
}

// The view is kept only for the host to ask for. Its width is 0 if none was given.
struct viewed_object : object {
  hipResourceViewDesc view;
};

template <class Handle>
hipError_t create(Handle* handle, const hipResourceDesc& resource, const hipTextureDesc& sampler,
                  const hipResourceViewDesc* view = nullptr) {
  viewed_object made;
  memset(&made, 0, sizeof made);
  if (view) made.view = *view;
  made.resource = resource, made.sampler = sampler;
  const hipChannelFormatDesc format = find_levels(made);
  if (!is_valid(format)) return hipErrorInvalidChannelDescriptor;
  made.kind = format.f, made.channels = channel_count(format), made.channel_bytes = format.x / 8;
  if (format.f == hipChannelFormatKindFloat || format.x == 32) made.sampler.readMode = hipReadModeElementType;
  if (resource.resType == hipResourceTypeLinear) made.sampler.filterMode = hipFilterModePoint;
  const bool gives_floats = format.f == hipChannelFormatKindFloat || made.sampler.readMode == hipReadModeNormalizedFloat;
  if (!handle || (made.sampler.filterMode == hipFilterModeLinear && !gives_floats)) return hipErrorInvalidValue;

  const float biased = sampler.mipmapLevelBias < sampler.maxMipmapLevelClamp ? sampler.mipmapLevelBias : sampler.maxMipmapLevelClamp;
  while (made.base_level + 1 < made.level_count &&
         (made.base_level + 0.5f < biased || made.base_level + 0.5f < sampler.minMipmapLevelClamp))
    ++made.base_level;

  void* on_device;
  hipError_t status = hipMalloc(&on_device, sizeof made);
  if (status != hipSuccess) return status;
  status = hipMemcpy(on_device, &made, sizeof made, hipMemcpyHostToDevice);
  if (status != hipSuccess) return (void)hipFree(on_device), status;
  *handle = handle_of<Handle>(on_device);
  return status;
}

}  // namespace image

inline hipError_t create_texture_object(hipTextureObject_t* made, const hipResourceDesc* resource, const hipTextureDesc* sampler,
                                        const hipResourceViewDesc* view) {
  if (!image::is_for_software(resource)) return hipCreateTextureObject(made, resource, sampler, view);
  const hipError_t status = !sampler ? hipErrorInvalidValue : view ? image::check_view(*view, *resource) : hipSuccess;
  return status == hipSuccess ? image::create(made, *resource, *sampler, view) : status;
}

inline hipError_t create_surface_object(hipSurfaceObject_t* made, const hipResourceDesc* resource) {
  if (!image::is_for_software(resource)) return hipCreateSurfaceObject(made, resource);
  return resource->resType == hipResourceTypeArray ? image::create(made, *resource, hipTextureDesc()) : hipErrorInvalidValue;
}

inline hipError_t destroy_texture_object(hipTextureObject_t destroyed) {
  if (!destroyed) return hipSuccess;
  return image::is_software(destroyed) ? hipFree(image::target_of<void>(destroyed)) : hipDestroyTextureObject(destroyed);
}

inline hipError_t destroy_surface_object(hipSurfaceObject_t destroyed) {
  if (!destroyed) return hipSuccess;
  return image::is_software(destroyed) ? hipFree(image::target_of<void>(destroyed)) : hipDestroySurfaceObject(destroyed);
}

inline hipError_t texture_resource_desc(hipResourceDesc* found, hipTextureObject_t asked) {
  if (!image::is_software(asked)) return hipGetTextureObjectResourceDesc(found, asked);
  return hipMemcpy(found, &image::target_of<image::object>(asked)->resource, sizeof *found, hipMemcpyDeviceToHost);
}

inline hipError_t texture_desc(hipTextureDesc* found, hipTextureObject_t asked) {
  if (!image::is_software(asked)) return hipGetTextureObjectTextureDesc(found, asked);
  return hipMemcpy(found, &image::target_of<image::object>(asked)->sampler, sizeof *found, hipMemcpyDeviceToHost);
}

inline hipError_t texture_view_desc(hipResourceViewDesc* found, hipTextureObject_t asked) {
  if (!image::is_software(asked)) return hipGetTextureObjectResourceViewDesc(found, asked);
  const hipError_t status = hipMemcpy(found, &image::target_of<image::viewed_object>(asked)->view, sizeof *found, hipMemcpyDeviceToHost);
  return status == hipSuccess && found->width == 0 ? hipErrorInvalidValue : status;
}

}  // namespace hipify

#endif
