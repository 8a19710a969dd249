// Any bytes as an EGG file must give a model or an InputError.
#include "core/rolling/formats/mesh_file.h"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
    using namespace tiltlab;
    // The bytes after an '@' are a second file, for the first to refer to.
    const std::string_view all(bytes, size);
    const std::size_t cut = all.starts_with('<') ? std::min(all.find('@'), size) : size;
    const FileMap stored{{"level.egg", std::string(all.substr(0, cut))},
                         {"file_part.egg", std::string(all.substr(std::min(cut + 1, size)))}};
    try {
        FileSource files(stored, "");
        rolling::placed(rolling::readModel("level.egg", files, {}), {});
    } catch (const InputError&) {
        return 0;
    }
    return 0;
}
