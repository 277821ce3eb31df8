// The contacts of one substep as the solver takes them, with the last substep's impulses to start from.
//
//     list.begin_substep();
//     list.begin_body(rigid);
//     list.add({proxy, &other}, found, [&](const Contact&) { return surface; });
//     list.end_body(rigid);
//     solve(list.contacts());
//     list.keep_impulses();
#pragma once

#include "physics/detail/proxies.h"
#include "physics/detail/solver/contact_solver.h"

namespace diorama {

/// What is remembered of a contact, for warm starting.
struct CachedContact {
    /// Which two pieces touch. All zero for a body and whatever is fixed.
    struct Key {
        std::array<std::uint32_t, 2> serials{};
        std::array<PortalId, 2> gates{};
        std::array<std::uint32_t, 2> pieces{};
        bool operator==(const Key&) const = default;
    };

    Key key;
    vec3 local_point{0};
    vec3 normal{0};
    float load = 0;
    vec3 drag{0};
};

struct ContactSurface {
    float friction = 0;
    float bounce = 0;
    vec3 velocity{0};  ///< Of a moving platform.
};

class ContactList {
public:
    struct Touching {
        const Proxy& proxy;
        const Proxy* other = nullptr;  ///< Null for all that is fixed.
        std::array<std::uint32_t, 2> pieces{};
    };

    void begin_substep();
    /// Each body in turn, with its contacts added in between. One that is asleep keeps those that it had.
    void begin_body(RigidBody& rigid);
    void end_body(RigidBody& rigid) const;
    /// `found` push the proxy. `surface_at` gives each one's `ContactSurface`.
    template <typename SurfaceAt>
    void add(const Touching& touching, std::span<const Contact> found, SurfaceAt&& surface_at) {
        if (found.empty()) return;
        warm_start(touching, found);
        for (std::size_t i = 0; i < found.size(); ++i)
            add_one(touching, found[i], surface_at(found[i]), cache_.size() - found.size() + i);
    }

    /// They name bodies by `RigidBody::index`.
    std::span<SolverContact> contacts() { return contacts_; }
    /// Once they are solved.
    void keep_impulses();

    /// All that lasts from one substep to the next.
    const std::vector<CachedContact>& cache() const { return cache_; }
    void set_cache(const std::vector<CachedContact>& cache) { cache_ = cache; }

private:
    void warm_start(const Touching& touching, std::span<const Contact> found);
    void add_one(const Touching& touching, const Contact& found, const ContactSurface& surface,
                 std::size_t cached);

    std::vector<CachedContact> cache_;
    std::vector<CachedContact> last_cache_;
    std::span<CachedContact> earlier_;  ///< Those of the body in hand.
    std::vector<SolverContact> contacts_;
    std::vector<std::size_t> cached_at_;  ///< For each of `contacts_`.
};

}  // namespace diorama
