/* NVML's common queries, answered by ROCm's SMI library. They keep NVML's names, units and status
   numbers. Link with -lrocm_smi64. */
#ifndef HIPIFY_COMPAT_SMI_H
#define HIPIFY_COMPAT_SMI_H

#ifdef __HIP_PLATFORM_NVIDIA__
#include <nvml.h>
#else
#include <rocm_smi/rocm_smi.h>
#include <stddef.h>

#define NVML_DEVICE_NAME_BUFFER_SIZE 64
#define NVML_DEVICE_NAME_V2_BUFFER_SIZE 96
#define NVML_SYSTEM_DRIVER_VERSION_BUFFER_SIZE 80

typedef enum {
  NVML_SUCCESS,
  NVML_ERROR_UNINITIALIZED,
  NVML_ERROR_INVALID_ARGUMENT,
  NVML_ERROR_NOT_SUPPORTED,
  NVML_ERROR_NO_PERMISSION,
  NVML_ERROR_NOT_FOUND = 6,
  NVML_ERROR_INSUFFICIENT_SIZE,
  NVML_ERROR_UNKNOWN = 999
} nvmlReturn_t;
typedef enum { NVML_TEMPERATURE_GPU } nvmlTemperatureSensors_t;
typedef enum { NVML_CLOCK_GRAPHICS, NVML_CLOCK_SM, NVML_CLOCK_MEM } nvmlClockType_t;
typedef struct { unsigned long long total, free, used; } nvmlMemory_t;
typedef struct { unsigned gpu, memory; } nvmlUtilization_t;
/* A GPU's number, plus one. */
typedef struct hipify_smi_device* nvmlDevice_t;

static __inline__ uint32_t hipify_smi_index(nvmlDevice_t gpu) { return (uint32_t)((size_t)gpu - 1); }

static __inline__ nvmlReturn_t hipify_smi_status(rsmi_status_t status) {
  switch (status) {
    case RSMI_STATUS_SUCCESS: return NVML_SUCCESS;
    case RSMI_STATUS_INIT_ERROR: return NVML_ERROR_UNINITIALIZED;
    case RSMI_STATUS_INVALID_ARGS: return NVML_ERROR_INVALID_ARGUMENT;
    case RSMI_STATUS_NOT_SUPPORTED: return NVML_ERROR_NOT_SUPPORTED;
    case RSMI_STATUS_PERMISSION: return NVML_ERROR_NO_PERMISSION;
    case RSMI_STATUS_NOT_FOUND: return NVML_ERROR_NOT_FOUND;
    case RSMI_STATUS_INSUFFICIENT_SIZE: return NVML_ERROR_INSUFFICIENT_SIZE;
    default: return NVML_ERROR_UNKNOWN;
  }
}

static __inline__ const char* nvmlErrorString(nvmlReturn_t status) {
  switch (status) {
    case NVML_SUCCESS: return "success";
    case NVML_ERROR_UNINITIALIZED: return "the SMI library is not initialised";
    case NVML_ERROR_INVALID_ARGUMENT: return "an argument is not valid";
    case NVML_ERROR_NOT_SUPPORTED: return "this GPU cannot be asked that";
    case NVML_ERROR_NO_PERMISSION: return "permission is lacking";
    case NVML_ERROR_NOT_FOUND: return "it was not found";
    case NVML_ERROR_INSUFFICIENT_SIZE: return "a buffer is too small";
    default: return "the SMI library failed";
  }
}

static __inline__ nvmlReturn_t nvmlInit(void) { return hipify_smi_status(rsmi_init(0)); }
static __inline__ nvmlReturn_t nvmlShutdown(void) { return hipify_smi_status(rsmi_shut_down()); }
static __inline__ nvmlReturn_t nvmlDeviceGetCount(unsigned* count) { return hipify_smi_status(rsmi_num_monitor_devices(count)); }

static __inline__ nvmlReturn_t nvmlDeviceGetHandleByIndex(unsigned index, nvmlDevice_t* gpu) {
  unsigned count = 0;
  const nvmlReturn_t status = nvmlDeviceGetCount(&count);
  if (status != NVML_SUCCESS) return status;
  if (index >= count) return NVML_ERROR_INVALID_ARGUMENT;
  return *gpu = (nvmlDevice_t)((size_t)index + 1), status;
}

#define nvmlInit_v2 nvmlInit
#define nvmlDeviceGetCount_v2 nvmlDeviceGetCount
#define nvmlDeviceGetHandleByIndex_v2 nvmlDeviceGetHandleByIndex

static __inline__ nvmlReturn_t nvmlDeviceGetIndex(nvmlDevice_t gpu, unsigned* index) {
  return gpu ? (*index = hipify_smi_index(gpu), NVML_SUCCESS) : NVML_ERROR_INVALID_ARGUMENT;
}

static __inline__ nvmlReturn_t nvmlDeviceGetName(nvmlDevice_t gpu, char* name, unsigned room) {
  return hipify_smi_status(rsmi_dev_name_get(hipify_smi_index(gpu), name, room));
}

static __inline__ nvmlReturn_t nvmlSystemGetDriverVersion(char* version, unsigned room) {
  return hipify_smi_status(rsmi_version_str_get(RSMI_SW_COMP_DRIVER, version, room));
}

static __inline__ nvmlReturn_t nvmlDeviceGetMemoryInfo(nvmlDevice_t gpu, nvmlMemory_t* memory) {
  uint64_t total = 0, used = 0;
  rsmi_status_t status = rsmi_dev_memory_total_get(hipify_smi_index(gpu), RSMI_MEM_TYPE_VRAM, &total);
  if (status == RSMI_STATUS_SUCCESS) status = rsmi_dev_memory_usage_get(hipify_smi_index(gpu), RSMI_MEM_TYPE_VRAM, &used);
  memory->total = total, memory->used = used, memory->free = total - used;
  return hipify_smi_status(status);
}

static __inline__ nvmlReturn_t nvmlDeviceGetUtilizationRates(nvmlDevice_t gpu, nvmlUtilization_t* percent) {
  rsmi_status_t status = rsmi_dev_busy_percent_get(hipify_smi_index(gpu), &percent->gpu);
  if (status == RSMI_STATUS_SUCCESS) status = rsmi_dev_memory_busy_percent_get(hipify_smi_index(gpu), &percent->memory);
  return hipify_smi_status(status);
}

/* The MI300 series has no sensor at the edge of the die. */
static __inline__ nvmlReturn_t nvmlDeviceGetTemperature(nvmlDevice_t gpu, nvmlTemperatureSensors_t sensor, unsigned* degrees) {
  int64_t thousandths = 0;
  rsmi_status_t status = rsmi_dev_temp_metric_get(hipify_smi_index(gpu), RSMI_TEMP_TYPE_EDGE, RSMI_TEMP_CURRENT, &thousandths);
  if (status == RSMI_STATUS_NOT_SUPPORTED)
    status = rsmi_dev_temp_metric_get(hipify_smi_index(gpu), RSMI_TEMP_TYPE_JUNCTION, RSMI_TEMP_CURRENT, &thousandths);
  return (void)sensor, *degrees = (unsigned)(thousandths / 1000), hipify_smi_status(status);
}

static __inline__ nvmlReturn_t nvmlDeviceGetPowerUsage(nvmlDevice_t gpu, unsigned* milliwatts) {
  uint64_t microwatts = 0;
  RSMI_POWER_TYPE kind;
  const rsmi_status_t status = rsmi_dev_power_get(hipify_smi_index(gpu), &microwatts, &kind);
  return *milliwatts = (unsigned)(microwatts / 1000), hipify_smi_status(status);
}

static __inline__ nvmlReturn_t nvmlDeviceGetPowerManagementLimit(nvmlDevice_t gpu, unsigned* milliwatts) {
  uint64_t microwatts = 0;
  const rsmi_status_t status = rsmi_dev_power_cap_get(hipify_smi_index(gpu), 0, &microwatts);
  return *milliwatts = (unsigned)(microwatts / 1000), hipify_smi_status(status);
}

static __inline__ nvmlReturn_t nvmlDeviceGetFanSpeed(nvmlDevice_t gpu, unsigned* percent) {
  int64_t speed = 0;
  uint64_t most = 0;
  rsmi_status_t status = rsmi_dev_fan_speed_get(hipify_smi_index(gpu), 0, &speed);
  if (status == RSMI_STATUS_SUCCESS) status = rsmi_dev_fan_speed_max_get(hipify_smi_index(gpu), 0, &most);
  return *percent = most ? (unsigned)((uint64_t)speed * 100 / most) : 0, hipify_smi_status(status);
}

static __inline__ nvmlReturn_t hipify_smi_clock(nvmlDevice_t gpu, nvmlClockType_t clock, int is_highest, unsigned* megahertz) {
  rsmi_frequencies_t steps;
  const rsmi_clk_type_t asked = clock == NVML_CLOCK_MEM ? RSMI_CLK_TYPE_MEM : RSMI_CLK_TYPE_SYS;
  const rsmi_status_t status = rsmi_dev_gpu_clk_freq_get(hipify_smi_index(gpu), asked, &steps);
  if (status != RSMI_STATUS_SUCCESS) return hipify_smi_status(status);
  if (steps.current >= steps.num_supported) return NVML_ERROR_UNKNOWN;
  return *megahertz = (unsigned)(steps.frequency[is_highest ? steps.num_supported - 1 : steps.current] / 1000000), NVML_SUCCESS;
}

static __inline__ nvmlReturn_t nvmlDeviceGetClockInfo(nvmlDevice_t gpu, nvmlClockType_t clock, unsigned* megahertz) {
  return hipify_smi_clock(gpu, clock, 0, megahertz);
}

static __inline__ nvmlReturn_t nvmlDeviceGetMaxClockInfo(nvmlDevice_t gpu, nvmlClockType_t clock, unsigned* megahertz) {
  return hipify_smi_clock(gpu, clock, 1, megahertz);
}
#endif

#endif
