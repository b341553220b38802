// A CPU model of one block on an AMD GPU. Each thread is a coroutine. The lanes of a wave that
// reach the same cross-lane instruction execute it together, while waves take turns at random.
#pragma once

#include <cstdio>
#include <functional>

namespace model {

struct shape {
  shape(unsigned x = 1, unsigned y = 1, unsigned z = 1) : x(x), y(y), z(z) {}
  unsigned x, y, z;
};

struct launch {
  unsigned wave_width;
  shape block, grid = {}, block_index = {0, 0, 0};
  unsigned threads() const { return block.x * block.y * block.z; }
};

// Runs `kernel` in every thread of the block, and exits if the threads do not finish.
void run(const launch& given, const std::function<void()>& kernel);

const launch& current();
unsigned thread();
shape thread_index();

unsigned long long ballot(bool vote);
int permute(int byte_address, int word);
void block_barrier();

void check(bool passed, const char* claim, int line);

// Prints the number of checks, and gives the exit status.
int summary(const char* name);

}  // namespace model

#define CHECK(...) model::check((__VA_ARGS__), #__VA_ARGS__, __LINE__)
