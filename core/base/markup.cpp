#include "core/base/markup.h"

#include <boost/algorithm/string/replace.hpp>

#include <algorithm>
#include <cctype>
#include <map>
#include <optional>

namespace tiltlab {
namespace {

/// By the names of LaTeX's commands. Small Greek letters come first, up to omega.
const std::vector<std::pair<std::string, std::string>>& symbols() {
    static const std::vector<std::pair<std::string, std::string>> all{
        {"alpha", "α"},      {"beta", "β"},   {"gamma", "γ"}, {"delta", "δ"},   {"epsilon", "ε"},
        {"varepsilon", "ε"}, {"zeta", "ζ"},   {"eta", "η"},   {"theta", "θ"},   {"iota", "ι"},
        {"kappa", "κ"},      {"lambda", "λ"}, {"mu", "μ"},    {"nu", "ν"},      {"xi", "ξ"},
        {"pi", "π"},         {"rho", "ρ"},    {"sigma", "σ"}, {"tau", "τ"},     {"upsilon", "υ"},
        {"phi", "φ"},        {"varphi", "φ"}, {"chi", "χ"},   {"psi", "ψ"},     {"omega", "ω"},
        {"Gamma", "Γ"},      {"Delta", "Δ"},  {"Theta", "Θ"}, {"Lambda", "Λ"},  {"Xi", "Ξ"},
        {"Pi", "Π"},         {"Sigma", "Σ"},  {"Phi", "Φ"},   {"Psi", "Ψ"},     {"Omega", "Ω"},
        {"times", "×"},      {"cdot", "·"},   {"pm", "±"},    {"le", "≤"},      {"leq", "≤"},
        {"ge", "≥"},         {"geq", "≥"},    {"ne", "≠"},    {"approx", "≈"},  {"infty", "∞"},
        {"to", "→"},         {"ell", "ℓ"},    {"sum", "∑"},   {"partial", "∂"}, {"nabla", "∇"},
        {"in", "∈"},         {"sim", "∼"},    {"circ", "∘"},  {"neq", "≠"}};
    return all;
}

bool isLetter(char letter) {
    return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z');
}

/// Reads what stands between two dollars. It takes only what LaTeX would take without any package.
class FormulaReader {
public:
    explicit FormulaReader(std::string_view formula) : rest_(formula) {}

    std::optional<std::vector<Span>> read() {
        return readList({.italic = true}, 0) && rest_.empty() ? std::optional(spans_) : std::nullopt;
    }

private:
    bool take(char letter) {
        const bool isNext = rest_.starts_with(letter);
        rest_.remove_prefix(isNext ? 1 : 0);
        return isNext;
    }

    void add(std::string_view text, bool italic, Script script) {
        if (spans_.empty() || spans_.back().italic != italic || spans_.back().script != script) {
            spans_.push_back({"", italic, script});
        }
        spans_.back().text += text;
    }

    /// Up to a closing brace or the end.
    bool readList(const Span& style, int depth) {
        std::string scripts; // of the last atom
        while (!rest_.empty() && !rest_.starts_with('}')) {
            const char next = rest_.front();
            if (take('_') || take('^')) {
                if (scripts.find(next) != std::string::npos ||
                    !readAtom({"", style.italic, next == '_' ? Script::Sub : Script::Super}, depth)) {
                    return false;
                }
                scripts += next;
            } else if (take(' ')) {
                add(" ", false, style.script);
            } else if (readAtom(style, depth)) {
                scripts.clear();
            } else {
                return false;
            }
        }
        return true;
    }

    bool readAtom(const Span& style, int depth) {
        constexpr int deepest = 8;
        if (take('{')) {
            return depth < deepest && readList(style, depth + 1) && take('}');
        }
        if (take('\\')) {
            return readCommand(style, depth);
        }
        const char letter = rest_.empty() ? '\0' : rest_.front();
        if (letter <= ' ' || std::string_view("%#&_^}~'\x7f").find(letter) != std::string_view::npos) {
            return false;
        }
        add(letter == '-' ? "−" : std::string(1, letter), style.italic && isLetter(letter), style.script);
        return take(letter);
    }

    bool readCommand(const Span& style, int depth) {
        const std::string name(rest_.begin(), std::ranges::find_if_not(rest_, isLetter));
        rest_.remove_prefix(name.size());
        if (name.empty()) {
            const bool isSpace = take(',') || take(' ');
            add(isSpace ? " " : "%", false, style.script);
            return isSpace || take('%');
        }
        if (name == "mathrm" || name == "text") {
            return rest_.starts_with('{') && readAtom({"", false, style.script}, depth);
        }
        static const std::map<std::string, std::string> accents{
            {"bar", "\u0304"}, {"hat", "\u0302"}, {"tilde", "\u0303"}, {"dot", "\u0307"}};
        if (const auto accent = accents.find(name); accent != accents.end()) {
            return (style.script == Script::Normal || depth > 0) && readAccented(accent->second, style);
        }
        if (name == "max" || name == "min" || name == "log") {
            add(name, false, style.script);
            return style.script == Script::Normal || depth > 0;
        }
        const auto symbol = std::ranges::find(symbols(), name, &std::pair<std::string, std::string>::first);
        if (symbol == symbols().end()) {
            return false;
        }
        add(symbol->second,
            symbol <= std::ranges::find(symbols(), "omega", &std::pair<std::string, std::string>::first),
            style.script);
        return true;
    }

    /// One letter, as in {e} or {\alpha}, which then takes the combining mark.
    bool readAccented(const std::string& mark, const Span& style) {
        const std::size_t end = rest_.find('}');
        if (!rest_.starts_with('{') || end == std::string_view::npos) {
            return false;
        }
        const std::string_view letter = rest_.substr(1, end - 1);
        const auto isIt = [&](const auto& symbol) { return letter == "\\" + symbol.first; };
        if ((letter.size() != 1 && std::ranges::none_of(symbols(), isIt)) || !readAtom(style, 0)) {
            return false;
        }
        spans_.back().text += mark;
        return true;
    }

    std::string_view rest_;
    std::vector<Span> spans_;
};

struct Segment {
    std::string source;
    std::optional<std::vector<Span>> formula;
    std::string unread; ///< within its text, what looks like a formula
};

/// As in Pandoc, a formula has no space inside its dollars and no digit after them, so prices stay prices.
std::vector<Segment> segmentsOf(std::string_view label) {
    std::vector<Segment> segments(1);
    while (!label.empty()) {
        const std::size_t end = label.starts_with('$') ? label.find('$', 1) : std::string_view::npos;
        const bool isEnclosed =
            end != std::string_view::npos && end > 1 && label[1] != ' ' && label[end - 1] != ' ' &&
            (end + 1 == label.size() || std::isdigit(static_cast<unsigned char>(label[end + 1])) == 0);
        if (auto formula = isEnclosed ? FormulaReader(label.substr(1, end - 1)).read() : std::nullopt) {
            segments.push_back({std::string(label.substr(0, end + 1)), std::move(formula)});
            segments.emplace_back();
            label.remove_prefix(end + 1);
        } else {
            if (isEnclosed && label.find_first_of("\\_^") < end) {
                segments.back().unread = label.substr(0, end + 1);
            }
            segments.back().source += label.front();
            label.remove_prefix(1);
        }
    }
    return segments;
}

} // namespace

std::vector<Span> spansOf(std::string_view label) {
    std::vector<Span> spans;
    for (const auto& [source, formula, unread] : segmentsOf(label)) {
        std::ranges::copy(formula.value_or(std::vector<Span>{{source}}), std::back_inserter(spans));
    }
    std::erase_if(spans, [](const Span& span) { return span.text.empty(); });
    return spans;
}

std::string withoutMarkup(std::string_view label) {
    static const std::vector<std::string> lowered{"₀", "₁", "₂", "₃", "₄", "₅", "₆", "₇", "₈", "₉"};
    static const std::vector<std::string> raised{"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
    std::string text;
    for (const auto& [letters, italic, script] : spansOf(label)) {
        if (script == Script::Normal) {
            text += letters;
        } else if (letters.find_first_not_of("0123456789") != std::string::npos) {
            text += (script == Script::Sub ? "_" : "^") + letters;
        } else {
            std::ranges::for_each(letters, [&, &digits = script == Script::Sub ? lowered : raised](
                                               char digit) { text += digits[digit - '0']; });
        }
    }
    return text;
}

std::string formulaWarning(std::string_view label) {
    for (const Segment& segment : segmentsOf(label)) {
        if (!segment.unread.empty()) {
            return segment.unread + " is printed as it stands; a formula may have only _, ^, Greek letters, "
                                    "accents and common symbols";
        }
    }
    return {};
}

std::string latexOfText(std::string_view text) {
    // The brackets and the star would be read as part of a line break before them.
    static const std::map<char, std::string> escapes{{'\n', " "},
                                                     {'\\', "\\textbackslash{}"},
                                                     {'~', "\\textasciitilde{}"},
                                                     {'^', "\\textasciicircum{}"},
                                                     {'<', "\\textless{}"},
                                                     {'>', "\\textgreater{}"},
                                                     {'|', "\\textbar{}"},
                                                     {'[', "{[}"},
                                                     {']', "{]}"},
                                                     {'*', "{*}"}};
    std::string result;
    for (const char letter : text) {
        result += std::string_view("&%$#_{}").find(letter) != std::string_view::npos ? "\\" : "";
        result += escapes.contains(letter) ? escapes.at(letter) : std::string(1, letter);
    }
    // pdfLaTeX knows Latin letters, but has the others only as symbols.
    for (const auto& [name, symbol] : symbols()) {
        boost::replace_all(result, symbol, "$\\" + name + "$");
    }
    boost::replace_all(result, "−", "$-$");
    return result;
}

std::string latexOfLabel(std::string_view label) {
    std::string result;
    for (const auto& [source, formula, unread] : segmentsOf(label)) {
        result += formula ? boost::replace_all_copy(source, "\\text{", "\\mathrm{") : latexOfText(source);
    }
    return result;
}

} // namespace tiltlab
