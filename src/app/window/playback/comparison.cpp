#include "app/window/playback/comparison.h"

#include <algorithm>

#include <fmt/ranges.h>

namespace diorama {
namespace {

using Comparing = WindowState::Comparing;

std::string figure_text(const Figure& figure) {
    const int decimals = figure.unit == "°/s" || figure.unit.empty() ? 0 : figure.unit == "%" ? 1 : 2;
    return fmt::format("{:.{}f} {}", figure.value, decimals, figure.unit == "1/s" ? "/s" : figure.unit);
}

std::vector<Comparing::Row> rows_of(const std::array<TrialCamera, 2>& cameras) {
    const std::vector<Figure> a = cameras[0].figures().figures();
    const std::vector<Figure> b = cameras[1].figures().figures();
    std::vector<Comparing::Row> rows;
    // More would not fit under the pictures. `versus` gives them all.
    constexpr std::array<std::string_view, 9> shown{"own_room",    "least_own_room", "well_framed",
                                                    "far_behind",  "jolts",          "in_sight",
                                                    "median_boom", "reversals",      "shake"};
    for (std::size_t i = 0; i < a.size(); ++i) {
        if (std::ranges::find(shown, a[i].key) == shown.end()) continue;
        Comparing::Row& row = rows.emplace_back();
        row = {std::string(a[i].label), {figure_text(a[i]), figure_text(b[i])}};
        if (a[i].better != 0 && row.values[0] != row.values[1])
            row.better = (b[i].value > a[i].value) == (a[i].better > 0) ? 1 : 0;
    }
    return rows;
}

/// Each side's values of the parameters in which they differ.
std::array<std::string, 2> differences_of(const std::array<TrialCamera, 2>& cameras) {
    std::array<std::vector<std::string>, 2> words;
    const std::vector<Parameter>& a = cameras[0].parameters().all();
    const std::vector<Parameter>& b = cameras[1].parameters().all();
    for (std::size_t i = 0; i < a.size(); ++i) {
        if (a[i].get() == b[i].get()) continue;
        const std::string_view name = a[i].key().substr(a[i].key().find('.') + 1);
        for (std::size_t side = 0; side < 2; ++side) {
            const vec3 rounded = glm::round((side == 0 ? a : b)[i].get() * 100.0F) / 100.0F;
            words[side].push_back(fmt::format("{} {}", name, a[i].text_of(rounded)));
        }
    }
    return {fmt::format("{}", fmt::join(words[0], ", ")), fmt::format("{}", fmt::join(words[1], ", "))};
}

}  // namespace

CameraComparison::CameraComparison(const Session& live, CameraTrial::Span span)
    : live_(live.simulation()),
      shown_(std::make_unique<CameraTrial>(live, span)),
      spare_(std::make_unique<CameraTrial>(live, span)) {
    view_.span = {span.from, span.to};
    view_.now = span.from;
}

Status CameraComparison::pin(const std::string& words) {
    TrialCamera pinned(live_);
    pinned.take_parameters(live_.parameters());
    if (Status changed = pinned.change_parameters(words); !changed) return changed;
    shown_->cameras()[0].take_parameters(pinned.parameters());
    view_.pinned = words;
    note_change();
    return {};
}

void CameraComparison::note_change() {
    changed_ = view_.measuring = true;
    view_.differences = differences_of(shown_->cameras());
}

void CameraComparison::update(float aspect, std::optional<Timeline::Deadline> deadline) {
    if (std::exchange(aspect_, aspect) != aspect) {
        shown_->restart(aspect_);
        note_change();
    }
    const bool sliding = shown_->cameras()[1].take_parameters(live_.parameters());
    if (sliding) note_change();
    showing_ = shown_->ready(deadline);
    view_.rewinding = !showing_;
    view_.has_pictures |= showing_;
    if (showing_) view_.now = shown_->now();
    // While a slider moves, the picture needs the time, and the figures would be out of date at once.
    if (!showing_ || (sliding && deadline)) return;
    if (view_.measuring) measure(deadline);
    if (!view_.measuring) spare_is_at_start_ = spare_->ready(deadline);
}

void CameraComparison::restart_spare() {
    for (std::size_t side = 0; side < 2; ++side)
        spare_->cameras()[side].take_parameters(shown_->cameras()[side].parameters());
    spare_->restart(aspect_);
    spare_is_at_start_ = false;
}

void CameraComparison::measure(std::optional<Timeline::Deadline> deadline) {
    if (std::exchange(changed_, false)) restart_spare();
    if (!spare_->ready(deadline)) return;
    while (!spare_->done()) {
        spare_->tick();
        if (deadline && std::chrono::steady_clock::now() > *deadline) return;
    }
    view_.rows.clear();
    if (spare_->cameras()[0].figures().ticks() > 0) view_.rows = rows_of(spare_->cameras());
    view_.measuring = false;
    restart_spare();
}

void CameraComparison::tick() {
    if (!showing_) return;
    if (!shown_->done()) {
        shown_->tick();
        return;
    }
    showing_ = false;
    if (view_.measuring) {
        shown_->restart(aspect_);
    } else {
        std::swap(shown_, spare_);
        restart_spare();
    }
}

}  // namespace diorama
