// Colours for Lua and TOML.
#pragma once

#include <QPalette>
#include <QSyntaxHighlighter>

namespace tiltlab::ui {

enum class Language : std::uint8_t { Lua, Toml, Plain };

class Highlighter : public QSyntaxHighlighter {
public:
    Highlighter(QTextDocument& document, Language language)
        : QSyntaxHighlighter(&document), language_(language) {}

protected:
    void highlightBlock(const QString& text) override;

private:
    /// Colours a long string or comment of Lua from `from`, and returns where it ends.
    qsizetype highlightLong(const QString& text, qsizetype from, int state);

    Language language_;
};

} // namespace tiltlab::ui
