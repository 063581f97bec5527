#include "cases/search/search.hpp"

#include <list>

#include "cases/search/explorer.hpp"
#include "harness/base/parallel.hpp"
#include "harness/base/text.hpp"
#include "harness/supervisor/interrupt.hpp"
#include "harness/supervisor/shrinking.hpp"

namespace infolog::search {
namespace {

using Clock = std::chrono::steady_clock;

/// A round gives each generator's trials to a worker at once. A race takes up every core, so only
/// some rounds have one.
constexpr std::array<size_t, 3> kBatch = {12, 100, 1};
constexpr size_t kRoundsToARace = 4;
/// A new worker has a new shader cache, and none of what a driver leaks.
constexpr Seconds kWorkerLife{4};

Task task_for(const Generator& generator, const Steps& steps, Recording recording) {
  static std::atomic<uint64_t> trials = 0;
  return {.job = {.id = std::to_string(++trials),
                  .trial = encode(generator, steps),
                  .recording = recording}};
}

Result run_one(Executor& executor, const Task& task) {
  Result result;
  executor.run({&task}, [&](const Task&, Result got) { result = std::move(got); });
  return result;
}

/// A baseline skips a case that harms the process, and a search is no safer with that kind of step.
std::vector<Pattern> skipped_kinds(const Generator& generator, const Baseline& baseline) {
  std::vector<Pattern> patterns;
  for (size_t kind = 0; kind < generator.kinds.size(); ++kind) {
    if (generator.kinds[kind].role == Role::basic || !baseline.skip(generator.case_of(kind)))
      continue;
    patterns.push_back({.kinds = {kind},
                        .outcome = "skip",
                        .reason = "the baseline skips its case",
                        .is_tolerated = false});
  }
  return patterns;
}

/// One generator's part of a search.
struct Part {
  Part(const Generator& any, const Baseline& baseline)
      : generator(any), explorer(any, skipped_kinds(any, baseline)) {}

  const Generator& generator;
  Explorer explorer;
  std::atomic<size_t> drawn = 0;
  std::atomic<uint64_t> steps = 0;
  std::atomic<uint64_t> judged = 0;
  std::string obstacle;
  std::map<std::string, Discovery> found;
};

class Search {
 public:
  Search(const Budget& budget, const TargetAccess& access, Tally& tally)
      : budget_(budget), access_(access), tally_(tally) {
    for (const Generator* generator : all_generators())
      parts_.emplace_back(*generator, access.baseline);
  }

  void run() {
    in_parallel(access_.workers, access_.workers, [&](size_t worker) {
      const std::unique_ptr<Executor> own = worker == 0 ? nullptr : access_.another_executor();
      if (worker == 0 || own) work(own ? *own : access_.executor);
    });
  }

  /// Plays each new finding again in a fresh worker, which gives its script.
  void confirm() {
    std::vector<Example> examples;
    for (Part& part : parts_) {
      for (auto& [id, found] : part.found) {
        Result& result = found.result;
        result.id = id;
        const Standing standing = standing_of(part.generator, found);
        if (standing != Standing::unlisted || result.verdict == Verdict::timeout) continue;
        if (examples.empty()) access_.executor.restart();
        Result again =
            run_one(access_.executor, task_for(part.generator, found.steps, Recording::replayable));
        again.id = id;
        if (again.verdict != result.verdict) {
          again.script.clear();
          result.rerun.push_back(std::move(again));
          continue;
        }
        result.script = std::move(again.script);
        examples.push_back({&result, find_rule(found.outcome) != nullptr ? found.outcome : ""});
      }
    }
    if (!examples.empty()) shrink_examples(examples, access_.executor, Seconds(1));
  }

  void store() {
    Target& target = access_.target;
    for (Part& part : parts_) {
      for (auto& [id, found] : part.found) {
        found.result.id = id;
        keep_only(found.outcome, found.result);
        found.result.standing = standing_of(part.generator, found);
        target.results.push_back(std::move(found.result));
      }
      const bool is_judged = part.judged > 0 && part.obstacle.empty();
      target.results.push_back({.id = format("{}{}.the_rest", kSearchPrefix, part.generator.name),
                                .verdict = is_judged               ? Verdict::pass
                                           : part.obstacle.empty() ? Verdict::inconclusive
                                                                   : Verdict::error,
                                .reason = is_judged || !part.obstacle.empty()
                                              ? part.obstacle
                                              : "no trial could be judged"});
      target.searched.push_back({std::string(part.generator.name), budget_.seed, part.drawn,
                                 part.steps, part.explorer.left_out()});
    }
  }

 private:
  /// A fault has more names than one search meets. So a finding is also known if the case of `run`
  /// for one of its kinds is known to break the same rule.
  [[nodiscard]] Standing standing_of(const Generator& generator, const Discovery& found) const {
    const Standing own = access_.baseline.standing_of(found.result, {});
    if (own != Standing::unlisted || found.result.verdict != Verdict::fail) return own;
    const auto is_known = [&](size_t kind) {
      const Result of_case{
          .id = generator.case_of(kind), .verdict = Verdict::fail, .broken = {found.outcome}};
      return access_.baseline.standing_of(of_case, {}) == Standing::known;
    };
    return std::ranges::any_of(found.needed_kinds(generator), is_known) ? Standing::known : own;
  }

  /// A trial may meet other faults on its way, which have names of their own.
  static void keep_only(const std::string& outcome, Result& result) {
    const Rule* rule = find_rule(outcome);
    if (rule == nullptr) return;
    std::erase_if(result.findings, [&](const Finding& it) { return it.rule != outcome; });
    result.broken = {outcome};
    result.verdict = verdict_for(rule->strength);
  }

  [[nodiscard]] bool is_over() const {
    if (is_stuck_) return true;
    return budget_.steps > 0
               ? steps_ >= budget_.steps
               : Clock::now() - start_ > Seconds(budget_.seconds * access_.share_of_time);
  }

  /// Each kind comes up by itself first, whatever the seed, so that a fault gets its plainest name.
  Steps draw(Part& part, size_t number) const {
    const Generator& generator = part.generator;
    const bool is_survey = number < 2 * generator.kinds.size();
    Random random(is_survey ? number
                            : std::hash<std::string>{}(format("{} {}", budget_.seed, number)));
    Kinds kinds = is_survey ? basic_kinds(generator) : draw_kinds(generator, random);
    if (is_survey) kinds.insert(number % generator.kinds.size());
    if (is_survey && &generator == &sequences() && number < generator.kinds.size())
      kinds.insert(generator.kind_named("watched"));
    const size_t count = is_survey ? generator.most_steps : 1 + random() % generator.most_steps;
    Steps steps = draw_steps(generator, kinds, count, random);
    if (!is_survey && random() % 2 == 0)
      steps.insert(steps.end(), generator.ending.begin(), generator.ending.end());
    return part.explorer.avoiding_known(std::move(steps), random);
  }

  void play_batch(Part& part, size_t size, Executor& executor) {
    std::vector<Steps> trials;
    std::vector<Task> tasks;
    Executor::Queue queue;
    for (size_t i = 0; i < size; ++i)
      tasks.push_back(
          task_for(part.generator, trials.emplace_back(draw(part, part.drawn++)), Recording::none));
    for (const Task& task : tasks) queue.push_back(&task);
    std::vector<Result> results(size);
    executor.run(queue, [&](const Task& task, Result result) {
      results[&task - tasks.data()] = std::move(result);
    });
    for (size_t i = 0; i < size; ++i) examine(part, trials[i], results[i], executor);
    tally_.on_change();
  }

  void examine(Part& part, const Steps& steps, const Result& result, Executor& executor) {
    const size_t count = std::max<size_t>(steps.size(), 1);
    steps_ += count;
    part.steps += count;
    tally_.steps += count;
    if (was_exercised(result.verdict)) ++part.judged;
    const auto play = [&](const Steps& it, Recording recording) {
      return run_one(executor, task_for(part.generator, it, recording));
    };
    std::vector<Discovery> discoveries = part.explorer.examine(steps, result, play);
    const std::scoped_lock lock(mutex_);
    if (result.verdict == Verdict::error) {
      part.obstacle = result.reason;
      is_stuck_ = true;
    }
    for (Discovery& found : discoveries) {
      if (found.outcome == "skip") continue;
      const std::string id =
          format("{}{}.{}", kSearchPrefix, part.generator.name, found.name(part.generator));
      if (part.found.try_emplace(id, std::move(found)).second) ++tally_.findings;
    }
  }

  void work(Executor& executor) {
    Clock::time_point born = Clock::now();
    for (size_t round = 0; round == 0 || !is_over(); ++round) {
      const auto* size = kBatch.begin();
      for (Part& part : parts_) {
        if (&part.generator != &races() || round % kRoundsToARace == 0)
          play_batch(part, *size, executor);
        ++size;
      }
      if (Clock::now() - born < kWorkerLife) continue;
      executor.restart();
      born = Clock::now();
    }
  }

  const Budget& budget_;
  const TargetAccess& access_;
  Tally& tally_;
  std::list<Part> parts_;
  Clock::time_point start_ = Clock::now();
  std::atomic<uint64_t> steps_ = 0;
  std::atomic<bool> is_stuck_ = false;
  std::mutex mutex_;
};

}  // namespace

void explore(const Budget& budget, const TargetAccess& access, Tally& tally) {
  Search search(budget, access, tally);
  try {
    search.run();
    search.confirm();
  } catch (const Interrupted&) {
    search.store();
    throw;
  }
  search.store();
}

CaseInfo describe_result(std::string_view id) {
  const std::vector<std::string_view> parts = split(id.substr(0, id.find('@')), '.');
  const auto generator =
      std::ranges::find(all_generators(), parts.size() == 3 ? parts[1] : "", &Generator::name);
  if (generator == all_generators().end()) throw Error("no search gives a finding the name {}", id);
  const std::string_view noun = (*generator)->name;
  if (!contains(id, "@"))
    return {std::string(id), format("Every {} that is not named above keeps the rules.", noun), {}};
  std::vector<std::string_view> abouts;
  for (const std::string_view name : split(parts[2], '+'))
    abouts.push_back(name == "plain" ? "nothing special"
                                     : (*generator)->kinds[(*generator)->kind_named(name)].about);
  CaseInfo info{std::string(id),
                format("A {} with {} keeps the rules.", noun, join(abouts, " and with ")),
                {}};
  if (const Rule* rule = find_rule(id.substr(id.find('@') + 1))) info.rules.emplace_back(rule->id);
  return info;
}

}  // namespace infolog::search
