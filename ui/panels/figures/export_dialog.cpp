#include "ui/panels/figures/export_dialog.h"

#include "core/charts/plot_command.h"
#include "ui/base/strings.h"
#include "ui/base/theme.h"
#include "ui/figures/figure_file.h"
#include "ui/panels/file_dialogs.h"

#include <QApplication>
#include <QBoxLayout>
#include <QClipboard>
#include <QMenu>
#include <QPlainTextEdit>
#include <QScreen>
#include <QScrollArea>

namespace tiltlab::ui {

ExportDialog::ExportDialog(FigureSpec spec, Snapshot snapshot, Worlds worlds, QWidget* parent)
    : QDialog(parent),
      spec_(std::move(spec)),
      snapshot_(std::move(snapshot)),
      worlds_(std::move(worlds)),
      styleForm_(new StyleForm(spec_.style)),
      caption_(named(new QPlainTextEdit, tr("Caption"))) {
    setWindowTitle(tr("Export Figure"));
    setAttribute(Qt::WA_DeleteOnClose);
    resize(1180, 700);
    picture_->setAlignment(Qt::AlignCenter);
    QScrollArea* desk = scrolling(picture_);
    picture_->setBackgroundRole(QPalette::Mid);
    caption_->setReadOnly(true);
    caption_->setTabChangesFocus(true);
    caption_->setFixedHeight(4 * fontMetrics().height() + 12);

    auto* right = new QVBoxLayout;
    right->addWidget(desk, 1);
    right->addWidget(size_);
    right->addWidget(warnings_);
    right->addWidget(error_);
    right->addWidget(caption_);
    right->addLayout(makeButtons());
    auto* layout = new QHBoxLayout(this);
    auto* fields = new QWidget;
    fields->setLayout(stack({form_, styleForm_}));
    static_cast<QBoxLayout*>(fields->layout())->addStretch();
    fields->layout()->setSpacing(12);
    QScrollArea* left = scrolling(fields);
    left->setFixedWidth(23 * fontMetrics().height());
    layout->addWidget(left);
    layout->addLayout(right, 1);

    typing_.setSingleShot(true);
    typing_.setInterval(200);
    connect(form_, &PrintForm::changed, &typing_, qOverload<>(&QTimer::start));
    connect(styleForm_, &StyleForm::changed, &typing_, qOverload<>(&QTimer::start));
    connect(&typing_, &QTimer::timeout, this, &ExportDialog::remake);
    connect(&writing_, &Job::failed, this, [this](const QString& message) { showError(this, message); });
    connect(&charting_, &Job::failed, this, [this](const QString& message) {
        error_->setMessage(message);
        outputs_->setEnabled(false);
    });
    outputs_->setEnabled(false);
    remake();
}

QLayout* ExportDialog::makeButtons() {
    const auto copyText = [](const std::string& text) { QApplication::clipboard()->setText(qs(text)); };
    auto* copy = new QPushButton(icon("copy"), tr("&Copy"));
    auto* menu = new QMenu(copy);
    menu->addAction(tr("Copy &Picture"), this, [this] {
        attempt(this, [this] {
            QApplication::clipboard()->setImage(Print(*chart_, form_->page()).image(form_->page().dpi));
        });
    });
    menu->addAction(tr("Copy &Caption"), this, [=, this] { copyText(chart_->caption); });
    menu->addAction(tr("Copy as Co&mmand"), this, [=, this] {
        copyText(plotCommand(spec_, snapshot_.paths, snapshot_.filter, form_->preset(), form_->page()));
    });
    copy->setMenu(menu);
    auto* data = new QPushButton(tr("Save &Data…"));
    auto* saveButton = new QPushButton(icon("save"), tr("&Save…"));
    auto* close = new QPushButton(tr("Close"));
    connect(data, &QPushButton::clicked, this, &ExportDialog::saveData);
    connect(saveButton, &QPushButton::clicked, this, &ExportDialog::save);
    connect(close, &QPushButton::clicked, this, &QDialog::reject);
    outputs_->setLayout(row({copy, data, nullptr, saveButton}));
    outputs_->setParent(this);
    saveButton->setDefault(true);
    QBoxLayout* line = row({outputs_, close});
    line->setStretch(0, 1);
    return line;
}

void ExportDialog::remake() {
    // Some screens do not know their size.
    const qreal dpi = screen()->physicalDotsPerInch();
    FigureSpec styled = spec_;
    styled.style = styleForm_->figureStyle();
    const auto make = [styled, page = form_->page(),
                       dots = (dpi > 50 && dpi < 400 ? dpi : 96) * devicePixelRatioF(), snapshot = snapshot_,
                       worlds = worlds_](const std::stop_token& stop) {
        const auto chart =
            std::make_shared<const Chart>(makeChart(styled, snapshot.chartSource(worlds, stop)));
        const Print print(*chart, page);
        Preview made{styled, chart, print.image(dots), print.millimetres(), chart->warnings};
        std::ranges::copy(print.warnings(), std::back_inserter(made.warnings));
        return made;
    };
    charting_.start(make, [this](const Preview& made) { preview(made); });
}

void ExportDialog::preview(const Preview& made) {
    spec_ = made.spec;
    chart_ = made.chart;
    styleForm_->suit(*chart_);
    caption_->setPlainText(qs(chart_->caption));
    QPixmap picture = QPixmap::fromImage(made.picture);
    picture.setDevicePixelRatio(devicePixelRatioF());
    picture_->setPixmap(picture);
    size_->setText(tr("%1 × %2 mm, at its true size")
                       .arg(made.millimetres.width(), 0, 'f', 1)
                       .arg(made.millimetres.height(), 0, 'f', 1));
    warnings_->setMessage(made.warnings.empty() ? QString() : sentence(qs(joined(made.warnings, "; "))));
    error_->setMessage({});
    outputs_->setEnabled(true);
}

QString ExportDialog::suggestedName(const QString& suffix) const {
    return qs(snapshot_.paths.front().stem().string() + "-" +
              figureKindNames().at(static_cast<std::size_t>(spec_.kind))) +
           suffix;
}

void ExportDialog::save() {
    const QString file = askWhereToSave(this, tr("Save Figure"), suggestedName({}),
                                        {tr("PDF (*.pdf)"), tr("SVG (*.svg)"), tr("PNG (*.png)")});
    if (!file.isEmpty() && attempt(this, [&] { writeFigure(*chart_, form_->page(), toPath(file)); })) {
        accept();
    }
}

void ExportDialog::saveData() {
    const QString file = askWhereToSave(this, tr("Save Data"), suggestedName(".csv"), {tr("CSV (*.csv)")});
    const auto write = [file, spec = spec_, snapshot = snapshot_,
                        worlds = worlds_](const std::stop_token& /*stop*/) {
        ChartSource source = snapshot.chartSource(worlds, {});
        source.withData = true;
        writeFile(toPath(file), [&](std::ostream& out) {
            writeTables(out, {makeChart(spec, source).data}, TableFormat::Csv);
        });
        return tr("Saved %1").arg(file);
    };
    if (!file.isEmpty()) {
        writing_.start(
            write, [this](const QString& message) { size_->setText(message); }, Job::Earlier::Finishes);
    }
}

} // namespace tiltlab::ui
