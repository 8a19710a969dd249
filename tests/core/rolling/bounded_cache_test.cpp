// What navigation keeps has one bound over all stages.
#include "core/rolling/navigation/bounded_cache.h"
#include "tests/support/suite.h"

#include <optional>

namespace bounded_cache_test {

using namespace tiltlab::rolling;

class BoundedCacheTest : public QObject {
    Q_OBJECT

    int made_ = 0;

    /// Two such things fit within the bound, and three do not.
    std::shared_ptr<const int> get(const BoundedCache<int, int>& cache, int key) {
        return cache.get(
            key, [this] { return ++made_; }, [](int /*thing*/) { return mostKeptBytes * 2 / 5; });
    }

private slots:
    void theLeastRecentlyUsedOfAnyCacheGoesUnlessItIsInUse() {
        const BoundedCache<int, int> one;
        std::optional<BoundedCache<int, int>> other(std::in_place);
        const std::weak_ptr first = get(one, 1);
        const std::weak_ptr second = get(*other, 1);
        QCOMPARE(*get(one, 1), 1);
        const std::shared_ptr held = get(one, 2);
        QVERIFY(second.expired() && !first.expired());

        get(*other, 2);
        const std::weak_ptr last = get(*other, 3);
        QVERIFY(first.expired());
        QCOMPARE(get(one, 2), held);
        other.reset();
        QVERIFY(last.expired());
    }
};

TILTLAB_TEST(BoundedCacheTest)

} // namespace bounded_cache_test

#include "bounded_cache_test.moc"
