#include "qa/generate/wardrobe/pattern.h"

namespace fitgate::gen {

const Body& model_body() {
    static const Body body = make_body(Physique(Config{}));
    return body;
}

const Body& dress_form() {
    static const Body form = [] {
        Body body = model_body();
        for (Point& point : body.surface.points) point.weights = {{{point.source, 1}}};
        return body;
    }();
    return form;
}

Sheet laid_on(const Body& body, Sheet cloth, float rung_m) {
    for (Point& point : cloth.points) {
        Point under = body.surface.points[point.weights[0].bone];
        float total = point.weights[0].weight;
        for (const auto& [corner, share] : std::span(point.weights).subspan(1)) {
            if (share <= 0) break;
            total += share;
            under = mix(under, body.surface.points[corner], share / total);
        }
        point = {under.base_m, under.weights, point.chart, under.out, rung_m + point.lift_m, point.source};
    }
    return cloth;
}

}  // namespace fitgate::gen
