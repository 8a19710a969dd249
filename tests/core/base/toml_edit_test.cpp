// An edit changes the value that it names, in any of TOML's spellings, and nothing else.
#include "core/base/toml_edit.h"
#include "tests/support/checks.h"
#include "tests/support/property.h"
#include "tests/support/suite.h"

namespace toml_edit_test {

using namespace tiltlab;
using namespace tiltlab::test;

namespace {

const std::string spellings = R"(# Öffnung ①
name = "Brücke ①"  # kept 1
start = [ 0,1_0 , +0.4e0 ]
variable.width = {default=2,min = 0.5, help = 'a, "b" } # c'}
"odd key".inner = true
text = """
two
lines"""
unit = [ # kept 2
  { team = 1, set.a = 1, set.b = "é" },
  {team = 2, at = [1, 2]} , {},
  { team = 3 }
]

[set]  # kept 3
tilt = 0.4
team2.kind = 'random'

[deep.er]
x = 1

[[body]]
size = [1, 2, 3] # of the first
[[body.path]]
seconds = 1
[[body.path]]
seconds = 2

[[goal]]

[[body]]
path = []
position = [1, 2, 3])";

using Leaves = std::map<TomlPath, std::string>;

void collect(const TomlNode& node, const TomlPath& path, Leaves& leaves, std::vector<TomlPath>& all) {
    all.push_back(path);
    if (node.isTable()) {
        std::ranges::for_each(node.members(), [&](const TomlNode& member) {
            collect(member, path / member.key(), leaves, all);
        });
    } else if (node.isList()) {
        for (std::size_t index = 0; index < node.items().size(); ++index) {
            collect(node.items()[index], path / index, leaves, all);
        }
    } else {
        leaves[path] = tomlText(node);
    }
}

Leaves leavesOf(const std::string& text) {
    Leaves leaves;
    std::vector<TomlPath> all;
    collect(TomlNode::parse(text, text), {}, leaves, all);
    return leaves;
}

/// What must be left when a path is erased: later items of its list move up.
Leaves without(const Leaves& leaves, const TomlPath& erased, bool isItem) {
    Leaves left;
    for (const auto& [old, value] : leaves) {
        TomlPath path = old;
        const bool isSibling =
            path.size() >= erased.size() && std::equal(erased.begin(), erased.end() - 1, path.begin());
        if (isSibling && path[erased.size() - 1] == erased.back()) {
            continue;
        }
        if (std::string& step = path[isSibling ? erased.size() - 1 : 0];
            isSibling && isItem && std::stoi(step) > std::stoi(erased.back())) {
            step = std::to_string(std::stoi(step) - 1);
        }
        left[path] = value;
    }
    return left;
}

/// Makes a random change, and returns the values that must come of it.
Leaves changeAtRandom(TomlEdit& edit, const std::string& text) {
    const TomlNode root = TomlNode::parse(text, "");
    Leaves leaves;
    std::vector<TomlPath> all;
    collect(root, {}, leaves, all);
    const TomlPath path = *rc::gen::elementOf(all);
    const TomlNode& node = *nodeAt(root, path);
    if (!path.empty() && *rc::gen::element(true, false, false)) {
        edit.erase({path});
        return without(leaves, path, nodeAt(root, {path.begin(), path.end() - 1})->isList());
    }
    if (node.isList()) {
        edit.append(path, TomlNode::parse("added = 'ü'", ""));
        leaves[path / node.items().size() / "added"] = "\"ü\"";
    } else {
        const TomlPath target = node.isTable() ? path / ("new" + std::to_string(text.size())) / "key" : path;
        edit.set(target, "7");
        leaves[target] = "7";
    }
    return leaves;
}

} // namespace

class TomlEditTest : public QObject {
    Q_OBJECT

private slots:
    void randomChangesReadBackAsMade() {
        const std::string crlf =
            "\xEF\xBB\xBF" + QString::fromStdString(spellings).replace("\n", "\r\n").toStdString();
        QVERIFY(holds([&] {
            std::string text = *rc::gen::element(spellings, spellings + "\n", crlf);
            for (int step = 0; step < 12; ++step) {
                TomlEdit edit(text);
                const Leaves wanted = changeAtRandom(edit, text);
                RC_LOG() << text << "\n=====\n";
                text = edit.text();
                RC_ASSERT(leavesOf(text) == wanted);
            }
        }));
    }

    void allElseStaysAsItIs() {
        TomlEdit edit(spellings);
        edit.set({"start", "1"}, "\"gap\"");
        edit.set({"set", "drag"}, "1");
        edit.set({"body", "1", "spin"}, "[0, 0, 1]");
        edit.append({"body"}, TomlNode::parse("shape = 'box'", ""));
        edit.erase({{"unit", "0"}, {"body", "0", "path", "1"}});
        QCOMPARE(edit.text(), QString::fromStdString(spellings)
                                      .replace("1_0", "\"gap\"")
                                      .replace("'random'\n", "'random'\ndrag = 1\n")
                                      .replace("  { team = 1, set.a = 1, set.b = \"é\" },\n", "")
                                      .replace("[[body.path]]\nseconds = 2\n", "")
                                      .toStdString() +
                                  "\nspin = [0, 0, 1]\n\n[[body]]\nshape = \"box\"");
    }
};

TILTLAB_TEST(TomlEditTest)

} // namespace toml_edit_test

#include "toml_edit_test.moc"
