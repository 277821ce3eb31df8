// Free bodies against the closed forms of their inertia.
#include "support/sandbox.h"
#include "support/sweeps.h"

namespace diorama::test {
namespace {

class Rotation : public testing::Test, public Sandbox {
protected:
    Rotation() { run("set physics.gravity 0"); }

    struct Totals {
        vec3 momentum{0};
        vec3 angular_momentum{0};  ///< About the origin.
        float energy = 0;
    };

    /// Summed box by box, from what `state` would show of each.
    Totals totals() const {
        Totals sum;
        for (const Object* box : world().objects()) {
            if (box->kind != Kind::box) continue;
            const vec3 squares = box->size * box->size;
            const vec3 inertia = (vec3(squares.x + squares.y + squares.z) - squares) * (box->mass / 12);
            const vec3 own = box->pose.direction(inertia * box->pose.local_direction(box->spin));
            const vec3 velocity = world().velocity_at(box->id, box->pose.position);
            sum.momentum += velocity * box->mass;
            sum.angular_momentum += own + glm::cross(box->pose.position, velocity) * box->mass;
            sum.energy += (glm::dot(own, box->spin) + glm::dot(velocity, velocity) * box->mass) / 2;
        }
        return sum;
    }

    void expect_kept_for_ten_seconds() {
        const Totals before = totals();
        for (int second = 0; second < 10; ++second) {
            run("step 60");
            const Totals now = totals();
            ASSERT_TRUE(close_to(now.angular_momentum, before.angular_momentum,
                                 0.001F * glm::length(before.angular_momentum)));
            ASSERT_NEAR(now.energy, before.energy, 0.001F * before.energy);
        }
    }

    Random random = sweep_random(1);
};

TEST_F(Rotation, ATumbleKeepsItsAngularMomentumAndEnergy) {
    for (int i = 0; i < 60; ++i) {
        SCOPED_TRACE(i);
        const vec3 size = glm::exp(random.between(vec3(-5), vec3(1)));
        const vec3 spin = random.point(std::array{30.0F, 400.0F, 20'000.0F}[i % 3]);
        run("clear\nbox b at=0,0,0 size={} mass=1 spin={}", as_word(size), as_word(spin));
        expect_kept_for_ten_seconds();
    }
}

TEST_F(Rotation, SoDoesThatOfACompound) {
    for (int i = 0; i < 20; ++i) {
        SCOPED_TRACE(i);
        run("clear");
        for (int piece = 0; piece < 3; ++piece) {
            const vec3 at = random.point(0.5F);
            const vec3 size = random.between(vec3(0.02F), vec3(1));
            run("box p{} at={} size={} mass={} rot={}", piece, as_word(at), as_word(size), piece + 1,
                as_word(random.point(180)));
        }
        run("group g p0 p1 p2\nflag g loose on\nmove g spin={}", as_word(random.point(600)));
        expect_kept_for_ten_seconds();
    }
}

TEST_F(Rotation, ASymmetricTopPrecessesAsEulerSays) {
    // Its axis goes round the angular momentum L at the rate L / I, with I the moment across that axis.
    run("box top at=0,0,0 size=0.2,1,0.2 mass=3 spin=100,900,0");
    const vec3 momentum = totals().angular_momentum;
    const float rate = glm::length(momentum) / (3 * (0.04F + 1) / 12);
    run("step 300");
    EXPECT_TRUE(close_to(world().find("top")->pose.up(),
                         glm::angleAxis(rate * 5, glm::normalize(momentum)) * world_up, 0.005F));
}

TEST_F(Rotation, GroupingChangesNothing) {
    for (int i = 0; i < 30; ++i) {
        SCOPED_TRACE(i);
        const vec3 angles = random.point(180);
        const vec3 half(random.between(0.3F, 1), 0.05F, 0.08F);
        const quat rotation =
            yaw_pitch_roll(glm::radians(angles.x), glm::radians(angles.y), glm::radians(angles.z));
        const vec3 aim = rotation * vec3(half.x * random.between(0.3F, 0.9F), 0, 0);
        const vec3 way = rotation * vec3(0, 1, 0);
        // It is looked at before the rod comes round to strike the ball again.
        const auto struck = [&](std::string_view rod) {
            run("clear\n{}\nsphere s at={} radius=0.05 mass=1 vel={}\nstep 7", rod, as_word(aim - way * 0.5F),
                as_word(way * 5.0F));
            const Object& body = world()[world().find("r")->body];
            return std::array{body.velocity, body.spin, velocity("s")};
        };
        const auto piece = [&](std::string_view name, float from, float to) {
            return fmt::format("box {} at={} size={} rot={} mass={} bounce=0.7 friction=0.2\n", name,
                               as_word(rotation * vec3(half.x * (from + to) / 2, 0, 0)),
                               as_word(half * vec3(to - from, 2, 2)), as_word(angles), to - from);
        };
        const auto alone = struck(piece("r", -1, 1));
        ASSERT_GT(glm::length(alone[1]), 0.5F);
        for (const std::string& rod :
             {piece("r", -1, 1) + "group g r\nflag g loose on",
              piece("r", -1, -0.4F) + piece("q", -0.4F, 1) + "group g r q\nflag g loose on"}) {
            const auto grouped = struck(rod);
            for (std::size_t k = 0; k < alone.size(); ++k)
                EXPECT_TRUE(close_to(grouped[k], alone[k], 0.005F)) << k;
        }
    }
}

TEST_F(Rotation, WeldingKeepsTheMomentum) {
    run("box a at=1,0,0 size=0.2,0.3,0.4 mass=2 vel=0,3,0 spin=40,0,90\n"
        "box b at=0,0.5,0 size=0.5,0.1,0.2 mass=5 vel=1,0,-1 rot=20,30,40");
    const Totals before = totals();
    run("group g a b\nflag g loose on\nstep 30");
    EXPECT_TRUE(close_to(totals().momentum, before.momentum, 1e-3F));
    EXPECT_TRUE(close_to(totals().angular_momentum, before.angular_momentum, 1e-3F));
}

}  // namespace
}  // namespace diorama::test
