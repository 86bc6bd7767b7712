#pragma once

#include <functional>
#include <optional>

#include "core/base/partition.h"
#include "core/base/progress.h"

namespace regio::core {

using Attempt = std::function<std::optional<Partition>(Index, const Progress&)>;

/// What the first successful one of `attempts` finds, as if they were made in turn. They run side
/// by side, and those behind a success are cancelled through their progress.
std::optional<Partition> firstFound(Index attempts, const Progress& progress,
                                    const Attempt& attempt);

}  // namespace regio::core
