#include "ui/base/job.h"

#include "core/base/cancellation.h"
#include "ui/base/widgets.h"

#include <QApplication>
#include <QFutureWatcher>
#include <QMetaMethod>
#include <QThreadPool>
#include <QtConcurrentRun>
#include <utility>

namespace tiltlab::ui {
namespace {

/// One for each piece of work that has a result to come. Only the GUI thread uses it.
QStringList& underWay() {
    static QStringList activities;
    return activities;
}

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
    if (earlier != Earlier::AllFinish) {
        waiting_.clear();
    }
    waiting_.push_back(std::move(task));
    if (!running_) {
        launch();
    }
}

void Job::cancel() {
    stop_.request_stop();
    waiting_.clear();
}

bool Job::anyBusy() {
    return !underWay().isEmpty();
}

QStringList Job::activities() {
    QStringList named = underWay();
    named.removeAll(QString());
    named.removeDuplicates();
    return named;
}

Job& Job::any() {
    static Job herald;
    return herald;
}

void Job::fail(const QString& message) {
    if (isSignalConnected(QMetaMethod::fromSignal(&Job::failed))) {
        emit failed(message);
    } else {
        showError(QApplication::activeWindow(), message);
    }
}

void Job::waitForAll() {
    pool().waitForDone();
}

void Job::launch() {
    running_ = true;
    stop_ = {};
    auto* watcher = new QFutureWatcher<Delivery>(this);
    underWay().append(activity_);
    emit any().busyChanged();
    connect(watcher, &QObject::destroyed, [activity = activity_] {
        underWay().removeOne(activity);
        emit any().busyChanged();
    });
    connect(watcher, &QFutureWatcherBase::finished, this, [this, watcher] {
        watcher->deleteLater();
        const bool wanted = !stop_.stop_requested();
        running_ = false;
        if (!waiting_.empty()) {
            launch();
        }
        if (wanted) {
            watcher->result()();
        }
    });
    Task next = std::move(waiting_.front());
    waiting_.pop_front();
    watcher->setFuture(
        QtConcurrent::run(&pool(), [this, task = std::move(next), stop = stop_.get_token()]() -> Delivery {
            try {
                const CancellationScope scope(stop);
                return task(stop);
            } catch (const std::exception& error) {
                return [this, message = QString::fromUtf8(error.what())] { fail(message); };
            }
        }));
}

} // namespace tiltlab::ui
