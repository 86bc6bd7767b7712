#pragma once

#include <vector>

#include "core/base/progress.h"
#include "core/graph/graph.h"
#include "core/spatial/box_tree.h"
#include "core/spatial/surface.h"

namespace regio::core {

/// Links each unit to its `count` nearest; a link made from one end holds for both. Units at
/// one place are expected to be consecutive, as in Hilbert order.
Graph nearestNeighbours(const Sites& sites, Index count, const Progress& progress = {});

/// Links the units that are at most `distance` apart.
Graph distanceBand(const Sites& sites, double distance, const Progress& progress = {});

/// For each unit, the distance to the nearest unit at another place; infinite if there is none.
std::vector<double> nearestDistances(const Sites& sites, const BoxTree& tree);

/// The mean distance over all pairs: exact up to 2,000 units, and from a fixed sample of two
/// million pairs above that.
double meanDistance(const Sites& sites);

}  // namespace regio::core
