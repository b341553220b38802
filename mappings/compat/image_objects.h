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

template <class Handle>
hipError_t create(Handle* handle, const hipResourceDesc& resource, const hipTextureDesc& sampler) {
  object made;
  memset(&made, 0, sizeof made);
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

// A view would give the texels another format, which only hardware does.
inline hipError_t create_texture_object(hipTextureObject_t* made, const hipResourceDesc* resource, const hipTextureDesc* sampler,
                                        const hipResourceViewDesc* view) {
  if (!image::is_for_software(resource)) return hipCreateTextureObject(made, resource, sampler, view);
  return view ? hipErrorNotSupported : sampler ? image::create(made, *resource, *sampler) : hipErrorInvalidValue;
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
  return image::is_software(asked) ? hipErrorInvalidValue : hipGetTextureObjectResourceViewDesc(found, asked);
}

}  // namespace hipify

#endif
