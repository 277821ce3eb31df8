// Furnishing: the commands and keys that take an item in hand, aim it, turn it and place it.
#include "core/json.h"
#include "modes/all_modes.h"
#include "modes/placement/catalogue.h"
#include "modes/placement/exhibits.h"
#include "modes/placement/ghost.h"
#include "modes/placement/history.h"
#include "modes/placement/item_inspector.h"
#include "modes/placement/misfits.h"
#include "modes/placement/stacks.h"
#include "modes/placement/target.h"

namespace diorama {
namespace {

struct PlacementSettings {
    enum class TurnStep { item, none, quarter, eighth, sixteenth };

    float grid = SnapSettings{}.grid;
    TurnStep turn_step = TurnStep::item;
    PointerFilter pointer = PointerFilter::all;
    GhostStyle ghost;
};

class PlacementMode final : public Mode, public Gallery {
public:
    explicit PlacementMode(Stage& stage)
        : stage_(stage), catalogue_(stage.asset_folder / "catalogue" / "catalogue.json") {}

    Info info() const override {
        return {"placement", "Placement",
                "Furnishes the room: flush on floors, walls and ceilings, never overlapping."};
    }

    void declare(Controls& controls) override {
        declare_parameters(controls.parameters);
        controls.commands = commands();
        controls.keys = keys();
        inspector_.declare(controls);
    }

    void start() override { misfits_ = find_misfits(stage_.world); }
    void stop() override {
        inspector_.close();
        hand_.reset();
        stacks_.forget();
        misfits_.clear();
    }
    void forget_world() override {
        stop();
        history_ = {};
    }
    void after_physics() override { catch_up(); }
    void after_command() override {
        inspector_.catch_up();
        catch_up();
        recheck_misfits(stage_.world, misfits_);
    }

    void draw(Frame& frame, const DrawContext& context) const override {
        inspector_.draw(frame, context);
        for (const Misfit& misfit : misfits_)
            tint_family(frame, stage_.world, misfit.item, vec4(settings_.ghost.refused_color, 0.3F));
        if (!hand_) return;
        if (context.overlays) draw_clearances(frame, preview().walls);
        draw_ghost(frame, stage_.world, *hand_, preview(), settings_.ghost);
        if (const auto& snap = preview().snap; snap && context.overlays) {
            draw_guides(frame, hand_->item, *snap, {settings_.grid, stage_.world.wall_yaw()},
                        settings_.ghost);
        }
    }

    Report report() const override {
        Report report;
        report.notice = inspector_.notice();
        report.lines.push_back(
            {hand_ ? "In hand: " + hand_->item.label : "Pick an item, or grab a placed one."});
        if (hand_) report.lines.push_back(status_line(preview()));
        if (hand_) report.lines.push_back({walls_text(preview())});
        for (const Misfit& misfit : misfits_)
            report.lines.push_back({describe_misfit(stage_.world, misfit), Report::Tone::bad});
        if (hand_ && preview().snap && !preview().reason.empty()) report.notice = status_line(preview());
        if (!catalogue_.entries())
            report.lines.push_back({catalogue_.entries().error().message, Report::Tone::bad});
        return report;
    }

    std::vector<Exhibit> exhibits() const override {
        return exhibits_of(catalogue_, hand_ && !hand_->grabbed ? hand_->item.objects.front().item : "");
    }
    Reader reader_of(const std::string& id) const override { return exhibit_reader(catalogue_, id); }

private:
    void declare_parameters(ParameterTable& table) {
        table.number("place.grid", settings_.grid, 0, 10, "m",
                     "The grid's step along a surface; 0 turns it off.");
        table.choice("place.turn_step", settings_.turn_step, {"item", "0", "90", "45", "22.5"},
                     "Degrees of one turn: each item's own, none, or the same for all.");
        table.choice(
            "place.pointer", settings_.pointer, {"all", "fixed", "room"},
            "What an aim may hit: anything solid, all but loose props, or the room without placed items.");
        GhostStyle& ghost = settings_.ghost;
        table.toggle("place.show_boxes", ghost.boxes, "Draws the held item's boxes and snap points.");
        table.toggle("place.show_grid", ghost.grid, "Draws the grid around the held item.");
        table.number("place.ghost_opacity", ghost.opacity, 0.1, 1, "", "How solid the held item looks.");
        table.color("place.color_valid", ghost.valid_color, "For an item that can be placed.");
        table.color("place.color_refused", ghost.refused_color,
                    "For one that cannot, and for what blocks it.");
    }

    std::vector<Command> commands() {
        const Argument name = maybe(arg::text("NAME"));
        const Argument from = arg::vector("from");
        const Argument dir = arg::direction("dir");
        const auto run = [this](Reply (PlacementMode::*handler)(const Arguments&)) {
            return [this, handler](const Arguments& args) { return (this->*handler)(args); };
        };
        return {{"pick",
                 {arg::text("ITEM"), maybe(arg::text("unit")), maybe(from), maybe(dir)},
                 "Takes a catalogue item or an OBJ file in hand.",
                 run(&PlacementMode::pick)},
                {"grab",
                 {name, maybe(from), maybe(dir)},
                 "Takes up a placed item, by name or along a ray.",
                 run(&PlacementMode::grab)},
                {"duplicate",
                 {name, maybe(from), maybe(dir)},
                 "Takes a copy of a placed item in hand.",
                 run(&PlacementMode::duplicate)},
                {"misfits",
                 {},
                 "The placed items that overlap something, or touch nothing.",
                 [this](const Arguments&) -> Reply {
                     Json items = Json::array();
                     for (const Misfit& misfit : find_misfits(stage_.world))
                         items.push_back(describe_misfit(stage_.world, misfit));
                     return Json{{"misfits", std::move(items)}};
                 },
                 true},
                {"aim",
                 {from, dir},
                 "Says where the held item would go, and whether it may.",
                 run(&PlacementMode::aim)},
                {"turn",
                 {arg::choice("WAY", {"left", "right", "up", "down", "reset"})},
                 "Turns the held item one step in the room frame.",
                 run(&PlacementMode::turn)},
                {"place",
                 {name, maybe(from), maybe(dir)},
                 "Puts the held item where it is aimed.",
                 run(&PlacementMode::place)},
                {"put_away",
                 {},
                 "Empties the hand. A grabbed item stays where it was.",
                 [this](const Arguments&) -> Reply {
                     hand_.reset();
                     return Json();
                 }},
                {"discard",
                 {name, maybe(from), maybe(dir)},
                 "Removes the named, grabbed or aimed-at item, in a way that can be undone.",
                 run(&PlacementMode::discard)},
                {"undo",
                 {},
                 "Takes back the last placing, move or discard.",
                 [this](const Arguments&) { return changed(history_.undo(stage_.world)); }},
                {"redo", {}, "Makes it again.", [this](const Arguments&) {
                     return changed(history_.redo(stage_.world));
                 }}};
    }

    std::vector<KeyBinding> keys() const {
        const auto holding = [this] { return hand_.has_value(); };
        std::vector<KeyBinding> keys;
        constexpr std::string_view digits = "1234567";
        if (const auto& entries = catalogue_.built_in()) {
            for (std::size_t i = 0; i < std::min(digits.size(), entries->size()); ++i) {
                const CatalogueEntry& entry = (*entries)[i];
                keys.push_back({digits.substr(i, 1), entry.label, "pick " + as_word(entry.id) + " {ray}"});
            }
        }
        keys.insert(keys.end(), {{"Pointer", "Aim", "aim {ray}", holding},
                                 {"Left click", "Place", "place", holding},
                                 {"R", "Turn left", "turn left", holding},
                                 {"Shift+R", "Turn right", "turn right", holding},
                                 {"Left", "Turn left", "turn left", holding},
                                 {"Right", "Turn right", "turn right", holding},
                                 {"Up", "Tilt up", "turn up", holding},
                                 {"Down", "Tilt down", "turn down", holding},
                                 {"Escape", "Put away", "put_away", holding},
                                 {"G", "Grab", "grab {ray}"},
                                 {"Ctrl+D", "Duplicate", "duplicate {ray}"},
                                 {"Delete", "Discard", "discard {ray}"},
                                 {"Ctrl+Z", "Undo", "undo", [this] { return history_.can_undo(); }},
                                 {"Ctrl+Y", "Redo", "redo", [this] { return history_.can_redo(); }}});
        return keys;
    }

    ItemInspector::Host inspector_host() {
        return {[this]() -> std::optional<ItemInspector::Host::Held> {
                    if (!hand_) return std::nullopt;
                    const auto& snap = preview().snap;
                    return {{hand_->item.objects.front().item, hand_->grabbed,
                             snap ? std::optional(snap->pose) : std::nullopt}};
                },
                [this](std::optional<Item> item) { item ? take({.item = std::move(*item)}) : hand_.reset(); },
                [this] { misfits_ = find_misfits(stage_.world); }};
    }

    /// Only while something is in hand. Worked out when it is first needed after a change.
    const Preview& preview() const {
        if (!preview_) preview_ = preview_of(stage_.world, *hand_, settings_.grid, settings_.pointer);
        return *preview_;
    }

    /// A command or a tick may have moved, regrouped or removed anything, the object in hand too.
    void catch_up() {
        World& world = stage_.world;
        stacks_.update(world);
        preview_.reset();
        if (!hand_ || !hand_->grabbed) return;
        if (!world.find(hand_->grabbed)) return hand_.reset();
        hand_->item.objects = item_of(world, hand_->grabbed).objects;
        hand_->riders = stacks_.carried_by(world, hand_->grabbed);
        if (hand_->item.boxes().empty()) hand_.reset();
    }

    void take(Hand hand) {
        if (!hand.aim && hand_) hand.aim = hand_->aim;
        hand_ = std::move(hand);
        preview_.reset();
    }

    Reply pick(const Arguments& args) {
        const auto ray = optional_ray(args);
        if (!ray) return ray.error();
        std::optional<double> unit;
        if (args.has("unit")) {
            const auto given = parse_unit(args.text("unit"));
            if (!given) return given.error();
            unit = *given;
        }
        auto item = catalogue_.item(args.text("ITEM"), unit);
        if (!item) return item.error();
        take({.item = std::move(*item), .aim = *ray});
        return Json{{"size", json_of(hand_->item.bounds_at({}).size())},
                    {"boxes", hand_->item.boxes().size()}};
    }

    Reply grab(const Arguments& args) {
        const auto id = target_of(stage_.world, args);
        if (!id) return id.error();
        const Object& object = stage_.world[*id];
        const CatalogueEntry* entry = catalogue_.find(object.item);
        Hand hand = hand_holding(stage_.world, *id, entry ? entry->rules : PlacementRules{});
        if (hand.item.boxes().empty()) return fail("'{}' is an empty group", object.name);
        if (args.has("from")) hand.aim = args.ray();
        take(std::move(hand));
        return Json{{"name", object.name}};
    }

    Reply duplicate(const Arguments& args) {
        Reply reply = grab(args);
        if (!reply) return reply;
        hand_->item = copy_of(hand_->item);
        hand_->grabbed = {};
        return reply;
    }

    Reply aim(const Arguments& args) {
        if (!hand_) return nothing_in_hand();
        hand_->aim = args.ray();
        return aim_reply();
    }

    Reply turn(const Arguments& args) {
        if (!hand_) return nothing_in_hand();
        const PlacementRules& rules = hand_->item.rules;
        const std::array<float, 5> steps{rules.turn_step_degrees, 0, 90, 45, 22.5F};
        const auto way = static_cast<Turn>(args.choice("WAY"));
        const bool locked =
            (rules.upright || !hand_->riders.empty()) && (way == Turn::up || way == Turn::down);
        const float step = locked ? 0 : steps[static_cast<std::size_t>(settings_.turn_step)];
        if (step > 0 || way == Turn::reset) {
            hand_->rotation = turned(held_rotation(), way, step);
            hand_->turned = true;
        }
        return aim_reply();
    }

    dquat held_rotation() const {
        if (hand_->turned) return hand_->rotation;
        const auto& snap = preview().snap;
        return snap ? snap->rotation : hand_->rotation;
    }

    Json aim_reply() {
        preview_.reset();
        const auto& snap = preview().snap;
        Json walls = Json::object();
        for (const Clearance& wall : preview().walls)
            walls[std::string(side_names[index_of(wall.side)])] = json_of(glm::distance(wall.from, wall.to));
        return {{"valid", preview().reason.empty()},
                {"reason", text_or_null(preview().reason)},
                {"side", text_or_null(snap ? side_names[index_of(snap->side)] : "")},
                {"pos", snap ? json_of(snap->pose.position) : Json()},
                {"rot", json_of(quat(canonical(yaw_turn(stage_.world.wall_yaw()) * held_rotation())))},
                {"bounds", snap ? json_of(hand_->item.bounds_at(snap->pose)) : Json()},
                {"blockers", names_of(preview().blockers)},
                {"slide", snap ? json_of(snap->slide) : Json()},
                {"walls", std::move(walls)}};
    }

    Reply place(const Arguments& args) {
        if (!hand_) return nothing_in_hand();
        const auto ray = optional_ray(args);
        if (!ray) return ray.error();
        const auto name = name_to_place(args);
        if (!name) return name.error();

        // Judged afresh, so that nothing since the last aim can have made it illegal.
        Hand aimed = *hand_;
        if (*ray) aimed.aim = *ray;
        const Preview now = preview_of(stage_.world, aimed, settings_.grid, settings_.pointer);
        const bool placed = now.snap && now.snap->verdict == Verdict::fits;
        if (!placed) {
            hand_->aim = aimed.aim;
        } else if (hand_->grabbed) {
            put_down_grabbed(now.snap->pose, *name);
        } else {
            const auto id = add_item(stage_.world, hand_->item, *name, now.snap->pose);
            if (!id) return id.error();
            history_.note_added(*id);
            // The item stays in hand for the next copy, but a double click must not stack one on the first.
            hand_->aim.reset();
        }
        return Json{{"placed", placed},
                    {"name", text_or_null(placed ? *name : "")},
                    {"reason", text_or_null(now.reason)},
                    {"blockers", names_of(now.blockers)}};
    }

    void put_down_grabbed(const Pose& pose, const std::string& name) {
        World& world = stage_.world;
        const ObjectId id = hand_->grabbed;
        history_.note_moving(world, id, stacks_.resting_on(world, id));
        const Pose move = pose * inverse(world[id].pose);
        for (const ObjectId rider : hand_->riders) put_at_rest(world, rider, move * world[rider].pose);
        put_at_rest(world, id, pose);
        world.rename(id, name);
        hand_.reset();
    }

    Result<std::string> name_to_place(const Arguments& args) const {
        const std::string& own = hand_->item.objects.front().name;
        if (!args.has("NAME")) return hand_->grabbed ? own : stage_.world.unused_name(own);
        std::string name = args.text("NAME");
        if (hand_->grabbed && name == own) return name;
        if (const Status free = stage_.world.check_name(name); !free) return free.error();
        return name;
    }

    Reply discard(const Arguments& args) {
        const auto id =
            hand_ && hand_->grabbed && !args.has("NAME") ? hand_->grabbed : target_of(stage_.world, args);
        if (!id) return id.error();
        Json reply{{"name", stage_.world[*id].name}};
        history_.note_removing(stage_.world, *id, stacks_.resting_on(stage_.world, *id));
        stage_.world.remove(*id);
        return reply;
    }

    static Error nothing_in_hand() { return fail("nothing is in hand: pick or grab an item first"); }

    /// The history puts every item where it was, so nothing is left to carry or to drop.
    Reply changed(const Result<std::string>& name) {
        if (!name) return name.error();
        stacks_.forget();
        return Json{{"name", *name}};
    }

    Json names_of(std::span<const ObjectId> ids) const {
        Json names = Json::array();
        for (const ObjectId id : ids) names.push_back(stage_.world[id].name);
        return names;
    }

    Stage& stage_;
    Catalogue catalogue_;
    ItemInspector inspector_{stage_.world, catalogue_, inspector_host()};
    PlacementSettings settings_;
    std::optional<Hand> hand_;
    mutable std::optional<Preview> preview_;
    History history_;
    Stacks stacks_;
    std::vector<Misfit> misfits_;  ///< Found when the scene opens, and watched until they fit.
};

}  // namespace

std::unique_ptr<Mode> make_placement_mode(Stage& stage) {
    return std::make_unique<PlacementMode>(stage);
}

}  // namespace diorama
