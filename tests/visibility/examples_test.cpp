// The examples as the window shows them: captions, diagrams, labels and the way from one to the next.
#include <regex>

#include <gmock/gmock.h>

#include "app/window/application.h"
#include "modes/visibility/visibility_mode.h"
#include "render/pictures.h"
#include "support/sandbox.h"
#include "ui/example_view.h"
#include "ui/imgui_layer.h"
#include "ui/interface.h"
#include "visibility/oracle.h"

namespace diorama::test {
namespace {

class VisibilityExamples : public testing::Test, public Sandbox {
protected:
    void press(const std::string& line) {
        const Reply reply = app.execute(line);
        if (!reply) throw std::runtime_error(line + ": " + reply.error().message);
        while (app.state.loading) app.update(0);
        app.state.observer = app.view.observer_camera();
    }
    DiagramView view() const { return diagram_view_of(simulation, app.state); }
    Lesson lesson() const {
        return simulation.mode<VisibilityMode>()->lesson(view().camera.pose.forward()).value_or(Lesson());
    }

    /// Lays out the whole interface, and gives the labels of `shown`. The caller passes the lesson in, since
    /// the crowd's changes whenever a background thread has new scores.
    std::vector<PlacedLabel> lay_out_interface(ImGuiLayer& imgui, const Lesson& shown) {
        std::vector<PlacedLabel> labels;
        std::vector<Request> requests;
        for (int pass = 0; pass < 2; ++pass) {
            imgui.pass(app.state.layout.window, app.state.layout.scale, pass, [&] {
                panels.build({session, app.state, requests});
                if (pass > 0) labels = place_labels(shown.diagram, view());
            });
            app.state.controls = imgui.take_controls();
        }
        return labels;
    }

    Application app{session, {}};
    Interface panels;
};

bool encloses(const Area& outer, const Area& inner) {
    return outer.contains(inner.min) && outer.contains(inner.max() - 0.5F);
}

void expect_named_things_are_labelled(const Lesson& lesson, std::span<const PlacedLabel> labels) {
    std::string labelled;
    for (const PlacedLabel& placed : labels) labelled += placed.label.text + '|';
    const std::string caption =
        std::regex_replace(lesson.truth + lesson.verdict.text + lesson.reason + lesson.advice,
                           std::regex("corners test"), "");  // That names a test.
    for (const char* term :
         {"near plane",   "far plane", "top plane", "frustum",    "camera",       "separating axis",
          "gap",          "AABB",      "corner",    "min corner", "max corner",   "exact move",
          "min/max move", "shadow",    "sunlight",  "edge arrow", "hollow arrow", "wall",
          "beam",         "shelf",     "slab",      "missed",     "extra"}) {
        if (caption.find(term) == std::string::npos) continue;
        EXPECT_THAT(labelled, testing::HasSubstr(term));
    }
}

TEST_F(VisibilityExamples, AllThatACaptionNamesIsLabelledInViewAndUncovered) {
    renderer();  // The interface needs an OpenGL context for its fonts.
    ImGuiLayer imgui({[] { return std::string(); }, [](const std::string&) {}});
    for (const VisibilityExample& example : visibility_examples()) {
        press(fmt::format("example {}", example.name));
        for (const vec2 size : {vec2(1280, 720), vec2(1024, 640), vec2(1920, 1080)}) {
            SCOPED_TRACE(fmt::format("{} at {}", example.name, size.x));
            app.view.resize(size, 1);
            press("step");
            const Lesson shown = lesson();
            const std::vector<PlacedLabel> labels = lay_out_interface(imgui, shown);
            const DiagramView picture = view();
            const Area& caption = app.state.layout.caption;
            EXPECT_EQ(app.state.observing, example.view.has_value());
            EXPECT_FALSE(caption.overlaps(picture.area));
            expect_named_things_are_labelled(shown, labels);
            EXPECT_EQ(labels.size(), shown.diagram.labels.size());

            Aabb extent;
            for (const vec3 point : shown.diagram.points()) {
                const vec2 pixel = picture.pixel_of(point).value_or(vec2(-1));
                ASSERT_TRUE(picture.area.contains(pixel) && !picture.inset.contains(pixel));
                extent.add(vec3(pixel, 0));
            }
            EXPECT_GT(max_component(extent.size() / vec3(picture.area.size, 1)), 0.5F)
                << "the diagram is small";
            for (const PlacedLabel& one : labels) {
                EXPECT_TRUE(encloses(picture.area, one.area) && !one.area.overlaps(picture.inset))
                    << one.label.text;
                for (const PlacedLabel& other : labels)
                    EXPECT_TRUE(&one == &other || !one.area.overlaps(other.area)) << one.label.text;
            }
            for (const char* name : {"Previous", "Next", "Reset", "Back to the room", "Advice"}) {
                const auto is_in_caption = [&](const Control& control) {
                    return control.name == name && encloses(caption, control.area);
                };
                EXPECT_TRUE(std::ranges::any_of(app.state.controls, is_in_caption)) << name;
            }
        }
    }
}

TEST_F(VisibilityExamples, EachOpensOnAWrongAnswerWhichAMovePutsRight) {
    const std::map<std::string, std::string> moves{
        {"wall", "wall at=-2.8,-0.8,0"},     {"near_plane", "too_near at=-1,1,0"},
        {"far_edge", "beam at=-4.43,8,0"},   {"turned_beam", "beam at=-0.8,6,0"},
        {"third_corner", "shelf at=-7,0,0"}, {"two_sides", "slab at=8,0,0"},
        {"shadow", "caster at=0,1,0"}};
    for (const auto& [name, move] : moves) {
        SCOPED_TRACE(name);
        press("example " + name);
        EXPECT_THAT(lesson().verdict.text, testing::EndsWith("wrong."));
        press("move " + move);
        EXPECT_THAT(lesson().verdict.text, testing::EndsWith("right."));
        press("remove " + move.substr(0, move.find(' ')));
        EXPECT_THAT(lesson().truth, testing::HasSubstr("removed"));
    }
}

TEST_F(VisibilityExamples, TheCaptionAgreesWithTheOracleAndTheConsoleWhereverTheBoxIs) {
    const std::map<std::string, std::string> fields{
        {"wall", "corners"},         {"near_plane", "viewport"},
        {"far_edge", "planes"},      {"turned_beam", "aligned_planes"},
        {"third_corner", "min_max"}, {"shadow", "drawn"}};
    Random random(3);
    for (const auto& [name, field] : fields) {
        press("example " + name);
        const std::string subject(visibility_examples()[app.state.example.value_or(0)].subject);
        const vec3 start = position(subject);
        for (int i = 0; i < 40; ++i) {
            SCOPED_TRACE(fmt::format("{} {}", name, i));
            run("move {} at={}", subject, as_word(start + random.point(i % 2 == 0 ? 1 : 6)));
            const Obb box = world().find(subject)->box().value_or(Obb());
            const bool truth = holds_by_clipping(simulation.stage().camera.now, box, Fit::partial, 0);
            const bool answer = run("visible {}", subject)[field];
            const Lesson shown = lesson();
            ASSERT_THAT(shown.truth, testing::EndsWith(truth ? "on screen." : "off screen."));
            ASSERT_THAT(shown.verdict.text, testing::HasSubstr(answer ? "on screen" : "off screen"));
            ASSERT_THAT(shown.verdict.text, testing::EndsWith(answer == truth ? "right." : "wrong."));
        }
    }
}

TEST_F(VisibilityExamples, NextAndPreviousGoRoundAndLeaveReturnsToTheRoom) {
    const ScratchFolder folder;
    const auto room =
        folder.write("room.obj", "v 0 0 0\nv 400 0 0\nv 0 0 400\nv 0 250 0\nf 1 2 3\nf 1 2 4\n");
    press(fmt::format("load {} unit=in up=y", as_word(room.string())));
    const Json bounds = state("room")["bounds"];
    press("mode follow on");
    EXPECT_FALSE(app.execute("example leave"));
    for (std::size_t i = 0; i <= visibility_examples().size(); ++i) {
        press("example next");
        EXPECT_EQ(app.state.example, i % visibility_examples().size());
    }
    EXPECT_FALSE(simulation.is_on("follow"));
    press("example previous");
    EXPECT_EQ(app.state.example, visibility_examples().size() - 1);
    EXPECT_FALSE(app.unsaved.any());

    press("example leave");
    EXPECT_EQ(state("room")["bounds"], bounds);
    EXPECT_FALSE(app.state.example);
    EXPECT_FALSE(app.state.observing);
    EXPECT_EQ(app.state.layout.caption, Area());
    EXPECT_FALSE(app.view.observer_camera().lens.orthographic());
}

}  // namespace
}  // namespace diorama::test
