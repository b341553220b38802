// What a texture unit does, by the rules of CUDA's programming guide.
#ifndef HIPIFY_COMPAT_IMAGE_SAMPLER_H
#define HIPIFY_COMPAT_IMAGE_SAMPLER_H

#include "image.h"

#ifdef HIPIFY_AMD
#include <type_traits>

// Where the hardware's textures are the usual ones, these stay out of their way.
#if defined(__GFX10__) || defined(__GFX11__) || defined(__GFX12__)
#define HIPIFY_SAMPLER __device__ inline __attribute__((noinline, cold))
#else
#define HIPIFY_SAMPLER HIPIFY_DEVICE
#endif

namespace hipify {
namespace image {

// A fetch gives 32 bits for each channel, of a float or of a whole number.
typedef unsigned texel __attribute__((ext_vector_type(4)));
typedef float point __attribute__((ext_vector_type(4)));

HIPIFY_DEVICE unsigned channel_at(const object& from, const char* at, int channel) {
  if (from.channel_bytes == 4) return *(const unsigned*)at;
  const bool is_byte = from.channel_bytes == 1, is_signed = from.kind == hipChannelFormatKindSigned;
  const unsigned held = is_byte ? *(const unsigned char*)at : *(const unsigned short*)at;
  if (from.kind == hipChannelFormatKindFloat) return __float_as_uint(__builtin_bit_cast(_Float16, (unsigned short)held));
  const int whole = !is_signed ? held : is_byte ? (signed char)held : (short)held;
  if (from.sampler.readMode == hipReadModeElementType) return whole;
  const float part = fmaxf(whole / float((is_byte ? 0xff : 0xffff) >> is_signed), -1);
  if (!(from.sampler.sRGB && is_byte && !is_signed && channel < 3)) return __float_as_uint(part);
  return __float_as_uint(part <= 0.04045f ? part / 12.92f
                                          : __builtin_amdgcn_exp2f(2.4f * __builtin_amdgcn_logf((part + 0.055f) / 1.055f)));
}

// A negative index lies on the border.
template <int Channels>
HIPIFY_DEVICE texel texel_at(const object& from, const level& place, int x, int y, int z) {
  texel found = 0;
  const char* const at = row_of(place, y, z) + size_t(x) * from.channels * from.channel_bytes;
#pragma unroll
  for (int channel = 0; channel < Channels; ++channel) {
    if ((x | y | z) < 0) found[channel] = __float_as_uint(from.sampler.borderColor[channel]);
    else if (channel < from.channels) found[channel] = channel_at(from, at + channel * from.channel_bytes, channel);
  }
  return found;
}

// Two neighbours along one axis, and the share of the second.
struct span {
  int low, high;
  float weight;
};

// The index is at most three texels outside the texture, or outside its mirror image.
HIPIFY_DEVICE int resolved(int index, int length, hipTextureAddressMode mode) {
  if (index >= 0 && index < length) return index;
  if (mode == hipAddressModeBorder) return -1;
  if (mode == hipAddressModeWrap) index += index < 0 ? length : -length;
  if (mode == hipAddressModeMirror && index >= length) index = 2 * length - 1 - index;
  return clamped(index, length);
}

// Coordinates wrap and mirror only if they are normalised. A weight has 8 bits of fraction.
HIPIFY_DEVICE span span_at(float place, int length, hipTextureAddressMode mode, bool is_normalised, bool blends) {
  if (!is_normalised && mode != hipAddressModeBorder) mode = hipAddressModeClamp;
  if (mode == hipAddressModeWrap) place -= floorf(place);
  if (mode == hipAddressModeMirror) place -= 2 * floorf(place / 2);
  if (is_normalised) place *= length;
  place = place != place ? 0 : fminf(fmaxf(place, -2), 2.f * length + 1) - (blends ? 0.5f : 0);
  const float below = floorf(place);
  const int steps = blends ? int((place - below) * 256 + 0.5f) : 0, low = int(below) + steps / 256;
  return {resolved(low, length, mode), resolved(low + 1, length, mode), steps % 256 / 256.f};
}

// `layer` is the last index of a texture that has fewer than three axes.
template <int Axes, int Channels>
HIPIFY_SAMPLER texel sample(const object& from, int level_number, point at, int layer, bool is_normalised) {
  const level& place = from.levels[level_number];
  const bool blends = from.sampler.filterMode == hipFilterModeLinear;
  const hipTextureAddressMode* const modes = from.sampler.addressMode;
  const span x = span_at(at.x, place.width, modes[0], is_normalised, blends),
             y = Axes > 1 ? span_at(at.y, place.height, modes[1], is_normalised, blends) : span{},
             z = Axes > 2 ? span_at(at.z, place.depth, modes[2], is_normalised, blends) : span{clamped(layer, place.depth), 0, 0};
  point blended = 0;
#pragma unroll 1
  for (int corner = 0; corner < 1 << Axes; ++corner) {
    const float weight = (corner & 1 ? x.weight : 1 - x.weight) * (corner & 2 ? y.weight : 1 - y.weight) *
                         (corner & 4 ? z.weight : 1 - z.weight);
    if (weight == 0) continue;
    const texel found = texel_at<Channels>(from, place, corner & 1 ? x.high : x.low, corner & 2 ? y.high : y.low,
                                           corner & 4 ? z.high : z.low);
    if (!blends) return found;
    blended += weight * __builtin_bit_cast(point, found);
  }
  return __builtin_bit_cast(texel, blended);
}

template <int Axes, int Channels>
HIPIFY_DEVICE texel sample_levels(const object& from, float detail, point at, int layer, bool is_normalised) {
  const hipTextureDesc& how = from.sampler;
  detail = fmaxf(fminf(detail + how.mipmapLevelBias, how.maxMipmapLevelClamp), how.minMipmapLevelClamp);
  detail = fmaxf(fminf(detail, from.level_count - 1), 0);
  const int steps = how.mipmapFilterMode == hipFilterModeLinear ? int(detail * 256 + 0.5f) : 256 * int(ceilf(detail - 0.5f));
  const texel finer = sample<Axes, Channels>(from, steps / 256, at, layer, is_normalised);
  if (steps % 256 == 0) return finer;
  const texel coarser = sample<Axes, Channels>(from, steps / 256 + 1, at, layer, is_normalised);
  const float weight = steps % 256 / 256.f;
  return __builtin_bit_cast(texel, (1 - weight) * __builtin_bit_cast(point, finer) + weight * __builtin_bit_cast(point, coarser));
}

// The level at which the longer of two steps spans one texel. Filtering is never anisotropic.
HIPIFY_DEVICE float detail_for(const object& from, point across, point down, bool is_normalised) {
  const level& place = from.levels[0];
  const point size = is_normalised ? point{float(place.width), float(place.height), float(place.depth), 0} : point(1);
  const auto squared = [=](point step) { return step *= size, step.x * step.x + step.y * step.y + step.z * step.z; };
  return __builtin_amdgcn_logf(fmaxf(squared(across), squared(down))) / 2;
}

// One channel of the four texels that a blend would read.
HIPIFY_SAMPLER texel gather(const object& from, float at_x, float at_y, int channel) {
  const level& place = from.levels[from.base_level];
  const span x = span_at(at_x, place.width, from.sampler.addressMode[0], from.sampler.normalizedCoords, true),
             y = span_at(at_y, place.height, from.sampler.addressMode[1], from.sampler.normalizedCoords, true);
  const auto one = [&](int column, int row) {
    if ((column | row) < 0) return __float_as_uint(from.sampler.borderColor[channel & 3]);
    const size_t nth = size_t(column) * from.channels + channel;
    return channel < from.channels ? channel_at(from, row_of(place, row, 0) + nth * from.channel_bytes, channel) : 0;
  };
  return {one(x.low, y.high), one(x.high, y.high), one(x.high, y.low), one(x.low, y.low)};
}

// The face of a cube that a direction points at.
HIPIFY_DEVICE int face_of(point direction) {
  const float x = fabsf(direction.x), y = fabsf(direction.y), z = fabsf(direction.z);
  return z >= x && z >= y ? 4 + (direction.z < 0) : y >= x ? 2 + (direction.y < 0) : direction.x < 0;
}

// A direction as that face sees it: to the right, downwards, and outwards.
HIPIFY_DEVICE point seen_from(int face, point direction) {
  const float sign = face % 2 ? -1 : 1, x = direction.x, y = direction.y, z = direction.z;
  return face < 2 ? point{-sign * z, -y, sign * x, 0} : face < 4 ? point{x, sign * z, sign * y, 0} : point{sign * x, -y, sign * z, 0};
}

HIPIFY_DEVICE point on_face(point direction) {
  const point seen = seen_from(face_of(direction), direction);
  return (seen / seen.z + 1) / 2;
}

// How far a change of direction moves the place on the face.
HIPIFY_DEVICE point step_on_face(point direction, point change) {
  const point seen = seen_from(face_of(direction), direction), moved = seen_from(face_of(direction), change);
  const point step = (moved - seen / seen.z * moved.z) / (2 * seen.z);
  return {step.x, step.y, 0, 0};
}

template <class Result>
HIPIFY_DEVICE Result result_of(texel found) {
  using channel = typename channels_of<Result>::type;
  channel channels[channels_of<Result>::count];
#pragma unroll
  for (int nth = 0; nth < channels_of<Result>::count; ++nth)
    channels[nth] = std::is_floating_point<channel>::value ? channel(__uint_as_float(found[nth])) : channel(found[nth]);
  return __builtin_bit_cast(Result, channels);
}

}  // namespace image
}  // namespace hipify
#undef HIPIFY_SAMPLER
#endif

#endif
