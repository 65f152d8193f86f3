#include "qa/motion/morph_binding.h"

#include <algorithm>
#include <set>

#include "qa/motion/sampling.h"

namespace fitgate {
namespace {

constexpr char after_garment_mark = '\t';

std::string_view channel_in_its_file(std::string_view channel) {
    return channel.substr(channel.rfind(after_garment_mark) + 1);
}

/// As `Expression::overrides` lists them.
std::optional<std::size_t> overridable_group(const std::string& name) {
    if (name == "blink" || name == "blinkLeft" || name == "blinkRight") return 0;
    if (name == "lookUp" || name == "lookDown" || name == "lookLeft" || name == "lookRight") return 1;
    if (name == "aa" || name == "ih" || name == "ou" || name == "ee" || name == "oh") return 2;
    return std::nullopt;
}

/// Adds to `weights` what the expressions do to each channel at one moment.
void add_expression_weights(std::span<const std::pair<const Expression*, const MorphTrack*>> played, float time_s,
                            std::map<std::string, float>& weights) {
    std::vector<float> amounts;
    std::array<float, 3> left_free{1, 1, 1};
    for (const auto& [expression, track] : played) {
        float amount = std::clamp(sample(track->weight, time_s), 0.0F, 1.0F);
        if (expression->is_binary) amount = amount > 0.5F ? 1 : 0;
        amounts.push_back(amount);
        for (std::size_t group = 0; group < left_free.size(); ++group) {
            if (expression->overrides[group] == Expression::Override::blend) left_free[group] -= amount;
            if (expression->overrides[group] == Expression::Override::block && amount > 0) left_free[group] = 0;
        }
    }
    for (std::size_t i = 0; i < played.size(); ++i) {
        const Expression& expression = *played[i].first;
        if (const std::optional<std::size_t> group = overridable_group(expression.name))
            amounts[i] *= std::max(left_free[*group], 0.0F);
        if (expression.is_binary && amounts[i] < 1) amounts[i] = 0;
        for (const auto& [channel, weight] : expression.weights) weights[channel] += amounts[i] * weight;
    }
}

void add_expression_tracks(const Clip& clip, const Character& character, std::vector<MorphTrack>& tracks) {
    std::vector<std::pair<const Expression*, const MorphTrack*>> played;
    for (const Expression& expression : character.expressions) {
        const auto track = std::ranges::find(clip.expression_tracks, expression.name, &MorphTrack::morph);
        if (track != clip.expression_tracks.end()) played.emplace_back(&expression, &*track);
    }
    if (played.empty()) return;
    // What expressions do to each other is not straight between their keys.
    constexpr float samples_per_s = 60;
    const Clip keyed{.name = clip.name, .expression_tracks = clip.expression_tracks};
    std::set<float> times_s;
    for (const float fps : {fps_of_keys, samples_per_s}) {
        for (const float time_s : frame_times(keyed, fps)) times_s.insert(time_s);
    }
    std::map<std::string, Channel<float>> channels;
    for (const float time_s : times_s) {
        std::map<std::string, float> weights;
        add_expression_weights(played, time_s, weights);
        for (const auto& [channel, weight] : weights) {
            channels[channel].times_s.push_back(time_s);
            channels[channel].values.push_back(weight);
        }
    }
    for (auto& [channel, keys] : channels) tracks.push_back({{}, std::move(keys), channel});
}

}  // namespace

void mark_channels_of_garment(const Character& garment, const std::string& file, Character& character) {
    const auto first = std::ranges::find(character.parts, file, &Part::file);
    const std::string mark = std::to_string(first - character.parts.begin()) + after_garment_mark;
    for (Part& part : character.parts) {
        for (MorphTarget& morph : part.mesh.morphs) {
            if (part.file == file && !morph.channel.empty()) morph.channel.insert(0, mark);
        }
    }
    for (const Expression& own : garment.expressions) {
        auto same = std::ranges::find(character.expressions, own.name, &Expression::name);
        if (same == character.expressions.end())
            same = character.expressions.insert(same, {own.name, {}, own.is_binary, own.overrides});
        for (const auto& [channel, weight] : own.weights) same->weights[mark + channel] = weight;
    }
}

std::vector<MorphTrack> bind_morph_tracks(const Clip& clip, std::string_view clip_file, const Character& character) {
    const bool is_own = !clip_file.empty() && std::ranges::count(character.parts, clip_file, &Part::file) > 0;
    std::vector<MorphTrack> tracks;
    for (const MorphTrack& track : clip.morph_tracks) {
        std::set<std::string> channels;
        for (const Part& part : character.parts) {
            for (const MorphTarget& morph : part.mesh.morphs) {
                if (is_own && part.file != clip_file) continue;
                // Skin that is culled has no node to key, and must keep the shape of the rest.
                if (morph.channel.empty() ? morph.name == track.morph
                                          : channel_in_its_file(morph.channel) == track.channel)
                    channels.insert(morph.channel);
            }
        }
        if (track.channel.empty() || (channels.empty() && !is_own)) channels = {""};
        for (const std::string& channel : channels) tracks.push_back({track.morph, track.weight, channel});
    }
    add_expression_tracks(clip, character, tracks);
    return tracks;
}

}  // namespace fitgate
