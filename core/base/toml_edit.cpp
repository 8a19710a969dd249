#include "core/base/toml_edit.h"

#include "core/base/pattern.h"

#include <toml++/toml.h>

#include <algorithm>

namespace tiltlab {
namespace {

std::optional<std::size_t> indexIn(const std::string& step, std::size_t size) {
    const std::optional<double> number = parseNumber(step);
    return number && *number >= 0 && *number < static_cast<double>(size) ? std::optional<std::size_t>(*number)
                                                                         : std::nullopt;
}

std::string keyText(const std::string& key) {
    return groupsIn(key, "[A-Za-z0-9_-]+") ? key : tomlText(key);
}

std::string dotted(std::span<const std::string> keys) {
    Names parts;
    std::ranges::transform(keys, std::back_inserter(parts), keyText);
    return joined(parts, ".");
}

Names assignmentsOf(const TomlNode& table) {
    Names lines;
    for (const TomlNode& member : table.members()) {
        lines.push_back(keyText(member.key()) + " = " + tomlText(member));
    }
    return lines;
}

/// A table under a header or made by dotted keys, or a list of tables under headers.
bool isSpread(const toml::node& node) {
    const toml::array* list = node.as_array();
    const toml::table* table = list != nullptr && !list->empty() ? list->front().as_table() : node.as_table();
    return table != nullptr && !table->is_inline();
}

const toml::node* childOf(const toml::node& node, const std::string& step) {
    if (const toml::array* list = node.as_array()) {
        return list->get(indexIn(step, list->size()).value_or(list->size()));
    }
    return node.is_table() ? node.as_table()->get(step) : nullptr;
}

} // namespace

struct TomlEdit::Source {
    struct Splice {
        std::size_t begin = 0;
        std::size_t end = 0;
        std::string text;
    };

    explicit Source(std::string whole) : text(std::move(whole)), root(toml::parse(text)) {
        for (std::size_t at = text.size() - withoutByteOrderMark(text).size(), letter = 0; at <= text.size();
             ++at) {
            if (letter == 0 || text[at - 1] == '\n') {
                lines.push_back(letter);
            }
            if ((static_cast<unsigned char>(text[at]) & 0xC0U) != 0x80U) {
                letters.push_back(static_cast<std::uint32_t>(at));
                ++letter;
            }
        }
    }

    /// The parser counts columns in code points.
    std::size_t offsetOf(toml::source_position position) const {
        return letters[std::min(lines.at(position.line - 1) + position.column - 1, letters.size() - 1)];
    }
    std::size_t beginOf(const toml::node& node) const { return offsetOf(node.source().begin); }
    std::size_t endOf(const toml::node& node) const { return offsetOf(node.source().end); }
    std::size_t lineStart(std::size_t at) const {
        return at <= letters[0] ? letters[0]
                                : std::max<std::size_t>(text.rfind('\n', at - 1) + 1, letters[0]);
    }
    std::size_t lineEnd(std::size_t at) const {
        return std::min(text.find_first_of("\r\n", at), text.size());
    }
    std::size_t nextLine(std::size_t at) const { return std::min(text.find('\n', at), text.size() - 1) + 1; }
    std::size_t skipBlanks(std::size_t at) const {
        return std::min(text.find_first_not_of(" \t", at), text.size());
    }

    /// A table that exists only as the parent of a header has that header's place.
    bool hasHeader(const toml::node& node) const {
        return node.is_table() && isSpread(node) && text[beginOf(node)] == '[' &&
               std::ranges::none_of(*node.as_table(), [&](const auto& member) {
                   return member.second.source().begin == node.source().begin;
               });
    }

    /// The end of the last value in it, or 0. `whole` counts those under later headers too.
    std::size_t lastValueIn(const toml::node& node, bool whole) const {
        std::size_t last = 0;
        const auto take = [&](const toml::node& child) {
            if (!isSpread(child)) {
                last = std::max(last, endOf(child));
            } else if (whole || (child.is_table() && !hasHeader(child))) {
                last = std::max({last, hasHeader(child) ? beginOf(child) : 0, lastValueIn(child, whole)});
            }
        };
        if (const toml::array* list = node.as_array()) {
            std::ranges::for_each(*list, take);
        } else {
            std::ranges::for_each(*node.as_table(), [&](const auto& member) { take(member.second); });
        }
        return last;
    }

    /// The root, and the nodes along as much of the path as exists.
    std::vector<const toml::node*> walk(const TomlPath& path) const {
        std::vector<const toml::node*> nodes{&root};
        for (const std::string& step : path) {
            const toml::node* next = childOf(*nodes.back(), step);
            if (next == nullptr) {
                break;
            }
            nodes.push_back(next);
        }
        return nodes;
    }

    /// The depth of the innermost of these that has braces or a header, in which a key would be written.
    std::size_t holderAmong(std::span<const toml::node* const> nodes) const {
        std::size_t depth = nodes.size() - 1;
        while (depth > 0 && isSpread(*nodes[depth]) && !hasHeader(*nodes[depth])) {
            --depth;
        }
        return depth;
    }

    void insert(std::size_t at, const std::string& added) { splices.push_back({at, at, added}); }

    void addLine(const toml::node& table, const std::string& line) {
        const std::size_t last =
            std::max(lastValueIn(table, false), &table == &root ? 0 : beginOf(table) + 1);
        if (last > 0) {
            return insert(lineEnd(last), newline + line);
        }
        std::size_t at = letters[0]; // after the file's opening comment
        while (text[skipBlanks(at)] == '#') {
            at = nextLine(at);
        }
        insert(at, (at == lineStart(at) ? "" : newline) + line + newline);
    }

    void appendInline(const toml::array& list, const std::string& item) {
        const std::size_t last = endOf(list.back());
        const std::size_t comma = skipBlanks(last);
        const std::size_t start = lineStart(beginOf(list.back()));
        const std::string indent = text.substr(start, skipBlanks(start) - start);
        if (skipBlanks(start) != beginOf(list.back())) {
            insert(last, ", " + item);
        } else if (text[comma] == ',' && lineEnd(comma) < endOf(list)) {
            insert(lineEnd(comma), newline + indent + item + ",");
        } else {
            insert(last, "," + newline + indent + item);
        }
    }

    void eraseSection(const toml::node& table) {
        std::size_t begin = lineStart(beginOf(table));
        while (begin > letters[0] && text[skipBlanks(lineStart(begin - 1))] == '#') {
            begin = lineStart(begin - 1);
        }
        if (begin > letters[0] &&
            lineEnd(skipBlanks(lineStart(begin - 1))) == skipBlanks(lineStart(begin - 1))) {
            begin = lineStart(begin - 1);
        }
        splices.push_back({begin, nextLine(std::max(lastValueIn(table, false), beginOf(table)))});
    }

    void eraseLines(const toml::node& node) {
        if (!isSpread(node)) {
            return splices.push_back({lineStart(beginOf(node)), nextLine(endOf(node))});
        }
        if (hasHeader(node)) {
            eraseSection(node);
        }
        if (const toml::array* list = node.as_array()) {
            std::ranges::for_each(*list, [&](const toml::node& item) { eraseLines(item); });
        } else {
            std::ranges::for_each(*node.as_table(), [&](const auto& member) { eraseLines(member.second); });
        }
    }

    void eraseItem(const toml::node& item) {
        std::size_t next = endOf(item); // its comma may come after comments
        while (std::string_view(" \t\r\n#").find(text[next]) != std::string::npos) {
            next = text[next] == '#' ? nextLine(next) : next + 1;
        }
        const std::size_t end = skipBlanks(text[next] == ',' ? next + 1 : endOf(item));
        const std::size_t start = lineStart(beginOf(item));
        const bool alone = skipBlanks(start) == beginOf(item) && (text[end] == '#' || end == lineEnd(end));
        splices.push_back({alone ? start : beginOf(item), alone ? nextLine(end) : end});
    }

    void eraseInBraces(const toml::node& value, const toml::key& key) {
        const std::size_t before = text.find_last_of("{,", offsetOf(key.source().begin));
        const std::size_t after = skipBlanks(endOf(value));
        splices.push_back(text[before] == ',' ? Splice{before, endOf(value)}
                                              : Splice{before + 1, after + (text[after] == ',' ? 1 : 0)});
    }

    std::string text;
    toml::table root;
    std::string newline = text.find("\r\n") == std::string::npos ? "\n" : "\r\n";
    std::vector<std::uint32_t> letters; ///< the offset of each code point, and of the end
    std::vector<std::size_t> lines;     ///< the first code point of each
    std::vector<Splice> splices;
};

TomlPath operator/(TomlPath path, const std::string& key) {
    path.push_back(key);
    return path;
}

TomlPath operator/(const TomlPath& path, std::size_t index) {
    return path / std::to_string(index);
}

const TomlNode* nodeAt(const TomlNode& document, const TomlPath& path) {
    const TomlNode* node = &document;
    for (auto step = path.begin(); node != nullptr && step != path.end(); ++step) {
        if (node->isList()) {
            const std::optional<std::size_t> index = indexIn(*step, node->items().size());
            node = index ? &node->items()[*index] : nullptr;
        } else {
            node = node->isTable() ? node->find(*step) : nullptr;
        }
    }
    return node;
}

std::string tomlText(const TomlNode& node) {
    if (node.isTable()) {
        return node.members().empty() ? "{}" : "{ " + joined(assignmentsOf(node)) + " }";
    }
    if (!node.isList()) {
        return tomlText(node.value());
    }
    Names items;
    std::ranges::transform(node.items(), std::back_inserter(items),
                           [](const TomlNode& item) { return tomlText(item); });
    return "[" + joined(items) + "]";
}

TomlEdit::TomlEdit(std::string text) : source_(std::make_unique<Source>(std::move(text))) {}

TomlEdit::~TomlEdit() = default;

void TomlEdit::set(const TomlPath& path, const std::string& value) {
    Source& source = *source_;
    const std::vector<const toml::node*> nodes = source.walk(path);
    const toml::node& last = *nodes.back();
    if (nodes.size() > path.size() && isSpread(last)) {
        erase({path});
        return set(path, value);
    }
    if (nodes.size() > path.size()) {
        return source.splices.push_back({source.beginOf(last), source.endOf(last), value});
    }
    if (!last.is_table()) {
        throw InputError("the file has no table in which to put " + dotted(path));
    }
    const std::size_t depth = source.holderAmong(nodes);
    const toml::table& holder = *nodes[depth]->as_table();
    const std::string assignment = dotted(std::span(path).subspan(depth)) + " = " + value;
    if (!holder.is_inline()) {
        source.addLine(holder, assignment);
    } else if (!holder.empty()) {
        source.insert(source.lastValueIn(holder, true), ", " + assignment);
    } else {
        source.splices.push_back({source.beginOf(holder), source.endOf(holder), "{ " + assignment + " }"});
        commit();
    }
}

void TomlEdit::append(const TomlPath& list, const TomlNode& table) {
    Source& source = *source_;
    const std::vector<const toml::node*> nodes = source.walk(list);
    const toml::array* items = nodes.size() > list.size() ? nodes.back()->as_array() : nullptr;
    if (items != nullptr ? isSpread(*items) : nodes.size() == 1 && list.size() == 1) {
        Names header;
        for (std::size_t depth = 0; depth < list.size(); ++depth) {
            if (nodes[depth]->is_table()) {
                header.push_back(list[depth]);
            }
        }
        Names lines{"", "", "[[" + dotted(header) + "]]"};
        std::ranges::move(assignmentsOf(table), std::back_inserter(lines));
        const std::size_t last =
            items != nullptr ? source.lastValueIn(*items, true) : source.text.find_last_not_of("\r\n") + 1;
        source.insert(source.lineEnd(last), joined(lines, source.newline));
    } else if (items != nullptr && !items->empty()) {
        source.appendInline(*items, tomlText(table));
    } else {
        set(list, "[" + source.newline + "    " + tomlText(table) + "," + source.newline + "]");
        commit();
    }
}

void TomlEdit::erase(const std::vector<TomlPath>& paths) {
    commit();
    std::vector<TomlPath> inBraces;
    for (const TomlPath& path : paths) {
        const std::vector<const toml::node*> nodes = source_->walk(path);
        if (nodes.size() <= path.size()) {
            continue;
        }
        const auto above = std::span(nodes).first(path.size());
        if (above.back()->is_array() && !isSpread(*above.back())) {
            source_->eraseItem(*nodes.back());
        } else if (isSpread(*above[source_->holderAmong(above)])) {
            source_->eraseLines(*nodes.back());
        } else if (isSpread(*nodes.back())) { // dotted keys
            for (const auto& [key, value] : *nodes.back()->as_table()) {
                inBraces.push_back(path / std::string(key.str()));
            }
        } else if (paths.size() > 1) { // two would both take the comma between them
            inBraces.push_back(path);
        } else {
            source_->eraseInBraces(*nodes.back(), above.back()->as_table()->find(path.back())->first);
        }
    }
    commit();
    std::ranges::for_each(inBraces, [this](const TomlPath& path) { erase({path}); });
}

void TomlEdit::commit() {
    if (!source_->splices.empty()) {
        source_ = std::make_unique<Source>(text());
    }
}

std::string TomlEdit::text() {
    // A key that ends a table must come before a table that is appended at the same place.
    const auto order = [this](const Source::Splice& splice) {
        return std::pair(splice.begin, splice.text.starts_with(source_->newline + source_->newline));
    };
    std::ranges::stable_sort(source_->splices, {}, order);
    std::string result;
    std::size_t copied = 0;
    for (const auto& [begin, end, text] : source_->splices) {
        result += source_->text.substr(copied, std::max(begin, copied) - copied) + text;
        copied = std::max(copied, end);
    }
    return result + source_->text.substr(copied);
}

} // namespace tiltlab
