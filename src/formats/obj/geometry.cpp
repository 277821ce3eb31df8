#include "formats/obj/geometry.h"

#include "formats/model/stage.h"
#include "formats/obj/block_parser.h"
#include "formats/obj/statements.h"
#include "techniques/geometry/detail/triangulate.h"

namespace diorama::obj {
namespace {

std::vector<std::string_view> split_into_blocks(std::string_view text) {
    constexpr std::size_t block_bytes = std::size_t{256} * 1024;
    std::vector<std::string_view> blocks;
    while (!text.empty()) {
        blocks.push_back(text.substr(0, statement_boundary(text, block_bytes)));
        text.remove_prefix(blocks.back().size());
    }
    return blocks;
}

Error explain_lack_of_faces(std::string_view text, const std::string& file, const ElementCounts& total,
                            const std::vector<ParsedBlock>& blocks) {
    if (std::ranges::any_of(blocks, &ParsedBlock::free_form_line))
        return fail("{}: no faces, only free-form (NURBS) curves or surfaces; export it as a polygon mesh",
                    file);
    if (std::ranges::any_of(blocks, &ParsedBlock::has_lines)) return fail("{}: no faces, only lines", file);
    if (total.positions > 0) {
        return fail("{}: no faces, only {} vertices: it is a point cloud, or was cut short", file,
                    total.positions);
    }
    const bool blank = text.find_first_not_of(" \t\n") == std::string_view::npos;
    return fail("{}: no faces: {}", file, blank ? "the file is empty" : "the file holds no OBJ geometry");
}

/// Text of another kind is not blamed on its first odd line.
std::optional<Error> explain_other_text(std::string_view text, const std::string& file) {
    StatementReader statements(text);
    const std::optional<Statement> first = statements.next();
    if (!first) return std::nullopt;
    if (first->keyword == "newmtl") return fail("{}: wrong format: this is an MTL file; open its OBJ", file);
    if (!first->keyword.starts_with('{')) return std::nullopt;
    const bool gltf = text.find("\"asset\"") != std::string_view::npos;
    return fail("{}: wrong format: this is {}", file, gltf ? "a glTF model" : "a JSON document");
}

void gather_warnings(const std::vector<ParsedBlock>& blocks, const std::string& file, Warnings& warnings) {
    std::uint32_t free_form_line = 0;
    std::uint32_t comma_line = 0;
    bool has_points = false;
    for (const ParsedBlock& block : blocks) {
        warnings.add(block.warnings);
        if (free_form_line == 0) free_form_line = block.free_form_line;
        if (comma_line == 0) comma_line = block.decimal_comma_line;
        has_points |= block.has_decimal_points;
    }
    if (free_form_line > 0) {
        warnings.add(file, free_form_line,
                     "free-form (NURBS) curves and surfaces are left out; export a mesh");
    }
    if (comma_line > 0 && has_points) {
        warnings.add(file, comma_line,
                     "a comma is read as a decimal mark, although other vertices use points");
    }
}

Block triangulated(ParsedBlock parsed, const std::vector<dvec3>& positions) {
    if (parsed.triangle_count == parsed.face_sizes.size()) {
        return {std::move(parsed.corners), std::move(parsed.labels)};
    }
    Block block{{}, std::move(parsed.labels)};
    block.corners.reserve(3 * parsed.triangle_count);
    std::vector<dvec3> outline;
    std::vector<std::uint32_t> indices;
    const Corner* face = parsed.corners.data();
    for (const std::uint32_t size : parsed.face_sizes) {
        outline.clear();
        indices.clear();
        for (std::uint32_t i = 0; i < size; ++i) outline.push_back(positions[face[i].position]);
        triangulate(outline, indices);
        for (const std::uint32_t index : indices) block.corners.push_back(face[index]);
        face += size;
    }
    return block;
}

/// Some tools write 0 to 255, and some write black for no colour at all.
void settle_colors(std::vector<vec3>& colors) {
    float brightest = 0;
    for (const vec3 color : colors) brightest = std::max({brightest, color.r, color.g, color.b});
    if (brightest == 0) colors.clear();
    const float white = brightest > 2 ? 255 : 1;
    for (vec3& color : colors) color = color.r < 0 ? vec3(1) : glm::min(color / white, 1.0F);
}

}  // namespace

Result<Geometry> parse_geometry(std::string_view text, const std::string& file, Warnings& warnings,
                                Progress& progress) {
    // Counting first tells each block its line numbers and indices, so all can be parsed at once.
    const std::vector<std::string_view> texts = split_into_blocks(text);
    std::vector<ElementCounts> before(texts.size() + 1);
    if (!run_stage(progress, "Scanning", texts.size(),
                   [&](std::size_t i) { before[i + 1] = ElementCounts::of(texts[i]); })) {
        return cancelled(file);
    }
    for (std::size_t i = 1; i < before.size(); ++i) before[i] = before[i - 1] + before[i];
    const ElementCounts& total = before.back();
    if (total.triangles > max_triangles) {
        return fail("{}: the file has {} triangles, over the limit of 20 million triangles", file,
                    total.triangles);
    }
    if (total.positions == 0) {
        if (const auto error = explain_other_text(text, file)) return *error;
    }

    Geometry geometry;
    geometry.positions.resize(total.positions);
    geometry.uvs.resize(total.uvs);
    geometry.normals.resize(total.normals);
    SharedParse shared{file, geometry};
    std::vector<ParsedBlock> blocks(texts.size());

    std::atomic<std::size_t> a_bad_block = blocks.size();
    const bool parsed = run_stage(progress, "Parsing", texts.size(), [&](std::size_t i) {
        if (i > a_bad_block) return;
        blocks[i] = parse_block(texts[i], before[i], shared);

        if (blocks[i].error) a_bad_block = i;
    });
    if (!parsed) return cancelled(file);

    for (const ParsedBlock& block : blocks) {
        if (block.error) return *block.error;
    }
    if (total.triangles == 0) return explain_lack_of_faces(text, file, total, blocks);
    gather_warnings(blocks, file, warnings);
    settle_colors(geometry.colors);

    geometry.blocks.resize(blocks.size());
    const bool finished = run_stage(progress, "Triangulating", blocks.size(), [&](std::size_t i) {
        geometry.blocks[i] = triangulated(std::move(blocks[i]), geometry.positions);
    });
    if (!finished) return cancelled(file);
    return geometry;
}

}  // namespace diorama::obj
