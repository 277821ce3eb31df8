#include "render/creases.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <tuple>

namespace diorama {
namespace {

// Shorter edges are the grain of a scan or of an ornament, and would only darken it.
constexpr float shortest_crease = 0.2F;
constexpr float shortest_wing = 0.04F;
constexpr float flattest_crease_cosine = 0.87F;
constexpr float line_step = 0.003F;
constexpr std::size_t max_creased_triangles = 300'000;

/// An edge, as one of its triangles has it.
struct HalfEdge {
    /// The endless line that it lies on, in steps: its direction, and its point nearest the model's centre.
    std::array<int, 6> line;
    std::array<float, 2> span;  ///< From where to where along the line.
    std::array<std::uint32_t, 2> indices;
    std::size_t part = 0;
    vec3 inward;      ///< From the edge into the triangle.
    float depth = 0;  ///< How far the triangle reaches that way.
};

/// The large flat faces of a model, for asking whether a line runs right along one.
class Sheets {
public:
    /// How far off a sheet a line may be, in metres.
    static constexpr float reach = 0.03F;

    explicit Sheets(const Model& model)
        : bounds_(model.bounds.grown(reach)), cells_(index_of({0, 0, cells_along})) {
        constexpr float least_area = 0.1F;
        constexpr std::size_t most_sheets = 50'000;
        for (const Part& part : model.parts) {
            for (const Surface& surface : part.surfaces) {
                if (model.materials[surface.material].opacity < 1) continue;
                for (std::uint32_t i = 0; i < surface.index_count && sheets_.size() < most_sheets; i += 3) {
                    const Triangle triangle = model.mesh().triangle((surface.first_index + i) / 3);
                    const float area = glm::length(triangle.area_normal()) / 2;
                    if (area > least_area && std::isfinite(area))
                        sheets_.push_back(
                            {triangle, Plane::through(triangle.a, triangle.area_normal() / (2 * area))});
                }
            }
        }
        for (std::uint32_t i = 0; i < sheets_.size(); ++i) {
            const Aabb box = sheets_[i].triangle.bounds().grown(reach);
            const glm::ivec3 low = cell_of(box.min);
            const glm::ivec3 high = cell_of(box.max);
            for (int z = low.z; z <= high.z; ++z) {
                for (int y = low.y; y <= high.y; ++y) {
                    for (int x = low.x; x <= high.x; ++x) cells_[index_of({x, y, z})].push_back(i);
                }
            }
        }
    }

    /// The planes of the sheets that go on to both sides of the middle of a line.
    std::vector<Plane> along(vec3 from, vec3 to) const {
        const vec3 middle = (from + to) / 2.0F;
        const vec3 way = glm::normalize(to - from);
        std::vector<const Sheet*> close;
        for (const std::uint32_t i : cells_[index_of(cell_of(middle))]) {
            const Plane& plane = sheets_[i].plane;
            if (std::abs(plane.distance(from)) < reach && std::abs(plane.distance(to)) < reach)
                close.push_back(&sheets_[i]);
        }
        std::vector<Plane> planes;
        for (const Sheet* sheet : close) {
            const vec3 aside = glm::cross(way, sheet->plane.normal) * (reach / 2);
            const auto goes_on = [&](const Sheet* other) {
                return std::abs(glm::dot(other->plane.normal, sheet->plane.normal)) > 0.999F &&
                       other->holds(middle - aside);
            };
            if (sheet->holds(middle + aside) && std::ranges::any_of(close, goes_on))
                planes.push_back(sheet->plane);
        }
        return planes;
    }

private:
    static constexpr int cells_along = 16;

    struct Sheet {
        Triangle triangle;
        Plane plane;

        bool holds(vec3 point) const {
            const auto inside = [&](vec3 from, vec3 to) {
                return glm::dot(glm::cross(to - from, point - from), plane.normal) >= 0;
            };
            return inside(triangle.a, triangle.b) && inside(triangle.b, triangle.c) &&
                   inside(triangle.c, triangle.a);
        }
    };

    glm::ivec3 cell_of(vec3 point) const {
        return glm::clamp((point - bounds_.min) / bounds_.size() * float{cells_along}, 0.0F,
                          cells_along - 1.0F);
    }

    static int index_of(glm::ivec3 cell) { return cell.x + cells_along * (cell.y + cells_along * cell.z); }

    Aabb bounds_;
    std::vector<Sheet> sheets_;
    std::vector<std::vector<std::uint32_t>> cells_;
};

bool is_plain(const Model& model) {
    const auto patterned = [](const Material& material) { return material.texture != nullptr; };
    const auto lit = [](const Material& material) { return material.emission == vec3(0); };
    return model.colors.empty() && std::ranges::none_of(model.materials, patterned) &&
           std::ranges::any_of(model.materials, lit);
}

bool has_one_color(const Model& model) {
    return std::ranges::all_of(model.materials, [&](const Material& material) {
        return material.opacity < 1 || glm::distance(material.color, model.materials[0].color) < 0.2F;
    });
}

void add_half_edges(const Model& model, std::size_t part, std::vector<HalfEdge>& half_edges) {
    const auto indices = model.mesh(model.parts[part]).indices;
    for (std::size_t i = 0; i < indices.size(); ++i) {
        const auto corner = [&](std::size_t ahead) { return indices[i - i % 3 + (i + ahead) % 3]; };
        const auto place = [&](std::uint32_t index) {
            return model.positions[index] - model.bounds.center();
        };
        std::array ends{corner(0), corner(1)};
        // Either triangle at an edge has to take it the same way round. No edge is likely to be square to
        // this.
        if (glm::dot(place(ends[1]) - place(ends[0]), vec3(0.61F, 0.73F, 0.31F)) < 0)
            std::swap(ends[0], ends[1]);
        const vec3 from = place(ends[0]);
        const float length = glm::distance(from, place(ends[1]));
        if (!(length > shortest_wing)) continue;
        const vec3 along = (place(ends[1]) - from) / length;
        const vec3 inward = glm::cross(glm::cross(along, place(corner(2)) - from), along);
        if (!(glm::length(inward) > 1e-5F)) continue;
        const float start = glm::dot(from, along);
        const glm::ivec3 way = glm::round(along * 64.0F);
        const glm::ivec3 foot =
            glm::floor(glm::clamp((from - along * start) / line_step, -1e9F, 1e9F) + 0.37F);
        half_edges.push_back({{way.x, way.y, way.z, foot.x, foot.y, foot.z},
                              {start, start + length},
                              ends,
                              part,
                              glm::normalize(inward),
                              glm::length(inward)});
    }
}

// Where two of them lie flat against each other, the surface simply goes on.
bool is_crease(std::span<const HalfEdge* const> half_edges) {
    half_edges = half_edges.first(std::min<std::size_t>(half_edges.size(), 16));
    bool is_long = false;
    for (const HalfEdge* a : half_edges) {
        is_long |= a->span[1] - a->span[0] > shortest_crease;
        for (const HalfEdge* b : half_edges) {
            if (glm::dot(a->inward, b->inward) < -flattest_crease_cosine) return false;
        }
    }
    return is_long;
}

// A line is drawn a little nearer than it is, so it would show through a sheet that it lies right behind.
// Returns nothing if the line lies between two sheets.
std::optional<vec3> side_that_shows(const Sheets& sheets, vec3 from, vec3 to,
                                    std::span<const HalfEdge* const> half_edges) {
    constexpr float clear_of_sheet = 0.003F;
    vec3 side(0);
    for (const Plane& plane : sheets.along(from, to)) {
        const float height = plane.distance((from + to) / 2.0F);
        vec2 range(height);
        for (const HalfEdge* half_edge : half_edges) {
            const float tip = height + glm::dot(half_edge->inward, plane.normal) * half_edge->depth;
            range = {std::min(range.x, tip), std::max(range.y, tip)};
        }
        const bool behind = range.x < -clear_of_sheet;
        if (behind == (range.y > clear_of_sheet)) continue;
        const vec3 shows = behind ? -plane.normal : plane.normal;
        if (glm::dot(shows, side) < -0.9F) return std::nullopt;
        side = shows;
    }
    return side;
}

// Pieces of a wall often meet partway along an edge, so each stretch between two corners is judged alone.
void add_creases_on_line(const Model& model, const Sheets& sheets, std::span<const HalfEdge> half_edges,
                         std::size_t least_half_edges, std::vector<std::vector<CreaseEnd>>& creases) {
    if (half_edges.size() < least_half_edges) return;
    std::vector<std::pair<float, std::uint32_t>> corners;
    for (const HalfEdge& half_edge : half_edges) {
        for (const int end : {0, 1}) corners.emplace_back(half_edge.span[end], half_edge.indices[end]);
    }
    std::ranges::sort(corners);
    std::vector<const HalfEdge*> here;
    const std::vector<CreaseEnd>* last_lines = nullptr;
    float last_end = 0;
    for (std::size_t i = 1, next = 0; i < corners.size(); ++i) {
        if (corners[i].first - corners[i - 1].first < line_step) continue;
        const float middle = (corners[i - 1].first + corners[i].first) / 2;
        while (next < half_edges.size() && half_edges[next].span[0] < middle)
            here.push_back(&half_edges[next++]);
        std::erase_if(here, [&](const HalfEdge* half_edge) { return half_edge->span[1] < middle; });
        if (here.size() < least_half_edges || !is_crease(here)) continue;
        const vec3 from = model.positions[corners[i - 1].second];
        const vec3 to = model.positions[corners[i].second];
        auto& lines = creases[here[0]->part];
        const auto side = side_that_shows(sheets, from, to, here);
        if (!side) continue;
        if (&lines == last_lines && last_end == corners[i - 1].first && lines.back().side == *side) {
            lines.back().position = to;
        } else {
            lines.insert(lines.end(), {{from, *side}, {to, *side}});
        }
        last_lines = &lines;
        last_end = corners[i].first;
    }
}

}  // namespace

bool is_building(const Model& model) {
    return glm::all(glm::greaterThan(model.bounds.size(), vec3(1.8F)));
}

bool is_blank(const Model& model) {
    const auto is_grey = [&](const Material& material) {
        const float level = model.materials[0].color.g;
        return level > 0.55F && level < 0.92F && glm::distance(material.color, vec3(level)) < 0.01F;
    };
    return is_building(model) && is_plain(model) && std::ranges::all_of(model.materials, is_grey);
}

std::vector<std::vector<CreaseEnd>> find_creases(const Model& model) {
    std::vector<std::vector<CreaseEnd>> creases(model.parts.size());
    if (!is_building(model) || !is_plain(model) || model.mesh().triangle_count() > max_creased_triangles)
        return creases;
    // An open edge is often just a seam in a flat wall, so it gets a line only where the colours show
    // nothing.
    const std::size_t least_half_edges = has_one_color(model) ? 1 : 2;
    std::vector<HalfEdge> half_edges;
    for (std::size_t part = 0; part < model.parts.size(); ++part) add_half_edges(model, part, half_edges);
    std::ranges::stable_sort(half_edges, {},
                             [](const HalfEdge& half) { return std::tie(half.line, half.span); });
    const Sheets sheets(model);
    for (auto first = half_edges.begin(); first != half_edges.end();) {
        const auto last = std::find_if(first, half_edges.end(), [&](const HalfEdge& half_edge) {
            return half_edge.line != first->line;
        });
        add_creases_on_line(model, sheets, {first, last}, least_half_edges, creases);
        first = last;
    }
    return creases;
}

}  // namespace diorama
