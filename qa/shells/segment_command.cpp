#include <fmt/format.h>

#include "qa/io/glb_writer.h"
#include "qa/shells/feature.h"
#include "qa/shells/segment_files.h"

namespace fitgate {
namespace {

struct SegmentArguments {
    std::string source;
    std::vector<std::string> exclude;
    std::string out;
    bool force = false;
};

int run_segment(const SegmentArguments& given, const Console& console) {
    const Character segmented = segments::read_segmented_body(given.source, given.exclude);
    segments::NewFiles files;
    segments::add_segment_files(files, {}, segmented);
    segments::write_new_files(given.out, files, given.force);
    for (const Part& part : segmented.parts)
        console.out << fmt::format("{:16} {:6} triangles\n", part.name, part.mesh.triangles.size());
    for (const std::string feature : {"eyes", "eyebrows"}) {
        if (files.contains(segments::segment_part_name(feature) + ".glb")) continue;
        console.err << fmt::format("No mesh or material is named like {}, so there is no such segment.\n", feature);
    }
    console.out << fmt::format("Wrote {} segments in {}.\n", files.size(), given.out);

    const Path bodies = (std::filesystem::absolute(given.out) / "..").lexically_normal().parent_path();
    const Path armature = bodies.parent_path() / segments::armature_file;
    if (bodies.filename() != "bodies" || std::filesystem::exists(armature)) return exit_passed;
    write_atomically(armature, encode_glb({"armature", segmented.skeleton, {}}));
    console.out << "The catalogue had no armature, so it now has this body's.\n";
    return exit_passed;
}

Action declare_segment(Arguments& arguments) {
    const auto given = std::make_shared<SegmentArguments>();
    arguments.required("BODY", given->source, "A skinned body");
    arguments.required("-o,--out", given->out, "The folder for the segments, such as DIR/bodies/average_m");
    arguments.option("--exclude", given->exclude, "Drop the nodes, meshes or materials that match this glob");
    arguments.flag("--force", given->force, "Replace files that exist");
    return [given](const Console& console) { return run_segment(*given, console); };
}

}  // namespace

Command segment_command() {
    return {"segment", "Cut a skinned body into a catalogue's 18 segments",
            "fitgate segment body.glb -o characters/bodies/average_m", declare_segment};
}

}  // namespace fitgate
