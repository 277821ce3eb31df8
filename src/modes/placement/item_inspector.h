// Edits what a catalogue item occupies and how it may be placed, on a placed copy or on the one in hand.
#pragma once

#include "modes/mode.h"
#include "modes/placement/box_handles.h"
#include "modes/placement/catalogue.h"

namespace diorama {

class ItemInspector {
public:
    /// What it needs of the mode.
    struct Host {
        struct Held {
            std::string id;   ///< In the catalogue.
            ObjectId placed;  ///< If it is grabbed.
            std::optional<Pose> pose;
        };
        std::function<std::optional<Held>()> held;
        /// Puts an item in the hand, or empties it.
        std::function<void(std::optional<Item>)> hold;
        /// Placed items have other boxes now.
        std::function<void()> reshaped;
        /// The one selected object, or none.
        std::function<ObjectId()> selected;
    };

    ItemInspector(World& world, Catalogue& catalogue, Host host)
        : world_(world), catalogue_(catalogue), host_(std::move(host)) {}

    /// Its keys go before those that are there, since they hold only while it is open.
    void declare(Controls& controls);
    bool is_open() const { return subject_.has_value(); }
    void close() { subject_.reset(); }
    /// Closes once its item has gone or another is in hand, and follows other changes to the catalogue.
    void catch_up();
    void draw(Frame& frame, const DrawContext& context) const;
    /// Tells of placed copies that the last edit has passed over.
    std::optional<Report::Line> notice() const;

private:
    struct FaceDrag {
        Side face = Side::left;
        Obb box;              ///< As it was.
        float taken_at = 0;   ///< Along the face's axis.
        float mesh_ends = 0;  ///< The move that puts the face at the end of the mesh.
    };
    struct Subject {
        std::string id;
        ObjectId placed;  ///< None for the item from the hand, which is drawn at `pose`.
        Pose pose;
        Item item;
        std::uint64_t revision = 0;
        float size_ratio = 1;    ///< Of the placed copy to the catalogue's item.
        std::vector<Obb> boxes;  ///< At the size that is shown. During a drag, ahead of the catalogue.
        std::size_t chosen = 0;
        std::optional<Side> lit;
        std::optional<FaceDrag> drag;
        std::vector<std::string> kept;  ///< The copies that the last edit would have made overlap.
        std::vector<std::optional<ItemEdit>> undo;
        std::vector<std::optional<ItemEdit>> redo;
    };

    // In item_inspector_commands.cpp.
    std::vector<Command> commands();
    Reply open(const Arguments& args);
    Reply finish();
    Reply edit_boxes(const Arguments& args);
    Reply edit_rules(const Arguments& args);
    Reply resize(float factor);
    Reply use_handle(const Arguments& args);
    Reply step_history(bool back);

    Status refresh(Subject& subject);
    Pose pose() const;
    std::optional<ItemEdit> saved_edit() const;
    ItemEdit present_edit() const;
    Result<std::size_t> box_named(const Arguments& args) const;
    /// Saves an edit, or with none puts the item back as it came.
    Status apply(const std::optional<ItemEdit>& edit);
    /// The same, as a step that can be undone.
    Reply commit(const std::optional<ItemEdit>& edit);
    Reply commit_boxes(std::vector<Obb> shown, std::size_t chosen);
    void update_copies();
    void take_handle(const Ray& ray);
    void move_handle(const Ray& ray);
    Json describe() const;

    World& world_;
    Catalogue& catalogue_;
    Host host_;
    HandleStyle style_;
    std::optional<Subject> subject_;
};

}  // namespace diorama
