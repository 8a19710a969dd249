#include "ui/scene/qt3d_renderer.h"

#include "ui/scene/scene_graph.h"

#include <Qt3DCore/QAspectEngine>
#include <Qt3DCore/QCoreAspect>
#include <Qt3DRender/QBlendEquation>
#include <Qt3DRender/QBlendEquationArguments>
#include <Qt3DRender/QClearBuffers>
#include <Qt3DRender/QCullFace>
#include <Qt3DRender/QDepthTest>
#include <Qt3DRender/QLayer>
#include <Qt3DRender/QLayerFilter>
#include <Qt3DRender/QNoDepthMask>
#include <Qt3DRender/QRenderAspect>
#include <Qt3DRender/QRenderCapture>
#include <Qt3DRender/QRenderPassFilter>
#include <Qt3DRender/QRenderSettings>
#include <Qt3DRender/QRenderStateSet>
#include <Qt3DRender/QRenderSurfaceSelector>
#include <Qt3DRender/QRenderTarget>
#include <Qt3DRender/QRenderTargetOutput>
#include <Qt3DRender/QRenderTargetSelector>
#include <Qt3DRender/QSubtreeEnabler>
#include <Qt3DRender/QTexture>
#include <Qt3DRender/QViewport>

#include <QOffscreenSurface>
#include <QOpenGLContext>
#include <QOpenGLFunctions>

namespace tiltlab::ui {
namespace {

using namespace Qt3DRender;
using Surface = SceneGraph::Surface;

// Triangles up to which a stage has shadows and marked edges.
constexpr std::size_t mostDetailedInSoftware = 60'000;
constexpr std::size_t mostDetailedInHardware = 500'000;

void attach(QRenderTarget& target, QRenderTargetOutput::AttachmentPoint point, QAbstractTexture* texture) {
    auto* output = new QRenderTargetOutput;
    output->setAttachmentPoint(point);
    output->setTexture(texture);
    target.addOutput(output);
}

QAbstractTexture* multisampled(QAbstractTexture::TextureFormat format) {
    auto* texture = new QTexture2DMultisample;
    texture->setSamples(4);
    texture->setFormat(format);
    return texture;
}

QAbstractTexture* makeShadowMap() {
    auto* texture = new QTexture2D;
    texture->setFormat(QAbstractTexture::D24);
    texture->setMinificationFilter(QAbstractTexture::Linear);
    texture->setMagnificationFilter(QAbstractTexture::Linear);
    texture->setComparisonMode(QAbstractTexture::CompareRefToTexture);
    texture->setComparisonFunction(QAbstractTexture::CompareLessEqual);
    return texture;
}

QFrameGraphNode* addTarget(QFrameGraphNode* parent, QRenderTarget* target, bool shadow) {
    auto* selector = new QRenderTargetSelector(parent);
    selector->setTarget(target);
    auto* filter = new QRenderPassFilter(selector);
    filter->addMatch(SceneGraph::passKey(shadow));
    return filter;
}

enum class Drawing : std::uint8_t { Opaque, Ribbons, Translucent, WhereHidden };

/// A branch of the frame graph that draws some surfaces.
QFrameGraphNode* addPass(QFrameGraphNode* parent, const SceneGraph& scene,
                         std::initializer_list<Surface> surfaces, Drawing drawing) {
    auto* filter = new QLayerFilter(parent);
    for (const Surface surface : surfaces) {
        filter->addLayer(scene.layerOf(surface));
    }
    auto* states = new QRenderStateSet(filter);
    auto* depth = new QDepthTest;
    depth->setDepthFunction(drawing == Drawing::WhereHidden ? QDepthTest::Greater : QDepthTest::Less);
    states->addRenderState(depth);
    auto* culling = new QCullFace; // a stage may be wound either way
    culling->setMode(drawing == Drawing::Translucent ? QCullFace::Back : QCullFace::NoCulling);
    states->addRenderState(culling);
    if (drawing != Drawing::Opaque) { // the picture itself stays opaque
        auto* blending = new QBlendEquationArguments;
        blending->setSourceRgb(drawing == Drawing::Ribbons ? QBlendEquationArguments::One
                                                           : QBlendEquationArguments::SourceAlpha);
        blending->setDestinationRgb(drawing == Drawing::Ribbons
                                        ? QBlendEquationArguments::Zero
                                        : QBlendEquationArguments::OneMinusSourceAlpha);
        blending->setSourceAlpha(QBlendEquationArguments::Zero);
        blending->setDestinationAlpha(QBlendEquationArguments::One);
        states->addRenderState(blending);
        states->addRenderState(new QBlendEquation);
    }
    if (drawing == Drawing::Translucent || drawing == Drawing::WhereHidden) {
        states->addRenderState(new QNoDepthMask);
    }
    return states;
}

} // namespace

struct Qt3DRenderer::Parts {
    QOffscreenSurface surface;
    Qt3DCore::QAspectEngine engine;
    SceneGraph* scene = nullptr; ///< the engine's
    QRenderSurfaceSelector* selector = new QRenderSurfaceSelector;
    QViewport* viewport = new QViewport(selector);
    QSubtreeEnabler* shadows = new QSubtreeEnabler(viewport);
    QClearBuffers* sky = nullptr;
    QRenderCapture* capture = nullptr;
    std::array<QAbstractTexture*, 2> textures{multisampled(QAbstractTexture::RGBA8_UNorm),
                                              multisampled(QAbstractTexture::D24)};
    bool compiled = false; ///< whether the shaders have been

    QImage takePicture() {
        constexpr int mostFrames = 20; // a picture arrives one frame after it is drawn
        const std::unique_ptr<QRenderCaptureReply> reply(capture->requestCapture());
        for (int frame = 0; frame < mostFrames && !reply->isComplete(); ++frame) {
            engine.processFrame();
        }
        return reply->image();
    }
};

std::unique_ptr<Qt3DRenderer> Qt3DRenderer::create() {
    QOffscreenSurface surface;
    surface.create();
    QOpenGLContext context;
    if (!context.create() || !context.makeCurrent(&surface) || context.isOpenGLES() ||
        context.format().version() < std::pair(3, 3)) {
        return nullptr;
    }
    const QByteArray name(reinterpret_cast<const char*>(context.functions()->glGetString(GL_RENDERER)));
    context.doneCurrent();
    const bool inSoftware = name.contains("llvmpipe") || name.contains("softpipe");
    return std::unique_ptr<Qt3DRenderer>(
        new Qt3DRenderer(inSoftware ? mostDetailedInSoftware : mostDetailedInHardware));
}

Qt3DRenderer::Qt3DRenderer(std::size_t mostDetailed) : parts_(std::make_unique<Parts>()) {
    Parts& parts = *parts_;
    parts.surface.create();
    parts.selector->setSurface(&parts.surface);
    QAbstractTexture* shadowMap = makeShadowMap();
    const SceneGraph& scene = *(parts.scene = new SceneGraph(shadowMap, mostDetailed));

    auto* depths = new QRenderTarget;
    attach(*depths, QRenderTargetOutput::Depth, shadowMap);
    (new QClearBuffers(
         addPass(addTarget(parts.shadows, depths, true), scene, {Surface::Ground}, Drawing::Opaque)))
        ->setBuffers(QClearBuffers::DepthBuffer);

    auto* target = new QRenderTarget;
    attach(*target, QRenderTargetOutput::Color0, parts.textures[0]);
    attach(*target, QRenderTargetOutput::Depth, parts.textures[1]);
    QFrameGraphNode* picture = addTarget(parts.viewport, target, false);
    parts.sky = new QClearBuffers(
        addPass(picture, scene, {Surface::Ground, Surface::Actor, Surface::Edge}, Drawing::Opaque));
    parts.sky->setBuffers(QClearBuffers::ColorDepthBuffer);
    addPass(picture, scene, {Surface::Trail}, Drawing::WhereHidden);
    addPass(picture, scene, {Surface::Trail}, Drawing::Ribbons);
    parts.capture = new QRenderCapture(addPass(picture, scene, {Surface::Glass}, Drawing::Translucent));

    auto* settings = new QRenderSettings;
    settings->setActiveFrameGraph(parts.selector);
    settings->setRenderPolicy(QRenderSettings::OnDemand);
    parts.scene->addComponent(settings);
    parts.engine.setRunMode(Qt3DCore::QAspectEngine::Manual);
    parts.engine.registerAspect(new Qt3DCore::QCoreAspect);
    parts.engine.registerAspect(new QRenderAspect);
    parts.engine.setRootEntity(Qt3DCore::QEntityPtr(parts.scene));
}

Qt3DRenderer::~Qt3DRenderer() = default;

QImage Qt3DRenderer::render(const ViewState& viewState, const Projection& projection, QSize pixels,
                            qreal pen) {
    Parts& parts = *parts_;
    parts.selector->setExternalRenderTargetSize(pixels);
    for (QAbstractTexture* texture : parts.textures) {
        texture->setSize(pixels.width(), pixels.height());
    }
    parts.sky->setClearColor(viewState.sky());
    const SceneGraph::Change change = parts.scene->arrange(viewState, projection, pen);
    parts.shadows->setEnabled(change.shadowsMoved);
    // New shaders, entities and sizes reach the renderer over a few frames, which need hardly any pixels.
    const int settling = std::exchange(parts.compiled, true) ? 1 : 2;
    for (int frame = change.hasNewEntities ? settling : 0; frame > 0; --frame) {
        parts.viewport->setNormalizedRect({0, 0, 0.02, 0.02});
        parts.engine.processFrame();
    }
    parts.viewport->setNormalizedRect({0, 0, 1, 1});
    return parts.takePicture();
}

} // namespace tiltlab::ui
