// Times the exact batch test on a million boxes, beside reading its data and beside Bullet's btDbvt.
// Each figure is the median processor time over a turn of the camera, with the methods taking turns.
// The caches are emptied before each, so that none gains from what the one before it has read.
#include <algorithm>
#include <cstring>
#include <ctime>
#include <functional>
#include <random>
#include <string>

#include <BulletCollision/BroadphaseCollision/btDbvt.h>
#include <fmt/format.h>

#include "physics/bullet_math.h"
#include "techniques/visibility/box_batch.h"
#include "techniques/visibility/on_screen.h"
#include "techniques/visibility/textbook.h"

namespace diorama {
namespace {

constexpr int box_count = 1'000'000;
constexpr int views = 15;

struct Method {
    std::string_view name;
    std::function<std::size_t(const Camera&)> count_on_screen;
    std::vector<double> nanoseconds;
    std::size_t accepted = 0;
};

/// At any rotation in a cube of 400 m, with half sizes from 0.1 m to `largest`.
BoxBatch scattered_boxes(float largest) {
    std::mt19937 engine(1);
    const auto share = [&] { return static_cast<float>(engine() >> 8U) / (1U << 24U); };
    const auto shares = [&] { return vec3{share(), share(), share()}; };
    BoxBatch batch;
    for (int i = 0; i < box_count; ++i) {
        const vec3 center = 400.0F * shares() - 200.0F;
        const vec3 turn = shares() * glm::two_pi<float>();
        const vec3 half_size = 0.1F * glm::pow(vec3(largest / 0.1F), shares());
        batch.add({{center, yaw_pitch_roll(turn.x, turn.y, turn.z)}, half_size});
    }
    return batch;
}

/// The normal and the offset of each, in world space.
std::array<vec4, 6> world_planes(const Camera& camera) {
    const Frustum frustum(camera);
    std::array<vec4, 6> planes{};
    for (std::size_t i = 0; i < planes.size(); ++i) {
        const dvec3 normal = frustum.direction_to_world(frustum.planes()[i].normal);
        planes[i] = vec4(normal, frustum.planes()[i].offset - glm::dot(normal, frustum.eye()));
    }
    return planes;
}

/// The six planes as a game would write them for speed: in float and world space, spheres first.
std::size_t count_by_float_planes(const BoxBatch& batch, const Camera& camera) {
    std::array<vec4, 6> planes = world_planes(camera);
    for (vec4& plane : planes) plane /= glm::length(vec3(plane));
    return std::count_if(batch.boxes().begin(), batch.boxes().end(), [&](const Obb& box) {
        const auto distance = [&](vec4 plane) { return glm::dot(vec3(plane), box.pose.position) + plane.w; };
        float least = distance(planes[0]);
        for (const vec4 plane : planes) least = std::min(least, distance(plane));
        if (least >= 0) return true;
        if (least * least > glm::dot(box.half_size, box.half_size)) return false;
        return std::all_of(planes.begin(), planes.end(),
                           [&](vec4 plane) { return distance(plane) >= -box.extent_along(vec3(plane)); });
    });
}

std::size_t count_in_tree(const btDbvt& tree, const Camera& camera) {
    struct Counter : btDbvt::ICollide {
        using ICollide::Process;
        void Process(const btDbvtNode* /*leaf*/) override { ++count; }
        std::size_t count = 0;
    } counter;
    const std::array<vec4, 6> planes = world_planes(camera);
    std::array<btVector3, 6> normals;
    std::array<btScalar, 6> offsets{};
    for (std::size_t i = 0; i < normals.size(); ++i) {
        normals[i] = to_bullet(vec3(planes[i]));
        offsets[i] = planes[i].w;
    }
    btDbvt::collideKDOP(tree.m_root, normals.data(), offsets.data(), 6, counter);
    return counter.count;
}

/// Reads every byte as fast as the C library can, by looking for one that is not there.
std::size_t read_bytes(std::span<const unsigned char> bytes) {
    return std::memchr(bytes.data(), 0, bytes.size()) ? 1 : 0;
}

std::vector<Method> methods_for(const BoxBatch& batch, const btDbvt& tree,
                                std::span<const unsigned char> bytes) {
    const auto in_batch = [&](BatchPath path) {
        return [&batch, path](const Camera& camera) {
            return find_on_screen(Frustum(camera), batch, path).count();
        };
    };
    const auto one_by_one = [&](bool (*test)(const Frustum&, const Obb&)) {
        return [&batch, test](const Camera& camera) -> std::size_t {
            const Frustum frustum(camera);
            return std::count_if(batch.boxes().begin(), batch.boxes().end(),
                                 [&](const Obb& box) { return test(frustum, box); });
        };
    };
    return {{"exact, one by one", one_by_one(is_partly_inside)},
            {"exact, batch, fastest path", in_batch(fastest_batch_path())},
            {"exact, batch, portable", in_batch(BatchPath::portable)},
            {"btDbvt::collideKDOP", [&](const Camera& camera) { return count_in_tree(tree, camera); }},
            {"viewport corners", one_by_one(any_corner_in_viewport)},
            {"clip corners", one_by_one(any_corner_in_clip_space)},
            {"six planes", one_by_one(passes_six_planes)},
            {"six planes, bounds", one_by_one(bounds_pass_six_planes)},
            {"six planes, float, spheres first",
             [&](const Camera& camera) { return count_by_float_planes(batch, camera); }},
            {"reading 40 bytes a box", [bytes](const Camera&) { return read_bytes(bytes); }},
            {"reading 16 bytes a box",
             [bytes](const Camera&) { return read_bytes(bytes.first(16 * box_count)); }}};
}

void run_benchmark(std::string_view title, float largest) {
    const BoxBatch batch = scattered_boxes(largest);
    btDbvt tree;
    for (const Obb& box : batch.boxes())
        tree.insert(btDbvtVolume::FromMM(to_bullet(box.bounds().min), to_bullet(box.bounds().max)), nullptr);
    // Its default leaves groups of 128 to a cubic search, which would take minutes.
    tree.optimizeTopDown(4);
    const std::vector<unsigned char> bytes(sizeof(Obb) * box_count, 1);

    std::vector<Method> methods = methods_for(batch, tree, bytes);
    BoxBatch moved = batch;
    methods.push_back({"setting every box anew", [&](const Camera&) -> std::size_t {
                           for (std::size_t i = 0; i < batch.size(); ++i) moved.set(i, batch.boxes()[i]);
                           return 0;
                       }});
    const std::vector<unsigned char> more_than_any_cache(std::size_t{256} << 20U, 1);
    for (int view = 0; view < views; ++view) {
        const Camera camera{
            {vec3(0), yaw_pitch_roll(glm::two_pi<float>() * static_cast<float>(view) / views, 0.2F)}};
        for (Method& method : methods) {
            method.accepted += read_bytes(more_than_any_cache);
            const std::clock_t start = std::clock();
            method.accepted += method.count_on_screen(camera);
            method.nanoseconds.push_back(1e9 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC /
                                         box_count);
        }
    }

    const auto truth = static_cast<double>(methods.front().accepted);
    fmt::print("{}: {:.1f}% on screen\n{:34} {:>8} {:>30}\n", title, 100 * truth / views / box_count, "",
               "ns a box", "accepted, beside exact");
    for (Method& method : methods) {
        std::sort(method.nanoseconds.begin(), method.nanoseconds.end());
        const std::string error =
            fmt::format("{:+.3f}%", 100 * (static_cast<double>(method.accepted) / truth - 1));
        fmt::print("{:34} {:8.2f} {:>30}\n", method.name, method.nanoseconds[views / 2],
                   method.accepted > 0 ? error : "");
    }
}

}  // namespace
}  // namespace diorama

int main() {
    fmt::print("Fastest path: {}\n",
               diorama::fastest_batch_path() == diorama::BatchPath::avx2 ? "AVX2" : "portable");
    diorama::run_benchmark("Small boxes, 0.2 to 1 m", 0.5F);
    diorama::run_benchmark("Mixed boxes, 0.2 to 40 m", 20);
}
