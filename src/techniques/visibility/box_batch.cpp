#include "techniques/visibility/box_batch.h"

#include <algorithm>
#include <bit>
#include <cassert>

#include "techniques/visibility/on_screen.h"

// On Windows GCC does not align the stack for the AVX registers that it spills (its bug 54412).
#if defined(__GNUC__) && defined(__x86_64__) && !defined(_WIN32)
#define DIORAMA_HAS_AVX2_PATH 1
#include <immintrin.h>
#endif

namespace diorama {
namespace {

/// Bounds the error of the first pass, as a fraction of the lengths that go into it: a dozen roundings.
constexpr float sieve_rounding = 16 * std::numeric_limits<float>::epsilon();

/// The frustum as the first pass needs it. For a point `p` less the eye, the distance inside the nearer of
/// the left and right planes is `width + widening * depth - |dot(right, p)|`, and likewise up and down.
struct Sieve {
    vec3 eye{0};
    vec3 right{0};
    vec3 up{0};
    vec3 forward{0};
    vec2 width{0};
    vec2 widening{0};
    float near_depth = 0;
    float far_depth = 0;
    float margin = 0;
};

/// A bit for each box of a block.
struct Sifted {
    std::uint64_t inside = 0;
    std::uint64_t outside = 0;
};

Sieve sieve_for(const Frustum& frustum, const Aabb& centers) {
    const dvec2 scale = 1.0 / glm::sqrt(1.0 + frustum.spread() * frustum.spread());
    Sieve sieve{frustum.eye(),
                frustum.direction_to_world({scale.x, 0, 0}),
                frustum.direction_to_world({0, scale.y, 0}),
                frustum.direction_to_world({0, 0, -1}),
                frustum.half_size_at(0) * scale,
                frustum.spread() * scale,
                static_cast<float>(frustum.near_depth()),
                static_cast<float>(frustum.far_depth())};
    const vec3 reach = glm::max(glm::abs(centers.min - sieve.eye), glm::abs(centers.max - sieve.eye));
    sieve.margin = sieve_rounding * (reach.x + reach.y + reach.z + sieve.width.x + sieve.width.y);
    return sieve;
}

Sifted sift_portably(const Sieve& sieve, const BoxBatch::Block& block) {
    // Apart from the packing of bits, so that a compiler can vectorise it.
    std::array<float, BoxBatch::block_size> distances{};
    for (std::size_t i = 0; i < BoxBatch::block_size; ++i) {
        const vec3 point = vec3(block.x[i], block.y[i], block.z[i]) - sieve.eye;
        const float depth = glm::dot(sieve.forward, point);
        const float across =
            sieve.width.x + sieve.widening.x * depth - std::abs(glm::dot(sieve.right, point));
        const float upward = sieve.width.y + sieve.widening.y * depth - std::abs(glm::dot(sieve.up, point));
        distances[i] =
            std::min(std::min(across, upward), std::min(depth - sieve.near_depth, sieve.far_depth - depth));
    }
    Sifted sifted;
    for (std::size_t i = 0; i < BoxBatch::block_size; ++i) {
        sifted.inside |= static_cast<std::uint64_t>(distances[i] > sieve.margin) << i;
        sifted.outside |= static_cast<std::uint64_t>(distances[i] + block.radius[i] < -sieve.margin) << i;
    }
    return sifted;
}

#ifdef DIORAMA_HAS_AVX2_PATH

[[gnu::target("avx2,fma")]] inline __m256 dot_of_eight(const vec3& axis, __m256 x, __m256 y, __m256 z) {
    return _mm256_fmadd_ps(_mm256_set1_ps(axis.x), x, _mm256_fmadd_ps(_mm256_set1_ps(axis.y), y, axis.z * z));
}

[[gnu::target("avx2,fma")]] Sifted sift_with_avx2(const Sieve& sieve, const BoxBatch::Block& block) {
    const __m256 sign = _mm256_set1_ps(-0.0F);
    Sifted sifted;
    for (std::size_t i = 0; i < BoxBatch::block_size; i += 8) {
        const __m256 x = _mm256_load_ps(&block.x[i]) - sieve.eye.x;
        const __m256 y = _mm256_load_ps(&block.y[i]) - sieve.eye.y;
        const __m256 z = _mm256_load_ps(&block.z[i]) - sieve.eye.z;
        const __m256 depth = dot_of_eight(sieve.forward, x, y, z);
        const __m256 across = sieve.width.x + sieve.widening.x * depth -
                              _mm256_andnot_ps(sign, dot_of_eight(sieve.right, x, y, z));
        const __m256 upward = sieve.width.y + sieve.widening.y * depth -
                              _mm256_andnot_ps(sign, dot_of_eight(sieve.up, x, y, z));
        const __m256 distance = _mm256_min_ps(
            _mm256_min_ps(across, upward), _mm256_min_ps(depth - sieve.near_depth, sieve.far_depth - depth));
        const __m256 inside = _mm256_cmp_ps(distance, _mm256_set1_ps(sieve.margin), _CMP_GT_OQ);
        const __m256 outside = _mm256_cmp_ps(distance + _mm256_load_ps(&block.radius[i]),
                                             _mm256_set1_ps(-sieve.margin), _CMP_LT_OQ);
        sifted.inside |= static_cast<std::uint64_t>(_mm256_movemask_ps(inside)) << i;
        sifted.outside |= static_cast<std::uint64_t>(_mm256_movemask_ps(outside)) << i;
    }
    return sifted;
}

#endif

auto sifter_for([[maybe_unused]] BatchPath path) {
#ifdef DIORAMA_HAS_AVX2_PATH
    if (path == BatchPath::avx2 && fastest_batch_path() == path) return sift_with_avx2;
#endif
    return sift_portably;
}

void prefetch_box([[maybe_unused]] const Obb& box) {
#ifdef __GNUC__
    __builtin_prefetch(&box.pose);
    __builtin_prefetch(&box.half_size.z);
#endif
}

}  // namespace

void BoxBatch::add(const Obb& box) {
    if (boxes_.size() % block_size == 0) blocks_.emplace_back();
    boxes_.emplace_back();
    set(boxes_.size() - 1, box);
}

void BoxBatch::set(std::size_t index, const Obb& box) {
    assert(index < boxes_.size());
    boxes_[index] = box;
    centers_.add(box.pose.position);
    Block& block = blocks_[index / block_size];
    const std::size_t lane = index % block_size;
    block.x[lane] = box.pose.position.x;
    block.y[lane] = box.pose.position.y;
    block.z[lane] = box.pose.position.z;
    block.radius[lane] = glm::length(box.half_size) * (1 + sieve_rounding);
}

std::size_t BoxSet::count() const {
    std::size_t total = 0;
    for (const std::uint64_t word : words) total += std::popcount(word);
    return total;
}

BatchPath fastest_batch_path() {
#ifdef DIORAMA_HAS_AVX2_PATH
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) return BatchPath::avx2;
#endif
    return BatchPath::portable;
}

BoxSet find_on_screen(const Frustum& frustum, const BoxBatch& batch, BatchPath path) {
    BoxSet seen{std::vector<std::uint64_t>(batch.blocks().size())};
    if (batch.size() == 0) return seen;
    const Sieve sieve = sieve_for(frustum, batch.centers());
    const auto sift = sifter_for(path);

    std::vector<std::size_t> unsure;
    for (std::size_t i = 0; i < seen.words.size(); ++i) {
        const Sifted sifted = sift(sieve, batch.blocks()[i]);
        const std::size_t first = i * BoxBatch::block_size;
        const std::size_t count = std::min(batch.size() - first, BoxBatch::block_size);
        const std::uint64_t used = ~std::uint64_t{0} >> (BoxBatch::block_size - count);
        seen.words[i] = sifted.inside & used;
        for (std::uint64_t left = used & ~(sifted.inside | sifted.outside); left != 0; left &= left - 1) {
            prefetch_box(batch.boxes()[unsure.emplace_back(first + std::countr_zero(left))]);
        }
    }
    for (const std::size_t index : unsure) {
        if (is_partly_inside(frustum, batch.boxes()[index])) seen.insert(index);
    }
    return seen;
}

}  // namespace diorama
