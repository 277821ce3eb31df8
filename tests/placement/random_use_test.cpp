// Seeded furnishing of whole rooms. No drawn surface may cut another, and undo leads back to the start.
#include <cstdlib>

#include "placement/furnishing.h"

namespace diorama::test {
namespace {

class RandomUse {
public:
    RandomUse(Furnishing& box, unsigned seed) : box_(box), random_(seed) {}

    void run(int operations) {
        const Json start = box_.run("hash");
        for (int i = 0; i < operations && !testing::Test::HasFailure(); ++i) {
            SCOPED_TRACE(i);
            operate();
            check_moved_items();
        }
        EXPECT_GT(placed_, operations / 20);
        while (box_.error_of("undo").empty()) check_moved_items();
        EXPECT_EQ(box_.error_of("undo"), "there is nothing to undo");
        EXPECT_EQ(box_.run("hash"), start);
    }

private:
    template <typename List>
    auto any_of(const List& list) {
        return *std::next(list.begin(),
                          static_cast<int>(random_.between(0, static_cast<float>(list.size()))));
    }

    void aim_and_place() {
        for (int turns = static_cast<int>(random_.between(-1, 3)); turns > 0; --turns)
            box_.run("turn {}", any_of(std::array{"left", "right", "left", "up", "down", "reset"}));
        const vec3 eye = box_.world().spawn().feet + world_up * 1.5F;
        const Json aimed = box_.aim(eye, random_.direction() - world_up * 0.4F);
        const Json reply = box_.run("place");
        EXPECT_EQ(reply["placed"], aimed["valid"]);
        if (reply["placed"] == true) {
            ++placed_;
            poses_.try_emplace(reply["name"].get<std::string>());
        }
        box_.run("put_away");
    }

    void operate() {
        const float choice = random_.between(0, 1);
        const std::string name = poses_.empty() ? "" : any_of(poses_).first;
        if (choice < 0.45F || !box_.world().find(name)) {
            box_.run("pick {}", any_of(std::array{"plant", "stool", "pendant", "microwave", "towel", "tv",
                                                  "table", "chair", "dining_set"}));
            aim_and_place();
        } else if (choice < 0.7F) {
            box_.run("grab {}", name);
            aim_and_place();
        } else if (choice < 0.85F) {
            box_.run("discard {}", name);
        } else {
            const std::string error = box_.error_of(choice < 0.94F ? "undo" : "redo");
            EXPECT_TRUE(error.empty() || error.starts_with("there is nothing")) << error;
        }
    }

    void check_moved_items() {
        for (auto& [name, pose] : poses_) {
            const Object* item = box_.world().find(name);
            const auto now = item ? std::optional(item->pose) : std::nullopt;
            if (std::exchange(pose, now) == now || !item) continue;
            EXPECT_EQ(cut_through_by(box_.world(), name), "") << name << " " << box_.state(name);
        }
    }

    Furnishing& box_;
    Random random_;
    std::map<std::string, std::optional<Pose>> poses_;
    int placed_ = 0;
};

TEST(RandomUse, InTheApartment) {
    Furnishing box;
    box.load(apartment_file(source_folder() / "assets"));
    RandomUse(box, 1).run(std::getenv("DIORAMA_THOROUGH") ? 10'000 : 1000);
}

TEST(RandomUse, InATurnedFurnishedHouseFarFromTheOrigin) {
    Furnishing box;
    box.load_mesh(exported(building({.furnished = true}), {.yaw = 0.35F, .offset = {300, 20, -400}}));
    RandomUse(box, 2).run(500);
}

TEST(RandomUse, InAScan) {
    Furnishing box;
    box.load_mesh(scanned(box_room({5, 2.6F, 4})));
    RandomUse(box, 3).run(150);
}

TEST(RandomUse, InOtherPeoplesRooms) {
    SKIP_WITHOUT_SHARED_FOLDER();
    for (const Json& room : Json::parse(read_bytes(shared_folder() / "rooms/index.json"))) {
        SCOPED_TRACE(room["file"]);
        Furnishing box;
        box.load(shared_folder() / "rooms" / room["file"].get<std::string>());
        RandomUse(box, 4).run(150);
    }
}

}  // namespace
}  // namespace diorama::test
