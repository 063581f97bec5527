#!/usr/bin/env bash
# A parent project takes the suite in, as a subproject and as an installed package.
# shellcheck source=tests/end_to_end/script_support.sh
source "$(dirname "$0")/script_support.sh"
needs cmake ctest
# The machine may have only the build tool that this build uses.
CMAKE_GENERATOR=$(sed -n 's/^CMAKE_GENERATOR:INTERNAL=//p' "$build/CMakeCache.txt")
export CMAKE_GENERATOR

# parent FOLDER LINE...: a project with these lines before it adds the suite's tests.
parent() {
  mkdir "$1"
  printf '%s\n' 'cmake_minimum_required(VERSION 3.22)' 'project(parent CXX)' 'enable_testing()' \
    'add_library(gl INTERFACE)' "${@:2}" "set(options --driver llvmpipe --profile core --any-release
      --baseline \"$source_tree/fixtures/baselines\")" >"$1/CMakeLists.txt"
  # shellcheck disable=SC2016 # This is CMake's variable.
  echo 'infolog_add_tests(logs ${how} OPTIONS ${options})' >>"$1/CMakeLists.txt"
}

parent fetching 'include(FetchContent)' "FetchContent_Declare(infolog SOURCE_DIR \"$source_tree\")" \
  'FetchContent_MakeAvailable(infolog)'
cmake -S fetching -B fetching/build >/dev/null
grep -qx 'CMAKE_BUILD_TYPE:STRING=' fetching/build/CMakeCache.txt
[[ -z $(find fetching/build -name 'CPack*' -o -name compile_commands.json) ]]
ctest --test-dir fetching/build --show-only 2>/dev/null | grep -qx 'Total Tests: 4'

cmake --install "$build" --prefix installed >/dev/null
parent finding 'find_package(infolog 1.1 REQUIRED)'
cmake -S finding -B finding/build -DCMAKE_PREFIX_PATH="$work/installed" >/dev/null
ctest --test-dir finding/build --no-tests=error -R logs.pipeline --output-on-failure

cmake -S finding -B finding/build -Dhow=PER_CASE >/dev/null
ctest --test-dir finding/build --show-only | grep -qx "Total Tests: $("$build/infolog" list | wc -l)"
ctest --test-dir finding/build -R 'logs.shader.(size.two|begin_end.read)$' >printed
grep -q 'size.two.*Passed' printed
grep -q 'begin_end.read.*Skipped' printed
