// A vector with inline storage for `Usual` elements. It allocates only when it grows beyond that.
//
//     SmallVector<int, 4> touched;
//     touched.push_back(7);
//     for (const int index : touched) wake(index);
#pragma once

#include <array>
#include <initializer_list>
#include <vector>

namespace diorama {

template <typename T, std::size_t Usual>
class SmallVector {
public:
    using value_type = T;

    SmallVector() = default;
    SmallVector(std::initializer_list<T> values) {
        for (const T& value : values) push_back(value);
    }

    void push_back(const T& value) {
        if (size() < Usual) {
            few_[count_++] = value;
            return;
        }
        if (many_.empty()) many_.assign(few_.begin(), few_.end());
        many_.push_back(value);
    }
    void clear() {
        count_ = 0;
        many_.clear();
    }

    std::size_t size() const { return many_.empty() ? count_ : many_.size(); }
    bool empty() const { return count_ == 0; }
    T* data() { return many_.empty() ? few_.data() : many_.data(); }
    const T* data() const { return many_.empty() ? few_.data() : many_.data(); }
    T* begin() { return data(); }
    T* end() { return data() + size(); }
    const T* begin() const { return data(); }
    const T* end() const { return data() + size(); }
    const T& operator[](std::size_t index) const { return data()[index]; }
    const T& front() const { return *data(); }
    const T& back() const { return data()[size() - 1]; }
    T& back() { return data()[size() - 1]; }

private:
    std::array<T, Usual> few_{};
    std::size_t count_ = 0;  ///< The number of elements in `few_`.
    std::vector<T> many_;    ///< Holds all the elements once there are more than `Usual`.
};

}  // namespace diorama
