#include "ui/path_forms.h"

#include "sim/paths/path_edits.h"
#include "ui/report_view.h"
#include "ui/widgets.h"

namespace diorama {
namespace {

/// As `rot=` takes them.
std::vector<float> degrees_of(quat rotation) {
    const vec3 forward = rotation * vec3(0, 0, -1);
    const float pitch = std::asin(std::clamp(forward.y, -1.0F, 1.0F));
    const float yaw = std::abs(forward.y) > 0.99999F ? 0 : yaw_of(forward);
    const vec3 right = glm::conjugate(yaw_pitch_roll(yaw, pitch)) * rotation * vec3(1, 0, 0);
    const vec3 degrees = glm::round(glm::degrees(vec3(yaw, pitch, std::atan2(right.y, right.x))) * 100.0F);
    return {degrees.x / 100, degrees.y / 100, degrees.z / 100};
}

/// The next click in the picture gives `command` its ray.
Report::Button pointing_button(const UiContext& ui, std::string label, const std::string& command) {
    const bool waits = ui.window.pointing && ui.window.pointing_for == command;
    return {std::move(label), waits ? "point off" : "point on then=" + as_word(command), waits,
            "Then click a floor or a wall in the picture. The platform stops against it there."};
}

Report::Form path_form(const UiContext& ui, const Object& object) {
    const std::string name = as_word(object.name);
    Report::Form form{.title = "Path",
                      .open_at_first = object.path || object.kind == Kind::box,
                      .buttons = {{"Add stop above", fmt::format("add_stop {} by=0,1,0", name), false,
                                   "A metre over the last stop, as for a lift. You can type its height."},
                                  pointing_button(ui, "Add stop at…", "add_stop " + name)}};
    if (!object.path) return form;
    const PlatformPath& path = *object.path;
    form.fields = {
        {"Speed", fmt::format("set_path {} speed=", name), {path.speed}, {"m/s"}},
        {"Turning", fmt::format("set_path {} turn=", name), {path.turn_degrees_per_second}, {"°/s"}}};
    form.buttons.push_back({"Loop", fmt::format("set_path {} loop={}", name, path.loops ? "off" : "on"),
                            path.loops,
                            "From the last stop straight to the first, and not back by the others."});
    form.buttons.push_back({"Clear path", "clear_path " + name, false, "It stays at its start."});
    return form;
}

Report::Form stop_form(const UiContext& ui, const Object& object, std::size_t index, std::string_view title) {
    const PlatformPath::Stop& stop = object.path->stops[index];
    const Pose pose = first_stop_of(ui.simulation.stage(), object) * stop.pose;
    const std::string which = fmt::format("{} {}", as_word(object.name), index + 1);
    const std::string set = "set_stop " + which;
    return {
        .title = title,
        .open_at_first = index + 1 == object.path->stops.size(),
        .fields = {{"At", set + " at=", {pose.position.x, pose.position.y, pose.position.z}, {"X", "Y", "Z"}},
                   {"Turn", set + " rot=", degrees_of(pose.rotation), {"Yaw", "Pitch", "Roll"}},
                   {"Wait, s", set + " wait=", {stop.wait}}},
        .buttons = {pointing_button(ui, "Move to…", set), {"Remove stop", "remove_stop " + which}}};
}

}  // namespace

void draw_path_forms(const UiContext& ui, const Object& object) {
    if (!check_takes_path(ui.simulation.stage().world, object)) return;
    std::vector<std::string> titles(object.path ? object.path->stops.size() : 0);
    Report report{.forms = {path_form(ui, object)}};
    for (std::size_t i = 0; i < titles.size(); ++i) {
        titles[i] = i == 0 ? "Start" : fmt::format("Stop {}", i + 1);
        report.forms.push_back(stop_form(ui, object, i, titles[i]));
    }
    widget::push_id(object.name);
    draw_report(ui, report);
    ImGui::PopID();
}

}  // namespace diorama
