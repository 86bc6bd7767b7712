#pragma once

#include <cstdint>
#include <memory>
#include <queue>
#include <tuple>
#include <vector>

#include "core/base/progress.h"
#include "core/base/thresholds.h"
#include "core/graph/spanning_tree.h"
#include "core/regions/linkage_policy.h"
#include "core/regions/shortlist.h"

namespace regio::core {

/// Repeatedly merges the two adjacent clusters with the lowest cost, holding only the borders.
/// Ties go to the smaller union (if costs are refreshed), then to the earliest shortest link.
template <class Policy>
class Agglomeration {
 public:
  /// `links` are the neighbour links, weighted by their length.
  Agglomeration(Index units, const std::vector<Link>& links, Policy& policy)
      : links_(links), policy_(policy), bordersOf_(units), sizes_(units, 1), offers_(units, kNone) {
    borders_.reserve(links.size());
    for (std::vector<Index>& own : bordersOf_) own.reserve(8);
    for (const Link& link : links) {
      bordersOf_[link.a].push_back(sizeOf(borders_));
      bordersOf_[link.b].push_back(sizeOf(borders_));
      borders_.push_back({link.a, link.b, sizeOf(borders_), 1, link.weight});
    }
  }

  /// For each merge, the shortest link across it, weighted by the cost: a spanning forest.
  std::vector<Merge> run(const Progress& progress) {
    for (Index at = 0; at < sizeOf(borders_); ++at) {
      if constexpr (Policy::kRefreshes) {
        refresh(at);
      } else {
        queue_.push(entry(at, kNone));
      }
    }
    if constexpr (Policy::kRefreshes) {
      for (Index cluster = 0; cluster < sizeOf(sizes_); ++cluster) offerBest(cluster);
    }
    std::vector<Merge> merges;
    merges.reserve(sizes_.size());
    while (!queue_.empty()) {
      const Entry top = queue_.top();
      queue_.pop();
      if (top.owner != kNone && offers_[top.owner] != top.stamp()) continue;
      Border& border = borders_[top.border];
      const bool current = border.version == top.version && !isStale(border);
      if (current && policy_.settle(border)) {
        merges.push_back({links_[border.shortest].a, links_[border.shortest].b, border.cost});
        merge(border);
        progress.check();
        progress.tick(sizeOf(merges), sizeOf(sizes_));
        continue;
      }
      if (current) {
        ++border.version;
        list(top.border);
      }
      if (top.owner != kNone) offerBest(top.owner);
    }
    return merges;
  }

  Index size(Index cluster) const { return sizes_[cluster]; }

  /// Calls `visit(border number, other cluster)`; `visit` must not search this cluster's borders.
  template <class Visit>
  void forBorders(Index cluster, const Visit& visit) {
    for (const Index at : liveBorders(cluster)) visit(at, borders_[at].other(cluster));
  }

  /// The border between two clusters, or kNone.
  Index between(Index first, Index second) const {
    if (bordersOf_[first].size() > bordersOf_[second].size()) std::swap(first, second);
    for (const Index at :
         isLong(first) && isLong(second) ? shortlists_[first]->peers : bordersOf_[first]) {
      if (borders_[at].other(first) == second && borders_[at].links > 0) return at;
    }
    return kNone;
  }

  double cost(Index border) const { return borders_[border].cost; }
  Index shortest(Index border) const { return borders_[border].shortest; }

  /// The coming merge changes this border's cost by more than its drift accounts for.
  void touch(Index border) { touched_.push_back(border); }

  void lowerCost(Index border, double cost) {
    if (cost >= borders_[border].cost) return;
    borders_[border].cost = cost;
    ++borders_[border].version;
    queue_.push(entry(border, kNone));
  }

 private:
  struct Entry {
    double cost;
    std::int64_t tie;
    Index border;
    std::uint32_t version;
    Index owner;  ///< The cluster whose best border this is, or kNone.

    std::int64_t stamp() const { return std::int64_t{version} << 32U | std::max(border, 0); }
    bool operator>(const Entry& other) const {
      return cost != other.cost ? cost > other.cost : tie > other.tie;
    }
  };

  Entry entry(Index at, Index owner) const {
    const Border& border = borders_[at];
    return {border.cost, std::int64_t{border.size} << 32U | border.shortest, at, border.version,
            owner};
  }

  const std::vector<Index>& liveBorders(Index cluster) {
    std::vector<Index>& own = bordersOf_[cluster];
    Index live = 0;
    for (const Index at : own) {
      own[live] = at;
      live += borders_[at].links > 0 ? 1 : 0;
    }
    own.resize(live);
    return own;
  }

  bool isLong(Index cluster) const { return isLong_[cluster]; }

  /// Only a cluster with a shortlist grows without refreshing its borders.
  bool isStale(const Border& border) const {
    return !shortlists_.empty() && border.size != sizes_[border.a] + sizes_[border.b];
  }

  void measure(Border& border) {
    if constexpr (Policy::kRefreshes) {
      policy_.refresh(border);
      border.size = sizes_[border.a] + sizes_[border.b];
      ++border.version;
    }
  }

  void refresh(Index at) {
    measure(borders_[at]);
    list(at);
  }

  void list(Index at) {
    if constexpr (Policy::kDrifts) {
      const Border& border = borders_[at];
      for (const Index end : {border.a, border.b}) {
        if (!isLong(end)) continue;
        Shortlist& own = *shortlists_[end];
        ++own.work;
        if (!isLong(border.other(end))) {
          own.items.push({policy_.floor(border, end, own.allowance) - 1e-9 * std::abs(border.cost),
                          at, border.version});
        } else if (std::count(own.peers.begin(), own.peers.end(), at) == 0) {
          own.peers.push_back(at);
        }
      }
    }
  }

  void consider(Index at, Entry& best) {
    if (isStale(borders_[at])) refresh(at);
    if (best.border == kNone || best > entry(at, best.owner)) best = entry(at, best.owner);
  }

  /// Only a cluster's best border is queued. If a neighbour outdates it, the cluster offers again.
  void offerBest(Index cluster, bool refreshing = false) {
    Entry best{kInfinity, 0, kNone, 0, cluster};
    if (!isLong(cluster) || shortlists_[cluster]->isSpent() || !considerShortlist(best)) {
      refreshing = startShortlist(cluster) || refreshing;
      best.border = kNone;
      const std::vector<Index>& own = liveBorders(cluster);
      // In loops of their own, the many reads from far-off memory overlap.
      if (refreshing) {
        for (const Index at : own) measure(borders_[at]);
        for (const Index at : own) list(at);
      }
      for (const Index at : own) consider(at, best);
    }
    offers_[cluster] = best.stamp();
    if (best.border != kNone) queue_.push(best);
  }

  /// True if the cluster has an empty shortlist now, which refreshing its borders fills.
  bool startShortlist(Index cluster) {
    const Index borders = sizeOf(bordersOf_[cluster]);
    if (!Policy::kDrifts || (borders <= thresholds.mostUnlistedBorders && !isLong(cluster)))
      return false;
    shortlists_.resize(sizes_.size());
    std::unique_ptr<Shortlist>& own = shortlists_[cluster];
    if (!own) own = std::make_unique<Shortlist>();
    *own = {{},           {}, own->allowance, 0, -borders, borders, std::max(0, own->pause - 1),
            own->failures};
    return isLong_[cluster] = own->pause == 0;
  }

  /// False if too many borders would have to be measured.
  bool considerShortlist(Entry& best) {
    Shortlist& own = *shortlists_[best.owner];
    eraseIf(own.peers, [&](Index at) { return borders_[at].links == 0; });
    for (Index peer = 0; peer < sizeOf(own.peers); ++peer) consider(own.peers[peer], best);
    std::vector<Shortlist::Item> measured;
    while (!own.items.empty() &&
           own.items.top().floor + policy_.base(best.owner) * (1 - 1e-9) <= best.cost) {
      const Shortlist::Item item = own.items.top();
      own.items.pop();
      if (item.version != borders_[item.border].version) continue;
      if (isStale(borders_[item.border])) {
        refresh(item.border);
        continue;
      }
      consider(item.border, best);
      measured.push_back(item);
      if (sizeOf(measured) <= 8 + own.listed / 4) continue;
      own.allowance /= 16;
      own.pause = ++own.failures > 2 ? 8 : 0;
      isLong_[best.owner] = own.pause == 0;
      return false;
    }
    own.failures = 0;
    for (const Shortlist::Item& item : measured) own.items.push(item);
    return true;
  }

  void merge(Border& joined) {
    Index kept = joined.a;
    Index gone = joined.b;
    if (sizes_[kept] < sizes_[gone]) std::swap(kept, gone);
    remove(joined);
    policy_.prepare(*this, kept, gone);
    if constexpr (Policy::kDrifts) {
      if (isLong(kept)) shortlists_[kept]->drift += policy_.drift(kept, gone);
    }
    // Where borders are many, searching for each one's twin would take their square.
    const bool tabulates = Policy::kRefreshes && bordersOf_[gone].size() > 12 && !isLong(kept);
    if (tabulates) forBorders(kept, [&](Index at, Index other) { twins_[other] = at; });
    for (const Index at : std::exchange(bordersOf_[gone], {})) {
      Border& border = borders_[at];
      if (border.links == 0) continue;
      const Index twin = tabulates ? twins_[border.other(gone)] : between(kept, border.other(gone));
      if (twin == kNone) {
        (border.a == gone ? border.a : border.b) = kept;
        bordersOf_[kept].push_back(at);
        if (isLong(kept)) touch(at);
        continue;
      }
      if (isLong(kept)) touch(twin);
      absorb(borders_[twin], border);
      if constexpr (!Policy::kRefreshes) queue_.push(entry(twin, kNone));
    }
    if (tabulates) forBorders(kept, [&](Index, Index other) { twins_[other] = kNone; });
    sizes_[kept] += sizes_[gone];
    offers_[gone] = kNone;
    policy_.merge(kept, gone);
    if (!shortlists_.empty()) shortlists_[gone].reset();
    isLong_[gone] = false;
    for (const Index at : touched_) {
      if (isLong(kept) && borders_[at].links > 0) refresh(at);
    }
    touched_.clear();
    if constexpr (Policy::kRefreshes) offerBest(kept, true);
  }

  void absorb(Border& kept, Border& gone) {
    policy_.combine(kept, gone);
    kept.links += gone.links;
    if (std::tie(links_[gone.shortest].weight, gone.shortest) <
        std::tie(links_[kept.shortest].weight, kept.shortest)) {
      kept.shortest = gone.shortest;
    }
    ++kept.version;
    remove(gone);
  }

  static void remove(Border& border) {
    border.links = 0;
    ++border.version;
  }

  const std::vector<Link>& links_;
  Policy& policy_;
  std::vector<Border> borders_;
  std::vector<std::vector<Index>> bordersOf_;
  std::vector<Index> sizes_;
  std::vector<Index> twins_ = std::vector<Index>(sizes_.size(), kNone);
  std::vector<std::unique_ptr<Shortlist>> shortlists_;  ///< Empty until a cluster has one.
  std::vector<bool> isLong_ =
      std::vector<bool>(sizes_.size(), false);  ///< Its shortlist is in use.
  std::vector<Index> touched_;
  std::vector<std::int64_t> offers_;  ///< The stamp of each cluster's latest entry.
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue_;
};

template <class Policy>
std::vector<Merge> agglomerate(Index units, const std::vector<Link>& links, Policy policy,
                               const Progress& progress) {
  return Agglomeration<Policy>(units, links, policy).run(progress);
}

}  // namespace regio::core
