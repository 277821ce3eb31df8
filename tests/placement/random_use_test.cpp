// Seeded furnishing of whole rooms. No drawn surface may cut another, and undo leads back to the start.
#include <cstdlib>
#include <set>

#include <gmock/gmock.h>

#include "placement/furnishing.h"

namespace diorama::test {
namespace {

class RandomUse {
public:
    RandomUse(Furnishing& box, unsigned seed) : box_(box), random_(sweep_seed(seed)) {
        for (const Object* object : box.world().objects()) old_names_.insert(object->name);
    }

    void run(int operations) {
        const Json start = box_.run("hash");
        for (int i = 0; i < operations && !testing::Test::HasFailure(); ++i) {
            SCOPED_TRACE(i);
            operate();
            check_moved_items();
        }
        EXPECT_GT(placed_, operations / 40);
        EXPECT_GT(moves_, placed_);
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
        if (reply["placed"] == true) ++placed_;
        box_.run("put_away");
    }

    std::string any_name() {
        std::vector<std::string> names;
        for (const Object* object : box_.world().objects()) {
            if (!object->parent && !old_names_.contains(object->name)) names.push_back(object->name);
        }
        return names.empty() ? "" : any_of(names);
    }

    /// Some are refused by design, as a tilt of a plant is.
    void attempt(const std::string& line) {
        const std::string error = box_.error_of(line);
        EXPECT_THAT(error,
                    testing::AnyOf("", testing::HasSubstr("tilt"), testing::HasSubstr("turn step is 0"),
                                   testing::HasSubstr("group"), testing::HasSubstr("there is nothing")))
            << line;
    }

    void drag(vec3 center) {
        const vec3 eye = center + glm::normalize(random_.direction() + world_up * 1.2F) * 1.5F;
        const auto pointer = [&](std::string_view action, float spread) {
            const vec3 way = random_.direction();
            const vec3 target = center + way * random_.between(0, spread);
            box_.run("gizmo {} {}", action, as_words({eye, glm::normalize(target - eye)}));
        };
        pointer("press", 0.6F);
        for (int move = 0; move < 3; ++move) {
            pointer("move", 1.4F);
            check_moved_items();
        }
        box_.run("gizmo {}", random_.between(0, 1) < 0.8F ? "release" : "cancel");
    }

    void arrange(const std::string& name) {
        box_.run("select {} {}", name, random_.between(0, 1) < 0.3F ? any_name() : "");
        const float choice = random_.between(0, 1);
        const vec3 at = box_.position(name);
        if (choice < 0.25F) {
            const char* way = any_of(std::array{"left", "right", "front", "back", "up", "down"});
            box_.run("nudge {} by={}", way, random_.between(0.01F, 2));
        } else if (choice < 0.4F) {
            attempt(fmt::format("rotate {}", any_of(std::array{"left", "right", "up", "down"})));
        } else if (choice < 0.5F) {
            const vec3 goal = at + random_.direction() * vec3(0.5F, 0.04F, 0.5F);
            box_.run("position at={} yaw={}", as_word(goal), random_.between(0, 360));
        } else if (choice < 0.75F) {
            drag(box_.world().bounds(box_.world().find(name)->id).center());
        } else if (choice < 0.85F) {
            attempt("group_selection");
        } else if (choice < 0.92F) {
            attempt("ungroup_selection");
        } else if (choice < 0.96F) {
            box_.run("flag {} takes_portals off", name);
        } else {
            box_.run("discard");
        }
    }

    void operate() {
        const float choice = random_.between(0, 1);
        const std::string name = any_name();
        if (choice < 0.25F || name.empty()) {
            box_.run("pick {}",
                     any_of(std::array{"plant", "stool", "pendant", "microwave", "towel", "tv", "table",
                                       "chair", "dining_set", "rug", "wardrobe", "clock"}));
            aim_and_place();
        } else if (choice < 0.37F) {
            box_.run("{} {}", choice < 0.35F ? "grab" : "duplicate", name);
            aim_and_place();
        } else if (choice < 0.77F) {
            arrange(name);
        } else if (choice < 0.88F) {
            box_.run("{} {}", choice < 0.84F ? "discard" : "remove", name);
        } else if (choice < 0.885F) {
            box_.run("room_frame {}", choice < 0.882F ? "yaw=17" : "detected");
        } else {
            attempt(choice < 0.96F ? "undo" : "redo");
        }
    }

    /// Each piece by itself, since those of one group must not cut each other either.
    void check_moved_items() {
        std::map<std::string, Pose> now;
        for (const Object* item : box_.world().objects()) {
            if (item->kind != Kind::model) continue;
            now.emplace(item->name, item->pose);
            const auto was = poses_.find(item->name);
            if (was != poses_.end() && was->second == item->pose) continue;
            ++moves_;
            EXPECT_EQ(cut_through_by(box_.world(), item->name), "")
                << item->name << " " << box_.state(item->name);
        }
        poses_ = std::move(now);
    }

    Furnishing& box_;
    Random random_;
    std::set<std::string> old_names_;
    std::map<std::string, Pose> poses_;
    int moves_ = 0;
    int placed_ = 0;
};

TEST(RandomUse, ItsCheckTellsTwoMillimetresFromTouching) {
    Furnishing box;
    box.build_room({4, 3, 4});
    box.put("table", "table", 0, 0);
    EXPECT_EQ(cut_through_by(box.world(), "table"), "");
    box.run("move table at=0,-0.002,0");
    EXPECT_EQ(cut_through_by(box.world(), "table"), "floor");
}

TEST(RandomUse, InTheApartment) {
    Furnishing box;
    box.load(apartment_file(source_folder() / "assets"));
    RandomUse(box, 1).run(std::getenv("DIORAMA_THOROUGH") ? 10'000 : 600);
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
