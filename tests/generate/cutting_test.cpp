#include "qa/generate/cloth/cutting.h"

#include <random>

#include "qa/generate/body/body.h"
#include "tests/support/harness.h"

namespace fitgate::gen {
namespace {

/// Flat unit squares whose positions are their `across` and `level`.
Sheet chart_paper(int side) {
    Sheet sheet;
    Row lower;
    for (int y = 0; y <= side; ++y) {
        Row row;
        for (int x = 0; x <= side; ++x) {
            const Vec3 place(x, y, 0);
            row.push_back(sheet.add({place, {{{0, 1}}}, {place.y(), 0, 0, place.x()}}));
        }
        if (y > 0) sheet.bridge(lower, row, Zone::top, false);
        lower = row;
    }
    return sheet;
}

/// Signed, so that a face that is turned over counts against it.
float paper_area(const Sheet& sheet) {
    const Mesh mesh = to_mesh(sheet, make_materials({}), std::array{Affine(Affine::Identity())});
    float area = 0;
    for (const Triangle& t : mesh.triangles) {
        area += area_vector({mesh.positions[t[0]], mesh.positions[t[1]], mesh.positions[t[2]]}).z() / 2;
    }
    return area;
}

float border_length(const Sheet& sheet) {
    float length = 0;
    for (const OpenEdge& edge : open_edges(sheet)) {
        length += (sheet.points[edge.from].base_m - sheet.points[edge.to].base_m).norm();
    }
    return length;
}

TEST(Cutting, KeepsExactlyTheRegion) {
    Sheet sheet = chart_paper(4);
    keep(sheet, between(Station{0.5}, Station{2.25}) & inside(1.5));
    EXPECT_NEAR(paper_area(sheet), 1.75 * 1.5, 1e-4);
    EXPECT_NEAR(border_length(sheet), 2 * (1.75 + 1.5), 1e-4);
}

TEST(Cutting, LosesNoClothAndOpensNoCrackWhateverTheRegions) {
    std::mt19937 random(3);
    const auto number = [&] { return static_cast<float>(random() % 1000) / 500 - 1; };
    const auto half_plane = [&] {
        return where([a = number(), b = number(), c = number()](const Chart& at) {
            return a * (at.across - 2) + b * (at.level - 2) + c;
        });
    };
    for (int trial = 0; trial < 200; ++trial) {
        Sheet whole = chart_paper(4);
        dye(whole, half_plane() & half_plane() & half_plane(), Zone::top_trim);
        EXPECT_NEAR(border_length(whole), 16, 1e-3) << trial;
        const Region region = half_plane() & half_plane();
        Sheet kept = whole;
        keep(kept, region);
        cut_away(whole, region);
        EXPECT_NEAR(paper_area(kept) + paper_area(whole), 16, 1e-3) << trial;
    }
}

TEST(BodySurface, IsClosedAndWoundOneWay) {
    const Body body = make_body(Physique({}));
    std::vector<int> skin;
    for (const Form form : {Form::trunk, Form::arms, Form::legs, Form::head}) {
        skin.insert(skin.end(), body.faces_of(form).begin(), body.faces_of(form).end());
    }
    EXPECT_THAT(open_edges(select_faces(body.surface, skin)), ::testing::IsEmpty());
}

}  // namespace
}  // namespace fitgate::gen
