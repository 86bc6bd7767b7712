#pragma once

#include <cstddef>
#include <vector>

#include "core/base/index.h"
#include "core/base/parallel.h"
#include "core/base/partition.h"

namespace regio::core {

/// An undirected pair of nodes.
struct Link {
  Index a;
  Index b;
  double weight = 1;
};

/// A square sparse matrix in compressed rows.
class SparseRows {
 public:
  enum class Repeats { Sum, Largest };

  SparseRows() = default;

  /// From the entries that `list(add)` passes to `add(row, column, weight)`, in any order. It is
  /// called twice. @throws InputError for a weight that is not finite.
  template <class List>
  SparseRows(Index rows, Repeats repeats, const List& list) {
    std::vector<std::size_t> ends(rows + 1, 0);
    list([&](Index row, Index, double) { ++ends[row + 1]; });
    std::partial_sum(ends.begin(), ends.end(), ends.begin());
    std::vector<Entry> entries(ends.back());
    list([&](Index row, Index column, double weight) { entries[ends[row]++] = {column, weight}; });
    fill(entries, ends, repeats);
  }

  Index size() const { return sizeOf(starts_) - 1; }
  Index degree(Index node) const { return static_cast<Index>(starts_[node + 1] - starts_[node]); }

  /// In a graph, twice the number of links, plus the loops.
  std::size_t entryCount() const { return targets_.size(); }
  std::size_t firstEntry(Index node) const { return starts_[node]; }
  double weightAt(std::size_t entry) const { return weights_[entry]; }

  /// Ascending.
  Span<const Index> neighbours(Index node) const {
    return {targets_.data() + starts_[node], targets_.data() + starts_[node + 1]};
  }

  /// Calls `visit(neighbour, weight)`, in ascending order of neighbour.
  template <class Visit>
  void forEach(Index node, const Visit& visit) const {
    for (std::size_t at = starts_[node], end = starts_[node + 1]; at < end; ++at)
      visit(targets_[at], weights_[at]);
  }

  /// 0 where there is no link.
  double weight(Index a, Index b) const;
  bool linked(Index a, Index b) const;
  std::vector<double> strengths() const;
  /// For each row, the sum of `term(row, column, weight)` over its entries.
  template <class Term>
  std::vector<double> rowSums(const Term& term) const {
    std::vector<double> sums(size());
    parallelBlocks(size(), 8192, [&](Index begin, Index end) {
      for (Index row = begin; row < end; ++row) {
        double sum = 0;
        forEach(row, [&](Index column, double weight) { sum += term(row, column, weight); });
        sums[row] = sum;
      }
    });
    return sums;
  }

  /// One node for each group, with the weights summed; a group's inner weight becomes its loop.
  SparseRows contracted(const Partition& groups) const;

  /// Building by hand: append each row's entries in ascending order, then end the row.
  void reserve(Index nodes, std::size_t entries);
  void append(Index target, double weight) {
    targets_.push_back(target);
    weights_.push_back(weight);
  }
  void endRow() { starts_.push_back(targets_.size()); }

 private:
  using Entry = std::pair<Index, double>;
  void fill(std::vector<Entry>& entries, const std::vector<std::size_t>& ends, Repeats repeats);

  std::vector<std::size_t> starts_{0};
  std::vector<Index> targets_;
  std::vector<double> weights_;
};

/// An undirected weighted graph: a symmetric matrix W.
class Graph : public SparseRows {
 public:
  using SparseRows::SparseRows;
  Graph() = default;
  explicit Graph(SparseRows symmetric) : SparseRows(std::move(symmetric)) {}

  /// W = F + F^T for the matrix F that `links` list, so repeats add up and a loop counts twice.
  /// The sums do not depend on the order of `links`.
  static Graph summing(Index nodes, const std::vector<Link>& links);

  /// Each pair once, with the largest weight listed for it; loops are dropped.
  static Graph linking(Index nodes, const std::vector<Link>& links);

  /// Each link once, with a < b; no loops.
  std::vector<Link> links() const;

  /// The links among `nodes` (ascending), which are renumbered by their position.
  Graph subgraph(const std::vector<Index>& nodes) const;

  Graph contracted(const Partition& groups) const { return Graph(SparseRows::contracted(groups)); }

  /// The graph with weights `weigh(a, b, weight)`, which must be symmetric; 0 drops the link.
  template <class Weigh>
  Graph reweighted(const Weigh& weigh) const {
    Graph result;
    result.reserve(size(), entryCount());
    for (Index a = 0; a < size(); ++a) {
      forEach(a, [&](Index b, double old) {
        if (const double weight = weigh(a, b, old); weight != 0) result.append(b, weight);
      });
      result.endRow();
    }
    return result;
  }

  /// The links that stay inside a group.
  Graph within(const Partition& groups) const {
    return reweighted([&](Index a, Index b, double w) { return groups[a] == groups[b] ? w : 0; });
  }
};

}  // namespace regio::core
