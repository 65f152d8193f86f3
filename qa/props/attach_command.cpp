#include <algorithm>
#include <ostream>
#include <sstream>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "qa/command/glb_arguments.h"
#include "qa/io/asset_file.h"
#include "qa/io/glb_writer.h"
#include "qa/io/json.h"
#include "qa/model/error.h"
#include "qa/model/names.h"
#include "qa/props/feature.h"
#include "qa/props/mount.h"
#include "qa/props/prop_file.h"

namespace fitgate {
namespace {

struct AttachArguments {
    std::string character;
    std::string prop;
    GlbArguments glb;
    std::vector<std::string> exclude;
    std::vector<std::string> poses;
    std::string socket;
    std::string at;
    std::string turn;
    std::string axis;
    std::array<std::string, 2> grips;  ///< By `HandSide`.
    double scale = 0;
};

std::vector<Vec3> parse_vectors(std::string text, std::string_view flag, std::size_t most) {
    const std::string given = text;
    std::ranges::replace(text, ',', ' ');
    std::istringstream stream(text);
    std::vector<float> numbers;
    for (float number = 0; !(stream >> std::ws).eof() && stream >> number;) numbers.push_back(number);
    const bool is_sound = std::ranges::all_of(numbers, [](float number) { return std::abs(number) <= 1e6F; });
    const bool was_read =
        numbers.size() == static_cast<std::size_t>(std::ranges::count(given, ',')) + 1 && stream.eof();
    if (!was_read || !is_sound || numbers.size() % 3 != 0 || numbers.size() > 3 * most)
        throw InputError(fmt::format("{}: cannot read \"{}\".\nWrite X,Y,Z, such as 0,0.1,0.", flag, given));
    std::vector<Vec3> vectors;
    for (std::size_t i = 0; i < numbers.size(); i += 3) vectors.emplace_back(&numbers[i]);
    return vectors;
}

Vec3 as_direction(const Vec3& vector, std::string_view flag) {
    if (vector.isZero()) throw InputError(fmt::format("{}: 0,0,0 is no direction.\nWrite one such as 0,1,0.", flag));
    return vector.normalized();
}

/// The prop's file, under the flags.
Prop prop_as_asked(const AttachArguments& given) {
    Prop prop = read_prop(given.prop);
    if (!given.socket.empty()) prop.socket = given.socket;
    if (given.scale > 0) prop.scale = static_cast<float>(given.scale);
    if (!given.axis.empty()) prop.traits.axis = as_direction(parse_vectors(given.axis, "--axis", 1)[0], "--axis");
    for (PropPose& pose : prop.poses) {
        if (!given.at.empty()) pose.at_m = parse_vectors(given.at, "--at", 1)[0];
        if (!given.turn.empty()) pose.turn_deg = parse_vectors(given.turn, "--turn", 1)[0];
    }
    for (const HandSide side : {HandSide::left, HandSide::right}) {
        const std::string& text = given.grips[static_cast<std::size_t>(side)];
        if (text.empty()) continue;
        const std::string name(to_string(side));
        const std::vector<Vec3> vectors = parse_vectors(text, "--" + name, 2);
        std::erase_if(prop.traits.grips, [&](const Grip& grip) { return grip.hand == side || grip.name == name; });
        prop.traits.grips.push_back(
            {name, side, vectors[0], vectors.size() > 1 ? as_direction(vectors[1], "--" + name) : Vec3::UnitY()});
        for (PropPose& pose : prop.poses) pose.grips.push_back(name);
    }
    return prop;
}

/// A pose is a routine of one key.
std::vector<PropRoutine> routines_as_asked(const Prop& prop, const std::vector<std::string>& wanted) {
    std::vector<PropRoutine> routines;
    for (std::size_t pose = 0; pose < prop.poses.size(); ++pose)
        routines.push_back({prop.poses[pose].name, {{0, pose}}});
    routines.insert(routines.end(), prop.routines.begin(), prop.routines.end());
    std::vector<std::string> names(routines.size());
    std::ranges::transform(routines, names.begin(), &PropRoutine::name);
    for (const std::string& name : wanted) require_one_of(name, names, "pose", "--pose");
    std::erase_if(routines, [&](const PropRoutine& routine) {
        return !wanted.empty() && std::ranges::count(wanted, routine.name) == 0;
    });
    return routines;
}

void drop_excluded(Character& character, const std::vector<std::string>& globs) {
    for (const std::string& glob : globs) {
        if (std::erase_if(character.parts, [&](const Part& part) { return glob_matches(glob, part.name); }) > 0)
            continue;
        throw InputError(fmt::format("--exclude \"{}\" matches no part.\nRun fitgate inspect for the names.", glob));
    }
}

/// A GLB of fitgate's has only skinned meshes, each on a node of its own. So a rigid part says what it is, moves from
/// the node that held it to the bone above unless a clip moves that node, and takes the node's name.
void keep_rigid_parts_rigid(Character& character, std::span<const Clip> clips) {
    Skeleton& skeleton = character.skeleton;
    const auto is_animated = [&](BoneIndex bone) {
        return std::ranges::any_of(
            clips, [&](const Clip& clip) { return std::ranges::count(clip.tracks, bone, &Track::bone) > 0; });
    };
    for (Part& part : character.parts) {
        if (part.role != Role::rigid) continue;
        if (!part.declared.role) part.declared.role = Role::rigid;
        Joint& joint = part.mesh.joints[0];
        while (!skeleton[joint.bone].is_joint && skeleton[joint.bone].parent != no_bone && !is_animated(joint.bone))
            joint = {skeleton[joint.bone].parent, to_affine(skeleton[joint.bone].rest) * joint.inverse_bind};
    }
    for (Bone& bone : skeleton.bones) {
        if (!bone.is_joint && std::ranges::count(character.parts, bone.name, &Part::name) > 0) bone.name += ".node";
    }
}

int run_attach(const AttachArguments& given, const Console& console) {
    Prop prop = prop_as_asked(given);
    given.glb.require_output_apart_from(std::vector{given.character, given.prop, prop.model.parts[0].file});
    const std::vector<PropRoutine> routines = routines_as_asked(prop, given.poses);
    Asset asset = read_asset(given.character);
    Character& character = asset.character;
    drop_excluded(character, given.exclude);
    if (character.parts.empty())
        throw InputError(given.character + ": there is no mesh to carry a prop.\nGive a skinned character.");
    std::vector<Clip> clips = given.glb.clips_for(character, console);
    if (clips.empty()) clips = std::move(asset.clips);
    keep_rigid_parts_rigid(character, clips);

    std::vector<Clip> solved;
    std::vector<float> misses_mm;
    try {
        const PropMount mount(character, std::move(prop));
        for (const Clip& clip : clips) {
            for (const PropRoutine& routine : routines) {
                PropMount::Solved done = mount.solve(clip, routine);
                if (routines.size() > 1) done.clip.name += "." + routine.name;
                solved.push_back(std::move(done.clip));
                misses_mm.push_back(done.worst_miss_m * mm_per_m);
            }
        }
    } catch (const InputError& refusal) {
        throw InputError(given.character + ": " + refusal.what());
    }
    write_atomically(given.glb.output, encode_glb(character, solved));

    if (clips.empty())
        console.err << "note: There are no clips, so no hand was moved. Add --clips or --builtin-clips.\n";
    for (std::size_t i = 0; i < solved.size(); ++i) {
        if (misses_mm[i] >= 1)
            console.err << fmt::format("note: In {} a hand misses its grip by {:.0f} mm.\n", solved[i].name,
                                       misses_mm[i]);
    }
    const Part& part = character.parts.back();
    const std::string& socket = character.skeleton[character.skeleton[part.mesh.joints[0].bone].parent].name;
    console.out << fmt::format("Wrote {}: {} on {}, {} clips.\n", given.glb.output, part.name, socket, solved.size());
    Json rows = Json::array();
    for (std::size_t i = 0; i < solved.size(); ++i)
        rows.push_back({{"name", solved[i].name}, {"max_off_grip_mm", rounded_to(misses_mm[i], 1)}});
    console.print_json({{"prop", part.name}, {"socket", socket}, {"clips", rows}});
    return exit_passed;
}

Action declare_attach(Arguments& arguments) {
    const auto given = std::make_shared<AttachArguments>();
    arguments.required("CHARACTER", given->character, "A skinned character; its own clips are used if none is given");
    arguments.required("PROP", given->prop, "A mesh, or a prop's JSON file with grips and poses");
    given->glb.declare(arguments);
    arguments.option("--socket", given->socket, R"(A bone, "left hand" or "right hand" (default: "right hand"))");
    arguments.option("--at", given->at, "X,Y,Z in metres from the socket");
    arguments.option("--turn", given->turn, "X,Y,Z in degrees, applied in that order");
    arguments.option("--scale", given->scale, 1e-4, 1e4, "Of the prop's mesh");
    arguments.option("--left", given->grips[0],
                     "X,Y,Z of the left hand's grip on the mesh, then optionally X,Y,Z toward its thumb");
    arguments.option("--right", given->grips[1], "The same for the right hand");
    arguments.option("--axis", given->axis,
                     "X,Y,Z: the direction of the mesh that points up or, in a hand, along the thumb");
    arguments.option("--pose", given->poses, "A pose or routine of the prop's file (default: all); may be repeated");
    arguments.option("--exclude", given->exclude,
                     "A glob over the character's parts: leave this out (its own weapons)");
    arguments.offer_json();
    return [given](const Console& console) { return run_attach(*given, console); };
}

}  // namespace

Command attach_command() {
    return {
        "attach", "Put a prop on a socket, and the hands on its grips in every clip",
        "fitgate attach hero.glb staff.gltf --right 0,0,0 --left 0,0.3,0 --axis 0,1,0 --clips walk.glb -o armed.glb",
        declare_attach};
}

}  // namespace fitgate
