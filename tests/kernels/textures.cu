// Textures and surfaces. Each expected value is worked out by hand from CUDA's programming guide.
#include <cmath>
#include <initializer_list>
#include "check.h"

// Runs an expression of `t` on the device.
#define FETCH(handle, ...) fetched(handle, [] __device__(decltype(handle) t) -> float { return __VA_ARGS__; })
#define GIVES(want, handle, ...) expect(std::fabs(FETCH(handle, __VA_ARGS__) - (want)) < 1e-4f, #__VA_ARGS__, __LINE__)

template <class Handle, class Fetch>
__global__ void run(Handle handle, Fetch fetch, float* found) { *found = fetch(handle); }

template <class Handle, class Fetch>
float fetched(Handle handle, Fetch fetch) {
  static float* found = shared_zeros<float>();
  run<<<1, 1>>>(handle, fetch, found);
  cudaDeviceSynchronize();
  return *found;
}

// A texel holds `first + x + 10 * y + 100 * z`.
void fill(cudaArray_t array, float first) {
  cudaExtent size;
  cudaArrayGetInfo(nullptr, &size, nullptr, array);
  size.height += !size.height, size.depth += !size.depth;
  float texels[512];
  for (size_t nth = 0; nth < size.width * size.height * size.depth; ++nth)
    texels[nth] = first + nth % size.width + 10 * (nth / size.width % size.height) + 100 * (nth / size.width / size.height);
  cudaMemcpy3DParms copy = {};
  copy.srcPtr = make_cudaPitchedPtr(texels, 4 * size.width, size.width, size.height);
  copy.dstArray = array, copy.extent = size, copy.kind = cudaMemcpyHostToDevice;
  expect(cudaMemcpy3D(&copy) == cudaSuccess, "a copy");
}

cudaResourceDesc counted(cudaExtent size, unsigned flags = 0) {
  cudaResourceDesc resource = {};
  const cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  resource.resType = cudaResourceTypeArray;
  cudaMalloc3DArray(&resource.res.array.array, &format, size, flags);
  fill(resource.res.array.array, 0);
  return resource;
}

// Each level adds 1000.
cudaResourceDesc mipmapped(cudaExtent size, unsigned flags = 0) {
  cudaResourceDesc resource = {};
  const cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  resource.resType = cudaResourceTypeMipmappedArray;
  cudaMallocMipmappedArray(&resource.res.mipmap.mipmap, &format, size, 3, flags);
  for (int nth = 0; nth < 3; ++nth) {
    cudaArray_t level;
    cudaGetMipmappedArrayLevel(&level, resource.res.mipmap.mipmap, nth);
    fill(level, 1000 * nth);
  }
  return resource;
}

template <class Texel>
cudaResourceDesc linear(Texel first, cudaChannelFormatDesc format = cudaCreateChannelDesc<Texel>()) {
  cudaResourceDesc resource = {};
  resource.resType = cudaResourceTypeLinear;
  cudaMalloc(&resource.res.linear.devPtr, sizeof first);
  cudaMemcpy(resource.res.linear.devPtr, &first, sizeof first, cudaMemcpyHostToDevice);
  resource.res.linear.desc = format, resource.res.linear.sizeInBytes = sizeof first;
  return resource;
}

enum { BLENDS = 1, UNIT_PLACES = 2, UNIT_VALUES = 4, BLENDS_LEVELS = 8 };
cudaTextureObject_t view(cudaResourceDesc resource, int how = 0, cudaTextureAddressMode mode = cudaAddressModeClamp) {
  cudaTextureDesc sampler = {};
  sampler.addressMode[0] = sampler.addressMode[1] = sampler.addressMode[2] = mode;
  sampler.filterMode = how & BLENDS ? cudaFilterModeLinear : cudaFilterModePoint;
  sampler.mipmapFilterMode = how & BLENDS_LEVELS ? cudaFilterModeLinear : cudaFilterModePoint;
  sampler.readMode = how & UNIT_VALUES ? cudaReadModeNormalizedFloat : cudaReadModeElementType;
  sampler.normalizedCoords = !!(how & UNIT_PLACES), sampler.borderColor[0] = -8, sampler.maxMipmapLevelClamp = 2;
  cudaTextureObject_t made = 0;
  expect(cudaCreateTextureObject(&made, &resource, &sampler, nullptr) == cudaSuccess, "a new texture");
  return made;
}

void addresses() {
  const cudaResourceDesc line = counted({4, 0, 0}), plane = counted({4, 4, 0}, cudaArrayTextureGather);
  GIVES(3, view(line), tex1D<float>(t, 99));
  GIVES(0, view(line, 0, cudaAddressModeWrap), tex1D<float>(t, -1.5f));
  GIVES(1, view(line, UNIT_PLACES, cudaAddressModeWrap), tex1D<float>(t, -1.6f));
  GIVES(1.5f, view(line, BLENDS | UNIT_PLACES, cudaAddressModeWrap), tex1D<float>(t, 2));
  GIVES(2, view(line, UNIT_PLACES, cudaAddressModeMirror), tex1D<float>(t, 1.3f));
  GIVES(0.5f, view(line, BLENDS | UNIT_PLACES, cudaAddressModeMirror), tex1D<float>(t, -0.25f));
  GIVES(-2.5f, view(line, BLENDS, cudaAddressModeBorder), tex1D<float>(t, 4));
  GIVES(26 / 256.f, view(line, BLENDS), tex1D<float>(t, 0.6f));
  GIVES(18.75f, view(plane, BLENDS), tex2D<float>(t, 1.75f, 2.25f));
  GIVES(21, view(plane), tex2Dgather<float4>(t, 2, 2).x);
  GIVES(12, view(plane), tex2Dgather<float4>(t, 2, 2, 0).z);
  GIVES(55.5f, view(counted({2, 2, 2}), BLENDS), tex3D<float>(t, 1, 1, 1));
}

void layers_and_levels() {
  GIVES(201, view(counted({2, 0, 3}, cudaArrayLayered)), tex1DLayered<float>(t, 1.5f, 7));
  GIVES(105.5f, view(counted({2, 2, 3}, cudaArrayLayered), BLENDS), tex2DLayered<float>(t, 1, 1, 1));
  const auto cube = view(counted({2, 2, 6}, cudaArrayCubemap), UNIT_PLACES);
  GIVES(10, cube, texCubemap<float>(t, 2, -1, 1));
  GIVES(111, cube, texCubemap<float>(t, -2, -1, 1));
  GIVES(210, cube, texCubemap<float>(t, -1, 2, 1));
  GIVES(300, cube, texCubemap<float>(t, -1, -2, 1));
  GIVES(401, cube, texCubemap<float>(t, 1, 1, 2));
  GIVES(500, cube, texCubemap<float>(t, 1, 1, -2));
  GIVES(1001, view(counted({2, 2, 12}, cudaArrayCubemap | cudaArrayLayered), UNIT_PLACES), texCubemapLayered<float>(t, 1, 1, 2, 1));
  const cudaResourceDesc levels = mipmapped({4, 4, 0});
  GIVES(1011, view(levels, UNIT_PLACES), tex2DLod<float>(t, 0.9f, 0.9f, 1.2f));
  GIVES(1250, view(levels, UNIT_PLACES | BLENDS_LEVELS), tex2DLod<float>(t, 0, 0, 1.25f));
  GIVES(1000, view(levels, UNIT_PLACES), tex2DGrad<float>(t, 0, 0, make_float2(0.5f, 0), make_float2(0, 0.1f)));
  GIVES(2100, view(mipmapped({4, 4, 2}, cudaArrayLayered), UNIT_PLACES), tex2DLayeredLod<float>(t, 0, 0, 1, 9));
  GIVES(1401, view(mipmapped({4, 4, 6}, cudaArrayCubemap), UNIT_PLACES),
        texCubemapGrad<float>(t, 1, 1, 2, make_float4(2, 0, 0, 0), make_float4(0, 0, 0, 0)));
}

void formats() {
  GIVES(0.2f, view(linear(make_uchar4(1, 2, 51, 4)), UNIT_VALUES), tex1Dfetch<float4>(t, 0).z);
  GIVES(-1, view(linear(make_short2(1, -32768)), UNIT_VALUES), tex1Dfetch<float2>(t, 0).y);
  GIVES(-5, view(linear((signed char)-5)), tex1Dfetch<int>(t, 0));
  GIVES(200, view(linear(make_uchar2(1, 200))), tex1Dfetch<uchar2>(t, 0).y);
  GIVES(1.5f, view(linear((unsigned short)0x3e00, cudaCreateChannelDescHalf())), tex1Dfetch<float>(t, 0));
  GIVES(0, view(linear(7)), tex1Dfetch<int>(t, 1));
}

void surfaces() {
  const cudaResourceDesc layers = counted({4, 2, 2}, cudaArrayLayered | cudaArraySurfaceLoadStore);
  const cudaResourceDesc plane = counted({4, 2, 0}, cudaArraySurfaceLoadStore);
  cudaSurfaceObject_t stack, flat;
  cudaCreateSurfaceObject(&stack, &layers);
  cudaCreateSurfaceObject(&flat, &plane);
  GIVES(112, stack, surf2DLayeredread<float>(t, 8, 1, 1));
  GIVES(13, flat, surf2Dread<float>(t, 400, 5, cudaBoundaryModeClamp));
  GIVES(0, flat, surf2Dread<float>(t, 16, 1, cudaBoundaryModeZero));
  FETCH(flat, (surf2Dwrite(5.f, t, 4, 1), surf2Dwrite(6.f, t, -4, 1, cudaBoundaryModeZero), 0));
  float row[2];
  cudaMemcpy2DFromArray(row, 8, plane.res.array.array, 0, 1, 8, 1, cudaMemcpyDeviceToHost);
  expect(row[0] == 10 && row[1] == 5, "what was written");
  expect(cudaMemcpy2DToArray(plane.res.array.array, 12, 0, row, 8, 8, 1, cudaMemcpyHostToDevice) != cudaSuccess, "a copy too wide");
  (void)cudaGetLastError();
  expect(cudaDestroySurfaceObject(flat) == cudaSuccess && cudaFreeArray(plane.res.array.array) == cudaSuccess, "the end");
}

void copies() {
  const cudaArray_t wide = counted({4, 2, 0}).res.array.array, narrow = counted({3, 3, 0}).res.array.array;
  const float given[] = {-1, -2, -3};
  float found[9] = {};
  const auto holds = [&](std::initializer_list<float> wanted) {
    return cudaDeviceSynchronize() == cudaSuccess && memcmp(found, wanted.begin(), 4 * wanted.size()) == 0;
  };
  expect(cudaMemcpy2DToArray(wide, 0, 0, given, 0, 8, 1, cudaMemcpyHostToDevice) == cudaSuccess, "one row in, with no pitch");
  expect(cudaMemcpy2DFromArrayAsync(found, 0, wide, 0, 0, 12, 1, cudaMemcpyDeviceToHost) == cudaSuccess && holds({-1, -2, 2}),
         "one row out, with no pitch");
  cudaMemcpyToArrayAsync(wide, 12, 0, given, 12, cudaMemcpyHostToDevice);
  cudaMemcpyFromArrayAsync(found, wide, 8, 0, 20, cudaMemcpyDeviceToHost, 0);
  expect(holds({2, -1, -2, -3, 12}), "runs that go on in the next row");
  cudaMemcpyArrayToArray(narrow, 8, 0, wide, 8, 0, 20);
  cudaMemcpyFromArrayAsync(found, narrow, 0, 0, 36, cudaMemcpyDeviceToHost);
  expect(holds({0, 1, 2, -1, -2, -3, 12, 21, 22}), "a run between arrays of different widths");
  expect(cudaMemcpyToArrayAsync(wide, 12, 1, given, 8, cudaMemcpyHostToDevice) != cudaSuccess &&
             cudaMemcpyFromArrayAsync(found, wide, 0, 0, 36, cudaMemcpyDeviceToHost) != cudaSuccess &&
             cudaMemcpyArrayToArray(wide, 0, 0, narrow, 0, 0, 36) != cudaSuccess,
         "runs too long");
  (void)cudaGetLastError();
}

void resource_views() {
  cudaTextureObject_t made = 0;
  const auto create = [&](cudaResourceDesc resource, cudaResourceViewDesc shown) {
    cudaTextureDesc sampler = {};
    sampler.normalizedCoords = resource.resType == cudaResourceTypeMipmappedArray, sampler.maxMipmapLevelClamp = 2;
    return cudaCreateTextureObject(&made, &resource, &sampler, &shown) == cudaSuccess;
  };
  cudaResourceViewDesc shown = {}, found = {};
  shown.format = cudaResViewFormatFloat1, shown.width = 4, shown.height = 2;
  expect(create(counted({4, 2, 0}), shown), "a view in the array's format");
  GIVES(13, made, tex2D<float>(t, 3, 1));
  expect(cudaGetTextureObjectResourceViewDesc(&found, made) == cudaSuccess && found.format == shown.format && found.height == 2,
         "the view that was given");
  expect(!create(counted({8, 2, 0}), shown), "a view of another size");
  shown.depth = 2, shown.lastLayer = 1, shown.lastMipmapLevel = 2;
  expect(create(mipmapped({4, 2, 2}, cudaArrayLayered), shown), "a view of all layers and levels");
  GIVES(2100, made, tex2DLayeredLod<float>(t, 0, 0, 1, 2));

  cudaResourceDesc bytes = {};
  const cudaChannelFormatDesc format = cudaCreateChannelDesc<char4>();
  bytes.resType = cudaResourceTypeArray;
  cudaMallocArray(&bytes.res.array.array, &format, 4);
  shown = {}, shown.format = cudaResViewFormatSignedChar4, shown.width = 4;
  expect(create(bytes, shown), "a view of four channels");
  shown.format = cudaResViewFormatSignedChar2;
  expect(!create(bytes, shown), "a view of smaller texels");
  (void)cudaGetLastError();
}

int main() {
  addresses(), layers_and_levels(), formats(), surfaces(), copies(), resource_views();
  return verdict();
}
