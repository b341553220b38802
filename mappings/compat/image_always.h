// For a program that uses what HIP's textures and surfaces get wrong: gathers, levels of layers,
// gradients of cubes, layered surfaces, and clamped surfaces. It has its own in software on every GPU.
#ifndef HIPIFY_COMPAT_IMAGE_ALWAYS_H
#define HIPIFY_COMPAT_IMAGE_ALWAYS_H

#include "surface.h"
#include "texture.h"

namespace hipify {
namespace image {
__attribute__((constructor(1000), unused)) static void choose_software() { is_always_software() = true; }
}  // namespace image
}  // namespace hipify

#endif
