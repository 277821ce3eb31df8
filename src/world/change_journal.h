// Tracks which objects have changed since a given moment, so that caches can update without scanning the
// whole world. It keeps one entry per `ObjectId` slot, so it does not grow with time.
#pragma once

#include <cstdint>
#include <vector>

namespace diorama {

class ChangeJournal {
public:
    /// A change counter. 0 is the moment before the first change.
    using Moment = std::uint64_t;

    ChangeJournal() = default;
    /// Restores a journal from the result of `moments()`.
    explicit ChangeJournal(const std::vector<Moment>& moments);
    /// When each slot last changed.
    std::vector<Moment> moments() const;

    Moment now() const { return now_; }
    /// Unique to this journal, and renewed by assignment. A cache that may outlive its world stores this
    /// together with its `Moment`.
    std::uint64_t identity() const { return identity_.number; }

    void note(std::uint32_t slot);
    /// Visits, once each, the slots whose object was added, changed or removed after `moment`. `visit` must
    /// not change the world.
    template <typename Visit>
    void since(Moment moment, Visit&& visit) const {
        for (std::uint32_t slot = newest_; slot != none && entries_[slot].changed > moment;
             slot = entries_[slot].older)
            visit(slot);
    }

private:
    static constexpr std::uint32_t none = UINT32_MAX;

    /// A node of a linked list that runs from the newest change to the oldest.
    struct Entry {
        Moment changed = 0;
        std::uint32_t older = none;
        std::uint32_t newer = none;
    };
    struct Identity {
        Identity();
        Identity(const Identity& /*other*/) : Identity() {}
        Identity& operator=(const Identity& /*other*/) { return number = Identity().number, *this; }

        std::uint64_t number;
    };

    std::vector<Entry> entries_;  ///< By slot.
    std::uint32_t newest_ = none;
    Moment now_ = 0;
    Identity identity_;
};

}  // namespace diorama
