#include "app/window/background_audit.h"

#include <chrono>

#include "core/words.h"
#include "editor/warnings/lasting_gates.h"

namespace diorama {

Status BackgroundAudit::start(const Simulation& original) {
    audit_.reset();
    found_.reset();
    error_.clear();
    file_ = original.scene().file;
    parameters_ = original.setup().parameters;
    level_ = original.stage().history.level.fingerprint();
    copy_.emplace(original.stage().asset_folder, original.pictures(), original.picture_size());
    const std::vector<Parameter>& parameters = original.parameters().all();
    for (std::size_t i = 0; i < parameters.size(); ++i)
        copy_->simulation().parameters().all()[i].set(parameters[i].get());
    Status status = copy_->open({file_, original.scene().room, original.capture()});
    const World& world = original.stage().world;
    if (status &&
        std::ranges::any_of(world.gates(), [&](const Gate& gate) { return is_lasting(world, gate); }))
        status = copy_->simulation().set_mode("portals", true);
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
    const bool stale = found_ && (original.setup().parameters != parameters_ ||
                                  original.stage().history.level.fingerprint() != level_);
    if (!audit_) return std::exchange(stale_, stale) != stale;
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
        return {{{progress > 0 ? fmt::format("Audit: walked {:.0f}% of the floor", 100 * progress)
                               : "Audit: mapping the floor"}},
                {{"Audit", "audit off", true}}};
    }
    using enum Report::Severity;
    Report report{
        {{error_.empty() ? "Not audited yet" : "The audit has failed", error_.empty() ? plain : bad}},
        {{"Audit", "audit"}}};
    if (!error_.empty()) report.lines.push_back({error_, bad});
    if (!found_) return report;
    const bool is_whole = found_->visited >= 1;
    report.lines.front() = {stale_ ? "The audit is stale: run it again"
                            : is_whole
                                ? fmt::format("Audit: own room {:.0f}%, framed {:.0f}%",
                                              100 * found_->own_room, 100 * found_->well_framed)
                                : fmt::format("The audit was stopped at {:.0f}%", 100 * found_->visited),
                            stale_ || !is_whole ? plain
                            : found_->is_good() ? good
                                                : bad};
    if (stale_) report.lines.push_back({"Stale, since a parameter or the level has changed."});
    for (std::string& line :
         std::array{fmt::format("{} frames, over {:.0f}% of {:.0f} m²", found_->frames, 100 * found_->visited,
                                found_->walkable_area),
                    fmt::format("Own room {:.1f}%, and {:.0f}% at worst", 100 * found_->own_room,
                                100 * found_->least_own_room),
                    fmt::format("In sight {:.1f}%, well framed {:.1f}%", 100 * found_->hero_visible,
                                100 * found_->well_framed),
                    fmt::format("Far behind a wall {:.1f}%", 100 * found_->far_behind),
                    fmt::format("Jolts {}, median boom {:.2f} m", found_->jolts, found_->median_boom)})
        report.lines.push_back({std::move(line)});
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
