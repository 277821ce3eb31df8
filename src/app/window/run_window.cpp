// The window's loop: events, ticks, pictures, and sleep when there is nothing to do.
#include <algorithm>
#include <thread>

#include "app/output.h"
#include "app/recording_options.h"
#include "app/renderer_pictures.h"
#include "app/resources.h"
#include "app/runs.h"
#include "app/script.h"
#include "app/start_commands.h"
#include "app/window/desktop_window.h"
#include "app/window/input/event_router.h"
#include "app/window/input/line_feed.h"
#include "app/window/pictures/coverage_survey.h"
#include "app/window/pictures/level_pictures.h"
#include "app/window/pictures/live_plan.h"
#include "app/window/pictures/picture_painter.h"
#include "app/window/pictures/reading_pictures.h"
#include "app/window/pictures/thumbnail_shelf.h"
#include "core/json.h"
#include "formats/image_file.h"
#include "formats/text_file.h"
#include "sim/output_check.h"

namespace diorama {
namespace {

constexpr double resting_wait_seconds = 0.05;
constexpr double paused_wait_seconds = 0.25;
constexpr double longest_flight_seconds = 0.25;
/// The most time that `TickClock` takes at once. A tapped key counts as held for one such slice.
constexpr double longest_slice_seconds = 0.25;
/// Of a frame, for a seek. A comparison has pictures to draw as well.
constexpr std::chrono::milliseconds seeking_slice{60};
constexpr std::chrono::milliseconds comparing_slice{25};
constexpr double most_drawing_made_up_seconds = 2;

class WindowLoop {
public:
    WindowLoop(DesktopWindow& window, PicturePainter& painter, Session& session)
        : window_(window),
          painter_(painter),
          app_(session, settings_file()),
          imgui_({[&] { return window.clipboard(); },
                  [&](const std::string& text) { window.set_clipboard(text); }}) {
        app_.state.device = painter.renderer().device_name();
        app_.state.thumbnails = &thumbnails_;
        app_.take_picture = [this] { return take_picture(); };
    }

    Status run(const RunOptions& options, std::span<const std::string> first_commands) {
        attended_ = options.screenshot.empty();
        app_.document.open(
            options.file.empty() ? apartment_file(simulation_.stage().asset_folder) : options.file,
            {options.units});
        while (app_.state.loading && !ended()) frame(false);
        if (ended()) return {};
        const bool is_interactive =
            attended_ && options.script.empty() && options.replay.empty() && !options.tour;
        if (!is_interactive) app_.questions.drop_readings();
        // Where only the level's room is missing, the window stays to ask for it.
        const bool asks_for_room = is_interactive && app_.state.question && !app_.state.load_error.empty();
        if (!app_.state.load_error.empty() && !asks_for_room) return Error{app_.state.load_error};

        const Execute execute = [this](std::string_view line) { return run_line(line); };
        Status status = execute_all(execute, first_commands);
        if (status && options.modes.empty() && !simulation_.scene().content.setup && !asks_for_room)
            status = execute_all(execute, std::array{std::string("mode follow on")});
        if (status && simulation_.stage().history.done().empty()) app_.unsaved.clear();
        if (status && !options.replay.empty()) status = start_replay(options);
        if (status && !options.record.empty()) status = start_recording(app_.session, options);
        // Standard input is followed for as long as the window plays, so the tour cannot wait for its end.
        const bool tour_first = options.script_is_standard_input() && attended_;
        if (status && options.tour && tour_first) status = start_tour();
        if (status)
            status = options.script_is_standard_input() ? follow_standard_input(options)
                                                        : run_script(options, execute);
        // What a script file has built is not unsaved work, since the script can build it again.
        if (!options.script.empty() && !options.script_is_standard_input()) app_.unsaved.clear();
        if (status && options.tour && !tour_first) status = start_tour();
        if (!status) return status;
        if (!options.screenshot.empty()) return save_screenshot(options.screenshot);
        if (is_interactive && !asks_for_room) app_.questions.offer_recovery();
        if (is_interactive && options.file.empty()) app_.offer_welcome();
        while (!ended()) frame(true);
        return {};
    }

    void shut_down() {
        if (!attended_) app_.unsaved.clear();
        app_.shut_down();
    }

private:
    bool ended() const { return app_.state.quitting; }

    Reply run_line(std::string_view line) {
        // The window goes on answering during a slow command, but no time passes in the middle of a script.
        while (attended_ && !app_.prepare(line)) {
            frame(false);
            if (!app_.state.preparing || ended()) return fail("it has been cancelled");
        }
        router_.unsettle();
        return app_.execute(line);
    }

    /// Before a script or a screenshot the replay runs to its end at once; otherwise it plays in real time.
    Status start_replay(const RunOptions& options) {
        if (Status opened = open_replay(app_.session, options); !opened) return opened;
        if (!attended_ || !options.script.empty()) return finish_replay(app_.session, options);
        app_.playback.note_replay();
        return {};
    }

    /// For a screenshot, the tour runs to its end at once.
    Status start_tour() {
        if (const Reply started = app_.execute("tour on"); !started) return started.error();
        if (attended_) return {};
        while (app_.tour.running()) app_.tick();
        const std::optional<Report::Line> last_word = std::exchange(app_.state.message, {});
        return last_word && last_word->severity == Report::Severity::bad ? Status(Error{last_word->text})
                                                                         : Status();
    }

    /// For a screenshot, time passes only as the script says, so that the picture is always the same.
    Status follow_standard_input(const RunOptions& options) {
        LineFeed feed([this] { window_.wake(); });
        while (!ended()) {
            const LineFeed::Batch batch = feed.take();
            for (const std::string& line : batch.lines) print_reply(run_line(line));
            if (batch.end) return *batch.end;
            frame(options.screenshot.empty());
        }
        return {};
    }

    Status save_screenshot(const std::filesystem::path& file) {
        while (app_.state.loading && !ended()) frame(false);
        if (Status safe = check_output(simulation_.stage().world, file, OutputKind::picture); !safe)
            return safe;
        app_.view.resize(window_.size(), window_.scale());
        app_.continue_seek();
        app_.playback.update_comparison(std::nullopt);
        const double now = window_.seconds();
        player_.show_guides();
        app_.document.survey_play();
        do {
            readings_.update(app_, painter_);
            if (readings_.busy()) std::this_thread::sleep_for(std::chrono::milliseconds(1));
        } while (readings_.busy());
        plan_.update(simulation_, app_.state, true);
        painter_.update(app_, now, 1, true);
        if (!painter_.status()) return painter_.status();
        survey_.complete(app_.session, app_.state, painter_.renderer());
        compose(now);
        while (thumbnails_.busy()) {
            if (thumbnails_.update(window_.scale())) compose(now);
            std::this_thread::sleep_for(std::chrono::milliseconds(1));
        }
        return write_png(file, painter_.renderer().read_window(window_.size().x, window_.size().y));
    }

    Result<Image> take_picture() {
        const double now = window_.seconds();
        app_.view.resize(window_.size(), window_.scale());
        app_.continue_seek();
        plan_.update(simulation_, app_.state, true);
        painter_.update(app_, now, 1, true);
        if (!painter_.status()) return painter_.status().error();
        router_.pass_picture(now);
        painter_.present(app_.state.layout);
        imgui_.draw();
        ++app_.state.interface_changes;
        const Image image = painter_.renderer().read_window(window_.size().x, window_.size().y);
        const glm::ivec2 corner = app_.state.layout.picture.min;
        const glm::ivec2 size = app_.state.layout.picture.size;
        Image picture{size.x, size.y};
        for (int y = corner.y; y < corner.y + size.y; ++y) {
            const auto row = image.rgba.begin() + 4 * (std::ptrdiff_t{y} * image.width + corner.x);
            picture.rgba.insert(picture.rgba.end(), row, row + 4 * size.x);
        }
        return picture;
    }

    double seconds_to_wait() const {
        if (app_.state.preparing || (app_.playback.busy() && !window_.minimised())) return 0;
        const double now = window_.seconds();
        const bool busy = player_.active() || app_.audit.running() || thumbnails_.busy() || plan_.busy() ||
                          !painter_.resting(now);
        const bool waits_for_time =
            !simulation_.time().paused || app_.state.loading || survey_.busy() || readings_.busy();
        const double period = window_.minimised() ? paused_wait_seconds
                              : busy              ? 0.9 * window_.refresh_seconds()
                              : waits_for_time    ? resting_wait_seconds
                                                  : paused_wait_seconds;
        return last_frame_ + period - now;
    }

    /// Runs extra ticks for time that was lost to drawing, but not for time that was lost to slow ticks.
    void pass_time(double seconds) {
        const double deadline = window_.seconds() + longest_slice_seconds;
        while (true) {
            const double slice = std::min(seconds, longest_slice_seconds);
            const int ticks = clock_.advance(slice, simulation_.time());
            for (int i = 0; i < ticks; ++i) {
                const double start = window_.seconds();
                app_.tick();
                app_.state.tick_times.add(window_.seconds() - start);
            }
            player_.settle(ticks > 0 || simulation_.time().paused);
            seconds -= slice;
            if (seconds <= 0 || window_.seconds() > deadline) return;
            player_.steer(0);
        }
    }

    /// One pass of the loop: waits for events, acts on them, runs the ticks that are due, and draws.
    void frame(bool time_passes) {
        const bool was_active = player_.active();
        const std::vector<InputEvent> events = window_.take_events(seconds_to_wait());
        const double now = window_.seconds();
        const double elapsed = now - std::exchange(last_frame_, now);
        app_.view.resize(window_.size(), window_.scale());
        if (!attended_) app_.unsaved.clear();
        app_.update(now);
        if (window_.take_close_request()) app_.run({"quit"});
        for (const InputEvent& event : events) {
            router_.route(event, now);
            window_.set_cursor(cursor());
        }

        player_.set_gamepad(window_.gamepad());
        const bool runs = time_passes && !window_.minimised();
        // A key that has just gone down was not held through the wait before it.
        player_.steer(static_cast<float>(
            std::min(elapsed, was_active ? longest_flight_seconds : resting_wait_seconds)));
        // While a script sets up a screenshot, the pointer must not aim anywhere else.
        if (runs) pass_time(std::min(elapsed, longest_slice_seconds + drawing_seconds_));
        drawing_seconds_ = 0;
        player_.show_guides();
        if (window_.minimised()) return;

        // Run what the interface asks for first, so that this frame's picture shows it.
        if (!events.empty()) router_.settle(now);
        const double drawing_start = window_.seconds();
        const bool shows_comparison = app_.state.comparing && !app_.state.comparing->rewinding;
        const auto deadline =
            std::chrono::steady_clock::now() + (shows_comparison ? comparing_slice : seeking_slice);
        app_.continue_seek(deadline);
        app_.playback.update_comparison(deadline);
        readings_.update(app_, painter_);
        plan_.update(simulation_, app_.state, false);
        bool changed = painter_.update(app_, now, runs ? clock_.blend() : 1, false);
        changed |= survey_.update(app_.session, app_.state, now, painter_.renderer());
        changed |=
            std::exchange(interface_changes_, app_.state.interface_changes) != app_.state.interface_changes;
        changed |= window_.take_damage();
        changed |= thumbnails_.update(window_.scale());
        if (!changed && events.empty()) return;
        compose(now);
        window_.swap();
        drawing_seconds_ = std::min(window_.seconds() - drawing_start, most_drawing_made_up_seconds);
    }

    void compose(double now) {
        const Layout layout = app_.state.layout;
        level_pictures_.update(app_.state, simulation_.stage().asset_folder);
        router_.settle(now);
        painter_.present(layout);
        imgui_.draw();
        window_.set_cursor(cursor());
        window_.set_title(
            fmt::format("{}{} - Diorama", app_.unsaved.any() ? "*" : "", app_.state.document.name()));
    }

    DesktopWindow::Cursor cursor() const {
        using Cursor = DesktopWindow::Cursor;
        if (app_.state.mouse_captured) return Cursor::captured;
        if (imgui_.pointer_is_on_text()) return Cursor::text;
        return player_.pointer_aims() ? Cursor::crosshair : Cursor::arrow;
    }

    DesktopWindow& window_;
    PicturePainter& painter_;
    Application app_;
    Simulation& simulation_ = app_.simulation;
    PlayerInput player_{app_};
    ImGuiLayer imgui_;
    EventRouter router_{app_, player_, imgui_};
    CoverageSurvey survey_;
    ThumbnailShelf thumbnails_{[this](std::span<const DrawItem> items, int side) {
        return upload_thumbnail(painter_.renderer().draw_thumbnail(items, side));
    }};
    ReadingPictures readings_;
    LevelPictures level_pictures_;
    LivePlan plan_;
    bool attended_ = true;  ///< A run for a screenshot has no work to keep.
    TickClock clock_;
    double last_frame_ = 0;
    double drawing_seconds_ = 0;  ///< Of the last frame.
    std::uint64_t interface_changes_ = 0;
};

}  // namespace

ExitStatus run_window(const RunOptions& options) {
    const auto resources = find_resources();
    if (!resources) return report_failure(resources.error());
    std::unique_ptr<DesktopWindow> window;
    std::optional<PicturePainter> painter;
    RendererPictures pictures([&] { return &painter->borrow(); });
    Session session(resources->assets, pictures, options.size);
    const auto commands = start_commands(options, session);
    if (!commands) return report_bad_usage(commands.error());

    auto opened = DesktopWindow::open(options.size);
    if (!opened) return report_failure(opened.error());
    window = std::move(*opened);
    auto renderer = Renderer::create(DesktopWindow::loader(), resources->shaders);
    if (!renderer) return report_failure(renderer.error());
    painter.emplace(std::move(*renderer), DesktopWindow::loader(), resources->shaders);
    WindowLoop loop(*window, *painter, session);
    Status status = loop.run(options, *commands);
    if (status) status = session.timeline().stop_recording();
    loop.shut_down();
    return status ? ExitStatus::done : report_failure(status.error());
}

}  // namespace diorama
