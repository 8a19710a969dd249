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
#include <Qt3DRender/QNoDraw>
#include <Qt3DRender/QRenderAspect>
#include <Qt3DRender/QRenderCapture>
#include <Qt3DRender/QRenderSettings>
#include <Qt3DRender/QRenderStateSet>
#include <Qt3DRender/QRenderSurfaceSelector>
#include <Qt3DRender/QRenderTarget>
#include <Qt3DRender/QRenderTargetOutput>
#include <Qt3DRender/QRenderTargetSelector>
#include <Qt3DRender/QTexture>

#include <QOffscreenSurface>
#include <QOpenGLContext>

namespace tiltlab::ui {
namespace {

using namespace Qt3DRender;

QAbstractTexture* attach(QRenderTarget& target, QRenderTargetOutput::AttachmentPoint point,
                         QAbstractTexture::TextureFormat format) {
    auto* texture = new QTexture2DMultisample;
    texture->setSamples(4);
    texture->setFormat(format);
    auto* output = new QRenderTargetOutput;
    output->setAttachmentPoint(point);
    output->setTexture(texture);
    target.addOutput(output);
    return texture;
}

/// A branch of the frame graph that draws either the glass or all else.
QFrameGraphNode* addPass(QFrameGraphNode* parent, QLayer* glassLayer, bool glass) {
    auto* filter = new QLayerFilter(parent);
    filter->addLayer(glassLayer);
    filter->setFilterMode(glass ? QLayerFilter::AcceptAnyMatchingLayers
                                : QLayerFilter::DiscardAnyMatchingLayers);
    auto* states = new QRenderStateSet(filter);
    auto* depth = new QDepthTest;
    depth->setDepthFunction(QDepthTest::Less);
    states->addRenderState(depth);
    auto* culling = new QCullFace;
    culling->setMode(glass ? QCullFace::Back : QCullFace::NoCulling); // a stage may be wound either way
    states->addRenderState(culling);
    if (glass) {
        auto* blending = new QBlendEquationArguments;
        blending->setSourceRgb(QBlendEquationArguments::SourceAlpha);
        blending->setDestinationRgb(QBlendEquationArguments::OneMinusSourceAlpha);
        blending->setSourceAlpha(QBlendEquationArguments::Zero);
        blending->setDestinationAlpha(QBlendEquationArguments::One);
        states->addRenderState(blending);
        states->addRenderState(new QBlendEquation);
        states->addRenderState(new QNoDepthMask);
    }
    return states;
}

} // namespace

struct Qt3DRenderer::Parts {
    QOffscreenSurface surface;
    Qt3DCore::QAspectEngine engine;
    SceneGraph* scene = new SceneGraph; ///< the engine's
    QRenderSurfaceSelector* selector = new QRenderSurfaceSelector;
    QClearBuffers* sky = nullptr;
    QRenderCapture* capture = nullptr;
    std::vector<QAbstractTexture*> textures;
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
    context.doneCurrent();
    return std::unique_ptr<Qt3DRenderer>(new Qt3DRenderer);
}

Qt3DRenderer::Qt3DRenderer() : parts_(std::make_unique<Parts>()) {
    Parts& parts = *parts_;
    parts.surface.create();
    parts.selector->setSurface(&parts.surface);
    auto* target = new QRenderTarget;
    parts.textures = {attach(*target, QRenderTargetOutput::Color0, QAbstractTexture::RGBA8_UNorm),
                      attach(*target, QRenderTargetOutput::Depth, QAbstractTexture::D24)};
    auto* intoTarget = new QRenderTargetSelector(parts.selector);
    intoTarget->setTarget(target);
    parts.sky = new QClearBuffers(addPass(intoTarget, parts.scene->glassLayer(), false));
    parts.sky->setBuffers(QClearBuffers::ColorDepthBuffer);
    parts.capture = new QRenderCapture(addPass(intoTarget, parts.scene->glassLayer(), true));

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
    // New shaders, entities and sizes reach the renderer over a few frames.
    const bool rebuilt = parts.scene->arrange(viewState, projection, pen);
    const int settling = std::exchange(parts.compiled, true) ? 1 : 2;
    for (int frame = rebuilt ? settling : 0; frame > 0; --frame) {
        parts.engine.processFrame();
    }
    return parts.takePicture();
}

} // namespace tiltlab::ui
