// Collects the contacts of one substep for the solver, warm started with the previous substep's impulses.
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

/// The data kept from a contact for warm starting.
struct CachedContact {
    /// Identifies the two pieces that touch. All zero for contacts with fixed geometry.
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
    vec3 velocity{0};  ///< The surface velocity of a moving platform.
};

class ContactList {
public:
    struct Touching {
        const Proxy& proxy;
        const Proxy* other = nullptr;  ///< Null for fixed geometry.
        std::array<std::uint32_t, 2> pieces{};
    };

    void begin_substep();
    /// Call `begin_body` and `end_body` around each body's contacts. A sleeping body keeps its old contacts.
    void begin_body(RigidBody& rigid);
    void end_body(RigidBody& rigid) const;
    /// Adds contacts that push `touching.proxy`. `surface_at` returns the `ContactSurface` of each.
    template <typename SurfaceAt>
    void add(const Touching& touching, std::span<const Contact> found, SurfaceAt&& surface_at) {
        if (found.empty()) return;
        warm_start(touching, found);
        for (std::size_t i = 0; i < found.size(); ++i)
            add_one(touching, found[i], surface_at(found[i]), cache_.size() - found.size() + i);
    }

    /// The contacts refer to bodies by `RigidBody::index`.
    std::span<SolverContact> contacts() { return contacts_; }
    /// Stores the impulses for warm starting. Call after solving.
    void keep_impulses();

    /// The only state that persists between substeps.
    const std::vector<CachedContact>& cache() const { return cache_; }
    void set_cache(const std::vector<CachedContact>& cache) { cache_ = cache; }

private:
    void warm_start(const Touching& touching, std::span<const Contact> found);
    void add_one(const Touching& touching, const Contact& found, const ContactSurface& surface,
                 std::size_t cached);

    std::vector<CachedContact> cache_;
    std::vector<CachedContact> last_cache_;
    std::span<CachedContact> earlier_;  ///< The current body's part of `last_cache_`.
    std::vector<SolverContact> contacts_;
    std::vector<std::size_t> cached_at_;  ///< The index in `cache_` of each of `contacts_`.
};

}  // namespace diorama
