#include "harness/script/c_expressions.hpp"

#include <algorithm>

#include "harness/base/escape.hpp"
#include "harness/base/format.hpp"
#include "harness/base/text.hpp"

namespace infolog {
namespace {

constexpr size_t kColumns = 100;
constexpr size_t kLongestPiece = 76;
constexpr size_t kLongestRun = 40;

// clang-format off
constexpr std::pair<std::string_view, std::string_view> kHelpers[] = {
{"UNWRITTEN", "#define UNWRITTEN ((GLint)0xA5A5A5A5)\n"},
{"filled", R"(/* Bytes of 0xA5, with 256 more on each side. An odd size gets an odd address. */
static char *filled(size_t size) {
  return (char *)memset(calloc(size + 514, 1), 0xA5, size + 513) + 256 + size % 2;
}
)"},
{"changed", R"(static int changed(const void *start, size_t size) {
  int count = 0;
  while (size > 0) count += ((const unsigned char *)start)[--size] != 0xA5;
  return count;
}
)"},
{"ignore_message", R"(static void ignore_message(GLenum source, GLenum type, GLuint id, GLenum severity, GLsizei length,
                           const GLchar *message, const void *data) {}
)"},
{"join", R"(static char *join(const char *first, const char *second) {
  return strcat(strcpy(malloc(strlen(first) + strlen(second) + 1), first), second);
}
)"},
{"repeat", R"(static char *repeat(const char *unit, size_t count) {
  char *text = calloc(strlen(unit) * count + 1, 1);
  while (count > 0) memcpy(text + --count * strlen(unit), unit, strlen(unit));
  return text;
}
)"},
{"occurrences", R"(static int occurrences(const char *text, const char *part) {
  const char *found = strstr(text, part);
  return found ? 1 + occurrences(found + strlen(part), part) : 0;
}
)"},
{"nth_number", R"(/* The nth number in a log, counting from 0. */
static int nth_number(const char *log, int earlier) {
  char *end = (char *)log + strcspn(log, "0123456789");
  int number = strtol(end, &end, 10);
  return earlier > 0 ? nth_number(end, earlier - 1) : number;
}
)"},
};
// clang-format on

std::string identifier(std::string text) {
  std::erase_if(text, [](char c) { return !is_alphanumeric(c, "_"); });
  return text;
}

std::string constant(int64_t value) {
  const std::string_view name = enum_name(value);
  return name.empty() ? format("0x{:X}", value) : std::string(name);
}

/// One literal for each line of the text, with blank lines beside the line before them.
std::string lines_of(std::string_view text) {
  std::vector<std::string> lines;
  do {
    const size_t line = std::min(text.find_first_not_of("\r\n", text.find('\n')), text.size());
    size_t size = std::min(line, kLongestPiece);
    while (c_literal(text.substr(0, size)).size() > kLongestPiece + 2) --size;
    if (const size_t space = text.rfind(' ', size - 1);
        size < line && space != std::string_view::npos)
      size = space + 1;
    lines.push_back(c_literal(text.substr(0, size)));
    text.remove_prefix(size);
  } while (!text.empty());
  return join(lines, "\n");
}

/// Text for a printf format.
std::string without_conversions(std::string_view text) { return join(split(text, '%'), "%%"); }

}  // namespace

std::string CExpressions::helper(const std::string& name) { return *helpers_.insert(name).first; }

std::string CExpressions::helper_definitions() const {
  std::string code;
  for (const auto& [name, definition] : kHelpers) {
    if (helpers_.contains(std::string(name))) code.append(definition) += '\n';
  }
  return code;
}

std::string CExpressions::literal(std::string_view text) {
  for (size_t at = 0, end = 0; at < text.size(); at = end) {
    end = std::min(text.find_first_not_of(text[at], at), text.size());
    if (end - at <= kLongestRun) continue;
    const auto plain = [](std::string_view part) { return Expr{Op::text, 0, std::string(part)}; };
    const Expr run{Op::repetition,
                   0,
                   "",
                   {plain(text.substr(at, 1)), {Op::number, static_cast<int64_t>(end - at)}}};
    return print(
        {Op::concatenation, 0, "", {plain(text.substr(0, at)), run, plain(text.substr(end))}});
  }
  return lines_of(text);
}

std::string CExpressions::list(const std::vector<Expr>& exprs) {
  std::vector<std::string> items;
  items.reserve(exprs.size());
  for (const Expr& expr : exprs) items.push_back(print(expr));
  return join(items, ", ");
}

std::string CExpressions::call(const std::string& function, const std::vector<Expr>& arguments) {
  return format("{}({})", function, list(arguments));
}

std::string CExpressions::reference(const Expr& expr) {
  const auto& [name, size, is_float, is_pointer] = variables[expr.number];
  switch (expr.op) {
    case Op::next_error: return "next_" + name;
    case Op::integer_in: return is_pointer ? "*(GLint *)" + name : name;
    case Op::is_terminated: return format("(memchr({}, 0, {}) != NULL)", name, size);
    case Op::changed_in: return format("{}({}, {})", helper("changed"), name, size);
    case Op::changed_before: return format("{}({} - 256, 256)", helper("changed"), name);
    case Op::changed_after: return format("{}({} + {}, 256)", helper("changed"), name, size);
    case Op::changed_beside_integer:
      return format("{0}((char *){1} - 256, 256) + {0}((char *){1} + 4, 256)", helper("changed"),
                    name);
    default: return name;
  }
}

std::string CExpressions::print(const Expr& expr) {
  if (expr.is_reference()) return reference(expr);
  const auto argument = [&](size_t i) { return print(expr.arguments.at(i)); };
  switch (expr.op) {
    case Op::number:
      if (expr.number == kUnwrittenInteger) return helper("UNWRITTEN");
      return expr.number == INT32_MIN ? "-2147483647 - 1" : std::to_string(expr.number);
    case Op::constant: return expr.text.empty() ? constant(expr.number) : identifier(expr.text);
    case Op::text: return literal(expr.text);
    case Op::null: return "NULL";
    case Op::debug_callback: return helper("ignore_message");
    case Op::integer_buffer:
      return (variables[expr.number].is_pointer ? "" : "&") + variables[expr.number].name;
    case Op::integers:
      return format("(const {}[]){{{}}}", identifier(expr.text), list(expr.arguments));
    case Op::strings: return format("(const char *[]){{{}}}", list(expr.arguments));
    case Op::has_entry_point:
      return format("({}({}) != NULL)", get_proc_address, c_literal(expr.text));
    case Op::room:
      return expr.arguments.empty() ? std::to_string(expr.number)
                                    : argument(0) + " + " + argument(1);
    case Op::sum: return argument(0) + " + " + argument(1);
    case Op::difference:
      return format(fmt::runtime(expr.arguments.at(1).op == Op::number ? "{} - {}" : "{} - ({})"),
                    argument(0), argument(1));
    case Op::size_of: return format("(int)strlen({})", argument(0));
    case Op::length_query_for: return format("(*{0} ? (int)strlen({0}) + 1 : 0)", argument(0));
    case Op::visible_size_of:
      return format(R"((int)strlen({0} + strspn({0}, " \t\r\n")))", argument(0));
    case Op::occurrences: return call(helper("occurrences"), expr.arguments);
    case Op::nth_number: return call(helper("nth_number"), expr.arguments);
    case Op::as_float: return argument(0);
    case Op::either:
      return format("({1} == {2} ? {1} : {0})", argument(0), argument(1), argument(2));
    case Op::prefix: return call("strndup", expr.arguments);
    case Op::repetition: return call(helper("repeat"), expr.arguments);
    case Op::concatenation: {
      std::string code;
      for (const Expr& part : expr.arguments) {
        if (part.op == Op::text && part.text.empty()) continue;
        code = code.empty() ? print(part) : format("{}({}, {})", helper("join"), code, print(part));
      }
      return code.empty() ? "\"\"" : code;
    }
    default: return variables[expr.number].name;
  }
}

std::string CExpressions::breach_of(const Record& check) {
  const std::string observed = print(check.arguments.at(0));
  const Expr& expected = check.arguments.at(1);
  if (check.relation == Relation::one_of) {
    std::vector<std::string> tests;
    for (const unsigned code : error_codes(expected.number)) {
      tests.push_back(format("{} != {}", observed, code == 0 ? "GL_NO_ERROR" : enum_name(code)));
    }
    return join(tests, " && ");
  }
  constexpr std::string_view kTests[] = {"{} != {}",
                                         "{} == {}",
                                         "{} > {}",
                                         "{} < {}",
                                         "",
                                         "strcmp({}, {}) != 0",
                                         "strcmp({}, {}) == 0",
                                         "!strstr({}, {})",
                                         "strstr({}, {})"};
  return format(fmt::runtime(kTests[static_cast<size_t>(check.relation)]), observed,
                print(expected));
}

std::string CExpressions::printf_arguments(std::string_view lead, const Expr& expr,
                                           Relation relation) {
  const auto plain = [&](const std::string& value) {
    return lines_of(without_conversions(std::string(lead) + value + '\n'));
  };
  if (expr.op == Op::codes) return plain(error_names(expr.number, " or "));
  if (expr.op == Op::number)
    return plain(put_into_words(Relation::equal, {expr.number}, {}).observed);
  if (expr.op == Op::text) return plain(quote(expr.text));
  const char* conversion = is_about_text(relation)        ? "\"%.400s\""
                           : relation == Relation::one_of ? "error 0x%04X"
                           : expr.op == Op::as_float      ? "%g"
                                                          : "%d";
  const bool needs_cast = expr.op == Op::integer_in && variables[expr.number].is_float;
  return format("{}, {}{}", lines_of(without_conversions(lead) + conversion + '\n'),
                needs_cast ? "(int)" : "", print(expr));
}

std::string wrap_statement(std::string_view statement, size_t indent) {
  std::string lines;
  std::string line(indent, ' ');
  const auto end_line = [&] {
    lines += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
    line.assign(indent + 4, ' ');
  };
  while (!statement.empty()) {
    // A word runs to the next white space outside a literal.
    size_t size = 0;
    for (bool in_literal = false;
         size < statement.size() && (in_literal || !contains(" \n", statement.substr(size, 1)));
         ++size) {
      if (statement[size] == '"') in_literal = !in_literal;
      if (statement[size] == '\\') ++size;
    }
    if (line.size() + size > kColumns && !trim(line).empty()) end_line();
    line += statement.substr(0, size);
    statement.remove_prefix(std::min(size, statement.size()));
    if (statement.empty()) break;
    statement[0] == '\n' ? end_line() : line.push_back(' ');
    statement.remove_prefix(1);
  }
  end_line();
  return lines;
}

}  // namespace infolog
