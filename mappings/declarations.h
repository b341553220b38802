// What the model knows of the types in CUDA's headers and in the standard library. It is read with
// the parser that reads a project, and is never compiled or shipped into a port.
//
// A declaration belongs here only if a rule needs its type. A type that no file declares, such as
// `CUdeviceptr`, is known by its name and by the roles that `language.toml` gives that name.

typedef signed char int8_t;
typedef unsigned char uint8_t, uchar;
typedef short int16_t;
typedef unsigned short uint16_t, ushort;
typedef int int32_t;
typedef unsigned uint32_t, uint, cuuint32_t;
typedef long int64_t, ssize_t, ptrdiff_t, intptr_t;
typedef unsigned long uint64_t, size_t, uintptr_t, ulong, cuuint64_t;

constexpr int INT_MAX, INT_MIN, RAND_MAX;
constexpr unsigned UINT_MAX;
constexpr float FLT_MAX, FLT_MIN, FLT_EPSILON, INFINITY, NAN;
constexpr double DBL_MAX, DBL_MIN, DBL_EPSILON, M_PI;

struct char1 { signed char x; };
struct char2 { signed char x, y; };
struct char3 { signed char x, y, z; };
struct char4 { signed char x, y, z, w; };
struct uchar1 { unsigned char x; };
struct uchar2 { unsigned char x, y; };
struct uchar3 { unsigned char x, y, z; };
struct uchar4 { unsigned char x, y, z, w; };
struct short1 { short x; };
struct short2 { short x, y; };
struct short3 { short x, y, z; };
struct short4 { short x, y, z, w; };
struct ushort1 { unsigned short x; };
struct ushort2 { unsigned short x, y; };
struct ushort3 { unsigned short x, y, z; };
struct ushort4 { unsigned short x, y, z, w; };
struct int1 { int x; };
struct int2 { int x, y; };
struct int3 { int x, y, z; };
struct int4 { int x, y, z, w; };
struct uint1 { unsigned x; };
struct uint2 { unsigned x, y; };
struct uint3 { unsigned x, y, z; };
struct uint4 { unsigned x, y, z, w; };
struct long1 { long x; };
struct long2 { long x, y; };
struct long3 { long x, y, z; };
struct long4 { long x, y, z, w; };
struct ulong1 { unsigned long x; };
struct ulong2 { unsigned long x, y; };
struct ulong3 { unsigned long x, y, z; };
struct ulong4 { unsigned long x, y, z, w; };
struct longlong1 { long long x; };
struct longlong2 { long long x, y; };
struct longlong3 { long long x, y, z; };
struct longlong4 { long long x, y, z, w; };
struct ulonglong1 { unsigned long long x; };
struct ulonglong2 { unsigned long long x, y; };
struct ulonglong3 { unsigned long long x, y, z; };
struct ulonglong4 { unsigned long long x, y, z, w; };
struct float1 { float x; };
struct float2 { float x, y; };
struct float3 { float x, y, z; };
struct float4 { float x, y, z, w; };
struct double1 { double x; };
struct double2 { double x, y; };
struct double3 { double x, y, z; };
struct double4 { double x, y, z, w; };
typedef float2 cuComplex, cuFloatComplex, cufftComplex;
typedef double2 cuDoubleComplex, cufftDoubleComplex;

char2 make_char2(...); char3 make_char3(...); char4 make_char4(...);
uchar2 make_uchar2(...); uchar3 make_uchar3(...); uchar4 make_uchar4(...);
short2 make_short2(...); short3 make_short3(...); short4 make_short4(...);
ushort2 make_ushort2(...); ushort3 make_ushort3(...); ushort4 make_ushort4(...);
int2 make_int2(...); int3 make_int3(...); int4 make_int4(...);
uint2 make_uint2(...); uint3 make_uint3(...); uint4 make_uint4(...);
longlong2 make_longlong2(...);
longlong3 make_longlong3(...);
longlong4 make_longlong4(...);
ulonglong2 make_ulonglong2(...);
ulonglong3 make_ulonglong3(...);
ulonglong4 make_ulonglong4(...);
float2 make_float2(...); float3 make_float3(...); float4 make_float4(...);
double2 make_double2(...); double3 make_double3(...); double4 make_double4(...);
float2 make_cuComplex(...), make_cuFloatComplex(...), cuCaddf(...), cuCsubf(...), cuCmulf(...),
    cuCdivf(...), cuConjf(...);
double2 make_cuDoubleComplex(...), cuCadd(...), cuCsub(...), cuCmul(...), cuCdiv(...), cuConj(...);
float cuCrealf(...), cuCimagf(...), cuCabsf(...);
double cuCreal(...), cuCimag(...), cuCabs(...);

struct dim3 {
  dim3(unsigned x = 1, unsigned y = 1, unsigned z = 1) : x(x), y(y), z(z) {}
  dim3(uint3);
  unsigned x, y, z;
};
uint3 threadIdx, blockIdx;
dim3 blockDim, gridDim;
int warpSize;

// The grid and the block of a launch have the types of these parameters.
void __launch_configuration(dim3 grid, dim3 block);

float sqrtf(...), rsqrtf(...), fabsf(...), expf(...), exp2f(...), logf(...), log2f(...), powf(...),
    sinf(...), cosf(...), tanf(...), tanhf(...), floorf(...), ceilf(...), roundf(...), fminf(...),
    fmaxf(...), fmaf(...), fmodf(...), __expf(...), __logf(...), __powf(...), __sinf(...),
    __cosf(...), __fdividef(...), __saturatef(...), __half2float(...), __bfloat162float(...),
    __low2float(...), __high2float(...), __int_as_float(...), __uint_as_float(...);
float sqrt(float), fabs(float), exp(float), log(float), sin(float), cos(float), floor(float),
    ceil(float), round(float);
double sqrt(double), fabs(double), exp(double), log(double), sin(double), cos(double),
    floor(double), ceil(double), round(double);
int atoi(...), rand(...), __popc(...), __clz(...), __ffs(...), __float_as_int(...), __mul24(...);
unsigned __float_as_uint(...), __umul24(...), __ballot_sync(...), __activemask(...);
size_t strlen(...);
__half __float2half(...), __float2half_rn(...), __float2half_rz(...), __double2half(...),
    __int2half_rn(...), __ushort_as_half(...), __low2half(...), __high2half(...);
__half2 __floats2half2_rn(...), __float2half2_rn(...), __float22half2_rn(...), __halves2half2(...),
    __half2half2(...), make_half2(...);
__nv_bfloat16 __float2bfloat16(...), __float2bfloat16_rn(...), __float2bfloat16_rz(...),
    __double2bfloat16(...), __ushort_as_bfloat16(...), __low2bfloat16(...), __high2bfloat16(...);
__nv_bfloat162 __floats2bfloat162_rn(...), __float2bfloat162_rn(...), __float22bfloat162_rn(...),
    __halves2bfloat162(...), __bfloat162bfloat162(...), make_bfloat162(...);
// The `x` and `y` of a pair have the type of one of these.
__half __half_member;
__nv_bfloat16 __bfloat_member;
template <class T> T __hadd(T, ...);
template <class T> T __hsub(T, ...);
template <class T> T __hmul(T, ...);
template <class T> T __hdiv(T, ...);
template <class T> T __hfma(T, ...);
template <class T> T __hmax(T, ...);
template <class T> T __hmin(T, ...);
template <class T> T __hneg(T, ...);
template <class T> T __habs(T, ...);
template <class T> T __hadd2(T, ...);
template <class T> T __hsub2(T, ...);
template <class T> T __hmul2(T, ...);
template <class T> T __hfma2(T, ...);
template <class T> T __ldg(const T*);

// Calls that take a handle, which is an integer in CUDA and a pointer in HIP.
cudaError_t cudaDestroyTextureObject(cudaTextureObject_t),
    cudaDestroySurfaceObject(cudaSurfaceObject_t),
    cudaGetTextureObjectResourceDesc(void*, cudaTextureObject_t),
    cudaGetTextureObjectTextureDesc(void*, cudaTextureObject_t),
    cudaGetTextureObjectResourceViewDesc(void*, cudaTextureObject_t);
CUresult cuTexObjectDestroy(CUtexObject), cuSurfObjectDestroy(CUsurfObject), cuMemFree(CUdeviceptr),
    cuMemcpyHtoD(CUdeviceptr, ...), cuMemcpyHtoDAsync(CUdeviceptr, ...),
    cuMemcpyDtoH(void*, CUdeviceptr, ...), cuMemcpyDtoHAsync(void*, CUdeviceptr, ...),
    cuMemcpyDtoD(CUdeviceptr, CUdeviceptr, ...), cuMemcpyDtoDAsync(CUdeviceptr, CUdeviceptr, ...),
    cuMemsetD8(CUdeviceptr, ...), cuMemsetD16(CUdeviceptr, ...), cuMemsetD32(CUdeviceptr, ...),
    cuMemsetD8Async(CUdeviceptr, ...), cuMemsetD32Async(CUdeviceptr, ...);
template <class T> T tex1D(cudaTextureObject_t, ...);
template <class T> T tex1Dfetch(cudaTextureObject_t, ...);
template <class T> T tex1DLayered(cudaTextureObject_t, ...);
template <class T> T tex2D(cudaTextureObject_t, ...);
template <class T> T tex2DLod(cudaTextureObject_t, ...);
template <class T> T tex2DLayered(cudaTextureObject_t, ...);
template <class T> T tex3D(cudaTextureObject_t, ...);
template <class T> T texCubemap(cudaTextureObject_t, ...);
template <class T> void surf1Dwrite(T, cudaSurfaceObject_t, ...);
template <class T> void surf2Dwrite(T, cudaSurfaceObject_t, ...);
template <class T> void surf3Dwrite(T, cudaSurfaceObject_t, ...);

namespace std {
template <class T> struct initializer_list;
template <class T> T min(T, T);
template <class T> T max(T, T);
template <class T> T move(T);
template <class A, class B> struct pair { A first; B second; };
template <class T, size_t N> struct array {
  T elements[N];
  T& operator[](size_t), front(), back();
  constexpr T& at(size_t);
  T* data();
  void fill(T);
  constexpr size_t size();
};
template <class T> struct vector {
  vector(initializer_list<T>);
  vector(size_t, T);
  T& operator[](size_t), at(size_t), front(), back();
  T* data();
  void push_back(T), assign(size_t, T), resize(size_t, T);
  size_t size();
};
template <class Key, class T> struct map {
  T& operator[](Key), at(Key);
  pair<Key, T>* begin(), *find(Key), *lower_bound(Key), *upper_bound(Key);
};
template <class Key, class T> struct unordered_map {
  T& operator[](Key), at(Key);
  pair<Key, T>* begin(), *find(Key);
};
template <class T> struct optional { optional(...); T* operator->(); T& operator*(), value(); };
template <class T> struct unique_ptr { T* operator->(), *get(); T& operator*(); };
template <class T> struct shared_ptr { T* operator->(), *get(); T& operator*(); };
template <class T> unique_ptr<T> make_unique(...);
template <class T> shared_ptr<T> make_shared(...);
// The model takes the choice for either type, and the third alternative keeps it dependent.
template <bool B, class T, class F> struct conditional {
  typedef T type;
  typedef F type;
  typedef typename T::type type;
};
template <bool B, class T, class F> using conditional_t = typename conditional<B, T, F>::type;
}

namespace thrust {
template <class T> struct host_vector : std::vector<T> { host_vector(size_t, T); };
template <class T> struct device_vector : std::vector<T> { device_vector(size_t, T); };
}
