#pragma once

#include "ui/modes_tab.h"
#include "ui/room_tab.h"
#include "ui/scene_tab.h"
#include "ui/settings_tab.h"

namespace diorama {

/// The side panel: the level's name, a switch for each mode, and five tabs.
class Panel {
public:
    void draw(const UiContext& ui);

private:
    enum class Tab { modes, scene, level, room, settings };

    void follow_changes(const UiContext& ui);
    /// The tooltip of a tab's warning dot; empty if the tab has no dot.
    static std::string note_on(const UiContext& ui, Tab tab);
    void draw_tabs(const UiContext& ui);

    Tab tab_ = Tab::modes;
    ModesTab modes_;
    SceneTab scene_;
    RoomTab room_;
    SettingsTab settings_;

    bool was_comparing_ = false;
    std::string known_selection_;
    std::filesystem::path known_file_;
};

}  // namespace diorama
