#include "qa/geometry/tree_wave.h"

namespace fitgate {
namespace {

template <class Item>
Item* room_for(std::vector<Item>& items, std::size_t count) {
    if (items.size() < count) items.resize(2 * count);
    return items.data();
}

}  // namespace

FITGATE_HOT_LOOP std::span<const Candidate> TreeWave::in_boxes(const BoxTree& tree, std::span<const Box> boxes) {
    std::size_t open_count = boxes.size();
    Step* const roots = room_for(open_, open_count);
    for (std::uint32_t box = 0; box < open_count; ++box) roots[box] = {box, 0};
    std::size_t found_count = 0;
    while (open_count > 0 && !tree.nodes_.empty()) {
        // Each item is written whether or not it counts, and overwritten if it does not.
        Step* const first_met = room_for(met_, 4 * open_count);
        Step* met = first_met;
        for (const Step step : std::span(open_.data(), open_count)) {
            const FourBoxes& node = tree.fitted(step.child);
            const unsigned slots = BoxTree::overlapping_slots(node, boxes[step.query].min(), boxes[step.query].max());
            for (unsigned slot = 0; slot < 4; ++slot) {
                *met = {step.query, node.children[slot]};
                met += slots >> slot & 1U;
            }
        }
        const auto met_count = static_cast<std::size_t>(met - first_met);
        Step* const open = room_for(open_, met_count);
        Candidate* const found = room_for(found_, found_count + met_count);
        open_count = 0;
        for (const Step step : std::span(first_met, met_count)) {
            const std::uint32_t is_triangle = static_cast<std::uint32_t>(step.child) >> 31U;
            open[open_count] = step;
            found[found_count] = {step.query, static_cast<std::uint32_t>(~step.child)};
            open_count += 1 - is_triangle;
            found_count += is_triangle;
        }
    }
    return {found_.data(), found_count};
}

}  // namespace fitgate
