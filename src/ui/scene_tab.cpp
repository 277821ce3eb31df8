#include "ui/scene_tab.h"

#include <algorithm>

#include "ui/path_forms.h"
#include "ui/widgets.h"
#include "world/fixed_portals.h"

namespace diorama {
namespace {

/// `room/door` under `room` is just `door`.
std::string_view name_under_parent(const World& world, const Object& object) {
    const std::string_view name = object.name;
    if (!object.parent) return name;
    const std::string prefix = world[object.parent].name + '/';
    return name.starts_with(prefix) ? name.substr(prefix.size()) : name;
}

bool eye_button(bool open) {
    const vec2 size(widget::em(1.5F), widget::row_height());
    const vec2 center = widget::cursor() + size * 0.5F;
    const bool clicked = ImGui::InvisibleButton("eye", widget::im(size));
    const ImU32 color = ImGui::IsItemHovered() ? palette::text : open ? palette::dim : palette::warning;
    const float reach = ImGui::GetFontSize() * 0.42F;
    const auto point = [&](float x, float y) { return widget::im(center + reach * vec2(x, y)); };
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddBezierQuadratic(point(-1, 0), point(0, 1.2F), point(1, 0), color, reach * 0.18F);
    if (open) {
        list.AddBezierQuadratic(point(-1, 0), point(0, -1.2F), point(1, 0), color, reach * 0.18F);
        list.AddCircleFilled(point(0, 0), reach * 0.3F, color);
    }
    return clicked;
}

bool is_in_the_way(const Object& object) {
    return object.flags.shown || object.flags.solid;
}

/// A door is often exported as a leaf, hinges and handles, under names that begin alike.
void draw_button_for_matches(const UiContext& ui, std::string_view filter) {
    std::vector<const Object*> parts = ui.simulation.stage().world.objects();
    std::erase_if(parts, [&](const Object* each) {
        return each->kind != Kind::part || !widget::matches(each->name, filter);
    });
    if (parts.size() < 2) return;
    const bool any =
        std::any_of(parts.begin(), parts.end(), [](const Object* part) { return is_in_the_way(*part); });
    const std::string label = fmt::format("{} these {} parts", any ? "Take away" : "Put back", parts.size());
    if (!widget::button(label, false, widget::free_width())) return;
    std::string names;
    for (const Object* part : parts) names += ' ' + as_word(part->name);
    ui.run("{}{}", any ? "take_away" : "put_back", names);
}

void draw_inspector(const UiContext& ui, const Object& object) {
    const std::string name = as_word(object.name);
    {
        const BoldText bold;
        widget::text(object.name);
    }
    if (const std::optional<Obb> box = object.box()) {
        const vec3 size = 2.0F * box->half_size;
        const vec3 at = box->pose.position;
        widget::text(fmt::format("{:.2f} × {:.2f} × {:.2f} m at {:.1f}, {:.1f}, {:.1f}", size.x, size.y,
                                 size.z, at.x, at.y, at.z),
                     palette::dim);
    } else if (object.kind == Kind::portal) {
        const Object* partner = partner_of(ui.simulation.stage().world, object);
        widget::text(fmt::format("A portal of {:.2f} × {:.2f} m, {}", object.size.x, object.size.y,
                                 partner ? "linked to " + partner->name : "with no partner"),
                     palette::dim);
    } else {
        widget::text(fmt::format("A group of {}", object.children.size()), palette::dim);
    }

    const float width = widget::column_width(2);
    for (std::size_t i = 0; i < flag_names.size(); ++i) {
        const bool on = object.flags.*flag_names[i].member;
        if (i % 2 == 1) ImGui::SameLine(width + ImGui::GetStyle().ItemSpacing.x);
        ImGui::PushID(static_cast<int>(i));
        if (widget::toggle(on)) ui.run("flag {} {} {}", name, flag_names[i].name, on ? "off" : "on");
        ImGui::PopID();
        ImGui::SameLine();
        ImGui::AlignTextToFramePadding();
        ImGui::TextUnformatted(widget::as_label(flag_names[i].name).c_str());
    }

    const bool in_the_way = is_in_the_way(object);
    if (widget::button(in_the_way ? "Take it away" : "Put it back", false, width))
        ui.run("{} {}", in_the_way ? "take_away" : "put_back", name);
    widget::tooltip("Switches both Shown and Solid: the way to open a door that was exported shut.");
    ImGui::SameLine();
    if (widget::button("Deselect", false, width)) ui.run("highlight");

    const Stage& stage = ui.simulation.stage();
    // On a path it would come and go with each round, and shift the controls under it.
    if (object.path || !is_changed_by_play(stage.history.level, object)) return;
    if (widget::button("Adopt its place", false, widget::free_width())) ui.run("adopt {}", name);
    widget::tooltip("Play has moved or made it. From now on it starts here.");
}

}  // namespace

std::vector<SceneTab::Row> SceneTab::rows(const World& world) const {
    std::vector<Row> result;
    const auto add_branch = [&](const auto& self, const Object& object, int depth) -> void {
        result.push_back({&object, depth});
        if (!expanded_.contains(object.name)) return;
        for (const ObjectId child : object.children) self(self, world[child], depth + 1);
    };
    for (const Object* object : world.objects()) {
        if (filter_.empty()) {
            if (!object->parent) add_branch(add_branch, *object, 0);
        } else if (widget::matches(object->name, filter_)) {
            result.push_back({object, 0});
        }
    }
    return result;
}

void SceneTab::draw_row(const UiContext& ui, const Row& row) {
    const Object& object = *row.object;
    const float indent = widget::em(0.8F) * static_cast<float>(std::min(row.depth, 8));
    const vec2 handle(indent + widget::em(), widget::row_height());
    const vec2 at = widget::cursor();
    const bool branches = filter_.empty() && !object.children.empty();
    ImGui::PushID(&object);

    if (ImGui::InvisibleButton("branch", widget::im(handle)) && branches &&
        expanded_.erase(object.name) == 0) {
        expanded_.insert(object.name);
    }
    if (branches) {
        widget::draw_chevron(*ImGui::GetWindowDrawList(), at + vec2(indent + widget::em(0.5F), handle.y / 2),
                             expanded_.contains(object.name));
    }

    ImGui::SameLine();
    std::string label(row.depth > 0 ? name_under_parent(ui.simulation.stage().world, object) : object.name);
    if (!object.flags.solid) label += "  (not solid)";
    if (widget::list_row(label, object.name == ui.window.selected,
                         object.flags.shown ? palette::text : palette::dim, 0,
                         widget::free_width() - widget::em(1.5F))) {
        revealed_ = object.name;
        ui.run("highlight {}", as_word(object.name));
    }
    if (widget::size_of(label).x > ImGui::GetItemRectSize().x - widget::em(0.35F))
        widget::tooltip(object.name);
    ImGui::SameLine();
    if (eye_button(object.flags.shown)) {
        ui.run("flag {} shown {}", as_word(object.name), object.flags.shown ? "off" : "on");
    }
    ImGui::PopID();
}

void SceneTab::draw_tree(const UiContext& ui) {
    const World& world = ui.simulation.stage().world;
    const Object* selected = world.find(ui.window.selected);
    const bool reveal =
        std::exchange(revealed_, ui.window.selected) != ui.window.selected && selected != nullptr;
    if (reveal) {
        if (!widget::matches(selected->name, filter_)) filter_.clear();
        for (ObjectId id = selected->parent; id; id = world[id].parent) expanded_.insert(world[id].name);
    }

    const std::vector<Row> all = rows(world);
    if (all.empty()) widget::text(filter_.empty() ? "The scene is empty." : "No name matches.", palette::dim);
    const float row_height = widget::row_height();
    if (reveal) {
        const auto row =
            std::find_if(all.begin(), all.end(), [&](Row each) { return each.object == selected; });
        ImGui::SetScrollY(row_height *
                          static_cast<float>(std::max<std::ptrdiff_t>(row - all.begin() - 2, 0)));
    }
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(all.size()), row_height);
    while (clipper.Step()) {
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) draw_row(ui, all[i]);
    }
    ImGui::PopStyleVar();
}

void SceneTab::draw(const UiContext& ui) {
    constexpr std::string_view point_label = "Point at it";
    widget::text_field(
        "Filter by name", filter_,
        widget::free_width() - widget::button_width(point_label) - ImGui::GetStyle().ItemSpacing.x);
    ImGui::SameLine();
    if (widget::button(point_label, ui.window.pointing && ui.window.pointing_for.empty())) ui.run("point");
    widget::tooltip("Then click a door, or anything else, in the picture. Ctrl+click does it at any time.");

    if (!filter_.empty()) draw_button_for_matches(ui, filter_);

    ImGui::BeginChild("tree",
                      {0, std::max(ImGui::GetContentRegionAvail().y - inspector_height_, widget::em(4))});
    draw_tree(ui);
    ImGui::EndChild();
    const float top = ImGui::GetCursorPosY();
    ImGui::Separator();
    if (const Object* selected = ui.simulation.stage().world.find(ui.window.selected)) {
        draw_inspector(ui, *selected);
        draw_path_forms(ui, *selected);
    } else {
        widget::text("Select a part to hide it, or to let the character pass through it.", palette::dim);
    }
    inspector_height_ = ImGui::GetCursorPosY() - top;
}

}  // namespace diorama
