// Four floats that are computed on at once: with SSE2 where there is that, else one after another.
// Each lane is rounded as a single float would be, so results are the same on every processor.
//
//     const VectorLanes points = VectorLanes::of(a, b, c, d);
//     const unsigned behind = at_most(dot(points, VectorLanes::all(normal)), 0);  // a bit for each point
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>

#include "techniques/geometry/pose.h"

#if defined(__SSE2__) || defined(_M_X64)
#define DIORAMA_HAS_SSE2 1
#include <immintrin.h>
#endif

namespace diorama {

class Lanes {
public:
    Lanes() = default;
    Lanes(float all) : Lanes(all, all, all, all) {}
    static Lanes load(const float* four) { return {four[0], four[1], four[2], four[3]}; }
    float operator[](int lane) const { return values()[lane]; }

#ifdef DIORAMA_HAS_SSE2
    Lanes(float a, float b, float c, float d) : held_(_mm_setr_ps(a, b, c, d)) {}
    void store(float* four) const {
        _mm_storeu_ps(four, held_);
    }

    friend Lanes operator+(Lanes a, Lanes b) {
        return Lanes(_mm_add_ps(a.held_, b.held_));
    }
    friend Lanes operator-(Lanes a, Lanes b) {
        return Lanes(_mm_sub_ps(a.held_, b.held_));
    }
    friend Lanes operator*(Lanes a, Lanes b) {
        return Lanes(_mm_mul_ps(a.held_, b.held_));
    }
    friend Lanes operator/(Lanes a, Lanes b) {
        return Lanes(_mm_div_ps(a.held_, b.held_));
    }
    friend Lanes operator-(Lanes a) {
        return Lanes(_mm_xor_ps(a.held_, _mm_set1_ps(-0.0F)));
    }
    friend Lanes min(Lanes a, Lanes b) {
        return Lanes(_mm_min_ps(b.held_, a.held_));
    }
    friend Lanes max(Lanes a, Lanes b) {
        return Lanes(_mm_max_ps(b.held_, a.held_));
    }
    friend Lanes abs(Lanes a) {
        return Lanes(_mm_andnot_ps(_mm_set1_ps(-0.0F), a.held_));
    }
    friend Lanes sqrt(Lanes a) {
        return Lanes(_mm_sqrt_ps(a.held_));
    }
    /// Bit `i` is set where lane `i` of `a` is at most that of `b`.
    friend unsigned at_most(Lanes a, Lanes b) {
        return _mm_movemask_ps(_mm_cmple_ps(a.held_, b.held_));
    }
    /// `value` in the lanes where `a` is over `b`, and 0 in the others.
    friend Lanes where_over(Lanes a, Lanes b, Lanes value) {
        return Lanes(_mm_and_ps(_mm_cmpgt_ps(a.held_, b.held_), value.held_));
    }
    /// Lane `i` is the sum of the first three lanes of argument `i`.
    friend Lanes sums_of_three(Lanes a, Lanes b, Lanes c, Lanes d) {
        _MM_TRANSPOSE4_PS(a.held_, b.held_, c.held_, d.held_);
        return a + b + c;
    }
#else
    Lanes(float a, float b, float c, float d) : held_{a, b, c, d} {}
    void store(float* four) const {
        std::ranges::copy(held_, four);
    }

    friend Lanes operator+(Lanes a, Lanes b) {
        return each(a, b, std::plus());
    }
    friend Lanes operator-(Lanes a, Lanes b) {
        return each(a, b, std::minus());
    }
    friend Lanes operator*(Lanes a, Lanes b) {
        return each(a, b, std::multiplies());
    }
    friend Lanes operator/(Lanes a, Lanes b) {
        return each(a, b, std::divides());
    }
    friend Lanes operator-(Lanes a) {
        return {-a[0], -a[1], -a[2], -a[3]};
    }
    friend Lanes min(Lanes a, Lanes b) {
        return each(a, b, std::ranges::min);
    }
    friend Lanes max(Lanes a, Lanes b) {
        return each(a, b, std::ranges::max);
    }
    friend Lanes abs(Lanes a) {
        return {std::abs(a[0]), std::abs(a[1]), std::abs(a[2]), std::abs(a[3])};
    }
    friend Lanes sqrt(Lanes a) {
        return {std::sqrt(a[0]), std::sqrt(a[1]), std::sqrt(a[2]), std::sqrt(a[3])};
    }
    friend unsigned at_most(Lanes a, Lanes b) {
        return (a[0] <= b[0] ? 1 : 0) + (a[1] <= b[1] ? 2 : 0) + (a[2] <= b[2] ? 4 : 0) +
               (a[3] <= b[3] ? 8 : 0);
    }
    friend Lanes where_over(Lanes a, Lanes b, Lanes value) {
        const auto lane = [&](int i) { return a[i] > b[i] ? value[i] : 0; };
        return {lane(0), lane(1), lane(2), lane(3)};
    }
    friend Lanes sums_of_three(Lanes a, Lanes b, Lanes c, Lanes d) {
        return {a[0] + a[1] + a[2], b[0] + b[1] + b[2], c[0] + c[1] + c[2], d[0] + d[1] + d[2]};
    }
#endif

    std::array<float, 4> values() const {
        std::array<float, 4> four{};
        store(four.data());
        return four;
    }

private:
#ifdef DIORAMA_HAS_SSE2
    explicit Lanes(__m128 four) : held_(four) {}
    __m128 held_;
#else
    template <typename Operation>
    static Lanes each(Lanes a, Lanes b, const Operation& of) {
        return {of(a[0], b[0]), of(a[1], b[1]), of(a[2], b[2]), of(a[3], b[3])};
    }
    std::array<float, 4> held_;
#endif
};

/// Four vectors, one in each lane.
struct VectorLanes {
    Lanes x;
    Lanes y;
    Lanes z;

    static VectorLanes all(vec3 value) { return {value.x, value.y, value.z}; }
    static VectorLanes of(vec3 a, vec3 b, vec3 c, vec3 d) {
        return {{a.x, b.x, c.x, d.x}, {a.y, b.y, c.y, d.y}, {a.z, b.z, c.z, d.z}};
    }
    /// The columns, and the last once more.
    static VectorLanes of(const mat3& three) { return of(three[0], three[1], three[2], three[2]); }
    vec3 operator[](int lane) const { return {x[lane], y[lane], z[lane]}; }

    friend VectorLanes operator+(const VectorLanes& a, const VectorLanes& b) {
        return {a.x + b.x, a.y + b.y, a.z + b.z};
    }
    friend VectorLanes operator-(const VectorLanes& a, const VectorLanes& b) {
        return {a.x - b.x, a.y - b.y, a.z - b.z};
    }
    friend VectorLanes operator*(const VectorLanes& a, Lanes b) { return {a.x * b, a.y * b, a.z * b}; }
    friend VectorLanes operator/(const VectorLanes& a, Lanes b) { return {a.x / b, a.y / b, a.z / b}; }
    friend VectorLanes abs(const VectorLanes& a) { return {abs(a.x), abs(a.y), abs(a.z)}; }
    friend Lanes dot(const VectorLanes& a, const VectorLanes& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
    friend VectorLanes cross(const VectorLanes& a, const VectorLanes& b) {
        return {a.y * b.z - b.y * a.z, a.z * b.x - b.z * a.x, a.x * b.y - b.x * a.y};
    }
    friend unsigned at_most(const VectorLanes& a, const VectorLanes& b) {
        return at_most(a.x, b.x) & at_most(a.y, b.y) & at_most(a.z, b.z);
    }
};

}  // namespace diorama
