#pragma once

#include <string>

#include "core/base/errors.h"

namespace regio::core {

/// Receives the progress and the log of a run. Any thread may call it.
class Listener {
 public:
  virtual ~Listener() = default;
  virtual bool cancelled() const = 0;
  virtual void advance(double fraction) = 0;
  virtual void note(const std::string& message) = 0;
  virtual void warn(const std::string& message) = 0;
};

/// One step's share of a run's progress bar. Silent when default-constructed.
class Progress {
 public:
  Progress() = default;
  explicit Progress(Listener& listener) : listener_(&listener) {}

  /// The share of this step between two fractions.
  Progress part(double from, double to) const {
    Progress share = *this;
    share.start_ = start_ + width_ * from;
    share.width_ = width_ * (to - from);
    return share;
  }

  Progress step(double at, double steps) const { return part(at / steps, (at + 1) / steps); }

  /// The same share without the log, for steps that repeat.
  Progress quiet() const {
    Progress share = *this;
    share.logs_ = false;
    return share;
  }

  bool cancelled() const { return listener_ != nullptr && listener_->cancelled(); }

  /// @throws Cancelled
  void check() const {
    if (cancelled()) throw Cancelled();
  }

  /// @throws Cancelled
  void report(double done, double total = 1) const {
    check();
    if (listener_ != nullptr && total > 0) listener_->advance(start_ + width_ * done / total);
  }

  /// `report` for tight loops: it acts on every 1,024th step.
  void tick(std::int64_t step, std::int64_t total) const {
    if (step % 1024 == 0) report(static_cast<double>(step), static_cast<double>(total));
  }

  void note(const std::string& message) const {
    if (listener_ != nullptr && logs_) listener_->note(message);
  }

  void warn(const std::string& message) const {
    if (listener_ != nullptr && logs_) listener_->warn(message);
  }

 private:
  Listener* listener_ = nullptr;
  double start_ = 0;
  double width_ = 1;
  bool logs_ = true;
};

}  // namespace regio::core
