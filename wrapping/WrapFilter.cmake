# Helpers for the .wrap files. Pixel types have ITK's short names (UC, SS, F), and V is a float vector with one
# component for each axis. An image type is written as its kind (I for Image, DI for DeviceImage), its pixel type and
# its dimension: DIUC3 is DeviceImage<unsigned char, 3>. A signature lists a filter's image types: IUC2,IF2.
# A helper that calls ITK's macros must be a macro itself, because those macros change their caller's variables.

foreach(d IN LISTS ITK_WRAP_IMAGE_DIMS)
  if(NOT ITK_WRAP_vector_float OR NOT d IN_LIST ITK_WRAP_VECTOR_COMPONENTS)
    message(FATAL_ERROR "GPUDistance's wrapping needs an ITK with ITK_WRAP_vector_float on, and with each of "
                        "ITK_WRAP_IMAGE_DIMS in ITK_WRAP_VECTOR_COMPONENTS.")
  endif()
endforeach()

# ITK always wraps images of the first two types, which the filters use for masks and for sums.
set(GPUDistance_WRAP_PIXELS UC ${ITKM_IT} ${WRAP_ITK_SCALAR} V)
list(REMOVE_DUPLICATES GPUDistance_WRAP_PIXELS)

# Sets `result` to every choice of one from each of two lists: "UC;SS" and "F" give "UC,F;SS,F".
function(gpudistance_combine result firsts seconds)
  set(pairs "")
  foreach(first IN LISTS firsts)
    list(TRANSFORM seconds PREPEND "${first}," OUTPUT_VARIABLE row)
    list(APPEND pairs ${row})
  endforeach()
  set(${result} "${pairs}" PARENT_SCOPE)
endfunction()

# Adds a SWIG file of this folder to the current .wrap file's interface, with each @variable@ filled in.
function(gpudistance_add_swig file)
  set(path ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/${file})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
  file(READ ${path} text)
  string(CONFIGURE "${text}" text @ONLY)
  set(ITK_WRAP_PYTHON_SWIG_EXT "${ITK_WRAP_PYTHON_SWIG_EXT}\n${text}" PARENT_SCOPE)
endfunction()

# Wraps a class for each of a list of signatures, such as "IUC2,IF2". If there is a file itk<class>.i.in, each
# instantiation gets it, with @self@ as its SWIG name.
macro(gpudistance_wrap_class class signatures)
  set(uniqueSignatures "${signatures}")
  list(REMOVE_DUPLICATES uniqueSignatures)
  gpudistance_add_swig(Conversions.i)
  itk_wrap_class("itk::${class}" POINTER)
  foreach(signature IN LISTS uniqueSignatures)
    string(REPLACE "," "" suffix "${signature}")
    string(REGEX REPLACE "([^,]+)" "@ITKT_\\1@" parameters "${signature}")
    string(CONFIGURE "${parameters}" parameters @ONLY)
    itk_wrap_template("${suffix}" "${parameters}")
    if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/itk${class}.i.in)
      set(self itk${class}${suffix})
      gpudistance_add_swig(itk${class}.i.in)
    endif()
  endforeach()
  itk_end_wrap_class()
endmacro()

# Sets `result` to the signatures for lists of pixel types such as "UC,F", in every dimension. Each entry of `kinds`,
# such as "I,DI", gives the kind of the first image and then the kind of all the others.
function(gpudistance_make_signatures result pixelLists kinds)
  set(signatures "")
  foreach(d IN LISTS ITK_WRAP_IMAGE_DIMS)
    foreach(kind IN LISTS kinds)
      string(REGEX MATCH "(.+),(.+)" kind "${kind}")
      set(firstKind ${CMAKE_MATCH_1})
      set(otherKind ${CMAKE_MATCH_2})
      foreach(pixels IN LISTS pixelLists)
        string(REPLACE "V" "VF${d}" pixels "${pixels}")
        string(REPLACE "," "${d},${otherKind}" pixels "${pixels}")
        list(APPEND signatures "${firstKind}${pixels}${d}")
      endforeach()
    endforeach()
  endforeach()
  set(${result} "${signatures}" PARENT_SCOPE)
endfunction()

# gpudistance_wrap_filter(<class> BASE <class> PIXELS <pixel types>... [KINDS <kinds>...] [OUTPUT <position>])
#
# PIXELS  One entry for each instantiation, with a pixel type for each template parameter: UC,F. If several entries suit
#         an input, Python's New() prefers one whose second type is also the input's, and otherwise takes the first.
# KINDS   The kinds of image. The default is I,I and DI,DI: all images on the host, or all on the device.
# BASE    The base class, which must be wrapped for the same input and output images. They are added to the list
#         GPUDistance_WRAP_<base>, and each class is wrapped for its own such list as well as for its PIXELS.
# OUTPUT  The position of the output image among the template parameters, counted from 0. The default is 1.
macro(gpudistance_wrap_filter class)
  cmake_parse_arguments(filter "" "BASE;OUTPUT" "PIXELS;KINDS" ${ARGN})
  if(NOT filter_KINDS)
    set(filter_KINDS I,I DI,DI)
  endif()
  if(NOT DEFINED filter_OUTPUT)
    set(filter_OUTPUT 1)
  endif()
  gpudistance_make_signatures(filterSignatures "${filter_PIXELS}" "${filter_KINDS}")
  list(APPEND filterSignatures ${GPUDistance_WRAP_${class}})
  gpudistance_wrap_class(${class} "${filterSignatures}")
  foreach(signature IN LISTS filterSignatures)
    string(REPLACE "," ";" images "${signature}")
    list(GET images 0 ${filter_OUTPUT} images)
    list(JOIN images "," images)
    list(APPEND GPUDistance_WRAP_${filter_BASE} ${images})
  endforeach()
endmacro()
