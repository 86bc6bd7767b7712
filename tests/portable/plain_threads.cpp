// Plain threads stand in for oneTBB where it is not built for the system, and for ThreadSanitizer,
// which cannot see how the installed oneTBB synchronises.

#include "core/base/parallel.h"

#include <future>

namespace regio::core {

void parallelFor(Index count, const std::function<void(Index)>& task) {
  const auto everyOther = [&](Index first) {
    for (Index at = first; at < count; at += 2) task(at);
  };
  if (count < 2) return everyOther(0);
  std::future<void> odd = std::async(std::launch::async, everyOther, 1);
  everyOther(0);
  odd.get();
}

void withThreads(int /*threads*/, const std::function<void()>& work) { work(); }

}  // namespace regio::core
