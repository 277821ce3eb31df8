// Whether the tints can be told apart in real pictures, with each kind of colour blindness.
#include "modes/visibility/visibility_mode.h"
#include "render/staged.h"

namespace diorama::test {
namespace {

struct Vision {
    const char* name;
    mat3 rows;  ///< Acts on linear RGB.
};

/// The three dichromacies are from Machado, Oliveira and Fernandes (2009), at severity 1.
const std::array<Vision, 5> visions{
    {{"normal", mat3(1)},
     {"protanopia",
      {0.152286F, 1.052583F, -0.204868F, 0.114503F, 0.786281F, 0.099216F, -0.003882F, -0.048116F, 1.051998F}},
     {"deuteranopia",
      {0.367322F, 0.860646F, -0.227968F, 0.280085F, 0.672501F, 0.047413F, -0.011820F, 0.042940F, 0.968881F}},
     {"tritanopia",
      {1.255528F, -0.076749F, -0.178779F, -0.078411F, 0.930809F, 0.147602F, 0.004733F, 0.691367F, 0.303900F}},
     {"no colour", {0.2126F, 0.7152F, 0.0722F, 0.2126F, 0.7152F, 0.0722F, 0.2126F, 0.7152F, 0.0722F}}}};

vec3 lab_as_seen(vec3 srgb, const Vision& vision) {
    // To XYZ, divided by the white point.
    const mat3 to_xyz{0.4339F, 0.3762F, 0.1899F, 0.2126F, 0.7152F, 0.0722F, 0.0177F, 0.1095F, 0.8728F};
    vec3 f = glm::clamp(glm::pow(srgb, vec3(2.2F)) * vision.rows, 0.0F, 1.0F) * to_xyz;
    for (int i = 0; i < 3; ++i) f[i] = f[i] > 0.008856F ? std::cbrt(f[i]) : 7.787F * f[i] + 16.0F / 116;
    return {116 * f.y - 16, 500 * (f.x - f.y), 200 * (f.y - f.z)};
}

constexpr glm::ivec2 tinted_size{480, 270};
constexpr int patch_side = 8;

/// How a small square of a picture looks.
struct PatchLook {
    vec3 color{0};  ///< The mean, in CIELAB.
    /// The RMS change of lightness over two pixels along each diagonal. Stripes have one high value, and dots
    /// two.
    vec2 pattern{0};
};

PatchLook look_of_patch(const Image& image, glm::ivec2 corner, const Vision& vision) {
    constexpr int step = 2;
    PatchLook look;
    std::array<std::array<float, patch_side>, patch_side> lightness{};
    for (int y = 0; y < patch_side; ++y) {
        for (int x = 0; x < patch_side; ++x) {
            const vec3 lab = lab_as_seen(pixel(image, corner.x + x, corner.y + y), vision);
            look.color += lab / static_cast<float>(patch_side * patch_side);
            lightness[y][x] = lab.x;
            if (x < step || y < step) continue;
            const vec2 change(lab.x - lightness[y - step][x - step],
                              lightness[y][x - step] - lightness[y - step][x]);
            look.pattern += change * change;
        }
    }
    look.pattern = glm::sqrt(look.pattern) / static_cast<float>(patch_side - step);
    return look;
}

/// One view of a room, in which the objects that the mode tints can all be given any one tint.
class TintedRoom {
public:
    explicit TintedRoom(Staged& room) {
        room.run("mode visibility on\nstep");
        frame_ = room.frame();
        const Image white = picture(vec4(1), Hatch::none);
        const Image black = picture({0, 0, 0, 1}, Hatch::none);
        for (int y = 0; y + patch_side <= tinted_size.y; y += patch_side) {
            for (int x = 0; x + patch_side <= tinted_size.x; x += patch_side) {
                // Glass counts as neither: whatever its tint, it shows mostly what is behind it.
                bool opaque_and_tinted = true;
                bool untinted = true;
                for (int i = 0; i < patch_side * patch_side && (opaque_and_tinted || untinted); ++i) {
                    const glm::ivec2 at(x + i % patch_side, y + i / patch_side);
                    const float darkest = pixel(black, at.x, at.y).g;
                    const float change = pixel(white, at.x, at.y).g - darkest;
                    opaque_and_tinted &= change > 0.15F && darkest < 0.15F;
                    untinted &= change < 0.05F;
                }
                if (opaque_and_tinted) on_objects.emplace_back(x, y);
                if (untinted) on_scenery.emplace_back(x, y);
            }
        }
    }

    Image picture(vec4 tint, Hatch hatch) const {
        Frame frame = frame_;
        for (DrawItem& item : frame.items) {
            if (item.tint.a == 0) continue;
            item.tint = tint;
            item.hatch = hatch;
        }
        renderer().draw(frame, tinted_size.x, tinted_size.y);
        return renderer().read_picture();
    }

    std::vector<glm::ivec2> on_objects;  ///< The corners of patches.
    std::vector<glm::ivec2> on_scenery;

private:
    Frame frame_;
};

std::vector<PatchLook> looks_of(const Image& image, std::span<const glm::ivec2> patches,
                                const Vision& vision) {
    constexpr std::size_t most = 60;
    std::vector<PatchLook> looks;
    for (std::size_t i = 0; i < patches.size(); i += patches.size() / most + 1)
        looks.push_back(look_of_patch(image, patches[i], vision));
    return looks;
}

/// The fraction of pairs of patches, one from each list, that look alike. The pairs include a patch in the
/// sun against a patch in the shade. A difference of 15 is about six times the least that can be seen.
float confusion(std::span<const PatchLook> some, std::span<const PatchLook> others) {
    int alike = 0;
    for (const PatchLook& one : some) {
        for (const PatchLook& other : others)
            alike += std::hypot(glm::distance(one.color, other.color),
                                glm::distance(one.pattern, other.pattern)) < 15
                         ? 1
                         : 0;
    }
    return static_cast<float>(alike) / static_cast<float>(some.size() * others.size());
}

constexpr float most_confusion = 0.05F;

void expect_distinct_tints(Staged& room) {
    const TintedRoom view(room);
    ASSERT_GE(view.on_objects.size(), 20U);
    const VisibilitySettings settings;
    std::vector<Image> pictures;
    pictures.reserve(settings.colors.size());
    for (std::size_t i = 0; i < settings.colors.size(); ++i)
        pictures.push_back(view.picture({settings.colors[i], settings.tint}, hatch_of(static_cast<Seen>(i))));
    for (const Vision& vision : visions) {
        std::vector<std::vector<PatchLook>> looks;
        const std::vector<PatchLook> scenery = looks_of(pictures.front(), view.on_scenery, vision);
        for (std::size_t i = 0; i < pictures.size(); ++i) {
            looks.push_back(looks_of(pictures[i], view.on_objects, vision));
            for (std::size_t other = 0; other < i; ++other)
                EXPECT_LT(confusion(looks[i], looks[other]), most_confusion)
                    << vision.name << ": " << other << " and " << i;
            // With no colour at all, any plain tint is the grey of some wall.
            if (&vision == &visions.back() || static_cast<Seen>(i) == Seen::not_at_all) continue;
            EXPECT_LT(confusion(looks[i], scenery), most_confusion) << vision.name << ": scenery and " << i;
        }
    }
}

TEST(Tints, AreDistinctInTheApartmentWithAnyVision) {
    Staged room;
    room.load_apartment();
    expect_distinct_tints(room);
}

TEST(Tints, AreDistinctInOtherPeoplesRoomsWithAnyVision) {
    SKIP_WITHOUT_SHARED_FOLDER();
    for (const char* file : {"sh3d_studio_furnished/studio.obj", "sketchup_bedroom/bedroom.obj"}) {
        SCOPED_TRACE(file);
        Staged room;
        room.load(shared_folder() / "rooms" / file);
        // The bedroom has only walls in view, so put a white, a black and an orange ball in front of the
        // camera.
        const Pose eye = room.simulation.stage().camera.now.pose;
        for (int i = 0; i < 3; ++i) {
            room.run("sphere ball_{} at={} radius=0.13 color={}", i,
                     as_word(eye.point({0.3F * static_cast<float>(i - 1), 0, -1})),
                     std::array{"1,1,1", "0,0,0", "1,0.5,0.1"}[i]);
        }
        expect_distinct_tints(room);
    }
}

TEST(Tints, TheMeasureRejectsPlainGreenAndAmber) {
    Staged room;
    room.load_apartment();
    const TintedRoom view(room);
    const auto looks = [&](vec3 color) {
        return looks_of(view.picture({color, 0.55F}, Hatch::none), view.on_objects, visions[1]);
    };
    EXPECT_GT(confusion(looks({0.2F, 0.8F, 0.45F}), looks({1, 0.7F, 0.15F})), most_confusion);
}

}  // namespace
}  // namespace diorama::test
