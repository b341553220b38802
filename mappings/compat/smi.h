/* NVML's common queries, answered by ROCm's SMI library. They keep NVML's names, units and status
   numbers. Link with -lrocm_smi64. */
#ifndef HIPIFY_COMPAT_SMI_H
#define HIPIFY_COMPAT_SMI_H

#ifdef __HIP_PLATFORM_NVIDIA__
#include <nvml.h>
#else
#include <rocm_smi/rocm_smi.h>
#include <stddef.h>
#include <stdio.h>
#include <sys/time.h>

#define NVML_DEVICE_INFOROM_VERSION_BUFFER_SIZE 16
#define NVML_DEVICE_NAME_BUFFER_SIZE 64
#define NVML_DEVICE_NAME_V2_BUFFER_SIZE 96
#define NVML_DEVICE_PART_NUMBER_BUFFER_SIZE 80
#define NVML_DEVICE_PCI_BUS_ID_BUFFER_SIZE 32
#define NVML_DEVICE_PCI_BUS_ID_BUFFER_V2_SIZE 16
#define NVML_DEVICE_SERIAL_BUFFER_SIZE 30
#define NVML_DEVICE_UUID_BUFFER_SIZE 80
#define NVML_DEVICE_UUID_V2_BUFFER_SIZE 96
#define NVML_DEVICE_VBIOS_VERSION_BUFFER_SIZE 32
#define NVML_INIT_FLAG_NO_ATTACH 2
#define NVML_INIT_FLAG_NO_GPUS 1
#define NVML_SYSTEM_DRIVER_VERSION_BUFFER_SIZE 80
#define NVML_SYSTEM_NVML_VERSION_BUFFER_SIZE 80
#define nvmlClocksEventReasonNone 0x0ull
#define nvmlClocksEventReasonGpuIdle 0x1ull
#define nvmlClocksEventReasonApplicationsClocksSetting 0x2ull
#define nvmlClocksEventReasonSwPowerCap 0x4ull
#define nvmlClocksEventReasonSyncBoost 0x10ull
#define nvmlClocksEventReasonSwThermalSlowdown 0x20ull
#define nvmlClocksEventReasonDisplayClockSetting 0x100ull
#define nvmlClocksEventReasonAll 0x1ffull
#define nvmlClocksThrottleReasonNone 0x0ull
#define nvmlClocksThrottleReasonGpuIdle 0x1ull
#define nvmlClocksThrottleReasonApplicationsClocksSetting 0x2ull
#define nvmlClocksThrottleReasonSwPowerCap 0x4ull
#define nvmlClocksThrottleReasonHwSlowdown 0x8ull
#define nvmlClocksThrottleReasonSyncBoost 0x10ull
#define nvmlClocksThrottleReasonSwThermalSlowdown 0x20ull
#define nvmlClocksThrottleReasonHwThermalSlowdown 0x40ull
#define nvmlClocksThrottleReasonHwPowerBrakeSlowdown 0x80ull
#define nvmlClocksThrottleReasonDisplayClockSetting 0x100ull
#define nvmlClocksThrottleReasonAll 0x1ffull

typedef enum nvmlReturn_enum {
  NVML_SUCCESS,
  NVML_ERROR_UNINITIALIZED,
  NVML_ERROR_INVALID_ARGUMENT,
  NVML_ERROR_NOT_SUPPORTED,
  NVML_ERROR_NO_PERMISSION,
  NVML_ERROR_ALREADY_INITIALIZED,
  NVML_ERROR_NOT_FOUND,
  NVML_ERROR_INSUFFICIENT_SIZE,
  NVML_ERROR_INSUFFICIENT_POWER,
  NVML_ERROR_DRIVER_NOT_LOADED,
  NVML_ERROR_TIMEOUT,
  NVML_ERROR_IRQ_ISSUE,
  NVML_ERROR_LIBRARY_NOT_FOUND,
  NVML_ERROR_FUNCTION_NOT_FOUND,
  NVML_ERROR_CORRUPTED_INFOROM,
  NVML_ERROR_GPU_IS_LOST,
  NVML_ERROR_RESET_REQUIRED,
  NVML_ERROR_OPERATING_SYSTEM,
  NVML_ERROR_LIB_RM_VERSION_MISMATCH,
  NVML_ERROR_IN_USE,
  NVML_ERROR_MEMORY,
  NVML_ERROR_NO_DATA,
  NVML_ERROR_VGPU_ECC_NOT_SUPPORTED,
  NVML_ERROR_INSUFFICIENT_RESOURCES,
  NVML_ERROR_FREQ_NOT_SUPPORTED,
  NVML_ERROR_ARGUMENT_VERSION_MISMATCH,
  NVML_ERROR_DEPRECATED,
  NVML_ERROR_NOT_READY,
  NVML_ERROR_GPU_NOT_FOUND,
  NVML_ERROR_INVALID_STATE,
  NVML_ERROR_UNKNOWN = 999
} nvmlReturn_t;
typedef enum { NVML_TEMPERATURE_GPU } nvmlTemperatureSensors_t;
typedef enum { NVML_TEMPERATURE_THRESHOLD_SHUTDOWN, NVML_TEMPERATURE_THRESHOLD_SLOWDOWN } nvmlTemperatureThresholds_t;
typedef enum { NVML_GPU_UTILIZATION_SAMPLES = 1, NVML_MEMORY_UTILIZATION_SAMPLES } nvmlSamplingType_t;
typedef enum { NVML_VALUE_TYPE_DOUBLE, NVML_VALUE_TYPE_UNSIGNED_INT } nvmlValueType_t;
typedef union { double dVal; unsigned uiVal; unsigned long ulVal; unsigned long long ullVal; long long sllVal; } nvmlValue_t;
typedef struct { unsigned long long timeStamp; nvmlValue_t sampleValue; } nvmlSample_t;
typedef enum { NVML_CLOCK_GRAPHICS, NVML_CLOCK_SM, NVML_CLOCK_MEM } nvmlClockType_t;
typedef struct nvmlMemory_st { unsigned long long total, free, used; } nvmlMemory_t;
typedef struct nvmlUtilization_st { unsigned gpu, memory; } nvmlUtilization_t;
typedef struct nvmlPciInfo_st {
  char busIdLegacy[NVML_DEVICE_PCI_BUS_ID_BUFFER_V2_SIZE];
  unsigned domain, bus, device, pciDeviceId, pciSubSystemId;
  char busId[NVML_DEVICE_PCI_BUS_ID_BUFFER_SIZE];
} nvmlPciInfo_t;
/* A GPU's number, plus one. */
typedef struct nvmlDevice_st* nvmlDevice_t;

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
static __inline__ nvmlReturn_t nvmlInitWithFlags(unsigned flags) { return (void)flags, nvmlInit(); }
static __inline__ nvmlReturn_t nvmlShutdown(void) { return hipify_smi_status(rsmi_shut_down()); }
static __inline__ nvmlReturn_t nvmlDeviceGetCount(unsigned* count) { return hipify_smi_status(rsmi_num_monitor_devices(count)); }

static __inline__ nvmlReturn_t nvmlDeviceGetHandleByIndex(unsigned index, nvmlDevice_t* gpu) {
  unsigned count = 0;
  const nvmlReturn_t status = nvmlDeviceGetCount(&count);
  if (status != NVML_SUCCESS) return status;
  if (index >= count) return NVML_ERROR_INVALID_ARGUMENT;
  return *gpu = (nvmlDevice_t)((size_t)index + 1), status;
}

/* The bits between the domain and the bus number a partition of the GPU. */
static __inline__ rsmi_status_t hipify_smi_place(uint32_t index, nvmlPciInfo_t* pci) {
  uint64_t place = 0;
  const rsmi_status_t status = rsmi_dev_pci_id_get(index, &place);
  pci->domain = (unsigned)(place >> 32), pci->bus = (unsigned)(place >> 8) & 255, pci->device = (unsigned)(place >> 3) & 31;
  return status;
}

static __inline__ nvmlReturn_t nvmlDeviceGetPciInfo(nvmlDevice_t gpu, nvmlPciInfo_t* pci) {
  const uint32_t index = hipify_smi_index(gpu);
  uint16_t chip = 0, vendor = 0, board = 0, board_vendor = 0;
  rsmi_status_t status = hipify_smi_place(index, pci);
  if (status == RSMI_STATUS_SUCCESS) status = rsmi_dev_id_get(index, &chip);
  if (status == RSMI_STATUS_SUCCESS) status = rsmi_dev_vendor_id_get(index, &vendor);
  if (status == RSMI_STATUS_SUCCESS) status = rsmi_dev_subsystem_id_get(index, &board);
  if (status == RSMI_STATUS_SUCCESS) status = rsmi_dev_subsystem_vendor_id_get(index, &board_vendor);
  pci->pciDeviceId = (unsigned)chip << 16 | vendor, pci->pciSubSystemId = (unsigned)board << 16 | board_vendor;
  snprintf(pci->busIdLegacy, sizeof pci->busIdLegacy, "%04X:%02X:%02X.0", pci->domain & 0xffff, pci->bus & 255, pci->device & 31);
  snprintf(pci->busId, sizeof pci->busId, "%08X:%02X:%02X.0", pci->domain, pci->bus, pci->device);
  return hipify_smi_status(status);
}

/* The address may leave out its domain. */
static __inline__ nvmlReturn_t nvmlDeviceGetHandleByPciBusId(const char* address, nvmlDevice_t* gpu) {
  unsigned domain = 0, bus = 0, device = 0, count = 0, index;
  nvmlReturn_t status;
  const int parts = address ? sscanf(address, "%x:%x:%x", &domain, &bus, &device) : 0;
  if (parts < 2) return NVML_ERROR_INVALID_ARGUMENT;
  if (parts == 2) device = bus, bus = domain, domain = 0;
  status = nvmlDeviceGetCount(&count);
  for (index = 0; status == NVML_SUCCESS && index < count; ++index) {
    nvmlPciInfo_t pci;
    status = hipify_smi_status(hipify_smi_place(index, &pci));
    if (status == NVML_SUCCESS && pci.domain == domain && pci.bus == bus && pci.device == device)
      return nvmlDeviceGetHandleByIndex(index, gpu);
  }
  return status == NVML_SUCCESS ? NVML_ERROR_NOT_FOUND : status;
}

#define nvmlInit_v2 nvmlInit
#define nvmlDeviceGetCount_v2 nvmlDeviceGetCount
#define nvmlDeviceGetHandleByIndex_v2 nvmlDeviceGetHandleByIndex
#define nvmlDeviceGetHandleByPciBusId_v2 nvmlDeviceGetHandleByPciBusId
#define nvmlDeviceGetPciInfo_v3 nvmlDeviceGetPciInfo

static __inline__ nvmlReturn_t nvmlDeviceGetIndex(nvmlDevice_t gpu, unsigned* index) {
  return gpu ? (*index = hipify_smi_index(gpu), NVML_SUCCESS) : NVML_ERROR_INVALID_ARGUMENT;
}

static __inline__ nvmlReturn_t nvmlDeviceGetName(nvmlDevice_t gpu, char* name, unsigned room) {
  return hipify_smi_status(rsmi_dev_name_get(hipify_smi_index(gpu), name, room));
}

/* This is the form that ROCR_VISIBLE_DEVICES takes, which is shorter than NVIDIA's. */
static __inline__ nvmlReturn_t nvmlDeviceGetUUID(nvmlDevice_t gpu, char* text, unsigned room) {
  uint64_t number = 0;
  const rsmi_status_t status = rsmi_dev_unique_id_get(hipify_smi_index(gpu), &number);
  if (status != RSMI_STATUS_SUCCESS) return hipify_smi_status(status);
  return (unsigned)snprintf(text, room, "GPU-%016llx", (unsigned long long)number) < room ? NVML_SUCCESS : NVML_ERROR_INSUFFICIENT_SIZE;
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
static __inline__ nvmlReturn_t hipify_smi_temperature(nvmlDevice_t gpu, rsmi_temperature_metric_t metric, unsigned* degrees) {
  int64_t thousandths = 0;
  rsmi_status_t status = rsmi_dev_temp_metric_get(hipify_smi_index(gpu), RSMI_TEMP_TYPE_EDGE, metric, &thousandths);
  if (status == RSMI_STATUS_NOT_SUPPORTED)
    status = rsmi_dev_temp_metric_get(hipify_smi_index(gpu), RSMI_TEMP_TYPE_JUNCTION, metric, &thousandths);
  return *degrees = (unsigned)(thousandths / 1000), hipify_smi_status(status);
}

static __inline__ nvmlReturn_t nvmlDeviceGetTemperature(nvmlDevice_t gpu, nvmlTemperatureSensors_t sensor, unsigned* degrees) {
  return (void)sensor, hipify_smi_temperature(gpu, RSMI_TEMP_CURRENT, degrees);
}

static __inline__ nvmlReturn_t nvmlDeviceGetTemperatureThreshold(nvmlDevice_t gpu, nvmlTemperatureThresholds_t kind, unsigned* degrees) {
  return hipify_smi_temperature(gpu, kind == NVML_TEMPERATURE_THRESHOLD_SHUTDOWN ? RSMI_TEMP_EMERGENCY : RSMI_TEMP_CRITICAL, degrees);
}

/* The driver has 32 bits for limits of power and current, then 16 for heat. A GPU without them sets all. */
static __inline__ nvmlReturn_t nvmlDeviceGetCurrentClocksEventReasons(nvmlDevice_t gpu, unsigned long long* reasons) {
  rsmi_gpu_metrics_t metrics;
  const rsmi_status_t status = rsmi_dev_gpu_metrics_info_get(hipify_smi_index(gpu), &metrics);
  if (status != RSMI_STATUS_SUCCESS) return hipify_smi_status(status);
  if (!~metrics.indep_throttle_status) return NVML_ERROR_NOT_SUPPORTED;
  *reasons = (metrics.indep_throttle_status & 0xffffffffu ? nvmlClocksEventReasonSwPowerCap : 0) |
             (metrics.indep_throttle_status >> 32 & 0xffff ? nvmlClocksEventReasonSwThermalSlowdown : 0) |
             (metrics.indep_throttle_status >> 48 ? nvmlClocksThrottleReasonHwSlowdown : 0);
  return NVML_SUCCESS;
}
#define nvmlDeviceGetCurrentClocksThrottleReasons nvmlDeviceGetCurrentClocksEventReasons

/* ROCm keeps no history, so there is one sample, which is taken now. */
static __inline__ nvmlReturn_t nvmlDeviceGetSamples(nvmlDevice_t gpu, nvmlSamplingType_t kind, unsigned long long since,
                                                    nvmlValueType_t* type, unsigned* count, nvmlSample_t* samples) {
  struct timeval now;
  (void)since, *type = NVML_VALUE_TYPE_UNSIGNED_INT;
  if (!samples) return *count = 1, NVML_SUCCESS;
  if (!*count) return NVML_ERROR_INVALID_ARGUMENT;
  gettimeofday(&now, NULL);
  *count = 1, samples->timeStamp = (unsigned long long)now.tv_sec * 1000000 + (unsigned long long)now.tv_usec;
  return hipify_smi_status(kind == NVML_GPU_UTILIZATION_SAMPLES
                               ? rsmi_dev_busy_percent_get(hipify_smi_index(gpu), &samples->sampleValue.uiVal)
                               : rsmi_dev_memory_busy_percent_get(hipify_smi_index(gpu), &samples->sampleValue.uiVal));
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

static __inline__ nvmlReturn_t nvmlDeviceGetEnforcedPowerLimit(nvmlDevice_t gpu, unsigned* milliwatts) {
  return nvmlDeviceGetPowerManagementLimit(gpu, milliwatts);
}

static __inline__ nvmlReturn_t nvmlDeviceGetTotalEnergyConsumption(nvmlDevice_t gpu, unsigned long long* millijoules) {
  uint64_t steps = 0, when = 0;
  float microjoules_a_step = 0;
  const rsmi_status_t status = rsmi_dev_energy_count_get(hipify_smi_index(gpu), &steps, &microjoules_a_step, &when);
  return *millijoules = (unsigned long long)((double)steps * microjoules_a_step / 1000), hipify_smi_status(status);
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
