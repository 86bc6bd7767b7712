#pragma once

#include <optional>

#include "core/base/accumulator.h"
#include "core/base/progress.h"
#include "core/base/random.h"
#include "core/graph/graph.h"
#include "core/modularity/contiguity_constraint.h"
#include "core/modularity/null_model.h"

namespace regio::core {

/// Moves the nodes of one level of the Leiden method between communities. Where the null model
/// allows it, blocks of consecutive nodes first settle their own affairs side by side.
class NodeMover {
 public:
  /// Gains up to `epsilon` do not count. The arguments must outlive this object.
  NodeMover(const Graph& links, NullModel& null, ContiguityConstraint* contiguity,
            double resolution, double epsilon);

  /// Random within windows, which no block divides, so that large maps are still walked through in
  /// the order of memory. The `order` below must be such a one, or a part of it.
  static std::vector<Index> randomOrder(Index nodes, Random& random);

  /// Moves each node to its best community, and revisits the neighbours of those that moved.
  bool moveNodes(std::vector<Index>& labels, const std::vector<Index>& order,
                 const Progress& progress);

  /// Splits the communities into well-linked groups, which can then move on their own.
  Partition refine(const Partition& communities, const std::vector<Index>& order,
                   const Progress& progress);

 private:
  struct Block;
  template <class Visit>
  void byBlocks(const std::vector<Index>& order, const Progress& progress, const Visit& visit);

  void start(const std::vector<Index>& labels);
  Index bestCommunity(Index node, Index own, Accumulator& weightTo) const;
  void move(Index node, Index target, std::vector<Index>& labels);

  const Graph& links_;
  NullModel& null_;
  ContiguityConstraint* contiguity_;
  double resolution_;
  double epsilon_;
  bool prunes_;
  Index blockSize_;
  std::vector<std::optional<Accumulator>> weightsTo_;  ///< One for each block.
  std::vector<Index> sizes_;
  std::vector<Index> owners_;  ///< The block that holds all of a community, or else kNone.
  std::vector<char> queued_;
};

}  // namespace regio::core
