#include <ostream>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "qa/autoskin/autoskin.h"
#include "qa/autoskin/feature.h"
#include "qa/command/glb_arguments.h"
#include "qa/io/asset_file.h"
#include "qa/io/glb_writer.h"
#include "qa/io/json.h"
#include "qa/io/raw_mesh.h"
#include "qa/model/canonical_rig.h"
#include "qa/model/error.h"
#include "qa/model/names.h"
#include "qa/motion/clip_binding.h"
#include "qa/takes/intake.h"
#include "qa/takes/target_rig.h"

namespace fitgate {
namespace {

struct AutoskinArguments {
    std::string mesh;
    GlbArguments glb;
    std::string rig;
    int triangles = static_cast<int>(AutoskinOptions().most_triangles);
    std::string weights = "auto";
    std::string joints = "auto";
    std::string family;
    std::string up = "auto";
    std::string forward = "auto";
    double height_m = 0;
};

std::optional<Vec3> axis_called(const std::string& name) {
    if (name == "auto") return std::nullopt;
    return Vec3::Unit(name.back() - 'x') * (name.starts_with('-') ? -1 : 1);
}

std::string name_of_direction(const Vec3& direction) {
    for (const char* name : {"x", "y", "z", "-x", "-y", "-z"}) {
        if (axis_called(name).value_or(Vec3::Zero()).dot(direction) > 0.9999F) return name;
    }
    return fmt::format("({:.2f}, {:.2f}, {:.2f})", direction.x(), direction.y(), direction.z());
}

AutoskinOptions autoskin_options(const AutoskinArguments& given) {
    AutoskinOptions options{.rig = canonical_skeleton(),
                            .families = load_take_rigs({}, {}, given.family).families,
                            .most_triangles = static_cast<std::size_t>(given.triangles),
                            .up = axis_called(given.up),
                            .forward = axis_called(given.forward)};
    if (options.up && options.forward && options.up->dot(*options.forward) != 0)
        throw InputError("--up and --forward name the same axis.\nGive two different ones.");
    if (!given.family.empty()) options.families[0].probe_bones.clear();
    for (const Weighting weighting : {Weighting::authored, Weighting::heat, Weighting::nearest}) {
        if (given.weights == to_string(weighting)) options.weighting = weighting;
    }
    if (given.joints != "auto") options.joints = given.joints == "keep" ? JointChoice::keep : JointChoice::fit;
    if (given.height_m > 0) options.height_m = static_cast<float>(given.height_m);
    if (given.rig.empty()) return options;

    const Character rigged = read_asset(given.rig).character;
    options.rig = joints_and_carriers(rigged.skeleton);
    if (find_hips(options.rig) == no_bone) {
        throw InputError(fmt::format(
            "{}: the file holds no upright skeleton.\nGive --rig a skinned character or a clip.", given.rig));
    }
    options.rig_stature = stature_of_body(rigged);
    return options;
}

std::string weights_sentence(const Autoskinned& done) {
    if (done.weighting == Weighting::authored)
        return fmt::format("The file's own weights were kept, and mapped by name (family: {}).", done.family);
    return fmt::format("The weights are automatic ({}), and the rig's joints were {}.", to_string(done.weighting),
                       done.joints == "kept" ? "kept where they are" : "fitted to the mesh");
}

Json autoskin_json(const Autoskinned& done, std::size_t clips) {
    return {{"weights", to_string(done.weighting)},
            {"automatic", done.weighting != Weighting::authored},
            {"family", done.family},
            {"joints", done.joints},
            {"source_triangles", done.source_triangles},
            {"triangles", triangle_count(done.character)},
            {"decimation_error_mm", rounded_to(done.decimation_error_m * mm_per_m, 2)},
            {"up", name_of_direction(done.up)},
            {"forward", name_of_direction(done.forward)},
            {"scale", rounded_to(done.scale, 7)},
            {"height_m", rounded_to(done.height_m, 4)},
            {"clips", clips},
            {"notes", done.notes}};
}

int run_autoskin(const AutoskinArguments& given, const Console& console) {
    given.glb.require_output_apart_from(std::vector{given.mesh, given.rig});
    const AutoskinOptions options = autoskin_options(given);
    Asset mesh = read_raw_mesh(given.mesh);
    Autoskinned done;
    try {
        done = autoskin(std::move(mesh.character), options);
    } catch (const InputError& refusal) {
        throw InputError(given.mesh + ": " + refusal.what());
    }
    const std::vector<Clip> clips = given.glb.clips_for(done.character, console);
    write_atomically(given.glb.output, encode_glb(done.character, clips));

    const std::size_t triangles = triangle_count(done.character);
    for (const std::string& note : done.notes) console.err << "note: " << note << '\n';
    if (triangles < done.source_triangles) {
        console.out << fmt::format("Decimated {} triangles to {}; the surface moved by about {:.1f} mm.\n",
                                   done.source_triangles, triangles, done.decimation_error_m * mm_per_m);
    }
    console.out << fmt::format("Took {} as up and {} as forward, and scaled by {:.4g} to a height of {:.2f} m.\n",
                               name_of_direction(done.up), name_of_direction(done.forward), done.scale, done.height_m)
                << weights_sentence(done) << '\n'
                << fmt::format("Wrote {}: {} triangles, {} clips.\n", given.glb.output, triangles, clips.size());
    console.print_json(autoskin_json(done, clips.size()));
    return exit_passed;
}

Action declare_autoskin(Arguments& arguments) {
    const auto given = std::make_shared<AutoskinArguments>();
    const std::vector<std::string> axes{"auto", "x", "y", "z", "-x", "-y", "-z"};
    arguments.required("MESH", given->mesh, "A figure in a T-pose or an A-pose (OBJ, PLY, STL, glTF, GLB or FBX)");
    given->glb.declare(arguments);
    arguments.option("--rig", given->rig, "A file with the skeleton to bind to (default: the canonical rig)");
    arguments.option("--triangles", given->triangles, 100, 500'000, "Decimate to at most this many (default: 20000)");
    arguments.choice("--weights", given->weights, {"auto", "authored", "heat", "nearest"},
                     "auto keeps the file's own weights if it has any, and otherwise is heat");
    arguments.choice("--joints", given->joints, {"auto", "keep", "fit"},
                     "auto fits the rig's joints to the mesh unless they already lie in it");
    arguments.option("--family", given->family, "The rig family of the file's own weights, by name or by file");
    arguments.choice("--up", given->up, axes, "The file's up axis");
    arguments.choice("--forward", given->forward, axes, "The way the figure faces in the file");
    arguments.option("--height", given->height_m, 0.05, 100, "In metres (default: the rig's)");
    arguments.offer_json();
    return [given](const Console& console) { return run_autoskin(*given, console); };
}

}  // namespace

Command autoskin_command() {
    return {"autoskin", "Decimate a raw mesh, stand it up, and bind it to a rig",
            "fitgate autoskin scan.obj -o hero.glb --builtin-clips", declare_autoskin};
}

}  // namespace fitgate
