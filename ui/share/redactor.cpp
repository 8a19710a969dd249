#include "ui/share/redactor.h"

#include "core/base/built_in_files.h"
#include "ui/base/strings.h"

namespace tiltlab::ui {

namespace {

/// Such as "max", which in small letters tells nothing of a Max, and which scripts need.
bool isTiltlabsOwn(const QString& word) {
    const QRegularExpression alone("(?<![a-z])" + QRegularExpression::escape(word.toLower()) + "(?![a-z])");
    return std::ranges::any_of(builtInFiles(), [&](const auto& file) {
        return (file.first.ends_with(".lua") || file.first.ends_with(".toml")) &&
               qs(file.second).contains(alone);
    });
}

QString patternOf(const QString& word) {
    const QString plain = QRegularExpression::escape(word);
    return isTiltlabsOwn(word) ? R"((?-i:(?=\p{Lu})))" + plain : plain;
}

} // namespace

Redactor::Redactor(const Names& names) {
    constexpr int shortestWord = 3;
    static const QRegularExpression gaps(R"([\s,;<>()]+)");
    QStringList words;
    for (const QString& name : qs(names)) {
        words.prepend(name.trimmed());
        for (const QString& word : name.split(gaps, Qt::SkipEmptyParts)) {
            words += word.size() >= shortestWord && (word.front().isUpper() || word.contains('@'))
                         ? word
                         : QString();
        }
    }
    words.removeAll({});
    std::ranges::transform(words, words.begin(), patternOf);
    if (!words.isEmpty()) {
        names_.emplace(R"((?<![\p{L}\p{N}])(?:)" + words.join('|') + R"()(?![\p{L}\p{N}]))",
                       QRegularExpression::CaseInsensitiveOption);
    }
}

std::string Redactor::operator()(const std::string& text) const {
    // In quotes, a folder's name may have spaces.
    static const QRegularExpression folders(
        R"((?<=["'])(?:~|\.\.)?/(?:[^"'\n/]++/)*+(?=[^"'\n/]+["'])|(?<![\w.:/)\]<])(?:~|\.\.|file://)?/(?:[^\s"'/<>]++/)++)");
    QString kept = qs(text).remove(folders);
    return (names_ ? kept.replace(*names_, "[name]") : kept).toStdString();
}

} // namespace tiltlab::ui
