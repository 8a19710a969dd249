#include "core/base/text.h"

#include "core/base/value.h"

#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace tiltlab {
namespace {

std::size_t editDistance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t j = 1; j < row.size(); ++j) {
            const std::size_t replaced = diagonal + (letter == b[j - 1] ? 0 : 1);
            diagonal = row[j];
            row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
        }
    }
    return row.back();
}

} // namespace

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view blank = " \t\r\n";
    const std::size_t first = text.find_first_not_of(blank);
    return first == std::string_view::npos ? ""
                                           : text.substr(first, text.find_last_not_of(blank) - first + 1);
}

std::string_view withoutByteOrderMark(std::string_view text) {
    return text.substr(text.starts_with("\xEF\xBB\xBF") ? 3 : 0);
}

std::string lowerCase(std::string_view text) {
    return boost::to_lower_copy(std::string(text), std::locale::classic());
}

std::string joined(const Names& parts, std::string_view separator) {
    return fmt::to_string(fmt::join(parts, separator));
}

std::string listed(Names parts) {
    if (parts.size() < 2) {
        return joined(parts);
    }
    const std::string last = std::move(parts.back());
    parts.pop_back();
    return joined(parts) + " and " + last;
}

std::string capitalised(std::string text) {
    const std::size_t end = text.find_first_not_of("abcdefghijklmnopqrstuvwxyz");
    if (!text.empty() && end != 0 && (end == std::string::npos || text[end] == ' ')) {
        text.front() = std::toupper(text.front(), std::locale::classic());
    }
    return text;
}

std::string shellLine(Names words) {
    std::ranges::transform(words, words.begin(), shellWord);
    return joined(words, " ");
}

std::string shellWord(const std::string& text) {
    const auto isPlain = [](char letter) {
        return std::isalnum(letter, std::locale::classic()) ||
               std::string_view("_-+=.,:/").find(letter) != std::string_view::npos;
    };
    return !text.empty() && std::ranges::all_of(text, isPlain)
               ? text
               : "'" + boost::replace_all_copy(text, "'", "'\\''") + "'";
}

bool contains(const Names& names, std::string_view name) {
    return std::ranges::find(names, name) != names.end();
}

void addOnce(Names& names, const std::string& name) {
    if (!contains(names, name)) {
        names.push_back(name);
    }
}

std::string unknownName(std::string_view what, std::string_view name, const Names& known) {
    const std::string message = fmt::format("unknown {} '{}'", what, name);
    if (known.empty()) {
        return message + "; there are none to choose from";
    }
    const std::string typed = lowerCase(name.substr(0, 100));
    const auto distance = [&](const std::string& other) { return editDistance(typed, lowerCase(other)); };
    const std::string& nearest = *std::ranges::min_element(known, {}, distance);
    if (known.size() <= 12 && distance(nearest) > std::max<std::size_t>(2, typed.size() / 2)) {
        return fmt::format("{}; the choices are {}", message, joined(known));
    }
    return fmt::format("{}; did you mean '{}'?", message, nearest);
}

std::string withThousands(std::int64_t number) {
    return (number < 0 ? "-" : "") + fmt::to_string(fmt::group_digits(std::abs(number)));
}

std::string counted(std::int64_t number, std::string_view noun) {
    return fmt::format("{} {}{}", withThousands(number), noun, number == 1 ? "" : "s");
}

std::string rounded(double number) {
    if (std::abs(number) >= 1000 && std::abs(number) < 1e15) {
        return fmt::format("{:.0f}", number);
    }
    return fmt::format("{:.4g}", number + 0.0);
}

double tidied(double number) {
    return parseNumber(fmt::format("{:.12g}", number)).value_or(number);
}

std::string durationText(double seconds) {
    const auto whole = static_cast<std::int64_t>(std::ceil(seconds));
    if (whole < 60) {
        return fmt::format("{} s", whole);
    }
    if (whole < 3600) {
        return fmt::format("{} min {:02} s", whole / 60, whole % 60);
    }
    return fmt::format("{} h {:02} min", whole / 3600, whole / 60 % 60);
}

std::string dateText(std::time_t time, bool withClock) {
    std::tm local{};
    localtime_r(&time, &local);
    std::array<char, 64> text{};
    return {text.data(), withClock ? std::strftime(text.data(), text.size(), "%F %R", &local)
                                   : std::strftime(text.data(), text.size(), "%F", &local)};
}

std::string sizeText(double bytes) {
    if (bytes < 1e6) {
        return fmt::format("{:.0f} kB", std::ceil(bytes / 1e3));
    }
    return bytes < 1e9 ? fmt::format("{:.1f} MB", bytes / 1e6) : fmt::format("{:.1f} GB", bytes / 1e9);
}

} // namespace tiltlab
