// What the tool for fixed portals shows, in the picture and in the panel.
#include "editor/portal_tools/portal_edits.h"
#include "modes/portals/portal_tool.h"

namespace diorama {
namespace {

using PortalUse = PortalToolState::Use;

std::vector<Report::Button> portal_tool_buttons(PortalUse use) {
    const auto button = [&](const char* label, std::string_view name, bool is_on, std::string_view help) {
        return Report::Button{label, fmt::format("portal_tool {}", is_on ? "off" : name), is_on, help};
    };
    return {Report::Button{"Shoot", "portal_tool off", use == PortalUse::off,
                           "A click shoots the blue or the orange portal."},
            button("+ Surface", "surface", use == PortalUse::surface,
                   "A fixed portal on a wall, a floor, a platform or a door. Two in a row are linked."),
            button("+ Doorway", "doorway", use == PortalUse::doorway,
                   "A fixed portal that fills a doorway. Two in a row are linked."),
            button("+ Free", "free", use == PortalUse::free,
                   "A fixed portal that stands on the floor and faces you. Two in a row are linked."),
            button("Edit", "select", use == PortalUse::select || use == PortalUse::link,
                   "Select, move, size and link the fixed portals.")};
}

std::string what_a_click_does(PortalUse use, bool has_first, bool has_any) {
    if (use == PortalUse::link) return "Click the other end, or its row.";
    if (use == PortalUse::select)
        return has_any ? "Drag a portal, or a handle." : "There is no fixed portal yet.";
    constexpr std::array<std::string_view, 3> places{"a surface", "a doorway", "the floor"};
    return fmt::format("Click {} for the {} end.", places.at(static_cast<std::size_t>(use)),
                       has_first ? "second" : "first");
}

Report::Line link_line(const World& world, const Object& portal) {
    using enum Report::Severity;
    const Object* partner = partner_of(world, portal);
    if (!partner) return {portal.name + " is shut: no partner"};
    if (portal.body || partner->body) return {portal.name + " is shut: an end is loose", bad};
    const float scale = partner->size.y / portal.size.y;
    if (std::abs(scale - 1) < 5e-4F) return {fmt::format("{} leads to {}", portal.name, partner->name), good};
    return {fmt::format("{} leads to {}, ×{:.3g}", portal.name, partner->name, scale),
            is_scale_in_range(scale) ? good : bad};
}

/// It has the same rows for every portal, so the list below it stays put.
Report::Form portal_form(const World& world, const Object& portal, bool linking) {
    const std::string name = as_word(portal.name);
    const Object* partner = partner_of(world, portal);
    Report::Form form{
        .title = "The selected portal",
        .fields = {{"Size",
                    fmt::format("size_portal {} measures=", name),
                    {portal.size.x, portal.size.y, partner ? portal.size.y / partner->size.y : 1},
                    {"Width", "Height", "× its partner"}}}};
    for (const RimColor& rim : rim_colors) {
        form.buttons.push_back({"", fmt::format("rim {} color={}", name, as_word(rim.color)),
                                portal.color == rim.color, rim.name, rim.color});
    }
    form.buttons.insert(
        form.buttons.end(),
        {{"Rim", fmt::format("rim {} show={}", name, portal.color ? "off" : "on"), portal.color.has_value(),
          "With no rim, the pair cannot be told from a doorway."},
         {"Flip", "turn_portal " + name + " by=180", false, "Makes its back its front."},
         {"Remove", "remove_portal " + name},
         partner ? Report::Button{"Unlink", "unlink " + name}
                 : Report::Button{"Link…", linking ? "portal_tool select" : "portal_tool link", linking,
                                  "Then click the other end. It takes this one's shape."}});
    return form;
}

}  // namespace

void PortalTool::draw(Frame& frame, float blend) const {
    if (!in_hand()) return;
    const World& world = stage_.world;
    const HandleStyle style;
    const Object* chosen = selected();
    for (const Object* portal : fixed_portals(world)) {
        Opening opening = opening_of(*portal);
        opening.pose = portal->pose_at(blend) * about_face;
        const vec3 color = portal->color.value_or(style.box_color);
        draw_outline(frame, opening, portal == chosen ? style.active_color : color);
        const Object* partner = partner_of(world, *portal);
        if (partner && portal->name < partner->name)
            frame.lines.push_back(
                {opening.pose.position, partner->pose_at(blend).position, vec4(color, 1), true});
    }
    if (chosen && state_.use == Use::select) draw_handles(frame, state_.handles, *chosen);
    if (!state_.ghost) return;
    constexpr vec3 ghost_color{0.3F, 1, 0.45F};
    draw_outline(frame, *state_.ghost, ghost_color);
    if (const Object* first = waiting())
        frame.lines.push_back(
            {first->pose.position, state_.ghost->pose.position, vec4(ghost_color, 1), true});
}

void PortalTool::report(Report& report) const {
    report.tools = portal_tool_buttons(state_.use);
    if (!in_hand()) return;
    const World& world = stage_.world;
    const Object* chosen = selected();
    const bool linking = state_.use == Use::link;
    report.lines = {{what_a_click_does(state_.use, waiting() != nullptr, chosen != nullptr)}};
    report.buttons.clear();
    if (!state_.refusal.empty()) report.notice = {state_.refusal, Report::Severity::bad};
    if (const auto& ghost = state_.ghost) {
        const vec2 size = ghost->half_size * 2.0F;
        report.labels.push_back({ghost->pose.position, fmt::format("{:.2f} by {:.2f} m", size.x, size.y),
                                 Report::Severity::good, true});
    }
    if (!chosen) return;
    report.lines.push_back(link_line(world, *chosen));
    report.forms.push_back(portal_form(world, *chosen, linking));
    Report::Table list{"Fixed portals", {{"Scale", "What the way through multiplies lengths by."}}};
    for (const Object* portal : fixed_portals(world)) {
        const Object* partner = partner_of(world, *portal);
        const std::string name = as_word(portal->name);
        list.rows.push_back(
            {{partner ? fmt::format("{}  to  {}", portal->name, partner->name) : portal->name,
              linking ? fmt::format("link {} {} reshape=on", as_word(chosen->name), name)
                      : "select_portal " + name,
              portal == chosen},
             {{partner ? fmt::format("×{:.3g}", partner->size.y / portal->size.y) : "shut"}}});
        if (portal == chosen || portal == partner_of(world, *chosen) || linking)
            report.labels.push_back({portal->pose.point({0, 0.38F * portal->size.y, 0}), portal->name});
    }
    report.tables.push_back(std::move(list));
}

}  // namespace diorama
