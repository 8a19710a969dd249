#include "ui/base/job.h"

#include "core/base/cancellation.h"

#include <QFutureWatcher>
#include <QThreadPool>
#include <QtConcurrentRun>
#include <utility>

namespace tiltlab::ui {
namespace {

int watchers = 0; // only the GUI thread counts them

/// With a thread for every job, a click's replay never waits behind a slow figure.
QThreadPool& pool() {
    static QThreadPool threads;
    threads.setMaxThreadCount(64);
    return threads;
}

} // namespace

void Job::enqueue(Task task, Earlier earlier) {
    if (earlier == Earlier::Dropped) {
        stop_.request_stop();
    }
    waiting_ = std::move(task);
    if (!running_) {
        launch();
    }
}

void Job::cancel() {
    stop_.request_stop();
    waiting_ = {};
}

bool Job::anyBusy() {
    return watchers > 0;
}

void Job::waitForAll() {
    pool().waitForDone();
}

void Job::launch() {
    running_ = true;
    stop_ = {};
    auto* watcher = new QFutureWatcher<Delivery>(this);
    ++watchers;
    connect(watcher, &QObject::destroyed, [] { --watchers; });
    connect(watcher, &QFutureWatcherBase::finished, this, [this, watcher] {
        watcher->deleteLater();
        const bool wanted = !stop_.stop_requested();
        running_ = false;
        if (waiting_) {
            launch();
        }
        if (wanted) {
            watcher->result()();
        }
    });
    watcher->setFuture(QtConcurrent::run(
        &pool(), [this, task = std::exchange(waiting_, {}), stop = stop_.get_token()]() -> Delivery {
            try {
                const CancellationScope scope(stop);
                return task(stop);
            } catch (const std::exception& error) {
                return [this, message = QString::fromUtf8(error.what())] { emit failed(message); };
            }
        }));
}

} // namespace tiltlab::ui
