// The GLSL programs, each compiled once for every set of features that is really used.
#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <unordered_map>
#include <vector>

#include "core/result.h"
#include "render/gl_objects.h"
#include "techniques/geometry/pose.h"

namespace diorama {

/// NAME.vert and NAME.frag in the shader folder.
enum class Shader { surface, sky, opening, line };

/// Feature bits. Each defines a GLSL macro with the same name in capitals.
namespace feature {
inline constexpr unsigned textured = 1U << 0U;
inline constexpr unsigned vertex_colors = 1U << 1U;
inline constexpr unsigned alpha_test = 1U << 2U;
inline constexpr unsigned hole = 1U << 3U;
inline constexpr unsigned cutaway = 1U << 4U;
inline constexpr unsigned lit = 1U << 5U;
inline constexpr unsigned soft_shadows = 1U << 6U;
inline constexpr unsigned contact_shadow = 1U << 7U;
inline constexpr unsigned creases = 1U << 8U;
inline constexpr unsigned panel = 1U << 9U;
inline constexpr unsigned faces_sun = 1U << 10U;
inline constexpr unsigned skinned = 1U << 11U;
inline constexpr unsigned pixel_art = 1U << 12U;
inline constexpr unsigned specular = 1U << 13U;
inline constexpr unsigned normal_map = 1U << 14U;
inline constexpr unsigned roughness_map = 1U << 15U;
inline constexpr unsigned emission_map = 1U << 16U;
inline constexpr unsigned metre_grid = 1U << 17U;
inline constexpr unsigned depth_cue = 1U << 18U;
inline constexpr unsigned sun_beam = 1U << 19U;
inline constexpr unsigned more_beams = 1U << 20U;
inline constexpr unsigned at_gate = 1U << 21U;
inline constexpr unsigned second_beam = 1U << 22U;
inline constexpr unsigned hatched = 1U << 23U;
}  // namespace feature

class Program {
public:
    Program() : id_(glCreateProgram()) {}
    ~Program() { glDeleteProgram(id_); }
    Program(const Program&) = delete;
    Program& operator=(const Program&) = delete;

    GLuint id() const { return id_; }

    // The program must be in use, and `name` a literal. A uniform that this variant lacks is ignored.
    void set(const char* name, int value) { glUniform1i(location(name), value); }
    void set(const char* name, float value) { glUniform1f(location(name), value); }
    void set(const char* name, vec2 value) { glUniform2fv(location(name), 1, &value.x); }
    void set(const char* name, vec3 value) { glUniform3fv(location(name), 1, &value.x); }
    void set(const char* name, vec4 value) { glUniform4fv(location(name), 1, &value.x); }
    void set(const char* name, const mat3& value) {
        glUniformMatrix3fv(location(name), 1, false, &value[0].x);
    }
    void set(const char* name, const mat4& value) {
        glUniformMatrix4fv(location(name), 1, false, &value[0].x);
    }
    void set(const char* name, std::span<const vec4> values) {
        glUniform4fv(location(name), static_cast<GLsizei>(values.size()), &values[0].x);
    }
    void set(const char* name, std::span<const mat4> values) {
        glUniformMatrix4fv(location(name), static_cast<GLsizei>(values.size()), false, &values[0][0].x);
    }

private:
    GLint location(const char* name);

    GLuint id_;
    std::unordered_map<const char*, GLint> locations_;
};

class ShaderLibrary {
public:
    /// Reads every file and checks that it compiles. An error names the file and the line.
    static Result<ShaderLibrary> load(const std::filesystem::path& folder);

    /// Binds the variant, compiling it on first use.
    Program& use(Shader shader, unsigned features = 0);
    /// Fails if a variant that was used since the last call does not compile.
    Status take_status() { return std::exchange(status_, {}); }

    /// Reads the files again, and compiles every variant in use and both sides of every `#ifdef`.
    Result<ShaderLibrary> reloaded() const;

private:
    struct Variant {
        Program program;
        Status status;
    };

    Variant& variant(Shader shader, unsigned features);
    Status read(const std::string& name);
    Status compile(Program& program, Shader shader, unsigned features) const;
    Status attach(Program& program, GLenum stage, const std::string& name, unsigned features) const;

    std::filesystem::path folder_;
    std::vector<std::string> names_;
    std::vector<std::string> sources_;  ///< With every `#include` expanded.
    std::map<std::pair<Shader, unsigned>, std::unique_ptr<Variant>> variants_;
    Status status_;
};

}  // namespace diorama
