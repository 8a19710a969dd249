// A recording as the page's script reads it.
#pragma once

#include "core/base/lru_cache.h"
#include "core/study/replay.h"
#include "ui/share/parts.h"
#include "ui/share/redactor.h"

namespace tiltlab::ui {

enum class Detail : std::uint8_t {
    Motion, ///< and where that alone would tell little, as on a board, the gauges
    Whole,
};

/// Packed parts that runs can share, such as a stage's meshes, by their names.
using SharedParts = std::map<std::string, std::shared_ptr<const QByteArray>>;

/// Any thread may call.
class ReplayData {
public:
    explicit ReplayData(const Redactor& redact) : redact_(redact) {}

    /// With a pose at every `stride` frames. What it refers to is added to `needs`.
    PageJson of(const Replay& replay, int stride, Detail detail, SharedParts& needs) const;

private:
    using NamedPart = std::pair<std::string, QByteArray>;

    PageJson shapeOf(const Shape& shape, SharedParts& needs) const;
    PageJson layerOf(const Overlay& layer, int lastFrame) const;

    const Redactor& redact_;
    LruCache<std::shared_ptr<const Mesh>, NamedPart> meshes_{1024};
    LruCache<std::string, NamedPart> casts_{64};
};

} // namespace tiltlab::ui
