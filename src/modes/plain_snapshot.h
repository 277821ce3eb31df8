// The snapshot of a mode whose state is one small value.
#pragma once

#include "modes/mode.h"

namespace diorama {

template <typename State>
class PlainSnapshot final : public ModeSnapshot {
public:
    explicit PlainSnapshot(State state) : state_(std::move(state)) {}

    static const State& state_of(const ModeSnapshot& snapshot) {
        return static_cast<const PlainSnapshot&>(snapshot).state_;
    }
    std::size_t bytes_beyond(const ModeSnapshot* /*before*/) const override { return sizeof(*this); }

private:
    State state_;
};

}  // namespace diorama
