// A* against Boost's Dijkstra.
#include "core/base/random.h"
#include "core/paths/search.h"
#include "tests/support/checks.h"
#include "tests/support/suite.h"

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/dijkstra_shortest_paths_no_color_map.hpp>

namespace search_test {

using namespace tiltlab;
using paths::Node;

class SearchTest : public QObject {
    Q_OBJECT

private slots:
    void costsEqualDijkstrasOnRandomGraphs() {
        using Graph = boost::adjacency_list<boost::vecS, boost::vecS, boost::directedS, boost::no_property,
                                            boost::property<boost::edge_weight_t, double>>;
        RandomStream random(1, "graphs");
        std::array<int, 2> found{};
        for (int round = 0; round < 500; ++round) {
            const Node count = 2 + random.below(600);
            std::vector<std::array<double, 2>> places(count);
            std::ranges::generate(places,
                                  [&] { return std::array{random.uniform(0, 9), random.uniform(0, 9)}; });
            const auto apart = [&](Node a, Node b) {
                return std::hypot(places[a][0] - places[b][0], places[a][1] - places[b][1]);
            };
            Graph graph(count);
            std::vector<std::map<Node, double>> edges(count);
            for (Node left = count * (1 + random.below(4)); left > 0; --left) {
                const Node from = random.below(count);
                const Node to = random.below(count);
                if (const double cost = apart(from, to) * random.uniform(1, 2);
                    edges[from].emplace(to, cost).second) {
                    add_edge(from, to, cost, graph);
                }
            }
            std::vector<double> least(count);
            dijkstra_shortest_paths_no_color_map(graph, 0, boost::distance_map(least.data()));

            const Node goal = random.below(count);
            const auto way = paths::aStar(
                0, [&](Node node) { return node == goal; },
                [&](Node node, auto offer) {
                    std::ranges::for_each(edges[node], [&](auto edge) { offer(edge.first, edge.second); });
                },
                [&](Node node) { return apart(node, goal); });
            QCOMPARE(way.has_value(), least[goal] < 1e300);
            ++found.at(way ? 1 : 0);
            if (way) {
                double walked = 0;
                for (std::size_t i = 1; i < way->nodes.size(); ++i) {
                    walked += edges[way->nodes[i - 1]].at(way->nodes[i]);
                }
                QVERIFY(way->nodes.front() == 0 && way->nodes.back() == goal);
                CHECK_NEAR(way->cost, least[goal], 1e-9);
                CHECK_NEAR(walked, least[goal], 1e-9);
            }
        }
        QVERIFY(found[0] > 50 && found[1] > 50);
    }
};

TILTLAB_TEST(SearchTest)

} // namespace search_test

#include "search_test.moc"
