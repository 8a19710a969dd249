// Single runs, sweeps, and reading studies.
#include "core/api/api.h"
#include "core/base/cancellation.h"
#include "core/base/system.h"
#include "core/study/several_studies.h"

#include <atomic>

#include "python/bindings/binding.h"

namespace tiltlab::python {
namespace {

py::dict run(const std::string& stage, const std::string& agent, const std::string& file,
             const Names& assignments, const Names& measures, std::int64_t repeat,
             std::optional<std::int64_t> seed) {
    std::optional<SingleRun> single;
    Names warnings;
    RunResult result;
    interruptibly([&](const std::stop_token& stop) {
        const CancellationScope scope(stop);
        single.emplace(RunRequest{stage, agent, file, assignments, measures, repeat, seed});
        warnings = single->plan().checkVariants();
        const std::unique_ptr<Run> started = single->start();
        while (!started->hasEnded()) {
            started->step();
        }
        result = started->result();
    });
    warnings.push_back(result.remark);
    warn(warnings);
    const Settings row = single->row(result);
    const std::vector<Column>& columns = single->plan().schema().columns;
    Names wholeNumbers;
    for (const Column& column : columns) {
        if (column.type == ValueType::Integer) {
            wholeNumbers.push_back(column.name);
        }
    }
    const py::dict values = toDict(row, wholeNumbers);
    py::dict ordered;
    for (const Column& column : columns) {
        ordered[column.name.c_str()] = values[column.name.c_str()];
    }
    return ordered;
}

/// Without `study`, it resumes the study that `experiment` names.
void sweep(const std::string& experiment, const std::optional<Path>& study, const Names& assignments,
           std::optional<std::int64_t> repeats, std::optional<int> threads, bool force,
           const std::vector<Path>& reuse, const py::function& report) {
    std::optional<Sweep> prepared;
    interruptibly([&](const std::stop_token& stop) {
        const CancellationScope scope(stop);
        prepared.emplace(
            sweepOf({experiment, assignments, repeats}, {study.value_or(Path()), force, {}, reuse}));
    });
    warn(prepared->warnings());

    std::atomic<std::int64_t> done = 0;
    std::atomic<std::int64_t> total = 0;
    Progress last;
    const SweepOptions options{.threads = checkedThreads(threads),
                               .onProgress = [&](const Progress& progress) {
                                   done = progress.done;
                                   total = progress.total;
                               }};
    std::int64_t reported = -1;
    const auto tick = [&] {
        if (total > 0 && done != reported) {
            reported = done;
            report(reported, total.load());
        }
    };
    interruptibly(
        [&](const std::stop_token& stop) {
            SweepControl control;
            const std::stop_callback cancel(stop, [&] { control.cancel(); });
            last = prepared->run(*prepared->open(), control, options);
        },
        tick);
    tick();
    warn({last.warning});
    warn(last.remarks);
}

/// A name, a type, the levels of text, and the cells as doubles, for each column.
py::list read(const std::vector<Path>& studies) {
    RunTable table;
    Names caveats;
    interruptibly([&](const std::stop_token& stop) {
        const CancellationScope scope(stop);
        table = readStudies(studies, Hashes::Included, &caveats);
    });
    warn(caveats);
    py::list columns;
    for (const ColumnData& column : table.columns()) {
        std::vector<double> cells;
        cells.reserve(table.size());
        for (Row row = 0; row < table.size(); ++row) {
            cells.push_back(column[row]);
        }
        columns.append(py::make_tuple(
            column.name, column.type, column.levels,
            py::bytes(reinterpret_cast<const char*>(cells.data()), cells.size() * sizeof(double))));
    }
    return columns;
}

} // namespace

void bindStudies(py::module_& module) {
    py::enum_<ValueType>(module, "ValueType")
        .value("NUMBER", ValueType::Number)
        .value("INTEGER", ValueType::Integer)
        .value("BOOLEAN", ValueType::Boolean)
        .value("TEXT", ValueType::Text);
    module.def("run", &run);
    module.def("sweep", &sweep);
    module.def("read", &read);
}

} // namespace tiltlab::python
