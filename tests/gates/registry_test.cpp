
#include "tests/support/harness.h"

namespace fitgate::testing {

TEST(GateRegistry, TheManualsPageOfCodesIsFresh) {
    EXPECT_TRUE(read_file("docs/codes.md") == run_fitgate({"explain", "--markdown"}).out)
        << "Run: build/fitgate explain --markdown > docs/codes.md";
}

TEST(GateRegistry, EveryCodeIsNamedAfterItsGateAndExplained) {
    for (const GateInfo* gate : registry().gates.all()) {
        for (const CodeInfo& code : gate->codes) {
            EXPECT_TRUE(code.code.starts_with(std::string(gate->name) + ".") && !code.meaning.empty()) << code.code;
            EXPECT_THAT(run_fitgate({"explain", std::string(code.code)}).out,
                        ::testing::HasSubstr(std::string(code.meaning)));
        }
    }
}

}  // namespace fitgate::testing
