#include "core/base/expression.h"

#include "core/base/error.h"
#include "core/base/text.h"

#include <fmt/core.h>
#include <muParser.h>

#include <algorithm>
#include <array>
#include <cfenv>
#include <cmath>
#include <numbers>

namespace tiltlab {
namespace {

template <class Function>
struct Named {
    const char* name;
    Function* function;
};

constexpr double degreesPerRadian = 180 / std::numbers::pi;

constexpr auto ofOne = std::to_array<Named<double(double)>>({
    {"abs", [](double x) { return std::abs(x); }},
    {"floor", [](double x) { return std::floor(x); }},
    {"ceil", [](double x) { return std::ceil(x); }},
    {"round", [](double x) { return std::round(x); }},
    {"sqrt", [](double x) { return std::sqrt(x); }},
    {"exp", [](double x) { return std::exp(x); }},
    {"log", [](double x) { return x > 0 ? std::log(x) : NAN; }},
    {"log10", [](double x) { return x > 0 ? std::log10(x) : NAN; }},
    {"sin", [](double x) { return std::sin(x); }},
    {"cos", [](double x) { return std::cos(x); }},
    {"tan", [](double x) { return std::tan(x); }},
    {"asin", [](double x) { return std::asin(x); }},
    {"acos", [](double x) { return std::acos(x); }},
    {"atan", [](double x) { return std::atan(x); }},
    {"rad", [](double x) { return x / degreesPerRadian; }},
    {"deg", [](double x) { return x * degreesPerRadian; }},
});

constexpr auto ofTwo = std::to_array<Named<double(double, double)>>({
    {"atan2", [](double y, double x) { return std::atan2(y, x); }},
    {"hypot", [](double x, double y) { return std::hypot(x, y); }},
    {"pow", [](double x, double y) { return std::pow(x, y); }},
    {"mod", [](double x, double y) { return x - y * std::floor(x / y); }},
});

constexpr auto ofMany = std::to_array<Named<double(const double*, int)>>({
    {"min", [](const double* x, int count) { return *std::min_element(x, x + count); }},
    {"max", [](const double* x, int count) { return *std::max_element(x, x + count); }},
});

/// Returns all the names that it has defined.
Names define(mu::Parser& parser, const Settings& variables) {
    Names names;
    parser.ClearFun();
    parser.ClearConst();
    parser.DefineConst("pi", std::numbers::pi);
    for (const auto& [name, value] : variables) {
        if (const auto* number = std::get_if<double>(&value)) {
            parser.DefineConst(name, *number);
            names.push_back(name);
        }
    }
    const auto add = [&](const auto& functions) {
        for (const auto& [name, function] : functions) {
            if (!variables.contains(name)) {
                parser.DefineFun(name, function);
            }
        }
    };
    add(ofOne);
    add(ofTwo);
    add(ofMany);
    return names;
}

std::string causeOf(const mu::ParserError& error, const mu::Parser& parser, const Names& variables) {
    const std::string& token = error.GetToken();
    const std::string word = token.substr(0, token.find_first_not_of(parser.ValidNameChars()));
    if (error.GetCode() != mu::ecUNASSIGNABLE_TOKEN || word.empty() || std::isdigit(word.front()) != 0) {
        return "it is no expression: " + lowerCase(error.GetMsg().substr(0, 1)) + error.GetMsg().substr(1);
    }
    const std::string& expression = parser.GetExpr();
    if (!trimmed(expression.substr(expression.find(word, error.GetPos()) + word.size())).starts_with('(')) {
        return variables.empty() ? fmt::format("unknown variable '{}'; none is declared", word)
                                 : unknownName("variable", word, variables);
    }
    Names functions;
    for (const auto& [name, callback] : parser.GetFunDef()) {
        functions.push_back(name);
    }
    return unknownName("function", word, functions);
}

} // namespace

double evaluate(const std::string& expression, const Settings& variables) {
    thread_local mu::Parser parser;
    parser.EnableOptimizer(false); // it would work out both sides of a condition
    const Names names = define(parser, variables);
    double result = 0;
    std::feclearexcept(FE_DIVBYZERO | FE_INVALID);
    try {
        parser.SetExpr(expression);
        result = parser.Eval();
    } catch (const mu::ParserError& error) {
        throw InputError(causeOf(error, parser, names));
    }
    if (std::fetestexcept(FE_DIVBYZERO) != 0) {
        throw InputError("it divides by zero");
    }
    if (parser.GetNumResults() != 1) {
        throw InputError("it is several numbers; a decimal takes a point");
    }
    if (std::isnan(result) || std::fetestexcept(FE_INVALID) != 0) {
        throw InputError(
            "it divides zero by zero, or asks a function for a value that it lacks, as sqrt(-1) does");
    }
    return result;
}

} // namespace tiltlab
