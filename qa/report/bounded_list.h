#pragma once

#include <string>

namespace fitgate {

/// A Markdown list that stops at its budget, and then says how much it left out.
class BoundedList {
public:
    explicit BoundedList(std::size_t budget_bytes) : budget_bytes_(budget_bytes) {}

    void add(const std::string& item) {
        if (left_out_ == 0 && body_.size() + item.size() <= budget_bytes_) {
            body_ += item;
        } else {
            ++left_out_;
        }
    }

    /// Empty if nothing was added.
    std::string between(const std::string& before, const std::string& after = "\n") const {
        if (body_.empty() && left_out_ == 0) return "";
        return before + body_ +
               (left_out_ == 0 ? "" : "\n" + std::to_string(left_out_) + " more are in `results.json`.\n") + after;
    }

    std::string under_heading(const std::string& title) const { return between("## " + title + "\n\n"); }

private:
    std::size_t budget_bytes_;
    std::string body_;
    std::size_t left_out_ = 0;
};

}  // namespace fitgate
