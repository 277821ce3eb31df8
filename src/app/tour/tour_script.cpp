#include "app/tour/tour_script.h"

#include <algorithm>
#include <map>
#include <sstream>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "formats/text_file.h"

namespace diorama {
namespace {

constexpr std::uintmax_t max_tour_bytes = 1U << 20U;
constexpr int most_ticks_a_line = 3600;
constexpr int widest_picture = 4096;

using CueKind = TourCue::Kind;

/// None for a word that is not one to three numbers.
std::vector<double> numbers_in(const Word& word) {
    const auto count = static_cast<int>(std::ranges::count(word.text, ',')) + 1;
    if (count > 3) return {};
    const auto numbers = parse_numbers(word.text, count);
    if (!numbers) return {};
    std::vector<double> all{numbers->x, numbers->y, numbers->z};
    all.resize(count);
    return all;
}

std::string line_of(std::span<const Word> words) {
    std::string line;
    for (const Word& word : words) {
        line += fmt::format("{}{}{}{}", line.empty() ? "" : " ", word.key, word.key.empty() ? "" : "=",
                            as_word(word.text));
    }
    return line;
}

/// The same for two commands that differ in nothing but their numbers.
std::string form_of(std::span<const Word> words) {
    std::vector<Word> form(words.begin(), words.end());
    for (Word& word : form) {
        if (const std::size_t count = numbers_in(word).size(); count > 0) word.text.assign(count, '#');
    }
    return line_of(form);
}

/// Of two commands of one form.
std::string command_between(std::span<const Word> from, std::span<const Word> to, double fraction) {
    std::vector<Word> words(to.begin(), to.end());
    for (std::size_t i = 0; i < words.size(); ++i) {
        std::vector<double> numbers = numbers_in(to[i]);
        const std::vector<double> start = numbers_in(from[i]);
        for (std::size_t j = 0; j < numbers.size(); ++j)
            numbers[j] = std::lerp(start[j], numbers[j], fraction);
        if (!numbers.empty()) words[i].text = fmt::format("{:.7g}", fmt::join(numbers, ","));
    }
    return line_of(words);
}

class TourReader {
public:
    explicit TourReader(TourScript& script) : script_(script) {}

    Status read_line(std::string_view line, int number) {
        line_ = number;
        const auto words = split_words(line);
        if (!words) return words.error();
        if (words->empty()) return {};
        const std::string& verb = words->front().text;
        const std::span<const Word> rest = std::span(*words).subspan(1);
        if (verb == "step") return read_step(rest);
        if (verb == "glide") return read_glide(rest);
        if (verb == "caption") return read_caption(rest);
        if (verb == "picture") return read_shot(CueKind::picture, rest);
        if (verb == "film") return read_shot(CueKind::film, rest);
        if (verb == "onscreen" || verb == "handover") {
            if (rest.empty()) return fail("{} needs a command", verb);
            add({verb == "onscreen" ? CueKind::onscreen : CueKind::handover, line_of(rest)});
            return {};
        }
        last_of_form_[form_of(*words)] = *words;
        add({CueKind::command, line_of(*words)});
        return {};
    }

private:
    void add(TourCue cue, int ticks_from_now = 0) {
        cue.tick = script_.ticks + ticks_from_now;
        cue.line = line_;
        script_.cues.push_back(std::move(cue));
    }

    static Result<int> tick_count(std::span<const Word> words) {
        const auto args = Arguments::parse(std::array{arg::integer("TICKS", 1, most_ticks_a_line)}, words);
        if (!args) return args.error();
        return args->integer("TICKS");
    }

    Status read_step(std::span<const Word> words) {
        const auto ticks = words.empty() ? 1 : tick_count(words);
        if (!ticks) return ticks.error();
        script_.ticks += *ticks;
        return {};
    }

    Status read_glide(std::span<const Word> words) {
        if (words.size() < 2) return fail("glide needs a number of ticks, and then a command");
        const auto ticks = tick_count(words.first(1));
        if (!ticks) return ticks.error();
        const std::span<const Word> to = words.subspan(1);
        const auto from = last_of_form_.find(form_of(to));
        if (from == last_of_form_.end())
            return fail("glide needs an earlier '{}' that differs only in its numbers", to.front().text);
        for (int tick = 1; tick <= *ticks; ++tick) {
            const double fraction = glm::smoothstep(0.0, 1.0, static_cast<double>(tick) / *ticks);
            add({CueKind::command, command_between(from->second, to, fraction)}, tick);
        }
        from->second.assign(to.begin(), to.end());
        return {};
    }

    Status read_caption(std::span<const Word> words) {
        const auto args = Arguments::parse(std::array{arg::text("TITLE"), arg::text("TEXT")}, words);
        if (!args) return args.error();
        add({CueKind::caption, args->text("TEXT"), args->text("TITLE")});
        return {};
    }

    Status read_shot(CueKind kind, std::span<const Word> words) {
        const std::array declared{arg::text("FILE"), maybe(arg::integer("width", 16, widest_picture)),
                                  maybe(arg::toggle("overlays")), maybe(arg::choice("fps", {"20", "10"}))};
        const auto args = Arguments::parse(declared, words);
        if (!args) return args.error();
        const std::string file = args->text("FILE");
        // A GIF counts in hundredths of a second, and only these rates are whole in both those and ticks.
        add({.kind = kind,
             .text = kind == CueKind::film && file == "off" ? "" : file,
             .width = args->integer("width", 640),
             .ticks_a_frame = args->text("fps") == "10" ? 6 : 3,
             .overlays = args->toggle("overlays")});
        return {};
    }

    TourScript& script_;
    int line_ = 0;
    std::map<std::string, std::vector<Word>> last_of_form_;
};

}  // namespace

Error TourScript::fault(const TourCue& cue, const Error& cause) const {
    return fail("{}:{}: {}", path_text(file), cue.line, cause.message);
}

Result<TourScript> read_tour(const std::filesystem::path& file) {
    const auto text = read_text_file(file, max_tour_bytes);
    if (!text) return text.error();
    TourScript script{file};
    TourReader reader(script);
    std::istringstream lines(*text);
    int number = 0;
    for (std::string line; std::getline(lines, line);) {
        if (const Status read = reader.read_line(line, ++number); !read)
            return script.fault({.line = number}, read.error());
    }
    std::ranges::stable_sort(script.cues, {}, &TourCue::tick);
    if (!script.cues.empty()) script.ticks = std::max(script.ticks, script.cues.back().tick);
    return script;
}

}  // namespace diorama
