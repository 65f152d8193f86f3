#pragma once

#include <deque>

#include "gates/custom_gate.h"
#include "gates/frame_gate.h"

namespace fitgate {

/// While this lives, the registry lists these gates after its own. Make it before any run starts.
class AddedGates {
public:
    /// The gates must outlive it. Throws `std::invalid_argument` for one that is incomplete or whose name is taken.
    explicit AddedGates(std::span<const CustomGate> gates);
    ~AddedGates();
    AddedGates(const AddedGates&) = delete;
    AddedGates& operator=(const AddedGates&) = delete;

private:
    std::deque<FrameGate> gates_;
};

}  // namespace fitgate
