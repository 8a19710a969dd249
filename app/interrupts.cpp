#include "app/interrupts.h"

#include <atomic>
#include <chrono>
#include <csignal>

namespace tiltlab::app {
namespace {

std::atomic<bool> interruptSeen = false;

} // namespace

CancelOnInterrupt::CancelOnInterrupt(SweepControl& control)
    : watcher_([&control](const std::stop_token& stop) { // a signal's handler may do no more than set a flag
          while (!stop.stop_requested() && !interruptSeen) {
              std::this_thread::sleep_for(std::chrono::milliseconds(5));
          }
          if (interruptSeen) {
              control.cancel();
          }
      }) {
    struct sigaction action{};
    action.sa_handler = [](int) { interruptSeen = true; };
    action.sa_flags = static_cast<int>(SA_RESETHAND | SA_RESTART);
    sigaction(SIGINT, &action, nullptr);
    sigaction(SIGTERM, &action, nullptr);
}

} // namespace tiltlab::app
