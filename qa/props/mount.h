#pragma once

#include "qa/model/clip.h"
#include "qa/props/prop.h"

namespace fitgate {

/// A prop that has been put on a character, and that can put the character's hands on it.
class PropMount {
public:
    /// Adds the prop to the character as one rigid part, on a new bone under its socket, with a bone for each grip
    /// that says when it is held. Throws `InputError` for a socket or a hand that the rig lacks.
    PropMount(Character& character, Prop prop);

    struct Solved {
        Clip clip;
        float worst_miss_m = 0;  ///< Between a fist and the grip that it holds.
    };

    /// The clip with the prop going through the routine, and with the hands on its grips in every frame. A clip that is
    /// shorter than the routine repeats.
    Solved solve(const Clip& clip, const PropRoutine& routine) const;

private:
    const Hand& hand_of(const Grip& grip) const;
    const Grip* grip_in(const PropPose& pose, HandSide side) const;
    void find_socket();
    Transform place_in(const PropPose& pose) const;
    /// Returns the miss.
    float hold(Pose& pose, HandSide side, const Grip* grip) const;
    float pose_between(Pose& pose, const PropPose& from, const PropPose& to, float share) const;

    Prop prop_;
    Skeleton skeleton_;
    std::array<std::optional<Hand>, 2> hands_;
    std::optional<HandSide> carrier_;
    BoneIndex socket_ = no_bone;
    Affine socket_frame_;  ///< In the socket bone's space; poses are given in it.
    float wearer_scale_ = 1;
    BoneIndex bone_ = no_bone;  ///< Its space is the model's, scaled. The grips' bones follow it in their order.
};

}  // namespace fitgate
