// A SIMD vector of four floats, using SSE2 if available and scalar code otherwise. Each lane rounds like a
// single float, so results are the same on every processor.
//
//     const Vec3x4 points = Vec3x4::of(a, b, c, d);
//     const unsigned behind = at_most(dot(points, Vec3x4::all(normal)), 0);  // a bit for each point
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

class Float4 {
public:
    Float4() = default;
    Float4(float all) : Float4(all, all, all, all) {}
    static Float4 load(const float* four) { return {four[0], four[1], four[2], four[3]}; }
    float operator[](int lane) const { return values()[lane]; }

#ifdef DIORAMA_HAS_SSE2
    Float4(float a, float b, float c, float d) : held_(_mm_setr_ps(a, b, c, d)) {}
    void store(float* four) const {
        _mm_storeu_ps(four, held_);
    }

    friend Float4 operator+(Float4 a, Float4 b) {
        return Float4(_mm_add_ps(a.held_, b.held_));
    }
    friend Float4 operator-(Float4 a, Float4 b) {
        return Float4(_mm_sub_ps(a.held_, b.held_));
    }
    friend Float4 operator*(Float4 a, Float4 b) {
        return Float4(_mm_mul_ps(a.held_, b.held_));
    }
    friend Float4 operator/(Float4 a, Float4 b) {
        return Float4(_mm_div_ps(a.held_, b.held_));
    }
    friend Float4 operator-(Float4 a) {
        return Float4(_mm_xor_ps(a.held_, _mm_set1_ps(-0.0F)));
    }
    friend Float4 min(Float4 a, Float4 b) {
        return Float4(_mm_min_ps(b.held_, a.held_));
    }
    friend Float4 max(Float4 a, Float4 b) {
        return Float4(_mm_max_ps(b.held_, a.held_));
    }
    friend Float4 abs(Float4 a) {
        return Float4(_mm_andnot_ps(_mm_set1_ps(-0.0F), a.held_));
    }
    friend Float4 sqrt(Float4 a) {
        return Float4(_mm_sqrt_ps(a.held_));
    }
    /// Bit `i` is set where lane `i` of `a` is at most that of `b`.
    friend unsigned at_most(Float4 a, Float4 b) {
        return _mm_movemask_ps(_mm_cmple_ps(a.held_, b.held_));
    }
    /// `value` in the lanes where `a > b`, and 0 in the others.
    friend Float4 where_over(Float4 a, Float4 b, Float4 value) {
        return Float4(_mm_and_ps(_mm_cmpgt_ps(a.held_, b.held_), value.held_));
    }
    /// Lane `i` is the sum of the first three lanes of argument `i`.
    friend Float4 sums_of_three(Float4 a, Float4 b, Float4 c, Float4 d) {
        _MM_TRANSPOSE4_PS(a.held_, b.held_, c.held_, d.held_);
        return a + b + c;
    }
#else
    Float4(float a, float b, float c, float d) : held_{a, b, c, d} {}
    void store(float* four) const {
        std::ranges::copy(held_, four);
    }

    friend Float4 operator+(Float4 a, Float4 b) {
        return each(a, b, std::plus());
    }
    friend Float4 operator-(Float4 a, Float4 b) {
        return each(a, b, std::minus());
    }
    friend Float4 operator*(Float4 a, Float4 b) {
        return each(a, b, std::multiplies());
    }
    friend Float4 operator/(Float4 a, Float4 b) {
        return each(a, b, std::divides());
    }
    friend Float4 operator-(Float4 a) {
        return {-a[0], -a[1], -a[2], -a[3]};
    }
    friend Float4 min(Float4 a, Float4 b) {
        return each(a, b, std::ranges::min);
    }
    friend Float4 max(Float4 a, Float4 b) {
        return each(a, b, std::ranges::max);
    }
    friend Float4 abs(Float4 a) {
        return {std::abs(a[0]), std::abs(a[1]), std::abs(a[2]), std::abs(a[3])};
    }
    friend Float4 sqrt(Float4 a) {
        return {std::sqrt(a[0]), std::sqrt(a[1]), std::sqrt(a[2]), std::sqrt(a[3])};
    }
    friend unsigned at_most(Float4 a, Float4 b) {
        return (a[0] <= b[0] ? 1 : 0) + (a[1] <= b[1] ? 2 : 0) + (a[2] <= b[2] ? 4 : 0) +
               (a[3] <= b[3] ? 8 : 0);
    }
    friend Float4 where_over(Float4 a, Float4 b, Float4 value) {
        const auto lane = [&](int i) { return a[i] > b[i] ? value[i] : 0; };
        return {lane(0), lane(1), lane(2), lane(3)};
    }
    friend Float4 sums_of_three(Float4 a, Float4 b, Float4 c, Float4 d) {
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
    explicit Float4(__m128 four) : held_(four) {}
    __m128 held_;
#else
    template <typename Operation>
    static Float4 each(Float4 a, Float4 b, const Operation& of) {
        return {of(a[0], b[0]), of(a[1], b[1]), of(a[2], b[2]), of(a[3], b[3])};
    }
    std::array<float, 4> held_;
#endif
};

/// Four vectors, one in each lane.
struct Vec3x4 {
    Float4 x;
    Float4 y;
    Float4 z;

    static Vec3x4 all(vec3 value) { return {value.x, value.y, value.z}; }
    static Vec3x4 of(vec3 a, vec3 b, vec3 c, vec3 d) {
        return {{a.x, b.x, c.x, d.x}, {a.y, b.y, c.y, d.y}, {a.z, b.z, c.z, d.z}};
    }
    /// The three columns, with the last repeated in the fourth lane.
    static Vec3x4 of(const mat3& three) { return of(three[0], three[1], three[2], three[2]); }
    vec3 operator[](int lane) const { return {x[lane], y[lane], z[lane]}; }

    friend Vec3x4 operator+(const Vec3x4& a, const Vec3x4& b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
    friend Vec3x4 operator-(const Vec3x4& a, const Vec3x4& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
    friend Vec3x4 operator*(const Vec3x4& a, Float4 b) { return {a.x * b, a.y * b, a.z * b}; }
    friend Vec3x4 operator/(const Vec3x4& a, Float4 b) { return {a.x / b, a.y / b, a.z / b}; }
    friend Vec3x4 abs(const Vec3x4& a) { return {abs(a.x), abs(a.y), abs(a.z)}; }
    friend Float4 dot(const Vec3x4& a, const Vec3x4& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
    friend Vec3x4 cross(const Vec3x4& a, const Vec3x4& b) {
        return {a.y * b.z - b.y * a.z, a.z * b.x - b.z * a.x, a.x * b.y - b.x * a.y};
    }
    friend unsigned at_most(const Vec3x4& a, const Vec3x4& b) {
        return at_most(a.x, b.x) & at_most(a.y, b.y) & at_most(a.z, b.z);
    }
};

}  // namespace diorama
