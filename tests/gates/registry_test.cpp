#include "gates/registry.h"

#include "tests/support/harness.h"

namespace fitgate::testing {

TEST(GateRegistry, EveryCodeAndLimitIsInTheManual) {
    const std::string manual = read_file("docs/gates.md") + read_file("docs/takes.md");
    for (const GateInfo* gate : all_gates()) {
        for (const CodeInfo& code : gate->codes) EXPECT_NE(manual.find(code.code), std::string::npos) << code.code;
        for (const LimitInfo& limit : gate->limits) EXPECT_NE(manual.find(limit.name), std::string::npos) << limit.name;
    }
}

}  // namespace fitgate::testing
