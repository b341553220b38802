// NVTX's events on rocTX, which shows an event's text and has no colours, categories or payloads.
#ifndef HIPIFY_COMPAT_API_TRACE_H
#define HIPIFY_COMPAT_API_TRACE_H

#include <roctracer/roctx.h>
#include <stdint.h>

#define HIPIFY_TRACE_VERSION 3

namespace hipify {
namespace trace {

enum { color_unknown, color_argb };
enum { message_unknown, message_ascii };

struct event {
  uint16_t version;
  uint16_t size;
  uint32_t category;
  int32_t colorType;
  uint32_t color;
  int32_t messageType;
  struct {
    const char* ascii;
  } message;
};

constexpr uint16_t event_size = sizeof(event);

inline const char* text_of(const event* attributes) {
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

}  // namespace trace
}  // namespace hipify

#endif
