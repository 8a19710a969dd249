#include "core/base/pattern.h"

#include "core/base/lru_cache.h"

#include <regex>

namespace tiltlab {

std::optional<Names> groupsIn(std::string_view text, const char* pattern) {
    constexpr std::size_t longestText = 1000;
    static const LruCache<std::string, std::regex> compiled(unlimitedEntries);
    std::cmatch groups;
    if (text.size() > longestText ||
        !std::regex_match(text.begin(), text.end(), groups,
                          *compiled.get(pattern, [&] { return std::regex(pattern); }))) {
        return std::nullopt;
    }
    return Names(groups.begin() + 1, groups.end());
}

} // namespace tiltlab
