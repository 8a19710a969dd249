#include "core/study/track_codec.h"

#include <zstd.h>

#include <array>
#include <cmath>
#include <cstdint>
#include <memory>
#include <stdexcept>
#include <utility>

namespace tiltlab {
namespace {

constexpr double unitsPerMetre = 100;
constexpr std::array coordinates{&Point::x, &Point::y, &Point::z};
constexpr std::size_t longestVarint = 10;
constexpr int longestTrack = 1'000'000; // frames; anything more is a damaged file

void putVarint(std::string& bytes, std::int64_t number) {
    std::uint64_t zigzag = (static_cast<std::uint64_t>(number) << 1U) ^ (number < 0 ? ~std::uint64_t{0} : 0);
    for (; zigzag >= 0x80U; zigzag >>= 7U) {
        bytes.push_back(static_cast<char>(zigzag | 0x80U));
    }
    bytes.push_back(static_cast<char>(zigzag));
}

[[noreturn]] void failToUnpack() {
    throw std::runtime_error("a track cannot be decoded");
}

/// In two's complement, so that sums of a damaged file's numbers wrap instead of overflowing.
std::uint64_t takeVarint(std::string_view& bytes) {
    std::uint64_t zigzag = 0;
    for (unsigned shift = 0; shift < 64 && !bytes.empty(); shift += 7) {
        const auto byte = static_cast<std::uint8_t>(bytes.front());
        bytes.remove_prefix(1);
        zigzag |= std::uint64_t{byte & 0x7FU} << shift;
        if (byte < 0x80U) {
            return (zigzag >> 1U) ^ (0 - (zigzag & 1U));
        }
    }
    failToUnpack();
}

// A context costs more to make than a track does to code, so each thread keeps one.
ZSTD_CCtx* compressor() {
    thread_local const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(),
                                                                                    ZSTD_freeCCtx);
    return context.get();
}

ZSTD_DCtx* decompressor() {
    thread_local const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(ZSTD_createDCtx(),
                                                                                    ZSTD_freeDCtx);
    return context.get();
}

} // namespace

std::string compressed(std::string_view plain) {
    if (plain.empty()) {
        return {};
    }
    std::string bytes(ZSTD_compressBound(plain.size()), '\0');
    ZSTD_CCtx_setParameter(compressor(), ZSTD_c_compressionLevel, 1);
    ZSTD_CCtx_setParameter(compressor(), ZSTD_c_checksumFlag, 1);
    const std::size_t size =
        ZSTD_compress2(compressor(), bytes.data(), bytes.size(), plain.data(), plain.size());
    if (ZSTD_isError(size) != 0) {
        throw std::runtime_error(ZSTD_getErrorName(size));
    }
    return bytes.substr(0, size);
}

std::optional<std::string> decompressed(std::string_view bytes, std::size_t mostBytes) {
    const std::size_t size = ZSTD_getFrameContentSize(bytes.data(), bytes.size());
    if (size > mostBytes) { // zstd's error values are huge too
        return std::nullopt;
    }
    std::string plain(size, '\0');
    return ZSTD_decompressDCtx(decompressor(), plain.data(), size, bytes.data(), bytes.size()) == size
               ? std::optional(std::move(plain))
               : std::nullopt;
}

PackedTrack pack(const Track& track) {
    std::string plain;
    for (const auto coordinate : coordinates) {
        std::int64_t position = 0;
        std::int64_t speed = 0;
        for (float last = 0; const Point& point : track.points) {
            const float now = point.*coordinate;
            const std::int64_t move =
                std::exchange(last, now) == now ? 0 : std::llround(now * unitsPerMetre) - position;
            putVarint(plain, move - speed);
            position += move;
            speed = move;
        }
    }
    return {track.name, track.lastFrame, compressed(plain)};
}

Track unpack(const PackedTrack& packed) {
    if (packed.lastFrame < 0 || packed.lastFrame > longestTrack) {
        failToUnpack();
    }
    const std::size_t count = (packed.lastFrame + Track::stride - 1) / Track::stride + 1;
    const std::optional<std::string> plain =
        decompressed(packed.bytes, count * coordinates.size() * longestVarint);
    if (!plain) {
        failToUnpack();
    }

    Track track{packed.name, packed.lastFrame, std::vector<Point>(count)};
    std::string_view rest = *plain;
    for (const auto coordinate : coordinates) {
        std::uint64_t position = 0;
        std::uint64_t speed = 0;
        for (Point& point : track.points) {
            speed += takeVarint(rest);
            position += speed;
            point.*coordinate =
                static_cast<float>(static_cast<double>(static_cast<std::int64_t>(position)) / unitsPerMetre);
        }
    }
    if (!rest.empty()) {
        failToUnpack();
    }
    return track;
}

} // namespace tiltlab
