#include "qa/suite/coverage.h"

#include <algorithm>
#include <numeric>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "qa/io/hash.h"

namespace fitgate {
namespace {

/// Which pairs of choices have met, for each two axes.
class PairLedger {
public:
    explicit PairLedger(std::span<const std::size_t> sizes) : sizes_(sizes), met_(sizes.size() * sizes.size()) {
        for (std::size_t a = 0; a < sizes.size(); ++a) {
            for (std::size_t b = 0; b < a; ++b) met_[a * sizes.size() + b].resize(sizes[a] * sizes[b]);
        }
    }

    std::vector<bool>::reference have_met(std::size_t a, std::size_t b, const Combination& row) {
        if (a < b) std::swap(a, b);
        return met_[a * sizes_.size() + b][row[a] * sizes_[b] + row[b]];
    }

    /// Keeps the choices on axes `a` and `b`, and gives each other axis the one that meets the most strangers.
    void complete(Combination& row, std::size_t a, std::size_t b) {
        std::vector<std::size_t> settled{a, b};
        for (std::size_t axis = 0; axis < sizes_.size(); ++axis) {
            if (axis == a || axis == b) continue;
            std::pair<std::ptrdiff_t, std::size_t> best{-1, 0};
            // Starting at a shifted choice makes a Latin square wherever one exists.
            for (std::size_t step = 0; step < sizes_[axis] && best.first < std::ssize(settled); ++step) {
                row[axis] = (row[a] + row[b] + step) % sizes_[axis];
                const auto strangers = std::count_if(settled.begin(), settled.end(),
                                                     [&](std::size_t other) { return !have_met(axis, other, row); });
                if (strangers > best.first) best = {strangers, row[axis]};
            }
            row[axis] = best.second;
            settled.push_back(axis);
        }
        for (std::size_t i = 0; i < sizes_.size(); ++i) {
            for (std::size_t j = 0; j < i; ++j) have_met(i, j, row) = true;
        }
    }

private:
    std::span<const std::size_t> sizes_;
    std::vector<std::vector<bool>> met_;
};

}  // namespace

std::vector<Combination> all_combinations(std::span<const std::size_t> axis_sizes) {
    std::vector<Combination> rows(1);
    for (const std::size_t size : axis_sizes) {
        std::vector<Combination> longer;
        for (const Combination& row : rows) {
            for (std::size_t choice = 0; choice < size; ++choice) longer.emplace_back(row).push_back(choice);
        }
        rows = std::move(longer);
    }
    return rows;
}

// Greedy, one row at a time, after Cohen, Dalal, Fredman and Patton's AETG.
std::vector<Combination> pairwise_combinations(std::span<const std::size_t> axis_sizes) {
    if (axis_sizes.size() < 3) return all_combinations(axis_sizes);
    std::vector<std::size_t> axes(axis_sizes.size());
    std::iota(axes.begin(), axes.end(), 0);
    std::stable_sort(axes.begin(), axes.end(),
                     [&](std::size_t a, std::size_t b) { return axis_sizes[a] > axis_sizes[b]; });

    PairLedger ledger(axis_sizes);
    std::vector<Combination> rows;
    Combination row(axes.size());
    for (std::size_t i = 1; i < axes.size(); ++i) {
        for (const std::size_t a : std::span(axes).first(i)) {
            const std::size_t b = axes[i];
            for (std::size_t pair = 0; pair < axis_sizes[a] * axis_sizes[b]; ++pair) {
                row[a] = pair / axis_sizes[b];
                row[b] = pair % axis_sizes[b];
                if (ledger.have_met(a, b, row)) continue;
                ledger.complete(row, a, b);
                rows.push_back(row);
            }
        }
    }
    std::sort(rows.begin(), rows.end());
    return rows;
}

std::vector<Combination> sample_combinations(std::vector<Combination> all, std::size_t count, std::string_view seed) {
    if (count >= all.size()) return all;
    // The next row is the one whose choices have been taken least often; a hash breaks ties.
    std::vector<std::pair<std::size_t, std::string>> ranks;
    ranks.reserve(all.size());
    for (const Combination& row : all)
        ranks.emplace_back(0, content_hash(fmt::format("{} {}", seed, fmt::join(row, " "))));
    std::vector<Combination> rows;
    while (rows.size() < count) {
        const auto next = std::min_element(ranks.begin(), ranks.end());
        const Combination& row = rows.emplace_back(all[next - ranks.begin()]);
        next->first = std::numeric_limits<std::size_t>::max() / 2;
        for (std::size_t i = 0; i < all.size(); ++i) {
            for (std::size_t axis = 0; axis < row.size(); ++axis) ranks[i].first += all[i][axis] == row[axis] ? 1 : 0;
        }
    }
    std::sort(rows.begin(), rows.end());
    return rows;
}

}  // namespace fitgate
