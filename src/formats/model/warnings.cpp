#include "formats/model/warnings.h"

#include <fmt/format.h>

namespace diorama {

void Warnings::add(std::string_view file, std::uint32_t line, std::string_view cause, std::size_t times) {
    constexpr std::size_t max_entries = 100;
    if (const auto known = entry_of_cause_.find(cause); known != entry_of_cause_.end()) {
        entries_[known->second].times += times;
    } else if (entries_.size() < max_entries) {
        entry_of_cause_.emplace(cause, entries_.size());
        entries_.push_back({std::string(file), line, std::string(cause), times});
    } else {
        left_out_ += times;
    }
}

void Warnings::add(const Warnings& later) {
    for (const Entry& entry : later.entries_) add(entry.file, entry.line, entry.cause, entry.times);
    left_out_ += later.left_out_;
}

std::vector<std::string> Warnings::lines() const {
    std::vector<std::string> lines;
    for (const Entry& entry : entries_) {
        lines.push_back(fmt::format("{}{}: {}{}", entry.file,
                                    entry.line > 0 ? fmt::format(":{}", entry.line) : "", entry.cause,
                                    entry.times > 1 ? fmt::format(" ({} times)", entry.times) : ""));
    }
    if (left_out_ > 0) lines.push_back(fmt::format("{}: {} more warnings", entries_.front().file, left_out_));
    return lines;
}

}  // namespace diorama
