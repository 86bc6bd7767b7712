#include "core/modularity/radiation.h"

#include "core/base/parallel.h"
#include "core/base/thresholds.h"

namespace regio::core {
namespace {

/// The units by their `distances`. Two passes of a radix sort leave nearly nothing to compare.
std::vector<Index> byDistance(const std::vector<double>& distances) {
  const Index units = sizeOf(distances);
  const unsigned bits = units > 1000 ? 11 : 6;
  const Index digits = 1 << bits;
  const double scale =
      (digits * digits - 1) / std::max(distances[positionOfLargest(distances)], 1e-100);
  std::vector<Index> keys(units);
  for (Index unit = 0; unit < units; ++unit)
    keys[unit] = static_cast<Index>(distances[unit] * scale);
  std::vector<Index> order = sequence(units);
  std::vector<Index> sorted(units);
  for (const unsigned shift : {0U, bits}) {
    std::vector<Index> ends(digits + 1, 0);
    for (const Index key : keys) ++ends[(key >> shift & (digits - 1)) + 1];
    std::partial_sum(ends.begin(), ends.end(), ends.begin());
    for (const Index unit : order) sorted[ends[keys[unit] >> shift & (digits - 1)]++] = unit;
    order.swap(sorted);
  }
  for (Index first = 0, end = 1; first < units; first = end++) {
    while (end < units && keys[order[end]] == keys[order[first]]) ++end;
    if (end - first == 1) continue;
    std::sort(order.begin() + first, order.begin() + end, [&](Index a, Index b) {
      return std::pair(distances[a], a) < std::pair(distances[b], b);
    });
  }
  return order;
}

/// Writes the flux to each other unit, times `factor`.
void fluxesFrom(Index origin, const Sites& sites, const std::vector<double>& populations,
                double factor, double* fluxes) {
  const Index units = sites.size();
  std::vector<double> distances(units);
  for (Index unit = 0; unit < units; ++unit)
    distances[unit] = std::sqrt(squaredChord(sites.positions[origin], sites.positions[unit]));
  const std::vector<Index> order = byDistance(distances);

  const double own = populations[origin];
  if (own == 0) {
    std::fill_n(fluxes, units, 0);
    return;
  }
  // At first, the people who are no further away than each unit.
  double within = 0;
  Index counted = 0;
  for (const Index unit : order) {
    for (; counted < units && distances[order[counted]] <= distances[unit] * (1 + 1e-9); ++counted)
      within += populations[order[counted]];
    fluxes[unit] = within;
  }
  for (Index unit = 0; unit < units; ++unit) {
    const double other = populations[unit];
    fluxes[unit] =
        factor * own * own * other / (std::max(fluxes[unit] - other, own) * fluxes[unit]);
  }
}

}  // namespace

template <class FluxWith>
void RadiationFlux::add(Index unit, Index first, Index end, const FluxWith& fluxWith) {
  const std::size_t row = slot(unit, 0);
  if (remainders_.empty()) {
    for (Index at = first; at < end; ++at) values_[row + at] += static_cast<float>(fluxWith(at));
    return;
  }
  for (Index at = first; at < end; ++at) {
    const double sum = double{values_[row + at]} + remainders_[row + at] + fluxWith(at);
    values_[row + at] = static_cast<float>(sum);
    remainders_[row + at] = static_cast<float>(sum - values_[row + at]);
  }
}

RadiationFlux::RadiationFlux(const Sites& sites, const std::vector<double>& populations,
                             const Progress& progress)
    : scale_(*std::max_element(populations.begin(), populations.end())),
      values_(slot(sites.size(), 0), 0),
      remainders_(sites.size() <= thresholds.mostExactFluxUnits ? values_.size() : 0, 0) {
  // Both directions add to one entry, so rows are made in batches and added in two passes.
  constexpr Index kBatch = 64;
  Matrix rows(std::min(kBatch, sites.size()), sites.size());
  for (Index first = 0; first < sites.size(); first += kBatch) {
    progress.report(first, sites.size());
    const Index end = std::min(first + kBatch, sites.size());
    parallelFor(end - first, [&](Index row) {
      fluxesFrom(first + row, sites, populations, 0.5 / scale_, rows[row]);
      add(first + row, 0, first + row, [&](Index earlier) { return rows[row][earlier]; });
    });
    parallelBlocks(sites.size(), 1024, [&](Index begin, Index stop) {
      for (Index later = begin; later < stop; ++later)
        add(later, first, std::min(end, later),
            [&](Index origin) { return rows[origin - first][later]; });
    });
  }
}

}  // namespace regio::core
