#include "core/rolling/formats/egg_file.h"

#include "core/base/files.h"
#include "core/base/value.h"

#include <fmt/core.h>
#include <zlib.h>

#include <algorithm>
#include <numbers>

namespace tiltlab::rolling {
namespace {

constexpr std::size_t mostGroups = 1'000'000;

/// Passes each piece of the unpacked bytes to `take`.
void unpack(std::string_view packed, const std::function<void(std::string_view)>& take) {
    z_stream stream{.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(packed.data())),
                    .avail_in = static_cast<uInt>(packed.size())};
    inflateInit2(&stream, MAX_WBITS + 32); // zlib's header or gzip's
    const std::unique_ptr<z_stream, decltype(&inflateEnd)> cleanUp(&stream, inflateEnd);
    std::string piece(1 << 16, '\0');
    for (int status = Z_OK; status != Z_STREAM_END;) {
        stream.next_out = reinterpret_cast<Bytef*>(piece.data());
        stream.avail_out = piece.size();
        status = inflate(&stream, Z_NO_FLUSH);
        if (status != Z_OK && status != Z_STREAM_END) {
            throw InputError(status == Z_BUF_ERROR ? "it is cut short" : "its packed bytes are damaged");
        }
        if (stream.total_out > maxInputBytes) {
            throw InputError("unpacked, it is larger than the limit of " + sizeText(maxInputBytes));
        }
        take({piece.data(), piece.size() - stream.avail_out});
    }
}

class Scanner {
public:
    enum class Token : std::uint8_t { Keyword, Word, Open, Close, End };

    explicit Scanner(std::string_view text) : rest_(text) { advance(); }

    Token token() const { return token_; }
    std::string_view text() const { return text_; }
    int line() const { return line_; }
    [[noreturn]] void fail(const std::string& cause) const {
        throw InputError(fmt::format("line {}: {}", line_, cause));
    }

    /// The present token's text; then on to the next.
    std::string_view take() {
        const std::string_view text = text_;
        advance();
        return text;
    }

    double number() {
        const std::optional<double> value = token_ == Token::Word ? parseNumber(text_) : std::nullopt;
        if (!value || !(std::abs(*value) < 1e15)) {
            fail(token_ == Token::End ? "the file is cut short"
                                      : fmt::format("'{}' should be a number", text_.substr(0, 40)));
        }
        advance();
        return *value;
    }

private:
    void skip(std::size_t count) {
        const std::string_view skipped = rest_.substr(0, count);
        line_ += static_cast<int>(std::ranges::count(skipped, '\n'));
        rest_.remove_prefix(skipped.size());
    }

    /// Takes all up to and with `end`, and gives what lies between.
    std::string_view enclosed(std::size_t opening, std::string_view end) {
        const std::size_t at = rest_.find(end, opening);
        if (at == std::string_view::npos) {
            fail("the file is cut short");
        }
        const std::string_view inside = rest_.substr(opening, at - opening);
        skip(at + end.size());
        return inside;
    }

    void advance() {
        const auto isSpace = [](unsigned char letter) { return letter <= ' '; };
        for (std::size_t before = 0; before != rest_.size();) {
            before = rest_.size();
            skip(std::ranges::find_if_not(rest_, isSpace) - rest_.begin());
            if (rest_.starts_with("//")) {
                skip(rest_.find('\n'));
            } else if (rest_.starts_with("/*")) {
                enclosed(2, "*/");
            }
        }
        const char first = rest_.empty() ? '\0' : rest_.front();
        token_ = Token::Word;
        if (first == '"' || first == '<') {
            token_ = first == '<' ? Token::Keyword : Token::Word;
            text_ = enclosed(1, first == '<' ? ">" : "\"");
        } else if (first == '{' || first == '}') {
            token_ = first == '{' ? Token::Open : Token::Close;
            text_ = rest_.substr(0, 1);
            skip(1);
        } else {
            token_ = rest_.empty() ? Token::End : Token::Word;
            text_ =
                rest_.substr(0, std::ranges::find_if(rest_, [&](char letter) {
                                    return isSpace(letter) || letter == '{' || letter == '}' || letter == '"';
                                }) - rest_.begin());
            rest_.remove_prefix(text_.size());
        }
    }

    std::string_view rest_;
    std::string_view text_;
    Token token_ = Token::End;
    int line_ = 1;
};

using Token = Scanner::Token;

/// The words of a <Collide>, in lower case.
EggRole roleOf(const Names& words) {
    const bool polygons = contains(words, "polyset") || contains(words, "polygon");
    EggRole role{.visible = contains(words, "keep"), .solid = polygons && !contains(words, "intangible")};
    if (!role.solid) {
        role.leftOut =
            polygons ? "intangible collision polygons"
                     : "collision solids of type " + (words.empty() ? "none" : words.front().substr(0, 20));
    }
    return role;
}

/// Panda3D's stock object types.
std::optional<EggRole> roleOfType(const std::string& type) {
    static const std::map<std::string, Names> stock{{"barrier", {"polyset"}},
                                                    {"floor", {"polyset"}},
                                                    {"direct-widget", {"polyset"}},
                                                    {"dupefloor", {"polyset", "keep"}},
                                                    {"trigger", {"polyset", "intangible"}},
                                                    {"sphere", {"sphere"}},
                                                    {"bubble", {"sphere", "keep"}},
                                                    {"trigger-sphere", {"sphere"}},
                                                    {"invsphere", {"invsphere"}},
                                                    {"tube", {"tube"}}};
    if (type == "backstage") {
        return EggRole{.visible = false, .leftOut = "backstage groups"};
    }
    return stock.contains(type) ? std::optional(roleOf(stock.at(type))) : std::nullopt;
}

class Parser {
public:
    explicit Parser(std::string_view text) : in_(text) {
        file.groups.emplace_back();
        while (in_.token() != Token::End) {
            entry([this](const std::string& keyword, std::string_view name) { groupPart(0, keyword, name); });
        }
    }

    EggFile file;

private:
    /// `<Keyword> name { ... }`. `read` takes the keyword in lower case and the name, and reads as much of
    /// the rest as it wants.
    template <class Read>
    void entry(Read read) {
        if (in_.token() != Token::Keyword) {
            in_.fail(
                fmt::format("'{}' stands where an entry such as <Group> should", in_.text().substr(0, 40)));
        }
        const std::string keyword = lowerCase(in_.take().substr(0, 30));
        const std::string_view name = in_.token() == Token::Word ? in_.take() : "";
        while (in_.token() == Token::Word) {
            in_.take();
        }
        if (in_.token() != Token::Open) {
            in_.fail(in_.token() == Token::End ? "the file is cut short" : "a '{' is missing");
        }
        if (++depth_ > maxNesting) {
            in_.fail(fmt::format("entries are nested deeper than the limit of {}", maxNesting));
        }
        in_.take();
        read(keyword, name);
        for (std::size_t open = 1; open > 0; in_.take()) {
            if (in_.token() == Token::End) {
                in_.fail("the file is cut short");
            }
            open += in_.token() == Token::Open ? 1 : 0;
            open -= in_.token() == Token::Close ? 1 : 0;
        }
        --depth_;
    }

    template <class Read>
    void entries(Read read) {
        while (in_.token() != Token::Close && in_.token() != Token::End) {
            entry(read);
        }
    }

    std::string word() { return std::string(in_.token() == Token::Word ? in_.take() : ""); }
    Vec3 triple() { return Vec3(std::array{in_.number(), in_.number(), in_.number()}.data()); }

    Colour colour() {
        const Vec3 parts = triple();
        return colourOf(parts.x(), parts.y(), parts.z());
    }

    void groupPart(std::size_t group, const std::string& keyword, std::string_view name) {
        static const std::map<std::string, EggFace::Kind> faces{{"polygon", EggFace::Kind::Polygon},
                                                                {"trianglestrip", EggFace::Kind::Strip},
                                                                {"trianglefan", EggFace::Kind::Fan}};
        if (const auto kind = faces.find(keyword); kind != faces.end()) {
            if (++faces_ > maxTriangles) {
                refuseTooManyTriangles();
            }
            file.groups[group].faces.push_back(face(kind->second));
        } else if (keyword == "group" || keyword == "instance" || keyword == "joint") {
            childGroup(group, name, keyword == "instance");
        } else if (keyword == "vertexpool") {
            pool(std::string(name));
        } else if (keyword == "material") {
            material(std::string(name));
        } else if (keyword == "texture") {
            file.textures[std::string(name)] = word();
        } else if (keyword == "coordinatesystem") {
            coordinateSystem();
        } else if (keyword.starts_with("nurbs") || keyword == "patch" || keyword == "line" ||
                   keyword == "pointlight") {
            addOnce(file.leftOut, "curves, patches, lines and points");
        } else {
            groupProperty(file.groups[group], keyword);
        }
    }

    void groupProperty(EggGroup& group, const std::string& keyword) {
        if (keyword == "transform") {
            entries([&](const std::string& part, std::string_view /*name*/) {
                group.transform = transformPart(part) * group.transform;
            });
        } else if (keyword == "billboard") {
            group.instance = true;
        } else if (keyword == "collide") {
            Names words;
            while (in_.token() == Token::Word && words.size() < 20) {
                words.push_back(lowerCase(in_.take()));
            }
            group.role = roleOf(words);
        } else if (keyword == "objecttype") {
            const std::optional<EggRole> role = roleOfType(lowerCase(word()));
            group.role = group.role ? group.role : role;
        } else if (keyword == "ref" || keyword == "file") {
            (keyword == "ref" ? group.references : group.files).push_back(word());
        }
    }

    void childGroup(std::size_t parent, std::string_view name, bool instance) {
        const std::size_t child = file.groups.size();
        if (child > mostGroups) {
            in_.fail("there are more than the limit of " + counted(mostGroups, "group"));
        }
        file.groups.push_back({std::string(name), instance});
        file.groups[parent].children.push_back(child);
        file.groupsByName[std::string(name)] = child;
        entries(
            [&](const std::string& keyword, std::string_view inner) { groupPart(child, keyword, inner); });
    }

    void coordinateSystem() {
        std::string name = lowerCase(word());
        std::erase_if(name, [](char letter) { return letter == '-' || letter == '_'; });
        if (!contains({"yup", "yupright", "yupleft", "zup", "zupright", "zupleft"}, name)) {
            in_.fail("the coordinate system must be Y-up, Z-up, Y-up-left or Z-up-left");
        }
        file.toZUp = standing(name.starts_with('y') ? UpAxis::Y : UpAxis::Z);
        file.toZUp.row(1) *= name.ends_with("left") ? -1 : 1;
    }

    Affine transformPart(const std::string& keyword) {
        Affine part = Affine::Identity();
        if (keyword == "matrix4") {
            std::ranges::generate(part.matrix().reshaped(),
                                  [this] { return in_.number(); }); // its rows are Eigen's columns
            part.makeAffine();
        } else if (keyword == "translate" || keyword == "scale") {
            Vec3 values = Vec3::Constant(in_.number());
            if (in_.token() == Token::Word) {
                values.y() = in_.number();
                const double flat = keyword == "scale" ? 1 : 0;
                values.z() = in_.token() == Token::Word ? in_.number() : flat;
            }
            part = keyword == "scale" ? Affine(Eigen::Scaling(values)) : Affine(Eigen::Translation3d(values));
        } else if (contains({"rotate", "rotx", "roty", "rotz"}, keyword)) {
            const double radians = in_.number() * std::numbers::pi / 180;
            const Vec3 usual = Vec3::Unit(keyword == "rotate" ? 2 : keyword.back() - 'x');
            part = Eigen::AngleAxisd(radians, in_.token() == Token::Word ? triple().normalized() : usual);
        }
        return part;
    }

    void material(const std::string& name) {
        std::map<std::string, double> parts;
        entries([&](const std::string& /*keyword*/, std::string_view part) {
            if (const std::string key = lowerCase(part);
                key.size() == 5 && (key.starts_with("diff") || key.starts_with("base"))) {
                parts[key.substr(4)] = in_.number();
            }
        });
        if (parts.contains("r")) {
            file.materials[name] = colourOf(parts["r"], parts["g"], parts["b"]);
        }
    }

    std::size_t poolNamed(const std::string& name, bool defining) {
        const auto [entry, isNew] = pools_.try_emplace(name);
        if (isNew || (defining && file.pools[entry->second].defined)) {
            entry->second = file.pools.size();
            file.pools.push_back({name});
        }
        file.pools[entry->second].defined |= defining;
        return entry->second;
    }

    void vertexPart(EggVertex& vertex, const std::string& keyword) {
        // Exporters write words such as 1.#QNAN here, and looks are no reason to refuse a file.
        const auto lenient = [this] { return static_cast<float>(parseNumber(word()).value_or(0)); };
        if (keyword == "rgba") {
            vertex.colour = colour();
        } else if (keyword == "normal") {
            vertex.shading.normal = {lenient(), lenient(), lenient()};
        } else if (keyword == "uv") {
            vertex.shading.uv = {lenient(), lenient()};
        }
    }

    void pool(const std::string& name) {
        EggPool& pool = file.pools[poolNamed(name, true)];
        std::int64_t highest = 0;
        entries([&](const std::string& keyword, std::string_view label) {
            if (keyword != "vertex") {
                return;
            }
            const double number =
                label.empty() ? static_cast<double>(highest + 1) : parseNumber(label).value_or(-1);
            if (std::isnan(number) || number < 0 || number >= 1e15) {
                in_.fail(fmt::format("'{}' should be a vertex's number", label.substr(0, 40)));
            }
            highest = std::max(highest, static_cast<std::int64_t>(number));
            Eigen::Vector4d parts(in_.number(), 0, 0, 1);
            for (int i = 1; i < 4 && in_.token() == Token::Word; ++i) {
                parts[i] = in_.number();
            }
            EggVertex& vertex = pool.vertices[static_cast<std::int64_t>(number)] = {
                toPoint(Vec3(parts.head<3>() / parts.w()))};
            entries([&](const std::string& part, std::string_view /*name*/) { vertexPart(vertex, part); });
        });
    }

    EggFace face(EggFace::Kind kind) {
        EggFace face{kind, in_.line()};
        bool pooled = false;
        entries([&](const std::string& keyword, std::string_view /*name*/) {
            if (keyword == "vertexref") {
                while (in_.token() == Token::Word) {
                    face.vertices.push_back(static_cast<std::int64_t>(in_.number()));
                    if (face.vertices.size() > maxTriangles) {
                        refuseTooManyTriangles();
                    }
                }
                entries([&](const std::string& /*ref*/, std::string_view /*name*/) {
                    face.pool = poolNamed(word(), false);
                    pooled = true;
                });
            } else if (keyword == "rgba") {
                face.colour = colour();
            } else if (keyword == "mref") {
                face.material = word();
            } else if (keyword == "tref" && face.texture.empty()) {
                face.texture = word();
            }
        });
        if (!face.vertices.empty() && !pooled) {
            in_.fail(in_.token() == Token::End ? "the file is cut short"
                                               : "a <VertexRef> names no vertex pool");
        }
        return face;
    }

    Scanner in_;
    int depth_ = 0;
    std::size_t faces_ = 0;
    std::map<std::string, std::size_t> pools_; ///< the latest of each name
};

} // namespace

EggFile parseEgg(std::string_view bytes) {
    std::string text;
    if (bytes.starts_with('\x78') || bytes.starts_with("\x1f\x8b")) {
        // Measured first, so that a file past the limit takes no memory.
        std::size_t size = 0;
        unpack(bytes, [&](std::string_view piece) { size += piece.size(); });
        text.reserve(size);
        unpack(bytes, [&](std::string_view piece) { text += piece; });
        bytes = text;
    }
    // As exporters spell them, polygons can be counted before any memory is spent on them.
    std::size_t polygons = 0;
    for (std::size_t at = bytes.find("<Polygon>"); at != std::string_view::npos;
         at = bytes.find("<Polygon>", at + 1)) {
        if (++polygons > maxTriangles) {
            refuseTooManyTriangles();
        }
    }
    return Parser(withoutByteOrderMark(bytes)).file;
}

} // namespace tiltlab::rolling
