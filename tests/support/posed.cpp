#include "tests/support/posed.h"

#include "qa/io/glb_writer.h"

namespace fitgate::testing {

Points posed_points(const OutfitFiles& files, const std::string& part, float time_s) {
    const DressedSubject subject = load_subject(files);
    const Character& character = subject.outfit.character;
    const auto found = std::ranges::find(character.parts, part, &Part::name);
    return skin_mesh(character.parts.at(found - character.parts.begin()).mesh,
                     posture_at(character.skeleton, subject.playlist.back(), time_s));
}

float apart_mm(const Points& these, const Points& those) {
    const auto furthest_m = [](const Points& points, const Points& others) {
        float furthest = 0;
        for (const Vec3& point : points) {
            float nearest = std::numeric_limits<float>::infinity();
            for (const Vec3& other : others) nearest = std::min(nearest, (point - other).norm());
            furthest = std::max(furthest, nearest);
        }
        return furthest;
    };
    return mm_per_m * std::max(furthest_m(these, those), furthest_m(those, these));
}

Points moved(Points points, const Affine& change) {
    for (Vec3& point : points) point = change * point;
    return points;
}

std::string FilesTest::save(const std::string& name, const Character& character, const std::vector<Clip>& clips) const {
    return folder.write(name, encode_glb(character, clips));
}

std::string FilesTest::save(const std::string& name, const Character& character, const std::vector<Clip>& clips,
                            const std::function<void(nlohmann::json&)>& change) const {
    GltfEdit gltf(encode_glb(character, clips));
    change(gltf.json);
    return folder.write(name, gltf.glb());
}

Outcome FilesTest::check(std::vector<std::string> words) const {
    words.insert(words.begin(), "check");
    words.insert(words.end(), {"--no-images", "--json", "--out", folder / "out"});
    return run_fitgate(words);
}

}  // namespace fitgate::testing
