// Times frames of 1280x720 at `low`, each against its yardstick, and prints a line of JSON for each.
//
//     frames_bench [--rounds N] [depth] [offscreen] [pairs] [light] [building]
//     frames_bench --device
#include <glad/gl.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <random>
#include <stdexcept>

#include "app/headless_context.h"
#include "app/renderer_pictures.h"
#include "app/resources.h"
#include "core/json.h"
#include "formats/text_file.h"
#include "hotel.h"
#include "sim/session.h"
#include "subject.h"

namespace diorama {
namespace {

constexpr glm::ivec2 bench_size{1280, 720};

template <typename T>
T required(Result<T> result) {
    if (!result) throw std::runtime_error(result.error().message);
    return std::move(*result);
}

/// A simulation with a renderer of its own, so that two can take turns without baking their light anew.
class Set {
public:
    explicit Set(const Resources& resources)
        : renderer_(required(Renderer::create(HeadlessContext::loader(), resources.shaders))),
          pictures_([this] { return renderer_.get(); }),
          session_(resources.assets, pictures_, bench_size) {
        run("set render.quality low");
    }

    Json run(std::string_view line) { return required(session_.execute(line)); }
    void load(const std::filesystem::path& file, std::string_view options = "") {
        run(fmt::format("load \"{}\" {}", path_text(file), options));
    }
    void shoot(std::string_view shot) {
        if (!run(fmt::format("portal {}", shot))["placed"].get<bool>())
            throw std::runtime_error(fmt::format("the portal was refused: {}", shot));
    }
    /// What the command `render` times: describing the frame, drawing it, and waiting.
    RenderStats frame() { return required(pictures_.render(session_.simulation().frame({}), bench_size)); }
    Subject subject() {
        return [this](int) { return frame(); };
    }
    const std::string& device() const { return renderer_->device_name(); }

private:
    std::unique_ptr<Renderer> renderer_;
    RendererPictures pictures_;
    Session session_;
};

// The apartment's studio is 3 m wide. The character waits in another room.
void enter_studio(Set& set, const Resources& resources, bool with_portals) {
    set.load(apartment_file(resources.assets));
    set.run("mode portals on");
    if (with_portals) {
        set.shoot("blue from=1.5,1,7.9 dir=-1,0,0");
        set.shoot("orange from=1.5,1,7.9 dir=1,0,0");
    }
    set.run("step 120");
}

void compare_depths(const Resources& resources, int rounds) {
    Set set(resources);
    enter_studio(set, resources, true);
    set.run("camera at=2.4,1.2,7.9 look=0,1.2,7.9");
    const auto at_depth = [&](int depth) -> Subject {
        return [&set, depth](int) {
            set.run(fmt::format("set portal.depth {}", depth));
            const RenderStats stats = set.frame();
            if (stats.views != depth + 1) throw std::runtime_error("not every level was drawn");
            return stats;
        };
    };
    compare({"portal depth 6", "depth 1", 1.5}, at_depth(6), at_depth(1), rounds);
    compare({"portal depth 32", "depth 1", 2}, at_depth(32), at_depth(1), rounds);
}

void compare_offscreen(const Resources& resources, int rounds) {
    Set with(resources);
    Set without(resources);
    for (Set* set : {&with, &without}) {
        enter_studio(*set, resources, set == &with);
        set->run("camera at=1.5,1.5,7.6 look=1.5,1.2,0");
    }
    compare({"both portals off screen", "no portals", 1.05}, with.subject(), without.subject(), 2 * rounds);
}

// A yard with a wall across it, on which two pairs are in sight. Of the others, half are behind the camera.
// The rest are behind the wall, where the sun shines through some of them.
void enter_yard(Set& set, int pairs) {
    for (const char* line :
         {"clear", "box ground at=0,-0.1,0 size=14,0.2,14", "box wall at=0,2,-2 size=14,4,0.2",
          "box crate at=0,0.4,0.5 size=0.8,0.8,0.8 color=0.8,0.4,0.2", "mode portals on",
          "move hero at=0,0,6.8"})
        set.run(line);
    for (int end = 0; end < 2 * pairs; ++end) {
        const int other = end - 4;
        const int row = other / 16;
        const bool behind_wall = other >= 0 && row % 2 == 0;
        const int column = other / 2 % 8;
        const double x = other < 0 ? 1.6 * end - 2.4 : 1.6 * column - 5.6;
        const double z = other < 0     ? -1.85
                         : behind_wall ? -4 - row - 0.8 * (end % 2)
                                       : 4 + 0.6 * row + 0.3 * (end % 2);
        const int yaw = behind_wall && end % 2 == 1 ? 0 : 180;
        set.run(fmt::format("add_portal p{} at={},1,{} rot={},0,0 size=1.2,2", end, x, z, yaw));
        if (end % 2 == 1) set.run(fmt::format("link p{} p{}", end - 1, end));
    }
    set.run("step 30");
    set.run("camera at=0,1.6,3 look=0,1,-2");
}

void compare_pairs(const Resources& resources, int rounds) {
    Set many(resources);
    Set two(resources);
    enter_yard(many, 32);
    enter_yard(two, 2);
    compare({"32 pairs, two in sight", "those two alone", 1.1}, many.subject(), two.subject(), 2 * rounds);
}

// The sun falls from outdoors across the studio's floor. A box tumbles in the beam, so its shadow is drawn
// anew.
void compare_light(const Resources& resources, int rounds) {
    Set with(resources);
    Set without(resources);
    for (Set* set : {&with, &without}) {
        enter_studio(*set, resources, false);
        set->run("box outdoors at=-6,1.5,0 size=0.3,3,4");
        set->shoot("blue from=-9,1.1,0 dir=1,0,0");
        set->shoot("orange from=1.5,1,7.9 dir=-1,0,0");
        for (const char* line : {"set render.sun_azimuth 70", "set physics.gravity 0",
                                 "box die at=0.8,0.7,8.1 size=0.3,0.3,0.3 mass=1 spin=20,30,10",
                                 "camera at=2.7,1.6,6.8 look=0.5,0.6,8"})
            set->run(line);
    }
    without.run("set portal.light off");
    const auto in_play = [](Set& set) -> Subject {
        return [&set](int) {
            set.run("step 1");
            return set.frame();
        };
    };
    compare({"light through an open pair", "portal.light off", 1.3}, in_play(with), in_play(without),
            2 * rounds);
}

void compare_building(const Resources& resources, int rounds) {
    const auto folder =
        std::filesystem::temp_directory_path() / fmt::format("diorama-frames-{}", std::random_device()());
    std::filesystem::create_directory(folder);
    Set hundred(resources);
    Set one(resources);
    for (Set* set : {&hundred, &one}) {
        const Status written = write_hotel(folder / "hotel.obj", set == &one ? 1 : 10, resources.assets);
        if (written) set->load(folder / "hotel.obj", "unit=m up=y");
        if (!written) throw std::runtime_error(written.error().message);
    }
    std::filesystem::remove_all(folder);

    // From each corner of a central room toward the opposite one.
    const auto from_corners = [](Set& set) -> Subject {
        return [&set](int shot) {
            const vec2 corner(shot % 2 == 0 ? 2 : -2, shot / 2 == 0 ? 1.2 : -1.2);
            set.run(
                fmt::format("camera at={},1.6,{} look={},1,{}", corner.x, corner.y, -corner.x, -corner.y));
            return set.frame();
        };
    };
    compare({"inside 100 furnished rooms", "one such room", 2}, from_corners(hundred), from_corners(one),
            (rounds + 1) / 2, 4);
}

void print_device() {
    const auto context = required(HeadlessContext::create());
    const std::string name = Set(required(find_resources())).device();
    fmt::print("{}, version {}\n", name, reinterpret_cast<const char*>(glGetString(GL_VERSION)));
}

void run_benchmarks(std::vector<std::string_view> words) {
    if (words.size() == 1 && words[0] == "--device") return print_device();
    int rounds = 21;
    if (words.size() >= 2 && words[0] == "--rounds") {
        rounds = std::atoi(words[1].data());
        words.erase(words.begin(), words.begin() + 2);
    }
    using Benchmark = std::pair<std::string_view, void (*)(const Resources&, int)>;
    const std::array<Benchmark, 5> benchmarks{{{"depth", compare_depths},
                                               {"offscreen", compare_offscreen},
                                               {"pairs", compare_pairs},
                                               {"light", compare_light},
                                               {"building", compare_building}}};
    const auto known = [&](std::string_view word) {
        return std::ranges::count(benchmarks, word, &Benchmark::first) > 0;
    };
    if (rounds < 1 || !std::ranges::all_of(words, known))
        throw std::runtime_error(
            "usage: frames_bench [--rounds N] [depth] [offscreen] [pairs] [light] [building]");

    const Resources resources = required(find_resources());
    const auto context = required(HeadlessContext::create());
    for (const auto& [name, benchmark] : benchmarks) {
        if (words.empty() || std::ranges::count(words, name) > 0) benchmark(resources, rounds);
    }
}

}  // namespace
}  // namespace diorama

int main(int count, char** words) {
    try {
        diorama::run_benchmarks({words + 1, words + count});
        return 0;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
}
