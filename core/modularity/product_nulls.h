#pragma once

#include <memory>
#include <vector>

#include "core/base/matrix.h"
#include "core/modularity/null_model.h"
#include "core/modularity/sparse_vector.h"

// Null models that are products of what each node holds, and so need only community totals.
namespace regio::core {

/// P_ij = factor * w_i * w_j. With strengths and 1 / 2w it is the model of Newman and Girvan; with
/// ones it is the uniform model.
class ProductNull final : public NullModel {
 public:
  ProductNull(std::vector<double> weights, double factor)
      : weights_(std::move(weights)), totals_(weights_.size(), 0), factor_(factor) {}

  std::unique_ptr<NullModel> contracted(const Partition& groups) const override {
    return std::make_unique<ProductNull>(groups.sums(weights_), factor_);
  }
  void clear() override { std::fill(totals_.begin(), totals_.end(), 0); }
  void insert(Index node, Index community) override { totals_[community] += weights_[node]; }
  void remove(Index node, Index community) override { totals_[community] -= weights_[node]; }
  double expected(Index node, Index community) const override {
    return factor_ * weights_[node] * totals_[community];
  }
  double expectedOfMember(Index node, Index community) override {
    return factor_ * weights_[node] * (totals_[community] - weights_[node]);
  }
  bool isSeparable() const override { return true; }
  double expectedLoop(Index node) const override { return factor_ * square(weights_[node]); }

 private:
  std::vector<double> weights_;
  std::vector<double> totals_;
  double factor_;
};

/// P_ij = the sum over keys of factor[key] * w_i[key] * w_j[key]: with a key for each slice, the
/// model of Newman and Girvan through time.
class KeyedProductNull final : public NullModel {
 public:
  KeyedProductNull(std::vector<SparseVector> weights, std::vector<double> factors)
      : weights_(std::move(weights)), totals_(weights_.size()), factors_(std::move(factors)) {}

  std::unique_ptr<NullModel> contracted(const Partition& groups) const override {
    std::vector<SparseVector> sums(groups.count);
    for (Index node = 0; node < groups.size(); ++node) sums[groups[node]].add(weights_[node], 1);
    return std::make_unique<KeyedProductNull>(std::move(sums), factors_);
  }
  void clear() override {
    for (SparseVector& total : totals_) total.clear();
  }
  void insert(Index node, Index community) override { totals_[community].add(weights_[node], 1); }
  void remove(Index node, Index community) override { totals_[community].add(weights_[node], -1); }
  double expected(Index node, Index community) const override {
    return product(weights_[node], totals_[community]);
  }
  double expectedLoop(Index node) const override { return product(weights_[node], weights_[node]); }
  bool isNeverNegative() const override {
    return std::all_of(factors_.begin(), factors_.end(), [](double factor) { return factor >= 0; });
  }

 private:
  double product(const SparseVector& own, const SparseVector& others) const {
    double sum = 0;
    for (const auto& [key, value] : own.entries()) sum += factors_[key] * value * others[key];
    return sum;
  }

  std::vector<SparseVector> weights_;
  std::vector<SparseVector> totals_;
  std::vector<double> factors_;
};

}  // namespace regio::core
