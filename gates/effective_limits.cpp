#include "gates/effective_limits.h"

#include "gates/armor.h"
#include "gates/chromakey.h"
#include "gates/cull.h"
#include "gates/fit.h"
#include "gates/layer.h"
#include "gates/poke.h"
#include "gates/pose.h"
#include "gates/prop.h"
#include "gates/seam.h"

namespace fitgate {

Limits effective_limits(const Limits& given, float figure_size) {
    Limits limits;
    // The gate `skin` sizes its own.
    for (const FrameGate* gate : {&poke_gate, &chromakey_gate, &fit_gate, &layer_gate, &cull_gate, &pose_gate,
                                  &seam_gate, &armor_gate, &prop_gate}) {
        for (const LimitInfo& limit : gate->info.limits) {
            const float scale = limit.name.ends_with("_mm")    ? figure_size
                                : limit.name.ends_with("_mm2") ? figure_size * figure_size
                                                               : 1;
            if (scale != 1)
                limits.settings.push_back(
                    {std::string(gate->info.name), std::string(limit.name), limit.default_value * scale});
        }
    }
    for (const Limits::Setting& setting : given.settings) {
        if (setting.gate != poke_gate.info.name) continue;
        for (const FrameGate* view : {&fit_gate, &layer_gate, &pose_gate, &armor_gate})
            limits.settings.emplace_back(setting).gate = view->info.name;
    }
    limits.settings.insert(limits.settings.end(), given.settings.begin(), given.settings.end());
    return limits;
}

}  // namespace fitgate
