// Boxes and balls are thrown about a room, and land in a heap: 500 with portals open against Bullet as it
// comes, and 2,000 against 200. Nothing sleeps before two seconds have passed, so for that long all are
// awake.
#include <random>
#include <stdexcept>

#include <btBulletDynamicsCommon.h>

#include "physics/bullet_scene.h"
#include "rows.h"

namespace diorama::bench {
namespace {

struct Prop {
    vec3 at{0};
    vec3 size{0};
    float mass = 0;
    bool round = false;
    vec3 velocity{0};
    bool barrel = false;
};

constexpr int awake_ticks = 2 * ticks_per_second;

/// Bodies start on a grid, layer upon layer.
struct Crowd {
    int count = 0;
    glm::ivec2 layer{0};
    float spacing = 0;
    vec3 first{0};
    vec3 room{0};
};

std::vector<Prop> walls_and_bodies(const Crowd& crowd) {
    std::vector<Prop> props;
    for (int side = 0; side < 6; ++side) {
        const int axis = side / 2;
        Prop& slab = props.emplace_back(Prop{crowd.room / 2.0F, crowd.room + 0.4F});
        slab.at[axis] = side % 2 == 0 ? -0.1F : crowd.room[axis] + 0.1F;
        slab.size[axis] = 0.2F;
    }
    std::mt19937 random(1);
    const auto between = [&](float low, float high) {
        return vec3{draw_between(random, low, high), draw_between(random, low, high),
                    draw_between(random, low, high)};
    };
    for (int i = 0; i < crowd.count; ++i) {
        const vec3 cell(glm::ivec3(i % crowd.layer.x, i / crowd.layer.x / crowd.layer.y,
                                   i / crowd.layer.x % crowd.layer.y));
        const vec3 size = between(0.2F, 0.35F);
        const bool round = i % 4 == 0;
        props.push_back(
            {crowd.first + cell * crowd.spacing, round ? vec3(size.x) : size, 2, round, between(-3, 3)});
    }
    return props;
}

class PlainBullet {
public:
    PlainBullet(std::span<const Prop> props, const PhysicsSettings& settings) : substeps_(settings.substeps) {
        world_.setGravity({0, -settings.gravity, 0});
        world_.getSolverInfo().m_numIterations = settings.solver_iterations;
        for (const Prop& prop : props) add(prop);
    }
    ~PlainBullet() {
        for (const auto& body : bodies_) world_.removeRigidBody(body.get());
    }
    PlainBullet(const PlainBullet&) = delete;
    PlainBullet& operator=(const PlainBullet&) = delete;

    void tick() {
        for (int i = 0; i < substeps_; ++i)
            world_.stepSimulation(tick_seconds / static_cast<float>(substeps_), 0);
    }
    btDiscreteDynamicsWorld& world() { return world_; }

private:
    void add(const Prop& prop) {
        if (prop.barrel) {
            shapes_.push_back(std::make_unique<btCylinderShape>(
                to_bullet(vec3(prop.size.x, prop.size.y, prop.size.x) / 2.0F)));
        } else if (prop.round) {
            shapes_.push_back(std::make_unique<btSphereShape>(prop.size.x / 2));
        } else {
            shapes_.push_back(std::make_unique<btBoxShape>(to_bullet(prop.size / 2.0F)));
        }
        btRigidBody::btRigidBodyConstructionInfo info(prop.mass, nullptr, shapes_.back().get());
        shapes_.back()->calculateLocalInertia(prop.mass, info.m_localInertia);
        info.m_startWorldTransform = to_bullet(Pose{prop.at});
        // Bullet multiplies the values of two bodies.
        info.m_friction = std::sqrt(ObjectSpec{}.friction);
        info.m_restitution = std::sqrt(prop.round ? sphere_bounce : ObjectSpec{}.bounce);
        bodies_.push_back(std::make_unique<btRigidBody>(info));
        bodies_.back()->setLinearVelocity(to_bullet(prop.velocity));
        world_.addRigidBody(bodies_.back().get());
    }

    int substeps_;
    btDefaultCollisionConfiguration configuration_;
    btCollisionDispatcher dispatcher_{&configuration_};
    btDbvtBroadphase broadphase_;
    btSequentialImpulseConstraintSolver solver_;
    btDiscreteDynamicsWorld world_{&dispatcher_, &broadphase_, &solver_, &configuration_};
    std::vector<std::unique_ptr<btCollisionShape>> shapes_;
    std::vector<std::unique_ptr<btRigidBody>> bodies_;
};

void furnish(Driver& game, std::span<const Prop> props) {
    for (std::size_t i = 0; i < props.size(); ++i) {
        const Prop& prop = props[i];
        const std::string shape = prop.round ? fmt::format("sphere p{} radius={}", i, prop.size.x / 2)
                                             : fmt::format("box p{} size={}", i, as_word(prop.size));
        game.run("{} at={} mass={} vel={}", shape, as_word(prop.at), prop.mass, as_word(prop.velocity));
    }
}

void open_portals(Driver& game) {
    game.run("mode portals on");
    game.run("move hero at=4,0,5.65");
    game.run("portal blue from=0.1,1,3 dir=-1,0,0");
    game.run("portal orange from=4,1,0.1 dir=0,0,-1");
    if (game.simulation.stage().world.gates().empty()) throw std::runtime_error("the portals did not open");
}

/// In a room that is just as wide as its grid.
Crowd penned(int count, glm::ivec2 layer, float spacing) {
    return {count, layer, spacing, vec3(spacing / 2), vec3(layer.x, 10, layer.y) * spacing};
}

/// The small crowd is run as many times as it takes to move as many bodies, in turn with the large one.
Comparison compare_crowds(const Crowd& large, const Crowd& small) {
    const int times = large.count / small.count;
    Driver many;
    furnish(many, walls_and_bodies(large));
    Comparison row;
    for (int round = 0; round < times; ++round) {
        Driver few;
        furnish(few, walls_and_bodies(small));
        row.against += processor_ms([&] {
            for (int tick = 0; tick < awake_ticks; ++tick) few.session.tick();
        });
        row.ours += processor_ms([&] {
            for (int tick = 0; tick < awake_ticks / times; ++tick) many.session.tick();
        });
    }
    float top = 0;
    int moving = 0;
    for (const Object* object : many.simulation.stage().world.objects()) {
        if (object->body) top = std::max(top, object->pose.position.y);
        moving += object->moving() ? 1 : 0;
    }
    return {row.ours / awake_ticks, row.against / awake_ticks / times,
            fmt::format("{} awake, up to {:.1f} m high", moving, top)};
}

}  // namespace

Comparison compare_spread_crowds() {
    return compare_crowds(penned(2000, {50, 40}, 1), penned(200, {20, 10}, 1));
}

Comparison compare_piles() {
    return compare_crowds(penned(2000, {25, 10}, 0.4F), penned(200, {5, 5}, 0.4F));
}

Comparison compare_barrels() {
    std::vector<Prop> props = walls_and_bodies(penned(50, {4, 4}, 0.4F));
    for (Prop& prop : props) prop.barrel = prop.mass > 0;
    PlainBullet plain(props, {});
    PlainBullet game(props, {});
    BulletScene scene(game.world());
    Comparison row{.note = "through BulletScene"};
    for (int tick = 0; tick < awake_ticks; ++tick) {
        row.ours += processor_ms([&] { scene.step(tick_seconds); }) / awake_ticks;
        row.against += processor_ms([&] { plain.tick(); }) / awake_ticks;
    }
    return row;
}

Comparison compare_bodies() {
    const std::vector<Prop> props =
        walls_and_bodies({500, {15, 10}, 0.5F, {0.5F, 0.3F, 0.75F}, rough_room_size});
    std::vector<double> ours;
    std::vector<double> theirs;
    int crossings = 0;
    for (int round = 0; round < 3; ++round) {
        Driver game;
        furnish(game, props);
        open_portals(game);
        PlainBullet plain(props, game.simulation.stage().physics);
        ours.push_back(0);
        theirs.push_back(0);
        for (int tick = 0; tick < awake_ticks; ++tick) {
            ours.back() += processor_ms([&] { game.session.tick(); }) / awake_ticks;
            theirs.back() += processor_ms([&] { plain.tick(); }) / awake_ticks;
        }
        crossings = 0;
        for (const Object* object : game.simulation.stage().world.objects()) crossings += object->teleports;
    }
    return {median(ours), median(theirs), fmt::format("{} crossings", crossings)};
}

}  // namespace diorama::bench
