// `export FILE.h`, judged by the compiler: a program made from the export hands back its structs' bytes.
#include <cstdlib>
#include <cstring>
#include <set>

#include <gmock/gmock.h>

#include "modes/follow/follow_mode.h"
#include "support/sandbox.h"
#include "techniques/placement/snap.h"
#include "techniques/portal/carry.h"
#include "techniques/portal/fit.h"

namespace diorama::test {
namespace {

using testing::HasSubstr;

constexpr std::string_view printer = R"(
#include <cstdio>
template <typename T> void put(const T& value) { std::fwrite(&value, sizeof value, 1, stdout); }
void put(const std::string& text) { put(text.size()); std::fwrite(text.data(), 1, text.size(), stdout); }
template <typename... T> void put_all(const T&... values) { (put(values), ...); }
)";

/// What the program printed, read in the same order.
class Output {
public:
    Output(const ScratchFolder& folder, const std::string& includes, const std::string& body) {
        folder.write("main.cpp", fmt::format("{}{}int main() {{\n{}}}\n", includes, printer, body));
        const std::string command = fmt::format(
            "cd '{}' && '{}' -std=c++20 -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Werror -trigraphs "
            "-I '{}/src' -idirafter '{}' main.cpp -o main && ./main >out",
            folder.path().string(), DIORAMA_COMPILER, source_folder().string(), DIORAMA_GLM_FOLDER);
        EXPECT_EQ(std::system(command.c_str()), 0) << command;
        bytes_ = read_bytes(folder.path() / "out");
    }

    template <typename T>
    T next() {
        static_assert(std::is_trivially_copyable_v<T>);
        T value{};
        const std::string bytes = take(sizeof(T));
        std::memcpy(static_cast<void*>(&value), bytes.data(), bytes.size());
        return value;
    }
    std::string next_text() { return take(next<std::size_t>()); }
    bool at_end() const { return bytes_.empty(); }

private:
    std::string take(std::size_t count) {
        EXPECT_LE(count, bytes_.size());
        std::string taken = bytes_.substr(0, count);
        bytes_.erase(0, count);
        return taken;
    }

    std::string bytes_;
};

using Values = std::map<std::string, float>;

void note_owned(const ParameterTable& table, const LibraryStruct& owner, Values& values) {
    for (const Parameter& each : table.all()) {
        if (each.owner == &owner) values[std::string(each.key())] = each.get().x;
    }
}

Values values_of(const CameraSettings& camera) {
    FollowModeSettings settings;
    ParameterTable table;
    declare_follow_parameters(table, settings);
    static_cast<CameraSettings&>(settings) = camera;
    Values values;
    note_owned(table, library::camera, values);
    return values;
}

/// Puts the structs where the parameters point, and reads those. No exported name takes part in that.
Values read_back(Output& output) {
    HeroSettings hero;
    ParameterTable table;
    declare_hero_parameters(table, hero);
    static_cast<ControllerSettings&>(hero) = output.next<ControllerSettings>();
    Values values = values_of(output.next<CameraSettings>());
    note_owned(table, library::character, values);
    Sandbox other;
    other.simulation.stage().physics = output.next<PhysicsSettings>();
    note_owned(other.simulation.parameters(), library::physics, values);
    values["place.grid"] = output.next<SnapSettings>().grid;
    const auto fit = output.next<FitSettings>();
    const auto carry = output.next<CarrySettings>();
    values.insert({{"portal.fit.flatness", fit.flatness},
                   {"portal.fit.trim", fit.trim},
                   {"portal.fit.clearance", fit.clearance},
                   {"portal.fit.settle", fit.settle},
                   {"portal.carry.distance", carry.distance},
                   {"portal.carry.stiffness", carry.stiffness},
                   {"portal.carry.patience", carry.patience}});
    return values;
}

/// Numbers are drawn at random. Over the rounds each toggle spells a number of its own, and a choice takes
/// every option.
Values set_distinct_values(Sandbox& sandbox, unsigned round) {
    Random random(round);
    Values values;
    unsigned toggles = 0;
    for (const Parameter& each : sandbox.simulation.parameters().all()) {
        if (!each.owner) continue;
        const Argument& declared = each.declared;
        float value = random.between(static_cast<float>(declared.min), static_cast<float>(declared.max));
        if (declared.type == Argument::Type::integer) value = std::round(value);
        if (declared.type == Argument::Type::toggle) value = static_cast<float>((++toggles >> round) & 1U);
        if (declared.type == Argument::Type::choice)
            value = static_cast<float>(round % declared.choices.size());
        sandbox.run("set {} {}", each.key(), each.text_of(vec3(value)));
        values[std::string(each.key())] = value;
    }
    return values;
}

TEST(ExportTuning, EveryParameterComesBackInItsOwnMemberBitForBit) {
    const ScratchFolder folder;
    Sandbox sandbox;
    std::vector<Values> rounds;
    std::string includes;
    std::string body;
    for (unsigned round = 0; round < strategy_names.size(); ++round) {
        rounds.push_back(set_distinct_values(sandbox, round));
        sandbox.run("export {}", as_word((folder.path() / fmt::format("{}.h", round)).string()));
        includes += fmt::format("#define tuning t{0}\n#include \"{0}.h\"\n#undef tuning\n", round);
        body += fmt::format(
            "put_all({0}character, {0}camera, {0}physics, {0}placement, {0}portal_fit, {0}carry);\n",
            fmt::format("t{}::", round));
    }
    Output output(folder, includes, body);
    for (const Values& expected : rounds) EXPECT_EQ(read_back(output), expected);
    EXPECT_TRUE(output.at_end());
}

TEST(ExportTuning, LeavesOutOnlyWhatNoStructOfTheLibraryHas) {
    const Sandbox sandbox;
    std::set<std::string_view> left_out;
    for (const Parameter& each : sandbox.simulation.parameters().all()) {
        for (const char* topic :
             {"hero.", "follow.", "physics.", "portal.remedy.", "portal.fit.", "portal.carry."}) {
            if (each.key().starts_with(topic) && !each.owner) left_out.insert(each.key());
        }
    }
    EXPECT_THAT(left_out, testing::ElementsAre("follow.show_casts", "follow.show_zones",
                                               "follow.visible_share", "hero.fov"));
}

TEST(ExportTuning, ZonesKeepTheirTextAndHaveTheirOwnCameras) {
    const ScratchFolder folder;
    Sandbox sandbox;
    sandbox.run("mode follow on\nset follow.height 2.7\nset follow.shoulder 1e-30");
    const std::string name = "\"a\\\" */ ?\?/ ?\?= {} %s 厨房7 \u202e\x7f\\";
    // Not by `run`, which would end the command at the preset's newline.
    EXPECT_EQ(sandbox.error_of(fmt::format(
                  "zone {} at=0.1,-0.2,1e-7 size=1,2,3.3 yaw=33 priority=-4 blend=0.7 camera=1,2,3 "
                  "rail=4,5,6.1 preset={}",
                  as_word(name), as_word("\"now\" distance=2.1\tocclusion=pull show_casts=on # */\n é?\?/"))),
              "");
    sandbox.run("zone plain at=0,0,0 size=1,1,1 preset=now\nmode follow off");
    sandbox.run("export {}", as_word((folder.path() / "tuning.h").string()));
    Output output(folder, "#include \"tuning.h\"\n", R"(
        for (const auto& [z, settings] : tuning::zones)
            put_all(z.name, z.preset, z.center, z.size, z.yaw, z.priority, z.blend_seconds, z.rail, settings);
    )");

    const auto& follow = sandbox.simulation.mode_on_or_off<FollowMode>();
    ASSERT_EQ(follow.state().zones.size(), 2U);
    EXPECT_EQ(follow.state().zones[0].name, name);
    for (const Zone& zone : follow.state().zones) {
        EXPECT_EQ(output.next_text(), zone.name);
        EXPECT_EQ(output.next_text(), zone.preset);
        EXPECT_EQ(output.next<vec3>(), zone.center);
        EXPECT_EQ(output.next<vec3>(), zone.size);
        EXPECT_EQ(output.next<float>(), zone.yaw);
        EXPECT_EQ(output.next<int>(), zone.priority);
        EXPECT_EQ(output.next<std::optional<float>>(), zone.blend_seconds);
        const auto rail = output.next<std::optional<Rail>>();
        EXPECT_EQ(rail.has_value(), zone.rail.has_value());
        EXPECT_EQ(rail.value_or(Rail{}).from, zone.rail.value_or(Rail{}).from);
        EXPECT_EQ(rail.value_or(Rail{}).to, zone.rail.value_or(Rail{}).to);
        CameraSettings expected = follow.settings();
        if (zone.name == name) {
            expected.rig.framing.distance = 2.1F;
            expected.occlusion.strategy = OcclusionStrategy::pull;
        }
        EXPECT_EQ(values_of(output.next<CameraSettings>()), values_of(expected));
    }
    EXPECT_TRUE(output.at_end());
}

TEST(ExportTuning, ReplacesAnEarlierExportAndNoOtherFile) {
    const ScratchFolder folder;
    Sandbox sandbox;
    const auto own = folder.write("game.h", "#pragma once\n");
    EXPECT_THAT(sandbox.error_of("export " + as_word(own.string())), HasSubstr("no exported tuning"));
    EXPECT_EQ(read_bytes(own), "#pragma once\n");
    const auto file = folder.path() / "tuning.h";
    sandbox.run("export {0}\nset physics.gravity 1.62\nexport {0}", as_word(file.string()));
    EXPECT_THAT(read_bytes(file), HasSubstr("it.gravity = 1.62F;"));
}

}  // namespace
}  // namespace diorama::test
