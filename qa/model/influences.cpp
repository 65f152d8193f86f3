#include "qa/model/influences.h"

#include <algorithm>
#include <functional>

namespace fitgate {

void sort_heaviest_first(std::vector<Influence>& influences) {
    std::ranges::stable_sort(influences, std::greater<>(), &Influence::weight);
}

void keep_heaviest(std::vector<Influence>& influences) {
    Mesh merged;
    append_influences(merged, influences);
    influences = std::move(merged.influences);
    if (influences.size() <= most_influences) return;
    influences.resize(most_influences);
    float total = 0;
    for (const Influence& influence : influences) total += influence.weight;
    for (Influence& influence : influences) influence.weight /= total;
}

float fading_floor(std::span<const Influence> sorted, float faint) {
    return sorted.size() > most_influences ? std::max(sorted[most_influences].weight, faint) : faint;
}

}  // namespace fitgate
