#pragma once

#include <cstddef>
#include <vector>

#include "core/base/progress.h"
#include "core/spatial/surface.h"

namespace regio::core {

/// The flux between each two units by the radiation model (Simini et al. 2012), averaged over both
/// directions. A unit as far from the origin as the destination counts as lying between them.
class RadiationFlux {
 public:
  RadiationFlux(const Sites& sites, const std::vector<double>& populations,
                const Progress& progress = {});

  /// For two different units.
  double operator()(Index a, Index b) const {
    const std::size_t at = slot(a, b);
    return scale_ * (remainders_.empty() ? values_[at] : double{values_[at]} + remainders_[at]);
  }

 private:
  static std::size_t slot(Index a, Index b) {
    const auto [low, high] = std::minmax(a, b);
    return static_cast<std::size_t>(high) * (high - 1) / 2 + low;
  }
  /// Adds to the pairs of `unit` with the earlier units from `first` to before `end`.
  template <class FluxWith>
  void add(Index unit, Index first, Index end, const FluxWith& fluxWith);

  double scale_;
  std::vector<float> values_;
  std::vector<float> remainders_;  ///< What single precision drops; kept for small maps only.
};

}  // namespace regio::core
