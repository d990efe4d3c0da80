# Where another library's sources are: in the folder that ECCOP_<NAME>_DIR names, as a variable or in
# the environment, or else in a wheel's copy or the pinned download.

include("${CMAKE_CURRENT_LIST_DIR}/python.cmake")

# Sets `result` to the folder, or to nothing if the download fails. A folder without the file
# `sample` stops the configuration, with its name and then `complaint`.
function(_eccop_find_sources root name sample complaint result)
  string(TOUPPER "ECCOP_${name}_DIR" variable)
  if(${variable})
    set(folder "${${variable}}")
  elseif(NOT "$ENV{${variable}}" STREQUAL "")
    set(folder "$ENV{${variable}}")
  elseif(EXISTS "${root}/sdk/${name}")
    set(folder "${root}/sdk/${name}")
  else()
    _eccop_sim_command("${root}" command)
    execute_process(COMMAND ${command} source ${name}
      OUTPUT_VARIABLE folder OUTPUT_STRIP_TRAILING_WHITESPACE RESULT_VARIABLE status)
    if(status)
      set(${result} "" PARENT_SCOPE)
      return()
    endif()
  endif()
  get_filename_component(folder "${folder}" ABSOLUTE)
  if(NOT EXISTS "${folder}/${sample}")
    message(FATAL_ERROR "${folder} ${complaint}")
  endif()
  # If eccop's cache is deleted, the next build then fetches the sources again.
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${folder}/${sample}")
  set(${result} "${folder}" PARENT_SCOPE)
endfunction()
