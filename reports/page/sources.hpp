// A shader's source, and what drivers said of it.
#pragma once

#include "reports/page/parts.hpp"
#include "reports/samples.hpp"

namespace infolog::page {

enum class Severity { warning, error };
/// By the line's number in the source.
using MarkedLines = std::map<int, Severity>;

/// Shows all of a short source. Of a long one, shows the start and the lines near the marks, errors
/// before warnings. Each line has the number that it has in the user's own file.
Html source_html(const ShaderText& shader, const MarkedLines& marked);
/// The outcome, the messages and the log. `shade` is the class of its badge.
Html reaction_html(const Devices& devices, const Reaction& reaction, std::string_view shade);

}  // namespace infolog::page
