#include "physics/detail/solver/skyline_matrix.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace diorama {

void SkylineMatrix::reshape(std::span<const int> first_columns) {
    firsts_.assign(first_columns.begin(), first_columns.end());
    origins_.clear();
    int size = 0;
    for (int i = 0; i < std::ssize(firsts_); ++i) {
        origins_.push_back(size - firsts_[i]);
        size += i + 1 - firsts_[i];
    }
    values_.assign(size, 0);
}

// The diagonal is kept as its reciprocal.
bool SkylineMatrix::factor() {
    for (int i = 0; i < std::ssize(firsts_); ++i) {
        double* own = row(i);
        for (int j = firsts_[i]; j <= i; ++j) {
            const double* other = row(j);
            const int from = std::max(firsts_[i], firsts_[j]);
            const double rest = own[j] - std::inner_product(own + from, own + j, other + from, 0.0);
            if (j == i && !(rest > 0)) return false;
            own[j] = j == i ? 1 / std::sqrt(rest) : rest * other[j];
        }
    }
    return true;
}

void SkylineMatrix::solve(std::span<double> right_side) {
    double* x = right_side.data();
    const int count = static_cast<int>(firsts_.size());
    for (int i = 0; i < count; ++i)
        x[i] = (x[i] - std::inner_product(x + firsts_[i], x + i, row(i) + firsts_[i], 0.0)) * row(i)[i];
    for (int i = count - 1; i >= 0; --i) {
        x[i] *= row(i)[i];
        for (int j = firsts_[i]; j < i; ++j) x[j] -= row(i)[j] * x[i];
    }
}

}  // namespace diorama
