#include "core/rolling/formats/gltf_checks.h"

#include "core/base/error.h"
#include "core/base/pattern.h"

#include <boost/algorithm/string/split.hpp>

#include <cstring>

namespace tiltlab::rolling {
namespace {

/// A .glb file begins with a header of 12 bytes, and then the length and the type of its JSON.
std::string_view jsonOf(std::string_view bytes) {
    constexpr std::size_t lengthAt = 12;
    constexpr std::size_t jsonAt = 20;
    if (!bytes.starts_with("glTF") || bytes.size() < jsonAt) {
        return bytes;
    }
    std::uint32_t length = 0;
    std::memcpy(&length, bytes.data() + lengthAt, sizeof length);
    return bytes.substr(jsonAt, length);
}

/// A list of extensions holds only plain names, so finding it takes no parser, nor the memory of one.
Names listIn(std::string_view json, const std::string& key) {
    const std::size_t named = json.find('"' + key + '"');
    const std::size_t first = json.find('[', named);
    if (named == std::string_view::npos || first == std::string_view::npos) {
        return {};
    }
    constexpr std::size_t longestList = 10'000;
    Names names;
    boost::split(
        names, std::string(json.substr(first + 1, std::min(json.find(']', first) - first - 1, longestList))),
        [](char letter) { return letter == '"' || letter == ',' || letter <= ' '; });
    std::erase(names, "");
    return names;
}

} // namespace

void refuseUnreadExtensions(std::string_view bytes) {
    const std::string_view json = jsonOf(bytes);
    Names unread = listIn(json, "extensionsRequired");
    // Assimp reads Draco, or names it in its refusal. The others are only looks.
    std::erase_if(unread, [](const std::string& name) {
        return groupsIn(name, "KHR_draco_mesh_compression|[A-Z]+_(materials|texture|lights)_.*").has_value();
    });
    if (const std::string instancing = "EXT_mesh_gpu_instancing";
        contains(listIn(json, "extensionsUsed"), instancing)) {
        addOnce(unread, instancing);
    }
    if (!unread.empty()) {
        throw InputError("it needs " + listed(unread) +
                         ", which Tiltlab does not read; export it again without");
    }
}

} // namespace tiltlab::rolling
