# infolog_embed(TARGET FUNCTION FILE...) defines `std::span<const EmbeddedFile> FUNCTION()` in
# TARGET, so that the installed program needs no data files.
function(infolog_embed target function)
  set(entries "")
  foreach(file IN LISTS ARGN)
    get_filename_component(name "${file}" NAME)
    file(READ "${file}" content)
    string(APPEND entries "    {\"${name}\", R\"embedded(${content})embedded\"},\n")
  endforeach()
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ARGN})
  set(source "${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp")
  file(CONFIGURE OUTPUT "${source}" @ONLY CONTENT [[
#include "harness/base/embedded.hpp"
namespace infolog {
std::span<const EmbeddedFile> @function@() {
  static constexpr EmbeddedFile kFiles[] = {
@entries@  };
  return kFiles;
}
}
]])
  target_sources(${target} PRIVATE "${source}")
endfunction()
