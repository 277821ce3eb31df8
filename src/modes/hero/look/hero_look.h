// What the hero looks like: the built-in figure, or the model that the level names.
#pragma once

#include "editor/catalogue/sources.h"
#include "modes/hero/look/rigged_figure.h"

namespace diorama {

class HeroLook {
public:
    /// Reads the model if the choice has changed, or `again`. If that fails, the built-in figure stands in.
    void update(const CharacterChoice& choice, Sources& sources, bool again = false);
    /// Null for the built-in one.
    const RiggedFigure* figure() const { return figure_.get(); }
    /// Why the built-in figure stands in, or nothing.
    const std::string& fault() const { return fault_; }

private:
    CharacterChoice choice_;
    std::shared_ptr<const RiggedFigure> figure_;
    std::string fault_;
};

}  // namespace diorama
