// The parts of the page that are read, as HTML. They need no script, so a mail's preview shows them too.
#pragma once

#include "core/analysis/overview.h"
#include "core/study/stored_texts.h"
#include "ui/share/redactor.h"

namespace tiltlab::ui {

struct PageFigure {
    std::string title;
    std::string caption; ///< or why it cannot be drawn
    std::string part;    ///< empty if it cannot
    int id = 0;
};

/// All of a study's own words pass through `redact`, and are then escaped.
class PageText {
public:
    PageText(const Redactor& redact, const Notebook& notebook) : redact_(redact), notebook_(notebook) {}

    std::string plain(const std::string& text) const;
    /// With the notes that are on neither a run nor one of these figures.
    std::string overview(const Overview& overview, const std::vector<PageFigure>& figures) const;
    std::string figures(const std::vector<PageFigure>& figures) const;
    std::string notesOnRuns(const RunTable& table, const Titles& titles) const;
    std::string tables(const std::vector<Table>& tables) const;
    std::string sources(const std::vector<StoredText>& texts, const std::string& versions) const;

private:
    /// With its formulas set.
    std::string label(const std::string& text) const;
    std::string list(const Names& lines) const;
    std::string notes(const std::function<bool(const Note&)>& isWanted) const;
    std::string table(const Table& table) const;

    const Redactor& redact_;
    const Notebook& notebook_;
};

} // namespace tiltlab::ui
