#pragma once

#include <optional>

#include "core/base/progress.h"
#include "core/base/random.h"
#include "core/constraints/bounds.h"

namespace regio::core {

/// Carving recurses once for each unit.
inline constexpr Index kMostCarvedUnits = 1500;

/// `count` connected regions within the bounds, cut out one after another by backtracking, if that
/// takes at most `work` steps. Regions of a few units under tight bounds fit together like a
/// jigsaw, and moving units does not find the few ways in which they do.
std::optional<Partition> carve(const Graph& neighbours, const Bounds& bounds, Index count,
                               double work, Random random, const Progress& progress);

/// The same for a few regions at a time, around one that breaks the bounds. What they cannot mend
/// is left in one of them, and so wanders until it meets its opposite.
std::optional<Partition> recarve(const Graph& neighbours, const Bounds& bounds, Partition plan,
                                 double work, Random random, const Progress& progress);

}  // namespace regio::core
