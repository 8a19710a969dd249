#include "core/rolling/formats/sol_file.h"

#include "core/base/error.h"
#include "core/rolling/formats/byte_reader.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <utility>

namespace tiltlab::rolling {
namespace {

class Reader : ByteReader {
public:
    explicit Reader(std::string_view bytes) : ByteReader(bytes) {
        if (!bytes.starts_with("\xAFSOL")) {
            throw InputError("this is not a Neverball level");
        }
        take(4);
        version_ = integer();
        if (version_ < 7 || version_ > 9) {
            throw InputError(
                fmt::format("it is a level of version {}, and Tiltlab reads versions 7 to 9", version_));
        }
        counts_ = plain<decltype(counts_)>();
    }

    SolFile read() {
        const std::string_view text = take(nextCount());
        const auto textAt = [&](std::int32_t offset) {
            const std::string_view start = text.substr(std::min<std::size_t>(offset, text.size()), 64);
            return std::string(start.substr(0, start.find('\0')));
        };
        for (const auto& [key, value] : section([this] { return plain<std::array<std::int32_t, 2>>(); })) {
            file_.dictionary[textAt(key)] = textAt(value);
        }
        file_.materials = section([this] { return material(); });
        file_.vertices = section([this] { return point(); });
        skipSections({8}); // edges
        file_.sides = section([this] { return plain<SolFile::Side>(); });
        file_.uvs = section([this] { return plain<std::array<float, 2>>(); });
        file_.corners = section([this] { return plain<SolFile::Corner>(); });
        file_.faces = section([this] { return plain<SolFile::Face>(); });
        file_.lumps = section([this] { return plain<SolFile::Lump>(); });
        skipSections({20}); // nodes
        file_.paths = section([this] { return path(); });
        file_.bodies = section([this] { return plain<SolFile::Body>(); });
        file_.items =
            section([this] { return carried({.position = point(), .kind = integer(), .value = integer()}); });
        file_.goals = section([this] { return carried({point(), real()}); });
        file_.teleporters = section([this] { return teleporter(); });
        file_.switches = section([this] { return toggle(); });
        skipSections({version_ >= 9 ? 96U : 88U}); // billboards
        file_.balls = section([this] { return SolFile::Thing{point(), real()}; });
        skipSections({24}); // views
        file_.indices = section([this] { return integer(); });
        return std::move(file_);
    }

private:
    std::int32_t integer() { return plain<std::int32_t>(); }

    float real() {
        const auto number = plain<float>();
        if (!(std::abs(number) <= 1e5F)) {
            throw InputError(fmt::format("it is damaged: it has the number {}", number));
        }
        return number;
    }

    Point point() { return {real(), real(), real()}; }
    std::size_t nextCount() { return counts_.at(section_++); }

    /// It grows as it is read, so that a false count takes no memory.
    template <class Read>
    std::vector<std::invoke_result_t<Read>> section(Read read) {
        std::vector<std::invoke_result_t<Read>> items;
        for (std::size_t left = nextCount(); left > 0; --left) {
            items.push_back(read()); // NOLINT(performance-inefficient-vector-operation)
        }
        return items;
    }

    void skipSections(std::initializer_list<std::size_t> sizes) {
        for (const std::size_t size : sizes) {
            take(size * nextCount());
        }
    }

    SolFile::Material material() {
        constexpr std::uint32_t hasAlphaTest = 512;
        const auto diffuse = plain<std::array<float, 4>>();
        take(13 * sizeof(float));
        const auto flags = plain<std::uint32_t>();
        const std::string_view name = take(64);
        take((flags & hasAlphaTest) != 0 ? 8 : 0);
        return {diffuse, std::string(name.substr(0, name.find('\0'))), flags};
    }

    SolFile::Path path() {
        SolFile::Path path{point(), real(), integer(), integer() != 0, integer() != 0};
        const auto flags = plain<std::uint32_t>();
        if ((flags & 1U) != 0) {
            path.rotation = {real(), real(), real(), real()};
        }
        if (version_ >= 9 && (flags & 2U) != 0) {
            carried({});
        }
        return path;
    }

    SolFile::Thing carried(SolFile::Thing thing) {
        if (version_ >= 9) {
            thing.carrier = integer();
            file_.hasCarriers |= std::max(thing.carrier, integer()) >= 0;
        }
        return thing;
    }

    SolFile::Thing teleporter() {
        const std::array ends{point(), point()};
        return carried({.position = ends[0], .radius = real(), .exit = ends[1]});
    }

    SolFile::Thing toggle() {
        SolFile::Thing thing{.position = point(), .radius = real(), .value = integer(), .seconds = real()};
        const auto rest = plain<std::array<std::int32_t, 4>>(); // the first and the third are unused
        thing.on = rest[1] != 0;
        thing.hidden = rest[3] != 0;
        return carried(thing);
    }

    std::int32_t version_ = 0;
    std::array<std::uint32_t, 21> counts_{};
    std::size_t section_ = 0;
    SolFile file_;
};

} // namespace

void SolFile::refuseIndex() {
    throw InputError("it is damaged: an index points outside its section");
}

SolFile parseSol(std::string_view bytes) {
    return Reader(bytes).read();
}

} // namespace tiltlab::rolling
