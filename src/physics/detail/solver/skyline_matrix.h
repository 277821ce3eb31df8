// A symmetric positive definite matrix in skyline storage, with Cholesky factorisation.
//
//     matrix.reshape(first_columns);
//     matrix.row(1)[0] += 0.5;  // the lower triangle only
//     if (matrix.factor()) matrix.solve(right_side);
#pragma once

#include <span>
#include <vector>

namespace diorama {

class SkylineMatrix {
public:
    /// Resizes and zeroes the matrix. Row `i` stores the columns from `first_columns[i]` to the diagonal.
    void reshape(std::span<const int> first_columns);
    /// A pointer to index by column.
    double* row(int index) { return values_.data() + origins_[index]; }

    /// Factorises in place. Returns false if rounding has made the matrix indefinite.
    bool factor();
    void solve(std::span<double> right_side);

private:
    std::vector<int> firsts_;
    std::vector<int> origins_;  ///< Where each row's column 0 would be.
    std::vector<double> values_;
};

}  // namespace diorama
