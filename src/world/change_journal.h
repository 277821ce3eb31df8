// Which objects have changed since some moment, so that what is derived from a world can follow it without
// going over all of it. It has one entry for each slot of an `ObjectId`, however long the world runs.
#pragma once

#include <cstdint>
#include <vector>

namespace diorama {

class ChangeJournal {
public:
    /// Counts the changes. 0 is the moment before the first.
    using Moment = std::uint64_t;

    ChangeJournal() = default;
    /// The same journal again, from its `moments`.
    explicit ChangeJournal(const std::vector<Moment>& moments);
    /// When each slot last changed.
    std::vector<Moment> moments() const;

    Moment now() const { return now_; }
    /// Differs between any two journals, and after an assignment. A cache that may outlast its world keeps
    /// this beside its moment.
    std::uint64_t identity() const { return identity_.number; }

    void note(std::uint32_t slot);
    /// Visits each slot once whose object has come, changed or gone. `visit` must not change the world.
    template <typename Visit>
    void since(Moment moment, Visit&& visit) const {
        for (std::uint32_t slot = newest_; slot != none && entries_[slot].changed > moment;
             slot = entries_[slot].older)
            visit(slot);
    }

private:
    static constexpr std::uint32_t none = UINT32_MAX;

    /// A link in a list that runs from the newest change to the oldest.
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
