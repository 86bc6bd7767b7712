#pragma once

#include <functional>

#include "core/base/random.h"
#include "core/constraints/bounds.h"
#include "core/terms/term.h"

namespace regio::core {

/// A search for connected regions minimises the sum of the terms under the bounds. Tree cuts are
/// judged by those of the terms that can.
class Problem : public CutScorer {
 public:
  Problem(const Graph& neighbours, Bounds bounds)
      : neighbours(neighbours), bounds(std::move(bounds)) {}
  template <class T>
  Problem(const Graph& neighbours, const T& term, Bounds bounds)
      : Problem(neighbours, std::move(bounds)) {
    add(term);
  }
  Problem(const Problem& whole, const Scope& scope)
      : Problem(scope.neighbours, sizeOf(scope.units) == whole.neighbours.size()
                                      ? whole.bounds
                                      : whole.bounds.subset(scope.units)) {
    if (!whole.pinned.empty()) pinned = gather(whole.pinned, scope.units);
    for (const Entry& entry : whole.entries_) entry.addTo(*this, scope);
  }

  template <class T>
  void add(T term) {
    const auto kept = std::make_shared<const T>(std::move(term));
    entries_.push_back({[kept] { return std::make_unique<T>(*kept); },
                        [kept](Problem& part, const Scope& scope) { part.add(T(*kept, scope)); }});
    if constexpr (std::is_base_of_v<CutScorer, T>) scorers_.push_back(kept.get());
  }

  /// Copies for one plan.
  std::vector<std::unique_ptr<Term>> terms() const {
    return mapped(entries_, [](const Entry& entry) { return entry.copy(); });
  }

  double linkLength(Index a, Index b) const override {
    double length = 0;
    for (const CutScorer* scorer : scorers_) length += scorer->linkLength(a, b);
    return length;
  }

  std::vector<double> cutGains(const RootedTree& tree, TreeScratch& scratch) const override {
    if (scorers_.size() == 1) return scorers_[0]->cutGains(tree, scratch);
    std::vector<double> gains(tree.size(), 0);
    for (const CutScorer* scorer : scorers_) {
      const std::vector<double> own = scorer->cutGains(tree, scratch);
      for (Index at = 1; at < tree.size(); ++at) gains[at] += own[at];
    }
    return gains;
  }

  const Graph& neighbours;
  Bounds bounds;
  std::vector<bool> pinned;  ///< The units that stay in their region; empty for none.

 private:
  struct Entry {
    std::function<std::unique_ptr<Term>()> copy;
    std::function<void(Problem&, const Scope&)> addTo;
  };

  std::vector<Entry> entries_;
  std::vector<const CutScorer*> scorers_;
};

enum class Acceptance {
  Annealing,  ///< Takes worse moves by chance, ever more rarely.
  Tabu,       ///< Takes the best of some moves, and bars the unit from moving again for a while.
  Greedy,     ///< Takes only better moves.
};

struct SearchOptions {
  Acceptance acceptance = Acceptance::Annealing;
  double effort = 1;  ///< Scales the number of moves tried. It counts work, so results repeat.
  Seed seed = kDefaultSeed;
  bool effortIsSetting = false;  ///< The user can change the effort, so advice may name it.
  bool polishes = false;         ///< The layout is good already, so only the borders are moved.
  bool persists = true;          ///< Without it, bounds that one repair cannot meet are given up.
  double scale = 0;       ///< The cost of a typical move, which sets the temperatures; 0: measured.
  double firstPrice = 1;  ///< Of a broken bound, in typical move costs.
  Index mostTasks = 16;   ///< Fixed, so that the result does not depend on the number of threads.
  Index runs = 1;         ///< See `bestOfRuns`.
};

}  // namespace regio::core
