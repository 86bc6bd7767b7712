#pragma once

#include "core/base/progress.h"
#include "core/regions/count_choice.h"
#include "core/search/problem.h"

namespace regio::core {

/// The moves that a search tries on a map. @throws InputError
double usualWork(Index units, double effort);

/// The best plan found from `start`, which must meet the bounds. It is never worse than `start`.
Partition improve(const Problem& problem, const Partition& start, const SearchOptions& options,
                  const Progress& progress = {});

/// `plan` after a short cooling, which moves borders but no region as a whole. It may break bounds.
Partition settle(const Problem& problem, Partition plan, Seed seed, const Progress& progress = {});

/// For the search that may follow a method without one of its own.
inline constexpr SearchOptions kRefining{Acceptance::Annealing, 0.5};

/// Makes `options.runs` plans by `search(options, progress)`, each with a seed of its own. The one
/// with most regions wins, and then the cheapest by `cost`. With several runs, the result says how
/// well they agree on each unit.
Regions bestOfRuns(const SearchOptions& options, const Progress& progress,
                   const std::function<Partition(const SearchOptions&, const Progress&)>& search,
                   const std::function<double(const Partition&)>& cost);

/// The sum of the terms.
double costOf(const Problem& problem, const Partition& plan);

/// Searches the regions of each of `groups` as a map of their own, side by side.
/// `search(problem, start, group)` returns their new plan. Regions in no group stay as they are.
Partition searchApart(const Problem& problem, const Partition& plan, const Partition& groups,
                      const std::function<Partition(const Problem&, Partition, Index)>& search);

}  // namespace regio::core
