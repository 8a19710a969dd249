set(CMAKE_AUTOMOC ON)

tiltlab_module(ui/base USES core/base PUBLIC_LIBRARIES Qt6::Widgets LIBRARIES Qt6::Concurrent Qt6::Svg)
tiltlab_module(ui/figures USES ui/base core/charts LIBRARIES Qt6::Svg)
tiltlab_module(ui/scene USES ui/base core/world LIBRARIES Qt6::3DCore Qt6::3DRender Qt6::3DExtras)
tiltlab_module(ui/models USES ui/scene core/api core/charts)
tiltlab_module(ui/editor USES ui/scene USES_PRIVATELY core/rolling/world SELDOM_RUN)
tiltlab_module(ui/panels USES ui/editor ui/figures ui/models core/import SELDOM_RUN)

file(GLOB_RECURSE resources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/*)
qt_add_resources(ui_base resources PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources FILES ${resources})
file(GLOB manual CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/*.md)
qt_add_resources(ui_base manual PREFIX / BASE ${PROJECT_SOURCE_DIR} FILES ${manual})
