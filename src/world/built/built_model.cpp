#include "world/built/built_model.h"

#include <cassert>

#include "techniques/geometry/detail/bvh.h"
#include "world/built/extrusion.h"

namespace diorama {
namespace {

using Form = Structure::Form;

constexpr vec3 plaster_color{0.945F, 0.915F, 0.865F};
constexpr vec3 wood_color{0.85F, 0.7F, 0.52F};

/// Seen from the side, with X for the way up it and Z for its height.
std::vector<vec2> profile_of(const Structure& flight) {
    const float run = flight.size.z;
    const float height = flight.size.y;
    std::vector<vec2> profile{{-run / 2, 0}, {run / 2, 0}, {run / 2, height}};
    const int count = flight.form == Form::stairs ? riser_count(height) : 0;
    for (int step = count; step > 0; --step) {
        const auto fraction = [&](int steps) {
            return static_cast<float>(steps) / static_cast<float>(count);
        };
        const float nose = run * (fraction(step - 1) - 0.5F);
        profile.emplace_back(nose, height * fraction(step));
        if (step > 1) profile.emplace_back(nose, height * fraction(step - 1));
    }
    return profile;
}

std::vector<SkinFace> skin_of(const Structure& structure) {
    const vec3 half = structure.size / 2.0F;
    if (structure.form == Form::ramp || structure.form == Form::stairs) {
        std::vector<SkinFace> faces = extrusion_skin(std::array{profile_of(structure)}, -half.x, half.x, {});
        const auto upright = [](dvec3 point) { return dvec3(point.y, point.z, -point.x); };
        for (SkinFace& face : faces) {
            face.normal = upright(face.normal);
            for (dvec3& corner : face.corners) corner = upright(corner);
        }
        return faces;
    }
    std::vector<std::vector<vec2>> outlines = structure.outlines;
    if (outlines.empty())
        outlines = {{{-half.x, -half.z}, {half.x, -half.z}, {half.x, half.z}, {-half.x, half.z}}};
    const float bottom = structure.form == Form::floor ? -structure.size.y : 0;
    return extrusion_skin(outlines, bottom, bottom + structure.size.y, structure.cuts);
}

/// Metres across one repeat of the planks.
constexpr float plank_tile = 2.4F;

/// Grey boards of several shades, with their ends staggered.
TexturePtr make_planks() {
    constexpr int size = 256;
    constexpr int board = 16;
    Image image{size, size};
    float sum = 0;
    for (int i = 0; i < size * size; ++i) {
        const int row = i / size / board;
        const int along = (i + row * 93) % size;
        const int shade = (row * 7 + along / (size / 2) * 4) % 9;
        const bool is_seam = i / size % board == 0 || along % (size / 2) == 0;
        const int level = 255 - 3 * shade - i / size * 5 % 4 - (is_seam ? 22 : 0);
        image.rgba.insert(image.rgba.end(), 3, static_cast<std::uint8_t>(level));
        image.rgba.push_back(255);
        sum += static_cast<float>(level);
    }
    return std::make_shared<const Texture>(
        Texture{.image = std::move(image), .mean_color = vec3(sum / (255 * size * size))});
}

/// The material of the faces that look this way.
Material material_for(Form form, dvec3 normal) {
    if (form == Form::wall && std::abs(normal.z) > 0.9999)
        return {.name = normal.z > 0 ? "right" : "left", .color = plaster_color};
    if (form == Form::ceiling && normal.y < -0.5)
        return {.name = "ceiling", .color = {0.97F, 0.955F, 0.925F}};
    if (form == Form::floor && normal.y > 0.5) {
        static const TexturePtr planks = make_planks();
        return {.name = "floor", .color = wood_color, .texture = planks};
    }
    if ((form == Form::ramp || form == Form::stairs) && normal.y > 0.01)
        return {.name = "tread", .color = wood_color * 0.85F};
    return {.name = "edge", .color = plaster_color};
}

/// A fan from the middle, where corners may lie in a row.
void add_skin_face(const SkinFace& face, Model& model) {
    const std::size_t count = face.corners.size();
    const auto first = static_cast<std::uint32_t>(model.positions.size());
    dvec3 middle(0);
    bool has_row = false;
    for (std::size_t i = 0; i < count; ++i) {
        const dvec3 corner = face.corners[i];
        model.positions.emplace_back(corner);
        middle += corner / static_cast<double>(count);
        has_row = has_row || glm::dot(glm::normalize(corner - face.corners[(i + count - 1) % count]),
                                      glm::normalize(face.corners[(i + 1) % count] - corner)) > 0.9999;
    }
    if (has_row) model.positions.emplace_back(middle);
    model.normals.resize(model.positions.size(), vec3(face.normal));
    const std::uint32_t hub = has_row ? first + static_cast<std::uint32_t>(count) : first;
    for (std::uint32_t i = 0; i < count; ++i) {
        std::uint32_t a = first + i;
        std::uint32_t b = first + (i + 1) % static_cast<std::uint32_t>(count);
        const Triangle triangle{model.positions[hub], model.positions[a], model.positions[b]};
        if (a == hub || b == hub) continue;
        if (glm::dot(triangle.area_normal(), vec3(face.normal)) < 0) std::swap(a, b);
        model.indices.insert(model.indices.end(), {hub, a, b});
    }
}

Model model_of(const Structure& structure) {
    std::vector<SkinFace> faces = skin_of(structure);
    Model model;
    Part part{std::string(form_names.at(static_cast<std::size_t>(structure.form)))};
    while (!faces.empty()) {
        const Material material = material_for(structure.form, faces.front().normal);
        const auto first = static_cast<std::uint32_t>(model.indices.size());
        for (SkinFace& face : std::exchange(faces, {})) {
            if (material_for(structure.form, face.normal).name == material.name) {
                add_skin_face(face, model);
            } else {
                faces.push_back(std::move(face));
            }
        }
        part.surfaces.push_back({first, static_cast<std::uint32_t>(model.indices.size()) - first,
                                 static_cast<std::uint32_t>(model.materials.size())});
        model.materials.push_back(material);
    }
    // A wall that lies wholly in another has no face of its own, but a model needs a triangle.
    if (model.indices.empty()) {
        model = {
            .positions = {vec3(0)}, .normals = {world_up}, .indices = {0, 0, 0}, .materials = {{"edge"}}};
        model.bounds = Aabb::around({0, structure.size.y / 2, 0}, structure.size / 2.0F);
        part.surfaces = {{0, 3, 0}};
    }
    for (const vec3 position : model.positions) {
        model.bounds.add(position);
        if (structure.form == Form::floor) model.uvs.push_back(vec2(position.x, position.z) / plank_tile);
    }
    part.index_count = static_cast<std::uint32_t>(model.indices.size());
    part.bounds = model.bounds;
    model.parts.push_back(std::move(part));
    return model;
}

/// The tree reads the model's arrays, so the two live and go together.
struct BuiltMesh {
    explicit BuiltMesh(const Structure& structure) : model(model_of(structure)), tree(model.mesh()) {}

    Model model;
    Bvh tree;
};

}  // namespace

void give_built_mesh(ObjectSpec& spec) {
    if (spec.kind != Kind::built || spec.model) return;
    assert(spec.structure);
    const auto mesh = std::make_shared<const BuiltMesh>(*spec.structure);
    spec.model = {mesh, &mesh->model};
    spec.tree = {mesh, &mesh->tree};
}

}  // namespace diorama
