// A CPU model of one block on an AMD GPU with 32-lane waves. Each thread is a coroutine. The lanes of
// a wave that reach the same cross-lane instruction execute it together, while waves take turns
// at random.
#pragma once

#include <cstdio>
#include <functional>

namespace test {

struct shape {
  shape(unsigned x = 1, unsigned y = 1, unsigned z = 1) : x(x), y(y), z(z) {}
  unsigned x, y, z;
};

constexpr unsigned wave_width = 32;

struct launch {
  shape block, grid, block_index;
};

// Runs `kernel` in every thread of the block, and exits if the threads do not finish.
void run(shape block, const std::function<void()>& kernel, shape grid = {}, shape block_index = {0, 0, 0});

const launch& current();
unsigned thread();
unsigned thread_count();
shape thread_index();

unsigned long long ballot(bool vote);
int permute(int byte_address, int word);
void block_barrier();

void check(bool passed, const char* claim, int line);

// Prints the number of checks, and gives the exit status.
int summary(const char* name);

}  // namespace test

#define CHECK(...) test::check((__VA_ARGS__), #__VA_ARGS__, __LINE__)
