// An owning pointer to a base class that copies the whole derived object, as std::polymorphic does in C++26.
#pragma once

#include <memory>
#include <stdexcept>
#include <type_traits>

namespace tiltlab {

template <class Base>
class Polymorphic {
public:
    Polymorphic() = default;

    /// `Derived` must be the object's own class.
    template <class Derived>
    Polymorphic(std::unique_ptr<Derived> object) : object_(std::move(object)) {
        if constexpr (std::is_copy_constructible_v<Derived>) {
            copy_ = [](const Base& source) -> std::unique_ptr<Base> {
                return std::make_unique<Derived>(static_cast<const Derived&>(source));
            };
        }
    }

    /// Throws std::logic_error unless `other.isCopyable()`.
    Polymorphic(const Polymorphic& other) : copy_(other.copy_) {
        if (!other.isCopyable()) {
            throw std::logic_error("an object without a copy constructor was copied");
        }
        object_ = other.object_ ? copy_(*other.object_) : nullptr;
    }

    Polymorphic(Polymorphic&&) noexcept = default;
    ~Polymorphic() = default;

    Polymorphic& operator=(Polymorphic other) noexcept {
        object_ = std::move(other.object_);
        copy_ = other.copy_;
        return *this;
    }

    /// False for an object whose class has no copy constructor.
    bool isCopyable() const { return !object_ || copy_ != nullptr; }

    explicit operator bool() const { return object_ != nullptr; }
    Base* operator->() { return object_.get(); }
    const Base* operator->() const { return object_.get(); }
    Base& operator*() { return *object_; }
    const Base& operator*() const { return *object_; }

private:
    std::unique_ptr<Base> object_;
    std::unique_ptr<Base> (*copy_)(const Base&) = nullptr;
};

} // namespace tiltlab
