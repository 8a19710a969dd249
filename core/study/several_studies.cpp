#include "core/study/several_studies.h"

#include <fmt/format.h>

namespace tiltlab {

Names studyNames(const std::vector<Path>& paths) {
    Names names;
    for (const Path& path : paths) {
        std::string name = path.stem().string();
        for (int twin = 2; contains(names, name); ++twin) {
            name = fmt::format("{} ({})", path.stem().string(), twin);
        }
        names.push_back(name);
    }
    return names;
}

Titles titlesOf(const std::vector<Path>& paths) {
    Titles titles;
    for (const Path& path : paths) {
        titles.given.merge(StudyReader(path).titles().given);
    }
    return titles;
}

RunTable readStudies(const std::vector<Path>& paths, Hashes hashes, Names* caveats) {
    std::vector<RunTable> tables;
    tables.reserve(paths.size());
    std::vector<std::pair<std::string, const RunTable*>> studies;
    for (const std::string& name : studyNames(paths)) {
        const StudyReader study(paths[tables.size()]);
        RunTable& table =
            tables.emplace_back(caveats != nullptr ? study.emptyTable(hashes) : study.runs(hashes));
        if (caveats != nullptr) {
            caveats->push_back(study.caveat(&table));
        }
        studies.emplace_back(name, &table);
    }
    return tables.size() == 1 ? std::move(tables.front()) : RunTable::combine(studies);
}

} // namespace tiltlab
