#include "ui/panels/import_dialog.h"

#include "core/study/study_writer.h"
#include "ui/base/strings.h"
#include "ui/models/sweeper.h"

#include <QDialogButtonBox>
#include <QHeaderView>
#include <QPushButton>
#include <QTableWidget>
#include <QVBoxLayout>

namespace tiltlab::ui {
namespace {

/// In the order of a column's choices.
enum class Use : std::uint8_t { LeftOut, Stage, Agent, Parameter, Metric, Lower, Higher, Success };

Use useOf(const std::string& column, const ImportChoice& choice) {
    if (column == choice.stage || column == choice.agent) {
        return column == choice.stage ? Use::Stage : Use::Agent;
    }
    if (contains(choice.metrics.value_or(Names()), column)) {
        return column == choice.success ? Use::Success : Use::Metric;
    }
    return contains(choice.parameters.value_or(Names()), column) ? Use::Parameter : Use::LeftOut;
}

} // namespace

ImportDialog::ImportDialog(Path file, Worlds worlds, QWidget* parent)
    : QDialog(parent),
      file_(std::move(file)),
      worlds_(std::move(worlds)),
      table_(named(new QTableWidget, tr("Preview"))) {
    setWindowTitle(tr("Import %1").arg(qs(file_.filename().string())));
    setAttribute(Qt::WA_DeleteOnClose);
    resize(1040, 460);
    table_->setEditTriggers(QAbstractItemView::NoEditTriggers);
    table_->setSelectionMode(QAbstractItemView::NoSelection);
    table_->verticalHeader()->hide();
    decimal_->addItem(tr("As the numbers show"), 0);
    decimal_->addItem(tr("Point"), int{'.'});
    decimal_->addItem(tr("Comma"), int{','});
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    import_ = buttons->addButton(tr("Import"), QDialogButtonBox::AcceptRole);
    import_->setEnabled(false);

    auto* layout = new QVBoxLayout(this);
    for (QWidget* part : std::initializer_list<QWidget*>{table_, summary_, error_}) {
        layout->addWidget(part);
    }
    layout->addLayout(row({plainLabel(tr("Decimal mark")), decimal_, nullptr, buttons}));

    connect(decimal_, &QComboBox::activated, this, &ImportDialog::check);
    connect(buttons, &QDialogButtonBox::accepted, this, &ImportDialog::write);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(&working_, &Job::failed, this, [this](const QString& message) {
        summary_->clear();
        error_->setMessage(message);
    });

    using Read = std::pair<std::shared_ptr<const Sheet>, ImportChoice>;
    const auto read = [name = file_.string(), worlds = worlds_](const std::stop_token& /*stop*/) -> Read {
        const auto sheet =
            std::make_shared<const Sheet>(FileSource("").read(name), Path(name).filename().string());
        return {sheet, completed({}, *sheet, worlds)};
    };
    working_.start(read, [this](const Read& found) {
        sheet_ = found.first;
        preview(found.second);
        check();
    });
}

void ImportDialog::preview(const ImportChoice& guess) {
    constexpr std::size_t mostRows = 50;
    const QStringList uses{tr("Left out"), tr("Stage"),          tr("Agent"),          tr("Parameter"),
                           tr("Metric"),   tr("Less is better"), tr("More is better"), tr("Success")};
    table_->setColumnCount(static_cast<int>(sheet_->columns().size()));
    table_->setRowCount(static_cast<int>(std::min(sheet_->rows(), mostRows)) + 1);
    table_->setHorizontalHeaderLabels(qs(sheet_->columns()));
    for (int column = 0; const std::string& name : sheet_->columns()) {
        if (!isFixedColumn(name)) {
            QComboBox* role = roles_[name] = comboBox(tr("What %1 is").arg(qs(name)));
            role->addItems(uses);
            role->setCurrentIndex(static_cast<int>(useOf(name, guess)));
            connect(role, &QComboBox::activated, this, &ImportDialog::check);
            table_->setCellWidget(0, column, role);
        }
        for (int line = 1; line < table_->rowCount(); ++line) {
            table_->setItem(
                line, column,
                new QTableWidgetItem(qs(std::string(sheet_->cell(line - 1, column).substr(0, 200)))));
        }
        ++column;
    }
    table_->resizeColumnsToContents();
    table_->resizeRowsToContents();
}

ImportChoice ImportDialog::choice() const {
    ImportChoice choice{Names(), Names(), "", "",
                        "",      {},      {}, static_cast<char>(decimal_->currentData().toInt())};
    const std::map<Use, std::optional<std::string>*> singles{
        {Use::Stage, &choice.stage}, {Use::Agent, &choice.agent}, {Use::Success, &choice.success}};
    const std::map<Use, Names*> lists{
        {Use::Parameter, &*choice.parameters}, {Use::Lower, &choice.lower}, {Use::Higher, &choice.higher}};
    for (const std::string& name : sheet_->columns()) {
        const Use use =
            roles_.contains(name) ? static_cast<Use>(roles_.at(name)->currentIndex()) : Use::LeftOut;
        if (singles.contains(use)) {
            if (const std::string other = *std::exchange(*singles.at(use), name); !other.empty()) {
                throw InputError(tr("%1 and %2 cannot both be: %3")
                                     .arg(qs(other), qs(name), roles_.at(name)->currentText())
                                     .toStdString());
            }
        } else if (lists.contains(use)) {
            lists.at(use)->push_back(name);
        }
        if (use >= Use::Metric) {
            choice.metrics->push_back(name);
        }
    }
    return choice;
}

void ImportDialog::check() {
    if (!sheet_) {
        return;
    }
    import_->setEnabled(false);
    const auto take = [this](std::shared_ptr<const Imported> result) {
        result_ = std::move(result);
        const RunTable& table = result_->table;
        const Names& ranking = table.schema().ranking;
        summary_->setText(tr("%1 on %2. %3 %4")
                              .arg(qs(counted(table.size(), "run")),
                                   qs(counted(std::ssize(table[column::stage].levels), "stage")),
                                   ranking.empty()
                                       ? tr("No metric ranks the settings.")
                                       : tr("Settings are ranked by %1.").arg(qs(listed(ranking))),
                                   qs(joined(result_->warnings, "\n"))));
        error_->setMessage({});
        import_->setEnabled(true);
    };
    try {
        working_.start(
            [sheet = sheet_, chosen = choice(), worlds = worlds_](const std::stop_token& /*stop*/) {
                return std::make_shared<const Imported>(importRuns(*sheet, chosen, worlds));
            },
            take);
    } catch (const InputError& error) {
        working_.cancel();
        emit working_.failed(qs(error.what()));
    }
}

void ImportDialog::write() {
    import_->setEnabled(false);
    const auto store = [result = result_, file = file_](const std::stop_token& /*stop*/) {
        Path study = Sweeper::newStudyPath(file.stem().string());
        writeImportedStudy(study, result->table, file.filename().string());
        return study;
    };
    working_.start(store, [this](const Path& study) {
        emit imported(study);
        accept();
    });
}

} // namespace tiltlab::ui
