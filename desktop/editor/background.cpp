#include "desktop/editor/background.h"

#include <qgsapplication.h>
#include <qgstaskmanager.h>

#include <thread>

#include "core/base/parallel.h"
#include "io/messages.h"

namespace regio {
namespace {

class Task : public QgsTask, private core::Listener {
 public:
  Task(const QString& title, Background::Work work, Background::Tell stopped,
       std::shared_ptr<bool> ticket)
      : QgsTask(title, CanCancel | CancelWithoutPrompt),
        work_(std::move(work)),
        stopped_(std::move(stopped)),
        ticket_(std::move(ticket)) {}

 private:
  bool run() override {
    thread_ = std::this_thread::get_id();
    core::withThreads(QgsApplication::maxThreads(), [this] {
      try {
        then_ = work_(core::Progress(*this));
      } catch (...) {
        failure_ = inPlainWords(describeFailure());
      }
    });
    // A failed task would raise a notice of its own.
    return !isCanceled();
  }

  void finished(bool succeeded) override {
    if (!std::exchange(*ticket_, false)) return;
    if (succeeded && then_) return then_();
    stopped_(failure_);
  }

  bool cancelled() const override { return isCanceled(); }
  void advance(double fraction) override {
    if (std::this_thread::get_id() == thread_ && 100 * fraction > progress() + 1)
      setProgress(100 * fraction);
  }
  void note(const std::string& /*message*/) override {}
  void warn(const std::string& /*message*/) override {}

  Background::Work work_;
  Background::Tell stopped_;
  std::shared_ptr<bool> ticket_;
  std::thread::id thread_;
  std::function<void()> then_;
  QString failure_ = "Cancelled.";
};

}  // namespace

void Background::start(const QString& title, Work work) {
  cancel();
  ticket_ = std::make_shared<bool>(true);
  task_ = new Task(title, std::move(work), stopped_, ticket_);
  QgsApplication::taskManager()->addTask(task_);
}

void Background::cancel() {
  if (!isBusy()) return;
  *ticket_ = false;
  if (task_) task_->cancel();
}

}  // namespace regio
