#include "core/search/race.h"

#include <atomic>

#include "core/base/parallel.h"

namespace regio::core {
namespace {

class Runner : public Listener {
 public:
  Runner(const Progress& race, const std::atomic<Index>& winner, Index number)
      : race_(race), winner_(winner), number_(number) {}

  bool cancelled() const override { return winner_ < number_ || race_.cancelled(); }
  void advance(double /*fraction*/) override {}
  void note(const std::string& /*message*/) override {}
  void warn(const std::string& /*message*/) override {}

 private:
  const Progress& race_;
  const std::atomic<Index>& winner_;
  Index number_;
};

}  // namespace

std::optional<Partition> firstFound(Index attempts, const Progress& progress,
                                    const Attempt& attempt) {
  std::vector<std::optional<Partition>> found(attempts);
  std::atomic<Index> next = 0;
  std::atomic<Index> winner = attempts;
  parallelFor(attempts, [&](Index /*task*/) {
    const Index number = next++;
    Runner runner(progress, winner, number);
    try {
      if (!runner.cancelled()) found[number] = attempt(number, Progress(runner));
    } catch (const Cancelled&) {
      return;
    }
    for (Index leader = winner; found[number] && number < leader;) {
      if (winner.compare_exchange_weak(leader, number)) break;
    }
  });
  progress.check();
  return winner < attempts ? found[winner] : std::nullopt;
}

}  // namespace regio::core
