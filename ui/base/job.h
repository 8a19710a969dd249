// Work that is too slow for the GUI thread, of which mostly the newest request alone matters.
#pragma once

#include <QObject>
#include <QStringList>
#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <stop_token>

namespace tiltlab::ui {

/// Runs one piece of work at a time. No failure is lost: unless `failed` is connected, a dialog shows it.
class Job : public QObject {
    Q_OBJECT

public:
    /// What becomes of earlier requests.
    enum class Earlier : std::uint8_t {
        Dropped,
        Finishes,  ///< work that is under way does, as a stream of requests needs; one that is waiting gives
                   ///< way
        AllFinish, ///< in their order, as files that were asked for must
    };

    /// `activity` is what the window says while it lasts, such as "Exporting runs".
    explicit Job(QString activity = {}) : activity_(std::move(activity)) {}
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
    /// Those of the jobs that are busy.
    static QStringList activities();
    /// Its `busyChanged` is emitted for every job.
    static Job& any();
    /// Returns when the work of all jobs has ended. Nothing is delivered.
    static void waitForAll();

signals:
    /// The work threw.
    void failed(const QString& message);
    void busyChanged();

private:
    using Delivery = std::function<void()>;
    using Task = std::function<Delivery(const std::stop_token&)>;

    void enqueue(Task task, Earlier earlier);
    void launch();
    void fail(const QString& message);

    QString activity_;
    std::deque<Task> waiting_;
    bool running_ = false;
    std::stop_source stop_;
};

} // namespace tiltlab::ui
