#pragma once

#include <cstdint>
#include <vector>

#include <array>
#include "core/base/disjoint_sets.h"
#include "core/graph/graph.h"

namespace regio::core {

/// Tells whether a connected region stays connected without one of its units.
/// It searches from all the unit's neighbours at once and stops when the searches have met or one
/// has nowhere left to go, so it costs the smaller side or the nearest detour, not the region.
class SplitCheck {
 public:
  /// A limit that still sees round a few rings of neighbours.
  static constexpr Index kNearby = 48;

  explicit SplitCheck(const Graph& graph)
      : graph_(graph), bits_(graph.size(), 0), marks_(graph.size(), 0) {}

  /// Answers true, to be safe, when `limit` units were visited without a verdict.
  bool splits(const std::vector<Index>& labels, Index unit, Index limit = kMostIndex) {
    const Index region = labels[unit];
    exhausted_ = kNone;
    queue_.resize(graph_.degree(unit));
    Index apart = 0;
    for (const Index start : graph_.neighbours(unit)) {
      queue_[apart] = start;
      apart += labels[start] == region ? 1 : 0;
    }
    queue_.resize(apart);
    if (apart < 2 || (apart <= kBits && areStartsLinked())) return false;
    base_ += sizeOf(waiting_);
    for (Index at = 0; at < apart; ++at) marks_[queue_[at]] = base_ + at;
    waiting_.assign(apart, 1);
    searches_.reset(apart);

    for (Index head = 0; apart > 1; ++head) {
      if (head >= limit) return true;
      const Index node = queue_[head];
      Index search = searchAt(node);
      for (const Index next : graph_.neighbours(node)) {
        if (labels[next] != region || next == unit) continue;
        if (marks_[next] < base_) {
          marks_[next] = base_ + search;
          queue_.push_back(next);
          ++waiting_[search];
        } else if (const Index met = searchAt(next); met != search) {
          if (--apart == 1) return false;
          searches_.unite(met, search);
          waiting_[std::min(met, search)] += waiting_[std::max(met, search)];
          search = std::min(met, search);
        }
      }
      if (--waiting_[search] == 0) {
        exhausted_ = search;
        return true;
      }
    }
    return false;
  }

  /// How many units the last call reached.
  Index reached() const { return sizeOf(queue_); }

  /// After a true answer: appends a piece that would be cut off, unless the limit decided.
  void appendCutOff(std::vector<Index>& units) {
    if (exhausted_ == kNone) return;
    for (const Index node : queue_) {
      if (searchAt(node) == exhausted_) units.push_back(node);
    }
  }

 private:
  static constexpr Index kBits = 16;

  /// Whether the queued neighbours hang together by their own links. That is the usual case, and
  /// bit masks tell it without a branch that could be mispredicted.
  bool areStartsLinked() {
    const Index count = sizeOf(queue_);
    for (Index at = 0; at < count; ++at) bits_[queue_[at]] = 1U << at;
    std::array<unsigned, kBits> links{};
    for (Index at = 0; at < count; ++at) {
      for (const Index next : graph_.neighbours(queue_[at])) links[at] |= bits_[next];
    }
    for (const Index start : queue_) bits_[start] = 0;
    const unsigned all = (1U << count) - 1;
    unsigned reached = links[0] | 1U;
    for (unsigned known = 0; reached != all && reached != std::exchange(known, reached);) {
      for (Index at = 1; at < count; ++at) reached |= links[at] * (reached >> at & 1U);
    }
    return reached == all;
  }

  /// The merged search that has reached `node`.
  Index searchAt(Index node) { return searches_.find(static_cast<Index>(marks_[node] - base_)); }

  const Graph& graph_;
  std::vector<std::uint16_t> bits_;
  std::vector<std::int64_t> marks_;  ///< `base_` plus the search that reached the node.
  std::int64_t base_ = 1;
  Index exhausted_ = kNone;
  std::vector<Index> queue_;
  DisjointSets searches_{0};
  std::vector<Index> waiting_;  ///< Queued nodes of each search.
};

}  // namespace regio::core
