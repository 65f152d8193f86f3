#include "qa/report/pictures/scene_files.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "qa/io/hash.h"
#include "qa/io/text.h"
#include "qa/model/gather.h"
#include "qa/report/pictures/fault_picture.h"
#include "qa/report/run_record.h"
#include "qa/report/web_page.h"

// The format is in qa/report/board/types.d.ts.
namespace fitgate {
namespace {

MeshFiles::File file_of(std::string_view kind, const Json& data) {
    std::string text = data_script(data);
    return {fmt::format("images/{}-{:.16}.js", kind, content_hash(text)), std::move(text)};
}

std::string share(MeshFiles::File file, SceneFiles& files) {
    files.shared[file.first] = std::move(file.second);
    return std::move(file.first);
}

Json point_to_json(const Vec3& point) {
    return {rounded_to(point.x(), 4), rounded_to(point.y(), 4), rounded_to(point.z(), 4)};
}

/// The top three rows, row by row.
void append_matrix(const Affine& matrix, std::vector<float>& numbers) {
    for (int i = 0; i < 12; ++i) numbers.push_back(matrix(i / 4, i % 4));
}

Json encode_mesh(const Mesh& mesh, const Surface& surface, std::span<const float> morph_weights) {
    std::vector<Vec3> points = mesh.positions;
    for (std::size_t morph = 0; morph < morph_weights.size(); ++morph) {
        for (std::size_t i = 0; i < points.size() && morph_weights[morph] != 0; ++i)
            points[i] += morph_weights[morph] * mesh.morphs[morph].offsets[i];
    }
    std::vector<std::uint16_t> counts;
    std::vector<std::uint16_t> joints;
    std::vector<float> weights;
    for (const std::uint32_t vertex : surface.vertices) {
        counts.push_back(static_cast<std::uint16_t>(mesh.influences_of(vertex).size()));
        for (const Influence& influence : mesh.influences_of(vertex)) {
            joints.push_back(static_cast<std::uint16_t>(influence.joint));
            weights.push_back(influence.weight);
        }
    }
    std::vector<float> inverse_binds;
    for (const Joint& joint : mesh.joints) append_matrix(joint.inverse_bind, inverse_binds);
    return {{"points", base64_of(gather(points, surface.vertices))},
            {"triangles", base64_of(surface.triangles)},
            {"counts", base64_of(counts)},
            {"joints", base64_of(joints)},
            {"weights", base64_of(weights)},
            {"inverse_binds", base64_of(inverse_binds)}};
}

/// Morphs that hold still are part of the points, so that a mesh is the same in most clips.
Json encode_part(const Fitting& fitting, PartIndex index, std::span<const SceneFrame> frames, MeshFiles& meshes,
                 SceneFiles& files) {
    const Part& part = fitting.part(index);
    const Surface& surface = fitting.surfaces[index];
    std::vector<float> still_weights;
    Json morphs = Json::array();
    for (const MorphTarget& morph : part.mesh.morphs) {
        std::vector<float> weights(frames.size());
        std::ranges::transform(frames, weights.begin(),
                               [&](const SceneFrame& frame) { return weight_of(morph, frame.posture.morphs); });
        const bool is_still = std::ranges::count(weights, weights[0]) == std::ssize(weights);
        still_weights.push_back(is_still ? weights[0] : 0);
        if (is_still) continue;
        morphs.push_back({{"file", share(file_of("morph", base64_of(gather(morph.offsets, surface.vertices))), files)},
                          {"weights", base64_of(weights)}});
    }
    std::vector<BoneIndex> bones(part.mesh.joints.size());
    std::ranges::transform(part.mesh.joints, bones.begin(), &Joint::bone);
    const MeshFiles::File& mesh = meshes.keep(
        index, still_weights, [&] { return file_of("mesh", encode_mesh(part.mesh, surface, still_weights)); });
    return {{"name", printable(part.name)}, {"mesh", share(mesh, files)}, {"bones", bones}, {"morphs", morphs}};
}

/// Triangles are those of the inner part, and are given as a bit for each.
Json encode_frame(const SceneFrame& frame) {
    Json json{{"label", frame.label}, {"time_s", rounded_figure("time_s", frame.time_s)}};
    if (frame.faults.empty()) return json;

    std::vector<Corners> marks;
    std::string bits;
    double greatest = 0;
    for (const Fault& fault : frame.faults) {
        greatest = std::max(greatest, fault.measures[0].value);
        marks.insert(marks.end(), fault.marks.begin(), fault.marks.end());
        for (const std::uint32_t triangle : fault.triangles) {
            bits.resize(std::max<std::size_t>(bits.size(), triangle / 8 + 1));
            bits[triangle / 8] = static_cast<char>(bits[triangle / 8] | 1 << triangle % 8);
        }
    }
    const std::string_view figure = frame.faults[0].measures[0].name;
    const std::size_t first_byte = bits.empty() ? 0 : bits.find_first_not_of('\0');
    json["fault"] = {{"figure", figure},
                     {"value", rounded_figure(figure, greatest)},
                     {"place", point_to_json(frame.faults[0].position_m)},
                     {"marks", base64_of(marks)},
                     {"first_triangle", 8 * first_byte},
                     {"triangles", base64_of(bits.substr(first_byte))}};
    return json;
}

}  // namespace

const MeshFiles::File& MeshFiles::keep(PartIndex part, const std::vector<float>& morph_weights,
                                       const std::function<File()>& encode) {
    const std::scoped_lock lock(mutex_);
    File& file = files_[{part, morph_weights}];
    if (file.first.empty()) file = encode();
    return file;
}

std::vector<Fault> faults_for_scene(const Fitting& fitting, const Reading& reading, const Finding& finding) {
    constexpr std::size_t most_marks = 150;
    std::vector<Fault> kept;
    for (const Fault* fault : faults_of(fitting, reading, finding)) {
        Fault& own = kept.emplace_back(Fault{fault->code, fault->severity, fault->inner, fault->outer, fault->bone,
                                             fault->position_m, fault->measures});
        if (fault->marks.size() > most_marks && !fault->triangles.empty() && fault->inner != no_part &&
            fitting.is_drawn(fault->inner)) {
            own.triangles = fault->triangles;
            continue;
        }
        for (std::size_t i = 0; i < fault->marks.size(); i += fault->marks.size() / (4 * most_marks) + 1)
            own.marks.push_back(fault->marks[i]);
    }
    return kept;
}

SceneFiles encode_scene(const Fitting& fitting, const Finding& finding, std::span<const SceneFrame> frames,
                        std::size_t worst, const FaultView& view, MeshFiles& meshes) {
    SceneFiles files;
    Json json{{"worst", worst},
              {"toward", point_to_json(view.toward)},
              {"spot", point_to_json(view.spot_m)},
              {"is_in_sight", view.is_in_sight},
              {"parts", Json::array()}};
    for (PartIndex index = 0; index < fitting.part_count(); ++index) {
        if (!fitting.is_drawn(index)) continue;
        const Part& part = fitting.part(index);
        const Rgba colour = colour_in_fault(part, finding);
        Json entry = encode_part(fitting, index, frames, meshes, files);
        entry.update({{"colour", fmt::format("#{:02x}{:02x}{:02x}", colour.r, colour.g, colour.b)},
                      {"is_inner", part.name == finding.inner},
                      {"is_outer", part.name == finding.outer},
                      {"is_linear", part.mesh.dual_quaternion_shares.empty()}});
        json["parts"].push_back(std::move(entry));
    }
    std::vector<float> matrices;
    for (const SceneFrame& frame : frames) {
        for (const Affine& world : frame.posture.world) append_matrix(world, matrices);
        json["frames"].push_back(encode_frame(frame));
    }
    json["poses"] = share(file_of("poses", base64_of(matrices)), files);
    files.own = data_script(json);
    return files;
}

}  // namespace fitgate
