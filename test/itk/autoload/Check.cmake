# Runs the STOCK program with and without FOLDER on ITK_AUTOLOAD_PATH.
function(run result expectedStatus job)
  execute_process(COMMAND ${STOCK} ${job} OUTPUT_VARIABLE output ERROR_VARIABLE output RESULT_VARIABLE status)
  if(NOT status STREQUAL expectedStatus)
    message(FATAL_ERROR "The ${job} ended with ${status} instead of ${expectedStatus}: ${output}")
  endif()
  set(${result} "${output}" PARENT_SCOPE)
endfunction()

function(expect text pattern)
  if(NOT text MATCHES "${pattern}")
    message(FATAL_ERROR "Expected '${pattern}' in: ${text}")
  endif()
endfunction()

function(expect_equal ours theirs)
  if(NOT ours STREQUAL theirs)
    message(FATAL_ERROR "Expected:\n${theirs}\nbut got:\n${ours}")
  endif()
endfunction()

unset(ENV{ITK_AUTOLOAD_PATH})
run(theirMap 0 map)
run(theirDistances 0 hausdorff)
expect("${theirMap}" "^SignedMaurerDistanceMapImageFilter\n.* -0\\.5 ")
expect("${theirDistances}" "^2\\.5 ") # The boxes are (3, 4, 0) voxels of 0.5 apart.

set(ENV{ITK_AUTOLOAD_PATH} "${FOLDER}")
run(ourMap 0 map)
run(ourDistances 0 hausdorff)
expect("${ourMap}" " -0 ")
if(NOT theirMap MATCHES " -0 ") # ITK 5.2's contour is +0.
  string(REPLACE "-0 " "0 " ourMap "${ourMap}")
endif()
expect_equal("${ourMap}" "GPU${theirMap}")
expect_equal("${ourDistances}" "${theirDistances}")

# The Hausdorff filter hides its Maurer filters. Only ours can fail for this reason.
set(ENV{GPUDISTANCE_BACKEND} abacus)
run(failure 1 hausdorff)
expect("${failure}" "^GPUSignedMaurerDistanceMapImageFilter: .*abacus")
