#include "core/numeric/laplacian.h"

#include <Eigen/Cholesky>
#include <Eigen/SparseCholesky>

#include <atomic>
#include <cmath>
#include <tuple>

#include "core/base/parallel.h"
#include "core/base/thresholds.h"
#include "core/graph/components.h"
#include "core/numeric/conjugate_gradients.h"
#include "core/numeric/lobpcg.h"
#include "core/numeric/multigrid.h"

namespace regio::core {
namespace {

constexpr Index kMostZeroColumns = 64;

using SparseMatrix = Eigen::SparseMatrix<double, Eigen::ColMajor, std::int64_t>;

/// S (L + diag(ground)) S for the diagonal scaling S.
SparseMatrix scaledLaplacian(const Graph& links, const Eigen::VectorXd& ground,
                             const Eigen::VectorXd& scale) {
  std::vector<Eigen::Triplet<double>> entries;
  for (Index a = 0; a < links.size(); ++a) {
    double diagonal = ground[a];
    links.forEach(a, [&](Index b, double weight) {
      if (b != a) diagonal += weight;
      if (b < a) entries.emplace_back(a, b, -weight * scale[a] * scale[b]);
    });
    entries.emplace_back(a, a, diagonal * square(scale[a]));
  }
  SparseMatrix lower(links.size(), links.size());
  lower.setFromTriplets(entries.begin(), entries.end());
  return lower;
}

[[noreturn]] void refuseSpread() {
  throw InputError(
      "The flows differ by too many orders of magnitude to be analysed together. Narrow their "
      "range, by taking their square roots for example.");
}

struct SparseFactor : Eigen::SimplicialLDLT<SparseMatrix> {
  /// The multiplications that factorising takes; known once the pattern is analysed.
  double work() const {
    const auto* starts = m_matrix.outerIndexPtr();
    return sumOver(static_cast<Index>(m_matrix.cols()), [&](Index at) {
      return square(static_cast<double>(starts[at + 1] - starts[at]));
    });
  }
};

/// A Cholesky factor: dense where observed flows would fill a sparse one anyway.
class Factor {
 public:
  explicit Factor(const SparseMatrix& lower) {
    if (lower.nonZeros() > thresholds.mostSparseRowEntries * lower.rows() && lower.rows() <= 4000) {
      dense_.emplace(Eigen::MatrixXd(lower));
    } else {
      sparse_.emplace().analyzePattern(lower);
      if (sparse_->work() > 2e11) refuseSpread();
      sparse_->factorize(lower);
    }
    if ((dense_ ? dense_->info() : sparse_->info()) != Eigen::Success) refuseSpread();
  }

  Eigen::VectorXd solve(const Eigen::VectorXd& right) const {
    if (dense_) return dense_->solve(right);
    return sparse_->solve(right);
  }

 private:
  std::optional<Eigen::LLT<Eigen::MatrixXd>> dense_;
  std::optional<SparseFactor> sparse_;
};

/// The lowest pairs of a connected network, by shift and invert.
Spectrum directSpectrum(const Graph& network, Index count, bool isSmall, const Progress& progress) {
  // The lowest values are the largest of the inverse, which a shift makes definite. It must not be
  // far above them. A large network comes here because they are tiny, and needs them only to 0.1%.
  const Index size = network.size();
  const double shift = isSmall ? 1e-4 : 1e-12;
  const std::vector<double> strengths = network.strengths();
  const Eigen::VectorXd mass = Eigen::VectorXd::Map(strengths.data(), size);
  const Eigen::VectorXd scale = mass.cwiseSqrt().cwiseInverse();
  const Factor factor(scaledLaplacian(network, shift * mass, scale));
  Spectrum spectrum = largestEigenpairs(
      size, count,
      [&](const double* in, double* out) {
        progress.check();
        Eigen::VectorXd::Map(out, size) = factor.solve(Eigen::VectorXd::Map(in, size));
      },
      isSmall ? 1e-9 : 1e-3);

  for (double& value : spectrum.values) value = std::max(0.0, 1 / value - shift);
  Eigen::MatrixXd::Map(spectrum.vectors[0], count, size) *= scale.asDiagonal();
  return spectrum;
}

/// (L + diag(ground)) X = B, for the Laplacian L of `links` and a sparse B.
struct GroundedSystem {
  Graph links;
  std::vector<double> ground;
  std::vector<std::tuple<Index, Index, double>> sources;  ///< The entries of B.
  std::vector<Index> nodes;  ///< The row of the caller's matrix that each row of X goes to.

  /// The rows of B add up to `ground`, so those of X add up to 1. Unlike a residual, that also
  /// shows errors in clusters that hang on weak links.
  bool isSolvedBy(const Matrix& x) const {
    return std::all_of(nodes.begin(), nodes.end(), [&](Index node) {
      return std::abs(std::accumulate(x[node], x[node] + x.columns(), -1.0)) <= 0.02;
    });
  }

  /// To a relative error of about 1e-4 in energy; false if that was not reached.
  bool solveByMultigrid(Matrix& x, const Progress& progress) const {
    const Multigrid grid(links, ground, progress);
    std::atomic<bool> converged{true};
    parallelBlocks(x.columns(), kPanelWidth, [&](Index first, Index end) {
      Panel right(links.size(), Lanes::Zero());
      for (const auto& [row, column, value] : sources) {
        if (column >= first && column < end)
          right[row][column - first] += static_cast<float>(value * grid.scale());
      }
      Multigrid::Workspace workspace;
      const auto multiply = [&](const Panel& in, Panel& out) {
        grid.levels()[0].multiply(in, out);
      };
      const auto precondition = [&](const Panel& in, Panel& out) -> const Panel& {
        grid.precondition(0, in, out, workspace);
        return out;
      };
      const auto product = [](const Panel& a, const Panel& b) { return dot(a, b); };
      const Panel own = conjugateGradients(std::move(right), multiply, precondition, product, 1e-4,
                                           200, progress);
      if (own.empty()) converged = false;
      for (Index row = 0; row < sizeOf(own); ++row)
        std::copy_n(own[row].data(), end - first, x[nodes[row]] + first);
    });
    return converged && isSolvedBy(x);
  }

  void solveDirectly(Matrix& x, const Progress& progress) const {
    const Index size = links.size();
    const Factor factor(scaledLaplacian(links, Eigen::VectorXd::Map(ground.data(), size),
                                        Eigen::VectorXd::Ones(size)));
    for (Index column = 0; column < x.columns(); ++column) {
      progress.check();
      Eigen::VectorXd right = Eigen::VectorXd::Zero(size);
      for (const auto& [row, own, value] : sources) right[row] += own == column ? value : 0;
      const Eigen::VectorXd values = factor.solve(right);
      for (Index row = 0; row < size; ++row) x[nodes[row]][column] = values[row];
    }
    if (!isSolvedBy(x)) refuseSpread();
  }
};

Spectrum connectedSpectrum(const Graph& network, Index count, const Progress& progress) {
  count = std::min(count, network.size());
  if (count == 1) {
    const double volume = sumOf(network.strengths());
    Spectrum constant{{0}, Matrix(network.size(), 1)};
    std::fill_n(constant.vectors[0], network.size(), 1 / std::sqrt(volume));
    return constant;
  }
  std::optional<Spectrum> spectrum;
  const bool isSmall = network.size() <= std::max(thresholds.mostDirectNodes, 8 * count);
  if (!isSmall) spectrum = multilevelSpectrum(network, count, progress);
  if (!spectrum) spectrum = directSpectrum(network, count, isSmall, progress);
  spectrum->values[0] = 0;
  return *std::move(spectrum);
}

}  // namespace

Spectrum lowestSpectrum(const Graph& network, Index count, const Progress& progress) {
  const Partition parts = components(network);
  if (parts.count == 1) return connectedSpectrum(network, count, progress);

  // One solver run on the whole network could miss some of the repeated zeros.
  const Members members = parts.members();
  const Index perPart = std::max(1, count - parts.count + 1);
  std::vector<Spectrum> spectra(parts.count);
  parallelFor(parts.count, [&](Index part) {
    spectra[part] = connectedSpectrum(network.subgraph(members.copy(part)), perPart, progress);
  });

  std::vector<std::tuple<double, Index, Index>> pairs;
  for (Index part = 0; part < parts.count; ++part) {
    for (Index rank = 0; rank < sizeOf(spectra[part].values); ++rank)
      pairs.emplace_back(std::max(0.0, spectra[part].values[rank]), rank, part);
  }
  std::sort(pairs.begin(), pairs.end());
  pairs.resize(std::min(sizeOf(pairs), std::max(count, parts.count)));

  const Index columns = std::min(sizeOf(pairs), std::max(count, kMostZeroColumns));
  Spectrum whole{std::vector<double>(columns), Matrix(network.size(), columns)};
  for (Index at = 0; at < sizeOf(pairs); ++at) {
    const auto [value, rank, part] = pairs[at];
    whole.values[at % columns] = value;
    for (Index local = 0; local < members[part].size(); ++local)
      whole.vectors[members[part][local]][at % columns] = spectra[part].vectors[local][rank];
  }
  return whole;
}

Matrix hittingChances(const Graph& network, const Partition& seedColours,
                      const Progress& progress) {
  const Partition parts = components(network);
  std::vector<bool> seeded(parts.count, false);
  Matrix chances(network.size(), seedColours.count);
  for (Index node = 0; node < network.size(); ++node) {
    if (seedColours[node] == kNone) continue;
    seeded[parts[node]] = true;
    chances[node][seedColours[node]] = 1;
  }

  GroundedSystem system;
  for (Index node = 0; node < network.size(); ++node) {
    if (seedColours[node] != kNone || !seeded[parts[node]]) continue;
    double ground = 0;
    network.forEach(node, [&](Index other, double weight) {
      if (seedColours[other] == kNone) return;
      ground += weight;
      system.sources.emplace_back(sizeOf(system.nodes), seedColours[other], weight);
    });
    system.nodes.push_back(node);
    system.ground.push_back(ground);
  }
  if (system.nodes.empty()) return chances;
  system.links = network.subgraph(system.nodes);
  const bool isSmall = system.links.size() <= thresholds.mostDirectNodes;
  if (isSmall || !system.solveByMultigrid(chances, progress))
    system.solveDirectly(chances, progress);
  return chances;
}

}  // namespace regio::core
