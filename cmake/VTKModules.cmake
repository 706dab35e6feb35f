# The oldest VTK, the modules that the filter uses, and those that its tests, example and benchmark add.
set(GPUDistance_VTK_VERSION 9.1)
set(GPUDistance_VTK_MODULES CommonDataModel CommonExecutionModel CommonMisc)
set(GPUDistance_VTK_TEST_MODULES ImagingCore)
set(GPUDistance_VTK_EXAMPLE_MODULES FiltersCore ImagingCore IOImage IOPLY)
set(GPUDistance_VTK_BENCHMARK_MODULES ImagingGeneral)
