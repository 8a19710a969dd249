#include "ui/share/parts.h"

namespace tiltlab::ui {

QByteArray packedPart(const std::string& name, const PageJson& data) {
    constexpr int lengthPrefix = 4; // Qt's own, before zlib's format
    const std::string text = data.dump(-1, ' ', false, PageJson::error_handler_t::replace);
    return R"(<script type="text/plain" id="part-)" + QByteArray::fromStdString(name) + R"(">)" +
           qCompress(QByteArray::fromStdString(text)).sliced(lengthPrefix).toBase64() + "</script>\n";
}

std::vector<std::int64_t> differences(std::vector<std::int64_t> numbers, std::size_t lag) {
    for (std::size_t i = numbers.size(); i-- > lag;) {
        numbers[i] -= numbers[i - lag];
    }
    return numbers;
}

} // namespace tiltlab::ui
