#include "core/rolling/formats/mesh_process.h"

#include "core/base/process.h"
#include "core/rolling/formats/assimp_reader.h"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>
#include <fstream>

// The reader gets [path, simulation version]. It asks [file, path] for each file, and gets [bytes], or [] if
// there is none. It ends with [model, triangles, colours, markers, axes, shadings, and for each material its
// tint, its image and its texture's name], or [refusal, reason].

namespace tiltlab::rolling {
namespace {

constexpr rlim_t mostReaderBytes = 3'000'000'000;
constexpr rlim_t mostReaderSeconds = 60;

constexpr std::string_view fileRequest = "file";
constexpr std::string_view modelAnswer = "model";
constexpr std::string_view refusalAnswer = "refusal";

template <class Item>
std::string_view bytesOf(std::span<const Item> items) {
    return {reinterpret_cast<const char*>(items.data()), items.size_bytes()};
}

template <class Item>
std::vector<Item> itemsIn(const std::string& bytes) {
    std::vector<Item> items(bytes.size() / sizeof(Item));
    std::copy_n(bytes.begin(), items.size() * sizeof(Item), reinterpret_cast<char*>(items.data()));
    return items;
}

constexpr std::size_t firstMaterialPart = 6;

Model modelIn(const Names& parts) {
    Model model{.visible = itemsIn<Triangle>(parts.at(1)),
                .colours = itemsIn<Colour>(parts.at(2)),
                .markers = itemsIn<Marker>(parts.at(3)),
                .appearance = {itemsIn<Shading>(parts.at(5))},
                .toZUp = Eigen::Matrix3d(itemsIn<double>(parts.at(4)).data())};
    for (std::size_t part = firstMaterialPart; part < parts.size(); part += 3) {
        const std::string& image = parts.at(part + 1);
        model.addMaterial({image.empty() ? nullptr : std::make_shared<std::string>(image),
                           itemsIn<Colour>(parts[part]).at(0)},
                          parts.at(part + 2));
    }
    return model;
}

std::vector<std::string_view> partsOf(const Model& model) {
    std::vector<std::string_view> parts{modelAnswer,
                                        bytesOf<Triangle>(model.visible),
                                        bytesOf<Colour>(model.colours),
                                        bytesOf<Marker>(model.markers),
                                        bytesOf<double>({model.toZUp.data(), 9}),
                                        bytesOf<Shading>(model.appearance.triangles)};
    for (auto file = model.textureFiles.begin(); const Material& material : model.appearance.materials) {
        parts.insert(parts.end(), {bytesOf<Colour>({&material.tint, 1}),
                                   material.image ? *material.image : std::string_view(), *file++});
    }
    return parts;
}

/// Returns whether a lower limit was there already.
bool lowerLimit(int resource, rlim_t most) {
    rlimit limits{};
    getrlimit(resource, &limits);
    const bool wasLower = limits.rlim_cur < most;
    limits.rlim_cur = std::min(limits.rlim_cur, most);
    setrlimit(resource, &limits);
    return wasLower;
}

} // namespace

Model readInOwnProcess(const std::string& path, FileSource& files, int simulationVersion) {
    ChildProcess reader({tiltlabProgram().string(), "read-mesh"});
    reader.channel().send({path, std::to_string(simulationVersion)});
    bool began = false;
    while (const std::optional<Names> message = reader.channel().receive()) {
        const Names& parts = *message;
        began = true;
        if (parts.at(0) == modelAnswer) {
            return modelIn(parts);
        }
        if (parts.at(0) == refusalAnswer) {
            throw InputError(parts.at(1));
        }
        // Only a mesh's own kinds of side file are given, so that no mesh gets another file into a study.
        const std::string& wanted = parts.at(1);
        const bool given =
            (wanted == path || contains({".mtl", ".bin"}, suffixOf(wanted))) && files.exists(wanted);
        reader.channel().send(given ? std::vector<std::string_view>{files.read(wanted)}
                                    : std::vector<std::string_view>());
    }
    if (!began) {
        throw std::runtime_error(tiltlabProgram().string() + " read-mesh, which reads meshes, did not start");
    }
    throw InputError(reader.wait().value_or(ExitStatus()).signal == SIGXCPU
                         ? "reading it takes longer than the limit of a minute"
                         : "it is damaged, nested too deeply, or refers to itself");
}

void serveMeshReading() {
    const Channel parent(dup(STDIN_FILENO));
    const std::optional<Names> request = parent.receive();
    if (!request) {
        throw InputError("read-mesh is for Tiltlab's own use; 'tiltlab info' says what a mesh holds");
    }
    for (const int stream : {STDOUT_FILENO, STDERR_FILENO}) {
        dup2(open("/dev/null", O_WRONLY), stream); // Assimp and a crash may print
    }
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    rlim_t pagesInUse = 0;
    std::ifstream("/proc/self/statm") >> pagesInUse;
    const bool usersLimit = lowerLimit(RLIMIT_AS, pagesInUse * getpagesize() + mostReaderBytes);
    lowerLimit(RLIMIT_CPU, mostReaderSeconds);
    lowerLimit(RLIMIT_CORE, 0);
    try {
        const Model model = readWithAssimp(
            request->at(0),
            [&](const std::string& path) {
                parent.send({fileRequest, path});
                Names answer = parent.receive().value_or(Names());
                return answer.empty() ? std::nullopt : std::optional(std::move(answer.front()));
            },
            std::stoi(request->at(1)));
        parent.send(partsOf(model));
    } catch (const std::exception& error) {
        const std::string memory = usersLimit
                                       ? "reading it takes more memory than ulimit -v allows"
                                       : "reading it takes more memory than there is, or than the limit of " +
                                             sizeText(mostReaderBytes);
        const std::string_view reason = error.what();
        parent.send({refusalAnswer, reason.find("bad_alloc") != std::string_view::npos ? memory : reason});
    }
}

} // namespace tiltlab::rolling
