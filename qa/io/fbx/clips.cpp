#include <algorithm>
#include <cmath>
#include <limits>

#include <fmt/format.h>

#include "qa/io/asset_file.h"
#include "qa/io/detail/fbx_baking.h"
#include "qa/io/detail/fbx_parts.h"
#include "qa/io/detail/readers.h"
#include "qa/motion/sampling.h"

namespace fitgate {
namespace {

/// What a take says of one property of a node: for each axis a curve, or else a value.
struct KeyedSlot {
    FbxSlot slot;
    Eigen::Vector3d held;
    std::array<const FbxCurve*, 3> curves{};

    Eigen::Vector3d at(double time_s) const {
        Eigen::Vector3d value = held;
        for (int axis = 0; axis < 3; ++axis) {
            if (curves[axis] != nullptr) value[axis] = curves[axis]->at(time_s);
        }
        return value;
    }
};

bool moves_a_vertex(const FbxObject::Link& target) {
    return target.object->is("Model") ? std::ranges::count(fbx_slot_names, target.property) > 0
                                      : target.property == "DeformPercent";
}

bool has_curves(const FbxObject* layer) {
    return std::ranges::any_of(layer->sources_of("AnimationCurveNode"), [](const FbxObject* curves) {
        return !curves->sources_of("AnimationCurve").empty() &&
               std::ranges::any_of(curves->destinations, moves_a_vertex);
    });
}

/// Samples one take into a clip.
class FbxTakeReader {
public:
    FbxTakeReader(const FbxObjects& scene, const FbxNodes& nodes, const Skeleton& skeleton, std::size_t& key_count)
        : scene_(scene),
          nodes_(nodes),
          skeleton_(skeleton),
          clock_(scene),
          key_count_(key_count),
          slots_(skeleton.bones.size()) {}

    Clip read(const FbxObject& stack, const FbxShapeTracks& shapes) && {
        clip_.name = stack.name;
        const FbxObject* layer = choose_layer(stack);
        if (layer == nullptr) return {};
        for (const FbxObject* curves : layer->sources_of("AnimationCurveNode")) {
            for (const FbxObject::Link& target : curves->destinations) gather_curves(*curves, target);
        }
        choose_window(stack);
        find_rescaled_nodes();
        for (BoneIndex bone = 1; bone < skeleton_.size(); ++bone) add_track(bone);
        for (const auto& [channel, curve] : shape_curves_) {
            const auto [first, end] = shapes.equal_range(channel);
            for (auto shape = first; shape != end; ++shape) add_morph_track(shape->second, *curve);
        }
        for (const FbxObject* constraint : scene_.all_of("Constraint")) look_at_constraint(*constraint);
        return std::move(clip_);
    }

private:
    void refuse(std::string_view cause) {
        if (clip_.refusal.empty())
            clip_.refusal = fmt::format("{}.\nExport it again with the option to bake the animation.", cause);
    }

    const FbxObject* choose_layer(const FbxObject& stack) {
        std::vector<const FbxObject*> layers = stack.sources_of("AnimationLayer");
        if (layers.empty()) return nullptr;
        const FbxObject* base = layers[0];
        std::erase_if(layers,
                      [](const FbxObject* layer) { return layer->integer("Mute", 0) != 0 || !has_curves(layer); });
        if (layers.empty()) return nullptr;
        if (layers.back() != base)
            refuse(fmt::format("it blends the animation layer \"{}\" over others", layers.back()->name));
        return layers[0];
    }

    const FbxCurve* curve_of(const FbxObject& curves, std::string_view property) {
        for (const FbxObject::Link& link : curves.sources) {
            if (link.property != property || !link.object->is("AnimationCurve")) continue;
            const FbxCurve& curve = curves_.emplace_back(*link.object, scene_.file, clock_);
            require_within_limit(key_count_ += curve.keys().size(), most_values_per_file, "animation keys");
            if (!curve.keys().empty()) return &curve;
        }
        return nullptr;
    }

    void gather_curves(const FbxObject& curves, const FbxObject::Link& target) {
        if (target.property == "DeformPercent") {
            if (const FbxCurve* curve = curve_of(curves, "d|DeformPercent"))
                shape_curves_.emplace_back(target.object, curve);
        }
        const auto bone = nodes_.bones.find(target.object);
        if (bone == nodes_.bones.end()) return;
        if (target.property == "Visibility") note_visibility(*target.object, curves);
        const std::size_t slot = std::ranges::find(fbx_slot_names, target.property) - fbx_slot_names.begin();
        if (slot == fbx_slot_names.size()) return;
        const Eigen::Vector3d& rest = nodes_.nodes[bone->second].rest.values[slot];
        KeyedSlot keyed{static_cast<FbxSlot>(slot), rest};
        for (int axis = 0; axis < 3; ++axis) {
            const std::string property{'d', '|', static_cast<char>('X' + axis)};
            keyed.curves[axis] = curve_of(curves, property);
            keyed.held[axis] = curves.number(property, rest[axis]);
        }
        if (std::ranges::count(keyed.curves, nullptr) < 3) slots_[bone->second].push_back(keyed);
    }

    void note_visibility(const FbxObject& model, const FbxObject& curves) {
        for (const FbxObject* curve : curves.sources_of("AnimationCurve")) {
            const std::vector<float> values = curve->record["KeyValueFloat"].numbers<float>();
            if (!model.sources_of("Geometry").empty() &&
                std::ranges::adjacent_find(values, std::not_equal_to()) != values.end())
                clip_.notes.push_back(fmt::format("its keys that hide \"{}\" are not played", model.name));
        }
    }

    /// The take's own, or that of its keys where it states none.
    void choose_window(const FbxObject& stack) {
        FbxWindow keyed{std::numeric_limits<double>::max(), std::numeric_limits<double>::lowest()};
        for (const FbxCurve& curve : curves_) {
            if (curve.keys().empty()) continue;
            keyed = {std::min(keyed.start_s, curve.keys().front().time_s),
                     std::max(keyed.stop_s, curve.keys().back().time_s)};
        }
        const auto frames_in = [&](const FbxWindow& window) {
            return (window.stop_s - window.start_s) * clock_.frames_per_s;
        };
        window_ = {clock_.seconds(stack.integer("LocalStart", 0)), clock_.seconds(stack.integer("LocalStop", 0))};
        if (!(frames_in(window_) > 0 && frames_in(window_) < most_frames_per_clip)) window_ = keyed;
        // Exporters round the two differently.
        if (std::abs(window_.start_s - keyed.start_s) * clock_.frames_per_s < 0.9) window_.start_s = keyed.start_s;
        if (std::abs(window_.stop_s - keyed.stop_s) * clock_.frames_per_s < 0.9) window_.stop_s = keyed.stop_s;
        if (frames_in(window_) >= most_frames_per_clip) {
            clip_.refusal = fmt::format(
                "it is {:.0f} frames long, and the limit is {}.\nCheck its time unit, or export a shorter range.",
                frames_in(window_), most_frames_per_clip);
            window_.stop_s = window_.start_s;
        }
        window_.stop_s = std::max(window_.stop_s, window_.start_s);
    }

    const KeyedSlot* keyed(BoneIndex bone, FbxSlot slot) const {
        const auto found = std::ranges::find(slots_[bone], slot, &KeyedSlot::slot);
        return found == slots_[bone].end() ? nullptr : &*found;
    }

    Transform plain_at(BoneIndex bone, double time_s) const {
        FbxPlacement placement = nodes_.nodes[bone].rest;
        for (const KeyedSlot& slot : slots_[bone])
            placement.values[static_cast<std::size_t>(slot.slot)] = slot.at(time_s);
        return nodes_.nodes[bone].plain_transform(placement);
    }

    /// Most takes key every scale, and change none.
    void find_rescaled_nodes() {
        scale_curves_.resize(slots_.size());
        whole_rest_scales_.resize(slots_.size(), Vec3::Ones());
        is_rescaled_.resize(slots_.size(), false);
        for (BoneIndex bone = 1; bone < skeleton_.size(); ++bone) {
            const FbxNode& node = nodes_.nodes[bone];
            whole_rest_scales_[bone] = node.plain_transform(node.rest).scale;
            if (node.scale_giver != no_bone) {
                whole_rest_scales_[bone].array() *= whole_rest_scales_[node.scale_giver].array();
                is_rescaled_[bone] = is_rescaled_[node.scale_giver];
                scale_curves_[bone] = scale_curves_[node.scale_giver];
            }
            const KeyedSlot* scaling = keyed(bone, FbxSlot::scaling);
            for (int axis = 0; scaling != nullptr && axis < 3; ++axis) {
                const double rest = node.rest[FbxSlot::scaling][axis];
                const auto differs = [&](double value) { return std::abs(value - rest) > 1e-5 * std::abs(rest); };
                const FbxCurve* curve = scaling->curves[axis];
                if (curve == nullptr ? !differs(scaling->held[axis])
                                     : std::ranges::none_of(curve->keys(), differs, &FbxCurve::Key::value))
                    continue;
                is_rescaled_[bone] = true;
                if (curve != nullptr) scale_curves_[bone].push_back(curve);
            }
            require_within_limit(key_count_ += scale_curves_[bone].size(), most_values_per_file, "animation keys");
        }
    }

    Vec3 whole_scale_at(BoneIndex bone, double time_s) const {
        Vec3 scale = Vec3::Ones();
        for (; bone != no_bone && is_rescaled_[bone]; bone = nodes_.nodes[bone].scale_giver) {
            require_within_limit(++key_count_, most_values_per_file, "animation keys");
            scale.array() *= plain_at(bone, time_s).scale.array();
        }
        return bone == no_bone ? scale : Vec3(scale.cwiseProduct(whole_rest_scales_[bone]));
    }

    Transform local_at(BoneIndex bone, double time_s) const {
        const FbxNode& node = nodes_.nodes[bone];
        if (!node.undoes_parents_scale) return plain_at(bone, time_s);
        return with_parents_scale_undone(plain_at(bone, time_s), whole_scale_at(skeleton_[bone].parent, time_s),
                                         whole_scale_at(node.scale_giver, time_s));
    }

    std::vector<double> sample_times(const std::string& owner, std::span<const FbxCurve* const> curves,
                                     const std::function<bool(double, double)>& strays) {
        for (const FbxCurve* curve : curves) {
            const std::string_view problem = curve->unplayable_within(window_.start_s, window_.stop_s);
            if (!problem.empty()) refuse(fmt::format("\"{}\" {}", owner, problem));
        }
        std::vector<double> times_s;
        if (choose_sample_times(curves, window_, clock_, strays, times_s))
            clip_.frames_per_s = static_cast<float>(clock_.frames_per_s);
        constexpr std::size_t numbers_in_a_key = 16;
        require_within_limit(key_count_ += numbers_in_a_key * times_s.size(), most_values_per_file, "animation keys");
        return times_s;
    }

    bool strays_from_a_line(BoneIndex bone, double from_s, double to_s) const {
        constexpr float share = 1e-3F;
        const Transform from = local_at(bone, from_s);
        const Transform to = local_at(bone, to_s);
        const Transform middle = local_at(bone, (from_s + to_s) / 2);
        const auto strays = [&](Vec3 Transform::*part) {
            return ((from.*part + to.*part) / 2 - middle.*part).norm() >
                   share * std::max((from.*part).norm(), (to.*part).norm()) / 4;
        };
        return from.rotation.slerp(0.5F, to.rotation).angularDistance(middle.rotation) > share ||
               strays(&Transform::translation) || strays(&Transform::scale) || strays(&Transform::compensation);
    }

    /// Only what the take keys or changes gets a channel, so that a body of other proportions keeps the rest.
    void add_track(BoneIndex bone) {
        const BoneIndex parent = skeleton_[bone].parent;
        const bool follows_parents_scale = nodes_.nodes[bone].undoes_parents_scale && is_rescaled_[parent];
        if (slots_[bone].empty() && !follows_parents_scale) return;
        std::vector<const FbxCurve*> curves;
        if (follows_parents_scale) curves = scale_curves_[parent];
        for (const KeyedSlot& slot : slots_[bone]) curves.insert(curves.end(), slot.curves.begin(), slot.curves.end());
        std::erase(curves, nullptr);

        std::vector<float> times_s;
        Pose samples;
        for (const double time_s : sample_times(skeleton_[bone].name, curves, [&](double from_s, double to_s) {
                 return strays_from_a_line(bone, from_s, to_s);
             })) {
            times_s.push_back(static_cast<float>(time_s - window_.start_s));
            samples.push_back(local_at(bone, time_s));
        }
        const bool folds = std::ranges::all_of(samples, is_even, &Transform::compensation);
        if (folds) std::ranges::for_each(samples, fold_compensation);

        const Transform& rest = skeleton_[bone].rest;
        const auto changes = [&]<class Value>(Value Transform::*part) {
            return std::ranges::any_of(
                samples, [&](const Transform& local) { return !(local.*part).isApprox(rest.*part, 1e-5F); });
        };
        const auto channel = [&]<class Value>(Value Transform::*part) {
            Channel<Value> keys{.times_s = times_s};
            for (const Transform& local : samples) keys.values.push_back(local.*part);
            return keys;
        };
        Track track{bone};
        if (keyed(bone, FbxSlot::translation) != nullptr || changes(&Transform::translation))
            track.translation = channel(&Transform::translation);
        if (keyed(bone, FbxSlot::rotation) != nullptr || changes(&Transform::rotation))
            track.rotation = channel(&Transform::rotation);
        if (keyed(bone, FbxSlot::scaling) != nullptr || changes(&Transform::scale) ||
            changes(&Transform::compensation)) {
            track.scale = channel(&Transform::scale);
            if (!folds) track.compensation = channel(&Transform::compensation);
        }
        if (!track.translation.empty() || !track.rotation.empty() || !track.scale.empty())
            clip_.tracks.push_back(std::move(track));
    }

    void add_morph_track(MorphTrack track, const FbxCurve& curve) {
        const auto strays = [&](double from_s, double to_s) {
            constexpr double noticeable_percent = 0.05;
            return std::abs((curve.at(from_s) + curve.at(to_s)) / 2 - curve.at((from_s + to_s) / 2)) >
                   noticeable_percent;
        };
        for (const double time_s : sample_times(track.morph, std::array{&curve}, strays)) {
            track.weight.times_s.push_back(static_cast<float>(time_s - window_.start_s));
            track.weight.values.push_back(static_cast<float>(curve.at(time_s) / 100));
        }
        clip_.morph_tracks.push_back(std::move(track));
    }

    /// A node that the take keys was baked. One that it does not would be moved by a keyed target.
    void look_at_constraint(const FbxObject& constraint) {
        if (constraint.integer("Active", 1) == 0) return;
        BoneIndex unbaked = no_bone;
        bool has_keyed_target = false;
        for (const FbxObject::Link& link : constraint.sources) {
            const auto bone = nodes_.bones.find(link.object);
            if (bone == nodes_.bones.end()) continue;
            const bool is_keyed = !slots_[bone->second].empty();
            if (!link.property.starts_with("Constrained") && link.property != "First Joint") {
                has_keyed_target = has_keyed_target || is_keyed;
            } else if (!is_keyed && (link.object->is("Model", "LimbNode") || link.object->is("Model", "Mesh"))) {
                unbaked = bone->second;
            }
        }
        if (unbaked == no_bone) return;
        const std::string cause =
            fmt::format("the constraint \"{}\" on \"{}\" is not played", constraint.name, skeleton_[unbaked].name);
        if (has_keyed_target) return refuse(cause);
        clip_.notes.push_back(cause);
    }

    const FbxObjects& scene_;
    const FbxNodes& nodes_;
    const Skeleton& skeleton_;
    FbxClock clock_;
    std::size_t& key_count_;  ///< Of the whole file.
    FbxWindow window_;
    Clip clip_;
    std::deque<FbxCurve> curves_;
    std::vector<std::pair<const FbxObject*, const FbxCurve*>> shape_curves_;
    // One of each for every node. A whole scale takes in that of the node's giver.
    std::vector<std::vector<KeyedSlot>> slots_;
    std::vector<Vec3> whole_rest_scales_;
    std::vector<bool> is_rescaled_;
    std::vector<std::vector<const FbxCurve*>> scale_curves_;
};

}  // namespace

std::vector<Clip> read_fbx_clips(const FbxObjects& scene, const FbxNodes& nodes, const Skeleton& skeleton,
                                 const FbxShapeTracks& shapes) {
    std::vector<Clip> clips;
    std::size_t key_count = 0;
    for (const FbxObject* stack : scene.all_of("AnimationStack")) {
        Clip clip = FbxTakeReader(scene, nodes, skeleton, key_count).read(*stack, shapes);
        if (!clip.tracks.empty() || !clip.morph_tracks.empty()) clips.push_back(std::move(clip));
    }
    return clips;
}

}  // namespace fitgate
