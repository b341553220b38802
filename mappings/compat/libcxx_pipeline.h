// libcu++'s pipeline. Copies are done at once, so a stage only keeps producers and consumers in step.
#ifndef HIPIFY_COMPAT_LIBCXX_PIPELINE_H
#define HIPIFY_COMPAT_LIBCXX_PIPELINE_H

#include "libcxx_barrier.h"

#ifdef HIPIFY_NVIDIA_LIBCXX
#include <cuda/pipeline>
#else
namespace hipify {

template <cuda::thread_scope Scope>
struct pipeline_stage {
  cuda::barrier<Scope> produced, consumed;
};

}  // namespace hipify

namespace cuda {

enum class pipeline_role { producer, consumer };

template <thread_scope Scope, uint8_t StageCount>
struct pipeline_shared_state {
  hipify::pipeline_stage<Scope> stages_[StageCount];
  atomic<unsigned, Scope> members_, producers_;
};

template <thread_scope Scope>
class pipeline {
 public:
  template <class Group, uint8_t StageCount>
  HIPIFY_HOST_DEVICE pipeline(const Group& threads, pipeline_shared_state<Scope, StageCount>* shared, size_t producers,
                              size_t consumers)
      : stages_(shared->stages_), members_(&shared->members_), stage_count_(StageCount) {
    if (threads.thread_rank() == 0) {
      for (auto& stage : shared->stages_) init(&stage.produced, producers), init(&stage.consumed, consumers);
      members_->store(threads.size());
    }
    threads.sync();
  }

  // A fresh barrier counts as having passed an odd phase, so the first round of stages is free.
  HIPIFY_HOST_DEVICE void producer_acquire() { stages_[head_.stage].consumed.wait_parity(!head_.is_odd); }
  HIPIFY_HOST_DEVICE void producer_commit() { stages_[head_.stage].produced.arrive(), advance(head_); }
  HIPIFY_HOST_DEVICE void consumer_wait() { stages_[tail_.stage].produced.wait_parity(tail_.is_odd); }
  HIPIFY_HOST_DEVICE void consumer_release() { stages_[tail_.stage].consumed.arrive(), advance(tail_); }
  // Returns whether the caller is the last to leave.
  HIPIFY_HOST_DEVICE bool quit() { return members_->fetch_sub(1) == 1; }

 private:
  struct position {
    uint8_t stage;
    bool is_odd;
  };
  HIPIFY_HOST_DEVICE void advance(position& moved) const {
    if (++moved.stage == stage_count_) moved = {0, !moved.is_odd};
  }

  hipify::pipeline_stage<Scope>* stages_;
  atomic<unsigned, Scope>* members_;
  uint8_t stage_count_;
  position head_ = {}, tail_ = {};
};

template <>
class pipeline<thread_scope_thread> {
 public:
  HIPIFY_HOST_DEVICE void producer_acquire() {}
  HIPIFY_HOST_DEVICE void producer_commit() {}
  HIPIFY_HOST_DEVICE void consumer_wait() {}
  HIPIFY_HOST_DEVICE void consumer_release() {}
  HIPIFY_HOST_DEVICE bool quit() { return true; }
};

HIPIFY_HOST_DEVICE pipeline<thread_scope_thread> make_pipeline() { return {}; }

template <class Group, thread_scope Scope, uint8_t StageCount>
HIPIFY_HOST_DEVICE pipeline<Scope> make_pipeline(const Group& threads, pipeline_shared_state<Scope, StageCount>* shared) {
  return {threads, shared, threads.size(), threads.size()};
}
template <class Group, thread_scope Scope, uint8_t StageCount>
HIPIFY_HOST_DEVICE pipeline<Scope> make_pipeline(const Group& threads, pipeline_shared_state<Scope, StageCount>* shared,
                                                 size_t producers) {
  return {threads, shared, producers, threads.size() - producers};
}
template <class Group, thread_scope Scope, uint8_t StageCount>
HIPIFY_HOST_DEVICE pipeline<Scope> make_pipeline(const Group& threads, pipeline_shared_state<Scope, StageCount>* shared,
                                                 pipeline_role role) {
  if (threads.thread_rank() == 0) shared->producers_.store(0);
  threads.sync();
  if (role == pipeline_role::producer) ++shared->producers_;
  threads.sync();
  return cuda::make_pipeline(threads, shared, size_t(shared->producers_.load()));
}

template <uint8_t Pending>
HIPIFY_HOST_DEVICE void pipeline_consumer_wait_prior(pipeline<thread_scope_thread>&) {}
template <thread_scope Scope>
HIPIFY_HOST_DEVICE void pipeline_producer_commit(pipeline<thread_scope_thread>&, barrier<Scope>&) {}

}  // namespace cuda
#endif

#endif
