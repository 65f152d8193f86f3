#pragma once

#include "qa/judge/digest.h"

namespace fitgate {

/// Where in a run one finding was made.
struct Sighting {
    const JudgedCase& judged;
    std::size_t case_number;
    const Variant& variant;
    const WornGarments& worn;
    std::size_t family;
    std::size_t place;
};

/// Sorts a stream of findings into sites.
class SiteList {
public:
    /// `bone` is that of the fault to which the finding belongs.
    void add(const Sighting& where, const Finding& finding, std::size_t finding_number, const Comparison& comparison,
             const std::string& bone);

    /// Failing, known, fixed, then warnings; the worst of each first. They lack their sentences.
    std::vector<Site> finish() &&;

private:
    /// The inner and outer garment, the inner and outer part, the bone without its side, and the class.
    using Key = std::tuple<std::string, std::string, std::string, std::string, std::string, Standing>;
    struct Gathered {
        Site site;
        std::set<std::string> bones;
        std::map<std::size_t, std::size_t> example_of_family;
        double least_oddness = 0;
        bool has_lost_a_part = false;
    };

    void drop_false_fixes();
    void absorb_warnings();

    std::map<Key, Gathered> gathered_;
};

/// The inner part; for a finding without parts, its code, since only that tells one such fault from another.
const std::string& inner_or_code(const Finding& finding);

/// A name for the finding's parts and this bone that is safe in a path.
std::string fault_id_of(const Finding& finding, const std::string& bone);

/// Names the picture that a baseline keeps of a fault on one family. Left and right share it.
std::string accepted_picture_name(const Finding& finding, const std::string& family);

/// The same for the family's portrait.
std::string accepted_portrait_name(const std::string& family);

}  // namespace fitgate
