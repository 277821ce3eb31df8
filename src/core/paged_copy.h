// A copy of a sequence that costs only as much memory as has changed since an earlier copy.
#pragma once

#include <algorithm>
#include <iterator>
#include <memory>

#include "core/heap_bytes.h"

namespace diorama {

template <typename Value>
class PagedCopy {
public:
    PagedCopy() = default;
    /// Copies `values`, sharing every unchanged page with `before`, which may be null.
    template <typename Range>
    PagedCopy(const Range& values, const PagedCopy* before) : size_(values.size()) {
        pages_.reserve((size_ + page_size - 1) / page_size);
        auto first = values.begin();
        for (std::size_t done = 0; done < size_; done += page_size) {
            const auto last =
                std::next(first, static_cast<std::ptrdiff_t>(std::min(page_size, size_ - done)));
            const Page* old = page_of(before, pages_.size());
            pages_.push_back(old && std::equal(first, last, old->begin(), old->end())
                                 ? before->pages_[pages_.size()]
                                 : std::make_shared<const Page>(first, last));
            first = last;
        }
    }

    std::size_t size() const { return size_; }
    const Value& operator[](std::size_t index) const {
        return (*pages_[index / page_size])[index % page_size];
    }

    /// Replaces the contents of a vector, a map or a set.
    template <typename Container>
    void copy_to(Container& out) const {
        out.clear();
        for (const auto& page : pages_) std::ranges::copy(*page, std::inserter(out, out.end()));
    }

    /// The bytes not shared with `before`. `held_by(value, old)` returns the extra heap memory that a value
    /// owns, where `old` is the value at the same index in `before`, or null.
    template <typename HeldBy>
    std::size_t bytes_beyond(const PagedCopy* before, HeldBy&& held_by) const {
        std::size_t bytes = heap_bytes(pages_);
        for (std::size_t page = 0; page < pages_.size(); ++page) {
            const Page& own = *pages_[page];
            const Page* old = page_of(before, page);
            if (&own == old) continue;
            bytes += sizeof(Page) + block_overhead + heap_bytes(own);
            for (std::size_t i = 0; i < own.size(); ++i)
                bytes += held_by(own[i], old && i < old->size() ? &(*old)[i] : nullptr);
        }
        return bytes;
    }
    std::size_t bytes_beyond(const PagedCopy* before) const {
        return bytes_beyond(before, [](const Value&, const Value*) { return std::size_t{0}; });
    }

private:
    using Page = std::vector<Value>;
    static constexpr std::size_t page_size = 128;

    static const Page* page_of(const PagedCopy* copy, std::size_t page) {
        return copy && page < copy->pages_.size() ? copy->pages_[page].get() : nullptr;
    }

    std::vector<std::shared_ptr<const Page>> pages_;
    std::size_t size_ = 0;
};

/// A pointer to `owner->*member`, or null if `owner` is null.
template <typename Owner, typename Member>
const Member* member_of(const Owner* owner, Member Owner::*member) {
    return owner ? &(owner->*member) : nullptr;
}

}  // namespace diorama
