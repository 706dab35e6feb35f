# The compiled part of the Python package, with the engine inside it. pip configures this through pyproject.toml.
find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module ${SKBUILD_SABI_COMPONENT})
find_package(nanobind CONFIG REQUIRED)

# Our warnings are not for nanobind's own sources.
get_directory_property(ourOptions COMPILE_OPTIONS)
set_directory_properties(PROPERTIES COMPILE_OPTIONS "")

file(GLOB_RECURSE sources CONFIGURE_DEPENDS binding/*.cxx)
nanobind_add_module(gpudistance_python STABLE_ABI NB_SUPPRESS_WARNINGS NB_DOMAIN gpudistance ${sources})
target_include_directories(gpudistance_python PRIVATE binding)
set_target_properties(gpudistance_python PROPERTIES OUTPUT_NAME _engine)
target_compile_options(gpudistance_python PRIVATE ${ourOptions})
target_link_libraries(gpudistance_python PRIVATE GPUDistance::Engine)
# Keeps our CUDA runtime apart from CuPy's and PyTorch's.
target_link_options(gpudistance_python PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:--exclude-libs=ALL>)

install(TARGETS gpudistance_python LIBRARY DESTINATION gpudistance COMPONENT python)
