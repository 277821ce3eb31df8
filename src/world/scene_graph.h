// Stores the objects with their names, ids and hierarchy. It knows nothing of collisions.
#pragma once

#include <map>
#include <set>

#include "core/result.h"
#include "world/change_journal.h"
#include "world/object_lists.h"

namespace diorama {

class SceneGraph {
public:
    /// The state of the id allocator.
    struct Slots {
        std::vector<std::uint32_t> generations;
        std::vector<std::uint32_t> free;
    };

    SceneGraph() = default;
    /// Starts restoring a graph. Call `put_back` for each of its objects, in their original order.
    explicit SceneGraph(Slots slots);
    void put_back(Object object);
    Slots slots() const;

    Object* find(ObjectId id) const;
    Object* find(std::string_view name) const;
    Object& operator[](ObjectId id) const { return *slots_[id.slot].object; }
    const std::vector<const Object*>& objects() const { return in_order_; }
    Object* in_slot(std::uint32_t slot) const {
        return slot < slots_.size() ? slots_[slot].object.get() : nullptr;
    }
    std::size_t rank_of(ObjectId id) const;
    std::vector<const Object*> objects_with(Trait trait) const;
    const ObjectLists& lists() const { return lists_; }
    const ChangeJournal& journal() const { return journal_; }
    ChangeJournal& journal() { return journal_; }

    /// Visits the object and its descendants, parents first.
    template <typename Visit>
    void visit_family(ObjectId id, Visit&& visit) const {
        Object& object = (*this)[id];
        visit(object);
        for (const ObjectId child : object.children) visit_family(child, visit);
    }
    bool is_within(ObjectId id, ObjectId ancestor) const;

    Status check_name(std::string_view name) const;
    std::string unused_name(std::string_view stem) const;
    /// Checks that `parent` is a valid parent for `id`. For a new object, leave `id` empty.
    Status check_parent(ObjectId id, ObjectId parent) const;

    Object& add(ObjectSpec spec, ObjectId parent);
    void remove_family(ObjectId id);
    void rename(ObjectId id, std::string name);
    void set_rank(ObjectId id, std::size_t rank);
    void set_parent(ObjectId id, ObjectId parent);
    /// Call after changing an object directly.
    void note_change(const Object& object);

private:
    struct Slot {
        std::unique_ptr<Object> object;
        std::uint32_t generation = 0;
    };

    /// Tracks the names `stem_1`, `stem_2`, ... Every number below `next` is in use, except possibly those in
    /// `freed`.
    struct Numbering {
        int next = 1;
        std::set<int> freed;
    };

    int height(ObjectId id) const;
    void free_name(const std::string& name);

    std::vector<Slot> slots_;
    std::vector<std::uint32_t> free_slots_;
    std::vector<const Object*> in_order_;
    std::map<std::string, ObjectId, std::less<>> by_name_;
    ObjectLists lists_;
    ChangeJournal journal_;
    mutable std::map<std::string, Numbering, std::less<>> numberings_;  ///< By stem. Only a cache.
};

}  // namespace diorama
