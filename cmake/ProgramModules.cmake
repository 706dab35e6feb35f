# The ITK modules that the command line, tests, examples and benchmark use. The filters need ITKCommon alone.
set(GPUDistance_PROGRAM_MODULES
  ITKDistanceMap
  ITKIOImageBase
  ITKIOMeta
  ITKIONIFTI
  ITKIONRRD
  ITKIOPNG
  ITKIOTIFF
  ITKImageAdaptors
  ITKImageGrid
)
