// What the hero looks like: the built-in figure, or the model that the level names.
#pragma once

#include "editor/catalogue/sources.h"
#include "modes/hero/look/rigged_figure.h"

namespace diorama {

class HeroLook {
public:
    /// Loads the model if the choice has changed or `again` is set. On failure, the built-in figure is used.
    void update(const CharacterChoice& choice, Sources& sources, bool again = false);
    /// Null while the built-in figure is used.
    const RiggedFigure* figure() const { return figure_.get(); }
    /// Why the model failed to load. Empty if it did not fail.
    const std::string& fault() const { return fault_; }

private:
    CharacterChoice choice_;
    std::shared_ptr<const RiggedFigure> figure_;
    std::string fault_;
};

}  // namespace diorama
