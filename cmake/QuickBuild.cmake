# Most of a source's compile time goes to the headers and templates that it shares with its neighbours. So sources
# are compiled in unity batches, after a precompiled header. docs/performance.md has the times.

set(TILTLAB_BATCH 6 CACHE STRING "Sources that are compiled as one unit; 1 for the quickest edits, 0 for all")
option(TILTLAB_PRECOMPILE "Use precompiled headers, which only the compiler that made them can read" ON)

# By default GCC collects its garbage every 128 MB, which takes a tenth of its time.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:--param=ggc-min-heapsize=600000>)

set(standard_headers <algorithm> <array> <chrono> <cmath> <condition_variable> <deque> <filesystem> <functional>
    <iostream> <map> <memory> <mutex> <numeric> <optional> <ranges> <set> <span> <stop_token> <string> <variant>
    <vector> <fmt/format.h>)

# Makes the target precompiled_<name>, whose header others reuse.
function(tiltlab_precompile name library)
    if(TILTLAB_PRECOMPILE)
        file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/empty.cpp CONTENT "")
        add_library(precompiled_${name} OBJECT EXCLUDE_FROM_ALL ${PROJECT_BINARY_DIR}/empty.cpp)
        target_link_libraries(precompiled_${name} PRIVATE fmt::fmt ${library})
        target_precompile_headers(precompiled_${name} PRIVATE ${standard_headers} ${ARGN})
    endif()
endfunction()

tiltlab_precompile(standard Threads::Threads)
tiltlab_precompile(eigen Eigen3::Eigen <Eigen/Geometry>)
if(TILTLAB_GUI)
    tiltlab_precompile(qt Qt6::Widgets <QAbstractItemView> <QAction> <QApplication> <QBoxLayout> <QComboBox> <QDialog>
        <QFormLayout> <QLabel> <QLineEdit> <QMatrix4x4> <QMenu> <QMouseEvent> <QPainter> <QPushButton> <QSettings>
        <QSpinBox> <QTimer> <QToolButton>)
endif()

# tiltlab_compile_quickly(<target> standard|eigen|qt <seldom run>)
#
# Code that is seldom run, such as a dialog's, is not worth the time that full optimisation takes.
function(tiltlab_compile_quickly target headers seldom_run)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE ${TILTLAB_BATCH})
    if(TILTLAB_BATCH EQUAL 1)
        set_target_properties(${target} PROPERTIES UNITY_BUILD OFF)
    endif()
    if(TILTLAB_PRECOMPILE)
        target_precompile_headers(${target} REUSE_FROM precompiled_${headers})
    endif()
    if(seldom_run)
        target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-Og>)
    endif()
endfunction()
