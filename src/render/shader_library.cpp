#include "render/shader_library.h"

#include <algorithm>
#include <array>
#include <cstdio>
#include <sstream>

#include "formats/text_file.h"

namespace diorama {
namespace {

// In the order of `Shader`, of the bits of `feature`, and of `TextureUnit`.
constexpr std::array shader_names{"surface", "sky", "opening", "line"};
constexpr std::array feature_macros{
    "TEXTURED",     "VERTEX_COLORS",  "ALPHA_TEST", "HOLE",          "CUTAWAY",      "LIT",
    "SOFT_SHADOWS", "CONTACT_SHADOW", "CREASES",    "PANEL",         "FACES_SUN",    "SKINNED",
    "PIXEL_ART",    "SPECULAR",       "NORMAL_MAP", "ROUGHNESS_MAP", "EMISSION_MAP", "METRE_GRID",
    "DEPTH_CUE",    "SUN_BEAM",       "MORE_BEAMS", "AT_GATE",       "SECOND_BEAM",  "HATCHED"};
constexpr std::array sampler_names{"u_texture",      "u_sun_shadow", "u_light_volume", "u_cutaway",
                                   "u_light_slice",  "u_bones",      "u_normal_map",   "u_roughness_map",
                                   "u_emission_map", "u_beam_shadow"};

// Contact shadows are never lit. With them, this variant would need more varyings than OpenGL 3.3 promises.
constexpr unsigned most_features = ~feature::contact_shadow;
// Variants of the surface shader that reach every line which `most_features` skips. A test checks that.
constexpr std::array other_branches{feature::contact_shadow | feature::textured | feature::hole, feature::lit,
                                    feature::lit | feature::panel, feature::lit | feature::at_gate};

constexpr std::uintmax_t max_shader_bytes = 1 << 20;

template <typename Getter>
std::string info_log(Getter get, GLuint id) {
    std::array<char, 2048> log{};
    get(id, static_cast<GLsizei>(log.size()), nullptr, log.data());
    const std::string text = log.data();
    return text.substr(0, text.find_last_not_of("\n ") + 1);
}

// Not every driver reports the source number of `#line`, so the file is coded in the line's number.
constexpr int lines_per_file = 10000;

// Drivers begin with `0:LINE`, `0(LINE)` or `ERROR: 0:LINE`.
int coded_line(const std::string& log) {
    const auto start = log.find_first_of("0123456789");
    int line = -1;
    if (start != std::string::npos && std::sscanf(log.c_str() + start, "%*d%*1[:(]%d", &line) == 1)
        return line;
    return -1;
}

}  // namespace

GLint Program::location(const char* name) {
    const auto [entry, is_new] = locations_.try_emplace(name);
    if (is_new) entry->second = glGetUniformLocation(id_, name);
    return entry->second;
}

Result<ShaderLibrary> ShaderLibrary::load(const std::filesystem::path& folder) {
    ShaderLibrary library;
    library.folder_ = folder;
    for (std::size_t i = 0; i < shader_names.size(); ++i) {
        for (const char* stage : {".vert", ".frag"}) {
            if (auto status = library.read(shader_names[i] + std::string(stage)); !status)
                return status.error();
        }
        // One variant with nearly all of the code finds most errors, and keeps the start quick.
        Program check;
        if (auto status = library.compile(check, static_cast<Shader>(i), most_features); !status)
            return status.error();
    }
    return library;
}

Result<ShaderLibrary> ShaderLibrary::reloaded() const {
    auto library = load(folder_);
    if (!library) return library;
    for (const unsigned features : other_branches) {
        Program check;
        if (auto status = library->compile(check, Shader::surface, features); !status) return status.error();
    }
    for (const auto& [key, old] : variants_) {
        if (const Status& status = library->variant(key.first, key.second).status; !status)
            return status.error();
    }
    return library;
}

Status ShaderLibrary::read(const std::string& name) {
    if (std::ranges::find(names_, name) != names_.end()) return {};
    const auto text = read_text_file(folder_ / path_from_text(name), max_shader_bytes);
    if (!text) return text.error();
    const std::size_t index = names_.size();
    names_.push_back(name);
    sources_.emplace_back();

    const std::string_view directive = "#include \"";
    std::istringstream lines(*text);
    std::size_t number = index * lines_per_file + 1;
    std::string source = fmt::format("#line {}\n", number);
    for (std::string line; std::getline(lines, line); ++number) {
        if (!line.starts_with(directive)) {
            source += line + '\n';
            // The `#line` after an `#include` is lost if it is in a branch that is skipped.
            if (line.starts_with("#el") || line.starts_with("#endif"))
                source += fmt::format("#line {}\n", number + 1);
            continue;
        }
        const std::string included = line.substr(directive.size(), line.rfind('"') - directive.size());
        if (auto status = read(included); !status) return status;
        const auto found = std::ranges::find(names_, included) - names_.begin();
        source += fmt::format("{}#line {}\n", sources_[found], number + 1);
    }
    sources_[index] = std::move(source);
    return {};
}

Status ShaderLibrary::attach(Program& program, GLenum stage, const std::string& name,
                             unsigned features) const {
    std::string source = "#version 330 core\n";
    for (std::size_t bit = 0; bit < feature_macros.size(); ++bit) {
        if ((features >> bit) & 1U) source += fmt::format("#define {}\n", feature_macros[bit]);
    }
    source += sources_[std::ranges::find(names_, name) - names_.begin()];

    const GLuint shader = glCreateShader(stage);
    const char* text = source.c_str();
    glShaderSource(shader, 1, &text, nullptr);
    glCompileShader(shader);
    glAttachShader(program.id(), shader);
    glDeleteShader(shader);  // It lives on until the program is deleted.
    GLint compiled = 0;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (compiled) return {};

    const std::string log = info_log(glGetShaderInfoLog, shader);
    const int line = coded_line(log);
    if (line < 0 || line / lines_per_file >= std::ssize(names_))
        return fail("{}: {}", path_text(folder_ / path_from_text(name)), log);
    const std::string first = log.substr(0, log.find('\n'));
    const auto cause = first.find(": ", first.find_first_of("0123456789"));
    return fail("{}:{}: {}", path_text(folder_ / path_from_text(names_[line / lines_per_file])),
                line % lines_per_file, cause == std::string::npos ? first : first.substr(cause + 2));
}

Status ShaderLibrary::compile(Program& program, Shader shader, unsigned features) const {
    const std::string name = shader_names[static_cast<std::size_t>(shader)];
    if (auto status = attach(program, GL_VERTEX_SHADER, name + ".vert", features); !status) return status;
    if (auto status = attach(program, GL_FRAGMENT_SHADER, name + ".frag", features); !status) return status;
    glLinkProgram(program.id());
    GLint linked = 0;
    glGetProgramiv(program.id(), GL_LINK_STATUS, &linked);
    if (linked) return {};
    return fail("{}.frag: {}", path_text(folder_ / path_from_text(name)),
                info_log(glGetProgramInfoLog, program.id()));
}

ShaderLibrary::Variant& ShaderLibrary::variant(Shader shader, unsigned features) {
    auto& known = variants_[{shader, features}];
    if (known) return *known;
    known = std::make_unique<Variant>();
    known->status = compile(known->program, shader, features);
    if (!known->status) return *known;
    glUseProgram(known->program.id());
    for (int unit = 0; unit < std::ssize(sampler_names); ++unit)
        known->program.set(sampler_names[unit], unit);
    return *known;
}

Program& ShaderLibrary::use(Shader shader, unsigned features) {
    Variant& wanted = variant(shader, features);
    if (!wanted.status) status_ = wanted.status;
    glUseProgram(wanted.program.id());
    return wanted.program;
}

}  // namespace diorama
