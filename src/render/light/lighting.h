// All the light of a frame: the sun with its shadows, and the baked light of sky, lamps and walls.
#pragma once

#include <set>

#include "core/tasks.h"
#include "render/light/light_volume.h"
#include "render/light/sun_beams.h"

namespace diorama {

/// The settings of one quality level.
struct QualityBudget {
    int samples = 0;  ///< MSAA samples per pixel. With 0, a software renderer smooths edges afterwards.
    int shadow_size = 0;
    float shadow_blur_texels = 0;
    int light_cells = 0;
    int light_passes = 0;         ///< Each carries daylight one bounce further.
    bool fine_materials = false;  ///< Roughness, metal and normal maps.
};

class Lighting {
public:
    /// Lets `update` keep using the old light while another thread bakes the new light.
    void set_background_baking(bool allowed) { background_ = allowed; }
    bool is_baking() const { return baking_.pending(); }

    /// `fixed_revision` must change whenever the fixed items do.
    void update(const Frame& frame, std::span<const SceneItem> items, std::uint64_t fixed_revision,
                const QualityBudget& budget, const std::optional<CutawayCut>& cutaway, ShaderLibrary& shaders,
                StreamMesh& stream);

    unsigned features() const { return budget_.shadow_blur_texels > 0 ? feature::soft_shadows : 0; }
    bool draws_fine_materials() const { return budget_.fine_materials; }
    bool draws_grid() const { return metre_grid_; }
    bool cues_depth() const { return volume_.vastness() > 0 && backdrop_ != Backdrop::dark; }
    bool faces_sun(vec3 normal) const { return glm::dot(normal, toward_sun_) > 0; }
    /// The shadow lookup's normal offset, in metres.
    float shadow_lift() const {
        return ShadowLookup::of(sun_shadow_.camera(), sun_shadow_.size(), budget_.shadow_blur_texels).lift;
    }
    std::optional<LightSlice> slice_for(vec3 normal, const Obb& box) {
        return volume_.slice_for(normal, box);
    }
    /// The gates that light passes through.
    std::span<const Gate> gates() const { return gates_; }
    std::span<const BeamLight> beams() const { return sun_beams_.lights(); }
    /// For a moving item: the gate that it is in or just in front of, whose far side also lights it. Null if
    /// none.
    const Gate* gate_beside(const SceneItem& entry) const;

    /// Shader warm-up. Compiling all sunbeam variants at once would cause a hitch. So once there is a portal,
    /// one variant per frame is drawn as if a beam fell on it. Returns whether it is this variant's turn.
    bool warms_up(unsigned features);

    void set_uniforms(Program& program) const;
    void set_beam_uniforms(Program& program, BeamSet beams, const ViewSetup& view) const {
        sun_beams_.set_uniforms(program, beams, view);
    }
    void set_gate_uniforms(Program& program, const Gate& gate) const;
    void set_sky_uniforms(Program& program, const Camera& camera) const;

private:
    /// The values of `u_backdrop` in shaders/sky.frag.
    enum class Backdrop { landscape, studio, dark };

    /// The fixed items as input for the bake. Cached, so that a new portal does not have to rebuild it.
    struct BakeScene {
        LightGrid grid;
        std::vector<Lamp> lamps;
    };
    struct SceneKey {
        std::uint64_t fixed_revision = 0;
        float wall_yaw = 0;
        int cells = 0;
        bool shadows = false;

        bool operator==(const SceneKey&) const = default;
    };
    /// All that the baked light depends on.
    struct BakeKey {
        SceneKey scene;
        vec3 toward_sun{0};
        std::vector<vec3> gate_places;

        bool operator==(const BakeKey&) const = default;
    };

    /// Returns a pending task if this frame has to wait for the bake.
    Task<BakedLight> start_baking(const BakeKey& key, std::span<const SceneItem> items);

    SunShadow sun_shadow_;
    SunBeams sun_beams_;
    std::vector<Gate> gates_;
    LightVolume volume_;
    std::shared_ptr<BakeScene> scene_;
    BakeKey baked_;  ///< While `baking_` is pending, the key of that bake.
    Task<BakedLight> baking_;
    bool background_ = false;
    bool may_warm_up_ = false;
    std::set<unsigned> warmed_up_;
    std::uint64_t fixed_revision_ = 0;
    Aabb fixed_bounds_;
    vec3 toward_sun_{0};
    QualityBudget budget_;
    float exposure_ = 1;
    bool metre_grid_ = false;
    Backdrop backdrop_ = Backdrop::studio;
};

}  // namespace diorama
