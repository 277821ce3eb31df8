// The mouse tool for fixed portals: the active tool, the selected portal, and their commands, keys and panel.
#pragma once

#include "editor/portal_tools/portal_handles.h"
#include "modes/mode.h"
#include "modes/portals/portal_pair.h"

namespace diorama {

struct PortalToolState {
    /// The first three values match `PortalFooting`.
    enum class Use { surface, doorway, free, select, link, off };

    Use use = Use::off;
    std::string selected;
    PortalHandles handles;
    int jumps = 0;                 ///< The history's jump count when the drag began.
    std::optional<Opening> ghost;  ///< Where a click would place a portal.
    std::string refusal;           ///< Why a click would fail, or why a drag has stopped.
};

struct RimColor {
    std::string_view name;
    vec3 color;
};

/// Each new pair takes the next colour. Blue and orange are reserved for the shot portals.
inline constexpr std::array<RimColor, 8> rim_colors{{{"Green", {0.25F, 0.8F, 0.35F}},
                                                     {"Violet", {0.65F, 0.35F, 0.95F}},
                                                     {"Yellow", {0.95F, 0.85F, 0.2F}},
                                                     {"Red", {0.9F, 0.2F, 0.2F}},
                                                     {"Teal", {0.15F, 0.8F, 0.8F}},
                                                     {"Pink", {1, 0.5F, 0.75F}},
                                                     {"White", {0.95F, 0.95F, 0.95F}},
                                                     {"Black", {0.1F, 0.1F, 0.1F}}}};

class PortalTool {
public:
    using Use = PortalToolState::Use;

    /// `pair` is the two shot portals, which fixed portals must not overlap. All arguments must outlive the
    /// tool.
    PortalTool(Stage& stage, const PortalSettings& settings, const PortalPair::Ends& pair,
               PortalToolState& state)
        : stage_(stage), settings_(settings), pair_(pair), state_(state) {}

    /// Declares the tool's controls. Its keys come first, so that a click does not shoot while the tool is
    /// active.
    void declare(Controls& controls);
    bool in_hand() const { return state_.use != Use::off; }
    void take(Use use);
    /// Updates the tool, since a command may have removed or linked the selected portal.
    void after_command();

    void draw(Frame& frame, float blend) const;
    /// Adds the tool buttons. While a tool is active, also adds the selected portal and the list of portals.
    void report(Report& report) const;

private:
    /// The selected portal. Falls back to the newest, so that the panel keeps its layout. Null only if there
    /// are no fixed portals.
    const Object* selected() const;
    /// The selected portal if it has no partner, or else null. The next portal placed is linked to it.
    const Object* waiting() const;
    bool is_placing() const { return state_.use < Use::select; }
    PortalWish wish(PortalFooting footing, const Object* ignored = nullptr) const;
    Result<PortalPlace> find_place(PortalWish wanted, const Ray& ray, const Object* partner) const;
    Reply put(std::string name, const PortalWish& wanted, const Ray& ray, const Object* partner);
    Reply run_put(const Arguments& args);
    Reply run_pointer(const Arguments& args);
    Reply press(const Ray& ray, bool alone);
    void move(const Ray& ray);
    void end_drag();
    void declare_keys(Controls& controls);

    Stage& stage_;
    const PortalSettings& settings_;
    const PortalPair::Ends& pair_;
    PortalToolState& state_;
};

}  // namespace diorama
