#include "core/base/toml_field.h"

namespace tiltlab {

Names keysOf(const FieldInfos& fields, const TomlNode& table) {
    Names keys;
    for (const FieldInfo& info : fields) {
        if (info.appliesTo(table)) {
            keys.push_back(info.key);
        }
    }
    return keys;
}

} // namespace tiltlab
