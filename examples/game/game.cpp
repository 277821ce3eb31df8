// A complete game with its own window, Bullet world and renderer. WASD walks, Shift runs, Space jumps, the
// arrows look around and F throws a crate. --trace prints each tick's input and the resulting positions.
#include <algorithm>
#include <cstdio>
#include <list>
#include <memory>
#include <utility>

#include <btBulletDynamicsCommon.h>
#include <glm/gtc/type_ptr.hpp>

#include "physics/bullet_scene.h"
#include "renderer.h"
#include "tuning.h"

namespace {

constexpr float tick = 1.0F / 60;

btVector3 bullet(glm::vec3 value) {
    return {value.x, value.y, value.z};
}

/// An ordinary Bullet world, which knows nothing of Diorama.
struct Level {
    enum Form { box, ball, wedge };
    struct Prop {
        std::unique_ptr<btCollisionShape> shape;
        std::unique_ptr<btRigidBody> body;
        Form form;
        glm::vec3 half_size, color;
    };

    btRigidBody& add(Form form, glm::vec3 at, glm::vec3 size, glm::vec3 color, float mass = 0) {
        const glm::vec3 half = size / 2.0F;
        Prop& prop = props.emplace_back(Prop{nullptr, nullptr, form, half, color});
        if (form == box) prop.shape = std::make_unique<btBoxShape>(bullet(half));
        if (form == ball) prop.shape = std::make_unique<btSphereShape>(half.x);
        if (form == wedge) {
            auto hull = std::make_unique<btConvexHullShape>();
            for (const int bits : {0, 1, 2, 3, 4, 5})
                hull->addPoint(bullet(half * (glm::vec3(bits % 2, bits / 2 % 2, bits / 4) * 2.0F - 1.0F)));
            prop.shape = std::move(hull);
        }
        btVector3 inertia(0, 0, 0);
        if (mass > 0) prop.shape->calculateLocalInertia(mass, inertia);
        btRigidBody::btRigidBodyConstructionInfo info(mass, nullptr, prop.shape.get(), inertia);
        info.m_startWorldTransform.setOrigin(bullet(at));
        info.m_friction = 0.75F;
        prop.body = std::make_unique<btRigidBody>(info);
        world.addRigidBody(prop.body.get());
        return *prop.body;
    }

    /// A yard with a wall across half of it. yard.txt builds the same in the sandbox.
    Level() {
        const glm::vec3 sand(0.93, 0.82, 0.64), brick(0.85, 0.5, 0.4), wood(0.8, 0.58, 0.3);
        add(box, {0, -0.5, 0}, {15, 1, 15}, {0.55, 0.68, 0.5});
        for (const float side : {-1.0F, 1.0F}) {
            add(box, {0, 1.5, 7.25F * side}, {15, 3, 0.5}, sand);
            add(box, {7.25F * side, 1.5, 0}, {0.5, 3, 14}, sand);
        }
        add(box, {4, 1.5, 0.5}, {6, 3, 0.25}, brick);
        add(box, {-2.5, 1.25, -2}, {0.5, 2.5, 0.5}, brick);
        add(box, {0, 0.25, -4}, {0.5, 0.5, 0.5}, wood, 8);
        add(box, {2.5, 0.5, -5}, {1, 1, 1}, {0.4, 0.45, 0.55}, 500);
        add(box, {-0.75, 0.125, -6.75}, {0.25, 0.25, 2}, wood, 10);
        add(ball, {-4, 0.375, -4}, glm::vec3(0.75), {0.9, 0.3, 0.3}, 3).setDamping(0.1F, 0.5F);
        add(wedge, {-5, 0.375, -5.5}, {1, 0.75, 1.5}, {0.35, 0.6, 0.85}, 20);
    }

    std::list<Prop> props;
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broadphase;
    btSequentialImpulseConstraintSolver solver;
    btDiscreteDynamicsWorld world{&dispatcher, &broadphase, &solver, &configuration};
};

class Game {
public:
    Game(GLFWwindow* window, bool traces) : window_(window), traces_(traces) {
        const glm::quat facing_west = glm::angleAxis(glm::radians(-90.0F), glm::vec3(0, 1, 0));
        const glm::vec2 half_size(1, 1.25);
        scene_.open_portals({{{0, 1.25, -7}}, half_size}, {{{7, 1.25, 4}, facing_west}, half_size});
        follow(16.0F / 9, 0);
    }

    void step(float aspect) {
        const glm::vec2 move(axis(GLFW_KEY_A, GLFW_KEY_D), axis(GLFW_KEY_S, GLFW_KEY_W));
        const glm::vec2 look(axis(GLFW_KEY_RIGHT, GLFW_KEY_LEFT), axis(GLFW_KEY_DOWN, GLFW_KEY_UP));
        const bool run = is_down(GLFW_KEY_LEFT_SHIFT), jump = is_pressed(GLFW_KEY_SPACE, jump_held_);

        hero_.step({.move = move, .run = run, .jump = jump, .look = glm::radians(90.0F * look)}, tick);
        scene_.step(tick);
        follow(aspect, tick);

        const glm::vec3 feet = hero_.feet(), eye = camera_.camera().pose.position;
        if (is_pressed(GLFW_KEY_F, throw_held_)) {
            const glm::vec3 ahead = hero_.figure().pose.forward(), up(0, 1, 0);
            level_.add(Level::box, feet + up * 1.3F + ahead * 0.6F, glm::vec3(0.3F), {1, 0.8, 0.3}, 2)
                .setLinearVelocity(bullet(ahead * 7.0F + up * 2.0F));
        }
        if (!traces_) return;
        std::printf("%g %g %d %d %g %g %f %f %f %f %f %f\n", move.x, move.y, run, jump_held_, 90 * look.x,
                    90 * look.y, feet.x, feet.y, feet.z, eye.x, eye.y, eye.z);
        std::fflush(stdout);
    }

    void draw(glm::ivec2 size) const {
        std::vector<Thing> things;
        for (const auto& [shape, body, form, half_size, color] : level_.props) {
            alignas(16) glm::mat4 model;
            body->getWorldTransform().getOpenGLMatrix(glm::value_ptr(model));
            things.push_back({meshes_.at(form), glm::scale(model, half_size), color, scene_.key_of(*body),
                              !body->isStaticObject()});
        }
        const auto [pose, half] = hero_.figure();
        const glm::mat4 figure = glm::translate(glm::mat4(1), pose.position) * glm::mat4_cast(pose.rotation);
        const glm::mat4 visor = glm::translate(figure, half * glm::vec3(0, 0.65, -0.6));
        things.push_back(
            {capsule_, glm::scale(figure, half / capsule_.reach), {1, 0.95, 0.9}, 0, true, true});
        things.push_back({meshes_[Level::ball],
                          glm::scale(visor, half.x * glm::vec3(0.8, 0.4, 0.6)),
                          {0.15, 0.2, 0.3},
                          0,
                          true,
                          true});
        renderer_.draw(camera_, scene_.gates(), size, things);
    }

private:
    void follow(float aspect, float seconds) {
        diorama::step_camera(tuning::camera, camera_, hero_.settings, hero_.state,
                             {.aspect = aspect, .zones = tuning::zones}, seconds, scene_.casts());
    }
    bool is_down(int key) const { return glfwGetKey(window_, key) == GLFW_PRESS; }
    float axis(int less, int more) const { return (is_down(more) ? 1.0F : 0) - (is_down(less) ? 1.0F : 0); }
    bool is_pressed(int key, bool& held) const { return !std::exchange(held, is_down(key)) && held; }

    GLFWwindow* window_;
    bool traces_, jump_held_ = false, throw_held_ = false;
    Renderer renderer_;
    std::array<Mesh, 3> meshes_{make_box(), make_capsule(), make_box(true)};
    Mesh capsule_ = make_capsule(0.3F, 1.75F);
    Level level_;
    diorama::BulletScene scene_{level_.world, tuning::physics};
    diorama::BulletCharacter hero_{scene_, tuning::character, {0, 0, -1}};
    diorama::CameraState camera_;
};

}  // namespace

int main(int count, char** arguments) try {
    glfwSetErrorCallback([](int /*code*/, const char* cause) { std::fprintf(stderr, "%s\n", cause); });
    glfwInit();
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    glfwWindowHint(GLFW_SAMPLES, 4);
    GLFWwindow* window = glfwCreateWindow(960, 540, "WASD, Shift, Space, arrow keys, F", nullptr, nullptr);
    if (!window) return 1;
    glfwMakeContextCurrent(window);
#ifdef _WIN32
    if (glewInit() != GLEW_OK) return 1;
#endif
    glfwSetInputMode(window, GLFW_STICKY_KEYS, GLFW_TRUE);

    Game game(window, count > 1 && std::string_view(arguments[1]) == "--trace");
    for (double played = glfwGetTime(); !glfwWindowShouldClose(window); glfwPollEvents()) {
        glm::ivec2 size;
        glfwGetFramebufferSize(window, &size.x, &size.y);
        const glm::vec2 sides = glm::max(size, 1);
        // Fixed time step. Catch up by at most 0.2 s after a slow frame, so the lag cannot keep growing.
        const double now = glfwGetTime();
        for (played = std::max(played, now - 0.2); played <= now; played += tick)
            game.step(sides.x / sides.y);
        game.draw(size);
        glfwSwapBuffers(window);
    }
    glfwTerminate();
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
