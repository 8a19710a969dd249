// Changes a TOML file's text, and leaves its comments, its order and its spelling as they are.
#pragma once

#include "core/base/toml.h"

namespace tiltlab {

/// Keys, and places in lists from 0, such as {"body", "2", "size"}.
using TomlPath = Names;

TomlPath operator/(TomlPath path, const std::string& key);
TomlPath operator/(const TomlPath& path, std::size_t index);

/// Null if there is nothing there.
const TomlNode* nodeAt(const TomlNode& document, const TomlPath& path);

/// Any value, list or table on one line.
std::string tomlText(const TomlNode& node);

/// Changes are gathered and made in one pass, so that a thousand cost little more than one. Hence no change
/// may lie within what an earlier one has set or appended.
class TomlEdit {
public:
    /// `text` must be valid.
    explicit TomlEdit(std::string text);
    ~TomlEdit();
    TomlEdit(const TomlEdit&) = delete;
    TomlEdit& operator=(const TomlEdit&) = delete;

    /// Replaces a value, or adds a key at the end of its table. `value` is as TOML spells it.
    void set(const TomlPath& path, const std::string& value);
    /// Adds a table to a list, in the style of those that it has.
    void append(const TomlPath& list, const TomlNode& table);
    /// Removes keys, or items of lists, with the comments on their lines and just above their headers. Later
    /// items move up.
    void erase(const std::vector<TomlPath>& paths);

    std::string text();

private:
    struct Source;

    void commit();

    std::unique_ptr<Source> source_;
};

} // namespace tiltlab
