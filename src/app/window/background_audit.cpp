#include "app/window/background_audit.h"

#include <chrono>

#include "core/words.h"

namespace diorama {

Status BackgroundAudit::start(const Simulation& original) {
    audit_.reset();
    found_.reset();
    error_.clear();
    file_ = original.scene().file;
    copy_.emplace(original.stage().asset_folder, original.pictures(), original.picture_size());
    const std::vector<Parameter>& parameters = original.parameters().all();
    for (std::size_t i = 0; i < parameters.size(); ++i)
        copy_->simulation().parameters().all()[i].set(parameters[i].get());
    Status status = copy_->open({file_, original.scene().room, original.capture()});
    if (status) audit_.emplace(*copy_, AuditSettings{});
    return status;
}

void BackgroundAudit::stop() {
    if (audit_ && audit_->report().frames > 0) found_ = audit_->report();
    audit_.reset();
    copy_.reset();
}

bool BackgroundAudit::update(const Simulation& original) {
    if (std::exchange(file_, original.scene().file) != original.scene().file) {
        stop();
        found_.reset();
        error_.clear();
        return true;
    }
    if (!audit_) return false;
    using Clock = std::chrono::steady_clock;
    const Clock::time_point end = Clock::now() + std::chrono::milliseconds(30);
    Status status;
    while (status && !audit_->done() && Clock::now() < end) status = audit_->advance();
    if (!status) error_ = status.error().message;
    if (!status || audit_->done()) stop();
    return true;
}

Report BackgroundAudit::report() const {
    if (audit_) {
        const float progress = audit_->progress();
        return {{{progress > 0 ? fmt::format("Walked {:.0f}% of the floor", 100 * progress)
                               : "Mapping the floor"}},
                {{"Stop the audit", "audit off"}}};
    }
    Report report{.buttons = {{"Audit", "audit"}}};
    if (!error_.empty()) report.lines.push_back({error_, Report::Severity::bad});
    if (!found_) return report;
    report.lines.push_back(
        {fmt::format("In sight in {:.1f}% of {} frames, over {:.0f}% of {:.0f} m². Median boom {:.2f} m.",
                     100 * found_->hero_visible, found_->frames, 100 * found_->visited, found_->walkable_area,
                     found_->median_boom),
         found_->trouble.empty() ? Report::Severity::good : Report::Severity::bad});
    constexpr std::size_t most_buttons = 8;
    for (const TroubleSpot& spot :
         std::span(found_->trouble).first(std::min(found_->trouble.size(), most_buttons))) {
        report.buttons.push_back(
            {fmt::format("{}: {}", report.buttons.size(), describe(spot)),
             fmt::format("move hero at={} rot={},0,0", as_word(spot.feet), glm::degrees(spot.yaw))});
    }
    return report;
}

}  // namespace diorama
