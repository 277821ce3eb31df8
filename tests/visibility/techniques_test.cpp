// The exact tests, offsets, the batch, arrows and framing, on seeded cameras and boxes.
#include "techniques/visibility/box_batch.h"
#include "techniques/visibility/edge_arrow.h"
#include "techniques/visibility/framing.h"
#include "techniques/visibility/on_screen.h"
#include "techniques/visibility/textbook.h"
#include "visibility/oracle.h"

namespace diorama::test {
namespace {

constexpr std::array all_fits{Fit::center, Fit::partial, Fit::total};

bool exact_answer(const Camera& camera, const Obb& box, Fit fit) {
    const Visibility seen = visibility_of(Frustum(camera), box);
    return std::array{seen.center, seen.partial, seen.total}[static_cast<std::size_t>(fit)];
}

TEST(ExactTests, AgreeWithClippingWhereTheRecipesDoNot) {
    Random random(1);
    const int cases = case_count(100'000, 1'000'000);
    int unclear = 0;
    int missed_by_corners = 0;
    int accepted_by_planes = 0;
    for (int i = 0; i < cases; ++i) {
        const Camera camera = random_camera(random);
        const Obb box = random_box(random, camera);
        for (const Fit fit : all_fits) {
            const auto truth = clear_answer(camera, box, fit);
            unclear += truth ? 0 : 1;
            ASSERT_NE(truth, !exact_answer(camera, box, fit))
                << "case " << i << ", fit " << static_cast<int>(fit);
        }
        // Each recipe errs one way only.
        const Frustum frustum(camera);
        const bool partial = is_partly_inside(frustum, box);
        const bool corners = any_corner_in_clip_space(frustum, box);
        const bool planes = passes_six_planes(frustum, box);
        ASSERT_TRUE(corners <= partial && partial <= planes &&
                    corners <= any_corner_in_viewport(frustum, box))
            << i;
        const auto points = box.corners();
        const auto inside_by = [&](double slack) {
            return std::any_of(points.begin(), points.end(), [&](vec3 point) {
                return holds_by_clipping(camera, {{point}}, Fit::center, slack);
            });
        };
        ASSERT_TRUE(i % 10 != 0 || inside_by(corners ? 1e-4 : -1e-4) == corners) << i;
        missed_by_corners += partial && !corners ? 1 : 0;
        accepted_by_planes += planes && !partial ? 1 : 0;
    }
    EXPECT_LT(unclear, cases / 10'000);
    EXPECT_GT(missed_by_corners, cases / 100);
    EXPECT_GT(accepted_by_planes, cases / 1000);
}

TEST(ExactTests, GiveAnAxisThatReallySeparates) {
    Random random(2);
    for (int i = 0; i < 20'000; ++i) {
        const Camera camera = random_camera(random);
        const Obb box = random_box(random, camera);
        const Visibility seen = visibility_of(Frustum(camera), box);
        ASSERT_NE(seen.partial, seen.separating_axis.has_value());
        if (!seen.separating_axis) continue;
        const vec3 axis = *seen.separating_axis;
        for (const vec3 corner : frustum_corners(camera, camera.lens.far_distance))
            ASSERT_GT(glm::dot(box.pose.position - corner, axis), box.extent_along(axis) - 0.001F) << i;
    }
}

TEST(Offsets, AreSufficientAndShortestOrElseNoneWorks) {
    Random random(3);
    int moves = 0;
    int refusals = 0;
    for (int i = 0; i < case_count(60'000, 1'000'000); ++i) {
        const Camera camera = random_camera(random);
        const Obb box = random_box(random, camera);
        const Fit fit = all_fits[i % 3];
        const auto holds_after = [&](vec3 move, double slack) {
            return holds_by_clipping(camera, Pose{move} * box, fit, slack);
        };
        const auto along_screen = [&](float angle) {
            return camera.pose.direction({std::cos(angle), std::sin(angle), 0});
        };
        const auto move = screen_offset(Frustum(camera), std::array{box}, box.pose.position, fit);
        if (!move) {
            ++refusals;
            const vec3 centering =
                camera.pose.direction(-camera.pose.local_point(box.pose.position) * vec3(1, 1, 0));
            for (int attempt = 0; attempt < 30; ++attempt) {
                const float reach = glm::length(box.half_size) * static_cast<float>(attempt) / 30;
                ASSERT_FALSE(holds_after(centering + along_screen(random.between(0, 7)) * reach, -1e-4)) << i;
            }
            continue;
        }
        ASSERT_TRUE(holds_after(*move, 1e-5)) << i;
        const Obb moved{{box.pose.position + *move, box.pose.rotation}, box.half_size};
        ASSERT_TRUE(exact_answer(camera, moved, fit)) << i;
        ASSERT_NEAR(glm::dot(*move, camera.pose.forward()), 0, 1e-4F);
        const float shorter = glm::length(*move) - 0.002F;
        if (shorter <= 0) continue;
        ++moves;
        // The moves that work form a convex set, so a shorter one would lie beside this one on a smaller
        // circle.
        const vec3 own = camera.pose.local_direction(*move);
        for (int step = -20; step <= 20; ++step) {
            const float aside = 3.2F * std::pow(static_cast<float>(step) / 20, 3.0F);
            ASSERT_FALSE(holds_after(along_screen(std::atan2(own.y, own.x) + aside) * shorter, 0)) << i;
        }
    }
    EXPECT_GT(moves, 1000);
    EXPECT_GT(refusals, 1000);
}

TEST(Batch, EveryPathGivesTheExactAnswers) {
    Random random(4);
    for (int round = 0; round < 300; ++round) {
        Camera camera = random_camera(random);
        if (round % 3 == 0) camera.pose.position *= 200;
        const Frustum frustum(camera);
        BoxBatch batch;
        for (int i = 0; i < round * 3; ++i) {
            batch.add(random_box(random, camera));
            if (i % 2 == 0) continue;
            // Specks on a side of the frustum, where float alone would often be wrong.
            const float depth = random.between(camera.lens.near_distance, camera.lens.far_distance);
            const vec2 aside = camera.lens.half_size_at(depth) * vec2(1, random.between(-1, 1));
            batch.set(batch.size() - 1,
                      {{camera.pose.point(vec3(aside, -depth))}, vec3(i % 4 == 1 ? 0 : 1e-6F)});
        }
        const BoxSet portable = find_on_screen(frustum, batch, BatchPath::portable);
        std::size_t count = 0;
        for (std::size_t i = 0; i < batch.size(); ++i) {
            ASSERT_EQ(portable.contains(i), is_partly_inside(frustum, batch.boxes()[i])) << round << " " << i;
            count += portable.contains(i) ? 1 : 0;
        }
        ASSERT_EQ(portable.count(), count);
        ASSERT_EQ(find_on_screen(frustum, batch, BatchPath::avx2), portable) << round;
    }
}

TEST(EdgeArrows, PointTheWayToTurnInFrontAndBehind) {
    Random random(5);
    int behind = 0;
    for (int i = 0; i < 2000; ++i) {
        Camera camera = random_camera(random);
        camera.lens.ortho_half_height = 0;
        const vec3 toward = random.direction();
        const vec3 target = camera.pose.position + toward * 5.0F;
        const vec4 clip = view_projection(camera) * vec4(target, 1);
        const auto arrow = edge_arrow(camera, target, 0);
        ASSERT_EQ(arrow.has_value(), std::max(std::abs(clip.x), std::abs(clip.y)) > clip.w);
        if (!arrow) continue;
        behind += arrow->behind ? 1 : 0;
        EXPECT_NEAR(std::max(std::abs(arrow->tip.x), std::abs(arrow->tip.y)), 1, 1e-5F);
        // Swinging the view through the tip, and on, meets the target.
        const vec3 forward = camera.pose.forward();
        const vec3 swing = glm::normalize(glm::cross(forward, ray_through(camera, arrow->tip).direction));
        EXPECT_TRUE(close_to(swing, glm::normalize(glm::cross(forward, toward)), 0.002F));
    }
    EXPECT_GT(behind, 500);
    EXPECT_EQ(edge_arrow({}, {0, 0, 5}, 0).value_or(EdgeArrow{}).direction, vec2(0, -1));
}

TEST(Framing, ShowsAllOfABoxAndCouldNotComeCloser) {
    Random random(6);
    for (int i = 0; i < 2000; ++i) {
        const Camera before = random_camera(random);
        const Obb box{random.pose(30), random.between(vec3(0.2F), vec3(5))};
        Camera camera = camera_framing(before, std::array{box}, 0);
        ASSERT_EQ(camera.pose.rotation, before.pose.rotation);
        ASSERT_TRUE(holds_by_clipping(camera, box, Fit::total, 1e-4)) << i;
        camera.lens.ortho_half_height *= 0.99F;
        camera.pose.position += camera.pose.forward() * 0.03F;
        ASSERT_FALSE(holds_by_clipping(camera, box, Fit::total, 0)) << i;
    }
}

}  // namespace
}  // namespace diorama::test
