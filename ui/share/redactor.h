// Takes out of a study's texts what a page must not tell: the author's folders, and if asked, people's names.
#pragma once

#include "core/base/text.h"

#include <QRegularExpression>

namespace tiltlab::ui {

class Redactor {
public:
    /// Each of `names` is taken out as a whole, and so is each of its words that has a capital. A word that
    /// the built-in stages and scripts use stays where it is in small letters.
    explicit Redactor(const Names& names);

    /// A path from the root, the home folder or a parent keeps only its file's name.
    std::string operator()(const std::string& text) const;

private:
    std::optional<QRegularExpression> names_;
};

} // namespace tiltlab::ui
