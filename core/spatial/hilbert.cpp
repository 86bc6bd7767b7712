#include "core/spatial/hilbert.h"

#include <cstdint>
#include <tuple>
#include <utility>

#include "core/base/errors.h"
#include "core/base/parallel.h"
#include "core/base/partition.h"
#include "core/base/vectorised.h"

namespace regio::core {
namespace {

constexpr unsigned kLevels = 24;
constexpr std::uint32_t kSide = 1U << kLevels;

/// Level by level for all cells, which the processor can do several at a time. `keys` start at 0.
REGIO_VECTORISED void writeKeys(std::uint32_t* x, std::uint32_t* y, Index count,
                                std::uint64_t* keys) {
  for (unsigned level = kLevels; level-- > 0;) {
    for (Index at = 0; at < count; ++at) {
      const std::uint32_t right = x[at] >> level & 1U;
      const std::uint32_t up = y[at] >> level & 1U;
      keys[at] = keys[at] * 4 + ((3 * right) ^ up);
      // Masks mirror and transpose the lower quadrants.
      const std::uint32_t change = (0U - (right & (up ^ 1U))) ^ ((x[at] ^ y[at]) & (up - 1U));
      x[at] ^= change;
      y[at] ^= change;
    }
  }
}

}  // namespace

std::vector<Index> hilbertOrder(const std::vector<Point>& points,
                                const std::function<bool(Index, Index)>& before) {
  if (!points.empty()) requireFinite(&points[0].x, sizeOf(points), 2, "A coordinate");
  const Box extent = boxOf(spanOf(points));
  const double side = std::max(extent.high[0] - extent.low[0], extent.high[1] - extent.low[1]);
  const auto cell = [&](double offset) {
    return side > 0 ? static_cast<std::uint32_t>(offset / side * (kSide - 1)) : 0;
  };

  constexpr unsigned kSquareBits = 12;
  std::vector<std::uint64_t> keys(points.size());
  std::vector<Index> squares(points.size());
  parallelBlocks(sizeOf(points), 4096, [&](Index begin, Index end) {
    std::vector<std::uint32_t> x(end - begin);
    std::vector<std::uint32_t> y(end - begin);
    for (Index at = begin; at < end; ++at) {
      x[at - begin] = cell(points[at].x - extent.low[0]);
      y[at - begin] = cell(points[at].y - extent.low[1]);
    }
    writeKeys(x.data(), y.data(), end - begin, &keys[begin]);
    for (Index at = begin; at < end; ++at)
      squares[at] = static_cast<Index>(keys[at] >> (2 * kLevels - kSquareBits));
  });
  const auto isEarlier = [&](const auto& a, const auto& b) {
    if (a.first != b.first) return a.first < b.first;
    const Point p = points[a.second];
    const Point q = points[b.second];
    if (p.x != q.x || p.y != q.y) return std::tie(p.x, p.y) < std::tie(q.x, q.y);
    return before(a.second, b.second) || (a.second < b.second && !before(b.second, a.second));
  };
  const Members members(squares, 1 << kSquareBits);
  return parallelCollect<Index>(members.size(), 256, [&](Index begin, Index end, auto& order) {
    std::vector<std::pair<std::uint64_t, Index>> keyed;
    for (Index square = begin; square < end; ++square) {
      keyed.clear();
      for (const Index at : members[square]) keyed.emplace_back(keys[at], at);
      std::sort(keyed.begin(), keyed.end(), isEarlier);
      for (const auto& entry : keyed) order.push_back(entry.second);
    }
  });
}

}  // namespace regio::core
