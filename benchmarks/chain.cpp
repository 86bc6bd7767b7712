// Stands in for the threads, to find the longest chain of dependent work: the time that a run would
// take on any number of cores.

#include <chrono>
#include <iostream>

#include "core/base/parallel.h"

namespace regio::core {
namespace {

/// The seconds spent so far in tasks that could have run beside a longer one.
struct Overlap {
  double seconds = 0;
  ~Overlap() { std::cerr << seconds << '\n'; }
} overlap;

}  // namespace

void parallelFor(Index count, const std::function<void(Index)>& task) {
  using Clock = std::chrono::steady_clock;
  double all = 0;
  double longest = 0;
  for (Index at = 0; at < count; ++at) {
    const double before = overlap.seconds;
    const Clock::time_point start = Clock::now();
    task(at);
    const double own =
        std::chrono::duration<double>(Clock::now() - start).count() - (overlap.seconds - before);
    all += own;
    longest = std::max(longest, own);
  }
  overlap.seconds += all - longest;
}

}  // namespace regio::core
