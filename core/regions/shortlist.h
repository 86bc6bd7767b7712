#pragma once

#include <queue>

#include "core/base/index.h"

namespace regio::core {

/// The many borders of one cluster, by the least that each can cost while the cluster drifts no
/// further than an allowance. After a merge only the first few need to be measured. A wide
/// allowance lets many through and a narrow one runs out soon, so it is tuned until both cost about
/// the same.
struct Shortlist {
  struct Item {
    double floor;
    Index border;
    std::uint32_t version;

    bool operator<(const Item& other) const { return floor > other.floor; }
  };

  /// Whether the items must be made anew. It tunes the allowance for that.
  bool isSpent() {
    if (drift > allowance) {
      allowance = std::max(2 * allowance, 1.5 * drift);
    } else if (work > listed) {
      allowance = std::min(allowance / 2, 2 * drift);
    } else {
      return false;
    }
    return true;
  }

  std::priority_queue<Item> items;
  std::vector<Index> peers;  ///< The borders with other clusters that have a shortlist.
  double allowance = 0;
  double drift = 0;  ///< This and the work are since the items were made.
  Index work = 0;
  Index listed = 0;
  Index pause = 0;     ///< Where many borders tie, the list is given up for this many offers.
  Index failures = 0;  ///< How often in a row it let too many through.
};

}  // namespace regio::core
