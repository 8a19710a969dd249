// Small pieces of wording for messages and tables.
#pragma once

#include <cstdint>
#include <ctime>
#include <string>
#include <string_view>
#include <vector>

namespace tiltlab {

using Names = std::vector<std::string>;

std::string_view trimmed(std::string_view text);
std::string_view withoutByteOrderMark(std::string_view text);
std::string lowerCase(std::string_view text);
std::string joined(const Names& parts, std::string_view separator = ", ");

/// "w1, w2 and w3"
std::string listed(Names parts);
/// A first word of plain letters gets a capital; a name such as w1 or path_length stays as it is.
std::string capitalised(std::string text);
/// Text that a POSIX shell reads as this one word.
std::string shellWord(const std::string& text);
std::string shellLine(Names words);

bool contains(const Names& names, std::string_view name);
/// Appends `name` unless it is there already.
void addOnce(Names& names, const std::string& name);

/// The `name` of each item.
template <class Items>
Names namesOf(const Items& items) {
    Names names;
    names.reserve(items.size());
    for (const auto& item : items) {
        names.emplace_back(item.name);
    }
    return names;
}

/// The item with this `name`, or null.
template <class Items>
const typename Items::value_type* findNamed(const Items& items, std::string_view name) {
    for (const auto& item : items) {
        if (item.name == name) {
            return &item;
        }
    }
    return nullptr;
}

/// "unknown key 'tlit'; did you mean 'tilt'?"
std::string unknownName(std::string_view what, std::string_view name, const Names& known);

/// "15,459"
std::string withThousands(std::int64_t number);
/// "1 run", "15,459 runs"
std::string counted(std::int64_t number, std::string_view noun);
/// A number for the eye: four significant digits, and all whole ones.
std::string rounded(double number);
/// Without the last digits that arithmetic has spoilt: 0.1 times 3 becomes 0.3.
double tidied(double number);

/// "45 s", "3 min 20 s", "2 h 05 min"
std::string durationText(double seconds);
/// "2026-03-01", or "2026-03-01 14:05", in local time.
std::string dateText(std::time_t time, bool withClock);
/// "320 kB", "4.1 MB"
std::string sizeText(double bytes);

} // namespace tiltlab
