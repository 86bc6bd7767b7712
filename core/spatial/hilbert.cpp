#include "core/spatial/hilbert.h"

#include <cstdint>
#include <tuple>
#include <utility>

#include "core/base/errors.h"
#include "core/base/parallel.h"
#include "core/base/partition.h"

namespace regio::core {
namespace {

constexpr unsigned kLevels = 24;
constexpr std::uint32_t kSide = 1U << kLevels;

std::uint64_t hilbertKey(std::uint32_t x, std::uint32_t y) {
  std::uint64_t key = 0;
  for (std::uint32_t half = kSide / 2; half > 0; half /= 2) {
    const std::uint32_t right = (x & half) != 0 ? 1 : 0;
    const std::uint32_t up = (y & half) != 0 ? 1 : 0;
    key = key * 4 + ((3 * right) ^ up);
    // Masks, not branches, mirror and transpose the lower quadrants: the bits are unpredictable.
    const std::uint32_t mirror = 0U - (right & (up ^ 1U));
    const std::uint32_t transpose = (x ^ y) & (up - 1U);
    x ^= mirror ^ transpose;
    y ^= mirror ^ transpose;
  }
  return key;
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
    for (Index at = begin; at < end; ++at) {
      const Point point = points[at];
      keys[at] = hilbertKey(cell(point.x - extent.low[0]), cell(point.y - extent.low[1]));
      squares[at] = static_cast<Index>(keys[at] >> (2 * kLevels - kSquareBits));
    }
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
