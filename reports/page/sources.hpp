// A shader's source, and what drivers said of it.
#pragma once

#include <set>

#include "reports/page/parts.hpp"
#include "reports/samples.hpp"

namespace infolog::page {

/// Shows all of a short source. Of a long one, shows the start and the lines near the marks.
Html source_html(const ShaderText& shader, const std::set<int>& marked);
/// The outcome and the log. `shade` is the class of its badge.
Html reaction_html(const Devices& devices, const Reaction& reaction, std::string_view shade);
Marks marks_of(const Comparison& comparison, size_t targets);

}  // namespace infolog::page
