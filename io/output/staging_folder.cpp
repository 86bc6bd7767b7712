#include "io/output/staging_folder.h"

#include <QRegularExpression>
#include <QUuid>

#include <filesystem>

#include "io/messages.h"

namespace regio {
namespace {

constexpr auto kEverything = QDir::AllEntries | QDir::Hidden | QDir::System | QDir::NoDotAndDotDot;

/// The files that make up one dataset with `file`, or would confuse a new one of its name.
QFileInfoList membersOf(const QFileInfo& file) {
  static const QMap<QString, QString> kCompanions{{"shp", "shp|dbf|shx|prj|cpg|qix|qpj|sbn|sbx"},
                                                  {"csv", "csvt"},
                                                  {"gml", "xsd|gfs"},
                                                  {"tab", "dat|map|id|ind"},
                                                  {"mif", "mid"}};
  const QString companions = kCompanions.value(file.suffix().toLower(), "(?!)");
  const QRegularExpression member(
      say("^(", QRegularExpression::escape(file.fileName()), "(-wal|-shm|-journal)?|",
          QRegularExpression::escape(file.completeBaseName()), "\\.(?i)(", companions, "))$"));
  QFileInfoList members;
  for (const QString& name : file.dir().entryList(kEverything, QDir::Unsorted).filter(member))
    members << QFileInfo(file.dir(), name);
  return members;
}

/// A lock whose process has died is free. Files that a run had moved aside go back first.
void removeAbandoned(const QDir& place) {
  static const QRegularExpression kOurs("^\\.regio-[A-Za-z0-9]{6}([a-f0-9]{26})?$");
  for (const QString& name :
       place.entryList({".regio-*"}, QDir::Dirs | QDir::Hidden | QDir::NoSymLinks).filter(kOurs)) {
    QLockFile lock(place.filePath(name + ".lock"));
    lock.setStaleLockTime(0);
    if (!lock.tryLock()) continue;
    for (const QFileInfo& old : QDir(place.filePath(name + "/old")).entryInfoList(kEverything)) {
      if (!place.exists(old.fileName()))
        QDir().rename(old.filePath(), place.filePath(old.fileName()));
    }
    QDir(place.filePath(name)).removeRecursively();
  }
  for (const QString& name : place.entryList({".regio-*.lock"}, QDir::Files | QDir::Hidden)) {
    QLockFile lock(place.filePath(name));
    lock.setStaleLockTime(0);
    lock.tryLock();
  }
}

bool overwrite(const QString& path, const QString& source) {
  QFile from(source);
  QFile to(path);
  if (!from.open(QIODevice::ReadOnly) || !to.open(QIODevice::WriteOnly)) return false;
  while (!from.atEnd() && to.write(from.read(1 << 20)) > 0) continue;
  return to.flush() && to.size() == from.size();
}

}  // namespace

StagingFolder::StagingFolder(const QString& target, QString name)
    : target_(target),
      name_(std::move(name)),
      folder_(target_.dir().filePath(".regio-" + QUuid::createUuid().toString(QUuid::Id128))),
      lock_(folder_.path() + ".lock") {
  removeAbandoned(target_.dir());
  if (!lock_.tryLock() || !QDir().mkdir(folder_.path()) || !folder_.mkdir("old"))
    fail(name_, ": the folder ", target_.path(), " cannot be written to.");
  QFile::setPermissions(folder_.path(), QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
}

StagingFolder::~StagingFolder() {
  bool undone = true;
  for (auto move = moves_.rbegin(); move != moves_.rend(); ++move)
    undone = QDir().rename(move->second, move->first) && undone;
  for (const auto& [path, copy] : overwritten_) undone = overwrite(path, copy) && undone;
  if (undone) folder_.removeRecursively();
}

QString StagingFolder::newPath() {
  const QString subfolder = QString::number(++paths_);
  if (!folder_.mkdir(subfolder))
    fail(name_, ": the folder ", target_.path(), " cannot be written to.");
  return folder_.filePath(subfolder + '/' + target_.fileName());
}

QString StagingFolder::copyOfTarget() {
  QString path = newPath();
  for (const QFileInfo& member : membersOf(target_)) {
    std::error_code error;
    std::filesystem::copy(member.filePath().toStdU16String(),
                          QFileInfo(path).dir().filePath(member.fileName()).toStdU16String(),
                          std::filesystem::copy_options::recursive, error);
    if (error) fail(name_, ": ", member.filePath(), " could not be copied: ", error.message());
  }
  return path;
}

void StagingFolder::swapIn(const QString& path) {
  const QDir place = target_.dir();
  QFileInfoList made = QFileInfo(path).dir().entryInfoList(kEverything);
  if (made.isEmpty()) fail(name_, ": the new file has vanished from ", folder_.path(), ".");
  for (const QFileInfo& file : made) {
    const QFileInfo same(place, file.fileName());
    const QFileInfo old = same.exists() ? same : QFileInfo(target_.filePath());
    if (old.exists() && old.isDir() == file.isDir())
      QFile::setPermissions(file.filePath(), old.permissions());
  }
  for (const QFileInfo& old : membersOf(target_)) {
    const QString aside = folder_.filePath("old/" + old.fileName());
    const std::error_code error = move(old.filePath(), aside);
    if (!error) continue;
    // Windows renames no file that is open, as a loaded layer's is, but lets us write into it.
    const QString replacement = QFileInfo(path).dir().filePath(old.fileName());
    if (!made.removeOne(QFileInfo(replacement)) ||
        !QFile(old.filePath()).open(QIODevice::ReadWrite) ||
        !QFile::copy(old.filePath(), aside + ".old"))
      failToReplace(old.fileName(), error);
    overwritten_.emplace_back(old.filePath(), aside + ".old");
    if (!overwrite(old.filePath(), replacement)) failToReplace(old.fileName(), error);
  }
  for (const QFileInfo& file : made) {
    if (const std::error_code error = move(file.filePath(), place.filePath(file.fileName())))
      failToReplace(file.fileName(), error);
  }
}

void StagingFolder::keep() {
  moves_.clear();
  overwritten_.clear();
}

std::error_code StagingFolder::move(const QString& from, const QString& to) {
  std::error_code error = std::make_error_code(std::errc::file_exists);
  if (!QFileInfo::exists(to))
    std::filesystem::rename(from.toStdU16String(), to.toStdU16String(), error);
  if (!error) moves_.emplace_back(from, to);
  return error;
}

void StagingFolder::failToReplace(const QString& file, std::error_code error) const {
  fail(name_, ": ", target_.dir().filePath(file), " could not be replaced: ", error.message(),
       ". If it is open in a program, close it there.");
}

}  // namespace regio
