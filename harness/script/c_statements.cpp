#include "harness/script/c_statements.hpp"

#include <span>
#include <utility>

#include "harness/base/escape.hpp"
#include "harness/base/format.hpp"
#include "harness/base/text.hpp"
#include "harness/script/c_expressions.hpp"
#include "harness/script/c_names.hpp"
#include "harness/script/loops.hpp"

namespace infolog {
namespace {

using Kind = Record::Kind;

/// The last thread of a race needs no function of its own.
Script with_last_racer_on_main_thread(Script script) {
  const int last = script.empty() || script.back().laps == 0 ? 0 : script.back().thread;
  for (Record& record : script) {
    if (record.thread == last) record.thread = 0;
  }
  return script;
}

class Printer {
 public:
  enum class Style { program, listing };

  Printer(const Script& script, Style style, std::string_view get_proc_address = "get_proc_address",
          std::map<ContextKind, std::string> new_context = {})
      : script_(with_last_racer_on_main_thread(script)),
        new_context_(std::move(new_context)),
        style_(style),
        switches_(switches_context(script)) {
    c_.get_proc_address = get_proc_address;
    std::map<int64_t, int> homes;
    for (const Record& record : script_) {
      const auto note = [&](int64_t id) {
        if (homes.try_emplace(id, record.thread).first->second != record.thread &&
            style == Style::program)
          shared_by_threads_.insert(id);
      };
      note(record.id);
      for_each_expr(record, [&](const Expr& expr) {
        if (expr.is_buffer() || expr.is_reference()) note(expr.number);
        if (expr.is_reference()) uses_[expr.number].insert(expr.op);
        looks_for_fill_ |= expr == Expr{Op::number, kUnwrittenInteger};
      });
    }
    if (!switches_ && style == Style::program && !script.empty()) current_ = script.front().context;
  }

  CProgram print() {
    const LoopFinder loops(script_);
    indent_ = style_ == Style::program ? 2 : 0;
    if (switches_ && style_ == Style::program) current_ = ContextKind::none;
    for (size_t i = 0; i < script_.size();) {
      move_to(script_[i]);
      const Loop loop = loops.at(i);
      if (loop.count > 1) open_block(format("for (int i = 0; i < {}; i++) {{", loop.count));
      for (size_t j = i; j < i + loop.size; ++j) print(script_[j]);
      if (loop.count > 1) close_block();
      i += loop.size * loop.count;
    }
    end_lap();
    if (thread_ != 0) leave_thread();
    for (const std::string& racer : racers_) put(format("pthread_join({}, NULL);", racer));
    program_.helpers = c_.helper_definitions();
    return std::move(program_);
  }

 private:
  void put(std::string_view statement) {
    (thread_ != 0 && style_ == Style::program ? program_.threads : program_.main) +=
        wrap_statement(statement, indent_);
  }

  void open_block(std::string_view opening) {
    put(opening);
    indent_ += 2;
  }

  void close_block() {
    indent_ -= 2;
    put("}");
    sources_.clear();
    log_ = 0;
  }

  std::string new_name(const std::string& stem) {
    const int count = ++stems_[stem];
    return count == 1 ? stem : stem + std::to_string(count);
  }

  /// Declares the variable for an id with its first value.
  void declare(int64_t id, const Declaration& declaration, const std::string& value) {
    const std::string& name = c_.variables[id].name = new_name(declaration.stem);
    const bool is_global = shared_by_threads_.contains(id);
    if (is_global) program_.globals += format("static {}{};\n", declaration.type, name);
    if (!is_global || value != "0")
      put(format("{}{} = {};", is_global ? "" : declaration.type, name, value));
  }

  void use_context(ContextKind kind) {
    if (std::exchange(current_, kind) == kind) return;
    if (kind == ContextKind::none) return put("use_context(NULL);");
    if (kind == ContextKind::sharing || kind == ContextKind::other_api)
      make_context(ContextKind::main);
    make_context(kind);
    put(format("use_context({}_context);", name_of(kind)));
  }

  void make_context(ContextKind kind) {
    if (style_ == Style::program && made_.insert(kind).second)
      put(format("{}_context = {};", name_of(kind), new_context_.at(kind)));
  }

  void move_to(const Record& record) {
    if (record.thread != thread_) {
      end_lap();
      if (thread_ != 0) leave_thread();
      if (record.thread != 0) enter_thread(record);
    }
    use_context(record.context);
    if (record.laps > 0 && !std::exchange(is_racing_, true))
      open_block("for (time_t end = time(NULL) + 2; time(NULL) < end;) {");
  }

  void end_lap() {
    if (std::exchange(is_racing_, false)) close_block();
  }

  void enter_thread(const Record& first) {
    const bool races = first.laps > 0;
    if (!races || current_ == first.context) use_context(ContextKind::none);
    if (style_ == Style::program) {
      const std::string name = new_name("thread");
      put(format("pthread_t {};", name));
      put(format("pthread_create(&{0}, NULL, on_{0}, NULL);", name));
      races ? racers_.push_back(name) : put(format("pthread_join({}, NULL);", name));
      program_.threads += format("static void *on_{}(void *unused) {{\n", name);
    } else {
      put(races ? "/* On another thread, while the first goes on: */" : "/* On another thread: */");
    }
    thread_ = first.thread;
    keeps_context_ = races;
    current_on_main_ = std::exchange(current_, ContextKind::none);
    sources_.clear();
  }

  void leave_thread() {
    if (!keeps_context_) use_context(ContextKind::none);
    current_ = current_on_main_;
    if (style_ == Style::program) {
      put("return unused;");
      program_.threads += "}\n\n";
    } else {
      put("/* On the first thread: */");
    }
    thread_ = 0;
    sources_.clear();
  }

  void declare_buffer(const Record& call, const Expr& buffer) {
    CVariable& variable = c_.variables[buffer.number];
    if (!variable.name.empty()) return;
    if (buffer.op == Op::plain_buffer) {
      variable.name = new_name("log");
      const std::string array = format("char {}[{}] = \"\";", variable.name, kPlainBufferSize);
      shared_by_threads_.contains(buffer.number)
          ? void(program_.globals += "static " + array + '\n')
          : put(array);
    } else if (buffer.op == Op::text_buffer) {
      variable.size = c_.print(buffer.arguments.at(0));
      declare(buffer.number, {"char *", "log"},
              format("{}({})", c_.helper("filled"), variable.size));
    } else if (buffer.op == Op::memory) {
      variable.is_pointer = true;
      declare(buffer.number, {"void *", "data"},
              format("calloc({}, 1)", c_.print(buffer.arguments.at(0))));
    } else if (uses_[buffer.number].contains(Op::changed_beside_integer)) {
      variable.is_pointer = true;
      declare(buffer.number, {"void *", integer_of(call).stem}, c_.helper("filled") + "(4)");
    } else {
      const Declaration integer = integer_of(call);
      variable.is_float = integer.type == "GLfloat ";
      const bool is_name = integer.type == "GLuint " || integer.type == "GLenum ";
      declare(buffer.number, integer,
              is_name ? "0"
                      : c_.print(buffer.arguments.empty()
                                     ? Expr{Op::number, looks_for_fill_ ? kUnwrittenInteger : -1}
                                     : buffer.arguments[0]));
    }
  }

  /// Declares each distinct source once, as a variable.
  std::string name_source(const Expr& strings) {
    const bool is_one = strings.arguments.size() == 1;
    std::vector<std::string> texts;
    texts.reserve(strings.arguments.size());
    for (const Expr& text : strings.arguments) texts.push_back(c_.print(text));
    const std::string code = join(texts, ",\n");
    const auto [name, is_new] = sources_.try_emplace(code);
    if (is_new) {
      name->second = new_name("source");
      put(is_one ? format("const char *{} ={}{};", name->second, contains(code, "\n") ? '\n' : ' ',
                          code)
                 : format("const char *{}[] = {{\n{}}};", name->second, code));
    }
    return is_one ? '&' + name->second : name->second;
  }

  void print_call(const Record& call) {
    std::vector<std::string> arguments;
    for (const Expr& argument : call.arguments) {
      if (argument.is_buffer()) declare_buffer(call, argument);
      arguments.push_back(argument.op == Op::strings ? name_source(argument) : c_.print(argument));
      if (argument.op == Op::plain_buffer ||
          (argument.op == Op::text_buffer && call.arguments.at(1).op == Op::room))
        log_ = argument.number;
    }
    program_.gl_functions.insert(call.name);
    const std::string code = format("{}({})", call.name, join(arguments, ", "));
    uses_.contains(call.id) ? declare(call.id, result_of(call), code) : put(code + ';');
  }

  void print_drain(const Record& drain) {
    program_.gl_functions.insert("glGetError");
    if (!uses_.contains(drain.id)) {
      if (style_ == Style::program) put("while (glGetError() != GL_NO_ERROR) continue;");
      return;
    }
    declare(drain.id, {"GLenum ", "error"}, "glGetError()");
    if (uses_[drain.id].contains(Op::next_error))
      put(format("GLenum next_{} = glGetError();", c_.variables[drain.id].name));
  }

  void print_check(const Record& check) {
    if (style_ == Style::listing) {
      if (check.broken)
        put(format("/* {} is broken if: */ {}", c_comment_text(check.name), c_.breach_of(check)));
      return;
    }
    const Expr& observed = check.arguments.at(0);
    const auto show = [&](const std::string& lead, const Expr& value, Relation relation) {
      put(format("printf({});", c_.printf_arguments(lead, value, relation)));
    };
    open_block(format("if ({}) {{", c_.breach_of(check)));
    put(format("puts({});",
               c_.print({Op::text, 0, format("BROKEN {}: {}", check.name, check.what)})));
    show(format("  expected {}", words_for(check.relation)), check.arguments.at(1), check.relation);
    show("  observed ", observed, check.relation);
    const Expr log{Op::text_in, log_};
    if (log_ != 0 && observed != log &&
        (log_thread_ == thread_ || shared_by_threads_.contains(log_)))
      show("  the log  ", log, Relation::same_text);
    // exit would run the driver's destructors under the other thread.
    put(is_racing_ ? "fflush(stdout), _Exit(1);" : "exit(1);");
    indent_ -= 2;
    put("}");
  }

  void print(const Record& record) {
    const int64_t log = log_;
    switch (record.kind) {
      case Kind::call: print_call(record); break;
      case Kind::drain: print_drain(record); break;
      case Kind::check: print_check(record); break;
      case Kind::refill:
        for (const Expr& buffer : record.arguments) {
          const CVariable& variable = c_.variables[buffer.number];
          put(format("memset({}, 0xA5, {});", c_.print(buffer),
                     buffer.op == Op::text_buffer ? variable.size : "4"));
        }
        break;
      case Kind::pause: put("usleep(10000);"); break;
      case Kind::destroy_context:
        if (made_.erase(static_cast<ContextKind>(record.id)) > 0 || style_ == Style::listing)
          put(format("destroy_context({}_context);", name_of(static_cast<ContextKind>(record.id))));
        break;
      case Kind::reuse:
        declare(record.id, {"GLuint ", "helper"}, format("/* {} */", c_comment_text(record.name)));
        break;
    }
    if (log_ != log) log_thread_ = thread_;
  }

  Script script_;
  std::map<ContextKind, std::string> new_context_;
  Style style_;
  bool switches_;
  bool looks_for_fill_ = false;  ///< A check asks whether an integer was left unwritten.
  CExpressions c_;
  CProgram program_;
  std::map<int64_t, std::set<Op>> uses_;
  std::set<int64_t> shared_by_threads_;
  std::map<std::string, int> stems_;
  std::map<std::string, std::string> sources_;  ///< The names of those that are in scope.
  std::set<ContextKind> made_;
  ContextKind current_ = ContextKind::main;
  ContextKind current_on_main_ = ContextKind::main;  ///< While another thread is printed.
  int thread_ = 0;
  bool keeps_context_ = false;
  bool is_racing_ = false;
  std::vector<std::string> racers_;
  int64_t log_ = 0;  ///< The last buffer that a whole log was read into.
  int log_thread_ = 0;
  size_t indent_ = 0;
};

}  // namespace

CProgram c_program(Script script, std::string_view get_proc_address,
                   const std::map<ContextKind, std::string>& new_context) {
  const bool needs_empty_cache = give_readable_names(script);
  CProgram program =
      Printer(script, Printer::Style::program, get_proc_address, new_context).print();
  program.needs_empty_cache = needs_empty_cache;
  return program;
}

std::string c_listing(const Script& script) {
  constexpr size_t kLinesAtEachEnd = 40;
  std::string whole = Printer(script, Printer::Style::listing).print().main;
  const std::vector<std::string_view> lines = split_lines(whole);
  if (lines.size() <= 2 * kLinesAtEachEnd) return whole;
  return format(
      "{}\n/* {} more lines */\n{}\n", join(std::span(lines).first(kLinesAtEachEnd), "\n"),
      lines.size() - 2 * kLinesAtEachEnd, join(std::span(lines).last(kLinesAtEachEnd), "\n"));
}

}  // namespace infolog
