#include "core/rolling/formats/mesh_checks.h"

#include "core/base/error.h"
#include "core/base/value.h"
#include "core/rolling/formats/model.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

namespace tiltlab::rolling {
namespace {

/// Takes the next line off `text`, without its indent and its end.
std::string_view takeLine(std::string_view& text) {
    const auto end = static_cast<std::size_t>(
        std::ranges::find_if(text, [](char letter) { return letter == '\n' || letter == '\r'; }) -
        text.begin());
    const std::string_view line = trimmed(text.substr(0, end));
    text.remove_prefix(std::min(end + (text.substr(end).starts_with("\r\n") ? 2 : 1), text.size()));
    return line;
}

std::string_view takeWord(std::string_view& line) {
    const std::string_view word = line.substr(0, line.find_first_of(" \t"));
    line = trimmed(line.substr(word.size()));
    return word;
}

std::size_t countWords(std::string_view line) {
    std::size_t words = 0;
    for (bool inWord = false; const char letter : line) {
        words += !inWord && letter > ' ' ? 1 : 0;
        inWord = letter > ' ';
    }
    return words;
}

[[noreturn]] void refuseCutShort() {
    throw InputError("it is cut short");
}

void refuseCommas(std::string_view numbers) {
    if (numbers.find(',') != std::string_view::npos) {
        throw InputError(
            fmt::format("'{}' has decimal commas; export it again with points", numbers.substr(0, 60)));
    }
}

/// OBJ states no counts, so only a cut within a line shows.
void checkObj(std::string_view text) {
    std::size_t triangles = 0;
    while (!text.empty()) {
        std::string_view line = takeLine(text);
        const std::string_view word = takeWord(line);
        if ((word == "v" || word == "f") && !line.ends_with('\\')) {
            line = line.substr(0, line.find('#'));
            refuseCommas(line);
            const std::size_t words = countWords(line);
            if (words < 3 && text.empty()) {
                refuseCutShort();
            }
            triangles += word == "f" ? std::max<std::size_t>(words, 2) - 2 : 0;
        }
        if (triangles > maxTriangles) {
            refuseTooManyTriangles();
        }
    }
}

constexpr std::size_t stlHeaderBytes = 84;
constexpr std::size_t stlFacetBytes = 50;

bool isTextStl(std::string_view bytes) {
    return bytes.substr(0, 500).find('\0') == std::string_view::npos &&
           lowerCase(trimmed(withoutByteOrderMark(bytes)).substr(0, 5)) == "solid";
}

std::size_t facetsOfBinaryStl(std::string_view bytes) {
    std::uint32_t facets = 0;
    if (bytes.size() >= stlHeaderBytes) {
        std::memcpy(&facets, bytes.data() + stlHeaderBytes - sizeof facets, sizeof facets);
    }
    return facets;
}

void checkStl(std::string_view bytes) {
    if (isTextStl(bytes)) {
        if (bytes.substr(bytes.size() - std::min<std::size_t>(bytes.size(), 1000)).find("endsolid") ==
            std::string_view::npos) {
            refuseCutShort();
        }
        return;
    }
    const std::size_t facets = facetsOfBinaryStl(bytes);
    if (bytes.size() < stlHeaderBytes + stlFacetBytes * facets) {
        refuseCutShort();
    }
    if (facets > maxTriangles) {
        refuseTooManyTriangles();
    }
}

std::size_t plySize(std::string_view type) {
    if (type.ends_with("char") || type.ends_with("int8")) {
        return 1;
    }
    if (type.ends_with("short") || type.ends_with("16")) {
        return 2;
    }
    return type == "double" || type == "float64" ? 8 : 4;
}

struct PlyElement {
    std::size_t count = 0;
    std::vector<std::pair<std::size_t, std::size_t>>
        fields; ///< the bytes of a list's count, or 0, and of an item
};

void skipPlyRecord(std::string_view& bytes, const PlyElement& element, std::string_view format) {
    if (format == "ascii") {
        const std::string_view line = takeLine(bytes);
        refuseCommas(line);
        std::string_view rest = line;
        const bool isList = element.fields.front().first > 0;
        if (static_cast<double>(countWords(line)) <
            static_cast<double>(element.fields.size()) +
                (isList ? parseNumber(takeWord(rest)).value_or(1) : 0)) {
            refuseCutShort();
        }
        return;
    }
    for (const auto& [countSize, itemSize] : element.fields) {
        std::size_t items = countSize == 0 ? 1 : 0;
        for (std::size_t i = 0; i < std::min({countSize, bytes.size(), std::size_t{4}}); ++i) {
            items |= std::size_t{static_cast<std::uint8_t>(bytes[i])}
                     << 8 * (format == "binary_big_endian" ? countSize - 1 - i : i);
        }
        if (bytes.size() < countSize + items * itemSize) {
            refuseCutShort();
        }
        bytes.remove_prefix(countSize + items * itemSize);
    }
}

void checkPly(std::string_view bytes) {
    std::vector<PlyElement> elements;
    std::string_view format;
    for (std::string_view line; (line = takeLine(bytes)) != "end_header";) {
        if (bytes.empty()) {
            refuseCutShort();
        }
        if (const std::string_view word = takeWord(line); word == "format") {
            format = takeWord(line);
        } else if (word == "element") {
            const bool faces = takeWord(line) == "face";
            elements.push_back(
                {static_cast<std::size_t>(std::fmin(std::fmax(parseNumber(line).value_or(0), 0), 1e15))});
            if (faces && elements.back().count > maxTriangles) {
                refuseTooManyTriangles();
            }
        } else if (word == "property" && !elements.empty()) {
            const std::string_view type = takeWord(line);
            const std::size_t countSize = type == "list" ? plySize(takeWord(line)) : 0;
            elements.back().fields.emplace_back(countSize, plySize(type == "list" ? takeWord(line) : type));
        }
    }
    for (const PlyElement& element : elements) {
        for (std::size_t i = 0; i < element.count && !element.fields.empty(); ++i) {
            skipPlyRecord(bytes, element, format);
        }
    }
}

} // namespace

void checkWholeAndWithinLimits(std::string_view bytes, const std::string& suffix) {
    if (suffix == ".obj") {
        checkObj(bytes);
    } else if (suffix == ".stl") {
        checkStl(bytes);
    } else if (suffix == ".ply") {
        checkPly(bytes);
    }
}

std::string plainObjLines(std::string_view text) {
    text = withoutByteOrderMark(text);
    std::string plain;
    plain.reserve(text.size() + 1);
    while (!text.empty()) {
        if (const std::string_view line = takeLine(text); !line.empty()) {
            plain.append(line).push_back('\n');
        }
    }
    return plain;
}

std::string plainStl(std::string_view bytes) {
    if (!isTextStl(bytes)) {
        return std::string(bytes.substr(0, stlHeaderBytes + stlFacetBytes * facetsOfBinaryStl(bytes)));
    }
    std::string plain;
    std::size_t lastLine = 0;
    for (bytes = withoutByteOrderMark(bytes); !bytes.empty();) {
        const std::string line = lowerCase(takeLine(bytes));
        if (line.starts_with("endsolid") && std::string_view(plain).substr(lastLine).starts_with("solid")) {
            plain.resize(lastLine);
        } else if (!line.empty()) {
            lastLine = plain.size();
            plain.append(line).push_back('\n');
        }
    }
    return plain;
}

} // namespace tiltlab::rolling
