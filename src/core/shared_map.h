// A sorted copy-on-write map. Copies are cheap, because they share pages of items until one is changed.
#pragma once

#include <algorithm>
#include <memory>

#include "core/heap_bytes.h"

namespace diorama {

/// A pointer to a value is valid until that value is replaced or erased. A map and all its copies must stay
/// on one thread.
template <typename Key, typename Value>
class SharedMap {
public:
    using Item = std::pair<Key, Value>;

    /// A minimal iterator, for range-based `for`.
    struct Cursor {
        const SharedMap* map = nullptr;
        std::size_t page = 0;
        std::size_t index = 0;

        const Item& operator*() const { return *(*map->pages_[page])[index]; }
        Cursor& operator++() {
            if (++index == map->pages_[page]->size()) *this = {map, page + 1, 0};
            return *this;
        }
        bool operator==(const Cursor&) const = default;
    };

    Cursor begin() const { return {this, 0, 0}; }
    Cursor end() const { return {this, pages_.size(), 0}; }
    std::size_t size() const { return size_; }

    /// Null if the key is absent.
    template <typename Like>
    const Value* find(const Like& key) const {
        if (pages_.empty()) return nullptr;
        const Page& page = *pages_[page_for(key)];
        const auto place = place_in(page, key);
        return place != page.end() && (*place)->first == key ? &(*place)->second : nullptr;
    }

    /// Adds or replaces.
    void put(Key key, Value value) {
        auto item = std::make_shared<const Item>(std::move(key), std::move(value));
        erase(item->first);
        ++size_;
        if (pages_.empty()) return pages_.push_back(std::make_shared<Page>(1, std::move(item)));
        const std::size_t number = page_for(item->first);
        Page& page = own_page(number);
        const auto place = place_in(page, item->first);
        page.insert(place, std::move(item));
        if (page.size() < longest_page) return;
        auto rest = std::make_shared<Page>(page.begin() + longest_page / 2, page.end());
        page.resize(longest_page / 2);
        pages_.insert(pages_.begin() + static_cast<std::ptrdiff_t>(number) + 1, std::move(rest));
    }

    void erase(const Key& key) {
        if (!find(key)) return;
        const std::size_t number = page_for(key);
        Page& page = own_page(number);
        page.erase(place_in(page, key));
        --size_;
        if (page.empty()) pages_.erase(pages_.begin() + static_cast<std::ptrdiff_t>(number));
    }

    /// The bytes not shared with `before`, which may be null. `held_by` returns the extra heap memory that an
    /// item owns.
    template <typename HeldBy>
    std::size_t bytes_beyond(const SharedMap* before, HeldBy&& held_by) const {
        std::size_t bytes = heap_bytes(pages_);
        if (before && before->pages_.empty()) before = nullptr;
        for (std::size_t number = 0; number < pages_.size(); ++number) {
            const std::shared_ptr<Page>& page = pages_[number];
            if (before && ((number < before->pages_.size() && before->pages_[number] == page) ||
                           before->pages_[before->page_for(page->front()->first)] == page))
                continue;
            bytes += sizeof(Page) + block_overhead + heap_bytes(*page);
            for (const std::shared_ptr<const Item>& item : *page) {
                if (!before || before->find(item->first) != &item->second)
                    bytes += sizeof(Item) + block_overhead + held_by(*item);
            }
        }
        return bytes;
    }

private:
    using Page = std::vector<std::shared_ptr<const Item>>;
    static constexpr std::size_t longest_page = 128;

    /// The page that has the key, or that it belongs in.
    template <typename Like>
    std::size_t page_for(const Like& key) const {
        const auto ends_before = [&](const std::shared_ptr<Page>& page) { return page->back()->first < key; };
        return static_cast<std::size_t>(std::partition_point(pages_.begin(), pages_.end() - 1, ends_before) -
                                        pages_.begin());
    }
    template <typename Like>
    static typename Page::const_iterator place_in(const Page& page, const Like& key) {
        return std::partition_point(page.begin(), page.end(), [&](const std::shared_ptr<const Item>& item) {
            return item->first < key;
        });
    }
    Page& own_page(std::size_t number) {
        std::shared_ptr<Page>& page = pages_[number];
        if (page.use_count() > 1) page = std::make_shared<Page>(*page);
        return *page;
    }

    std::vector<std::shared_ptr<Page>> pages_;  ///< No page is empty.
    std::size_t size_ = 0;
};

}  // namespace diorama
