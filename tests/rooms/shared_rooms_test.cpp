// Other people's rooms, where they are at hand.
#include "core/json.h"
#include "formats/model_file.h"
#include "rooms/checks.h"
#include "support/files.h"

namespace diorama::test {
namespace {

struct ListedRoom {
    std::filesystem::path file;
    double unit = 1;
    bool unit_is_certain = true;
    UpAxis up = UpAxis::y;
    float wall_yaw = 0;

    /// In metres with +Y up.
    RoomMesh mesh() const {
        const Result<LoadedModel> obj = load_model(file, {unit, up});
        if (!obj) throw std::runtime_error(obj.error().message);
        return {obj->model.positions, obj->model.indices};
    }
};

std::vector<ListedRoom> listed_rooms() {
    const std::filesystem::path folder = shared_folder() / "rooms";
    std::vector<ListedRoom> rooms;
    for (const Json& listed : Json::parse(read_bytes(folder / "index.json"))) {
        rooms.push_back({folder / listed["file"].get<std::string>(), listed["unit"].get<double>(),
                         listed["unit_is_certain"].get<bool>(), listed["up"] == "z" ? UpAxis::z : UpAxis::y,
                         glm::radians(listed["wall_yaw"].get<float>())});
    }
    return rooms;
}

TEST(SharedRooms, OpenWithNoFlags) {
    SKIP_WITHOUT_SHARED_FOLDER();
    for (const ListedRoom& room : listed_rooms()) {
        const Result<LoadedModel> obj = load_model(room.file, {});
        ASSERT_TRUE(obj) << room.file;
        SCOPED_TRACE(room.file.string() + ": " + obj->guess.reason);
        EXPECT_EQ(obj->guess.up, room.up);
        EXPECT_NEAR(obj->guess.unit / room.unit, 1, room.unit_is_certain ? 0 : 0.35);

        const RoomSurvey survey = survey_room(obj->model.mesh());
        EXPECT_TRUE(stands_clear({obj->model.positions, obj->model.indices}, survey));
        EXPECT_TRUE(is_indoors(survey.storeys.at(survey.main_storey).plan, survey.spawn.feet));
        EXPECT_NEAR(std::abs(survey.wall_yaw), room.wall_yaw, glm::radians(1.5F));
    }
}

TEST(SharedLevels, OpenWithNoFlags) {
    SKIP_WITHOUT_SHARED_FOLDER();
    const std::filesystem::path folder = shared_folder() / "levels";
    for (const Json& listed : Json::parse(read_bytes(folder / "index.json"))) {
        const std::filesystem::path file = folder / listed["file"].get<std::string>();
        const Result<LoadedModel> level = load_model(file, {});
        ASSERT_TRUE(level) << level.error().message;
        SCOPED_TRACE(file.string() + ": " + level->guess.reason);
        if (!listed["up"].is_null()) {
            EXPECT_EQ(name_of(level->guess.up), listed["up"].get<std::string>());
        }
        if (!listed["size"].is_null()) {
            EXPECT_NEAR(level->model.bounds.size().y, listed["size"][1].get<double>(), 0.1);
        }
        if (!listed["unit"].is_null()) {
            EXPECT_EQ(level->guess.unit, listed["unit"].get<double>());
        }
        const RoomMesh mesh{level->model.positions, level->model.indices};
        const RoomSurvey survey = survey_room(mesh.view());
        EXPECT_TRUE(stands_clear(mesh, survey));
        // The bottom of a hull is the only floor that lies so low.
        if (mesh.bounds().size().y > 100) {
            EXPECT_GT(survey.spawn.feet.y, mesh.bounds().min.y + 5);
        }
    }
}

TEST(SharedRooms, TheAtticHouseHasThreeStoreys) {
    SKIP_WITHOUT_SHARED_FOLDER();
    const ListedRoom house{shared_folder() / "rooms/sh3d_attic_house_empty/attic.obj", 0.01};
    const RoomSurvey survey = survey_room(house.mesh().view());
    ASSERT_EQ(survey.storeys.size(), 3U);
    for (int i = 0; i < 3; ++i) EXPECT_NEAR(survey.storeys[i].floor_y, 2.62 * i, 0.005);
    EXPECT_EQ(survey.main_storey, 0U);
}

TEST(SharedRooms, AreRecognisedInAnyExportWhateverTheHeaderSays) {
    SKIP_WITHOUT_SHARED_FOLDER();
    const std::array<RoomUnits, 3> hints{{{}, {1.0, UpAxis::y}, {0.01, UpAxis::z}}};
    for (const ListedRoom& room : listed_rooms()) {
        const RoomMesh mesh = room.mesh();
        std::size_t turn = 0;
        for (const Export& how : all_exports(6)) {
            const RoomGuess guess = guess_room(exported(mesh, how).view(), {}, hints[turn++ % hints.size()]);
            SCOPED_TRACE(testing::Message() << room.file << ", " << how << ": " << guess.reason);
            EXPECT_EQ(guess.up, how.up);
            if (room.unit_is_certain) {
                EXPECT_EQ(guess.unit, how.unit);
            }
        }
    }
}

TEST(SharedRooms, HaveTheSameStoreysHoweverTheyArePlaced) {
    SKIP_WITHOUT_SHARED_FOLDER();
    for (const ListedRoom& room : listed_rooms()) {
        const RoomMesh mesh = room.mesh();
        const RoomSurvey first = survey_room(mesh.view());
        for (const Export& how : placements(7, 4)) {
            SCOPED_TRACE(testing::Message() << room.file << ", " << how);
            const RoomMesh moved = exported(mesh, how);
            const RoomSurvey survey = survey_room(moved.view());
            EXPECT_TRUE(stands_clear(moved, survey));
            EXPECT_EQ(survey.storeys.size(), first.storeys.size());
            EXPECT_NEAR(survey.spawn.feet.y - how.offset.y, first.spawn.feet.y, 0.15);
            EXPECT_EQ(survey.ground_y.has_value(), first.ground_y.has_value());
            EXPECT_LT(degrees_between_walls(survey.wall_yaw - how.yaw, first.wall_yaw), 1);
        }
    }
}

}  // namespace
}  // namespace diorama::test
