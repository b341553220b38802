// Build the tests with -O0 -fno-omit-frame-pointer: a lane's place is its chain of return
// addresses, and the lanes that are furthest behind go first. Branches thus join as they do on a
// GPU, provided that no cross-lane instruction is conditional within one turn of a loop.
#include "model.h"

#include <ucontext.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <random>
#include <vector>

namespace test {
namespace {

enum class waiting { for_wave, for_block, exited };

struct lane {
  ucontext_t context;
  void* outermost_frame;
  std::vector<std::uintptr_t> place;
  waiting state;
  int word, byte_address, permuted;
  unsigned long long voted;
};

constexpr unsigned max_threads = 1024, stack_bytes = 64 * 1024, max_steps = 1000000;
constexpr int from_idle_lane = 0x7badbad7;

lane lanes[max_threads];
alignas(16) char stacks[max_threads][stack_bytes];
ucontext_t scheduler;
launch running_launch;
const std::function<void()>* running_kernel;
unsigned running_thread;
unsigned long checks, failures;

void start_lane() {
  lanes[running_thread].outermost_frame = __builtin_frame_address(0);
  (*running_kernel)();
  lanes[running_thread].state = waiting::exited;
}

lane& suspend(waiting state, int word, int byte_address) {
  lane& self = lanes[running_thread];
  self.state = state;
  self.word = word;
  self.byte_address = byte_address;
  self.place.clear();
  for (void* frame = __builtin_frame_address(0); frame != self.outermost_frame;
       frame = *static_cast<void**>(frame))
    self.place.push_back(static_cast<std::uintptr_t*>(frame)[1]);
  std::reverse(self.place.begin(), self.place.end());
  swapcontext(&self.context, &scheduler);
  return self;
}

void resume(unsigned index) {
  running_thread = index;
  swapcontext(&scheduler, &lanes[index].context);
}

// Executes one instruction of the wave that starts at thread `first`, if it has one.
bool step_wave(unsigned first) {
  const unsigned count = std::min(wave_width, thread_count() - first);
  lane* const wave = lanes + first;
  const lane* last_in_line = nullptr;
  for (unsigned i = 0; i < count; ++i)
    if (wave[i].state == waiting::for_wave && (!last_in_line || wave[i].place < last_in_line->place))
      last_in_line = &wave[i];
  if (!last_in_line) return false;

  unsigned long long active = 0, voted = 0;
  for (unsigned i = 0; i < count; ++i)
    if (wave[i].state == waiting::for_wave && wave[i].place == last_in_line->place) {
      active |= 1ull << i;
      voted |= (wave[i].word != 0 ? 1ull : 0) << i;
    }
  for (unsigned i = 0; i < count; ++i) {
    const unsigned source = unsigned(wave[i].byte_address) / 4 % wave_width;
    wave[i].permuted = active >> source & 1 ? wave[source].word : from_idle_lane;
    wave[i].voted = voted;
  }
  for (unsigned i = 0; i < count; ++i)
    if (active >> i & 1) resume(first + i);
  return true;
}

}  // namespace

void run(shape block, const std::function<void()>& kernel, shape grid, shape block_index) {
  static std::minstd_rand random;
  running_launch = {block, grid, block_index};
  running_kernel = &kernel;
  const unsigned threads = thread_count(), waves = (threads - 1) / wave_width + 1;
  for (unsigned i = 0; i < threads; ++i) {
    getcontext(&lanes[i].context);
    lanes[i].context.uc_stack = {stacks[i], 0, stack_bytes};
    lanes[i].context.uc_link = &scheduler;
    makecontext(&lanes[i].context, start_lane, 0);
    resume(i);
  }
  const auto any_lane = [&](waiting state) {
    return std::any_of(lanes, lanes + threads, [&](const lane& one) { return one.state == state; });
  };
  for (unsigned steps = 0; steps < max_steps; ++steps) {
    if (any_lane(waiting::for_wave)) {
      // A burst lets one wave get well ahead of the others.
      const unsigned first = random() % waves * wave_width;
      for (unsigned burst = random() % 8 + 1; burst != 0 && step_wave(first);) --burst;
    } else if (any_lane(waiting::for_block)) {
      for (unsigned i = 0; i < threads; ++i)
        if (lanes[i].state == waiting::for_block) resume(i);
    } else {
      return;
    }
  }
  std::fprintf(stderr, "a block of %u threads hangs\n", threads);
  std::exit(1);
}

const launch& current() { return running_launch; }
unsigned thread() { return running_thread; }
unsigned thread_count() { return running_launch.block.x * running_launch.block.y * running_launch.block.z; }

shape thread_index() {
  const shape& block = running_launch.block;
  return {thread() % block.x, thread() / block.x % block.y, thread() / block.x / block.y};
}

unsigned long long ballot(bool vote) { return suspend(waiting::for_wave, vote, 0).voted; }
int permute(int byte_address, int word) {
  return suspend(waiting::for_wave, word, byte_address).permuted;
}
void block_barrier() { suspend(waiting::for_block, 0, 0); }

void check(bool passed, const char* claim, int line) {
  ++checks;
  if (!passed && ++failures <= 10)
    std::fprintf(stderr, "line %d, thread %u of %u: %s\n", line, thread(),
                 thread_count(), claim);
}

int summary(const char* name) {
  std::printf("%s: %lu checks on the model, %lu failed\n", name, checks, failures);
  return failures != 0 || checks == 0;
}

}  // namespace test
