#include "modes/hero/look/hero_look.h"

namespace diorama {

void HeroLook::update(const CharacterChoice& choice, Sources& sources, bool again) {
    if (choice == choice_ && !again) return;
    choice_ = choice;
    figure_.reset();
    fault_.clear();
    if (choice.file.empty()) return;
    const auto model = sources.character_model(choice.file);
    if (model && *model) figure_ = std::make_shared<const RiggedFigure>(*model, choice);
    if (!model) fault_ = model.error().message + "; the built-in character stands in for it";
}

}  // namespace diorama
