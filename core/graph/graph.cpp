#include "core/graph/graph.h"

#include <algorithm>
#include <utility>

#include "core/base/accumulator.h"
#include "core/base/errors.h"
#include "core/base/parallel.h"

namespace regio::core {

void SparseRows::fill(std::vector<Entry>& entries, const std::vector<std::size_t>& ends,
                      Repeats repeats) {
  const Index rows = sizeOf(ends) - 1;
  const auto entriesOf = [&](Index row) {
    return Span<Entry>{entries.data() + (row > 0 ? ends[row - 1] : 0), entries.data() + ends[row]};
  };
  parallelBlocks(rows, 1024, [&](Index begin, Index end) {
    for (Index row = begin; row < end; ++row) {
      const Span<Entry> own = entriesOf(row);
      for (const auto& [column, weight] : own) {
        if (!std::isfinite(weight))
          throw InputError("The weight of a link must be a finite number.", {row, column});
      }
      if (!std::is_sorted(own.begin(), own.end())) std::sort(own.begin(), own.end());
    }
  });
  reserve(rows, entries.size());
  for (Index row = 0; row < rows; ++row) {
    Index previous = kNone;
    for (const auto& [column, weight] : entriesOf(row)) {
      if (std::exchange(previous, column) != column) {
        append(column, weight);
      } else {
        weights_.back() = repeats == Repeats::Sum ? weights_.back() + weight : weight;
      }
    }
    endRow();
  }
}

void SparseRows::reserve(Index nodes, std::size_t entries) {
  starts_.reserve(nodes + 1);
  targets_.reserve(entries);
  weights_.reserve(entries);
}

double SparseRows::weight(Index a, Index b) const {
  const Span<const Index> row = neighbours(a);
  const Index* found = std::lower_bound(row.begin(), row.end(), b);
  return found != row.end() && *found == b ? weights_[found - targets_.data()] : 0;
}

bool SparseRows::linked(Index a, Index b) const {
  return std::binary_search(neighbours(a).begin(), neighbours(a).end(), b);
}

std::vector<double> SparseRows::strengths() const {
  return rowSums([](Index, Index, double weight) { return weight; });
}

static Graph symmetric(Index nodes, const std::vector<Link>& links, Graph::Repeats repeats) {
  return Graph(nodes, repeats, [&](const auto& add) {
    for (const auto& [a, b, weight] : links) {
      if (a == b && repeats == Graph::Repeats::Largest) continue;
      add(a, b, weight);
      add(b, a, weight);
    }
  });
}

Graph Graph::summing(Index nodes, const std::vector<Link>& links) {
  return symmetric(nodes, links, Repeats::Sum);
}

Graph Graph::linking(Index nodes, const std::vector<Link>& links) {
  return symmetric(nodes, links, Repeats::Largest);
}

std::vector<Link> Graph::links() const {
  std::vector<Link> links;
  links.reserve(entryCount() / 2);
  for (Index a = 0; a < size(); ++a) {
    forEach(a, [&](Index b, double weight) {
      if (a < b) links.push_back({a, b, weight});
    });
  }
  return links;
}

Graph Graph::subgraph(const std::vector<Index>& nodes) const {
  // No table of all nodes: many small subgraphs must stay linear. A node's position is at most its
  // number, and lower by at most the count of those left out.
  const Index leftOut = size() - sizeOf(nodes);
  const auto positionOf = [&](Index node) {
    const auto last = nodes.begin() + std::min(node + 1, sizeOf(nodes));
    const auto found = std::lower_bound(nodes.begin() + std::max(0, node - leftOut), last, node);
    return found != last && *found == node ? static_cast<Index>(found - nodes.begin()) : kNone;
  };
  Graph result;
  result.reserve(sizeOf(nodes), sumOf(mapped(nodes, [&](Index at) { return degree(at); })));
  for (const Index node : nodes) {
    forEach(node, [&](Index other, double weight) {
      if (const Index position = positionOf(other); position != kNone)
        result.append(position, weight);
    });
    result.endRow();
  }
  return result;
}

SparseRows SparseRows::contracted(const Partition& groups) const {
  const Members members = groups.members();
  // Each block needs a table of all groups, so there are few.
  const Index blockSize = std::max(2048, blockCount(groups.count, 8));
  std::vector<SparseRows> blocks(blockCount(groups.count, blockSize));
  parallelBlocks(groups.count, blockSize, [&](Index begin, Index end) {
    Accumulator sums(groups.count);
    std::vector<Accumulator::Entry> row;
    SparseRows& block = blocks[begin / blockSize];
    block.reserve(end - begin, entryCount() / 2 / blocks.size());
    for (Index group = begin; group < end; ++group) {
      for (const Index node : members[group]) {
        forEach(node, [&](Index other, double weight) {
          if (groups[other] != kNone) sums.add(groups[other], weight);
        });
      }
      row.assign(sums.entries().begin(), sums.entries().end());
      sums.clear();
      std::sort(row.begin(), row.end(), [](const auto& a, const auto& b) { return a.key < b.key; });
      for (const auto& [other, weight] : row) block.append(other, weight);
      block.endRow();
    }
  });
  if (blocks.size() == 1) return std::move(blocks[0]);
  SparseRows result;
  result.reserve(groups.count, sumOf(mapped(blocks, &SparseRows::entryCount)));
  for (const SparseRows& block : blocks) {
    for (Index row = 1; row <= block.size(); ++row)
      result.starts_.push_back(result.entryCount() + block.starts_[row]);
    core::append(result.targets_, block.targets_);
    core::append(result.weights_, block.weights_);
  }
  return result;
}

}  // namespace regio::core
