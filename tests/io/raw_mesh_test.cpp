#include "qa/io/raw_mesh.h"

#include <bit>

#include "qa/geometry/triangle.h"
#include "qa/io/asset_file.h"
#include "qa/model/error.h"
#include "tests/support/harness.h"

namespace fitgate::testing {
namespace {

Mesh scan_from(const std::string& name, const std::string& bytes) {
    return read_raw_mesh(ScratchFolder().write(name, bytes)).character.parts.at(0).mesh;
}

std::string scan_refusal(const std::string& name, const std::string& bytes) {
    try {
        scan_from(name, bytes);
    } catch (const InputError& refusal) {
        return refusal.what();
    }
    return "accepted";
}

template <class Value>
std::string scan_bytes(std::initializer_list<Value> values, bool is_big_endian = false) {
    std::string bytes;
    for (const Value value : values) {
        auto own = std::bit_cast<std::array<char, sizeof(Value)>>(value);
        if (is_big_endian) std::ranges::reverse(own);
        bytes.append(own.begin(), own.end());
    }
    return bytes;
}

std::string ply_square(const std::string& format, const std::string& body) {
    return "ply\nformat " + format + " 1.0\nelement vertex 4\nproperty float x\nproperty float y\nproperty float z\n" +
           "element face 1\nproperty list uchar int vertex_indices\nend_header\n" + body;
}

TEST(RawMesh, EveryFormatGivesTheSameSquareWithSharedVertices) {
    const auto binary_ply = [](bool big) {
        return scan_bytes<float>({0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0}, big) + "\4" + scan_bytes<int>({0, 1, 2, 3}, big);
    };
    const std::string spare(2, '\0');
    const std::vector<std::pair<std::string, std::string>> files{
        {"a.obj", "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nf 1 2 3 4"},
        {"b.OBJ", "\xEF\xBB\xBFv 0 0 0 1\r\nv +1 0 0 # right\r\n\tv 1e0 1 0\r\nv 0 1 0\r\nf -4 -3 \\\r\n -2 -1\r\n"},
        {"a.ply", ply_square("ascii", "0 0 0\n1 0 0\n1 1 0\n0 1 0\n4 0 1 2 3\n")},
        {"b.ply", ply_square("binary_little_endian", binary_ply(false))},
        {"c.ply", ply_square("binary_big_endian", binary_ply(true))},
        {"a.stl",
         "solid\nvertex 0 0 0\nvertex 1 0 0\nvertex 1 1 0\nvertex -0 0 0\nvertex 1 1 0\nvertex 0 1 0\nendsolid\n"},
        {"b.stl", "solid" + std::string(75, ' ') + scan_bytes<int>({2}) +
                      scan_bytes<float>({0, 0, 1, 0, 0, 0, 1, 0, 0, 1, 1, 0}) + spare +
                      scan_bytes<float>({0, 0, 1, 0, 0, 0, 1, 1, 0, 0, 1, 0}) + spare}};
    for (const auto& [name, bytes] : files) {
        const Mesh mesh = scan_from(name, bytes);
        EXPECT_EQ(mesh.positions, (std::vector<Vec3>{{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}})) << name;
        EXPECT_EQ(mesh.triangles, (std::vector<Triangle>{{0, 1, 2}, {0, 2, 3}})) << name;
    }
}

TEST(RawMesh, NumbersAreReadInEverySpelling) {
    const std::vector<std::pair<std::string, std::string>> files{
        {"a.obj", "v -.25 .5 +1\nv 1. 0,5 1E+0\nv 0 0 0\nf 1 2 3\n"},
        {"a.ply", ply_square("ascii", "-.25 .5 +1\n1. 0,5 1E+0\n0 0 0\n1 1 1\n3 0 1 2\n")},
        {"a.stl", "solid\nvertex -.25 .5 +1\nvertex 1. 0,5 1E+0\nvertex 0 0 0\nendsolid\n"}};
    for (const auto& [name, bytes] : files)
        EXPECT_EQ(scan_from(name, bytes).positions, (std::vector<Vec3>{{-0.25F, 0.5F, 1}, {1, 0.5F, 1}, {0, 0, 0}}))
            << name;
}

TEST(ObjFile, LosesNoVertexHoweverItsLineIsSpelled) {
    const ScratchFolder folder;
    for (const std::string line : {"v .5 -.25 1.", "\t v 0,5 -0.25 +1", "v 0.5 -0.25 1 # 2", "v 0.5 -0.25 1 1 1 1 1",
                                   "# C:\\art\\\nv 0.5 \\\r\n-0.25 1", "v 0.5 -0.25 1\nvt .5\nvn -1.#IND00 0 0"}) {
        const std::string file = folder.write("a.obj", line + "\nv 1 0 0\nv 0 1 0\nv 7 7 7\n  f 1 2 3 # 4\n");
        for (const Asset& asset : {read_asset(file), read_raw_mesh(file)})
            EXPECT_TRUE(asset.character.parts.at(0).mesh.positions.at(0).isApprox(Vec3(0.5F, -0.25F, 1))) << line;
    }
}

TEST(ObjFile, IsRefusedForAVertexThatCannotBeRead) {
    const ScratchFolder folder;
    for (const std::string line : {"v 1 1", "v x 1 1", "v 1 1 -1.#IND00"}) {
        const std::string file = folder.write("a.obj", line + "\nv 1 0 0\nv 0 1 0\nv 7 7 7\nf 1 2 3\n");
        EXPECT_THROW(read_asset(file), InputError) << line;
        EXPECT_THROW(read_raw_mesh(file), InputError) << line;
    }
}

TEST(ObjFile, KeepsApartObjectsWhoseNamesHaveSpaces) {
    const ScratchFolder folder;
    const Asset asset =
        read_asset(folder.write("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\no left arm\nf 1 2 3\no left leg\nf 3 2 1\n"));
    ASSERT_EQ(asset.character.parts.size(), 2U);
    EXPECT_EQ(asset.character.parts[1].name, "left leg");
}

TEST(RawMesh, AConcaveFaceIsNotOverlapped) {
    const Mesh mesh = scan_from("dart.obj", "v 0 0 0\nv 2 1 0\nv 4 0 0\nv 2 3 0\nf 1 2 3 4\n");
    float area = 0;
    for (const Triangle& triangle : mesh.triangles) area += area_of(corners_of(mesh.positions, triangle));
    EXPECT_FLOAT_EQ(area, 4);
}

TEST(RawMesh, AnObjKeepsItsObjectsMaterialsColoursAndSeams) {
    const ScratchFolder folder;
    folder.write("my skin.mtl", "newmtl red\nKd 1 0 0\n");
    const std::vector<Part> parts =
        read_raw_mesh(
            folder.write("two.obj",
                         "mtllib my skin.mtl\nv 0 0 0 0 1 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0 0\nvt 1 1\no one\n"
                         "usemtl red\nf 1/1 2/1 3/1\nf 1/2 3/1 4/1\no one\nf 2 3 4\n"))
            .character.parts;
    ASSERT_EQ(parts.size(), 2);
    EXPECT_EQ(parts[1].name, "one#2");
    EXPECT_EQ(parts[0].mesh.positions.size(), 5);
    EXPECT_EQ(parts[0].mesh.materials.at(0).base_colour, Vec4(1, 0, 0, 1));
    EXPECT_TRUE(parts[0].mesh.colours.at(0).isApprox(Vec4(0, 1, 0, 1)));
}

TEST(RawMesh, DamageIsRefusedWithItsPlace) {
    using ::testing::HasSubstr;
    EXPECT_THAT(scan_refusal("a.obj", "v 0 0 0\nv 1 0 0\nf 1 2 3\n"),
                HasSubstr("a.obj: line 3: a face names a vertex"));
    EXPECT_THAT(scan_refusal("a.obj", "v 0 0;5 0\n"), HasSubstr("line 1: \"0;5\" is not a number"));
    EXPECT_THAT(scan_refusal("a.obj", "v 0 nan 0\n"), HasSubstr("NaN"));
    EXPECT_THAT(scan_refusal("a.obj", "v 0 0 0\n"), HasSubstr("point cloud"));
    EXPECT_THAT(scan_refusal("a.ply", ply_square("binary_little_endian", "1234")), HasSubstr("ends before"));
    EXPECT_THAT(scan_refusal("a.ply", ply_square("ascii", "0 0 0 1 0 0 1 1 0 0 1 0 3 0 1 -1")),
                HasSubstr("does not exist"));
    EXPECT_THAT(scan_refusal("a.stl", std::string(80, ' ') + scan_bytes<int>({1000, 0})), HasSubstr("ends before"));
}

}  // namespace
}  // namespace fitgate::testing
