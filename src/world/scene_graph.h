// Names, ids and parents. It knows nothing of collisions.
#pragma once

#include <map>

#include "core/result.h"
#include "world/object.h"

namespace diorama {

class SceneGraph {
public:
    /// What decides the ids of new objects.
    struct Slots {
        std::vector<std::uint32_t> generations;
        std::vector<std::uint32_t> free;
    };

    SceneGraph() = default;
    /// The same graph again, once each of its objects has been put back, in their order.
    explicit SceneGraph(Slots slots);
    void put_back(Object object);
    Slots slots() const;

    Object* find(ObjectId id) const;
    Object* find(std::string_view name) const;
    Object& operator[](ObjectId id) const { return *slots_[id.slot].object; }
    const std::vector<const Object*>& objects() const { return in_order_; }

    /// Parents first.
    template <typename Visit>
    void visit_family(ObjectId id, Visit&& visit) const {
        Object& object = (*this)[id];
        visit(object);
        for (const ObjectId child : object.children) visit_family(child, visit);
    }
    bool is_within(ObjectId id, ObjectId ancestor) const;

    Status check_name(std::string_view name) const;
    /// For a new object, leave `id` empty.
    Status check_parent(ObjectId id, ObjectId parent) const;

    Object& add(ObjectSpec spec, ObjectId parent);
    void remove_family(ObjectId id);
    void rename(ObjectId id, std::string name);
    void set_rank(ObjectId id, std::size_t rank);
    void set_parent(ObjectId id, ObjectId parent);

private:
    struct Slot {
        std::unique_ptr<Object> object;
        std::uint32_t generation = 0;
    };

    int height(ObjectId id) const;

    std::vector<Slot> slots_;
    std::vector<std::uint32_t> free_slots_;
    std::vector<const Object*> in_order_;
    std::map<std::string, ObjectId, std::less<>> by_name_;
};

}  // namespace diorama
