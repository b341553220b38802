// CUDA's texture fetches, from an object in software or from one of HIP's.
#ifndef HIPIFY_COMPAT_TEXTURE_H
#define HIPIFY_COMPAT_TEXTURE_H

#include "image_sampler.h"

#ifdef HIPIFY_GPU
namespace hipify {

#ifdef HIPIFY_NVIDIA
#define HIPIFY_DEFINE_FETCH(name, ...) using ::name;
#else
namespace image {

struct plain_fetch {};
struct gradients {
  point across, down;
};

HIPIFY_DEVICE point point_of(float given) { return {given, 0, 0, 0}; }
HIPIFY_DEVICE point point_of(float2 given) { return {given.x, given.y, 0, 0}; }
HIPIFY_DEVICE point point_of(float4 given) { return {given.x, given.y, given.z, 0}; }
template <class Step>
HIPIFY_DEVICE gradients by_steps(Step across, Step down) { return {point_of(across), point_of(down)}; }

template <int Axes, int Channels>
HIPIFY_DEVICE texel fetch(const object& from, point at, int layer, plain_fetch, bool is_normalised) {
  return sample<Axes, Channels>(from, from.base_level, at, layer, is_normalised);
}
template <int Axes, int Channels>
HIPIFY_DEVICE texel fetch(const object& from, point at, int layer, float detail, bool is_normalised) {
  return sample_levels<Axes, Channels>(from, detail, at, layer, is_normalised);
}
template <int Axes, int Channels>
HIPIFY_DEVICE texel fetch(const object& from, point at, int layer, gradients steps, bool is_normalised) {
  return sample_levels<Axes, Channels>(from, detail_for(from, steps.across, steps.down, is_normalised), at, layer, is_normalised);
}

template <int Axes, int Channels, class Detail>
HIPIFY_DEVICE texel flat(const object& from, point at, int layer, Detail detail) {
  return fetch<Axes, Channels>(from, at, layer, detail, from.sampler.normalizedCoords);
}

template <class Detail>
HIPIFY_DEVICE Detail seen_on_face(point, Detail detail) { return detail; }
HIPIFY_DEVICE gradients seen_on_face(point direction, gradients steps) {
  return {step_on_face(direction, steps.across), step_on_face(direction, steps.down)};
}
template <int Channels, class Detail>
HIPIFY_DEVICE texel cube(const object& from, point direction, int layer, Detail detail) {
  const int face = 6 * clamped(layer, from.levels[0].depth / 6) + face_of(direction);
  return fetch<2, Channels>(from, on_face(direction), face, seen_on_face(direction, detail), true);
}

// Outside the memory, this gives zero.
template <int Channels>
HIPIFY_DEVICE texel element(const object& from, int x) {
  return x >= 0 && x < from.levels[0].width ? texel_at<Channels>(from, from.levels[0], x, 0, 0) : texel(0);
}

}  // namespace image

#define HIPIFY_LIST(...) __VA_ARGS__
// HIP's function is used on its own objects only where it is right.
#define HIPIFY_RIGHT(name, arguments) HIPIFY_UNLESS_SOFTWARE(handle, ::name<Result>(handle, HIPIFY_LIST arguments))
#define HIPIFY_WRONG(name, arguments) if (!image::is_software(handle)) __builtin_trap()
// HIP counts the channels of a gather from 1, and takes any other number for the last.
#define HIPIFY_FROM_ONE(name, arguments) HIPIFY_RIGHT(name, (x, y, channel + 1))
// The last overload is for a texture reference.
#define HIPIFY_DEFINE_FETCH(name, of_hip, parameters, arguments, ...)                                      \
  template <class Result>                                                                                  \
  HIPIFY_DEVICE Result name(hipTextureObject_t handle, HIPIFY_LIST parameters) {                           \
    HIPIFY_##of_hip(name, arguments);                                                                      \
    using namespace image;                                                                                 \
    constexpr int channels __attribute__((unused)) = channels_of<Result>::count;                           \
    const object& from = object_of(handle);                                                                \
    return result_of<Result>(__VA_ARGS__);                                                                 \
  }                                                                                                        \
  template <class Result>                                                                                  \
  HIPIFY_DEVICE void name(Result* found, hipTextureObject_t handle, HIPIFY_LIST parameters) {              \
    *found = hipify::name<Result>(handle, HIPIFY_LIST arguments);                                          \
  }                                                                                                        \
  template <class Texel, int Kind, hipTextureReadMode Mode, class... Place>                                \
  HIPIFY_DEVICE auto name(::texture<Texel, Kind, Mode> reference, Place... place) {                        \
    return ::name(reference, place...);                                                                    \
  }
#endif

HIPIFY_DEFINE_FETCH(tex1Dfetch, RIGHT, (int x), (x), element<channels>(from, x))
HIPIFY_DEFINE_FETCH(tex2Dgather, FROM_ONE, (float x, float y, int channel = 0), (x, y, channel), gather(from, x, y, channel))

HIPIFY_DEFINE_FETCH(tex1D, RIGHT, (float x),
                    (x), flat<1, channels>(from, point{x, 0, 0, 0}, 0, plain_fetch()))
HIPIFY_DEFINE_FETCH(tex1DLod, RIGHT, (float x, float detail),
                    (x, detail), flat<1, channels>(from, point{x, 0, 0, 0}, 0, detail))
HIPIFY_DEFINE_FETCH(tex1DGrad, RIGHT, (float x, float across, float down),
                    (x, across, down), flat<1, channels>(from, point{x, 0, 0, 0}, 0, by_steps(across, down)))

HIPIFY_DEFINE_FETCH(tex2D, RIGHT, (float x, float y),
                    (x, y), flat<2, channels>(from, point{x, y, 0, 0}, 0, plain_fetch()))
HIPIFY_DEFINE_FETCH(tex2DLod, RIGHT, (float x, float y, float detail),
                    (x, y, detail), flat<2, channels>(from, point{x, y, 0, 0}, 0, detail))
HIPIFY_DEFINE_FETCH(tex2DGrad, RIGHT, (float x, float y, float2 across, float2 down),
                    (x, y, across, down), flat<2, channels>(from, point{x, y, 0, 0}, 0, by_steps(across, down)))

HIPIFY_DEFINE_FETCH(tex3D, RIGHT, (float x, float y, float z),
                    (x, y, z), flat<3, channels>(from, point{x, y, z, 0}, 0, plain_fetch()))
HIPIFY_DEFINE_FETCH(tex3DLod, RIGHT, (float x, float y, float z, float detail),
                    (x, y, z, detail), flat<3, channels>(from, point{x, y, z, 0}, 0, detail))
HIPIFY_DEFINE_FETCH(tex3DGrad, RIGHT, (float x, float y, float z, float4 across, float4 down),
                    (x, y, z, across, down), flat<3, channels>(from, point{x, y, z, 0}, 0, by_steps(across, down)))

HIPIFY_DEFINE_FETCH(tex1DLayered, RIGHT, (float x, int layer),
                    (x, layer), flat<1, channels>(from, point{x, 0, 0, 0}, layer, plain_fetch()))
HIPIFY_DEFINE_FETCH(tex1DLayeredLod, WRONG, (float x, int layer, float detail),
                    (x, layer, detail), flat<1, channels>(from, point{x, 0, 0, 0}, layer, detail))
HIPIFY_DEFINE_FETCH(tex1DLayeredGrad, RIGHT, (float x, int layer, float across, float down),
                    (x, layer, across, down), flat<1, channels>(from, point{x, 0, 0, 0}, layer, by_steps(across, down)))

HIPIFY_DEFINE_FETCH(tex2DLayered, RIGHT, (float x, float y, int layer),
                    (x, y, layer), flat<2, channels>(from, point{x, y, 0, 0}, layer, plain_fetch()))
HIPIFY_DEFINE_FETCH(tex2DLayeredLod, WRONG, (float x, float y, int layer, float detail),
                    (x, y, layer, detail), flat<2, channels>(from, point{x, y, 0, 0}, layer, detail))
HIPIFY_DEFINE_FETCH(tex2DLayeredGrad, RIGHT, (float x, float y, int layer, float2 across, float2 down),
                    (x, y, layer, across, down), flat<2, channels>(from, point{x, y, 0, 0}, layer, by_steps(across, down)))

HIPIFY_DEFINE_FETCH(texCubemap, RIGHT, (float x, float y, float z),
                    (x, y, z), cube<channels>(from, point{x, y, z, 0}, 0, plain_fetch()))
HIPIFY_DEFINE_FETCH(texCubemapLod, RIGHT, (float x, float y, float z, float detail),
                    (x, y, z, detail), cube<channels>(from, point{x, y, z, 0}, 0, detail))
HIPIFY_DEFINE_FETCH(texCubemapGrad, WRONG, (float x, float y, float z, float4 across, float4 down),
                    (x, y, z, across, down), cube<channels>(from, point{x, y, z, 0}, 0, by_steps(across, down)))

HIPIFY_DEFINE_FETCH(texCubemapLayered, RIGHT, (float x, float y, float z, int layer),
                    (x, y, z, layer), cube<channels>(from, point{x, y, z, 0}, layer, plain_fetch()))
HIPIFY_DEFINE_FETCH(texCubemapLayeredLod, RIGHT, (float x, float y, float z, int layer, float detail),
                    (x, y, z, layer, detail), cube<channels>(from, point{x, y, z, 0}, layer, detail))
HIPIFY_DEFINE_FETCH(texCubemapLayeredGrad, WRONG, (float x, float y, float z, int layer, float4 across, float4 down),
                    (x, y, z, layer, across, down), cube<channels>(from, point{x, y, z, 0}, layer, by_steps(across, down)))
#undef HIPIFY_DEFINE_FETCH
#undef HIPIFY_FROM_ONE
#undef HIPIFY_WRONG
#undef HIPIFY_RIGHT
#undef HIPIFY_LIST

}  // namespace hipify
#endif

#endif
