#pragma once

#include <vector>

#include "core/base/index.h"

namespace regio::core {

/// Sums by key, for a few keys out of many; clearing costs only the keys in use.
class Accumulator {
 public:
  struct Entry {
    Index key;
    double sum;
  };

  explicit Accumulator(Index keyCount) : slots_(keyCount, kNone) {}

  /// Without a branch on whether the key is new, which would often be mispredicted.
  void add(Index key, double value) {
    if (count_ == sizeOf(entries_)) entries_.resize(2 * count_ + 16);
    const Index known = slots_[key];
    const Index isNew = known == kNone ? 1 : 0;
    const Index slot = slots_[key] = known + isNew * (count_ + 1);
    count_ += isNew;
    entries_[slot].key = key;
    entries_[slot].sum += value;
  }

  bool has(Index key) const { return slots_[key] != kNone; }
  double operator[](Index key) const { return has(key) ? entries_[slots_[key]].sum : 0; }

  /// In the order in which the keys first came.
  Span<const Entry> entries() const { return {entries_.data(), entries_.data() + count_}; }

  void clear() {
    for (; count_ > 0; --count_) slots_[std::exchange(entries_[count_ - 1], {}).key] = kNone;
  }

 private:
  std::vector<Index> slots_;
  std::vector<Entry> entries_;  ///< Zero beyond `count_`.
  Index count_ = 0;
};

}  // namespace regio::core
