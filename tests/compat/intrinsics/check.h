// Counts and prints the checks that fail; `main` returns `failures != 0`.
#pragma once
#include <cstdio>

static int failures = 0;

#define CHECK(...)                                                                        \
  do {                                                                                    \
    if (!(__VA_ARGS__) && ++failures <= 20)                                               \
      std::printf("%s:%d: failed: %s\n", __FILE__, __LINE__, #__VA_ARGS__);               \
  } while (false)
