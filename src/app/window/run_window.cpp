// The window's loop: events, ticks, pictures, and sleep when there is nothing to do.
#include "app/window/run_window.h"

#include <algorithm>
#include <thread>

#include "app/output.h"
#include "app/recording_options.h"
#include "app/renderer_pictures.h"
#include "app/resources.h"
#include "app/script.h"
#include "app/start_commands.h"
#include "app/window/coverage_survey.h"
#include "app/window/desktop_window.h"
#include "app/window/event_router.h"
#include "app/window/line_feed.h"
#include "app/window/picture_painter.h"
#include "app/window/thumbnail_shelf.h"
#include "core/json.h"
#include "formats/image_file.h"
#include "formats/text_file.h"
#include "sim/output_check.h"

namespace diorama {
namespace {

constexpr double resting_wait_seconds = 0.05;
constexpr double paused_wait_seconds = 0.25;
constexpr double longest_flight_seconds = 0.25;
/// The most that `TickClock` takes at once, and that a tapped key is held for.
constexpr double longest_slice_seconds = 0.25;
/// Of a turn, for a seek. A comparison has pictures to draw as well.
constexpr std::chrono::milliseconds seeking_slice{60};
constexpr std::chrono::milliseconds comparing_slice{25};
constexpr double most_drawing_made_up_seconds = 2;

class WindowLoop {
public:
    WindowLoop(DesktopWindow& window, PicturePainter& painter, Simulation& simulation)
        : window_(window),
          painter_(painter),
          simulation_(simulation),
          bench_(simulation, settings_file()),
          imgui_({[&] { return window.clipboard(); },
                  [&](const std::string& text) { window.set_clipboard(text); }}) {
        bench_.state().device = painter.renderer().device_name();
        bench_.state().thumbnails = &thumbnails_;
    }

    Status run(const RunOptions& options, std::span<const std::string> first_commands) {
        attended_ = options.screenshot.empty();
        bench_.open(options.file.empty() ? apartment_file(simulation_.stage().asset_folder) : options.file,
                    options.units);
        while (bench_.state().loading && !ended()) turn(false);
        if (ended()) return {};
        if (!bench_.state().load_error.empty()) return Error{bench_.state().load_error};

        const Execute execute = [this](std::string_view line) { return run_line(line); };
        Status status = execute_all(execute, first_commands);
        if (status && !options.replay.empty()) status = start_replay(options);
        if (status && !options.record.empty()) status = start_recording(simulation_, options);
        // Standard input is followed for as long as the window plays, so the tour cannot wait for its end.
        const bool tour_first = options.script_is_standard_input() && attended_;
        if (status && options.tour && tour_first) status = start_tour();
        if (status)
            status = options.script_is_standard_input() ? follow_standard_input(options)
                                                        : run_script(options, execute);
        // What a script file has built, it can build again.
        if (!options.script_is_standard_input()) bench_.unsaved().clear();
        if (status && options.tour && !tour_first) status = start_tour();
        if (!status) return status;
        if (!options.screenshot.empty()) return save_screenshot(options.screenshot);
        if (options.script.empty() && options.replay.empty() && !options.tour) bench_.offer_recovery();
        while (!ended()) turn(true);
        return {};
    }

    void save_settings() {
        bench_.save_tuned();
        if (!attended_) bench_.unsaved().clear();
        bench_.autosave();
    }

private:
    bool ended() const { return bench_.quitting(); }

    Reply run_line(std::string_view line) {
        router_.unsettle();
        return bench_.execute(line);
    }

    /// A script or a screenshot comes after its end; else it plays in real time.
    Status start_replay(const RunOptions& options) {
        if (Status opened = open_replay(simulation_, options); !opened) return opened;
        if (!attended_ || !options.script.empty()) return finish_replay(simulation_, options);
        bench_.note_replay();
        return {};
    }

    /// For a screenshot, it is played to its end at once.
    Status start_tour() {
        if (const Reply started = bench_.execute("tour on"); !started) return started.error();
        if (attended_) return {};
        while (bench_.touring()) bench_.tick();
        const std::optional<Report::Line> last_word = std::exchange(bench_.state().message, {});
        return last_word && last_word->tone == Report::Tone::bad ? Status(Error{last_word->text}) : Status();
    }

    /// For a screenshot, time passes only as the script says, so that the picture is always the same.
    Status follow_standard_input(const RunOptions& options) {
        LineFeed feed([this] { window_.wake(); });
        while (!ended()) {
            const LineFeed::Batch batch = feed.take();
            for (const std::string& line : batch.lines) print_reply(run_line(line));
            if (batch.end) return *batch.end;
            turn(options.screenshot.empty());
        }
        return {};
    }

    Status save_screenshot(const std::filesystem::path& file) {
        while (bench_.state().loading && !ended()) turn(false);
        if (Status safe = check_output(simulation_.stage().world, file, OutputKind::picture); !safe)
            return safe;
        bench_.resize(window_.size(), window_.scale());
        bench_.catch_up(std::nullopt);
        const double now = window_.seconds();
        player_.show_guides();
        painter_.update(bench_, now, 1, true);
        survey_.complete(simulation_, bench_.state(), painter_.renderer());
        compose(now);
        while (thumbnails_.busy()) {
            if (thumbnails_.update(window_.scale())) compose(now);
            std::this_thread::sleep_for(std::chrono::milliseconds(1));
        }
        return write_png(file, painter_.renderer().read_window(window_.size().x, window_.size().y));
    }

    double seconds_to_wait() const {
        if (bench_.catching_up() && !window_.minimised()) return 0;
        const double now = window_.seconds();
        const bool busy =
            player_.active() || bench_.auditing() || thumbnails_.busy() || !painter_.resting(now);
        const bool waits_for_time = !simulation_.time().paused || bench_.state().loading || survey_.busy();
        const double period = window_.minimised() ? paused_wait_seconds
                              : busy              ? 0.9 * window_.refresh_seconds()
                              : waits_for_time    ? resting_wait_seconds
                                                  : paused_wait_seconds;
        return last_turn_ + period - now;
    }

    /// Time that went into drawing is made up for. Time that the ticks themselves cannot keep up with is not.
    void pass_time(double seconds) {
        const double deadline = window_.seconds() + longest_slice_seconds;
        while (true) {
            const double slice = std::min(seconds, longest_slice_seconds);
            const int ticks = clock_.advance(slice, simulation_.time());
            for (int i = 0; i < ticks; ++i) {
                const double start = window_.seconds();
                bench_.tick();
                bench_.state().tick_times.add(window_.seconds() - start);
            }
            player_.settle(ticks > 0 || simulation_.time().paused);
            seconds -= slice;
            if (seconds <= 0 || window_.seconds() > deadline) return;
            player_.steer(0);
        }
    }

    void turn(bool time_passes) {
        const bool was_active = player_.active();
        const std::vector<InputEvent> events = window_.take_events(seconds_to_wait());
        const double now = window_.seconds();
        const double elapsed = now - std::exchange(last_turn_, now);
        bench_.resize(window_.size(), window_.scale());
        if (!attended_) bench_.unsaved().clear();
        bench_.update(now);
        if (window_.take_close_request()) bench_.run({"quit"});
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
        const bool shows_comparison = bench_.state().comparing && !bench_.state().comparing->rewinding;
        bench_.catch_up(std::chrono::steady_clock::now() +
                        (shows_comparison ? comparing_slice : seeking_slice));
        bool changed = painter_.update(bench_, now, runs ? clock_.blend() : 1, false);
        changed |= survey_.update(simulation_, bench_.state(), now, painter_.renderer());
        changed |=
            std::exchange(interface_changes_, bench_.interface_changes()) != bench_.interface_changes();
        changed |= window_.take_damage();
        changed |= thumbnails_.update(window_.scale());
        if (!changed && events.empty()) return;
        compose(now);
        window_.swap();
        drawing_seconds_ = std::min(window_.seconds() - drawing_start, most_drawing_made_up_seconds);
    }

    void compose(double now) {
        const Layout layout = bench_.state().layout;
        router_.settle(now);
        painter_.present(layout);
        imgui_.draw();
        window_.set_cursor(cursor());
        const std::string name =
            (bench_.unsaved().any() ? "*" : "") + path_text(simulation_.scene().file.filename());
        window_.set_title(name.empty() ? "Diorama" : name + " - Diorama");
    }

    DesktopWindow::Cursor cursor() const {
        using Cursor = DesktopWindow::Cursor;
        if (bench_.state().mouse_captured) return Cursor::captured;
        if (imgui_.pointer_is_on_text()) return Cursor::text;
        return player_.pointer_aims() ? Cursor::crosshair : Cursor::arrow;
    }

    DesktopWindow& window_;
    PicturePainter& painter_;
    Simulation& simulation_;
    Workbench bench_;
    PlayerInput player_{bench_};
    ImGuiLayer imgui_;
    EventRouter router_{bench_, player_, imgui_};
    CoverageSurvey survey_;
    ThumbnailShelf thumbnails_{[this](std::span<const DrawItem> items, int side) {
        return upload_thumbnail(painter_.renderer().draw_thumbnail(items, side));
    }};
    bool attended_ = true;  ///< A run for a screenshot has no work to keep.
    TickClock clock_;
    double last_turn_ = 0;
    double drawing_seconds_ = 0;  ///< Of the last turn.
    std::uint64_t interface_changes_ = 0;
};

}  // namespace

ExitStatus run_window(const RunOptions& options) {
    const auto resources = find_resources();
    if (!resources) return report_failure(resources.error());
    std::unique_ptr<DesktopWindow> window;
    std::optional<PicturePainter> painter;
    RendererPictures pictures([&] { return &painter->borrow(); });
    Simulation simulation(resources->assets, pictures, options.size);
    RunOptions with_a_mode = options;
    if (options.modes.empty()) with_a_mode.modes = {"follow"};
    const auto commands = start_commands(with_a_mode, simulation);
    if (!commands) return report_bad_usage(commands.error());

    auto opened = DesktopWindow::open(options.size);
    if (!opened) return report_failure(opened.error());
    window = std::move(*opened);
    auto renderer = Renderer::create(DesktopWindow::loader(), resources->shaders);
    if (!renderer) return report_failure(renderer.error());
    painter.emplace(std::move(*renderer), DesktopWindow::loader(), resources->shaders);
    WindowLoop loop(*window, *painter, simulation);
    Status status = loop.run(options, *commands);
    if (status) status = simulation.timeline().stop_recording();
    loop.save_settings();
    return status ? ExitStatus::done : report_failure(status.error());
}

}  // namespace diorama
