// No label is cut off, overlapped or dropped without a warning. The boxes are those of the glyphs that reach
// the painter, not those that the layout planned.
#include "core/base/markup.h"
#include "core/charts/make_chart.h"
#include "core/study/study_reader.h"
#include "tests/support/checks.h"
#include "tests/support/folder.h"
#include "tests/support/samples.h"
#include "tests/support/suite.h"
#include "ui/base/strings.h"
#include "ui/figures/clipping.h"
#include "ui/figures/figure_file.h"

#include <QFontMetricsF>
#include <QPaintEngine>
#include <QRandomGenerator>

namespace layout_test {

using namespace tiltlab;
using namespace tiltlab::test;

namespace {

/// A page that keeps the place of every piece of text.
class Proof : public QPaintDevice, QPaintEngine {
public:
    Proof() : QPaintEngine(AllFeatures) {}

    QList<std::pair<QString, QPolygonF>> pieces;
    QString letters; ///< all of them, without spaces

    QPaintEngine* paintEngine() const override { return engine_; }

private:
    int metric(PaintDeviceMetric which) const override {
        if (which == PdmDevicePixelRatio || which == PdmDevicePixelRatioScaled) {
            return which == PdmDevicePixelRatio ? 1 : QPaintDevice::metric(which);
        }
        return which == PdmWidth || which == PdmHeight ? 10'000
                                                       : QImage(1, 1, QImage::Format_RGB32).logicalDpiX();
    }
    bool begin(QPaintDevice* /*device*/) override { return true; }
    bool end() override { return true; }
    Type type() const override { return User; }
    void updateState(const QPaintEngineState& /*state*/) override {}
    void drawPixmap(const QRectF& /*to*/, const QPixmap& /*pixmap*/, const QRectF& /*from*/) override {}
    void drawPath(const QPainterPath& /*path*/) override {}
    void drawPolygon(const QPointF* /*points*/, int /*count*/, PolygonDrawMode /*mode*/) override {}
    void drawTextItem(const QPointF& at, const QTextItem& item) override {
        const QRectF ink = QFontMetricsF(item.font()).tightBoundingRect(item.text());
        const QRectF box(at.x() + 1, at.y() + ink.top(), std::min(item.width(), ink.right()) - 2,
                         ink.height());
        if (!item.text().trimmed().isEmpty() && box.isValid()) {
            pieces.append({item.text(), painter()->transform().map(QPolygonF(box))});
        }
        letters += item.text().simplified().remove(' ');
    }

    QPaintEngine* engine_ = this;
};

/// What is wrong with the print, or nothing.
QString faultOf(const Chart& chart, const ui::Print& print) {
    Proof proof;
    print.paint(proof);
    const QRectF page({}, print.millimetres() / 25.4 * 72 * ui::pixelsPerPoint);
    for (qsizetype i = 0; i < proof.pieces.size(); ++i) {
        const auto& [text, box] = proof.pieces[i];
        if (!page.contains(box.boundingRect())) {
            return "cut off: " + text;
        }
        for (const auto& [other, otherBox] : proof.pieces.first(i)) {
            if (box.boundingRect().intersects(otherBox.boundingRect()) && box.intersects(otherBox)) {
                return "overlap: " + text + " and " + other;
            }
        }
    }
    std::vector<Label> needed{{chart.title}, chart.key.label};
    needed.insert(needed.end(), chart.rowTitles.begin(), chart.rowTitles.end());
    for (const Category& category : chart.key.categories) {
        needed.push_back(category.occurs ? category.label : Label());
    }
    for (const Panel& panel : chart.panels) {
        needed.insert(needed.end(), {panel.title, panel.x.label, panel.y.label});
        for (const ChartAxis* axis : {&panel.x, &panel.y}) {
            std::ranges::transform(axis->named ? axis->ticks : std::vector<Tick>(),
                                   std::back_inserter(needed), &Tick::label);
        }
    }
    for (const Label& label : needed) {
        QString wanted;
        std::ranges::for_each(spansOf(label.text), [&](const Span& span) { wanted += ui::qs(span.text); });
        if (!proof.letters.contains(wanted.simplified().remove(' '))) {
            return "dropped: " + wanted;
        }
    }
    return {};
}

/// Each begins with a number of its own, so that none can be found in another.
Titles randomTitles(const RunTable& table, QRandomGenerator& random, int mostWords) {
    const Names words{"of",    "narrow", "bridge",         "Neverball", "distance",
                      "$w_1$", "(m/s)",  "turning-bridge", "WWW"};
    Titles titles;
    const auto give = [&](const std::string& subject) {
        std::string& title = titles.given[subject] = "N" + std::to_string(titles.given.size()) + "x";
        for (int count = random.bounded(mostWords); count > 0; --count) {
            title += " " + words.at(random.bounded(static_cast<int>(words.size())));
        }
    };
    for (const ColumnData& cells : table.columns()) {
        give(cells.name);
        std::ranges::for_each(cells.levels, give);
    }
    return titles;
}

FigureSpec randomFigure(FigureKind kind, QRandomGenerator& random) {
    const Names& places = findNamed(styleOptions(), "legend")->choices;
    FigureSpec spec{.kind = kind,
                    .style = {{"legend", places.at(random.bounded(static_cast<int>(places.size()) - 1))}}};
    for (const char* option : {"letters", "title"}) {
        spec.style[option] =
            random.bounded(3) == 0 ? "A title that goes on for longer than one column is wide" : "";
    }
    if (traitsOf(kind).has(Option::TextAxes) && kind != FigureKind::Parallel) {
        spec.x = {"stage"};
        spec.y = "agent";
        spec.panel = Names();
        if (random.bounded(2) == 0) {
            std::swap(spec.x.front(), spec.y);
        }
    } else if (random.bounded(3) == 0 && kind != FigureKind::Paths && !traitsOf(kind).has(Option::Scoring)) {
        spec.panel = Names();
        (random.bounded(2) == 0 ? spec.rows : spec.columns) = {"repeat"};
    }
    return spec;
}

} // namespace

class LayoutTest : public QObject {
    Q_OBJECT

    Folder folder_;
    Path grid_ = folder_ / "grid.tiltlab";
    Path search_ = folder_ / "search.tiltlab";

private slots:
    void initTestCase() {
        std::string stages;
        for (int i = 1; i <= 18; ++i) {
            stages += fmt::format("{{ file = 'plains', label = 'stage{:02}' }}, ", i);
        }
        std::string agents = "[[agent]]\nkind = 'blend'\nsimplex = { of = ['w1', 'w2', 'w3'], step = 0.5 }\n";
        for (int i = 1; i <= 6; ++i) {
            agents += fmt::format("[[agent]]\nkind = 'straight'\nlabel = 'agent{0}'\nset.tilt = 0.{0}\n", i);
        }
        const std::string start =
            "stages = [" + stages + "]\nrepeats = 2\nset = { start_jitter = 0.3, max_frames = 200 }\n";
        sweepInto(grid_, start + agents);
        sweepInto(
            search_,
            start +
                "[[agent]]\nkind = 'straight'\nsearch = { minimize = 'frames', failure = 500, budget = 144, "
                "between.tilt = [0.3, 0.6] }");
    }

    void everyKindAtEveryPresetFitsOrWarns() {
        QRandomGenerator random(1);
        int warned = 0;
        int tried = 0;
        for (std::size_t index = 0; index < figureKindNames().size(); ++index) {
            const auto kind = static_cast<FigureKind>(index);
            const Path& study = kind == FigureKind::Search ? search_ : grid_;
            const RunTable table = StudyReader(study).runs();
            for (const Preset& preset : presets()) {
                for (const int mostWords : {3, 9}) {
                    Filter filter;
                    for (int stage = random.bounded(2, traitsOf(kind).has(Option::TextAxes) ? 19 : 7) + 1;
                         stage <= 18; ++stage) {
                        filter.clauses.push_back(fmt::format("stage!=stage{:02}", stage));
                    }
                    const Chart chart = makeChart(withDefaultAxes(randomFigure(kind, random), table),
                                                  {.table = table,
                                                   .filter = filter,
                                                   .studies = {study},
                                                   .worlds = worlds(),
                                                   .titles = randomTitles(table, random, mostWords)});
                    const ui::Print print(chart, preset.page);
                    const QString fault = print.warnings().empty() ? faultOf(chart, print) : QString();
                    const std::string name =
                        fmt::format("{}-{}-{}", traitsOf(kind).name, preset.name, mostWords);
                    QVERIFY2(fault.isEmpty(), (name + ": " + fault.toStdString()).c_str());
                    warned += print.warnings().empty() ? 0 : 1;
                    ++tried;
                }
            }
        }
        qInfo("%d of %d figures gave a warning", warned, tried);
        QVERIFY(warned < tried / 3); // or warning of everything would pass
    }

    void theProofFindsFaultsOnAPageThatIsTooSmall() {
        const RunTable table = StudyReader(grid_).runs();
        const Chart chart = makeChart(
            {.kind = FigureKind::Heatmap, .metric = "frames", .x = {"agent"}, .y = "stage"}, {table});
        const ui::Print roomy(chart, presetPage("ieee"));
        QCOMPARE(joined(roomy.warnings()), "");
        QCOMPARE(faultOf(chart, roomy), "");
        const ui::Print cramped(chart, {.width = 80, .height = 40});
        CHECK_HOLDS(joined(cramped.warnings()), "of its 18 names");
        QVERIFY(faultOf(chart, cramped).startsWith("dropped"));
    }

    void noTwoLinesAreAlikeWithoutColour() {
        std::vector<MadeUpRun> runs;
        for (const char* agent : {"a", "b", "c", "d", "e", "f"}) {
            runs.insert(runs.end(), {{1, 1, true, agent}, {2, 2, true, agent}});
        }
        const Chart chart =
            makeChart({.kind = FigureKind::Line, .metric = "score", .x = {"x"}}, {tableOf(runs)});
        std::set<QList<qreal>> dashes;
        for (int series = 0; series < 6; ++series) {
            dashes.insert(ui::printStyle({}).linePen(chart.key, series).dashPattern());
        }
        QCOMPARE(dashes.size(), 6U);
    }

    void shapesAreCutOffAtTheFrame() {
        const QRectF frame(0, 0, 10, 10);
        const QList<QPolygonF> parts =
            ui::partsWithin(QList<QPointF>{{5, 5}, {15, 5}, {15, 8}, {-5, 8}}, frame);
        QCOMPARE(parts.size(), 2);
        QCOMPARE(parts[0].toPolygon(), QPolygon({QPoint(5, 5), QPoint(10, 5)}));
        QCOMPARE(parts[1].toPolygon(), QPolygon({QPoint(10, 8), QPoint(0, 8)}));
        QCOMPARE(ui::areaWithin(QRectF(5, -1e6, 20, 2e6), frame).boundingRect().toRect(), QRect(5, 0, 5, 10));
    }
};

TILTLAB_TEST(LayoutTest)

} // namespace layout_test

#include "layout_test.moc"
