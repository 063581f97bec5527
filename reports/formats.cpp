#include "reports/formats.hpp"

#include <future>
#include <span>

#include "harness/results/results_file.hpp"
#include "reports/samples.hpp"

namespace infolog {
namespace {

template <class Source>
struct FileFormat {
  const char* file;
  std::string_view signature;  ///< See OutputFile.
  std::string (*render)(const Source&);
};

constexpr std::string_view kJsonSignature = R"("generator":\s*"infolog")";
constexpr std::string_view kCsvSignature =
    R"(\Acase\n|\Acase,.*\n.*(,(skip|pass|note|inconclusive|warn|error|fail|timeout|crash|not run)[a-z ()]*)+\n)";
constexpr std::string_view kRunnerSignature =
    R"(\A\z|\A[^\n]*/(shader|program|pipeline|arb|search)\.[^\n]*,[A-Z])";
constexpr std::string_view kJunitSignature = R"(<testsuites name="infolog")";
constexpr std::string_view kHtmlSignature = R"(<meta name="generator" content="infolog">)";

constexpr FileFormat<Matrix> kMatrixFormats[] = {
    {"matrix.html", kHtmlSignature, html_report},
    {"matrix.md", R"(\A## infolog [✓✗⚠]\n)", markdown_report},
    {"matrix.csv", kCsvSignature, csv_report},
    {"junit.xml", kJunitSignature, junit_report},
    {"results.csv", kRunnerSignature, runner_results},
    {"failures.csv", kRunnerSignature, runner_failures},
    {"results.json", kJsonSignature, [](const Matrix& matrix) { return results_json(matrix.run); }},
};

constexpr FileFormat<Run> kShaderFormats[] = {
    {"shaders.html", kHtmlSignature, shaders_html},
    {"shaders-junit.xml", kJunitSignature, shaders_junit},
    {"shaders.json", kJsonSignature, shaders_json},
};

template <class Source>
std::vector<OutputFile> render_all(std::span<const FileFormat<Source>> formats,
                                   const Source* source) {
  std::vector<OutputFile> files;
  std::vector<std::future<std::string>> contents;
  for (const FileFormat<Source>& format : formats) {
    files.push_back({format.file, format.signature, ""});
    if (source != nullptr) {
      contents.push_back(std::async(std::launch::async, format.render, std::cref(*source)));
    }
  }
  for (size_t i = 0; i < contents.size(); ++i) files[i].content = contents[i].get();
  return files;
}

}  // namespace

std::vector<OutputFile> matrix_files(const Matrix* matrix) {
  return render_all<Matrix>(kMatrixFormats, matrix);
}
std::vector<OutputFile> shader_files(const Run* run) {
  return render_all<Run>(kShaderFormats, run);
}

}  // namespace infolog
