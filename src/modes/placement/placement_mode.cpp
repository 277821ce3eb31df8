#include "modes/placement/placement_mode.h"

#include "modes/all_modes.h"
#include "modes/placement/gate_clearance.h"
#include "modes/placement/imports.h"

namespace diorama {

Mode::Info PlacementMode::info() const {
    return {"placement", "Placement",
            "Furnishes the room: flush on floors, walls and ceilings, never overlapping."};
}

void PlacementMode::declare(Controls& controls) {
    declare_parameters(controls.parameters);
    controls.commands = commands();
    controls.keys = keys();
    selection_.declare(controls);
    room_tools_.declare(controls);
    inspector_.declare(controls);
    for (Command& command : import_commands(catalogue_)) controls.commands.push_back(std::move(command));
}

void PlacementMode::start() {
    misfits_ = find_misfits(stage_.world, item_rules());
    history_.accept(stage_.world);
}

void PlacementMode::stop() {
    inspector_.close();
    hand_.reset();
    selection_.clear();
    room_tools_.stop();
    stacks_.forget();
    misfits_.clear();
}

void PlacementMode::forget_world() {
    stop();
    history_ = {};
    stacks_ = Stacks(item_rules());
}

void PlacementMode::after_physics() {
    selection_.hold_still();
    catch_up();
    history_.accept(stage_.world);
    room_tools_.after_physics();
}

void PlacementMode::after_command() {
    // The pointer aims in every frame. That changes nothing in the world, so its items are not gone over.
    if (std::exchange(only_aimed_, false)) return;
    inspector_.catch_up();
    catch_up();
    selection_.before_recording();
    history_.record(stage_.world);
    room_tools_.after_command();
    recheck_misfits(stage_.world, item_rules(), misfits_);
}

Result<std::function<void()>> PlacementMode::read_saved(const Json& saved) {
    return std::function<void()>([this, restore = room_tools_.read_saved(saved)] {
        restore();
        start();  // What fits depends on the room frame.
    });
}

void PlacementMode::draw(Frame& frame, const DrawContext& context) const {
    inspector_.draw(frame, context);
    selection_.draw(frame, context);
    room_tools_.draw(frame, context);
    for (const Misfit& misfit : misfits_)
        tint_family(frame, stage_.world, misfit.item, vec4(settings_.ghost.refused_color, 0.3F));
    for (const ObjectId item : items_blocking_gates(stage_.world))
        tint_family(frame, stage_.world, item, vec4(settings_.ghost.refused_color, 0.3F));
    if (!hand_) return;
    if (context.overlays) draw_wall_distances(frame, preview().walls, settings_.ghost.distance_color);
    draw_ghost(frame, stage_.world, *hand_, preview(), settings_.ghost);
    if (const auto& snap = preview().snap; snap && context.overlays) {
        draw_guides(frame, hand_->item, *snap, {settings_.grid_step(), stage_.world.wall_yaw()},
                    settings_.ghost);
    }
}

Report PlacementMode::report() const {
    Report report;
    report.notice = inspector_.notice();
    report.lines.push_back(
        {hand_ ? "In hand: " + hand_->item.label : "Pick an item, or click a placed one."});
    if (hand_) report.lines.push_back(status_line(preview()));
    if (hand_) report.lines.push_back({walls_text(preview().walls)});
    report.lines.resize(3);  // so that the catalogue below stays put when an item is picked
    for (const Misfit& misfit : misfits_)
        report.lines.push_back({describe_misfit(stage_.world, misfit), Report::Severity::bad});
    for (const ObjectId item : items_blocking_gates(stage_.world)) {
        report.lines.push_back({describe_blocked_gate(stage_.world, item), Report::Severity::bad});
        if (!report.notice) report.notice = report.lines.back();
    }
    if (hand_ && preview().snap && !preview().reason.empty()) report.notice = status_line(preview());
    selection_.add_to(report);
    room_tools_.add_to(report);
    if (!catalogue_.entries())
        report.lines.push_back({catalogue_.entries().error().message, Report::Severity::bad});
    return report;
}

std::vector<Gallery::Exhibit> PlacementMode::exhibits() const {
    return exhibits_of(catalogue_, hand_ && !hand_->grabbed ? hand_->item.objects.front().item : "");
}

void PlacementMode::declare_parameters(ParameterTable& table) {
    table.number("place.grid", settings_.grid, 0, 10, "m",
                 "The grid's step along a surface; 0 turns it off.");
    table.choice("place.turn_step", settings_.turn_step, {"item", "0", "90", "45", "22.5"},
                 "Degrees of one turn: each item's own, none, or the same for all.");
    table.choice(
        "place.pointer", settings_.pointer, {"all", "fixed", "room"},
        "What an aim may hit: anything solid, all but loose props, or the room without placed items.");
    declare_style(table, settings_.ghost);
}

ItemInspector::Host PlacementMode::inspector_host() {
    return {[this]() -> std::optional<ItemInspector::Host::Held> {
                if (!hand_) return std::nullopt;
                const auto& snap = preview().snap;
                return {{hand_->item.objects.front().item, hand_->grabbed,
                         snap ? std::optional(snap->pose) : std::nullopt}};
            },
            [this](std::optional<Item> item) { item ? take({.item = std::move(*item)}) : hand_.reset(); },
            [this] { misfits_ = find_misfits(stage_.world, item_rules()); },
            [this] { return selection_.ids().size() == 1 ? selection_.ids().front() : ObjectId{}; }};
}

const Preview& PlacementMode::preview() const {
    if (!preview_)
        preview_ = preview_of(stage_.world, stacks_, *hand_, settings_.grid_step(), settings_.pointer);
    return *preview_;
}

void PlacementMode::catch_up() {
    World& world = stage_.world;
    stacks_.update(world);
    selection_.catch_up();
    preview_.reset();
    if (!hand_ || !hand_->grabbed) return;
    if (!world.find(hand_->grabbed)) return hand_.reset();
    hand_->item.objects = item_of(world, hand_->grabbed).objects;
    hand_->riders = stacks_.carried_by(world, {hand_->grabbed});
    if (hand_->item.boxes().empty()) hand_.reset();
}

void PlacementMode::take(Hand hand) {
    selection_.let_go();
    if (!hand.aim && hand_) hand.aim = hand_->aim;
    hand_ = std::move(hand);
    preview_.reset();
}

PlacementRules PlacementMode::rules_of(ObjectId id) const {
    const Object& object = stage_.world[id];
    if (const CatalogueEntry* entry = catalogue_.find(object.item)) return entry->rules;
    if (object.kind != Kind::group || object.children.empty()) return {};
    PlacementRules rules = rules_of(object.children.front());
    for (const ObjectId member : std::span(object.children).subspan(1))
        rules = common_rules(rules, rules_of(member));
    return rules;
}

float PlacementMode::turn_step_of(const PlacementRules& rules) const {
    const std::array<float, 5> steps{rules.turn_step_degrees, 0, 90, 45, 22.5F};
    return steps[static_cast<std::size_t>(settings_.turn_step)];
}

std::unique_ptr<Mode> make_placement_mode(Stage& stage) {
    return std::make_unique<PlacementMode>(stage);
}

}  // namespace diorama
