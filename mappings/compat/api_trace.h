// NVTX's events on rocTX, which shows an event's text and has no colours, categories or payloads.
#ifndef HIPIFY_COMPAT_API_TRACE_H
#define HIPIFY_COMPAT_API_TRACE_H

#include <stdint.h>

#include <mutex>
#include <set>
#include <string>

#include "trace_library.h"

#define HIPIFY_TRACE_VERSION 3

namespace hipify {
namespace trace {

enum { color_unknown, color_argb };
enum { message_unknown, message_ascii, message_registered = 3 };
enum { payload_unknown, payload_uint64, payload_int64, payload_double, payload_uint32, payload_int32, payload_float };

using registered_text = const struct text_tag*;

struct event {
  uint16_t version;
  uint16_t size;
  uint32_t category;
  int32_t colorType;
  uint32_t color;
  int32_t payloadType;
  int32_t reserved0;
  union {
    uint64_t ullValue;
    int64_t llValue;
    double dValue;
    uint32_t uiValue;
    int32_t iValue;
    float fValue;
  } payload;
  int32_t messageType;
  union {
    const char* ascii;
    registered_text registered;
  } message;
};

constexpr uint16_t event_size = sizeof(event);

inline const char* text_of(const event* attributes) {
  if (attributes->messageType == message_registered && attributes->message.registered)
    return reinterpret_cast<const char*>(attributes->message.registered);
  return attributes->messageType == message_ascii ? attributes->message.ascii : "";
}

inline void mark(const event* attributes) { roctxMarkA(text_of(attributes)); }

inline int range_push(const event* attributes) { return roctxRangePushA(text_of(attributes)); }

inline roctx_range_id_t range_start(const event* attributes) {
  return roctxRangeStartA(text_of(attributes));
}

// rocTX has one domain, which all share.
using domain = const struct domain_tag*;
inline domain create_domain(const void* name) { return static_cast<domain>(name); }
inline void destroy_domain(domain) {}
inline void mark(domain, const event* attributes) { mark(attributes); }
inline int range_push(domain, const event* attributes) { return range_push(attributes); }
inline int range_pop(domain) { return roctxRangePop(); }
inline roctx_range_id_t range_start(domain, const event* attributes) { return range_start(attributes); }
inline void range_end(domain, roctx_range_id_t range) { roctxRangeStop(range); }

// The caller may free its text, so a copy is kept. It is never destroyed, since a destructor may still trace.
inline registered_text register_text(domain, const char* text) {
  static std::mutex mutex;
  static auto& texts = *new std::set<std::string>;
  const std::lock_guard<std::mutex> lock(mutex);
  return reinterpret_cast<registered_text>(texts.insert(text).first->c_str());
}

}  // namespace trace
}  // namespace hipify

#endif
