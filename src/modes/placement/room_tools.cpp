#include "modes/placement/room_tools.h"

#include "formats/json_file.h"
#include "modes/command_parts.h"
#include "modes/placement/target.h"

namespace diorama {

void RoomTools::declare(Controls& controls) {
    controls.parameters.toggle("place.warn_routes", warns_,
                               "Warns when furniture keeps the character from floor that it could walk to.");
    controls.parameters.color("place.color_cut_off", cut_off_color_, "For the marks on that floor.");
    controls.commands.push_back(
        {"room_frame",
         {maybe(arg::choice("AS", {"detected"})), maybe(arg::number("yaw", -360, 360)),
          maybe(arg::vector("from")), maybe(arg::direction("dir"))},
         "Tells the room frame's yaw, or sets it: as detected, in degrees, or by the wall along a ray.",
         [this](const Arguments& args) { return set_frame(args); }});
    controls.commands.push_back({"routes",
                                 {},
                                 "The floor that furniture keeps the character from.",
                                 [this](const Arguments&) { return list_routes(); },
                                 Effect::asks});
    controls.keys.push_back({"Ctrl+F", "Grid along this wall", "room_frame {ray}"});
}

Reply RoomTools::set_frame(const Arguments& args) {
    const auto ray = optional_ray(args);
    if (!ray) return ray.error();
    if (args.has("AS") + args.has("yaw") + ray->has_value() > 1)
        return fail("give one of detected, yaw=, or from= and dir=");
    if (args.has("AS")) world_.choose_wall_yaw(std::nullopt);
    if (args.has("yaw")) world_.choose_wall_yaw(to_radians(args.number("yaw")));
    if (*ray) {
        const auto hit = pointed_at(world_, **ray, PointerFilter::room, {});
        if (!hit || std::abs(hit->normal.y) > 0.9F) return fail("there is no wall there to line up with");
        world_.choose_wall_yaw(std::remainder(yaw_of(hit->normal), glm::radians(90.0F)));
    }
    return Json{{"yaw", json_degrees(world_.wall_yaw())}, {"detected", !world_.chosen_wall_yaw()}};
}

Reply RoomTools::list_routes() const {
    RouteSurvey survey(world_);
    while (survey.advance()) {
    }
    Json all = Json::array();
    for (const CutOffFloor& floor : survey.cut_off()) {
        all.push_back({{"blocker", floor.blocker},
                       {"area", json_of(floor.area)},
                       {"pos", json_of(floor.places.front())}});
    }
    return Json{{"cut_off", std::move(all)}};
}

void RoomTools::after_command() {
    if (warns_) {
        routes_.notice_changes();
    } else {
        routes_.forget();
    }
}

void RoomTools::after_physics() {
    constexpr int places_in_a_tick = 12;
    for (int place = 0; warns_ && place < places_in_a_tick && routes_.advance(); ++place) {
    }
}

void RoomTools::draw(Frame& frame, const DrawContext& context) const {
    if (!context.overlays) return;
    for (const CutOffFloor& floor : routes_.cut_off()) draw_cut_off(frame, floor, cut_off_color_);
}

void RoomTools::add_to(Report& report) const {
    for (const CutOffFloor& floor : routes_.cut_off()) {
        report.lines.push_back({describe_cut_off(floor), Report::Severity::bad});
        if (!report.notice) report.notice = report.lines.back();
    }
    report.forms.push_back({.title = "Room frame",
                            .open_at_first = false,
                            .lines = {{"The grid and the turns follow it. Ctrl+F lines it up with the wall "
                                       "under the pointer."}},
                            .fields = {{"Yaw", "room_frame yaw=", {glm::degrees(world_.wall_yaw())}}},
                            .buttons = {{"As detected", "room_frame detected", !world_.chosen_wall_yaw()}}});
}

void RoomTools::save(Json& saved) const {
    if (const auto yaw = world_.chosen_wall_yaw()) saved["frame_yaw"] = json_degrees(*yaw);
}

std::function<void()> RoomTools::read_saved(const Json& saved) {
    const JsonField root(saved, "");
    root.allow_only(std::array<std::string_view, 1>{"frame_yaw"});
    std::optional<float> yaw;
    if (const auto field = root.find("frame_yaw")) yaw = to_radians(field->number(-360, 360));
    return [this, yaw] { world_.choose_wall_yaw(yaw); };
}

}  // namespace diorama
