// The core's UTF-8 text and paths, to and from Qt's.
#pragma once

#include "core/base/files.h"
#include "core/base/markup.h"
#include "core/base/text.h"

#include <QRegularExpression>
#include <QStringList>

namespace tiltlab::ui {

inline QString qs(const std::string& text) {
    return QString::fromStdString(text);
}

inline QStringList qs(const Names& names) {
    QStringList list;
    for (const std::string& name : names) {
        list.append(qs(name));
    }
    return list;
}

inline Path toPath(const QString& file) {
    return file.toStdString();
}

/// "three-heuristics" for "Three heuristics".
inline std::string fileStem(const std::string& name) {
    const QRegularExpression gaps("\\W+", QRegularExpression::UseUnicodePropertiesOption);
    const QStringList words = qs(name).toLower().left(60).split(gaps, Qt::SkipEmptyParts);
    return words.isEmpty() ? "untitled" : words.join('-').toStdString();
}

/// For tooltips, which guess whether their text is markup: this is shown as it stands.
inline QString plainTip(const QString& text) {
    return "<p style='white-space:pre'>" + text.toHtmlEscaped() + "</p>";
}

/// A column's or a parameter's identifier, over its help.
inline QString columnTip(const std::string& name, const std::string& help) {
    return plainTip(qs(name + "\n" + help).trimmed());
}

/// For widgets, which set no formulas.
inline QString plainTitle(const std::string& title) {
    return qs(withoutMarkup(title));
}

/// For tabs, menus and buttons, where an ampersand would mark a shortcut.
inline QString withoutMnemonic(QString text) {
    return text.replace('&', "&&");
}

/// The core's messages begin in lower case, to follow a file's name. This makes a sentence of one.
inline QString sentence(const QString& message) {
    return qs(capitalised(message.toStdString())) +
           (message.endsWith('?') || message.endsWith('.') ? "" : ".");
}

} // namespace tiltlab::ui
