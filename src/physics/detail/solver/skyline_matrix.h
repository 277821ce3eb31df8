// A symmetric, positive definite matrix whose rows start near the diagonal, and its Cholesky factor.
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
    /// All zero. Each row holds the columns from its first to the diagonal.
    void reshape(std::span<const int> first_columns);
    /// To be indexed by column.
    double* row(int index) { return values_.data() + origins_[index]; }

    /// In place. False if rounding has left it indefinite.
    bool factor();
    void solve(std::span<double> right_side);

private:
    std::vector<int> firsts_;
    std::vector<int> origins_;  ///< Where each row's column 0 would be.
    std::vector<double> values_;
};

}  // namespace diorama
