#include "ui/editor/highlighter.h"

#include "ui/base/colours.h"

#include <QGuiApplication>
#include <QRegularExpression>

namespace tiltlab::ui {
namespace {

/// In the order of the patterns' groups, from the first.
enum class Token : std::uint8_t { LongOpening = 1, Comment, Text, Keyword, Number, Call };

const QRegularExpression& patternOf(Language language) {
    static const QRegularExpression lua(
        R"(((?:--)?\[=*\[)|(--.*)|("(?:\\.|[^"\\])*+"?|'(?:\\.|[^'\\])*+'?)|)"
        R"(\b(and|break|do|else|elseif|end|for|function|goto|if|in|local|not|or|repeat|return|then|until|while)\b|)"
        R"(\b(\d[\w.]*|true|false|nil)\b|\b(\w+)(?=\s*[({]))");
    static const QRegularExpression toml(
        R"(((?!))|(#.*)|("(?:\\.|[^"\\])*+"?|'[^']*+'?)|(^\s*\[+[A-Za-z_][\w.]*\]+)|\b(\d[\w.]*|true|false)\b|([\w.]+)(?=\s*=))");
    return language == Language::Lua ? lua : toml;
}

QColor colourOf(Token token) {
    const QPalette palette = QGuiApplication::palette();
    const std::map<Token, int> series{
        {Token::Text, 2}, {Token::Keyword, 4}, {Token::Number, 3}, {Token::Call, 0}};
    return token == Token::Comment
               ? palette.color(QPalette::PlaceholderText)
               : mixed(seriesColour(series.at(token)), palette.color(QPalette::Text), 0.3);
}

} // namespace

// A block's state is 0 outside, and within: twice one more than the count of equals signs, plus 1 for a
// comment.
qsizetype Highlighter::highlightLong(const QString& text, qsizetype from, int state) {
    const QString closing = "]" + QString(state / 2 - 1, '=') + "]";
    const qsizetype found = text.indexOf(closing, from);
    const qsizetype end = found < 0 ? text.size() : found + closing.size();
    setFormat(static_cast<int>(from), static_cast<int>(end - from),
              colourOf(state % 2 == 1 ? Token::Comment : Token::Text));
    setCurrentBlockState(found < 0 ? state : 0);
    return end;
}

void Highlighter::highlightBlock(const QString& text) {
    setCurrentBlockState(0);
    qsizetype from = previousBlockState() > 0 ? highlightLong(text, 0, previousBlockState()) : 0;
    while (language_ != Language::Plain) {
        const QRegularExpressionMatch match = patternOf(language_).match(text, from);
        if (!match.hasMatch()) {
            return;
        }
        const auto token = static_cast<Token>(match.lastCapturedIndex());
        if (const QString found = match.captured(); token == Token::LongOpening) {
            from =
                highlightLong(text, match.capturedStart(),
                              2 * (static_cast<int>(found.count('=')) + 1) + (found.startsWith('-') ? 1 : 0));
        } else {
            setFormat(static_cast<int>(match.capturedStart()), static_cast<int>(found.size()),
                      colourOf(token));
            from = match.capturedEnd();
        }
    }
}

} // namespace tiltlab::ui
