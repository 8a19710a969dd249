#include "ui/scene/replay_file.h"

#include "ui/base/strings.h"

#include <QBuffer>
#include <QProcess>
#include <QStandardPaths>

namespace tiltlab::ui {
namespace {

constexpr int framesPerSecond = 30;

QImage pictureOf(Renderer& renderer, const ViewState& viewState, QSize size) {
    return renderer.render(viewState, size,
                           std::max(1.0, std::min(size.width() / 800.0, size.height() / 450.0)));
}

void writeFilm(Renderer& renderer, ViewState viewState, QSize size, const Film& film, const Path& file,
               const std::function<bool(double)>& progress) {
    const auto first = static_cast<int>(film.firstFrame.value_or(0));
    const auto last = static_cast<int>(
        std::min<std::int64_t>(film.lastFrame.value_or(INT32_MAX), viewState.replays->lastFrame()));
    if (first > last) {
        throw InputError("the film would begin at frame " + std::to_string(first) + ", after its end at " +
                         std::to_string(last));
    }
    const QString program = QStandardPaths::findExecutable("ffmpeg");
    if (program.isEmpty()) {
        throw InputError(
            "a film needs ffmpeg, which is not installed; on Debian, 'apt install ffmpeg' brings it");
    }
    size = {size.width() / 2 * 2, size.height() / 2 * 2}; // H.264 has no odd sizes
    PendingFile pending(file);
    QProcess ffmpeg;
    ffmpeg.start(
        program,
        QString("-y -loglevel error -f rawvideo -pixel_format rgba -video_size %1x%2 -framerate %3 -i - "
                "-vf scale=out_color_matrix=bt709 -colorspace bt709 -color_primaries bt709 -color_trc bt709 "
                "-color_range tv -movflags +faststart -pix_fmt yuv420p -crf 18 -preset veryfast -f mp4")
                .arg(size.width())
                .arg(size.height())
                .arg(framesPerSecond)
                .split(' ')
            << "file:" + qs(pending.path().string()));

    const double step = film.speed / (framesPerSecond * viewState.replays->lead().frameSeconds);
    viewState.frame = -1;
    for (int shown = 0; viewState.frame < last && ffmpeg.state() != QProcess::NotRunning; ++shown) {
        viewState.frame = std::min(first + qRound(shown * step), last);
        const QImage picture = pictureOf(renderer, viewState, size).convertToFormat(QImage::Format_RGBA8888);
        ffmpeg.write(reinterpret_cast<const char*>(picture.constBits()), picture.sizeInBytes());
        while (ffmpeg.bytesToWrite() > 0 && ffmpeg.waitForBytesWritten(-1)) {
        }
        if (progress && !progress((viewState.frame - first) / (last - first + 1.0))) {
            ffmpeg.kill();
            ffmpeg.waitForFinished(-1);
            return;
        }
    }
    ffmpeg.closeWriteChannel();
    ffmpeg.waitForFinished(-1);
    if (ffmpeg.error() != QProcess::UnknownError || ffmpeg.exitCode() != 0) {
        throw std::runtime_error("ffmpeg could not write the film: " +
                                 ffmpeg.readAllStandardError().trimmed().toStdString());
    }
    pending.commit();
}

} // namespace

void writeReplayFile(Renderer& renderer, ViewState viewState, QSize size, const Film& film, const Path& file,
                     const std::function<bool(double)>& progress) {
    viewState.title = qs(film.title);
    viewState.showsClock = film.clock;
    if (const std::string suffix = suffixOf(file); suffix == ".mp4") {
        writeFilm(renderer, std::move(viewState), size, film, file, progress);
    } else if (suffix == ".png") {
        QBuffer bytes;
        pictureOf(renderer, viewState, size).save(&bytes, "PNG");
        writeFile(file, std::string_view(bytes.data().constData(), bytes.size()));
    } else {
        throw InputError({file.string()}, "a replay's name must end in .png or .mp4");
    }
}

} // namespace tiltlab::ui
