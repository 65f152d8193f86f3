#include "qa/judge/causes.h"

#include <fmt/format.h>

#include "qa/io/hash.h"
#include "qa/judge/diagnosis.h"

namespace fitgate {
namespace {

void diagnose(std::span<const Site> sites, Cause& cause) {
    std::vector<Diagnosis> diagnoses;
    std::vector<std::size_t> owners;
    for (std::size_t i = 0; i < cause.sites.size(); ++i) {
        const std::vector<Diagnosis>& own = sites[cause.sites[i]].diagnoses;
        diagnoses.insert(diagnoses.end(), own.begin(), own.end());
        owners.resize(diagnoses.size(), i);
    }
    const Diagnosis& likeliest = likeliest_of(diagnoses);
    const auto owner = cause.sites.begin() + static_cast<std::ptrdiff_t>(owners[&likeliest - diagnoses.data()]);
    std::rotate(cause.sites.begin(), owner, owner + 1);
    cause.diagnosis = likeliest;
    const Site& site = sites[cause.sites[0]];
    if (cause.fails() && !site.outer_garment.empty() && site.outer_garment != cause.garment) {
        cause.diagnosis.remedy = fmt::format("{} has changed since it was accepted, and {} has not. Undo that, or: {}",
                                             cause.garment, site.outer_garment, likeliest.remedy);
    }
}

}  // namespace

const std::string& garment_to_open(const std::string& inner, const std::string& outer, const ChangedGarments& changed) {
    return outer.empty() || (changed.contains(inner) && !changed.contains(outer)) ? inner : outer;
}

std::vector<Cause> group_into_causes(std::span<const Site> sites, const ChangedGarments& changed) {
    const ChangedGarments none;
    std::vector<Cause> causes;
    std::map<std::pair<std::string, Standing>, std::size_t> numbers;
    for (std::size_t i = 0; i < sites.size(); ++i) {
        const Site& site = sites[i];
        const Standing kind = class_of(site.standing);
        const bool is_news = kind == Standing::moved || kind == Standing::fixed;
        const std::string& garment = garment_to_open(site.inner_garment, site.outer_garment, is_news ? changed : none);
        const auto [entry, is_first] = numbers.try_emplace({garment, kind}, causes.size());
        if (is_first) {
            causes.push_back(
                {fmt::format("{}-{:.40}-{:.6}", to_string(kind == Standing::moved ? Standing::fresh : kind),
                             safe_file_name(garment), content_hash(garment)),
                 garment});
        }
        Cause& cause = causes[entry->second];
        cause.standing = std::max(cause.standing, site.standing);
        cause.sites.push_back(i);
    }
    for (Cause& cause : causes) {
        diagnose(sites, cause);
        for (const std::size_t site : cause.sites) cause.scope.add(sites[site].scope);
    }
    return causes;
}

}  // namespace fitgate
