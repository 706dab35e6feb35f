# Keeps the dependencies between folders pointing one way.
#
#   gpudistance_check_layers(<target> <layer>...)
#
# The layers are folders of the calling directory, from the lowest to the highest. Building the target fails if a file in
# one of them includes a header of a higher one, or names one by a path from "." or "..". Folders that are joined by "+"
# share a layer, and may not include each other.
function(gpudistance_check_layers target)
  string(REPLACE "+" ";" folders "${ARGN}")
  list(TRANSFORM folders APPEND "/*")
  file(GLOB_RECURSE files CONFIGURE_DEPENDS ${folders})
  add_custom_command(OUTPUT ${target}.layers
    COMMAND ${CMAKE_COMMAND} "-DLAYERS=${ARGN}" -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    COMMAND ${CMAKE_COMMAND} -E touch ${CMAKE_CURRENT_BINARY_DIR}/${target}.layers
    DEPENDS ${files} ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
    COMMENT "Checking the includes of ${target}"
    VERBATIM)
  target_sources(${target} PRIVATE ${target}.layers)
endfunction()

if(NOT CMAKE_SCRIPT_MODE_FILE)
  return()
endif()

# The check itself. Each folder may include itself and the layers below it, so all the others are still in `higher`.
string(REPLACE "+" ";" higher "${LAYERS}")
foreach(layer IN LISTS LAYERS)
  string(REPLACE "+" ";" folders "${layer}")
  foreach(folder IN LISTS folders)
    set(forbidden ${higher} "\\.\\.?")
    list(REMOVE_ITEM forbidden ${folder})
    list(JOIN forbidden "|" forbidden)
    file(GLOB_RECURSE files ${folder}/*)
    foreach(file IN LISTS files)
      file(STRINGS ${file} lines REGEX "^# *include *[\"<](${forbidden})/")
      if(lines)
        message(SEND_ERROR "${file} depends on a folder that is not below its own (see docs/architecture.md): ${lines}")
      endif()
    endforeach()
  endforeach()
  list(REMOVE_ITEM higher ${folders})
endforeach()
