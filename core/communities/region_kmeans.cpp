#include "core/communities/region_kmeans.h"

#include <cmath>
#include <tuple>
#include <utility>

#include "core/base/parallel.h"
#include "core/graph/components.h"

namespace regio::core {

/// The unlabelled units that touch one community. They stay sorted by their distance to where the
/// centroid once was; only those that its drift since could have brought to the front are measured.
class RegionKMeans::Frontier {
 public:
  using Candidate = std::pair<double, Index>;

  Frontier(const RegionKMeans& owner, Index community) : owner_(owner), community_(community) {
    anchor();
  }

  void add(Index unit) {
    const Candidate candidate{distanceFromAnchor(unit), unit};
    sorted_.insert(std::upper_bound(sorted_.begin(), sorted_.end(), candidate, std::greater<>()),
                   candidate);
  }

  /// The closest unit and its distance; kNone if the community is enclosed.
  Candidate closest() {
    if (measured_ > 8 * sizeOf(sorted_)) anchor();
    const double drift =
        std::sqrt(squaredDistance(anchor_.data(), owner_.centroids_[community_], sizeOf(anchor_)));
    Candidate best{kInfinity, kNone};
    Index at = sizeOf(sorted_);
    for (; at > 0 && Candidate(sorted_[at - 1].first - drift, sorted_[at - 1].second) < best;
         --at) {
      const Index unit = sorted_[at - 1].second;
      if (isTaken(sorted_[at - 1])) continue;
      best = std::min(best, {std::sqrt(owner_.squaredDistanceTo(community_, unit)), unit});
      ++measured_;
    }
    dropTaken(at);
    return best;
  }

 private:
  bool isTaken(const Candidate& candidate) const {
    return owner_.communities_[candidate.second] != kNone;
  }

  void dropTaken(Index from) {
    sorted_.erase(std::remove_if(sorted_.begin() + from, sorted_.end(),
                                 [&](const Candidate& candidate) { return isTaken(candidate); }),
                  sorted_.end());
  }

  double distanceFromAnchor(Index unit) const {
    return std::sqrt(squaredDistance(anchor_.data(), owner_.embedding_[unit], sizeOf(anchor_)));
  }

  void anchor() {
    const double* centroid = owner_.centroids_[community_];
    anchor_.assign(centroid, centroid + owner_.dimensions_);
    dropTaken(0);
    for (Candidate& candidate : sorted_) candidate.first = distanceFromAnchor(candidate.second);
    std::sort(sorted_.begin(), sorted_.end(), std::greater<>());
    measured_ = 0;
  }

  const RegionKMeans& owner_;
  Index community_;
  std::vector<double> anchor_;
  std::vector<Candidate> sorted_;  ///< The closest last.
  Index measured_ = 0;
};

RegionKMeans::RegionKMeans(const Graph& neighbours, const Matrix& embedding, Index dimensions,
                           Partition start)
    : neighbours_(neighbours),
      embedding_(embedding),
      dimensions_(dimensions),
      communities_(std::move(start)),
      sizes_(communities_.count, 0),
      sums_(communities_.count, dimensions),
      centroids_(communities_.count, dimensions),
      queuedFor_(neighbours.size(), kNone) {
  for (Index unit = 0; unit < neighbours.size(); ++unit) {
    if (communities_[unit] != kNone) addToCentroid(communities_[unit], unit, 1);
  }
}

void RegionKMeans::addToCentroid(Index community, Index unit, Index sign) {
  sizes_[community] += sign;
  const double share = 1.0 / std::max(sizes_[community], 1);
  double* sum = sums_[community];
  double* centroid = centroids_[community];
  const double* values = embedding_[unit];
  for (Index axis = 0; axis < dimensions_; ++axis) {
    sum[axis] += sign * values[axis];
    centroid[axis] = sum[axis] * share;
  }
}

void RegionKMeans::assign(Index unit, Index community) {
  if (communities_[unit] != kNone) addToCentroid(communities_[unit], unit, -1);
  if (community != kNone) addToCentroid(community, unit, 1);
  communities_.labels[unit] = community;
  queuedFor_[unit] = kNone;
}

void RegionKMeans::grow(const Progress& progress) {
  const auto isUnlabelled = [&](Index unit) { return communities_[unit] == kNone; };
  const std::vector<Index> unlabelled = unitsWhere(neighbours_.size(), isUnlabelled);
  if (unlabelled.empty()) return;
  auto frontiers =
      mapped(sequence(communities_.count), [&](Index at) { return Frontier(*this, at); });
  const auto offer = [&](Index unit, Index community) {
    if (communities_[unit] != kNone || community == kNone) return;
    if (std::exchange(queuedFor_[unit], community) != community) frontiers[community].add(unit);
  };
  for (const Index unit : unlabelled) {
    for (const Index other : neighbours_.neighbours(unit)) offer(unit, communities_[other]);
  }

  std::vector<Index> growing = sequence(communities_.count);
  std::vector<std::tuple<double, Index, Index>> claims;
  Index done = 0;
  while (!growing.empty()) {
    claims.clear();
    for (const Index community : growing) {
      const auto [distance, unit] = frontiers[community].closest();
      if (unit != kNone) claims.emplace_back(distance, community, unit);
    }
    std::sort(claims.begin(), claims.end());
    growing.clear();
    for (const auto& [distance, community, unit] : claims) {
      growing.push_back(community);
      if (communities_[unit] != kNone) continue;
      assign(unit, community);
      for (const Index other : neighbours_.neighbours(unit)) offer(other, community);
      progress.tick(++done, sizeOf(unlabelled));
    }
  }
}

bool RegionKMeans::isBorder(Index unit) const {
  return anyOf(neighbours_.neighbours(unit),
               [&](Index other) { return communities_[other] != communities_[unit]; });
}

Index RegionKMeans::closerCommunity(Index unit, bool local) const {
  const Index own = communities_[unit];
  std::pair<double, Index> best{squaredDistanceTo(own, unit), kNone};
  Index measured = own;
  for (const Index other : neighbours_.neighbours(unit)) {
    const Index theirs = communities_[other];
    if (theirs == own || theirs == std::exchange(measured, theirs)) continue;
    best = std::min(best, {squaredDistanceTo(theirs, unit), theirs});
  }
  if (best.second == kNone || local) return best.second;
  for (Index community = 0; community < communities_.count; ++community) {
    if (squaredDistanceTo(community, unit) < best.first) return kNone;
  }
  return best.second;
}

bool RegionKMeans::moveTogether(std::vector<Move> moves, const Progress& progress) {
  const std::vector<bool> cuts = cutNodes(neighbours_, communities_.labels);
  eraseIf(moves, [&](Move move) { return cuts[move.unit]; });
  bool moved = false;
  for (const auto [unit, target] : moves) {
    if (sizes_[communities_[unit]] == 1) continue;
    assign(unit, target);
    moved = true;
  }
  const std::vector<Index> fragments =
      outsideLargestPieces(pieces(neighbours_, communities_.labels), communities_);
  for (const Index unit : fragments) assign(unit, kNone);
  grow(progress);
  return moved;
}

bool RegionKMeans::moveInTurn(const std::vector<Move>& moves, SplitCheck& check,
                              std::vector<Index>& border) {
  const std::size_t known = border.size();
  for (const Move& move : moves) {
    const Span<const Index> around = neighbours_.neighbours(move.unit);
    if (sizes_[communities_[move.unit]] == 1 ||
        !anyOf(around, [&](Index u) { return communities_[u] == move.to; }) ||
        check.splits(communities_.labels, move.unit, SplitCheck::kNearby)) {
      continue;
    }
    assign(move.unit, move.to);
    append(border, around);
  }
  const bool moved = border.size() > known;
  const auto added = border.begin() + static_cast<std::ptrdiff_t>(known);
  std::sort(added, border.end());
  std::inplace_merge(border.begin(), added, border.end());
  border.erase(std::unique(border.begin(), border.end()), border.end());
  return moved;
}

bool RegionKMeans::refine(Moves order, bool local, const Progress& progress) {
  constexpr Index kMostRounds = 100;
  SplitCheck check(neighbours_);
  std::vector<Index> border;
  const auto findMoves = [&](Index begin, Index end, std::vector<Move>& moves) {
    for (Index at = begin; at < end; ++at) {
      Index& unit = border[at];
      if (!isBorder(unit)) {
        unit = kNone;
      } else if (const Index target = closerCommunity(unit, local); target != kNone) {
        moves.push_back({unit, target});
      }
    }
  };
  for (Index round = 0; round < kMostRounds; ++round) {
    progress.report(round, kMostRounds);
    if (round == 0 || order == Moves::Together) border = sequence(neighbours_.size());
    const std::vector<Move> moves = parallelCollect<Move>(sizeOf(border), 512, findMoves);
    border.erase(std::remove(border.begin(), border.end(), kNone), border.end());
    const bool moved = order == Moves::Together ? moveTogether(moves, progress.part(0, 0))
                                                : moveInTurn(moves, check, border);
    if (!moved) return true;
  }
  return false;
}

}  // namespace regio::core
