#include "editor/carving/room_contents.h"

#include <algorithm>
#include <set>

#include "editor/carving/cut_finder.h"

namespace diorama {
namespace {

/// A group that is named after its material says nothing of objects.
std::vector<MeshGroup> groups_of(const Model& model) {
    std::set<std::uint32_t> materials;
    bool one_material_each = model.parts.size() > 1;
    for (const Part& part : model.parts)
        one_material_each &=
            part.surfaces.size() == 1 && materials.insert(part.surfaces.front().material).second;
    const auto has_its_materials_name = [&](const Part& part) {
        return part.name.find(model.materials[part.surfaces.front().material].name) != std::string::npos;
    };
    const bool by_material = one_material_each && std::ranges::all_of(model.parts, has_its_materials_name);
    std::vector<MeshGroup> groups;
    groups.reserve(model.parts.size());
    for (const Part& part : model.parts) {
        groups.push_back({by_material || model.parts.size() == 1 ? "" : part.name, part.first_index / 3,
                          part.index_count / 3});
    }
    return groups;
}

}  // namespace

RoomContents& RoomContents::of(const Room& room) {
    static std::mutex making;
    const std::scoped_lock lock(making);
    if (!room.contents) room.contents = std::make_shared<RoomContents>(room);
    return *room.contents;
}

RoomContents::RoomContents(const Room& room)
    : model_(room.model), reading_{room.guess.unit, room.guess.up}, survey_(room.survey) {
    for (const Part& part : model_->parts)
        parts_.emplace(part.name, static_cast<std::uint32_t>(parts_.size()));
}

const RoomShells& RoomContents::shells() {
    std::call_once(shells_once_, [this] { shells_.emplace(model_->mesh(), groups_of(*model_), survey_); });
    return *shells_;
}

const std::vector<FurniturePiece>& RoomContents::pieces() {
    std::call_once(pieces_once_, [this] {
        pieces_ = find_furniture(shells());
        for (FurniturePiece& piece : pieces_) {
            const auto is_its_leaf = [&](const DoorLeaf& leaf) {
                return leaf.is_passage && std::ranges::binary_search(piece.shells, leaf.shells.front());
            };
            piece.is_fixture |= piece.noun.empty() && std::ranges::any_of(leaves(), is_its_leaf);
        }
        piece_with_.resize(shells().shells().size());
        for (const FurniturePiece& piece : pieces_) {
            for (const std::uint32_t shell : piece.shells) piece_with_[shell] = &piece;
        }
    });
    return pieces_;
}

const FurniturePiece* RoomContents::piece_with(std::uint32_t shell) {
    pieces();
    return piece_with_[shell];
}

const std::vector<DoorLeaf>& RoomContents::leaves() {
    std::call_once(leaves_once_, [this] { leaves_ = find_door_leaves(shells()); });
    return leaves_;
}

bool RoomContents::is_done(Task<bool>& task, const std::function<bool()>& search) {
    constexpr std::size_t most_triangles_at_once = 50'000;
    if (model_->mesh().triangle_count() <= most_triangles_at_once) return true;
    const std::scoped_lock lock(mutex_);
    if (!task.pending()) task = Task([search] { return search(); });
    return task.ready();
}

bool RoomContents::are_leaves_known() {
    return is_done(leaf_search_, [this] { return leaves().empty(); });
}

bool RoomContents::are_pieces_known() {
    return is_done(piece_search_, [this] { return pieces().empty(); });
}

std::optional<std::uint32_t> RoomContents::part_named(std::string_view name) const {
    const auto found = parts_.find(name);
    return found == parts_.end() ? std::nullopt : std::optional(found->second);
}

std::vector<std::uint32_t> RoomContents::triangles_of(std::span<const std::uint32_t> shells) {
    std::vector<std::uint32_t> triangles;
    for (const std::uint32_t shell : shells) {
        const std::vector<std::uint32_t>& own = this->shells().shells()[shell].triangles;
        triangles.insert(triangles.end(), own.begin(), own.end());
    }
    std::ranges::sort(triangles);
    return triangles;
}

const FoundCut& RoomContents::find(const Cut& cut) {
    const std::scoped_lock lock(mutex_);
    const std::uint64_t key = cut.digest();
    if (const auto known = found_.find(key); known != found_.end()) return known->second;
    return found_[key] = CutFinder(*this).find(cut);
}

}  // namespace diorama
