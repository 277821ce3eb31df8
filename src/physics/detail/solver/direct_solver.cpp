#include "physics/detail/solver/direct_solver.h"

#include <algorithm>
#include <cmath>

namespace diorama {
namespace {

// The factor of a tower takes about 250 products a body, and that of a pile thousands.
constexpr double most_products_a_body = 1500;
constexpr double nearly_still = 0.05;
constexpr float least_error = 1e-5F;
constexpr int most_steps_a_round = 8;
constexpr int most_stiff_rounds = 3;
// As multiples of the bodies' whole mass. A softer round finds which contacts hold in fewer steps, and a
// stiffer one leaves less error.
constexpr double first_stiffness = 30;
constexpr double stiffening = 20;
constexpr double greatest_stiffness = 1e4;

dvec3 three_at(std::span<const double> values, std::size_t block) {
    return {values[3 * block], values[3 * block + 1], values[3 * block + 2]};
}

void set_three(std::span<double> values, std::size_t block, dvec3 three) {
    for (int i = 0; i < 3; ++i) values[3 * block + i] = three[i];
}

double drag_of(dvec3 impulse) {
    return std::sqrt(impulse.y * impulse.y + impulse.z * impulse.z);
}

}  // namespace

dvec3 DirectSolver::Damper::times(std::span<const double> velocities) const {
    dvec3 sum(0);
    for (int i = 0; i < width; ++i) sum += jacobian[i] * velocities[columns[i]];
    return sum;
}

dvec3 DirectSolver::Damper::bounded(dvec3 impulse) const {
    const double drag = drag_of(impulse);
    const double kept = drag > friction_limit ? friction_limit / drag : 1;
    return {std::clamp<double>(impulse.x, 0, contact->greatest_load), impulse.y * kept, impulse.z * kept};
}

/// Numbers the bodies in reverse Cuthill-McKee order, which keeps the matrix's rows short.
bool DirectSolver::order_bodies(std::span<ContactRows* const> contacts) {
    for (const ContactRows* contact : contacts) {
        for (const ContactRows::Side& side : contact->sides) {
            if (side.body) side.body->index = -1;
        }
    }
    bodies_.clear();
    edges_.clear();
    for (const ContactRows* contact : contacts) {
        const auto& [a, b] = contact->sides;
        for (RowBody* body : {a.body, b.body}) {
            if (!body || body->index >= 0) continue;
            body->index = static_cast<int>(bodies_.size());
            bodies_.push_back(body);
        }
        if (!b.body) continue;
        // The contacts of one pair come together.
        const std::pair edge(a.body->index, b.body->index);
        if (edges_.empty() || edges_.back() != edge)
            edges_.insert(edges_.end(), {{edge.second, edge.first}, edge});
    }
    std::ranges::sort(edges_);
    edges_.erase(std::unique(edges_.begin(), edges_.end()), edges_.end());

    const int count = static_cast<int>(bodies_.size());
    for (RowBody* body : bodies_) body->index = -1;
    order_.clear();
    const auto visit = [&](int body) {
        if (bodies_[body]->index >= 0) return;
        bodies_[body]->index = count - 1 - static_cast<int>(order_.size());
        order_.push_back(body);
    };
    for (int start = 0, next = 0; start < count; ++start) {
        for (visit(start); next < std::ssize(order_); ++next) {
            const int body = order_[next];
            for (auto edge = std::ranges::lower_bound(edges_, body, {}, &std::pair<int, int>::first);
                 edge != edges_.end() && edge->first == body; ++edge)
                visit(edge->second);
        }
    }

    first_columns_.resize(6 * bodies_.size());
    for (int row = 0; row < 6 * count; ++row) first_columns_[row] = row - row % 6;
    for (const auto& [from, to] : edges_) {
        for (int& first : std::span(first_columns_).subspan(6 * bodies_[from]->index, 6))
            first = std::min(first, 6 * bodies_[to]->index);
    }
    double products = 0;
    for (int row = 0; row < 6 * count; ++row) products += std::pow(row - first_columns_[row], 2) / 2;
    return products <= most_products_a_body * count;
}

void DirectSolver::make_dampers(std::span<ContactRows* const> contacts) {
    masses_.resize(2 * bodies_.size());
    for (const RowBody* body : bodies_) {
        masses_[2 * body->index] = glm::dmat3(1.0 / body->inverse_mass);
        masses_[2 * body->index + 1] = glm::inverse(glm::dmat3(*body->inverse_inertia));
    }
    dampers_.clear();
    for (ContactRows* contact : contacts) {
        Damper& damper = dampers_.emplace_back(Damper{contact});
        damper.stuck = contact->friction > 0 &&
                       drag_of(vector_of(contact->target - contact->relative_velocity())) < nearly_still;
        for (const ContactRows::Side& side : contact->sides) {
            for (int i = 0; side.body && i < 6; ++i, ++damper.width) {
                damper.columns[damper.width] = 6 * side.body->index + i;
                for (int row = 0; row < 3; ++row)
                    damper.jacobian[damper.width][row] =
                        (i < 3 ? side.rows[row].linear : side.rows[row].angular)[i % 3];
            }
        }
    }
}

double DirectSolver::mass_product(std::span<const double> left, std::span<const double> right) const {
    double sum = 0;
    for (std::size_t block = 0; block < masses_.size(); ++block)
        sum += glm::dot(three_at(left, block), masses_[block] * three_at(right, block));
    return sum;
}

void DirectSolver::begin_round() {
    // In double: the stiffness would turn a float's rounding into loads that work against each other.
    step_.resize(3 * masses_.size());
    for (const RowBody* body : bodies_) {
        set_three(step_, 2 * body->index, vector_of(body->velocity.linear));
        set_three(step_, 2 * body->index + 1, vector_of(body->velocity.angular));
    }
    for (Damper& damper : dampers_) {
        damper.friction_limit = damper.contact->friction * damper.contact->impulse.x;
        damper.lacking = dvec3(vector_of(damper.contact->target)) - damper.times(step_);
        damper.trial = dvec3(damper.contact->impulse) + damper.lacking * stiffness_;
    }
    change_.assign(step_.size(), 0);
}

/// `response` is how its impulse changes with its relative velocity.
void DirectSolver::add_to_hessian(const Damper& damper, const glm::dmat3& response) {
    for (int i = 0; i < damper.width; ++i) {
        const dvec3 pushed = response * damper.jacobian[i];
        const int row = damper.columns[i];
        for (int side = 0; side < damper.width; side += 6) {
            const int first = damper.columns[side];
            if (first > row) continue;
            double* entries = hessian_.row(row) + first;
            for (int j = 0; j < std::min(row + 1 - first, 6); ++j)
                entries[j] += glm::dot(pushed, damper.jacobian[side + j]);
        }
    }
}

/// The part of the step at which the cost is least. Its slope rises all the way, so a root can be bracketed.
double DirectSolver::line_search() const {
    const double at_start = mass_product(step_, change_);
    const double curvature = mass_product(step_, step_);
    const auto slope_at = [&](double part) {
        double slope = at_start + part * curvature;
        for (const Damper& damper : dampers_) {
            const dvec3 impulse = damper.bounded(damper.trial + damper.slope * part);
            slope += glm::dot(damper.slope, impulse - dvec3(damper.contact->impulse)) / stiffness_;
        }
        return slope;
    };
    double low = 0;
    double high = 1;
    const double enough = -1e-3 * slope_at(0);
    if (slope_at(1) <= enough) return 1;
    for (int i = 0; i < 16; ++i) {
        const double middle = (low + high) / 2;
        const double slope = slope_at(middle);
        if (std::abs(slope) <= 100 * enough) return middle;
        (slope > 0 ? high : low) = middle;
    }
    return high;
}

bool DirectSolver::newton_step(bool first) {
    hessian_.reshape(first_columns_);
    for (std::size_t block = 0; block < masses_.size(); ++block) {
        set_three(step_, block, -(masses_[block] * three_at(change_, block)));
        for (int i = 0; i < 3; ++i) {
            for (int j = 0; j <= i; ++j) hessian_.row(3 * block + i)[3 * block + j] = masses_[block][i][j];
        }
    }
    for (const Damper& damper : dampers_) {
        const dvec3& trial = damper.trial;
        const double drag = drag_of(trial);
        // The stiffness makes the least error look like parting or sliding, so the first step goes by the
        // impulses instead. At rest that is the answer.
        const double load = damper.contact->impulse.x;
        const bool holds =
            first && (load > 0 || damper.lacking.x > -least_error) && load < damper.contact->greatest_load;
        const bool sticks = holds && damper.stuck;
        const dvec3 gained = glm::mix(damper.bounded(trial), trial, glm::bvec3(holds, sticks, sticks)) -
                             dvec3(damper.contact->impulse);
        for (int i = 0; i < damper.width; ++i)
            step_[damper.columns[i]] += glm::dot(damper.jacobian[i], gained);
        glm::dmat3 response(0);
        if (sticks || drag < damper.friction_limit) {
            response[1][1] = response[2][2] = 1;
        } else if (damper.friction_limit > 0) {
            // Sliding friction can only turn.
            const dvec3 across = dvec3(0, -trial.z, trial.y) / drag;
            response = glm::outerProduct(across, across) * (damper.friction_limit / drag);
        }
        if (holds || (trial.x > 0 && trial.x < damper.contact->greatest_load)) response[0][0] = 1;
        if (response != glm::dmat3(0)) add_to_hessian(damper, response * stiffness_);
    }
    if (!hessian_.factor()) return false;
    hessian_.solve(step_);
    for (Damper& damper : dampers_) damper.slope = damper.times(step_) * -stiffness_;

    const double part = first ? 1 : line_search();
    for (std::size_t i = 0; i < change_.size(); ++i) change_[i] += step_[i] * part;
    for (Damper& damper : dampers_) damper.trial += damper.slope * part;
    return true;
}

/// Puts in `step_` the change of velocities that the dampers' impulses really give, and says how far that is
/// from `change_`, in m/s at a contact.
double DirectSolver::imbalance() {
    std::ranges::fill(step_, 0);
    for (const Damper& damper : dampers_) {
        const dvec3 gained = damper.bounded(damper.trial) - dvec3(damper.contact->impulse);
        for (int i = 0; i < damper.width; ++i)
            step_[damper.columns[i]] += glm::dot(damper.jacobian[i], gained);
    }
    for (const RowBody* body : bodies_) {
        const std::size_t block = 2 * body->index;
        set_three(step_, block, three_at(step_, block) * static_cast<double>(body->inverse_mass));
        set_three(step_, block + 1, glm::dmat3(*body->inverse_inertia) * three_at(step_, block + 1));
    }
    double worst = 0;
    for (const Damper& damper : dampers_)
        worst = std::max(worst, glm::length(damper.times(step_) - damper.times(change_)));
    return worst;
}

double DirectSolver::end_round() {
    double worst = 0;
    for (Damper& damper : dampers_) {
        ContactRows& contact = *damper.contact;
        const dvec3 gained = damper.bounded(damper.trial) - dvec3(contact.impulse);
        contact.set_impulse(damper.bounded(damper.trial));
        damper.stuck = contact.friction > 0 && drag_of(damper.trial) < contact.friction * contact.impulse.x;
        // Friction that is at a limit which has since moved is off too.
        const double limit = contact.friction * contact.impulse.x;
        const double drag = drag_of(contact.impulse);
        const double slip =
            glm::length((damper.trial - damper.bounded(damper.trial)) * dvec3(0, 1, 1)) / stiffness_;
        const double excess = std::max(drag - limit, 0.0) / contact.slide_mass;
        const double shortfall = std::min(slip, std::max(limit - drag, 0.0) / contact.slide_mass);
        worst = std::max({worst, glm::length(gained) / stiffness_, excess, shortfall});
    }
    return worst;
}

bool DirectSolver::solve(std::span<ContactRows* const> contacts, float tolerance, int most_steps) {
    if (!order_bodies(contacts)) return false;
    make_dampers(contacts);
    double mass = 0;
    for (const RowBody* body : bodies_) mass += 1.0 / body->inverse_mass;
    tolerance = std::max(tolerance, least_error);
    int steps_left = most_steps;
    const auto arrives = [&] {
        for (int step = 0; step < most_steps_a_round && steps_left > 0; ++step) {
            --steps_left;
            if (!newton_step(step == 0)) return false;
            if (imbalance() <= tolerance) return true;
        }
        return false;
    };
    int stiff_rounds = 0;
    for (stiffness_ = first_stiffness * mass; steps_left > 0 && stiff_rounds < most_stiff_rounds;) {
        begin_round();
        if (!arrives()) {
            if (stiff_rounds > 1) break;
            stiffness_ /= 2 * stiffening;
            continue;
        }
        const bool held = stiffness_ > mass / 2;
        stiff_rounds += held ? 1 : 0;
        if (end_round() <= tolerance && held) break;
        stiffness_ = std::min(stiffness_ * stiffening, greatest_stiffness * mass);
    }
    return stiff_rounds > 0;
}

}  // namespace diorama
