// When the window draws, on a clock that the test holds.
#include "app/headless_context.h"
#include "app/window/pictures/picture_painter.h"
#include "support/sandbox.h"

namespace diorama::test {
namespace {

class SlowMotion : public testing::TestWithParam<const char*> {
protected:
    void SetUp() override {
        auto made = HeadlessContext::create();
        ASSERT_TRUE(made) << made.error().message;
        context = std::move(*made);
        auto renderer = Renderer::create(HeadlessContext::loader(), source_folder() / "shaders");
        ASSERT_TRUE(renderer) << renderer.error().message;
        painter.emplace(std::move(*renderer), HeadlessContext::loader(), source_folder() / "shaders");
        app.state.panel_open = false;
        app.view.resize({96, 64}, 1);
    }

    /// Of the window's loop at ten frames a second. Says in how many a picture was drawn.
    int frames(int count) {
        int drawn = 0;
        for (int frame = 0; frame < count; ++frame) {
            for (int ticks = clock.advance(0.1, box.simulation.time()); ticks > 0; --ticks) app.tick();
            drawn += painter->update(app, now += 0.1, clock.blend(), false) ? 1 : 0;
        }
        return drawn;
    }

    ScratchFolder folder;
    Sandbox box;
    Application app{box.session, folder.path() / "settings.json"};
    std::unique_ptr<HeadlessContext> context;
    std::optional<PicturePainter> painter;
    TickClock clock;
    double now = 0;
};

INSTANTIATE_TEST_SUITE_P(Movers, SlowMotion,
                         testing::Values("box body at=0,9,-5 size=1,1,1 mass=1",
                                         "box platform at=0,1,-5 size=1,1,1 vel=2,0,0",
                                         "mode follow on\ninput move=0,1",
                                         "mode portals on\ninput look=90,0"));

TEST_P(SlowMotion, EveryFrameOfATickIsDrawn) {
    box.run("box floor at=0,-0.1,0 size=20,0.2,20\n{}\nstep 30\nset time.speed 0.01", GetParam());
    EXPECT_EQ(frames(40), 40);
    box.run("pause on");
    frames(40);
    EXPECT_EQ(frames(10), 0);
}

}  // namespace
}  // namespace diorama::test
