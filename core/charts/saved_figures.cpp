#include "core/charts/saved_figures.h"

namespace tiltlab {

std::vector<FigureSpec> savedFigures(const StudyReader& study) {
    std::vector<FigureSpec> specs;
    for (const std::string& text : study.figures()) {
        if (const std::optional<FigureSpec> spec = readFigure(text)) {
            specs.push_back(*spec);
        }
    }
    return specs;
}

FigureSpec savedFigure(const StudyReader& study, std::int64_t place) {
    const Names texts = study.figures();
    if (place > std::ssize(texts)) {
        throw InputError({"--figure"}, "the study has " + counted(std::ssize(texts), "saved figure") +
                                           "; 'plot --save' saves one");
    }
    const std::optional<FigureSpec> spec = readFigure(texts[place - 1]);
    if (!spec) {
        throw InputError({"--figure"}, "this version of Tiltlab cannot read that figure");
    }
    return *spec;
}

int freeFigureId(const std::vector<FigureSpec>& figures, const Notebook& notebook) {
    std::set<int> taken;
    std::ranges::transform(figures, std::inserter(taken, taken.end()), &FigureSpec::id);
    std::ranges::transform(notebook.notes, std::inserter(taken, taken.end()), &Note::figure);
    int id = 1;
    while (taken.contains(id)) {
        ++id;
    }
    return id;
}

std::string figureTitle(const FigureSpec& spec, const std::vector<FigureSpec>& all, const RunTable& table,
                        const Titles& titles) {
    if (spec.style.contains("title")) {
        return spec.style.at("title");
    }
    const ColumnData* metric = table.find(spec.metric);
    const bool isOneOfAKind = std::ranges::count(all, spec.kind, &FigureSpec::kind) <= 1;
    return traitsOf(spec.kind).title +
           (isOneOfAKind || metric == nullptr ? "" : ": " + inSentence(titles.of(*metric)));
}

} // namespace tiltlab
