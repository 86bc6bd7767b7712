#pragma once

#include <memory>

#include "core/base/partition.h"

namespace regio::core {

/// The weights P that a network is expected to have by chance, summed over the communities of a
/// partition under change. It starts with every community empty; there are as many as nodes.
class NullModel {
 public:
  virtual ~NullModel() = default;

  /// An empty model whose nodes are the groups of this one's. With singletons it is a copy.
  virtual std::unique_ptr<NullModel> contracted(const Partition& groups) const = 0;

  virtual void clear() = 0;
  virtual void insert(Index node, Index community) = 0;
  virtual void remove(Index node, Index community) = 0;

  /// P between a node and the members of a community that it is not in.
  virtual double expected(Index node, Index community) const = 0;

  /// The same for the community that it is in.
  virtual double expectedOfMember(Index node, Index community) {
    remove(node, community);
    const double others = expected(node, community);
    insert(node, community);
    return others;
  }

  /// Whether asking changes nothing, and several threads may change different communities.
  virtual bool isSeparable() const { return false; }

  /// P between a node and itself. It shifts modularity but never changes the best partition.
  virtual double expectedLoop(Index node) const = 0;

  /// If so, a community without enough links to a node need not be looked at.
  virtual bool isNeverNegative() const { return true; }

  /// P summed over the ordered pairs inside communities. Leaves the model holding them.
  double expectedInside(const Partition& communities) {
    clear();
    double total = 0;
    for (Index node = 0; node < communities.size(); ++node) {
      total += 2 * expected(node, communities[node]) + expectedLoop(node);
      insert(node, communities[node]);
    }
    return total;
  }
};

}  // namespace regio::core
