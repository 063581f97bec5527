# infolog_enum_names(TARGET) defines enum_names() in TARGET from Khronos's registry: one name for each
# value that is neither a bit nor a small number, in order. A core name beats an extension's.
find_file(GL_REGISTRY gl.xml PATH_SUFFIXES share/khronos-api REQUIRED)

function(infolog_enum_names target)
  set(enum "<enum value=\"(0x(0[5-9A-F]|[1-9A-F][0-9A-F])[0-9A-F][0-9A-F])\" name=\"([A-Z0-9_]+)\"")
  file(STRINGS "${GL_REGISTRY}" lines REGEX "${enum}")
  set(entries "")
  foreach(wanted "core" "Khronos")
    foreach(line IN LISTS lines)
      string(REGEX MATCH "${enum}" unused "${line}")
      set(value "${CMAKE_MATCH_1}")
      set(name "${CMAKE_MATCH_3}")
      if(name MATCHES "_(ARB|KHR)$")
        set(origin "Khronos")
      elseif(name MATCHES "_(EXT|OES|NV|NVX|AMD|ATI|APPLE|ANGLE|ARM|IBM|IMG|INTEL|MESA|OVR|QCOM|SGI[SX]?|SUN|WIN)$")
        set(origin "vendor")
      else()
        set(origin "core")
      endif()
      if(value AND origin STREQUAL wanted AND NOT has_${value})
        set(has_${value} TRUE)
        list(APPEND entries "    {${value}, \"${name}\"},\n")
      endif()
    endforeach()
  endforeach()
  list(SORT entries)
  list(JOIN entries "" entries)
  set(source "${CMAKE_CURRENT_BINARY_DIR}/enum_names.cpp")
  file(CONFIGURE OUTPUT "${source}" @ONLY CONTENT [[
#include <span>
#include <string_view>
namespace infolog {
std::span<const std::pair<int, std::string_view>> enum_names() {
  static constexpr std::pair<int, std::string_view> kNames[] = {
@entries@  };
  return kNames;
}
}
]])
  target_sources(${target} PRIVATE "${source}")
endfunction()
