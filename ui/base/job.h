// Work that is too slow for the GUI thread, of which only the newest request matters.
#pragma once

#include <QObject>
#include <cstdint>
#include <functional>
#include <memory>
#include <stop_token>

namespace tiltlab::ui {

/// Runs one piece of work at a time. A request that is still waiting gives way to a newer one.
class Job : public QObject {
    Q_OBJECT

public:
    /// What becomes of work that is under way. A stream of requests must let it finish, or none ever would.
    enum class Earlier : std::uint8_t { Dropped, Finishes };

    explicit Job(QObject* parent = nullptr) : QObject(parent) {}
    ~Job() override { stop_.request_stop(); }

    /// `work` takes a stop token, which its cancellation points obey too, and runs on another thread. It may
    /// outlive this, so it must own all that it uses. `done` takes its result, on the GUI thread.
    template <class Work, class Done>
    void start(Work work, Done done, Earlier earlier = Earlier::Dropped) {
        enqueue(
            [work = std::move(work), done = std::move(done)](const std::stop_token& stop) -> Delivery {
                return [done, result = std::make_shared<decltype(work(stop))>(work(stop))] {
                    done(std::move(*result));
                };
            },
            earlier);
    }
    void cancel();
    bool busy() const { return running_; }

    /// Whether any job has a result to come.
    static bool anyBusy();
    /// Returns when the work of all jobs has ended. Nothing is delivered.
    static void waitForAll();

signals:
    /// The work threw.
    void failed(const QString& message);

private:
    using Delivery = std::function<void()>;
    using Task = std::function<Delivery(const std::stop_token&)>;

    void enqueue(Task task, Earlier earlier);
    void launch();

    Task waiting_;
    bool running_ = false;
    std::stop_source stop_;
};

} // namespace tiltlab::ui
