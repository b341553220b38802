// Each helper of the release, with the names that a port could write.
// Each helper comes before those that include it, so that it must declare its names itself.

#include <hip/hip_runtime.h>
#include "hipify_compat/api.h"
namespace from_api { using hipify::launch_cooperative_kernel, hipify::malloc_3d_array,
    hipify::memcpy_2d_array_to_array, hipify::memcpy_from_symbol_async,
    hipify::memcpy_to_symbol_async, hipify::signal_external_semaphores_async,
    hipify::wait_external_semaphores_async; }

#include "hipify_compat/api_graph.h"
namespace from_api_graph { using hipify::graph_add_dependencies, hipify::graph_add_node,
    hipify::graph_exec_update, hipify::graph_exec_update_result_info, hipify::graph_get_edges,
    hipify::graph_instantiate, hipify::graph_node_get_dependencies,
    hipify::graph_node_get_dependent_nodes, hipify::graph_remove_dependencies,
    hipify::stream_get_capture_info, hipify::stream_update_capture_dependencies; }

#include "hipify_compat/api_location.h"
namespace from_api_location { using hipify::mem_advise, hipify::mem_location_type_host,
    hipify::mem_prefetch_async; }

#include "hipify_compat/api_trace.h"
namespace from_api_trace { using hipify::trace::color_argb, hipify::trace::color_unknown,
    hipify::trace::event, hipify::trace::event_size, hipify::trace::mark,
    hipify::trace::message_ascii, hipify::trace::message_unknown, hipify::trace::range_push,
    hipify::trace::range_start; }
#ifndef HIPIFY_TRACE_VERSION
#error
#endif

#include "hipify_compat/base.h"

#include "hipify_compat/wave.h"

#include "hipify_compat/warp.h"
namespace from_warp { using hipify::activemask, hipify::all_active, hipify::all_sync,
    hipify::any_active, hipify::any_sync, hipify::ballot_active, hipify::ballot_sync,
    hipify::lane_id, hipify::lanemask_eq, hipify::lanemask_ge, hipify::lanemask_gt,
    hipify::lanemask_le, hipify::lanemask_lt, hipify::match_all_sync, hipify::match_any_sync,
    hipify::reduce_add_sync, hipify::reduce_and_sync, hipify::reduce_max_sync,
    hipify::reduce_min_sync, hipify::reduce_or_sync, hipify::reduce_xor_sync, hipify::shfl_active,
    hipify::shfl_down_active, hipify::shfl_down_sync, hipify::shfl_sync, hipify::shfl_up_active,
    hipify::shfl_up_sync, hipify::shfl_xor_active, hipify::shfl_xor_sync, hipify::syncwarp,
    hipify::uni_sync, hipify::warp_size; }
static_assert(sizeof(hipify::shfl_mode::bfly) > 0);
static_assert(sizeof(hipify::shfl_mode::down) > 0);
static_assert(sizeof(hipify::shfl_mode::idx) > 0);
static_assert(sizeof(hipify::shfl_mode::up) > 0);

#include "hipify_compat/api_warp_size.h"
namespace from_api_warp_size { using hipify::device_get_attribute; }

#include "hipify_compat/arch.h"
#if defined(__HIP_DEVICE_COMPILE__) && !defined(HIPIFY_CUDA_ARCH)
#error
#endif
#ifndef HIPIFY_DEVICE_ARCH
#error
#endif

#include "hipify_compat/intrinsic.h"

#include "hipify_compat/atomic.h"

#include "hipify_compat/rounding_step.h"

#include "hipify_compat/half_base.h"

#include "hipify_compat/atomic_half.h"

#include "hipify_compat/atomic_ordered.h"

#include "hipify_compat/atomic_system.h"
namespace from_atomic_system { using hipify::atomic_dec_system, hipify::atomic_inc_system; }

#include "hipify_compat/bf16.h"
namespace from_bf16 { using hipify::float2bfloat162_rn, hipify::floats2bfloat162_rn; }

#include "hipify_compat/convert.h"
namespace from_convert { using hipify::double2int_rd, hipify::double2int_rn, hipify::double2int_ru,
    hipify::double2int_rz, hipify::double2ll_rd, hipify::double2ll_rn, hipify::double2ll_ru,
    hipify::double2ll_rz, hipify::double2uint_rd, hipify::double2uint_rn, hipify::double2uint_ru,
    hipify::double2uint_rz, hipify::double2ull_rd, hipify::double2ull_rn, hipify::double2ull_ru,
    hipify::double2ull_rz, hipify::float2int_rd, hipify::float2int_rn, hipify::float2int_ru,
    hipify::float2int_rz, hipify::float2ll_rd, hipify::float2ll_rn, hipify::float2ll_ru,
    hipify::float2ll_rz, hipify::float2uint_rd, hipify::float2uint_rn, hipify::float2uint_ru,
    hipify::float2uint_rz, hipify::float2ull_rd, hipify::float2ull_rn, hipify::float2ull_ru,
    hipify::float2ull_rz; }

#include "hipify_compat/half_narrow.h"

#include "hipify_compat/bf16_convert.h"
namespace from_bf16_convert { using hipify::bfloat162char_rz, hipify::bfloat162int_rd,
    hipify::bfloat162int_rn, hipify::bfloat162int_ru, hipify::bfloat162int_rz,
    hipify::bfloat162ll_rd, hipify::bfloat162ll_rn, hipify::bfloat162ll_ru, hipify::bfloat162ll_rz,
    hipify::bfloat162short_rd, hipify::bfloat162short_rn, hipify::bfloat162short_ru,
    hipify::bfloat162short_rz, hipify::bfloat162uchar_rz, hipify::bfloat162uint_rd,
    hipify::bfloat162uint_rn, hipify::bfloat162uint_ru, hipify::bfloat162uint_rz,
    hipify::bfloat162ull_rd, hipify::bfloat162ull_rn, hipify::bfloat162ull_ru,
    hipify::bfloat162ull_rz, hipify::bfloat162ushort_rd, hipify::bfloat162ushort_rn,
    hipify::bfloat162ushort_ru, hipify::bfloat162ushort_rz, hipify::double2bfloat16,
    hipify::float2bfloat16_rd, hipify::float2bfloat16_ru, hipify::float2bfloat16_rz,
    hipify::int2bfloat16_rd, hipify::int2bfloat16_rn, hipify::int2bfloat16_ru,
    hipify::int2bfloat16_rz, hipify::ll2bfloat16_rd, hipify::ll2bfloat16_rn, hipify::ll2bfloat16_ru,
    hipify::ll2bfloat16_rz, hipify::short2bfloat16_rd, hipify::short2bfloat16_rn,
    hipify::short2bfloat16_ru, hipify::short2bfloat16_rz, hipify::uint2bfloat16_rd,
    hipify::uint2bfloat16_rn, hipify::uint2bfloat16_ru, hipify::uint2bfloat16_rz,
    hipify::ull2bfloat16_rd, hipify::ull2bfloat16_rn, hipify::ull2bfloat16_ru,
    hipify::ull2bfloat16_rz, hipify::ushort2bfloat16_rd, hipify::ushort2bfloat16_rn,
    hipify::ushort2bfloat16_ru, hipify::ushort2bfloat16_rz; }

#include "hipify_compat/blas.h"
namespace from_blas { using hipify::compute_type, hipify::hipblasGemmBatchedEx,
    hipify::hipblasGemmEx, hipify::hipblasGemmStridedBatchedEx; }

#include "hipify_compat/control.h"
namespace from_control { using hipify::barrier_sync, hipify::brkpt, hipify::nanosleep,
    hipify::syncthreads_and, hipify::syncthreads_or, hipify::trap; }

#include "hipify_compat/cub_items.h"
namespace from_cub_items { using hipify::WarpExchange, hipify::WarpLoad, hipify::WarpMergeSort,
    hipify::WarpStore; }

#include "hipify_compat/cub_warp.h"
namespace from_cub_warp { using hipify::MatchAny, hipify::ShuffleDown, hipify::ShuffleIndex,
    hipify::ShuffleUp, hipify::WarpId, hipify::WarpMask, hipify::WarpReduce, hipify::WarpScan,
    hipify::cub_all, hipify::cub_any, hipify::cub_ballot, hipify::cub_shfl_down,
    hipify::cub_shfl_idx, hipify::cub_shfl_up; }
#ifndef HIPIFY_LOG_WARP_THREADS
#error
#endif
#ifndef HIPIFY_PTX_LOG_WARP_THREADS
#error
#endif
#ifndef HIPIFY_PTX_WARP_THREADS
#error
#endif
#ifndef HIPIFY_WARP_THREADS
#error
#endif

#include "hipify_compat/device_pointer.h"
namespace from_device_pointer { using hipify::bytes; }

#include "hipify_compat/driver.h"
namespace from_driver { using hipify::ctx_create, hipify::ctx_create_params,
    hipify::occupancy_max_potential_block_size; }

#include "hipify_compat/groups_block.h"

#include "hipify_compat/groups_coalesced.h"

#include "hipify_compat/groups_tile.h"

#include "hipify_compat/groups.h"
namespace from_groups { using hipify::groups::coalesced_threads, hipify::groups::tiled_partition; }

#include "hipify_compat/groups_copy.h"

#include "hipify_compat/groups_reduce.h"

#include "hipify_compat/half_compare.h"
namespace from_half_compare { using hipify::hbequ2, hipify::hbgeu2, hipify::hbgtu2, hipify::hbleu2,
    hipify::hbltu2, hipify::hbne2, hipify::hbneu2, hipify::heq2_mask, hipify::hequ2,
    hipify::hequ2_mask, hipify::hge2_mask, hipify::hgeu2, hipify::hgeu2_mask, hipify::hgt2,
    hipify::hgt2_mask, hipify::hgtu2, hipify::hgtu2_mask, hipify::hisinf, hipify::hisnan2,
    hipify::hle2_mask, hipify::hleu2, hipify::hleu2_mask, hipify::hlt2_mask, hipify::hltu2,
    hipify::hltu2_mask, hipify::hne, hipify::hne2, hipify::hne2_mask, hipify::hneu2,
    hipify::hneu2_mask; }

#include "hipify_compat/half_convert.h"
namespace from_half_convert { using hipify::double2half, hipify::float2half_rd,
    hipify::float2half_ru, hipify::float2half_rz, hipify::half2char_rz, hipify::half2int_rd,
    hipify::half2int_rn, hipify::half2int_ru, hipify::half2int_rz, hipify::half2ll_rd,
    hipify::half2ll_rn, hipify::half2ll_ru, hipify::half2ll_rz, hipify::half2short_rd,
    hipify::half2short_rn, hipify::half2short_ru, hipify::half2short_rz, hipify::half2uchar_rz,
    hipify::half2uint_rd, hipify::half2uint_rn, hipify::half2uint_ru, hipify::half2uint_rz,
    hipify::half2ull_rd, hipify::half2ull_rn, hipify::half2ull_ru, hipify::half2ull_rz,
    hipify::half2ushort_rd, hipify::half2ushort_rn, hipify::half2ushort_ru, hipify::half2ushort_rz,
    hipify::int2half_rd, hipify::int2half_rn, hipify::int2half_ru, hipify::int2half_rz,
    hipify::ll2half_rd, hipify::ll2half_rn, hipify::ll2half_ru, hipify::ll2half_rz,
    hipify::short2half_rd, hipify::short2half_rn, hipify::short2half_ru, hipify::short2half_rz,
    hipify::uint2half_rd, hipify::uint2half_rn, hipify::uint2half_ru, hipify::uint2half_rz,
    hipify::ull2half_rd, hipify::ull2half_rn, hipify::ull2half_ru, hipify::ull2half_rz,
    hipify::ushort2half_rd, hipify::ushort2half_rn, hipify::ushort2half_ru, hipify::ushort2half_rz;
    }

#include "hipify_compat/math_saturate.h"
namespace from_math_saturate { using hipify::saturatef; }

#include "hipify_compat/rounding.h"
namespace from_rounding { using hipify::dadd_rn, hipify::dmul_rn, hipify::dsub_rn, hipify::fadd_rn,
    hipify::fmul_rn, hipify::frsqrt_rn, hipify::fsub_rn; }

#include "hipify_compat/half_math.h"
namespace from_half_math { using hipify::h2tanh, hipify::h2tanh_approx, hipify::hadd2_rn,
    hipify::hadd2_sat, hipify::hadd_rn, hipify::hadd_sat, hipify::hcmadd, hipify::hfma,
    hipify::hfma2, hipify::hfma2_relu, hipify::hfma2_sat, hipify::hfma_relu, hipify::hfma_sat,
    hipify::hmax, hipify::hmax2, hipify::hmax2_nan, hipify::hmax_nan, hipify::hmin, hipify::hmin2,
    hipify::hmin2_nan, hipify::hmin_nan, hipify::hmul2_rn, hipify::hmul2_sat, hipify::hmul_rn,
    hipify::hmul_sat, hipify::hsub2_rn, hipify::hsub2_sat, hipify::hsub_rn, hipify::hsub_sat,
    hipify::htanh, hipify::htanh_approx; }

#include "hipify_compat/index.h"
namespace from_index { using hipify::index; }

#include "hipify_compat/integer.h"
namespace from_integer { using hipify::ffsll, hipify::fns, hipify::popc, hipify::popcll,
    hipify::umul24; }

#include "hipify_compat/math_float.h"

#include "hipify_compat/math_special.h"

#include "hipify_compat/memory_hints.h"
namespace from_memory_hints { using hipify::ldca, hipify::ldcg, hipify::ldcs, hipify::ldcv,
    hipify::ldlu, hipify::stcg, hipify::stcs, hipify::stwb, hipify::stwt; }

#include "hipify_compat/memory_ldg.h"

#include "hipify_compat/memory_spaces.h"
namespace from_memory_spaces { using hipify::cvta_constant_to_generic,
    hipify::cvta_generic_to_constant, hipify::cvta_generic_to_global, hipify::cvta_generic_to_local,
    hipify::cvta_generic_to_shared, hipify::cvta_global_to_generic, hipify::cvta_local_to_generic,
    hipify::cvta_shared_to_generic, hipify::isGlobal, hipify::isLocal, hipify::isShared; }

#include "hipify_compat/minmax.h"
namespace from_minmax { using hipify::llmax, hipify::llmin, hipify::max, hipify::min,
    hipify::ullmax, hipify::ullmin, hipify::umax, hipify::umin; }

#include "hipify_compat/preferred.h"
#ifndef HIPIFY_PREFERRED
#error
#endif

#include "hipify_compat/ptx.h"
namespace from_ptx { using hipify::ptx::as, hipify::ptx::compare, hipify::ptx::is_eq,
    hipify::ptx::is_equ, hipify::ptx::is_ge, hipify::ptx::is_geu, hipify::ptx::is_gt,
    hipify::ptx::is_gtu, hipify::ptx::is_hi, hipify::ptx::is_hs, hipify::ptx::is_le,
    hipify::ptx::is_leu, hipify::ptx::is_lo, hipify::ptx::is_ls, hipify::ptx::is_lt,
    hipify::ptx::is_ltu, hipify::ptx::is_nan, hipify::ptx::is_ne, hipify::ptx::is_neu,
    hipify::ptx::is_num, hipify::ptx::outputs, hipify::ptx::pack, hipify::ptx::pin_input,
    hipify::ptx::pin_output, hipify::ptx::pred_and, hipify::ptx::pred_or, hipify::ptx::pred_xor,
    hipify::ptx::reg, hipify::ptx::run, hipify::ptx::selp, hipify::ptx::unpack; }

#include "hipify_compat/ptx_bits.h"
namespace from_ptx_bits { using hipify::ptx::bfe, hipify::ptx::bfi, hipify::ptx::bfind,
    hipify::ptx::bfind_shiftamt, hipify::ptx::bit_and, hipify::ptx::bit_not, hipify::ptx::bit_or,
    hipify::ptx::bit_xor, hipify::ptx::bmsk, hipify::ptx::brev, hipify::ptx::clz, hipify::ptx::cnot,
    hipify::ptx::count_clamp, hipify::ptx::count_wrap, hipify::ptx::lop3, hipify::ptx::popc,
    hipify::ptx::prmt, hipify::ptx::shf_l, hipify::ptx::shf_r, hipify::ptx::shl, hipify::ptx::shr,
    hipify::ptx::szext; }

#include "hipify_compat/ptx_float.h"
namespace from_ptx_float { using hipify::ptx::bf16_from_float, hipify::ptx::copy_sign,
    hipify::ptx::div_rn, hipify::ptx::f16_from_float, hipify::ptx::float_abs,
    hipify::ptx::float_max, hipify::ptx::float_min, hipify::ptx::float_neg, hipify::ptx::float_sat,
    hipify::ptx::fma_f16x2, hipify::ptx::fma_rn, hipify::ptx::pack, hipify::ptx::reg,
    hipify::ptx::round_rmi, hipify::ptx::round_rni, hipify::ptx::round_rpi, hipify::ptx::round_rzi,
    hipify::ptx::sqrt_rn, hipify::ptx::to_integer; }

#include "hipify_compat/ptx_integer.h"
namespace from_ptx_integer { using hipify::ptx::absolute, hipify::ptx::add, hipify::ptx::add_cc,
    hipify::ptx::dp2a, hipify::ptx::dp4a, hipify::ptx::mul24_hi, hipify::ptx::mul24_lo,
    hipify::ptx::mul_hi, hipify::ptx::mul_lo, hipify::ptx::mul_wide, hipify::ptx::negate,
    hipify::ptx::quotient, hipify::ptx::rem, hipify::ptx::sad, hipify::ptx::saturate,
    hipify::ptx::shr, hipify::ptx::sub, hipify::ptx::sub_cc, hipify::ptx::vabsdiff4_add; }

#include "hipify_compat/ptx_memory.h"
namespace from_ptx_memory { using hipify::ptx::acq_rel, hipify::ptx::acquire, hipify::ptx::atom_add,
    hipify::ptx::atom_and, hipify::ptx::atom_cas, hipify::ptx::atom_dec, hipify::ptx::atom_exch,
    hipify::ptx::atom_inc, hipify::ptx::atom_max, hipify::ptx::atom_min, hipify::ptx::atom_or,
    hipify::ptx::atom_xor, hipify::ptx::from_shared, hipify::ptx::load, hipify::ptx::load_v2,
    hipify::ptx::load_v4, hipify::ptx::prefetch, hipify::ptx::reg, hipify::ptx::relaxed,
    hipify::ptx::release, hipify::ptx::scope_cta, hipify::ptx::scope_gpu, hipify::ptx::scope_sys,
    hipify::ptx::store, hipify::ptx::store_v2, hipify::ptx::store_v4, hipify::ptx::to_shared; }

#include "hipify_compat/ptx_warp.h"
namespace from_ptx_warp { using hipify::ptx::shfl; }

#include "hipify_compat/rounding_directed.h"
namespace from_rounding_directed { using hipify::dadd_rd, hipify::dadd_ru, hipify::dadd_rz,
    hipify::ddiv_rd, hipify::ddiv_ru, hipify::ddiv_rz, hipify::dmul_rd, hipify::dmul_ru,
    hipify::dmul_rz, hipify::drcp_rd, hipify::drcp_ru, hipify::drcp_rz, hipify::dsqrt_rd,
    hipify::dsqrt_ru, hipify::dsqrt_rz, hipify::dsub_rd, hipify::dsub_ru, hipify::dsub_rz,
    hipify::fadd_rd, hipify::fadd_ru, hipify::fadd_rz, hipify::fdiv_rd, hipify::fdiv_ru,
    hipify::fdiv_rz, hipify::fma_rd, hipify::fma_ru, hipify::fma_rz, hipify::fmaf_rd,
    hipify::fmaf_ru, hipify::fmaf_rz, hipify::fmul_rd, hipify::fmul_ru, hipify::fmul_rz,
    hipify::frcp_rd, hipify::frcp_ru, hipify::frcp_rz, hipify::fsqrt_rd, hipify::fsqrt_ru,
    hipify::fsqrt_rz, hipify::fsub_rd, hipify::fsub_ru, hipify::fsub_rz; }

#include "hipify_compat/rounding_mode.h"
namespace from_rounding_mode { using hipify::cudaRoundMinInf, hipify::cudaRoundMode,
    hipify::cudaRoundNearest, hipify::cudaRoundPosInf, hipify::cudaRoundZero, hipify::dadd,
    hipify::dmul, hipify::double2int, hipify::double2ll, hipify::double2uint, hipify::double2ull,
    hipify::dsub, hipify::fdivide, hipify::float2double, hipify::int2double, hipify::ll2double,
    hipify::uint2double, hipify::ull2double; }

#include "hipify_compat/simd_lanes.h"

#include "hipify_compat/simd.h"
namespace from_simd { using hipify::vabs2, hipify::vabs4, hipify::vabsdiffs2, hipify::vabsdiffs4,
    hipify::vabsdiffu2, hipify::vabsdiffu4, hipify::vabsss2, hipify::vabsss4, hipify::vadd2,
    hipify::vadd4, hipify::vaddss2, hipify::vaddss4, hipify::vaddus2, hipify::vaddus4,
    hipify::vavgs2, hipify::vavgs4, hipify::vavgu2, hipify::vavgu4, hipify::vcmpeq2,
    hipify::vcmpeq4, hipify::vcmpges2, hipify::vcmpges4, hipify::vcmpgeu2, hipify::vcmpgeu4,
    hipify::vcmpgts2, hipify::vcmpgts4, hipify::vcmpgtu2, hipify::vcmpgtu4, hipify::vcmples2,
    hipify::vcmples4, hipify::vcmpleu2, hipify::vcmpleu4, hipify::vcmplts2, hipify::vcmplts4,
    hipify::vcmpltu2, hipify::vcmpltu4, hipify::vcmpne2, hipify::vcmpne4, hipify::vhaddu2,
    hipify::vhaddu4, hipify::vmaxs2, hipify::vmaxs4, hipify::vmaxu2, hipify::vmaxu4, hipify::vmins2,
    hipify::vmins4, hipify::vminu2, hipify::vminu4, hipify::vneg2, hipify::vneg4, hipify::vnegss2,
    hipify::vnegss4, hipify::vsads2, hipify::vsads4, hipify::vsadu2, hipify::vsadu4,
    hipify::vseteq2, hipify::vseteq4, hipify::vsetges2, hipify::vsetges4, hipify::vsetgeu2,
    hipify::vsetgeu4, hipify::vsetgts2, hipify::vsetgts4, hipify::vsetgtu2, hipify::vsetgtu4,
    hipify::vsetles2, hipify::vsetles4, hipify::vsetleu2, hipify::vsetleu4, hipify::vsetlts2,
    hipify::vsetlts4, hipify::vsetltu2, hipify::vsetltu4, hipify::vsetne2, hipify::vsetne4,
    hipify::vsub2, hipify::vsub4, hipify::vsubss2, hipify::vsubss4, hipify::vsubus2,
    hipify::vsubus4; }

#include "hipify_compat/simd_dot.h"
namespace from_simd_dot { using hipify::dp2a_hi, hipify::dp2a_lo, hipify::dp4a; }

#include "hipify_compat/simd_extrema.h"
namespace from_simd_extrema { using hipify::viaddmax_s16x2, hipify::viaddmax_s16x2_relu,
    hipify::viaddmax_s32, hipify::viaddmax_s32_relu, hipify::viaddmax_u16x2, hipify::viaddmax_u32,
    hipify::viaddmin_s16x2, hipify::viaddmin_s16x2_relu, hipify::viaddmin_s32,
    hipify::viaddmin_s32_relu, hipify::viaddmin_u16x2, hipify::viaddmin_u32, hipify::vibmax_s16x2,
    hipify::vibmax_s32, hipify::vibmax_u16x2, hipify::vibmax_u32, hipify::vibmin_s16x2,
    hipify::vibmin_s32, hipify::vibmin_u16x2, hipify::vibmin_u32, hipify::vimax3_s16x2,
    hipify::vimax3_s16x2_relu, hipify::vimax3_s32, hipify::vimax3_s32_relu, hipify::vimax3_u16x2,
    hipify::vimax3_u32, hipify::vimax_s16x2_relu, hipify::vimax_s32_relu, hipify::vimin3_s16x2,
    hipify::vimin3_s16x2_relu, hipify::vimin3_s32, hipify::vimin3_s32_relu, hipify::vimin3_u16x2,
    hipify::vimin3_u32, hipify::vimin_s16x2_relu, hipify::vimin_s32_relu; }

#include "hipify_compat/surface.h"
namespace from_surface { using hipify::surf1DLayeredread, hipify::surf1DLayeredwrite,
    hipify::surf1Dread, hipify::surf1Dwrite, hipify::surf2DLayeredread, hipify::surf2DLayeredwrite,
    hipify::surf2Dread, hipify::surf2Dwrite, hipify::surf3Dread, hipify::surf3Dwrite,
    hipify::surfCubemapread, hipify::surfCubemapwrite; }

#include "hipify_compat/version.h"
#ifndef HIPIFY_CUDA_VERSION
#error
#endif
#ifndef HIPIFY_NVCC_BUILD
#error
#endif
#ifndef HIPIFY_NVCC_MAJOR
#error
#endif
#ifndef HIPIFY_NVCC_MINOR
#error
#endif
