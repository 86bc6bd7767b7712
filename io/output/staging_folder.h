#pragma once

#include <QDir>
#include <QFileInfo>
#include <QLockFile>

#include <system_error>
#include <vector>

namespace regio {

/// A hidden folder beside a file, in which its replacement is made. Replacing can be undone until
/// `keep` is called.
class StagingFolder {
 public:
  /// Also clears away the folders that killed runs left there. `name` is the output's, for
  /// messages.
  StagingFolder(const QString& target, QString name);
  ~StagingFolder();

  /// A path with the target's file name, in a new subfolder.
  QString newPath();

  /// The same, holding a copy of the target.
  QString copyOfTarget();

  /// Replaces the target and its companion files by those at `path`, which take over their mode.
  void swapIn(const QString& path);
  void keep();

 private:
  std::error_code move(const QString& from, const QString& to);
  [[noreturn]] void failToReplace(const QString& file, std::error_code error) const;

  QFileInfo target_;
  QString name_;
  QDir folder_;
  QLockFile lock_;  ///< Held while the folder is in use.
  int paths_ = 0;
  std::vector<std::pair<QString, QString>> moves_;
  std::vector<std::pair<QString, QString>> overwritten_;  ///< Each file with its old content.
};

}  // namespace regio
