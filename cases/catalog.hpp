// The table of all cases. A family is a list of rows crossed with the getters.
#pragma once

#include <functional>

#include "cases/rules.hpp"
#include "cases/setup/getters.hpp"
#include "cases/setup/glsl.hpp"
#include "harness/probe/probe.hpp"

namespace infolog {

using Needs = std::vector<std::reference_wrapper<const gl::Need>>;

/// What every row starts with.
struct Description {
  std::string name;
  std::string about;
  Rules rules;  ///< What the row tests. Every read is also held to the rules of reading.
  unsigned on = kEvery;
  Needs needs{};
  bool uses_every_getter = false;       ///< Whatever its subject, so all of its rules apply.
  std::vector<std::string> includes{};  ///< The ids of cases whose steps it takes too.
};

/// The shader getters that have this stage: ARB_shader_objects came before the newer ones.
inline unsigned shaders_in(const Stage& stage) {
  return stage.is_vertex_or_fragment() ? kShaders : kShader;
}

/// A row that has a body of its own.
struct Scenario {
  Description description;
  void (*body)(Probe&, const Getter&);
};

struct Case {
  std::string id;
  std::string about;
  Rules rules;
  Needs needs;
  std::vector<const Getter*> getters;
  std::function<void(Probe&, const Getter&)> body;
  /// It provokes undefined behaviour, so it runs last and cannot fail.
  bool undefined = false;
  std::vector<std::string> includes;

  void run(Probe& probe) const;
  [[nodiscard]] CaseInfo info() const;
};

class Catalog {
 public:
  /// The family whose cases are `undefined`.
  static constexpr std::string_view kUndefined = "undefined";

  template <class Row>
  struct Family {
    Catalog& catalog;
    std::string_view name;
    void (*body)(Probe&, const Getter&, const Row&);

    void add(const std::vector<Row>& rows) const {
      for (const Row& row : rows) {
        catalog.add(name, row.description, [row, run = body](Probe& probe, const Getter& getter) {
          run(probe, getter, row);
        });
      }
    }
  };

  /// Rows that share one body.
  template <class Row>
  Family<Row> family(std::string_view name, void (*body)(Probe&, const Getter&, const Row&)) {
    return {*this, name, body};
  }
  /// Rows that each bring their own.
  Family<Scenario> family(std::string_view name) {
    return {*this, name, [](Probe& probe, const Getter& getter, const Scenario& row) {
              row.body(probe, getter);
            }};
  }

  std::vector<Case> cases;

 private:
  void add(std::string_view family, const Description& description,
           const std::function<void(Probe&, const Getter&)>& body);
};

const std::vector<Case>& all_cases();
const Case* find_case(std::string_view id);

}  // namespace infolog
