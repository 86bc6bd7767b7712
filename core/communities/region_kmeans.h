#pragma once

#include <vector>

#include "core/base/matrix.h"
#include "core/base/progress.h"
#include "core/graph/graph.h"
#include "core/graph/split_check.h"

namespace regio::core {

/// The contiguous k-means of SCSCD (Wan et al. 2023): communities grow, and trade border units,
/// by the distance of units to their centroids in an embedding.
class RegionKMeans {
 public:
  /// Uses the first `dimensions` columns of `embedding`. Each community of `start` must be
  /// connected, and each part of the map must hold one.
  RegionKMeans(const Graph& neighbours, const Matrix& embedding, Index dimensions, Partition start);

  const Partition& communities() const { return communities_; }

  /// In rounds, each community takes the closest unlabelled unit that touches it.
  void grow(const Progress& progress);

  enum class Moves {
    Together,  ///< As published: all at once, then fragments regrow. A round visits every unit.
    InTurn,    ///< One by one, while each is safe. A round visits only the borders.
  };

  /// Moves border units to the closest centroid until none can move; false if 100 rounds were too
  /// few. A `local` embedding only tells neighbouring communities apart.
  bool refine(Moves order, bool local, const Progress& progress);

 private:
  struct Move {
    Index unit;
    Index to;
  };
  class Frontier;

  double squaredDistanceTo(Index community, Index unit) const {
    return squaredDistance(centroids_[community], embedding_[unit], dimensions_);
  }

  /// Relabels a unit and updates the centroids.
  void assign(Index unit, Index community);
  void addToCentroid(Index community, Index unit, Index sign);
  Index closerCommunity(Index unit, bool local) const;
  bool isBorder(Index unit) const;
  bool moveTogether(std::vector<Move> moves, const Progress& progress);
  bool moveInTurn(const std::vector<Move>& moves, SplitCheck& check, std::vector<Index>& border);

  const Graph& neighbours_;
  const Matrix& embedding_;
  Index dimensions_;
  Partition communities_;
  std::vector<Index> sizes_;
  Matrix sums_;
  Matrix centroids_;
  std::vector<Index> queuedFor_;  ///< The community that last queued an unlabelled unit.
};

}  // namespace regio::core
