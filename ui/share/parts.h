// The page's data, in parts that its script unpacks one at a time. web/page/data.d.ts describes them.
#pragma once

#include <nlohmann/json.hpp>

#include <QByteArray>

namespace tiltlab::ui {

using PageJson = nlohmann::json;

/// An element of the page that holds the data, packed.
QByteArray packedPart(const std::string& name, const PageJson& data);

/// Each number less the one `lag` places before it, which packs better.
std::vector<std::int64_t> differences(std::vector<std::int64_t> numbers, std::size_t lag = 1);

} // namespace tiltlab::ui
