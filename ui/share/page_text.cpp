#include "ui/share/page_text.h"

#include "ui/base/strings.h"

#include <fmt/core.h>

namespace tiltlab::ui {
namespace {

std::string htmlOf(const std::string& text) {
    return qs(text).toHtmlEscaped().toStdString();
}

std::string section(const std::string& heading, const std::string& content) {
    return content.empty() ? "" : fmt::format("<section>\n<h2>{}</h2>\n{}</section>\n", heading, content);
}

} // namespace

std::string PageText::plain(const std::string& text) const {
    return htmlOf(redact_(text));
}

std::string PageText::label(const std::string& text) const {
    std::string html;
    for (const Span& span : spansOf(redact_(text))) {
        const std::string words = span.italic ? "<i>" + htmlOf(span.text) + "</i>" : htmlOf(span.text);
        html += span.script == Script::Normal
                    ? words
                    : fmt::format("<{0}>{1}</{0}>", span.script == Script::Sub ? "sub" : "sup", words);
    }
    return html;
}

std::string PageText::list(const Names& lines) const {
    std::string html;
    std::ranges::for_each(lines, [&](const std::string& line) { html += "<li>" + label(line) + "</li>\n"; });
    return html.empty() ? "" : "<ul>\n" + html + "</ul>\n";
}

std::string PageText::notes(const std::function<bool(const Note&)>& isWanted) const {
    std::string html;
    for (Note note : notebook_.notes) {
        if (isWanted(note)) {
            const std::optional<int> frame = std::exchange(note.frame, {});
            html += fmt::format(
                "<blockquote>{}<footer>{}{}</footer></blockquote>\n", plain(note.text),
                plain(note.signature()),
                frame ? fmt::format(R"( <a href="#run={0}&amp;frame={1}">at frame {1}</a>)", note.run, *frame)
                      : "");
        }
    }
    return html;
}

std::string PageText::overview(const Overview& overview, const std::vector<PageFigure>& figures) const {
    const std::size_t starred = notebook_.runs().size();
    return fmt::format(
               "<header>\n<h1>{}</h1>\n<p class=\"muted\">{}</p>\n<p class=\"text\">{}</p>\n{}{}</header>\n",
               plain(overview.name), plain(overview.byLine()), plain(overview.description),
               notes([&](const Note& note) {
                   return note.run == 0 && (note.figure == 0 ||
                                            std::ranges::count(figures, note.figure, &PageFigure::id) == 0);
               }),
               starred == 0 ? ""
                            : fmt::format("<p><a href=\"#notes\">Stars and notes on {}</a></p>\n",
                                          counted(static_cast<std::int64_t>(starred), "run"))) +
           section("What was varied", list(overview.design)) + section("Findings", list(overview.findings));
}

std::string PageText::figures(const std::vector<PageFigure>& figures) const {
    std::string html;
    for (int number = 1; const PageFigure& figure : figures) {
        const std::string picture = fmt::format(
            R"(<div class="picture" data-part="{}" tabindex="0" role="application" )"
            R"(aria-label="Figure {}. Arrow keys step between its marks, and Enter replays one."></div>)",
            figure.part, number);
        html += fmt::format(
            "<figure>\n<h3>{}. {}</h3>\n{}\n<figcaption>{}</figcaption>\n{}</figure>\n", number,
            label(figure.title), figure.part.empty() ? "" : picture, label(figure.caption),
            notes([&](const Note& note) { return note.figure != 0 && note.figure == figure.id; }));
        ++number;
    }
    return section("Figures", html);
}

std::string PageText::notesOnRuns(const RunTable& table, const Titles& titles) const {
    std::string html;
    for (const std::int64_t run : notebook_.runs()) {
        const std::optional<Row> row = table.rowOf({0, run});
        html += fmt::format(
            "<div data-run=\"{0}\"><p><a href=\"#run={0}\">{1}Run {0}</a> {2}</p>\n{3}</div>\n", run,
            notebook_.stars.contains(run) ? "★ " : "", row ? label(runPhrase(table, *row, titles)) : "",
            notes([run](const Note& note) { return note.run == run; }));
    }
    return html.empty() ? "" : "<div id=\"notes\">" + section("Starred runs and notes", html) + "</div>\n";
}

std::string PageText::table(const Table& table) const {
    const auto line = [&](const char* tag, const std::function<std::string(std::size_t)>& textOf) {
        std::string cells;
        for (std::size_t column = 0; column < table.columns.size(); ++column) {
            cells += fmt::format("<{0}{1}>{2}</{0}>", tag,
                                 isNumeric(table, column) ? " class=\"number\"" : "", label(textOf(column)));
        }
        return "<tr>" + cells + "</tr>\n";
    };
    std::string html = line("th", [&](std::size_t column) { return headingOf(table, column); });
    for (std::size_t row = 0; row < table.rows.size(); ++row) {
        html += line("td", [&](std::size_t column) { return shownCell(table, row, column); });
    }
    return "<div class=\"wide\"><table>\n" + html + "</table></div>\n";
}

std::string PageText::tables(const std::vector<Table>& tables) const {
    constexpr std::size_t mostRowsInView = 16;
    std::string html;
    for (const Table& one : tables) {
        html += fmt::format("<details{}><summary>{}</summary>\n{}<p class=\"muted\">{}</p></details>\n",
                            one.rows.size() <= mostRowsInView ? " open" : "", label(one.title), table(one),
                            label(one.note));
    }
    return section("Tables", html);
}

std::string PageText::sources(const std::vector<StoredText>& texts, const std::string& versions) const {
    std::string html;
    for (const StoredText& stored : texts) {
        html += fmt::format(
            "<details><summary>{} <span class=\"muted\">{}</span></summary><pre>{}</pre></details>\n",
            plain(stored.name), plain(stored.role), plain(stored.text));
    }
    return section("Set-up", html + "<p class=\"muted\">" + plain(versions) + "</p>\n");
}

} // namespace tiltlab::ui
