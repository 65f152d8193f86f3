#include "qa/model/math.h"

#include <cmath>

namespace fitgate {

Affine to_affine(const Transform& transform) {
    Affine affine = Affine::Identity();
    affine.linear() = transform.rotation.toRotationMatrix() * transform.scale.asDiagonal();
    affine.linear() = transform.compensation.asDiagonal() * affine.linear();
    affine.translation() = transform.translation;
    return affine;
}

Transform decompose(const Affine& affine) {
    Transform transform;
    transform.translation = affine.translation();
    transform.scale = affine.linear().colwise().norm();
    if (affine.linear().determinant() < 0) transform.scale.x() *= -1;
    if (transform.scale.cwiseAbs().minCoeff() > 0) {
        transform.rotation = Quat(affine.linear() * transform.scale.cwiseInverse().asDiagonal()).normalized();
    }
    return transform;
}

float mean_scale(const Affine& affine) {
    return std::cbrt(std::abs(affine.linear().determinant()));
}

}  // namespace fitgate
