#include "cli/options.hpp"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cmath>
#include <thread>

#include "cases/setup/glsl.hpp"
#include "cli/commands.hpp"
#include "harness/base/error.hpp"
#include "harness/base/text.hpp"

namespace infolog {
namespace {

constexpr const char* kExamples = R"(Examples:
  infolog run                                    every driver on this machine
  infolog run --profile es --case 'shader.*'     a selection
  infolog run --driver new=prefix/share/glvnd/egl_vendor.d/50_mesa.json
  infolog baseline infolog-results/results.json --out baselines
  infolog run --baseline baselines --require 'NVIDIA*'
  infolog explore --seconds 60                   search for more
  infolog repro shader.cache.stale_log > repro.c
  infolog shaders assets/shaders

Exit status: 0, nothing unexpected; 1, a driver failed, crashed or hung unexpectedly;
2, the job could not be done.)";

class Parser {
 public:
  explicit Parser(Options& options) : options_(options) {
    app_.set_version_flag("--version", "infolog " INFOLOG_VERSION);
    app_.footer(kExamples);
    app_.require_subcommand(0, 1);

    add_selection(command("devices", "List what can be tested here, and why anything else cannot",
                          devices_command, "--drivers drivers.toml"));
    add_cases(
        command("list", "List the case ids, one a line", list_command, "--case 'pipeline.*'"));
    operands(command("explain", "Say what a case, a family or a rule checks, and by which clauses",
                     explain_command, "shader.errors.negative_size"),
             "NAME", 1);
    add_run(command("run", "Run the cases and print the matrix", run_command,
                    "--device llvmpipe --case '*.errors.*' --out results"));

    add_explore(command("explore", "Search for faults that no case was written for",
                        explore_command, "--device llvmpipe --seconds 60 --baseline baselines"));

    add_shaders(command("shaders", "Compile your own shaders on every driver, and compare the logs",
                        shaders_command,
                        "assets/shaders -I assets/include --link --fail-on error"));

    CLI::App& report = command("report", "Merge results files into one set of reports",
                               report_command, "a/results.json b/results.json --out merged");
    operands(report, "RESULTS.json", -1);
    add_out(report, "Folder for the reports", "infolog-results");
    add_verbose(report);
    operands(command("diff", "List regressions, fixes and lost coverage between two runs",
                     diff_command, "old/results.json new/results.json"),
             "OLD_AND_NEW", 2);
    CLI::App& baseline = command("baseline", "Write the known-failure files for a run",
                                 baseline_command, "infolog-results/results.json --out baselines");
    operands(baseline, "RESULTS.json", 1);
    add_out(baseline, "Folder for the baseline files", "baselines");
    baseline.add_flag("--flakes", options.flakes,
                      "Also excuse the failures that did not repeat in a fresh worker");
    CLI::App& repro =
        command("repro", "Print a standalone C program that shows a case", reproduce_command,
                "shader.cache.stale_log --device llvmpipe > repro.c");
    operands(repro, "CASE", 1);
    add_selection(repro);
    repro
        .add_option("--results", options.results,
                    "Where a search stored the finding (default: infolog-results)")
        ->type_name("RESULTS.json");
    repro.add_flag("--report", options.report,
                   "Print a bug report in Markdown, with the program in it");
  }

  void parse(std::vector<std::string> arguments) {
    if (arguments.empty()) {
      throw Error("give a command, such as `infolog run`; `infolog --help` lists them");
    }
    const std::string first = arguments.front();
    std::ranges::reverse(arguments);
    try {
      app_.parse(arguments);
    } catch (const CLI::Success& done) {
      app_.exit(done);
      options_.command = nullptr;
    } catch (const CLI::ExtrasError& problem) {
      if (options_.command == nullptr) {
        throw Error("there is no command {}; `infolog --help` lists them", first);
      }
      const bool takes_cases = options_.command == run_command || options_.command == list_command;
      throw Error("{}; {}see `infolog {} --help`", problem.what(),
                  takes_cases ? "cases are chosen with --case; " : "", first);
    } catch (const CLI::ParseError& problem) {
      throw Error("{}; see --help", problem.what());
    }
  }

 private:
  CLI::App& command(const char* name, const char* about, Command action, const char* example) {
    return *app_.add_subcommand(name, about)
                ->footer(format("Example:\n  infolog {} {}", name, example))
                ->preparse_callback([this, action](size_t) { options_.command = action; });
  }

  void operands(CLI::App& app, const std::string& name, int count) {
    app.add_option(name, options_.operands)->required()->expected(count)->type_name("");
  }

  static CLI::Option* repeated(CLI::App& app, const char* name, std::vector<std::string>& values,
                               const char* type, const std::string& about) {
    return app.add_option(name, values, about)->allow_extra_args(false)->type_name(type);
  }

  void add_cases(CLI::App& app) {
    repeated(app, "--case", options_.cases, "GLOB", "Only these cases");
  }

  void add_out(CLI::App& app, const char* about, const char* usual) {
    app.add_option("--out", options_.out, format("{} (default: {})", about, usual))
        ->type_name("DIR")
        ->take_last();
    app.final_callback([this, usual] {
      options_.out_is_given = !options_.out.empty();
      if (!options_.out_is_given) options_.out = usual;
    });
  }

  void add_verbose(CLI::App& app,
                   const char* about = "Print every family, and the evidence of every finding") {
    app.add_flag("-v,--verbose", options_.verbose, about);
  }

  void add_selection(CLI::App& app) {
    Selection& selection = options_.selection;
    repeated(app, "--driver", selection.drivers, "NAME=PATH",
             "A glvnd vendor JSON or an EGL library; or llvmpipe, softpipe or zink");
    repeated(app, "--drivers", selection.driver_files, "FILE.toml",
             "Drivers that need environment variables or platform attributes");
    repeated(app, "--device", selection.devices, "GLOB",
             "Only these devices, by name, renderer or vendor");
    repeated(app, "--profile", selection.profiles, "PROFILE",
             "Only these profiles: compat, core or es")
        ->transform(CLI::IsMember(std::vector<std::string>(kProfiles.begin(), kProfiles.end()),
                                  CLI::ignore_case)
                        .description(""));
    repeated(app, "--require", selection.required, "GLOB",
             "A renderer or vendor that has to be among those tested");
    app.add_option_function<std::string>(
           "--platform",
           [&selection](const std::string& name) {
             selection.window_system = name == "glx" ? WindowSystem::glx : WindowSystem::egl;
           },
           "Where contexts come from: egl (default), or glx with an X server")
        ->transform(CLI::IsMember({"egl", "glx"}, CLI::ignore_case).description(""))
        ->type_name("NAME")
        ->take_last();
    app.add_option_function<std::string>(
           "--wrapper",
           [&selection](const std::string& command) {
             selection.wrapper.clear();
             for (const std::string_view word : split(command, ' ')) {
               if (!word.empty()) selection.wrapper.emplace_back(word);
             }
           },
           "A command to run each worker under, such as valgrind or qemu-aarch64")
        ->type_name("COMMAND")
        ->take_last();
    app.add_option_function<double>(
           "--timeout",
           [&selection](double seconds) {
             if (std::isnan(seconds) || seconds <= 0 || seconds > 86400) {
               throw CLI::ValidationError("--timeout takes more than 0 and at most 86400 seconds");
             }
             selection.timeout = Seconds(seconds);
           },
           "Time allowed for one GL call (default: 10)")
        ->type_name("SECONDS")
        ->take_last();
    // One more than the cores: a worker spends part of its start waiting.
    selection.jobs = std::thread::hardware_concurrency() + 1;
    app.add_option("--jobs", selection.jobs, "Workers at once (default: cores + 1)")
        ->check(CLI::Range(1, 1024).description(""))
        ->type_name("N")
        ->take_last();
  }

  void add_judging(CLI::App& app) {
    add_selection(app);
    add_out(app, "Folder for results.json, matrix.html and the other reports", "infolog-results");
    add_verbose(app);
    CLI::Option* baseline = app.add_option("--baseline", options_.baseline,
                                           "Known failures: a folder, or one fails file")
                                ->type_name("PATH")
                                ->take_last();
    app.add_flag(
           "--any-release", options_.any_release,
           "Excuse what the baseline has for any release of the driver, and demand none of it")
        ->needs(baseline);
    app.add_option("--machine", options_.machine,
                   "This machine's name in the results (default: an anonymous one)")
        ->type_name("NAME")
        ->take_last();
  }

  void add_explore(CLI::App& app) {
    add_judging(app);
    CLI::Option* seconds =
        app.add_option("--seconds", options_.seconds,
                       "How long to search, for all targets together (default: 10)")
            ->check(CLI::Validator(
                [](const std::string& text) {
                  const double value = std::strtod(text.c_str(), nullptr);
                  return value > 0 && value <= 604800 ? "" : "give more than 0 and at most 604800";
                },
                ""))
            ->type_name("S");
    app.add_option("--steps", options_.steps, "Or how many steps to take on each target")
        ->check(CLI::Range(int64_t{1}, int64_t{1} << 40).description(""))
        ->type_name("N")
        ->excludes(seconds);
    app.add_option_function<uint32_t>(
           "--seed", [this](uint32_t seed) { options_.seed = seed; },
           "What the trials are drawn from (default: a new one each time)")
        ->type_name("N");
  }

  void add_shaders(CLI::App& app) {
    operands(app, "FILE_OR_DIR", -1);
    add_selection(app);
    add_out(app, "Folder for shaders.html and the other reports", "infolog-results");
    add_verbose(app, "Also list the files that have nothing to say");
    Assembly& assembly = options_.assembly;
    repeated(app, "-D", assembly.defines, "NAME[=VALUE]", "Define a macro");
    repeated(app, "-I", assembly.include_folders, "DIR", "Where to look for an #include");
    app.add_option("--prelude", assembly.prelude, "Text to put after each file's #version")
        ->type_name("FILE");
    app.add_option("--default-version", assembly.default_version,
                   "For files that name none: 330 or 300es, say")
        ->type_name("VERSION");
    std::vector<std::string> stages;
    for (const Stage& stage : kStages) stages.emplace_back(stage.name);
    repeated(
        app, "--stage", options_.stages, "STAGE[:DEFINE]",
        format("A stage of the files named, and of *.glsl in folders: {}", join(stages, ", ")));
    app.add_flag("--link", options_.links, "Link the stages of a file, or the files with one stem");
    repeated(app, "--fail-on", options_.fail_on, "WHAT",
             "Exit with 1 on an error, a warning, or if drivers disagree")
        ->transform(CLI::IsMember({"error", "warning", "disagree"}, CLI::ignore_case));
  }

  void add_run(CLI::App& app) {
    add_judging(app);
    add_cases(app);
    app.add_option_function<unsigned>(
           "--shuffle", [this](unsigned seed) { options_.shuffle = seed; },
           "Run the cases in a random order")
        ->type_name("SEED");
    app.add_flag("--in-process", options_.in_process,
                 "Load the first device's driver into this process, for a debugger");
  }

  Options& options_;
  CLI::App app_{"A conformance suite for the info logs of OpenGL and OpenGL ES drivers.",
                "infolog"};
};

}  // namespace

Options parse_options(std::vector<std::string> arguments) {
  Options options;
  Parser(options).parse(std::move(arguments));
  return options;
}

}  // namespace infolog
