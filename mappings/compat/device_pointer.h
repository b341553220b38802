// CUdeviceptr is an integer, and hipDeviceptr_t a void pointer. This keeps `pointer += bytes`.
#ifndef HIPIFY_COMPAT_DEVICE_POINTER_H
#define HIPIFY_COMPAT_DEVICE_POINTER_H

#include <stddef.h>

namespace hipify {

template <class Address>
struct byte_steps {
  Address& address;
  Address& operator+=(size_t count) { return address = (Address)((size_t)address + count); }
  Address& operator-=(size_t count) { return address = (Address)((size_t)address - count); }
};

template <class Address>
byte_steps<Address> bytes(Address& address) {
  return byte_steps<Address>{address};
}

}  // namespace hipify

#endif
