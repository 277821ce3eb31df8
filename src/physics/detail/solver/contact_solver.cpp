#include "physics/detail/solver/contact_solver.h"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <iterator>

namespace diorama {
namespace {

// A solver that chases the last microns of every gap sets a stack swaying.
constexpr float slop = 0.0003F;
constexpr float overlap_undone_in_a_step = 0.2F;

// Passes end once none changes a speed by this part of the island's fastest, or by `least_tolerance` m/s.
constexpr float velocity_precision = 1e-4F;
constexpr float impact_precision = 0.02F;
constexpr float overlap_precision = 0.01F;
constexpr float least_tolerance = 1e-6F;

// A body's stress is the speed that its loads would give it if all pushed one way, over the most that gravity
// gives or that any contact lacked. Plain passes are too slow at a high stress, and already at a slight one
// under a far heavier body or a tall stack. A heap of like bodies has little of any of these.
constexpr float high_stress = 30;
constexpr float slight_stress = 2.5F;
constexpr float far_heavier = 20;
constexpr int tall_stack = 6;
// A larger island is solved at once only around those.
constexpr std::size_t largest_whole_island = 48;
// Newton steps in one solve. Like bodies need few, since passes have nearly done the work.
constexpr int steps_under_a_heavy_body = 40;
constexpr int steps_in_a_calm_stack = 8;
constexpr int steps_in_a_struck_stack = 3;
constexpr float calm_speed = 0.1F;
constexpr std::size_t few_bodies = 4;
constexpr int rings_around_stiff = 3;
constexpr int outside = rings_around_stiff + 1;
constexpr int most_extra_relaxations = 30'000;  // of one island in one step

/// The normal and two tangents. Any tangents will do, since friction is the same in every direction.
inline mat3 contact_axes(vec3 normal) {
    const vec3 tangent = glm::normalize(std::abs(normal.x) > 0.6F ? vec3(normal.y, -normal.x, 0)
                                                                  : vec3(0, normal.z, -normal.y));
    return {normal, tangent, glm::cross(normal, tangent)};
}

float lag_of(const SolverContact& contact, std::span<const SolverBody> bodies) {
    const float own = bodies[contact.first.body].lag;
    return contact.second.body < 0 ? own : std::max(own, bodies[contact.second.body].lag);
}

/// In place, since clearing and copying them would cost a fifth as much again.
void make_rows(const SolverContact& contact, std::span<const SolverBody> bodies,
               std::span<RowBody> row_bodies, float seconds, ContactRows& made) {
    made.friction = contact.friction;
    made.impulse = vec3(0);
    made.sides[1].body = nullptr;
    const mat3 axes = contact_axes(contact.normal);
    std::array<Float4, 3> response{0, 0, 0};
    float approach = glm::dot(contact.surface_velocity, contact.normal);
    float closing = 0;
    float falling = 0;  // What gravity adds to each side's approach, times that approach.
    for (int i = 0; i < (contact.second.body < 0 ? 1 : 2); ++i) {
        const SolverContact::Side& side = i == 0 ? contact.first : contact.second;
        const SolverBody& body = bodies[side.body];
        auto& [row_body, rows, spin_response] = made.sides[i];
        row_body = &row_bodies[side.body];
        const vec3 arm = side.map ? side.map->local_direction(side.arm) : side.arm;
        for (int row = 0; row < 3; ++row) {
            const vec3 linear =
                (side.map ? side.map->local_direction(axes[row]) : axes[row]) * (i == 0 ? 1.0F : -1.0F);
            const vec3 angular = glm::cross(arm, linear);
            rows[row] = {lanes_of(linear), lanes_of(angular)};
            spin_response[row] = lanes_of(body.inverse_inertia * angular);
            if (row > 0) continue;
            const float own = -glm::dot(linear, body.velocity) - glm::dot(angular, body.spin);
            approach += own;
            closing += std::max(own, 0.0F);
            falling -= glm::dot(linear, body.fall) * std::max(own, 0.0F);
        }
        for (int row = 0; row < 3; ++row) {
            const Float4 turn = spin_response[row];
            response[row] =
                response[row] + lanes_of(mat3(body.inverse_mass)[row]) +
                sums_of_three(rows[0].angular * turn, rows[1].angular * turn, rows[2].angular * turn, 0);
        }
    }
    made.normal_response = vector_of(response[0]);
    made.normal_mass = 1 / made.normal_response.x;
    const glm::mat2 tangents(response[1][1], response[1][2], response[1][2], response[2][2]);
    const float spread = glm::length(vec2((tangents[0][0] - tangents[1][1]) / 2, tangents[0][1]));
    made.slide_mass = 1 / ((tangents[0][0] + tangents[1][1]) / 2 + spread);
    made.tangent_mass = glm::inverse(tangents * made.slide_mass) * made.slide_mass;

    vec3 target = contact.surface_velocity * axes;
    if (contact.bounce > 0 && approach > least_bounce_speed) {
        // A step's velocity is that of its middle, while the impact came `lag` before this step began.
        const float fall = falling / std::max(approach, closing);
        const float late = lag_of(contact, bodies) / seconds;
        target.x += std::max(contact.bounce * (approach - fall * (late - 0.5F)) - fall * (late + 0.5F), 0.0F);
    } else if (contact.gap > slop) {
        target.x -= contact.gap / (seconds + lag_of(contact, bodies));
    }
    made.target = lanes_of(target);
    made.set_impulse({contact.load, glm::dot(contact.drag, axes[1]), glm::dot(contact.drag, axes[2])});
}

/// Solves one contact with all others held, and gives the square of the change of speed.
inline float relax(ContactRows& contact) {
    const vec3 lacking = vector_of(contact.target - contact.relative_velocity());
    const vec3 before = contact.impulse;
    const float load = std::clamp(before.x + lacking.x * contact.normal_mass, 0.0F, contact.greatest_load);
    if (load == 0 && before == vec3(0)) return 0;
    const vec3 gained = contact.normal_response * (load - before.x);

    const vec2 slip(lacking.y - gained.y, lacking.z - gained.z);
    const vec2 drag_before(before.y, before.z);
    const float limit = contact.friction * load;
    vec2 drag = drag_before + contact.tangent_mass * slip;
    if (glm::dot(drag, drag) > limit * limit) {
        // Only with one mass for both axes does sliding friction end up straight against the slide.
        drag = drag_before + slip * contact.slide_mass;
        if (const float size = glm::dot(drag, drag); size > limit * limit) drag *= limit / std::sqrt(size);
    }
    contact.set_impulse({load, drag.x, drag.y});
    const vec2 slowed = (drag - drag_before) / contact.slide_mass;
    return std::max(gained.x * gained.x, glm::dot(slowed, slowed));
}

/// One pass, which gives the greatest change of speed.
float relax_all(std::span<ContactRows* const> contacts, bool backward) {
    float residual = 0;
    const std::size_t count = contacts.size();
    for (std::size_t i = 0; i < count; ++i)
        residual = std::max(residual, relax(*contacts[backward ? count - 1 - i : i]));
    return std::sqrt(residual);
}

}  // namespace

/// Gives each body whose `index` is still `limit` the number of contacts between it and one whose is 0.
void ContactSolver::count_rings(int limit) {
    for (int ring = 1; ring < limit; ++ring) {
        for (const auto& [a, b] : touching_) {
            if (std::min(a->index, b->index) >= ring) continue;
            for (RowBody* body : {a, b}) body->index = std::min(body->index, ring);
        }
    }
}

/// Sets the `index` of the bodies for which plain passes are too slow to 0, and that of the others to
/// `outside`.
auto ContactSolver::mark_stiff(float demand, std::span<const SolverBody> bodies) -> Stiffness {
    for (const std::size_t member : members_) {
        bodies_[member].index = tall_stack;
        burdens_[member] = {};
    }
    bool grounded = false;
    touching_.clear();
    for (const ContactRows* contact : in_order_) {
        const auto& [a, b] = contact->sides;
        for (const auto& [body, partner] : {std::pair(a.body, b.body), std::pair(b.body, a.body)}) {
            if (!body || contact->impulse.x == 0) continue;
            Burden& burden = burdens_[body - bodies_.data()];
            burden.stress += contact->impulse.x * body->inverse_mass;
            burden.outweighed =
                burden.outweighed || (partner && body->inverse_mass > far_heavier * partner->inverse_mass);
        }
        if (!b.body) a.body->index = 0;
        grounded = grounded || !b.body;
        const std::pair pair(a.body, b.body);
        if (b.body && (touching_.empty() || touching_.back() != pair)) touching_.push_back(pair);
    }
    float highest = 0;
    for (const std::size_t member : members_) {
        burdens_[member].stress /= std::max({demand, glm::length(bodies[member].fall), least_tolerance});
        highest = std::max(highest, burdens_[member].stress);
    }
    if (highest <= slight_stress) return Stiffness::none;

    count_rings(tall_stack);
    Stiffness worst = Stiffness::none;
    for (const std::size_t member : members_) {
        const auto [stress, outweighed] = burdens_[member];
        const bool stiff = stress > (outweighed ? slight_stress : high_stress) ||
                           (grounded && bodies_[member].index == tall_stack);
        bodies_[member].index = stiff ? 0 : outside;
        if (stiff) worst = std::max(worst, outweighed ? Stiffness::outweighed : Stiffness::stacked);
    }
    return worst;
}

/// Lists the contacts anew, and counts those around the stiff bodies.
std::size_t ContactSolver::put_stiff_first() {
    count_rings(outside);
    const auto is_near = [&](const ContactRows* contact) {
        const auto& [a, b] = contact->sides;
        return members_.size() <= largest_whole_island || a.body->index < outside ||
               (b.body && b.body->index < outside);
    };
    stiff_first_.clear();
    std::ranges::copy_if(in_order_, std::back_inserter(stiff_first_), is_near);
    const std::size_t count = stiff_first_.size();
    std::ranges::remove_copy_if(in_order_, std::back_inserter(stiff_first_), is_near);
    return count;
}

void ContactSolver::accelerate(std::span<ContactRows* const> contacts, float tolerance, int passes) {
    history_.assign(contacts.size(), {vec3(0), vec3(0)});
    float last_size = 0;
    for (int pass = 2; pass <= passes; pass += 2) {
        for (std::size_t i = 0; i < contacts.size(); ++i) history_[i].first = contacts[i]->impulse;
        relax_all(contacts, false);
        // It ends on a plain pass, since momentum can take an impulse out of its bounds.
        if (relax_all(contacts, true) < tolerance || pass + 2 > passes) return;

        float size = 0;
        for (std::size_t i = 0; i < contacts.size(); ++i) {
            const vec3 step = contacts[i]->impulse - history_[i].first;
            size += glm::dot(step, step) * contacts[i]->normal_response.x;
        }
        // A step that has grown has overshot, and the momentum is dropped.
        const float momentum = size < last_size ? size / last_size : 0;
        last_size = size;
        for (std::size_t i = 0; i < contacts.size(); ++i) {
            auto& [before, course] = history_[i];
            const vec3 coasting = course * momentum;
            course = coasting + contacts[i]->impulse - before;
            contacts[i]->set_impulse(contacts[i]->impulse + coasting);
        }
    }
}

void ContactSolver::converge(std::span<const SolverBody> bodies, int passes, float precision) {
    float demand = 0;
    for (const ContactRows* contact : in_order_)
        demand = std::max(demand, (contact->target - contact->relative_velocity())[0]);
    const float tolerance = std::max(least_tolerance, precision * demand);
    for (int pass = 0; pass < passes; ++pass) {
        // Alternate the order: always going one way round a ring of contacts would set a stack spinning.
        if (relax_all(in_order_, pass % 2 == 1) < tolerance) return;
    }
    const Stiffness stiffness = mark_stiff(demand, bodies);
    if (stiffness == Stiffness::none) {
        // A few bodies are cheap to finish, and would otherwise rock and creep.
        if (members_.size() <= few_bodies) accelerate(in_order_, tolerance, 3 * passes);
        return;
    }
    const bool outweighed = stiffness == Stiffness::outweighed;
    // Overlap in a stack of like bodies comes out over several steps.
    if (!outweighed && precision == overlap_precision) return;
    const std::size_t count = put_stiff_first();
    const auto stiff = std::span(stiff_first_).first(count);
    // An error that is small beside an impact or a roll is mended in the next step, before it can be seen.
    float rolling = 0;
    for (const ContactRows* contact : stiff) {
        const ContactRows::Side& side = contact->sides[0];
        rolling = std::max(rolling, std::abs(glm::dot(vector_of(side.rows[1].angular),
                                                      vector_of(side.body->velocity.angular))));
    }
    const float enough =
        std::max(tolerance, impact_precision * std::max(rolling, demand * std::min(demand, 1.0F)));
    const bool calm = demand < calm_speed;
    const int steps =
        outweighed ? steps_under_a_heavy_body : (calm ? steps_in_a_calm_stack : steps_in_a_struck_stack);
    if (!direct_.solve(stiff, enough, steps) && (outweighed || calm))
        accelerate(stiff, enough, most_extra_relaxations / static_cast<int>(count));
    relax_all(std::span(stiff_first_).subspan(count), false);
}

/// Split impulses: solves the contacts again from rest, and uses the velocities as position corrections.
void ContactSolver::undo_overlap(std::span<SolverBody> bodies, std::span<SolverContact* const> contacts,
                                 int passes) {
    if (std::ranges::none_of(contacts, [](const SolverContact* contact) { return contact->gap < -2 * slop; }))
        return;
    const bool driven = std::ranges::any_of(
        contacts, [](const SolverContact* contact) { return contact->surface_velocity != vec3(0); });
    for (std::size_t i = 0; i < contacts.size(); ++i) {
        const SolverContact& contact = *contacts[i];
        if (driven && contact.yields) rows_[i].greatest_load = 0;
        const float parting =
            rows_[i].relative_velocity()[0] - glm::dot(contact.surface_velocity, contact.normal);
        const float gap = contact.gap + std::max(parting, 0.0F) * (seconds_ + lag_of(contact, bodies));
        const float wanted = gap < -slop ? (-slop - gap) * overlap_undone_in_a_step : std::min(-gap, 0.0F);
        rows_[i].target = {wanted, 0, 0, 0};
        rows_[i].impulse = vec3(0);
    }
    for (const std::size_t member : members_) {
        bodies_[member].velocity = {};
        bodies[member].fall = vec3(0);
    }
    converge(bodies, passes, overlap_precision);
    for (const std::size_t member : members_) {
        bodies[member].shift = vector_of(bodies_[member].velocity.linear);
        bodies[member].turn = vector_of(bodies_[member].velocity.angular);
    }
}

void ContactSolver::solve_island(std::span<SolverBody> bodies, std::span<SolverContact* const> contacts,
                                 int passes) {
    members_.clear();
    in_order_.clear();
    if (rows_.size() < contacts.size()) rows_.resize(contacts.size());
    float mass = 0;
    float fastest = 0;
    for (const SolverContact* contact : contacts) {
        for (const SolverContact::Side* side : {&contact->first, &contact->second}) {
            if (side->body < 0 || seen_[side->body]) continue;
            const SolverBody& body = bodies[side->body];
            seen_[side->body] = true;
            members_.push_back(side->body);
            mass += 1 / body.inverse_mass;
            fastest = std::max(fastest,
                               glm::length(body.velocity) + glm::length(body.spin) * glm::length(side->arm));
        }
        fastest = std::max(fastest, std::abs(glm::dot(contact->surface_velocity, contact->normal)));
        in_order_.push_back(&rows_[in_order_.size()]);
        make_rows(*contact, bodies, bodies_, seconds_, *in_order_.back());
    }
    for (std::size_t i = 0; i < contacts.size(); ++i) {
        // Contacts can ask the impossible, as when a platform crushes a body. Their loads would grow without
        // end.
        rows_[i].greatest_load = (contacts[i]->yields ? 2.0F : 20.0F) * mass * (fastest + 1);
    }

    converge(bodies, passes, velocity_precision);
    for (std::size_t i = 0; i < contacts.size(); ++i) {
        const vec3 impulse = rows_[i].impulse;
        contacts[i]->load = impulse.x;
        contacts[i]->drag = contact_axes(contacts[i]->normal) * vec3(0, impulse.y, impulse.z);
    }
    for (const std::size_t member : members_) {
        bodies[member].velocity = vector_of(bodies_[member].velocity.linear);
        bodies[member].spin = vector_of(bodies_[member].velocity.angular);
    }
    undo_overlap(bodies, contacts, passes);
}

/// A counting sort, which keeps their order within each island.
void ContactSolver::sort_into_islands(std::size_t body_count, std::span<SolverContact> contacts) {
    islands_.reset(body_count);
    for (const SolverContact& contact : contacts) {
        if (contact.second.body >= 0) islands_.join(contact.first.body, contact.second.body);
    }
    island_ends_.assign(body_count + 1, 0);
    for (const SolverContact& contact : contacts) ++island_ends_[islands_.root(contact.first.body) + 1];
    std::partial_sum(island_ends_.begin(), island_ends_.end(), island_ends_.begin());
    sorted_.resize(contacts.size());
    for (SolverContact& contact : contacts)
        sorted_[island_ends_[islands_.root(contact.first.body)]++] = &contact;
}

void ContactSolver::solve(std::span<SolverBody> bodies, std::span<SolverContact> contacts, float seconds,
                          int passes) {
    assert(seconds > 0 && passes > 0);
    seconds_ = seconds;
    bodies_.clear();
    burdens_.resize(bodies.size());
    for (const SolverBody& body : bodies) {
        const vec3 velocity = body.velocity + body.fall;
        bodies_.push_back(
            {{lanes_of(velocity), lanes_of(body.spin)}, body.inverse_mass, &body.inverse_inertia});
    }
    seen_.assign(bodies.size(), false);
    sort_into_islands(bodies.size(), contacts);
    std::size_t begin = 0;
    for (const std::size_t end : island_ends_) {
        if (end > begin) solve_island(bodies, std::span(sorted_).subspan(begin, end - begin), passes);
        begin = end;
    }
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        if (!seen_[i]) bodies[i].velocity += bodies[i].fall;
        bodies[i].fall = vec3(0);
    }
}

}  // namespace diorama
