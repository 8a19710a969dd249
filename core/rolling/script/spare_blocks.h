// Lua frees a frame's small tables by the hundred, and then asks for the same sizes again. The C library's
// allocator is slow at that, so some of them are kept.
#pragma once

#include <array>
#include <cstdlib>
#include <vector>

namespace tiltlab::rolling {

class SpareBlocks {
public:
    explicit SpareBlocks(std::size_t mostBytes) : room_(mostBytes) {}
    SpareBlocks(const SpareBlocks&) = delete;
    SpareBlocks& operator=(const SpareBlocks&) = delete;

    ~SpareBlocks() {
        for (const std::vector<void*>& blocks : bySize_) {
            for (void* block : blocks) {
                std::free(block);
            }
        }
    }

    void* take(std::size_t size) {
        std::vector<void*>* blocks = shelfFor(size);
        if (blocks == nullptr || blocks->empty()) {
            return std::malloc(size);
        }
        void* block = blocks->back();
        blocks->pop_back();
        room_ += size;
        return block;
    }

    void give(void* block, std::size_t size) {
        if (std::vector<void*>* blocks = shelfFor(size); blocks != nullptr && size <= room_) {
            blocks->push_back(block);
            room_ -= size;
        } else {
            std::free(block);
        }
    }

private:
    std::vector<void*>* shelfFor(std::size_t size) {
        return size % 8 == 0 && size / 8 < bySize_.size() ? &bySize_[size / 8] : nullptr;
    }

    std::array<std::vector<void*>, 64> bySize_;
    std::size_t room_;
};

} // namespace tiltlab::rolling
