#include "app/window/pictures/coverage_survey.h"

#include <algorithm>
#include <chrono>

#include "modes/visibility/visibility_mode.h"
#include "techniques/camera/occlusion.h"

namespace diorama {
namespace {

constexpr float survey_height = 120;
constexpr double survey_time_fraction = 0.15;

/// Of the room's own parts, those that are neither walls nor knobs.
bool is_furniture_or_prop(const World& world, const Object& object) {
    if (!object.flags.shown || object.name == room_name || object.name == ground_name) return false;
    if (object.kind != Kind::part) return !object.parent && object.kind != Kind::built;
    const vec3 size = world.bounds(object.id).size();
    return std::min({size.x, size.y, size.z}) > 0.25F && std::max({size.x, size.y, size.z}) < 2.3F;
}

auto row_of(WindowState& window, std::string_view name) {
    return std::find_if(window.seen.begin(), window.seen.end(),
                        [&](const WindowState::Seen& seen) { return seen.name == name; });
}

}  // namespace

std::vector<std::string> worth_measuring(const Simulation& simulation, const std::string& selected) {
    const World& world = simulation.stage().world;
    const Camera& camera = simulation.stage().camera.now;
    std::vector<std::pair<float, std::string>> by_distance;
    // A click in the picture or in the table chooses an object in the mode without selecting it in the
    // window.
    const auto* visibility = simulation.mode<VisibilityMode>();
    const ObjectId chosen = visibility ? visibility->status().chosen : ObjectId{};
    for (const Object* object : world.objects()) {
        if (object->name == selected || object->id == chosen) {
            by_distance.emplace_back(-1, object->name);
        } else if (is_furniture_or_prop(world, *object)) {
            const Aabb bounds = world.bounds(object->id);
            if (bounds.empty() || !is_on_screen(camera, bounds.center())) continue;
            by_distance.emplace_back(glm::distance(bounds.center(), camera.pose.position), object->name);
        }
    }
    std::sort(by_distance.begin(), by_distance.end());
    by_distance.resize(std::min(by_distance.size(), WindowState::most_seen));
    std::vector<std::string> names;
    names.reserve(by_distance.size());
    for (auto& [distance, name] : by_distance) names.push_back(std::move(name));
    std::sort(names.begin(), names.end());
    return names;
}

bool CoverageSurvey::update(const Session& session, WindowState& window, double now, Renderer& renderer) {
    const Simulation& simulation = session.simulation();
    if (!window.panel_open || window.comparing || !simulation.mode<VisibilityMode>()) {
        waiting_.clear();
        under_way_.reset();
        window.seen.clear();
        return false;
    }
    if (session.timeline().seeking()) return false;
    if (under_way_) return collect(window, renderer);
    if (now < next_measure_) return false;
    if (waiting_.empty()) {
        if (std::exchange(pictures_drawn_, window.pictures_drawn) == window.pictures_drawn) return false;
        waiting_ = worth_measuring(simulation, window.selected);
        // All the rows come at once, so that the list does not shuffle while their figures do.
        std::vector<WindowState::Seen> rows;
        for (const std::string& name : waiting_) {
            const auto known = row_of(window, name);
            rows.push_back(known != window.seen.end() ? *known : WindowState::Seen{name});
        }
        window.seen = std::move(rows);
        return true;
    }

    const World& world = simulation.stage().world;
    const Object* object = world.find(waiting_.front());
    waiting_.erase(waiting_.begin());
    if (object == nullptr) return false;
    const auto start = std::chrono::steady_clock::now();
    const vec2 whole = simulation.picture_size();
    const float shrink = std::min(survey_height / whole.y, 1.0F);
    const glm::ivec2 size = glm::max(whole * shrink, 1.0F);
    renderer.start_measuring(simulation.frame({}), world.family(object->id), size.x, size.y);
    under_way_ = {object->name, shrink};
    const double seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    next_measure_ = now + std::max(seconds / survey_time_fraction, 0.03);
    return false;
}

bool CoverageSurvey::collect(WindowState& window, const Renderer& renderer) {
    auto coverage = renderer.measured();
    if (!coverage || !under_way_) return false;
    const auto& [name, shrink] = *under_way_;
    for (int* pixels : {&coverage->pixels, &coverage->through_gates})
        *pixels = static_cast<int>(static_cast<float>(*pixels) / (shrink * shrink));
    if (const auto row = row_of(window, name); row != window.seen.end()) row->coverage = *coverage;
    under_way_.reset();
    return true;
}

void CoverageSurvey::complete(const Session& session, WindowState& window, Renderer& renderer) {
    *this = {};
    do {
        update(session, window, next_measure_, renderer);
        renderer.finish();
    } while (busy());
}

}  // namespace diorama
